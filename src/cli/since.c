#include "cli/since.h"

#include "driver/scope.h"
#include "gate/baseline.h"
#include "gate/compare.h"

/* Ends the strings with NULL. */
static const char *const *as_vector(GPtrArray *strings)
{
    g_ptr_array_add(strings, NULL);
    return (const char *const *)strings->pdata;
}

/* Compares `paths` again, with facts for every default target. */
static gboolean confirm_regressions(WlDriver *driver, WlRunRequest old_request, const char *name,
                                    const char *const *paths, GPtrArray *findings, GError **error)
{
    WlRunRequest request = driver->request;
    request.paths = old_request.paths = paths;
    request.all_targets = old_request.all_targets = TRUE;
    request.facts_only = old_request.facts_only = TRUE;
    g_autoptr(WlResults) now = wl_driver_run(driver, &request, error);
    g_autoptr(WlResults) before = now ? wl_driver_run(driver, &old_request, error) : NULL;
    if (!before)
        return FALSE;
    g_autoptr(GPtrArray) unconfirmed = g_ptr_array_new_with_free_func(g_free);
    wl_find_regressions(&(WlComparison){before, now, request.project, name}, findings, unconfirmed);
    return TRUE;
}

gboolean wl_keep_new_since(WlDriver *driver, const WlRevision *revision, const char *baseline,
                           WlResults *results, GError **error)
{
    /* Files that are gone are checked too, as their findings may have moved. */
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = driver->request.paths; *path; path++)
        g_ptr_array_add(paths, g_strdup(*path));
    if (paths->len == 0)
        g_ptr_array_add(paths, g_strdup("."));
    g_autoptr(GHashTable) overlay =
        wl_revision_overlay(revision, results, driver->request.unsaved, paths, error);
    g_autoptr(WlProject) old_project =
        overlay ? wl_project_new(&driver->arguments->options, wl_rule_catalogue(),
                                 driver->cache_folder, overlay, error)
                : NULL;
    if (!old_project)
        return FALSE;
    wl_project_offer_targets(old_project, wl_ptxas_log_targets(driver->request.ptxas_log));

    WlRunRequest old_request = driver->request;
    old_request.project = old_project;
    old_request.unsaved = overlay;
    old_request.paths = as_vector(paths);
    g_autoptr(WlResults) before = wl_driver_run(driver, &old_request, error);
    /* Or one old finding would excuse two copies: once by each means. */
    if (!before || (baseline && !wl_baseline_apply(baseline, before, error)))
        return FALSE;
    wl_drop_old_findings(results, before);

    const char *name = revision->name;
    WlProject *project = driver->request.project;
    g_autoptr(GPtrArray) unconfirmed = g_ptr_array_new_with_free_func(g_free);
    wl_find_regressions(&(WlComparison){before, results, project, name}, results->findings,
                        unconfirmed);
    if (unconfirmed->len > 0 &&
        !confirm_regressions(driver, old_request, name, as_vector(unconfirmed), results->findings,
                             error))
        return FALSE;
    wl_drop_excluded(project, results->findings);
    wl_findings_merge(results->findings);
    return TRUE;
}
