#include "cli/driver.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/files.h"
#include "base/journal.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "gate/unused.h"

#include <stdio.h>
#include <unistd.h>

#define PROGRESS_DELAY (G_USEC_PER_SEC / 2)
#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 10)
#define ERASE_LINE "\r\033[K"

static void show_progress(gpointer data, guint done, guint total)
{
    WlDriver *driver = data;
    const gint64 now = g_get_monotonic_time();
    if (now < driver->next_progress)
        return;
    driver->next_progress = now + PROGRESS_INTERVAL;
    driver->progress_shown = TRUE;
    (void)fprintf(stderr, ERASE_LINE "Checking: %u of %u files done", done, total);
}

static void say_line(gpointer data G_GNUC_UNUSED, const char *line)
{
    wl_console_say("%s", line);
}

static gboolean choose_paths(WlDriver *driver, GError **error)
{
    const WlArguments *arguments = driver->arguments;
    const char *const *operands = (const char *const *)arguments->operands;
    const char *name = arguments->stdin_filename;
    driver->request.paths = operands;
    if (!name && !g_strv_contains(operands, "-"))
        return TRUE;
    if (!name || g_strcmp0(arguments->options.ptxas_log, "-") == 0) {
        g_set_error_literal(error, WL_ERROR, WL_ERROR_USAGE,
                            name ? "--stdin-filename and --ptxas-log - both read standard input"
                                 : "name the text on standard input with --stdin-filename NAME");
        return FALSE;
    }
    if (operands[0] &&
        (operands[1] || (strcmp(operands[0], "-") != 0 && strcmp(operands[0], name) != 0))) {
        g_set_error_literal(error, WL_ERROR, WL_ERROR_USAGE,
                            "--stdin-filename checks that one file; name no other path");
        return FALSE;
    }
    wl_journal_abandon();
    GBytes *text = wl_stream_read(STDIN_FILENO, "standard input", WL_SOURCES_MAX_BYTES, error);
    if (!text)
        return FALSE;
    g_autoptr(WlDisk) disk = wl_disk_new(NULL);
    driver->stdin_path = g_strdup(wl_disk_real(disk, NULL, name));
    driver->stdin_paths[0] = driver->stdin_path;
    driver->request.paths = driver->stdin_paths;
    driver->request.unsaved = wl_unsaved_new();
    g_hash_table_insert(driver->request.unsaved, g_strdup(driver->stdin_path), text);
    return TRUE;
}

WlProject *wl_driver_open_project(const WlDriver *driver, GHashTable *overlay, GError **error)
{
    WlProject *project = wl_project_new(&driver->arguments->options, wl_rule_catalogue(),
                                        driver->cache_folder, overlay, error);
    if (project)
        wl_project_offer_targets(project, wl_ptxas_log_targets(driver->request.ptxas_log));
    return project;
}

gboolean wl_driver_reload(WlDriver *driver, GError **error)
{
    WlRunRequest *request = &driver->request;
    g_clear_pointer(&request->project, wl_project_free);
    request->project = wl_driver_open_project(driver, request->unsaved, error);
    const char *first = request->paths[0] ? request->paths[0] : ".";
    driver->settings =
        request->project ? wl_project_settings(request->project, first, error) : NULL;
    driver->root = driver->settings ? wl_project_root(request->project, first) : NULL;
    return driver->settings != NULL;
}

static gboolean open_project(WlDriver *driver, GError **error)
{
    if (!driver->arguments->options.no_cache)
        driver->cache_folder = wl_cache_folder();
    if (!wl_driver_reload(driver, error))
        return FALSE;
    if (!driver->cache_folder || !driver->settings->no_cache)
        return TRUE;
    g_clear_pointer(&driver->cache_folder, g_free);
    return wl_driver_reload(driver, error);
}

static gboolean read_log(WlDriver *driver, GError **error)
{
    const char *log = driver->settings->ptxas_log;
    if (log && !(driver->request.ptxas_log = wl_ptxas_log_read(log, error)))
        return FALSE;
    wl_project_offer_targets(driver->request.project,
                             wl_ptxas_log_targets(driver->request.ptxas_log));
    return TRUE;
}

WlDriver *wl_driver_new(const WlArguments *arguments, GError **error)
{
    WlDriver *driver = g_new0(WlDriver, 1);
    driver->arguments = arguments;
    if (!choose_paths(driver, error) || !open_project(driver, error) || !read_log(driver, error)) {
        wl_driver_free(driver);
        return NULL;
    }
    if (arguments->verbose || !driver->cache_folder)
        wl_journal_abandon();
    WlSessionOptions options = arguments->session;
    options.jobs = driver->settings->jobs;
    options.no_cache = !driver->cache_folder;
    driver->session = wl_session_new(&options);
    driver->request.data = driver;
    if (arguments->verbose)
        driver->request.log = say_line;
    else if (!arguments->quiet && wl_output_for(STDERR_FILENO, WL_COLOUR_AUTO).terminal)
        driver->request.progress = show_progress;
    return driver;
}

void wl_driver_free(WlDriver *driver)
{
    if (!driver)
        return;
    wl_session_free(driver->session);
    g_clear_pointer(&driver->request.project, wl_project_abandon);
    g_clear_pointer(&driver->request.unsaved, g_hash_table_unref);
    if (driver->request.ptxas_log)
        wl_ptxas_log_free((WlPtxasLog *)driver->request.ptxas_log);
    g_free(driver->cache_folder);
    g_free(driver->stdin_path);
    g_free(driver);
    wl_interrupt_resume();
}

WlResults *wl_driver_run(WlDriver *driver, const WlRunRequest *request, GError **error)
{
    driver->next_progress = g_get_monotonic_time() + PROGRESS_DELAY;
    g_autoptr(WlRun) run = wl_run_start(driver->session, request);
    WlResults *results = wl_run_wait(run, wl_interrupt_watch());
    if (driver->progress_shown)
        (void)fputs(ERASE_LINE, stderr);
    driver->progress_shown = FALSE;
    if (!results)
        g_set_error_literal(error, WL_ERROR, WL_ERROR_SYSTEM, "interrupted");
    else if (!request->facts_only)
        wl_report_unused_suppressions(request, results);
    return results;
}

WlExit wl_driver_say_problems(const WlResults *results)
{
    for (guint i = 0; i < results->notes->len; i++)
        wl_console_say("note: %s", (const char *)results->notes->pdata[i]);
    for (guint i = 0; i < results->failures->len; i++)
        wl_console_say("%s", (const char *)results->failures->pdata[i]);
    return results->failures->len ? WL_EXIT_FAILURE : WL_EXIT_CLEAN;
}
