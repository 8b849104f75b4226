#include "gate/unused.h"

#include "base/spelling.h"
#include "driver/scope.h"
#include "rules/core/rule.h"

#define RULE "unused-suppression"

typedef struct {
    const WlRunRequest *request;
    WlResults *results;
} Review;

/* One suppression, as one of the units that read its file sees it. */
typedef struct {
    const WlSuppression *suppression;
    const char *file;
    const WlUnitResult *result;
} View;

static gboolean names_gpu(const WlUnit *unit)
{
    WL_FOR_EACH(const WlTarget, target, unit->targets, wl_span_all(unit->targets)) {
        if (target->sms)
            return TRUE;
    }
    return FALSE;
}

/* Some rules need more than to be enabled, and the comment may be meant for runs that have it. */
static gboolean rule_ran(const Review *review, const WlUnit *unit, const char *rule)
{
    static const char *const never[] = {RULE, "occupancy-regression", NULL};
    static const char *const with_log[] = {"register-limit", "low-occupancy", NULL};
    static const char *const with_gpu[] = {"cooperative-limit", "grid-underfill", NULL};
    return wl_rule_is_enabled(review->request->project, unit->path, rule) &&
           !g_strv_contains(never, rule) &&
           (review->request->ptxas_log || !g_strv_contains(with_log, rule)) &&
           (names_gpu(unit) || !g_strv_contains(with_gpu, rule));
}

static gboolean spans(const View *view, WlPlace place)
{
    return wl_suppression_spans(view->suppression, place.line) &&
           g_str_equal(wl_facts_string(view->result->facts, place.file), view->file);
}

/* Whether a launch or kernel of its statement was analysed, or a call there that leads to one. */
static gboolean was_analysed(const View *view)
{
    const WlFacts *facts = view->result->facts;
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        if (spans(view, launch->place))
            return TRUE;
    }
    WL_FOR_EACH(const WlKernel, kernel, facts->kernels, wl_span_all(facts->kernels)) {
        if (spans(view, kernel->place))
            return TRUE;
    }
    WL_FOR_EACH(const WlStep, step, facts->steps, wl_span_all(facts->steps)) {
        if (step->kind == WL_STEP_CALL && spans(view, step->place))
            return TRUE;
    }
    return FALSE;
}

/* A gap may hide the fault that the comment is about, unless the statement is clear of it. */
static gboolean may_hide_fault(const View *view)
{
    const WlFacts *facts = view->result->facts;
    WL_FOR_EACH(const WlNotAnalysed, gap, facts->not_analysed, wl_span_all(facts->not_analysed)) {
        if (spans(view, gap->place))
            return TRUE;
    }
    WL_FOR_EACH(const WlKernel, kernel, facts->kernels, wl_span_all(facts->kernels)) {
        if ((kernel->flags & WL_KERNEL_PATTERN) && !was_analysed(view) &&
            g_str_equal(wl_facts_string(facts, kernel->place.file), view->file))
            return TRUE;
    }
    return facts->not_analysed->len > 0 && !was_analysed(view);
}

/* One cause gives one finding, so the fault may come back once another on its statement is fixed.
 */
static gboolean is_replaced(const Review *review, const View *view)
{
    const int own = wl_rule_find(view->suppression->rule);
    for (guint i = 0; i < review->results->findings->len; i++) {
        const WlFinding *finding = review->results->findings->pdata[i];
        const int other = wl_suppression_spans(view->suppression, finding->where.line) &&
                                  g_str_equal(finding->where.file, view->file)
                              ? wl_rule_find(finding->rule)
                              : -1;
        if (other >= 0 && (wl_rules[other]->replaces & WL_BIT(own) ||
                           (finding->level == WL_LEVEL_ERROR && wl_rules[own]->has_shape)))
            return TRUE;
    }
    return FALSE;
}

static gboolean proves_needless(const Review *review, const View *view)
{
    const WlSuppression *suppression = view->suppression;
    const WlUnit *unit = view->result->unit;
    const gboolean whole_tree = review->results->tree != NULL;
    if (!rule_ran(review, unit, suppression->rule) ||
        (!whole_tree && !g_str_equal(view->file, unit->path)))
        return FALSE;
    /* A call may lead to a launch in a file that this run did not check. */
    const gboolean doubtful = suppression->conditional || (suppression->calls && !whole_tree);
    return !doubtful || was_analysed(view);
}

static gboolean is_needless(const Review *review, View view, const GPtrArray *readers)
{
    gboolean proven = FALSE;
    for (guint i = 0; i < readers->len; i++) {
        view.result = readers->pdata[i];
        if (may_hide_fault(&view))
            return FALSE;
        proven = proven || proves_needless(review, &view);
    }
    return proven;
}

