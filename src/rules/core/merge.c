#include "rules/core/checks.h"

static int compare_faults(const WlFinding *a, const WlFinding *b)
{
    const int order = wl_location_compare(&a->where, &b->where);
    return order ? order : wl_rule_find(a->rule) - wl_rule_find(b->rule);
}

/* The gravest copy comes first. Then the message decides, so that the order of the units does not.
 */
static int compare_findings(gconstpointer a, gconstpointer b)
{
    const WlFinding *left = *(WlFinding *const *)a, *right = *(WlFinding *const *)b;
    int order = compare_faults(left, right);
    order = order ? order : (int)left->ordinal - (int)right->ordinal;
    if (order || left->level != right->level)
        return order ? order : (int)right->level - (int)left->level;
    return strcmp(left->message, right->message);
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

/* If one unit has the fault whoever the caller is, no caller is to blame for it. */
static void absorb_callers(WlFinding *kept, WlFinding *copy)
{
    if (copy->by_caller->len == 0)
        g_ptr_array_set_size(kept->by_caller, 0);
    while (kept->by_caller->len > 0 && copy->by_caller->len > 0)
        wl_finding_add_caller(kept, g_ptr_array_steal_index(copy->by_caller, 0));
}

static void absorb(WlFinding *kept, WlFinding *copy)
{
    kept->passes_elsewhere |= copy->passes_elsewhere;
    kept->bytes = MAX(kept->bytes, copy->bytes);
    if (copy->level == kept->level)
        absorb_callers(kept, copy);
    for (guint i = 0; i < copy->targets->len; i++) {
        const char *name = copy->targets->pdata[i];
        if (!g_ptr_array_find_with_equal_func(kept->targets, name, g_str_equal, NULL))
            g_ptr_array_add(kept->targets, g_strdup(name));
    }
    /* An edit of a header has to suit every file that includes it. */
    if (!same_edits(kept->edits, copy->edits))
        g_ptr_array_set_size(kept->edits, 0);
    kept->edits_are_safe &= copy->edits_are_safe;
}

/* The launches of one macro have a finding each, unless they would say the same. */
static WlFinding *find_original(const GPtrArray *kept, const WlFinding *copy)
{
    for (guint i = kept->len; i > 0 && compare_faults(kept->pdata[i - 1], copy) == 0; i--) {
        WlFinding *other = kept->pdata[i - 1];
        if (other->ordinal == copy->ordinal ||
            (other->level >= copy->level && g_str_equal(other->message, copy->message)))
            return other;
    }
    return NULL;
}

void wl_findings_merge(GPtrArray *findings)
{
    g_ptr_array_sort(findings, compare_findings);
    gsize count = 0;
    g_autofree WlFinding **sorted = (WlFinding **)g_ptr_array_steal(findings, &count);
    for (gsize i = 0; i < count; i++) {
        WlFinding *original = find_original(findings, sorted[i]);
        if (original) {
            absorb(original, sorted[i]);
            wl_finding_free(sorted[i]);
        } else {
            g_ptr_array_add(findings, sorted[i]);
        }
    }
}
