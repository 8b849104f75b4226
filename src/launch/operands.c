/* The ranges of a launch's operands. */
#include "engine/terms/real.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "facts/record.h"
#include "launch/launch.h"

/* No input's type is as narrow as this, so a value below it is bounded by the source. */
static const WlWide SURELY_BOUNDED = 1 << 16;
static const WlWide WIDE_INPUT = 1 << 20;

WlTerm *wl_operand_term(const WlAlternative *alternative, WlTerm *term, gboolean is_grid)
{
    term = wl_settle(alternative->machine->terms, alternative->path, term);
    while (term->kind == WL_TERM_WRAP && term->scale >= 32) {
        const WlInterval after = wl_range_in(alternative, term),
                         before = wl_range_in(alternative, term->operands[0]);
        const gboolean is_cut = before.min > G_MAXUINT32;
        const gboolean is_meant =
            wl_is_point(after) ? after.min > 0 && after.min <= G_MAXINT32 && !(is_cut && is_grid)
                               : before.max > after.max && after.max < G_MAXINT32;
        if (is_meant || (before.max < 0 && after.min <= G_MAXINT32 && after.min > 0))
            break;
        term = term->operands[0];
    }
    /* Only a negative number makes a size_t this large. */
    const WlInterval range = wl_range_in(alternative, term);
    if (range.min > G_MAXINT64 && range.max <= G_MAXUINT64)
        return wl_affine(alternative->machine->terms, term, 1, -((WlWide)1 << 64));
    return term;
}

/* Whether only the types of its inputs bound `term`: it falls when their tops do. */
static gboolean is_unbounded(const WlAlternative *alternative, WlTerm *term)
{
    WlTerms *terms = alternative->machine->terms;
    const guint32 unknown = WL_ROLE_SYMBOLS & ~(WL_ROLE_DECLARED | WL_ROLE_TARGET);
    const WlWide most = wl_range_in(alternative, term).max;
    if (most < SURELY_BOUNDED || !(term->roles & unknown))
        return FALSE;
    if (most >= G_MAXINT32 - WIDE_INPUT)
        return TRUE;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    term = wl_ideal(terms, term);
    wl_term_symbols(terms, term, unknown, symbols);
    const WlPath *lower = alternative->path;
    for (guint i = 0; i < symbols->len; i++) {
        const WlInterval range = wl_range_in(alternative, symbols->pdata[i]);
        const WlInterval whole = ((const WlTerm *)symbols->pdata[i])->range;
        const WlPath *next =
            range.max > WIDE_INPUT && range.max > whole.max - WIDE_INPUT
                ? wl_path_narrow(terms, lower, symbols->pdata[i],
                                 (WlInterval){range.min, range.max - range.max / 16})
                : NULL;
        lower = next ? next : lower;
    }
    return wl_path_range(terms, lower, term).max < wl_range_in(alternative, term).max;
}

WlRange wl_operand_range(const WlAlternative *alternative, WlTerm *term)
{
    const WlInterval range = wl_range_in(alternative, term);
    const WlInterval open = {-WL_UNBOUNDED, WL_UNBOUNDED};
    if (wl_is_empty(range))
        return (WlRange){-WL_UNBOUNDED, WL_UNBOUNDED};
    WlRange result = {(gint64)CLAMP(range.min, open.min, open.max - 1),
                      (gint64)CLAMP(range.max, open.min, open.max)};
    if (!wl_is_point(range) && range.min < -SURELY_BOUNDED &&
        term->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_DECLARED)
        result.min = -WL_UNBOUNDED;
    if (!wl_is_point(range) && is_unbounded(alternative, term))
        result.max = WL_UNBOUNDED;
    return result;
}

WlTerm *wl_plain_integer(const WlLaunchCase *c, WlTerm *term)
{
    term = wl_is_float(term) ? wl_real_whole(c->terms, term) : term;
    return term ? wl_ideal(c->terms, wl_settle(c->terms, c->alternative->path, term)) : NULL;
}

