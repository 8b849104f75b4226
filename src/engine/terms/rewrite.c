#include "engine/terms/rewrite.h"

#include "engine/terms/algebra.h"

/* In units of computing a range. */
enum {
    REBUILDING_WORK = 4
};

typedef struct {
    WlTerms *to;
    WlReplace replace;
    gpointer data;
    guint32 clock;
    gboolean in_place;
    gboolean drop_wraps;
} Rewriting;

static WlTerm *rewritten(const Rewriting *r, WlTerm *term);

static WlTerm *rebuild_sum(const Rewriting *r, const WlTerm *sum)
{
    WlTerm *total = wl_constant(r->to, 0);
    for (guint i = 0; i < sum->addend_count; i++) {
        WlTerm *part = rewritten(r, sum->addends[i].term);
        total = wl_add(r->to, total, wl_affine(r->to, part, sum->addends[i].factor, 0));
    }
    return total;
}

static WlTerm *rebuild(const Rewriting *r, WlTerm *term)
{
    WlTerms *to = r->to;
    if (wl_is_float(term))
        return wl_real_unknown(to, WL_ROLE_LOST);
    if (term->kind == WL_TERM_CONSTANT)
        return wl_constant(to, term->offset);
    if (term->kind == WL_TERM_SYMBOL)
        return term;
    if (term->kind == WL_TERM_SUM)
        return rebuild_sum(r, term);

    WlTerm *a = rewritten(r, term->operands[0]);
    switch (term->kind) {
    case WL_TERM_LINEAR:
        return wl_affine(to, a, term->scale, term->offset);
    case WL_TERM_WRAP:
        return r->drop_wraps && !wl_is_constant(a) ? a
                                                   : wl_wrap(to, a, term->bits, term->offset != 0);
    case WL_TERM_SELECT:
        if (wl_is_constant(a))
            return rewritten(r, term->operands[a->range.min ? 1 : 2]);
        WlTerm *then = rewritten(r, term->operands[1]);
        return wl_select(to, wl_truth(to, a), then, rewritten(r, term->operands[2]),
                         term->is_soft != 0);
    case WL_TERM_NATURAL:
        return wl_at_least(to, a, wl_constant(to, 0));
    case WL_TERM_ZERO:
    case WL_TERM_NOT:
        return wl_not(to, wl_truth(to, a));
    case WL_TERM_BOTH:
        a = wl_truth(to, a);
        return wl_both(to, a, wl_truth(to, rewritten(r, term->operands[1])));
    default:
        return wl_operate(to, term->kind, a, rewritten(r, term->operands[1]));
    }
}

static WlTerm *rewritten(const Rewriting *r, WlTerm *term)
{
    if (r->in_place && !term->symbols)
        return term;
    if (term->visited_at != r->clock) {
        r->to->work += REBUILDING_WORK;
        WlTerm *image = r->replace(r->data, term);
        term->image = image ? image : rebuild(r, term);
        term->visited_at = r->clock;
    }
    return term->image;
}

WlTerm *wl_rewrite(WlTerms *from, WlTerms *to, WlTerm *term, WlReplace replace, gpointer data)
{
    const Rewriting rewriting = {to, replace, data, ++from->visit_clock, from == to, FALSE};
    return rewritten(&rewriting, term);
}

static WlTerm *replace_symbol(gpointer data, WlTerm *part)
{
    WlTerm **pair = data;
    if (part == pair[0])
        return pair[1];
    return part->symbols & pair[0]->symbols ? NULL : part;
}

WlTerm *wl_substitute(WlTerms *terms, WlTerm *term, WlTerm *symbol, WlTerm *value)
{
    WlTerm *pair[] = {symbol, value};
    return wl_rewrite(terms, terms, term, replace_symbol, pair);
}

static WlTerm *keep_if_unwrapped(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->roles & WL_ROLE_WRAP ? NULL : part;
}

WlTerm *wl_ideal(WlTerms *terms, WlTerm *term)
{
    const Rewriting rewriting = {terms, keep_if_unwrapped, NULL, ++terms->visit_clock, TRUE, TRUE};
    return rewritten(&rewriting, term);
}

typedef struct {
    WlTerms *terms;
    const WlPath *path;
} Settling;

static WlTerm *replace_decided(gpointer data, WlTerm *part)
{
    const Settling *s = data;
    if (!(part->symbols & s->path->symbols))
        return part;
    /* A wrap is rebuilt, so that it still shows what it cut. */
    const WlInterval range = wl_path_range(s->terms, s->path, part);
    return wl_is_point(range) && part->kind != WL_TERM_WRAP && part->kind != WL_TERM_SELECT
               ? wl_constant(s->terms, range.min)
               : NULL;
}

WlTerm *wl_settle(WlTerms *terms, const WlPath *path, WlTerm *term)
{
    Settling settling = {terms, path};
    return wl_rewrite(terms, terms, term, replace_decided, &settling);
}

