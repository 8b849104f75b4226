/* From units to results: workers, the cache, the checks and suppression comments. */
#pragma once

#include "driver/results.h"
#include "project/project.h"
#include "resources/ptxas.h"

#define WL_DEFAULT_TIMEOUT_SECONDS 120
#define WL_DEFAULT_MEMORY_MEGABYTES 4096
#define WL_DEFAULT_CACHE_MEGABYTES 1024

/* Zero stands for the default. */
typedef struct {
    guint jobs;
    guint timeout_seconds, memory_megabytes; /* for a worker's job */
    guint cache_megabytes;
    gboolean no_cache;
} WlSessionOptions;

/* The cache and the workers, which are forked when first needed and serve run after run. The
 * process must have no other thread. */
typedef struct WlSession WlSession;

WlSession *wl_session_new(const WlSessionOptions *options);

/* Ends the workers. The session's run must have been freed. */
void wl_session_free(WlSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSession, wl_session_free)

/* Where the cache lives, for wl_project_new(). It may not exist yet. The caller frees it. */
char *wl_cache_folder(void);

/* All that it points to must outlive the run, and `project` the results too. */
typedef struct {
    WlProject *project;
    const char *const *paths;    /* as for wl_project_discover() */
    GHashTable *unsaved;         /* as given to the project; may be NULL */
    const WlPtxasLog *ptxas_log; /* may be NULL */
    gboolean all_targets; /* facts for every default target, even where there is no finding */
    gboolean facts_only;  /* no checks, so no findings */
    gboolean transient;   /* what depends on `unsaved` will not recur, so is not cached */
    /* Both may be NULL. `log` gets the lines of --verbose. */
    void (*progress)(gpointer data, guint done, guint total);
    void (*log)(gpointer data, const char *line);
    gpointer data;
} WlRunRequest;

/* A session has one run at a time. */
typedef struct WlRun WlRun;

WlRun *wl_run_start(WlSession *session, const WlRunRequest *request);

/* Works until the run is done, and returns its results, which the caller frees; or until the
 * descriptor `wake` (-1 for none) can be read, and returns NULL: then wait again, or free the run.
 */
WlResults *wl_run_wait(WlRun *run, int wake);

/* Cancels what is left, at once. A job that a worker has begun is finished in the background, so
 * that the headers which it precompiles serve the next run. */
void wl_run_free(WlRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRun, wl_run_free)
