/* A queue of jobs over a bounded number of workers, and the limits on each job. */
#pragma once

#include "driver/worker.h"

typedef struct {
    guint workers;
    guint timeout_seconds, memory_megabytes;
} WlPoolLimits;

/* How the fault of a worker begins that a signal has ended. */
#define WL_CRASHED "crashed"

/* Gets the reply, borrowed; or NULL and `fault`, which says what became of the worker. */
typedef void (*WlJobDone)(gpointer data, GVariant *reply, const char *fault);

typedef struct WlPool WlPool;

WlPool *wl_pool_new(WlPoolLimits limits, WlServe serve, gpointer data);
void wl_pool_free(WlPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlPool, wl_pool_free)

/* Consumes `request` if it is floating. Heavier jobs start first, on the worker that was last busy.
 */
void wl_pool_submit(WlPool *pool, GVariant *request, gsize weight, WlJobDone done, gpointer data);

/* How many it could still run at once, beside the jobs that run or wait. */
guint wl_pool_idle_workers(const WlPool *pool);

/* Unless there is a worker, starts one that gets ready for the first job. */
void wl_pool_start_early(WlPool *pool);

/* Starts what jobs it can, and takes at most one reply; if `block`, it waits a moment for one.
 * Callbacks are only ever called from here. Returns whether `wake` (-1 for none) can be read. */
gboolean wl_pool_step(WlPool *pool, int wake, gboolean block);

/* Drops the jobs that wait. Those that run go on, but nobody hears of their end. */
void wl_pool_cancel(WlPool *pool);

/* Drops the job that was submitted with `data`, and ends its worker if it runs. */
void wl_pool_abort(WlPool *pool, gconstpointer data);
