/* One forked process that answers requests, which are GVariants, one at a time. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* Runs in the worker, on a large stack. The reply may be floating. A NULL `request` only tells it
 * to get ready for one, and has no reply. */
typedef GVariant *(*WlServe)(gpointer data, GVariant *request);

typedef struct {
    pid_t pid;
    int socket; /* readable when the reply has come, or the worker has died */
} WlWorker;

/* The worker also ends when its parent does. Sets errno on failure. */
gboolean wl_worker_start(WlWorker *worker, WlServe serve, gpointer data, gboolean is_early);

/* Kills it if it still runs, and returns its wait status. */
int wl_worker_stop(WlWorker *worker);

/* FALSE if the worker has died. */
gboolean wl_worker_send(const WlWorker *worker, GVariant *request);

/* In a worker: tells its parent that a stage of the request is done, and that another begins. */
void wl_worker_begin_stage(void);
#define WL_NEW_STAGE G_VARIANT_TYPE_UNIT

/* The reply, or a value of type WL_NEW_STAGE. The caller frees it. NULL if the worker has died. */
GVariant *wl_worker_receive(const WlWorker *worker);

/* The worker's resident memory. */
guint64 wl_worker_megabytes(const WlWorker *worker);
