/* A path's conditions are asked for their symbols at every launch on it, so each keeps its list. A
 * set of symbols is the ones that bear the same stamp. */
#include "engine/terms/symbols.h"

static void collect(WlTerm *term, guint32 clock, GPtrArray *symbols)
{
    if (!term->symbols || term->visited_at == clock)
        return;
    term->visited_at = clock;
    if (term->kind == WL_TERM_SYMBOL) {
        g_ptr_array_add(symbols, term);
    } else if (term->symbol_list) {
        for (WlTerm **symbol = term->symbol_list; *symbol; symbol++)
            collect(*symbol, clock, symbols);
    } else {
        for (guint i = 0, count = wl_term_part_count(term); i < count; i++)
            collect(wl_term_part(term, i), clock, symbols);
    }
}

WlTerm *const *wl_symbols_in(WlTerms *terms, WlTerm *term)
{
    if (!term->symbol_list) {
        g_autoptr(GPtrArray) symbols = g_ptr_array_new();
        collect(term, ++terms->visit_clock, symbols);
        g_ptr_array_add(symbols, NULL);
        term->symbol_list = memcpy(wl_arena_new(&terms->arena, WlTerm *, symbols->len),
                                   symbols->pdata, symbols->len * sizeof(WlTerm *));
    }
    return term->symbol_list;
}

static guint32 stamp_all(WlTerms *terms, const GPtrArray *symbols)
{
    const guint32 stamp = ++terms->visit_clock;
    for (guint i = 0; i < symbols->len; i++)
        ((WlTerm *)symbols->pdata[i])->listed_at = stamp;
    return stamp;
}

static void add_unstamped(WlTerms *terms, WlTerm *term, guint32 roles, guint32 stamp,
                          GPtrArray *symbols)
{
    for (WlTerm *const *symbol = wl_symbols_in(terms, term); *symbol; symbol++) {
        if ((*symbol)->roles & roles && (*symbol)->listed_at != stamp) {
            (*symbol)->listed_at = stamp;
            g_ptr_array_add(symbols, *symbol);
        }
    }
}

static gboolean has_stamped(WlTerms *terms, WlTerm *term, guint32 stamp)
{
    for (WlTerm *const *symbol = wl_symbols_in(terms, term); *symbol; symbol++)
        if ((*symbol)->listed_at == stamp)
            return TRUE;
    return FALSE;
}

void wl_term_symbols(WlTerms *terms, WlTerm *term, guint32 roles, GPtrArray *symbols)
{
    if (term->roles & roles)
        add_unstamped(terms, term, roles, stamp_all(terms, symbols), symbols);
}

void wl_all_symbols(WlTerms *terms, const GPtrArray *list, guint32 roles, GPtrArray *symbols)
{
    const guint32 stamp = stamp_all(terms, symbols);
    for (guint i = 0; i < list->len; i++)
        if (((const WlTerm *)list->pdata[i])->roles & roles)
            add_unstamped(terms, list->pdata[i], roles, stamp, symbols);
}

gboolean wl_term_mentions(WlTerms *terms, WlTerm *term, const GPtrArray *symbols)
{
    guint64 bits = 0;
    for (guint i = 0; term->symbols && i < symbols->len; i++)
        bits |= ((const WlTerm *)symbols->pdata[i])->symbols;
    return term->symbols & bits && has_stamped(terms, term, stamp_all(terms, symbols));
}

GPtrArray *wl_conditions_about(WlTerms *terms, const GPtrArray *conditions, GPtrArray *symbols)
{
    g_autofree gboolean *taken = g_new0(gboolean, conditions->len + 1);
    const guint32 stamp = stamp_all(terms, symbols);
    guint64 bits = 0;
    for (guint seen = 0; seen < symbols->len;) {
        for (; seen < symbols->len; seen++)
            bits |= ((WlTerm *)symbols->pdata[seen])->symbols;
        for (guint i = 0; i < conditions->len; i++) {
            WlTerm *condition = conditions->pdata[i];
            if (!taken[i] && condition->symbols & bits && has_stamped(terms, condition, stamp)) {
                taken[i] = TRUE;
                add_unstamped(terms, condition, WL_ROLE_SYMBOLS, stamp, symbols);
            }
        }
    }
    GPtrArray *about = g_ptr_array_new();
    for (guint i = 0; i < conditions->len; i++)
        if (taken[i])
            g_ptr_array_add(about, conditions->pdata[i]);
    return about;
}
