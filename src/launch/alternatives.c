#include "launch/alternatives.h"

#include "engine/interp/views.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"

enum {
    MOST_ALTERNATIVES = 96,
    /* The work that one moment may take, and less once its run or its place has taken much. */
    MOMENT_WORK = 100000,
    LATE_MOMENT_WORK = 3000,
    RUN_WORK = 1000000,
    PLACE_WORK = 300000,
    /* More of both is allowed where a size may pass its limit. */
    SUSPECT_ALTERNATIVES = 200,
    SUSPECT_WORK = 2000000,
    /* Older ones still bound the path, but do not sharpen each other. */
    MOST_RELATED = 128,
    MOST_SAMPLED_SYMBOLS = 3,
    NEAR_END_TRIES = 70
};

typedef struct {
    WlAlternative now;
    const WlWanted *wanted;
    guint count;
    int spare; /* how many more alternatives there may be */
    WlVisitAlternative visit;
    gpointer data;
    guint64 work_limit; /* past it, only the kernel is still chosen */
} Splitting;

static gboolean is_undecided(const Splitting *s, WlTerm *condition)
{
    return !wl_is_point(wl_range_in(&s->now, condition));
}

static gboolean is_hard_choice(gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SELECT && (!part->is_soft || part->roles & WL_ROLE_FUNCTION) &&
           is_undecided(data, part->operands[0]);
}

/* Not both of two conditions, where either may be the one that fails. */
static gboolean is_open_disjunction(gpointer data, WlTerm *part)
{
    const Splitting *s = data;
    return part->kind == WL_TERM_BOTH && wl_range_in(&s->now, part).max == 0 &&
           is_undecided(s, part->operands[0]) && is_undecided(s, part->operands[1]);
}

static WlTerm *next_choice(Splitting *s, gboolean kernel_only)
{
    WlTerms *terms = s->now.machine->terms;
    g_autoptr(GPtrArray) open_sizes = g_ptr_array_new();
    for (guint i = 0; i < s->count; i++) {
        if ((kernel_only && !(s->wanted[i].term->roles & WL_ROLE_FUNCTION)) ||
            wl_is_point(wl_range_in(&s->now, s->wanted[i].term)))
            continue;
        WlTerm *term = wl_settle(terms, s->now.path, s->wanted[i].term);
        const WlTerm *select = wl_term_find(terms, term, WL_ROLE_SELECT, is_hard_choice, s);
        if (select)
            return select->operands[0];
        if (s->wanted[i].is_size)
            wl_term_symbols(terms, term, WL_ROLE_SYMBOLS, open_sizes);
    }
    for (guint i = 0; i < s->now.related->len && open_sizes->len > 0; i++) {
        const WlTerm *both =
            wl_term_find(terms, s->now.related->pdata[i], WL_ROLE_SYMBOLS, is_open_disjunction, s);
        if (both && wl_term_mentions(terms, (WlTerm *)both, open_sizes))
            return both->operands[0];
    }
    return NULL;
}

static const WlPath *also(const Splitting *s, const WlPath *path, WlTerm *term, WlInterval range)
{
    WlTerms *terms = s->now.machine->terms;
    path = wl_path_narrow(terms, path, term, range);
    return path ? wl_path_assume_all(terms, path, s->now.related) : NULL;
}

/* Fixes `symbol` at the possible value nearest to one end. */
static const WlPath *fix_at_end(const Splitting *s, const WlPath *path, WlTerm *symbol,
                                gboolean high)
{
    const WlInterval range = wl_path_range(s->now.machine->terms, path, symbol);
    for (WlWide step = 0; step < NEAR_END_TRIES && step <= range.max - range.min; step++) {
        const WlPath *fixed =
            also(s, path, symbol, wl_point(high ? range.max - step : range.min + step));
        if (fixed)
            return fixed;
    }
    return NULL;
}

/* The whole range is supplied only if no unknown input has a say in it. */
static gboolean ranges_freely(const Splitting *s, const WlTerm *symbol)
{
    for (guint i = 0; i < s->now.related->len; i++) {
        const WlTerm *condition = s->now.related->pdata[i];
        const guint32 others =
            WL_ROLE_SYMBOLS & ~(WL_ROLE_DECLARED | WL_ROLE_TURN | WL_ROLE_TARGET | WL_ROLE_STATUS);
        if (condition->symbols & symbol->symbols && condition->roles & others &&
            condition->kind != WL_TERM_ZERO)
            return FALSE;
    }
    return symbol->roles & WL_ROLE_DECLARED || symbol->every_turn_runs;
}

static void visit_sample(Splitting *s, const WlPath *path)
{
    WlAlternative sample = s->now;
    sample.path = path;
    sample.sample = TRUE;
    if (path)
        s->visit(&sample, s->data);
}

