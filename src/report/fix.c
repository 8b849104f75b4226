#include "report/fix.h"

#include "base/paths.h"
#include "report/output.h"
#include "report/patch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    GTree *patches;   /* path to WlPatch, or to NULL for a file that must stay as it is */
    GPtrArray *taken; /* the findings whose edits are in them */
    GPtrArray *failures;
    WlSources *analysed; /* NULL: edit only the files that `patches` holds already */
} Plan;

static gint compare_paths(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

static Plan new_plan(WlSources *analysed, GPtrArray *failures)
{
    return (Plan){g_tree_new_full(compare_paths, NULL, NULL, (GDestroyNotify)wl_patch_free),
                  g_ptr_array_new(), failures, analysed};
}

static void clear_plan(Plan *plan)
{
    g_tree_unref(plan->patches);
    g_ptr_array_unref(plan->taken);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, clear_plan)

static void give_up(Plan *plan, const char *file, const char *cause)
{
    g_autofree char *path = wl_display_path(file);
    g_ptr_array_add(plan->failures, g_strdup_printf("%s: not fixed: %s", path, cause));
}

static WlPatch *patch_for(Plan *plan, const char *file)
{
    gpointer patch = NULL;
    if (g_tree_lookup_extended(plan->patches, file, NULL, &patch) || !plan->analysed)
        return patch;
    GBytes *text = wl_sources_text(plan->analysed, file);
    if (text)
        patch = wl_patch_new(text);
    else
        give_up(plan, file, "it cannot be read");
    g_tree_insert(plan->patches, (gpointer)file, patch);
    return patch;
}

static void plan_finding(Plan *plan, const WlFinding *finding)
{
    for (guint i = 0; i < finding->edits->len; i++) {
        const WlEdit *edit = finding->edits->pdata[i];
        const WlPatch *patch = patch_for(plan, edit->where.file);
        if (!patch || !wl_patch_accepts(patch, edit))
            return;
    }
    for (guint i = 0; i < finding->edits->len; i++) {
        const WlEdit *edit = finding->edits->pdata[i];
        wl_patch_add(patch_for(plan, edit->where.file), edit);
    }
    g_ptr_array_add(plan->taken, (gpointer)finding);
}

static void plan_findings(Plan *plan, const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const WlFinding *finding = findings->pdata[i];
        if (finding->edits->len)
            plan_finding(plan, finding);
    }
}

static WlPatch *changed_patch(GTreeNode *node)
{
    WlPatch *patch = g_tree_node_value(node);
    return patch && patch->changes->len ? patch : NULL;
}

/* `file` is a real path, so a link to it stays a link. Sets errno. */
static gboolean replace_file(const char *file, const GString *text)
{
    struct stat status;
    if (stat(file, &status) != 0 || access(file, W_OK) != 0)
        return FALSE;
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *temporary = g_build_filename(folder, ".warplint-XXXXXX", NULL);
    const int descriptor = g_mkstemp(temporary);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream)
        return FALSE;
    /* Only root may give a file away; anyone else becomes its owner, as with an editor. */
    gboolean done = (fchown(descriptor, status.st_uid, status.st_gid) == 0 || errno == EPERM) &&
                    fchmod(descriptor, status.st_mode & ALLPERMS) == 0 &&
                    fwrite(text->str, 1, text->len, stream) == text->len && fflush(stream) == 0 &&
                    fsync(descriptor) == 0;
    done = fclose(stream) == 0 && done && rename(temporary, file) == 0;
    const int cause = errno;
    if (!done)
        unlink(temporary);
    errno = cause;
    return done;
}

/* NULL, or why the file stays as it is. */
static const char *write_patch(const char *file, const WlPatch *patch)
{
    g_autoptr(WlSources) disk = wl_sources_new();
    GBytes *current = wl_sources_text(disk, file);
    if (!current || !g_bytes_equal(current, patch->text))
        return "it changed while it was being checked";
    g_autoptr(GString) text = wl_patch_result(patch);
    return replace_file(file, text) ? NULL : g_strerror(errno);
}

guint wl_fix_apply(const GPtrArray *findings, WlSources *analysed, GPtrArray *failures)
{
    g_auto(Plan) plan = new_plan(analysed, failures);
    plan_findings(&plan, findings);

    /* An interrupt waits, so that it leaves no temporary file. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (GTreeNode *node = g_tree_node_first(plan.patches); node; node = g_tree_node_next(node)) {
        WlPatch *patch = changed_patch(node);
        const char *obstacle = patch ? write_patch(g_tree_node_key(node), patch) : NULL;
        if (obstacle) {
            give_up(&plan, g_tree_node_key(node), obstacle);
            g_array_set_size(patch->changes, 0);
        }
    }
    sigprocmask(SIG_SETMASK, &before, NULL);

    guint fixed = 0;
    for (guint i = 0; i < plan.taken->len; i++) {
        const WlEdit *edit = ((const WlFinding *)plan.taken->pdata[i])->edits->pdata[0];
        fixed += patch_for(&plan, edit->where.file)->changes->len > 0;
    }
    return fixed;
}

guint wl_fix_diff(GString *out, const GPtrArray *findings, WlSources *analysed, GPtrArray *failures)
{
    g_auto(Plan) plan = new_plan(analysed, failures);
    plan_findings(&plan, findings);
    for (GTreeNode *node = g_tree_node_first(plan.patches); node; node = g_tree_node_next(node)) {
        g_autofree char *path = wl_display_path(g_tree_node_key(node));
        if (changed_patch(node))
            wl_patch_print_diff(out, changed_patch(node), path);
    }
    return plan.taken->len;
}

GString *wl_fix_text(const GPtrArray *findings, const char *file, GBytes *text, guint *fixed)
{
    g_auto(Plan) plan = new_plan(NULL, NULL);
    WlPatch *patch = wl_patch_new(text);
    g_tree_insert(plan.patches, (gpointer)file, patch);
    plan_findings(&plan, findings);
    *fixed = plan.taken->len;
    return wl_patch_result(patch);
}
