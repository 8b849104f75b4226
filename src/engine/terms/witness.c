#include "engine/terms/witness.h"

#include "base/memo.h"
#include "engine/terms/problem.h"
#include "engine/terms/rewrite.h"

enum {
    TRIES_PER_SYMBOL = 12,
    SPARE_TRIES = 400,
    /* On real code, 99 in 100 searches that succeed waste less. */
    MOST_WASTED_WORK = 8000
};

typedef struct {
    WlTerms *terms;
    const GPtrArray *conditions;
    GPtrArray *symbols;
    guint tries_left;
    guint64 wasted_work; /* on choices that were taken back */
} Search;

static const WlPath *fix_symbol(const Search *s, const WlPath *path, WlTerm *symbol, WlWide value)
{
    path = wl_path_narrow(s->terms, path, symbol, wl_point(value));
    for (guint i = 0; i < s->conditions->len && path; i++) {
        WlTerm *condition = s->conditions->pdata[i];
        if (condition->symbols & symbol->symbols)
            path = wl_path_revisit(s->terms, path, condition, symbol);
    }
    return path;
}

static const WlPath *search(Search *s, const WlPath *path, guint index)
{
    if (index == s->symbols->len)
        return path;
    WlTerm *symbol = s->symbols->pdata[index];
    const WlInterval range = wl_path_range(s->terms, path, symbol);
    if (wl_is_empty(range))
        return NULL;
    const WlWide near = CLAMP(symbol->offset, range.min, range.max);
    /* Neighbours get past a disequality, and round numbers past a test of divisibility. */
    const WlWide candidates[] = {near,      near + 1, near - 1, (near + 1023) / 1024 * 1024,
                                 near + 2,  32,       near + 3, 128,
                                 64,        1 << 16,  16,       near + 37,
                                 range.max, range.min};

    for (guint i = 0; i < G_N_ELEMENTS(candidates) && s->tries_left > 0; i++) {
        gboolean fresh = wl_interval_within(wl_point(candidates[i]), range);
        for (guint k = 0; k < i && fresh; k++)
            fresh = candidates[k] != candidates[i];
        if (!fresh)
            continue;
        s->tries_left--;
        const guint64 useful_work = s->terms->work - s->wasted_work;
        const WlPath *fixed = fix_symbol(s, path, symbol, candidates[i]);
        const WlPath *found = fixed ? search(s, fixed, index + 1) : NULL;
        if (found)
            return found;
        s->wasted_work = s->terms->work - useful_work;
        if (s->wasted_work > MOST_WASTED_WORK)
            return NULL;
    }
    return NULL;
}

typedef struct {
    WlTerms *terms;
    const WlPath *path;
} Assignment;

static WlTerm *value_of_symbol(gpointer data, WlTerm *part)
{
    const Assignment *a = data;
    return part->kind == WL_TERM_SYMBOL
               ? wl_constant(a->terms, wl_path_range(a->terms, a->path, part).min)
               : NULL;
}

/* The ranges take each bound on trust, even that of a division by zero. */
static gboolean all_hold(WlTerms *terms, const WlPath *path, const GPtrArray *conditions)
{
    for (guint i = 0; i < conditions->len; i++)
        if (!wl_equals(wl_rewrite(terms, terms, conditions->pdata[i], value_of_symbol,
                                  &(Assignment){terms, path}),
                       1))
            return FALSE;
    return TRUE;
}

typedef struct {
    guint64 work; /* charged at every use, so that budgets do not depend on what is remembered */
    guint64 exists;
    WlWide values[]; /* by symbol */
} Solution;

static void solve(const WlProblem *problem, Solution *solution)
{
    WlTerms *terms = wl_terms_new();
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    const WlPath *path = wl_problem_build(problem, terms, conditions, symbols);
    path = wl_path_assume_all(terms, path, conditions);
    Search s = {terms, conditions, symbols, SPARE_TRIES + TRIES_PER_SYMBOL * symbols->len, 0};
    path = path ? search(&s, path, 0) : NULL;
    solution->exists = path && all_hold(terms, path, conditions);
    for (guint i = 0; solution->exists && i < symbols->len; i++)
        solution->values[i] = wl_path_range(terms, path, symbols->pdata[i]).min;
    solution->work = terms->work;
    wl_terms_free(terms);
}