static char *unknown_rule_message(const char *rule)
{
    g_autofree char *hint = wl_spelling_hint(rule, wl_rule_catalogue()->ids);
    return g_strdup_printf("suppression names %s, which is not a rule%s", rule, hint);
}

static void report(const Review *review, const View *view, char *message, const char *cure)
{
    const WlPosition at = view->suppression->position;
    g_autoptr(WlFinding) finding =
        wl_finding_new(RULE, WL_LEVEL_WARNING, view->file, at.line, at.column, message);
    wl_finding_add_note(finding, view->file, at.line, at.column, g_strdup(cure));
    if (!wl_suppressions_cover(review->results->suppressions, RULE, view->file,
                               MAX(at.line, view->suppression->first_line)))
        g_ptr_array_add(review->results->findings, g_steal_pointer(&finding));
}

static void review_file(gpointer file, gpointer readers, gpointer data)
{
    const Review *review = data;
    const GArray *list = wl_suppressions_in(review->results->suppressions, file);
    for (guint i = 0; i < list->len && wl_rule_is_enabled(review->request->project, file, RULE);
         i++) {
        const View view = {&g_array_index(list, WlSuppression, i), file, NULL};
        const char *rule = view.suppression->rule;
        if (!rule)
            report(review, &view, g_strdup("suppression names no rule, so it silences nothing"),
                   "write the ids in brackets, as in warplint: ignore[block-limit]");
        else if (wl_rule_find(rule) < 0)
            report(review, &view, unknown_rule_message(rule), "warplint rules lists the ids");
        else if (!view.suppression->used && is_needless(review, view, readers) &&
                 !is_replaced(review, &view))
            report(review, &view, g_strdup_printf("suppression of %s silences nothing", rule),
                   "remove it, or move it to the statement that has the finding");
    }
}

static gboolean has_matched(const WlFacts *facts, const char *pattern)
{
    WL_FOR_EACH(const WlString, matched, facts->matched_ranges, wl_span_all(facts->matched_ranges))
        if (g_str_equal(wl_facts_string(facts, *matched), pattern))
            return TRUE;
    return FALSE;
}

static void report_range(G_GNUC_UNUSED gpointer place, gpointer finding, gpointer results)
{
    if (finding)
        g_ptr_array_add(((WlResults *)results)->findings, finding);
}

/* Only a run on the whole tree can tell that a range of the configuration names no input. */
static void review_ranges(const WlRunRequest *request, WlResults *results)
{
    g_autoptr(GHashTable) unmatched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; results->tree && i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        const WlSettings *settings =
            wl_project_settings(request->project, result->unit->path, NULL);
        for (guint k = 0; settings && k < settings->ranges->len; k++) {
            const char *pattern = g_array_index(settings->ranges, WlNamedRange, k).pattern;
            const guint line = g_array_index(settings->range_lines, guint, k);
            char *place = g_strdup_printf("%s:%u", settings->configuration, line);
            WlFinding *finding = g_hash_table_lookup(unmatched, place);
            if (!result->facts || has_matched(result->facts, pattern) ||
                !wl_rule_is_enabled(request->project, result->unit->path, RULE)) {
                g_clear_pointer(&finding, wl_finding_free);
            } else if (!g_hash_table_contains(unmatched, place)) {
                finding = wl_finding_new(
                    RULE, WL_LEVEL_WARNING, settings->configuration, line, 1,
                    g_strdup_printf("the range of '%s' matches no input of any launch", pattern));
                wl_finding_add_note(
                    finding, settings->configuration, line, 1,
                    g_strdup("remove it, or use a name that warplint limits lists"));
            }
            g_hash_table_insert(unmatched, place, finding);
        }
    }
    g_hash_table_foreach(unmatched, report_range, results);
}

void wl_report_unused_suppressions(const WlRunRequest *request, WlResults *results)
{
    g_autoptr(GHashTable) readers_by_file =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < results->units->len; i++) {
        WlUnitResult *result = results->units->pdata[i];
        /* A comment under an option may be meant for values that only its build gives. */
        for (guint j = 0; !result->options && j < result->files->len; j++) {
            char *file = result->files->pdata[j];
            if (wl_suppressions_in(results->suppressions, file)->len == 0)
                continue;
            if (!g_hash_table_contains(readers_by_file, file))
                g_hash_table_insert(readers_by_file, file, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(readers_by_file, file), result);
        }
    }
    g_hash_table_foreach(readers_by_file, review_file, &(Review){request, results});
    review_ranges(request, results);
    wl_drop_excluded(request->project, results->findings);
    wl_findings_merge(results->findings);
}