gboolean wl_can_hold(const WlLaunchCase *c, WlTerm *condition, WlWide usual)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_copy(c->alternative->related, NULL, NULL);
    g_ptr_array_add(conditions, condition);
    return wl_witness(c->terms, c->alternative->path, conditions, NULL,
                      (WlPreference){.usual = usual}) != NULL;
}

GPtrArray *wl_divisions_of(const WlLaunchCase *c, WlValue value)
{
    GPtrArray *origins = wl_origins_on_path(c->terms, c->alternative->path, value.origin);
    for (guint i = origins->len; i-- > 0;) {
        const WlOrigin *origin = origins->pdata[i];
        if (origin->kind != WL_ORIGIN_DIVISION || !wl_plain_integer(c, origin->operands[0]) ||
            !wl_plain_integer(c, origin->operands[1]))
            g_ptr_array_remove_index(origins, i);
    }
    return origins;
}

static WlRange product_range(const WlLaunchCase *c, const WlOperand *axes, WlTerm *product)
{
    WlInterval range = wl_point(1);
    gboolean natural = TRUE;
    for (guint axis = 0; axis < 3; axis++) {
        const WlRange factor = axes[axis].range;
        natural &= factor.min >= 0;
        range = wl_interval_multiply(range, (WlInterval){MAX(factor.min, 0), MAX(factor.max, 0)});
    }
    const WlInterval whole = wl_range_in(c->alternative, product);
    range.max = MIN(range.max, MAX(whole.max, range.min));
    range.min = natural ? MAX(range.min, whole.min) : range.min;
    return (WlRange){(gint64)MIN(range.min, WL_UNBOUNDED - 1),
                     (gint64)MIN(range.max, WL_UNBOUNDED)};
}

static WlTerm *product_of(WlTerms *terms, WlTerm *const axes[3])
{
    return wl_multiply(terms, wl_multiply(terms, axes[0], axes[1]), axes[2]);
}

void wl_describe_operands(WlLaunchCase *c)
{
    const WlAlternative *alternative = c->alternative;

    WlCase *row = c->row;
    for (guint axis = 0; axis < 3; axis++) {
        row->grid[axis].range = wl_operand_range(alternative, c->grid[axis]);
        row->block[axis].range = wl_operand_range(alternative, c->block[axis]);

        if (c->block[axis]->roles & WL_ROLE_LEGAL_BLOCK)
            row->flags |= WL_CASE_BLOCK_FROM_DEVICE;
        if (c->event->cluster[axis])
            row->cluster[axis] = wl_operand_range(
                alternative, wl_operand_term(alternative, c->event->cluster[axis], FALSE));
    }
    WlTerm *threads = product_of(c->terms, c->block);
    row->threads.range = product_range(c, row->block, threads);
    /* The source may have tested the product of the converted axes. */
    WlTerm *converted[] = {c->event->block[0].term, c->event->block[1].term,
                           c->event->block[2].term};
    const WlWide tested = wl_range_in(alternative, wl_wrap(c->terms, threads, 32, FALSE)).max;
    const WlWide most = MIN(wl_range_in(alternative, product_of(c->terms, converted)).max,
                            tested < SURELY_BOUNDED ? tested : WL_INFINITY);
    if (most < row->threads.range.max && most >= row->threads.range.min && most < SURELY_BOUNDED)
        row->threads.range.max = (gint64)most;
    if (row->threads.range.max >= G_MAXINT32 && row->threads.range.min < row->threads.range.max)
        row->threads.range.max = WL_UNBOUNDED;

    row->blocks = product_range(c, row->grid, product_of(c->terms, c->grid));
    for (guint axis = 0; axis < 3; axis++)
        row->blocks.max = row->grid[axis].range.max == WL_UNBOUNDED && row->blocks.max > 0
                              ? WL_UNBOUNDED
                              : row->blocks.max;
    row->dynamic_shared.range = wl_operand_range(alternative, c->bytes);
}
