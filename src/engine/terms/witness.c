#include "engine/terms/witness.h"

#include "engine/terms/rewrite.h"

enum {
    TRIES_PER_SYMBOL = 12,
    SPARE_TRIES = 400,
    WORK_FOR_RETRIES = 100000
};

typedef struct {
    WlTerms *terms;
    const GPtrArray *conditions;
    GPtrArray *symbols;
    WlPreference preference;
    guint tries_left;
    guint64 work_limit; /* past it, no choice is taken back */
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

static WlWide preferred_value(const Search *s, const WlTerm *symbol)
{
    if (symbol == s->preference.odd)
        return s->preference.odd_value;
    if (symbol->roles & WL_ROLE_FIRST_CALL)
        return 1;
    return symbol->roles & (WL_ROLE_STATUS | WL_ROLE_TURN) ? 0 : s->preference.usual;
}

static const WlPath *search(Search *s, const WlPath *path, guint index)
{
    if (index == s->symbols->len)
        return path;
    WlTerm *symbol = s->symbols->pdata[index];
    const WlInterval range = wl_path_range(s->terms, path, symbol);
    if (wl_is_empty(range))
        return NULL;
    const WlWide wish = preferred_value(s, symbol), near = CLAMP(wish, range.min, range.max);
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
        const WlPath *fixed = fix_symbol(s, path, symbol, candidates[i]);
        const WlPath *found = fixed ? search(s, fixed, index + 1) : NULL;
        if (found || s->terms->work > s->work_limit)
            return found;
    }
    return NULL;
}

/* Solves the conditions that bear on `symbol`. Solving each such group alone keeps a wrong choice
 * in one from being retried for every choice in the others. */
static const WlPath *solve_group(Search *all, const WlPath *path, WlTerm *symbol, GHashTable *fixed)
{
    if (!path || g_hash_table_contains(fixed, symbol))
        return path;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_ptr_array_add(symbols, symbol);
    g_autoptr(GPtrArray) group = wl_conditions_about(all->terms, all->conditions, symbols);
    for (guint i = 0; i < symbols->len; i++)
        g_hash_table_add(fixed, symbols->pdata[i]);
    Search s = {all->terms,
                group,
                symbols,
                all->preference,
                SPARE_TRIES + TRIES_PER_SYMBOL * symbols->len,
                all->terms->work + WORK_FOR_RETRIES};
    return search(&s, path, 0);
}

typedef struct {
    WlTerms *terms;
    const WlPath *path;
} Solution;

static WlTerm *value_of_symbol(gpointer data, WlTerm *part)
{
    const Solution *s = data;
    return part->kind == WL_TERM_SYMBOL
               ? wl_constant(s->terms, wl_path_range(s->terms, s->path, part).min)
               : NULL;
}

const WlPath *wl_witness(WlTerms *terms, const WlPath *path, const GPtrArray *conditions,
                         const GPtrArray *symbols, WlPreference preference)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    if (preference.odd)
        g_ptr_array_add(order, preference.odd);
    for (guint i = 0; symbols && i < symbols->len; i++)
        g_ptr_array_add(order, symbols->pdata[i]);
    for (guint i = 0; i < conditions->len; i++)
        wl_term_symbols(terms, conditions->pdata[i], WL_ROLE_SYMBOLS, order);

    g_autoptr(GHashTable) fixed = g_hash_table_new(NULL, NULL);
    Search all = {.terms = terms, .conditions = conditions, .preference = preference};
    path = wl_path_assume_all(terms, path, conditions);
    for (guint i = 0; i < order->len; i++)
        path = solve_group(&all, path, order->pdata[i], fixed);
    /* The ranges take each bound on trust, even that of a division by zero. */
    for (guint i = 0; i < conditions->len && path; i++)
        if (!wl_equals(wl_rewrite(terms, terms, conditions->pdata[i], value_of_symbol,
                                  &(Solution){terms, path}),
                       1))
            return NULL;
    return path;
}

GPtrArray *wl_conditions_about(WlTerms *terms, const GPtrArray *conditions, GPtrArray *symbols)
{
    g_autofree gboolean *taken = g_new0(gboolean, conditions->len + 1);
    guint64 bits = 0;
    for (guint seen = 0; seen < symbols->len;) {
        for (; seen < symbols->len; seen++)
            bits |= ((WlTerm *)symbols->pdata[seen])->symbols;
        for (guint i = 0; i < conditions->len; i++) {
            WlTerm *condition = conditions->pdata[i];
            if (!taken[i] && condition->symbols & bits &&
                wl_term_mentions(terms, condition, symbols)) {
                taken[i] = TRUE;
                wl_term_symbols(terms, condition, WL_ROLE_SYMBOLS, symbols);
            }
        }
    }
    GPtrArray *about = g_ptr_array_new();
    for (guint i = 0; i < conditions->len; i++)
        if (taken[i])
            g_ptr_array_add(about, conditions->pdata[i]);
    return about;
}