static void sample_beyond_limits(Splitting *s, const GPtrArray *symbols)
{
    WlTerms *terms = s->now.machine->terms;
    for (guint i = 0; i < s->count; i++) {
        WlTerm *term = s->wanted[i].term;
        const WlInterval range = wl_range_in(&s->now, term);
        if (!s->wanted[i].limit || range.max <= s->wanted[i].limit ||
            range.min > s->wanted[i].limit ||
            term->roles & WL_ROLE_SYMBOLS & ~(WL_ROLE_DECLARED | WL_ROLE_TURN | WL_ROLE_TARGET))
            continue;
        g_autoptr(GPtrArray) conditions = g_ptr_array_copy(s->now.related, NULL, NULL);
        g_ptr_array_add(conditions,
                        wl_at_least(terms, term, wl_constant(terms, s->wanted[i].limit + 1)));
        visit_sample(s, wl_witness(terms, s->now.path, conditions, symbols,
                                   (WlPreference){.usual = s->wanted[i].limit + 1}));
    }
}

static void sample(Splitting *s)
{
    WlTerms *terms = s->now.machine->terms;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    for (guint i = 0; i < s->count; i++)
        if (s->wanted[i].term->roles & (WL_ROLE_DECLARED | WL_ROLE_TURN))
            wl_term_symbols(terms, wl_settle(terms, s->now.path, s->wanted[i].term),
                            WL_ROLE_DECLARED | WL_ROLE_TURN, symbols);
    guint free = 0;
    for (guint i = 0; i < symbols->len && i < 32; i++)
        free |= (guint)ranges_freely(s, symbols->pdata[i]) << i;

    const guint corners = symbols->len ? 1U << MIN(symbols->len, MOST_SAMPLED_SYMBOLS) : 0;
    for (guint corner = 0; corner < corners; corner++) {
        const WlPath *path = s->now.path;
        for (guint i = 0; i < symbols->len && path; i++) {
            const gboolean high = corner >> MIN(i, MOST_SAMPLED_SYMBOLS - 1) & 1;
            path = high && !(free >> MIN(i, 31) & 1) ? NULL
                                                     : fix_at_end(s, path, symbols->pdata[i], high);
        }
        visit_sample(s, path);
    }
    if (symbols->len > 0 && symbols->len < 32 && free == (1U << symbols->len) - 1)
        sample_beyond_limits(s, symbols);
}

static gboolean is_cap(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_MIN && wl_is_constant(part->operands[1]);
}

/* `min(n, 1024)` expects to reach 1024. */
static void sample_at_caps(Splitting *s)
{
    WlTerms *terms = s->now.machine->terms;
    const WlPath *path = s->now.path;
    for (guint i = 0; i < s->count && path; i++) {
        WlTerm *size = s->wanted[i].term;
        if (!s->wanted[i].is_size ||
            (size->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_COMMAND_LINE & ~WL_ROLE_TARGET) !=
                WL_ROLE_INPUT ||
            wl_is_point(wl_path_range(terms, path, size)))
            continue;
        WlTerm *capped = wl_term_find(terms, size, WL_ROLE_INPUT, is_cap, NULL);
        if (capped)
            path = also(s, path, capped->operands[0],
                        (WlInterval){capped->operands[1]->range.min, WL_INFINITY});
    }
    s->now.at_cap = TRUE;
    visit_sample(s, path != s->now.path ? path : NULL);
    s->now.at_cap = FALSE;
}

