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

static gboolean is_listed(gpointer symbols, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL && g_ptr_array_find(symbols, part, NULL);
}

static gboolean list_symbol(gpointer symbols, WlTerm *part)
{
    if (part->kind == WL_TERM_SYMBOL && !is_listed(symbols, part))
        g_ptr_array_add(symbols, part);
    return FALSE;
}

void wl_term_symbols(WlTerms *terms, WlTerm *term, guint32 roles, GPtrArray *symbols)
{
    wl_term_find(terms, term, roles, list_symbol, symbols);
}

gboolean wl_term_mentions(WlTerms *terms, WlTerm *term, const GPtrArray *symbols)
{
    guint64 bits = 0;
    for (guint i = 0; i < symbols->len; i++)
        bits |= ((const WlTerm *)symbols->pdata[i])->symbols;
    return term->symbols & bits &&
           wl_term_find(terms, term, WL_ROLE_SYMBOLS, is_listed, (gpointer)symbols);
}

static gboolean is_same(gpointer term, WlTerm *part)
{
    return part == term;
}

gboolean wl_term_contains(WlTerms *terms, WlTerm *term, WlTerm *part)
{
    return wl_term_find(terms, term, part->roles & WL_ROLE_SYMBOLS, is_same, part) != NULL;
}
