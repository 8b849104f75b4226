#include "rules/core/checks.h"

static int compare_faults(const WlFinding *a, const WlFinding *b)
{
    const int files = strcmp(a->where.file, b->where.file);
    if (files)
        return files;
    if (a->where.line != b->where.line)
        return a->where.line < b->where.line ? -1 : 1;
    if (a->where.column != b->where.column)
        return a->where.column < b->where.column ? -1 : 1;
    return wl_rule_find(a->rule) - wl_rule_find(b->rule);
}

/* The message decides between copies, so that the order of the units does not. */
static int compare_findings(gconstpointer a, gconstpointer b)
{
    const WlFinding *left = *(WlFinding *const *)a, *right = *(WlFinding *const *)b;
    const int order = compare_faults(left, right);
    return order ? order : strcmp(left->message, right->message);
}

static gboolean same_edits(const GPtrArray *a, const GPtrArray *b)
{
    if (a->len != b->len)
        return FALSE;
    for (guint i = 0; i < a->len; i++) {
        const WlEdit *left = a->pdata[i], *right = b->pdata[i];
        if (left->where.line != right->where.line || left->where.column != right->where.column ||
            !g_str_equal(left->new_text, right->new_text))
            return FALSE;
    }
    return TRUE;
}

static void absorb(WlFinding *kept, const WlFinding *copy)
{
    kept->level = MAX(kept->level, copy->level);
    for (guint i = 0; i < copy->targets->len; i++) {
        const char *name = copy->targets->pdata[i];
        if (!g_ptr_array_find_with_equal_func(kept->targets, name, g_str_equal, NULL))
            g_ptr_array_add(kept->targets, g_strdup(name));
    }
    /* An edit of a header has to suit every file that includes it. */
    if (!same_edits(kept->edits, copy->edits))
        g_ptr_array_set_size(kept->edits, 0);
}

void wl_findings_merge(GPtrArray *findings)
{
    g_ptr_array_sort(findings, compare_findings);
    gsize count = 0;
    g_autofree WlFinding **sorted = (WlFinding **)g_ptr_array_steal(findings, &count);
    WlFinding *kept = NULL;
    for (gsize i = 0; i < count; i++) {
        if (kept && compare_faults(kept, sorted[i]) == 0) {
            absorb(kept, sorted[i]);
            wl_finding_free(sorted[i]);
        } else {
            kept = sorted[i];
            g_ptr_array_add(findings, kept);
        }
    }
}
