#include "cli/since.h"

#include "driver/scope.h"
#include "gate/match.h"
#include "gate/new_limits.h"
#include "gate/regression.h"
#include "gate/snapshot.h"
#include "report/calculator.h"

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
    wl_find_regressions(&(WlComparison){before, now, request.project, name, wl_launch_advice},
                        findings, unconfirmed);
    return TRUE;
}

static gboolean add_regressions(WlDriver *driver, const WlRunRequest *old_request, const char *name,
                                const WlResults *before, WlResults *results, GError **error)
{
    WlProject *project = driver->request.project;
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    g_autoptr(GPtrArray) unconfirmed = g_ptr_array_new_with_free_func(g_free);
    wl_find_regressions(&(WlComparison){before, results, project, name, wl_launch_advice}, findings,
                        unconfirmed);
    if (unconfirmed->len > 0 &&
        !confirm_regressions(driver, *old_request, name, as_vector(unconfirmed), findings, error))
        return FALSE;
    wl_find_new_limits(&(WlComparison){before, results, project, name, wl_launch_advice}, findings);
    wl_drop_excluded(project, findings);
    g_ptr_array_extend_and_steal(results->findings, g_steal_pointer(&findings));
    wl_findings_merge(results->findings);
    return TRUE;
}

/* Besides those that were named: today's units, which a named header may not have had then, and
 * the files that are gone, as their findings may have moved. The array borrows the strings. */
static GPtrArray *earlier_paths(const WlDriver *driver, const WlSnapshot *snapshot,
                                const WlResults *results)
{
    GPtrArray *paths = g_ptr_array_new();
    for (const char *const *path = driver->request.paths; *path; path++)
        g_ptr_array_add(paths, (gpointer)*path);
    if (paths->len == 0)
        g_ptr_array_add(paths, (gpointer) ".");
    for (guint i = 0; !results->tree && i < results->units->len; i++)
        g_ptr_array_add(paths, ((const WlUnitResult *)results->units->pdata[i])->unit->path);
    if (!results->tree)
        wl_snapshot_list_deleted(snapshot, paths);
    return paths;
}

/* NULL if the snapshot's configuration cannot be read. */
static WlProject *open_snapshot(const WlDriver *driver, const WlSnapshot *snapshot, GError **error)
{
    g_autoptr(WlProject) project =
        wl_driver_open_project(driver, wl_snapshot_overlay(snapshot), error);
    if (!project)
        return NULL;
    wl_project_set_present(project, driver->request.project);
    const char *first = driver->request.paths[0] ? driver->request.paths[0] : ".";
    return wl_project_settings(project, first, error) ? g_steal_pointer(&project) : NULL;
}

/* An old build file may include one that today's does not, so the project is opened again until it
 * consults no changed file that the snapshot lacks. */
static WlProject *open_earlier_project(const WlDriver *driver, WlSnapshot *snapshot,
                                       const WlResults *results, GError **error)
{
    gboolean grew = FALSE;
    if (!wl_snapshot_extend(snapshot, driver->request.project, &grew, error))
        return NULL;
    for (;;) {
        g_autoptr(WlProject) project = open_snapshot(driver, snapshot, NULL);
        if (!project) {
            wl_snapshot_drop_configuration(snapshot);
            return open_snapshot(driver, snapshot, error);
        }
        g_autoptr(GPtrArray) paths = earlier_paths(driver, snapshot, results);
        wl_discovery_free(wl_project_discover(project, as_vector(paths)));
        if (!wl_snapshot_extend(snapshot, project, &grew, error))
            return NULL;
        if (!grew)
            return g_steal_pointer(&project);
    }
}

gboolean wl_compare_with_revision(WlDriver *driver, const WlRevision *revision, WlResults *results,
                                  GHashTable *known, GError **error)
{
    g_autoptr(WlSnapshot) snapshot =
        wl_snapshot_new(revision, results, driver->request.unsaved, error);
    g_autoptr(WlProject) project =
        snapshot ? open_earlier_project(driver, snapshot, results, error) : NULL;
    if (!project)
        return FALSE;
    g_autoptr(GPtrArray) paths = earlier_paths(driver, snapshot, results);
    WlRunRequest request = driver->request;
    request.project = project;
    request.unsaved = wl_snapshot_overlay(snapshot);
    request.paths = as_vector(paths);
    g_autoptr(WlResults) before = wl_driver_run(driver, &request, error);
    if (!before)
        return FALSE;
    g_autoptr(GPtrArray) records = wl_records_of(before);
    wl_match_findings(results, records, revision->name, known);
    return add_regressions(driver, &request, revision->name, before, results, error);
}
