/* The inside of a session and of a run, for the files of this folder. */
#pragma once

#include "driver/jobs.h"
#include "driver/pool.h"
#include "driver/run.h"

struct WlSession {
    WlCache *cache;
    WlPool *pool;
    WlWorkerState state;
    guint64 cache_bytes;
    guint jobs_since_pruning;
};

/* If one of the files was edited since the cache was last written, a worker loads libclang while
 * the project is read. `paths` may be NULL. */
void wl_session_foresee(WlSession *session, const char *const *paths);

/* As wl_pool_submit(). */
void wl_session_submit(WlSession *session, GVariant *job, gsize weight, WlJobDone done,
                       gpointer data);

/* Prunes the cache, if jobs may have filled it. */
void wl_session_tidy(WlSession *session);

/* A line for --verbose, about `path`. */
void wl_request_log(const WlRunRequest *request, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