static WlTerm *find_unvisited(WlTerm *term, guint32 clock, guint32 roles,
                              gboolean (*matches)(gpointer, WlTerm *), gpointer data)
{
    if (!(term->roles & roles) || term->visited_at == clock)
        return NULL;
    term->visited_at = clock;
    WlTerm *found = matches(data, term) ? term : NULL;
    for (guint i = 0, count = wl_term_part_count(term); i < count && !found; i++)
        found = find_unvisited(wl_term_part(term, i), clock, roles, matches, data);
    return found;
}

WlTerm *wl_term_find(WlTerms *terms, WlTerm *term, guint32 roles,
                     gboolean (*matches)(gpointer data, WlTerm *part), gpointer data)
{
    return find_unvisited(term, ++terms->visit_clock, roles, matches, data);
}

gboolean wl_terms_have(WlTerms *terms, const GPtrArray *list, guint first, guint32 roles,
                       gboolean (*matches)(gpointer data, WlTerm *part))
{
    const guint32 clock = ++terms->visit_clock;
    for (guint i = first; i < list->len; i++)
        if (find_unvisited(list->pdata[i], clock, roles, matches, NULL))
            return TRUE;
    return FALSE;
}

static void list_leaves(WlTerm *term, guint32 clock, GPtrArray *leaves)
{
    if (!term->symbols || term->visited_at == clock)
        return;
    term->visited_at = clock;
    if (term->kind == WL_TERM_SYMBOL)
        g_ptr_array_add(leaves, term);
    for (guint i = 0, count = wl_term_part_count(term); i < count; i++)
        list_leaves(wl_term_part(term, i), clock, leaves);
}

WlTerm *const *wl_term_leaves(WlTerms *terms, WlTerm *term)
{
    if (!term->leaves) {
        g_autoptr(GPtrArray) leaves = g_ptr_array_new();
        list_leaves(term, ++terms->visit_clock, leaves);
        term->leaves = wl_arena_new(&terms->arena, WlTerm *, leaves->len + 1);
        for (guint i = 0; i < leaves->len; i++)
            term->leaves[i] = leaves->pdata[i];
    }
    return term->leaves;
}

/* Until the next walk, the members of `symbols` are those that were visited at the clock given. */
static guint32 mark(WlTerms *terms, const GPtrArray *symbols)
{
    terms->visit_clock++;
    for (guint i = 0; i < symbols->len; i++)
        ((WlTerm *)symbols->pdata[i])->visited_at = terms->visit_clock;
    return terms->visit_clock;
}

static void add_unmarked(WlTerm *const *leaves, guint32 roles, guint32 clock, GPtrArray *symbols)
{
    for (; *leaves; leaves++) {
        if ((*leaves)->roles & roles && (*leaves)->visited_at != clock) {
            (*leaves)->visited_at = clock;
            g_ptr_array_add(symbols, *leaves);
        }
    }
}

static gboolean has_marked(WlTerm *const *leaves, guint32 clock)
{
    while (*leaves && (*leaves)->visited_at != clock)
        leaves++;
    return *leaves != NULL;
}

void wl_term_symbols(WlTerms *terms, WlTerm *term, guint32 roles, GPtrArray *symbols)
{
    if (!(term->roles & roles))
        return;
    WlTerm *const *leaves = wl_term_leaves(terms, term);
    add_unmarked(leaves, roles, mark(terms, symbols), symbols);
}

static guint64 bits_of(const GPtrArray *symbols, guint first)
{
    guint64 bits = 0;
    for (guint i = first; i < symbols->len; i++)
        bits |= ((const WlTerm *)symbols->pdata[i])->symbols;
    return bits;
}

gboolean wl_term_mentions(WlTerms *terms, WlTerm *term, const GPtrArray *symbols)
{
    if (!(term->symbols & bits_of(symbols, 0)))
        return FALSE;
    WlTerm *const *leaves = wl_term_leaves(terms, term);
    return has_marked(leaves, mark(terms, symbols));
}

GPtrArray *wl_conditions_about(WlTerms *terms, const GPtrArray *conditions, GPtrArray *symbols)
{
    for (guint i = 0; i < conditions->len; i++)
        wl_term_leaves(terms, conditions->pdata[i]);
    const guint32 clock = mark(terms, symbols);
    g_autofree gboolean *taken = g_new0(gboolean, conditions->len + 1);
    guint64 bits = 0;
    for (guint seen = 0; seen < symbols->len;) {
        bits |= bits_of(symbols, seen);
        seen = symbols->len;
        for (guint i = 0; i < conditions->len; i++) {
            const WlTerm *condition = conditions->pdata[i];
            if (!taken[i] && condition->symbols & bits && has_marked(condition->leaves, clock)) {
                taken[i] = TRUE;
                add_unmarked(condition->leaves, WL_ROLE_SYMBOLS, clock, symbols);
            }
        }
    }
    GPtrArray *about = g_ptr_array_new();
    for (guint i = 0; i < conditions->len; i++)
        if (taken[i])
            g_ptr_array_add(about, conditions->pdata[i]);
    return about;
}

static gboolean is_same(gpointer term, WlTerm *part)
{
    return part == term;
}

gboolean wl_term_contains(WlTerms *terms, WlTerm *term, WlTerm *part)
{
    return wl_term_find(terms, term, part->roles & WL_ROLE_SYMBOLS, is_same, part) != NULL;
}