/* The caller frees the solution. `memo` may be NULL. */
static Solution *recall_or_solve(const WlProblem *problem, WlMemo *memo)
{
    const gsize size = sizeof(Solution) + problem->symbol_count * sizeof(WlWide);
    const WlDigest digest = wl_problem_digest(problem);
    gconstpointer known = memo ? wl_memo_find(memo, digest, &(gsize){0}) : NULL;
    if (known)
        return g_memdup2(known, size);
    Solution *solution = g_malloc0(size);
    solve(problem, solution);
    if (memo)
        wl_memo_keep(memo, digest, solution, size);
    return solution;
}

static WlWide wish_for(const WlTerm *symbol, const WlPreference *preference)
{
    if (symbol == preference->odd)
        return preference->odd_value;
    if (symbol->roles & WL_ROLE_FIRST_CALL)
        return 1;
    return symbol->roles & (WL_ROLE_STATUS | WL_ROLE_TURN) ? 0 : preference->usual;
}

/* The whole search, of which each group of symbols adds its values. */
typedef struct {
    WlTerms *terms;
    const WlPath *path;
    const GPtrArray *conditions;
    WlPreference preference;
    GHashTable *solved; /* the set of `symbols` */
    GPtrArray *symbols;
    GArray *values; /* of WlWide, by symbol */
} Witness;

/* Solves the conditions that bear on `symbol`. Solving each such group alone keeps a wrong choice
 * in one from being retried for every choice in the others. */
static gboolean solve_group(const Witness *w, WlTerm *symbol)
{
    if (g_hash_table_contains(w->solved, symbol))
        return TRUE;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_ptr_array_add(symbols, symbol);
    g_autoptr(GPtrArray) group = wl_conditions_about(w->terms, w->conditions, symbols);
    g_autofree WlWide *wishes = g_new(WlWide, symbols->len);
    for (guint i = 0; i < symbols->len; i++) {
        const WlInterval range = wl_path_range(w->terms, w->path, symbols->pdata[i]);
        const WlWide wish = wish_for(symbols->pdata[i], &w->preference);
        wishes[i] = CLAMP(wish, range.min, range.max);
        g_hash_table_add(w->solved, symbols->pdata[i]);
    }
    g_ptr_array_extend(w->symbols, symbols, NULL, NULL);
    if (group->len == 0) {
        g_array_append_vals(w->values, wishes, 1);
        return TRUE;
    }
    g_auto(WlProblem) problem = wl_problem_new(w->terms, w->path, group, symbols, wishes);
    g_autofree Solution *solution = recall_or_solve(&problem, w->terms->witnesses);
    w->terms->work += solution->work;
    g_array_append_vals(w->values, solution->values, symbols->len);
    return solution->exists != 0;
}

const WlPath *wl_witness(WlTerms *terms, const WlPath *path, const GPtrArray *conditions,
                         const GPtrArray *symbols, WlPreference preference)
{
    g_autoptr(GHashTable) solved = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(WlWide));
    const Witness w = {terms, path, conditions, preference, solved, fixed, values};
    gboolean exists = path && (!preference.odd || solve_group(&w, preference.odd));
    for (guint i = 0; exists && symbols && i < symbols->len; i++)
        exists = solve_group(&w, symbols->pdata[i]);
    for (guint i = 0; exists && i < conditions->len; i++) {
        WlTerm *condition = conditions->pdata[i];
        exists = condition->symbols ? solve_group(&w, *wl_term_leaves(terms, condition))
                                    : wl_equals(condition, 1);
    }
    for (guint i = 0; exists && path && i < fixed->len; i++)
        path = wl_path_narrow(terms, path, fixed->pdata[i],
                              wl_point(g_array_index(values, WlWide, i)));
    return exists ? path : NULL;
}
