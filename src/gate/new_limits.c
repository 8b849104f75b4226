#include "gate/new_limits.h"

#include "driver/limit_rows.h"
#include "rules/core/checks.h"

/* The rows of one revision, by function and by quantity. */
static GHashTable *index_rows(GArray *rows)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    WL_FOR_EACH(WlLimitRow, row, rows, wl_span_all(rows)) {
        for (guint i = 0; i < 2; i++) {
            gpointer key = (gpointer)(i ? row->quantity : row->function);
            if (!g_hash_table_contains(index, key))
                g_hash_table_insert(index, key, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(index, key), row);
        }
    }
    return index;
}

static gboolean is_alike(const WlLimitRow *a, const WlLimitRow *b)
{
    return a->rule == b->rule && a->is_empty_input == b->is_empty_input &&
           g_str_equal(a->effect, b->effect);
}

static gboolean is_same(const WlLimitRow *a, const WlLimitRow *b)
{
    return is_alike(a, b) && g_str_equal(a->function, b->function) &&
           g_str_equal(a->quantity, b->quantity);
}

static gboolean is_listed(GHashTable *index, const WlLimitRow *row)
{
    const GPtrArray *rows = g_hash_table_lookup(index, row->function);
    for (guint i = 0; rows && i < rows->len; i++)
        if (is_same(rows->pdata[i], row))
            return TRUE;
    return FALSE;
}

/* Its function or its inputs may have had other names, if no limit has those now. */
static const WlLimitRow *old_self(GHashTable *before, GHashTable *now, const WlLimitRow *row)
{
    const WlLimitRow *found = NULL;
    for (guint i = 0; i < 2; i++) {
        const GPtrArray *olds = g_hash_table_lookup(before, i ? row->quantity : row->function);
        for (guint k = 0; olds && k < olds->len; k++) {
            const WlLimitRow *old = olds->pdata[k];
            if (is_same(old, row) && g_str_equal(old->entry.file, row->entry.file))
                return old;
            if (is_alike(old, row) && (is_same(old, row) || !is_listed(now, old)) &&
                (!found || (guint64)old->fails_from < (guint64)found->fails_from))
                found = old;
        }
    }
    return found;
}

static gboolean is_wanted(const WlComparison *comparison, const WlLimitRow *row)
{
    const WlSettings *settings = wl_project_settings(comparison->project, row->launch.file, NULL);
    const WlRuleSet rule = (WlRuleSet)1 << wl_rule_find(row->rule);
    return settings && !(settings->checks.disabled & rule) &&
           (!row->is_empty_input || settings->checks.enabled & rule) &&
           !wl_suppressions_cover(comparison->now->suppressions, row->rule, row->launch.file,
                                  row->launch.line);
}

static WlFinding *finding_at(GPtrArray *findings, const WlLimitRow *row)
{
    for (guint i = 0; i < findings->len; i++) {
        WlFinding *finding = findings->pdata[i];
        if (finding->rule == row->rule && wl_location_compare(&finding->where, &row->launch) == 0)
            return finding;
    }
    return NULL;
}

static void report(GPtrArray *findings, const WlLimitRow *row, const WlLimitRow *old)
{
    const WlLocation *at = &row->launch;
    g_autofree char *effect = wl_limit_effect(row);
    char *text = old ? g_strdup_printf("lower limit: '%s' now fails when %s, not when %s: %s",
                                       row->function, row->condition, old->condition, effect)
                     : g_strdup_printf("new limit: '%s' fails when %s: %s", row->function,
                                       row->condition, effect);
    WlFinding *finding = finding_at(findings, row);
    if (finding) {
        /* The message is all that some formats show. */
        char *both = g_strjoin("; ", finding->message, text, NULL);
        g_free(finding->message);
        g_free(text);
        finding->message = both;
        return;
    }
    finding = wl_finding_new(row->rule, WL_LEVEL_ADVICE, at->file, at->line, at->column, text);
    finding->function = g_strdup(row->function);
    finding->is_news = TRUE;
    wl_finding_add_note(finding, at->file, at->line, at->column,
                        g_strdup("if real inputs can come near it, check for that or lift it; a "
                                 "declared range makes it an error"));
    g_ptr_array_add(findings, finding);
}

void wl_find_new_limits(const WlComparison *comparison, GPtrArray *findings)
{
    g_autoptr(GArray) old_rows = wl_limit_rows(comparison->before);
    g_autoptr(GArray) rows = wl_limit_rows(comparison->now);
    g_autoptr(GHashTable) before = index_rows(old_rows);
    g_autoptr(GHashTable) now = index_rows(rows);
    WL_FOR_EACH(const WlLimitRow, row, rows, wl_span_all(rows)) {
        const WlLimitRow *old = old_self(before, now, row);
        if ((!old || (guint64)row->fails_from < (guint64)old->fails_from) &&
            is_wanted(comparison, row))
            report(findings, row, old);
    }
}