/* Whether a size has bounds, and they lie on both sides of its limit. */
static gboolean is_suspect(const Splitting *s)
{
    for (guint i = 0; i < s->count; i++) {
        const WlWanted *wanted = &s->wanted[i];
        const WlInterval range = wl_range_in(&s->now, wanted->term);
        if (wanted->limit && (wanted->is_size || wanted->term->roles & WL_ROLE_SELECT) &&
            range.min <= wanted->limit && range.max > wanted->limit && range.max < G_MAXINT32)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_too_deep(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL && !part->operands[0] && part->is_too_deep;
}

static gboolean is_cut(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL;
}

/* Whether a size holds such a symbol, that a budget made. */
static gboolean has_cut_value(const Splitting *s, gboolean (*matches)(gpointer, WlTerm *))
{
    WlTerms *terms = s->now.machine->terms;
    for (guint i = 0; i < s->count; i++)
        if (s->wanted[i].limit && s->wanted[i].term->roles & WL_ROLE_CUT_SHORT &&
            wl_term_find(terms, wl_settle(terms, s->now.path, s->wanted[i].term), WL_ROLE_CUT_SHORT,
                         matches, NULL))
            return TRUE;
    return FALSE;
}

static void split(Splitting *s)
{
    WlTerms *terms = s->now.machine->terms;
    const gboolean suspect = is_suspect(s);
    const guint64 spent = MIN(s->now.machine->case_work / 8, SUSPECT_WORK);
    const gboolean persists = suspect && s->spare > -SUSPECT_ALTERNATIVES &&
                              terms->work <= s->work_limit + SUSPECT_WORK - spent;
    WlTerm *choice = persists       ? next_choice(s, FALSE)
                     : s->spare > 0 ? next_choice(s, terms->work > s->work_limit)
                                    : NULL;
    if (!choice) {
        const gboolean is_spent = !persists && (s->spare <= 0 || terms->work > s->work_limit);
        const gboolean leaves_choices = is_spent && next_choice(s, FALSE);
        s->now.cut_short = leaves_choices || has_cut_value(s, is_cut);
        s->now.may_hide_fault = suspect && (leaves_choices || has_cut_value(s, is_too_deep));
        s->visit(&s->now, s->data);
        sample(s);
        sample_at_caps(s);
        return;
    }
    s->spare--;
    const WlPath *before = s->now.path;
    for (guint arm = 0; arm < 2; arm++) {
        WlTerm *condition = arm ? wl_not(terms, choice) : choice;
        g_ptr_array_add(s->now.conditions, condition);
        g_ptr_array_add(s->now.related, condition);
        s->now.path = also(s, before, condition, wl_point(1));
        if (s->now.path)
            split(s);
        g_ptr_array_set_size(s->now.conditions, (gint)s->now.conditions->len - 1);
        g_ptr_array_set_size(s->now.related, (gint)s->now.related->len - 1);
    }
    s->now.path = before;
}

static gboolean are_alike(const WlAnalysisRequest *request, const GPtrArray *symbols, guint a,
                          guint b)
{
    for (guint i = 0; i < symbols->len; i++) {
        const gint64 *values = ((const WlTerm *)symbols->pdata[i])->data;
        if (values[a] != values[b])
            return FALSE;
    }
    const WlTarget *first = &request->targets[a], *second = &request->targets[b];
    return first->max_threads_per_block == second->max_threads_per_block &&
           first->smem_per_block_static == second->smem_per_block_static &&
           memcmp(first->grid, second->grid, sizeof first->grid) == 0;
}

/* Where a refused opt-in is handled, its result is taken at its word. */
static void add_handled_refusals(WlMachine *m, GPtrArray *conditions)
{
    for (guint i = 0; i < m->attributes->len; i++) {
        const WlAttributeEvent *event = m->attributes->pdata[i];
        if (event->has_fallback)
            g_ptr_array_add(conditions, wl_either(m->terms, event->accepted,
                                                  wl_truth(m->terms, event->refusal)));
    }
}

void wl_each_alternative(WlMachine *m, const WlMoment *moment, WlTargetSet targets,
                         const WlWanted *wanted, guint count, guint64 earlier_work,
                         WlVisitAlternative visit, gpointer data)
{
    const WlAnalysisRequest *request = m->setting->request;
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_autoptr(GPtrArray) per_target = g_ptr_array_new();
    wl_path_conditions(moment->path, conditions);
    add_handled_refusals(m, conditions);
    for (guint i = 0; i < count; i++) {
        wl_term_symbols(m->terms, wanted[i].term, WL_ROLE_SYMBOLS, symbols);
        wl_term_symbols(m->terms, wanted[i].term, WL_ROLE_TARGET, per_target);
    }
    for (guint i = 0; i < conditions->len; i++)
        wl_term_symbols(m->terms, conditions->pdata[i], WL_ROLE_TARGET, per_target);
    for (guint i = 0; i < m->attributes->len; i++) {
        const WlAttributeEvent *event = m->attributes->pdata[i];
        if (event->accepted)
            wl_term_symbols(m->terms, event->accepted, WL_ROLE_TARGET, per_target);
    }
    g_ptr_array_extend(symbols, per_target, NULL, NULL);
    const guint older = conditions->len - MIN(conditions->len, MOST_RELATED);
    g_autoptr(GPtrArray) newest = g_ptr_array_new();
    for (guint i = older; i < conditions->len; i++)
        g_ptr_array_add(newest, conditions->pdata[i]);
    g_autoptr(GPtrArray) related = wl_conditions_about(m->terms, newest, symbols);

    for (guint first = 0; first < request->target_count; first++) {
        WlTargetSet alike = 0;
        for (guint i = first; i < request->target_count && targets & wl_target_bit(first); i++)
            alike |= are_alike(request, per_target, first, i) ? targets & wl_target_bit(i) : 0;
        targets &= ~alike;
        const WlPath *path = alike ? moment->path : NULL;
        for (guint i = 0; i < per_target->len && path; i++)
            path = wl_path_narrow(
                m->terms, path, per_target->pdata[i],
                wl_point(((const gint64 *)((WlTerm *)per_target->pdata[i])->data)[first]));
        path = path ? wl_path_assume_all(m->terms, path, related) : NULL;
        const gboolean is_late = m->case_work >= RUN_WORK || earlier_work >= PLACE_WORK;
        Splitting s = {{m, alike, first, path, conditions, conditions->len, related, FALSE, FALSE,
                        FALSE, FALSE},
                       wanted,
                       count,
                       MOST_ALTERNATIVES,
                       visit,
                       data,
                       m->terms->work + (is_late ? LATE_MOMENT_WORK : MOMENT_WORK)};
        const guint64 before = m->terms->work;
        if (path)
            split(&s);
        m->case_work += m->terms->work - before;
    }
}
