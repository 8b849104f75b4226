/* A run for a command: the project, the session, standard input, progress and interruption.
 *
 *     g_autoptr(WlDriver) driver = wl_driver_new(&arguments, &error);
 *     driver->request.all_targets = driver->request.facts_only = TRUE;
 *     g_autoptr(WlResults) results = wl_driver_run(driver, &driver->request, &error);
 *     ...
 *     return wl_console_print(text, wl_driver_say_problems(results));
 */
#pragma once

#include "cli/arguments.h"
#include "cli/commands.h"

typedef struct {
    WlRunRequest request;       /* what the arguments ask for; the driver owns what it points to */
    const WlSettings *settings; /* of the first path: the format, the baseline, ... */
    WlSession *session;
    char *cache_folder; /* NULL with --no-cache */
    char *stdin_path;   /* the real path that --stdin-filename names, or NULL */
    const char *root;   /* the top of the first path's tree */

    const WlArguments *arguments;
    const char *stdin_paths[2];
    gint64 next_progress;
    gboolean progress_shown;
} WlDriver;

/* `arguments` must outlive it. */
WlDriver *wl_driver_new(const WlArguments *arguments, GError **error);

/* After a signal such as Ctrl-C, this cleans up and then ends the process by that signal. */
void wl_driver_free(WlDriver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDriver, wl_driver_free)

/* Another project with the same options, which sees `overlay`. The caller frees it. */
WlProject *wl_driver_open_project(const WlDriver *driver, GHashTable *overlay, GError **error);

/* Looks at the files afresh. Results of the earlier project must have been freed. */
gboolean wl_driver_reload(WlDriver *driver, GError **error);

/* Fails only if it is interrupted. The caller frees the results, before the driver. */
WlResults *wl_driver_run(WlDriver *driver, const WlRunRequest *request, GError **error);

/* Says the notes and failures; WL_EXIT_FAILURE if there is one of the latter. */
WlExit wl_driver_say_problems(const WlResults *results);
