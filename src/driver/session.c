#include "driver/session.h"

#include "base/paths.h"
#include "base/prune.h"

#include <sched.h>

/* This many jobs can add enough to the cache that it is pruned however recently it was. */
#define PRUNE_AFTER_JOBS 32

char *wl_cache_folder(void)
{
    return g_build_filename(g_get_user_cache_dir(), "warplint", NULL);
}

/* Unlike g_get_num_processors(), heeds taskset and a container's set of processors. */
static guint usable_processors(void)
{
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

static guint or_default(guint value, guint fallback)
{
    return value ? value : fallback;
}

WlSession *wl_session_new(const WlSessionOptions *options)
{
    WlSession *session = g_new0(WlSession, 1);
    g_autofree char *folder = options->no_cache ? NULL : wl_cache_folder();
    const WlPoolLimits limits = {
        .workers = or_default(options->jobs, usable_processors()),
        .timeout_seconds = or_default(options->timeout_seconds, WL_DEFAULT_TIMEOUT_SECONDS),
        .memory_megabytes = or_default(options->memory_megabytes, WL_DEFAULT_MEMORY_MEGABYTES),
    };
    session->cache = wl_cache_new(folder);
    session->cache_bytes = (guint64)or_default(options->cache_megabytes, WL_DEFAULT_CACHE_MEGABYTES)
                           << 20;
    session->state.cache = session->cache;
    session->pool = wl_pool_new(limits, wl_serve_job, &session->state);
    return session;
}

void wl_session_free(WlSession *session)
{
    if (!session)
        return;
    wl_pool_free(session->pool);
    wl_cache_free(session->cache);
    g_free(session);
}

void wl_session_foresee(WlSession *session, const char *const *paths)
{
    for (; paths && *paths; paths++) {
        if (wl_cache_is_older_than(session->cache, *paths)) {
            wl_cache_prepare(session->cache);
            wl_pool_start_early(session->pool);
            return;
        }
    }
}

void wl_session_submit(WlSession *session, GVariant *job, gsize weight, WlJobDone done,
                       gpointer data)
{
    if (session->jobs_since_pruning++ == 0)
        wl_cache_prepare(session->cache);
    wl_pool_submit(session->pool, job, weight, done, data);
}

void wl_session_tidy(WlSession *session)
{
    const char *folder = wl_cache_writable_folder(session->cache);
    const gboolean tight = session->cache_bytes < (guint64)WL_DEFAULT_CACHE_MEGABYTES << 20;
    if (folder && session->jobs_since_pruning > 0)
        wl_prune(folder, session->cache_bytes,
                 tight || session->jobs_since_pruning >= PRUNE_AFTER_JOBS);
    session->jobs_since_pruning = 0;
}

void wl_request_log(const WlRunRequest *request, const char *path, const char *format, ...)
{
    if (!request->log)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = wl_display_path(path);
    g_autofree char *line = g_strdup_printf("%s: %s", shown, text);
    request->log(request->data, line);
}
