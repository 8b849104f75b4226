#include "cli/fixing.h"

#include "gate/match.h"
#include "report/fix.h"
#include "rules/core/rule.h"

/* A submodule, or a library that was cloned into the tree, has a root of its own. */
static gboolean is_ours(const WlDriver *driver, const char *file)
{
    WlProject *project = driver->request.project;
    const char *root = wl_project_root(project, file);
    gboolean ours = g_str_equal(root, driver->root);
    for (const char *const *path = driver->request.paths; *path && !ours; path++)
        ours = g_str_equal(root, wl_project_root(project, *path));
    return ours;
}

void wl_confine_edits(const WlDriver *driver, WlResults *results)
{
    for (guint i = 0; i < results->findings->len; i++) {
        GPtrArray *edits = ((WlFinding *)results->findings->pdata[i])->edits;
        for (guint j = 0; j < edits->len; j++)
            if (!is_ours(driver, ((const WlEdit *)edits->pdata[j])->where.file))
                g_ptr_array_set_size(edits, 0);
    }
}

GPtrArray *wl_findings_to_fix(const WlResults *results, gboolean unsafe)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < results->findings->len; i++) {
        WlFinding *finding = results->findings->pdata[i];
        if (finding->edits->len && (finding->edits_are_safe || unsafe))
            g_ptr_array_add(chosen, finding);
    }
    return chosen;
}

static const char *edited_file(const WlFinding *finding)
{
    return ((const WlEdit *)finding->edits->pdata[0])->where.file;
}

/* An edit can part a comment from the statement that it covered. */
static gboolean has_idle_suppression(const WlResults *results, const WlFinding *finding)
{
    const GArray *list = wl_suppressions_in(results->suppressions, finding->where.file);
    for (guint i = 0; i < list->len; i++) {
        const WlSuppression *suppression = &g_array_index(list, WlSuppression, i);
        if (!suppression->used && g_strcmp0(suppression->rule, finding->rule) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Advice may come and go, and a launch that could not run may turn out to be slow. */
static gboolean has_new_fault(const WlResults *before, const WlResults *after)
{
    g_autoptr(GPtrArray) records = wl_records_of(before);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    wl_match_findings(after, records, "the file", known);
    for (guint i = 0; i < after->findings->len; i++) {
        const WlFinding *finding = after->findings->pdata[i];
        if (!g_hash_table_contains(known, finding) && finding->level > WL_LEVEL_ADVICE &&
            (!wl_rules[wl_rule_find(finding->rule)]->has_shape ||
             has_idle_suppression(after, finding)))
            return TRUE;
    }
    return after->failures->len > before->failures->len;
}

typedef struct {
    WlDriver *driver;
    const char *paths[2]; /* the file */
    const WlResults *before;
} Trial;

/* Checks the file with the edits of `findings` applied, and sets `harms`. */
static gboolean try_together(const Trial *trial, const GPtrArray *findings, gboolean *harms,
                             GError **error)
{
    const char *file = trial->paths[0];
    guint fixed = 0;
    GString *text =
        wl_fix_text(findings, file, wl_sources_text(trial->before->sources, file), &fixed);
    g_autoptr(GHashTable) overlay = wl_unsaved_new();
    g_hash_table_insert(overlay, g_strdup(file), g_string_free_to_bytes(text));
    g_autoptr(WlProject) project = wl_driver_open_project(trial->driver, overlay, error);
    WlRunRequest request = trial->driver->request;
    request.project = project;
    request.unsaved = overlay;
    request.paths = trial->paths;
    g_autoptr(WlResults) after = project ? wl_driver_run(trial->driver, &request, error) : NULL;
    *harms = after && has_new_fault(trial->before, after);
    return after != NULL;
}

/* All at once, and only if that does harm, one by one. */
static gboolean try_file(WlDriver *driver, const GPtrArray *findings, GError **error)
{
    Trial trial = {driver, {edited_file(findings->pdata[0]), NULL}, NULL};
    WlRunRequest request = driver->request;
    request.paths = trial.paths;
    g_autoptr(WlResults) before = wl_driver_run(driver, &request, error);
    trial.before = before;
    gboolean harms = FALSE;
    if (!before || !try_together(&trial, findings, &harms, error))
        return FALSE;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (guint i = 0; harms && i < findings->len; i++) {
        WlFinding *finding = findings->pdata[i];
        gboolean this_harms = TRUE;
        g_ptr_array_add(kept, finding);
        if (findings->len > 1 && !try_together(&trial, kept, &this_harms, error))
            return FALSE;
        finding->edits_are_safe = !this_harms;
        if (this_harms)
            g_ptr_array_remove(kept, finding);
    }
    return TRUE;
}

static int by_edited_file(gconstpointer a, gconstpointer b)
{
    return strcmp(edited_file(*(WlFinding *const *)a), edited_file(*(WlFinding *const *)b));
}

gboolean wl_try_edits(WlDriver *driver, WlResults *results, GError **error)
{
    g_autoptr(GPtrArray) safe = wl_findings_to_fix(results, FALSE);
    g_ptr_array_sort(safe, by_edited_file);
    g_autoptr(GPtrArray) of_file = g_ptr_array_new();
    for (guint i = 0; i < safe->len; i++) {
        g_ptr_array_add(of_file, safe->pdata[i]);
        if (i + 1 < safe->len && by_edited_file(&safe->pdata[i], &safe->pdata[i + 1]) == 0)
            continue;
        if (!try_file(driver, of_file, error))
            return FALSE;
        g_ptr_array_set_size(of_file, 0);
    }
    return TRUE;
}
