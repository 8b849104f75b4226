#include "gate/compare.h"

#include "gate/quotes.h"

/* What two findings may agree on, besides their rule and function. The surest comes first. */
typedef enum {
    SAME_FILE_AND_CODE,
    SAME_FILE_AND_MESSAGE, /* the statement was edited, and the fault stayed */
    SAME_CODE,             /* it moved, or its file was renamed */
    LIKENESS_COUNT,
} Likeness;

static char *describe(const WlFinding *finding, WlSources *sources, Likeness likeness)
{
    g_autofree char *text = likeness == SAME_FILE_AND_MESSAGE ? g_strdup(finding->message)
                                                              : wl_quote_finding(sources, finding);
    return g_strjoin("\n", finding->rule, finding->function ? finding->function : "",
                     likeness == SAME_CODE ? "" : finding->where.file, text, NULL);
}

static gboolean fails_on_no_more(const WlFinding *now, const WlFinding *before)
{
    for (guint i = 0; i < now->targets->len; i++) {
        if (!g_ptr_array_find_with_equal_func(before->targets, now->targets->pdata[i], g_str_equal,
                                              NULL))
            return FALSE;
    }
    return TRUE;
}

/* Each finding of either revision is paired once at most: `paired` holds those that have been. */
static void pair_findings(const WlResults *now, const WlResults *before, Likeness likeness,
                          GHashTable *paired)
{
    g_autoptr(GHashTable) candidates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < before->findings->len; i++) {
        WlFinding *old = before->findings->pdata[i];
        if (g_hash_table_contains(paired, old))
            continue;
        g_autofree char *key = describe(old, before->sources, likeness);
        if (!g_hash_table_contains(candidates, key))
            g_hash_table_insert(candidates, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(candidates, key), old);
    }
    for (guint i = 0; i < now->findings->len; i++) {
        WlFinding *finding = now->findings->pdata[i];
        if (g_hash_table_contains(paired, finding))
            continue;
        g_autofree char *key = describe(finding, now->sources, likeness);
        GQueue *alike = g_hash_table_lookup(candidates, key);
        if (alike && alike->head && fails_on_no_more(finding, alike->head->data)) {
            g_hash_table_add(paired, g_queue_pop_head(alike));
            g_hash_table_add(paired, finding);
        }
    }
}

void wl_drop_old_findings(WlResults *now, const WlResults *before)
{
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        pair_findings(now, before, likeness, paired);
    wl_results_drop_known(now, paired);
}
