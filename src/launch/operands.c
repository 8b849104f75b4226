/* The ranges of a launch's operands, and the inputs that they grow with. */
#include "engine/terms/rewrite.h"
#include "facts/record.h"
#include "launch/draft.h"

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

static gboolean is_axis_name(const char *name)
{
    return name[0] >= 'x' && name[0] <= 'z' && !name[1];
}

/* After `while (size < n) size *= 2`, all that is known of the size is that it has reached `n`.
 * Gives the least that `term` can be in such a case, and else `term`. */
static WlTerm *at_end_of_search(WlDraft *draft, WlTerm *term)
{
    WlTerm *size = wl_linear(wl_ideal(draft->terms, term)).core;
    if (!size || size->kind != WL_TERM_SYMBOL || size->roles != WL_ROLE_LOST || size->name ||
        size->operands[0])
        return term;
    const GPtrArray *conditions = draft->alternative->related;
    for (guint i = 0; i < conditions->len; i++) {
        WlTerm *condition = conditions->pdata[i];
        if (condition->kind != WL_TERM_NATURAL)
            continue;
        WlTerm *goal =
            wl_subtract(draft->terms, size, wl_ideal(draft->terms, condition->operands[0]));
        if ((goal->roles & WL_ROLE_SYMBOLS) == WL_ROLE_INPUT)
            return wl_substitute(draft->terms, wl_ideal(draft->terms, term), size, goal);
    }
    return term;
}

static gboolean exceeds_at(WlDraft *draft, WlTerm *term, WlTerm *input, WlWide value, gint64 limit)
{
    return wl_substitute(draft->terms, term, input, wl_constant(draft->terms, value))->range.min >
           limit;
}

/* The input at which `term` passes the limit, where ranges cannot tell, as through the bit tricks
 * that round up to a power of two. WL_UNKNOWN if it does not pass from below. */
static gint64 search_threshold(WlDraft *draft, WlTerm *term, WlTerm *input, gint64 limit)
{
    WlWide fits = 1, fails = WIDE_INPUT;
    if (!wl_interval_within((WlInterval){fits, fails}, wl_range_in(draft->alternative, input)) ||
        exceeds_at(draft, term, input, fits, limit) ||
        !exceeds_at(draft, term, input, fails, limit))
        return WL_UNKNOWN;
    while (fails - fits > 1) {
        const WlWide middle = (fits + fails) / 2;
        *(exceeds_at(draft, term, input, middle, limit) ? &fails : &fits) = middle;
    }
    return (gint64)fails;
}

static void find_growth(WlDraft *draft, WlOperand *operand, WlTerm *term, gint64 limit)
{
    const WlAlternative *alternative = draft->alternative;
    term = at_end_of_search(draft, term);
    if (operand->range.max <= limit || operand->range.min > limit ||
        !(term->roles & WL_ROLE_INPUT) || alternative->sample ||
        term->roles & (WL_ROLE_LOST | WL_ROLE_KERNEL_QUERY | WL_ROLE_LEGAL_BLOCK))
        return;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    term = wl_ideal(draft->terms, term);
    wl_term_symbols(draft->terms, term, WL_ROLE_INPUT, inputs);
    const WlPath *failing =
        wl_path_narrow(draft->terms, alternative->path, term, (WlInterval){limit + 1, WL_INFINITY});
    failing = failing ? wl_path_assume_all(draft->terms, failing, alternative->related) : NULL;
    for (guint i = 0; i < inputs->len && failing; i++) {
        WlTerm *input = inputs->pdata[i];
        const WlInterval before = wl_range_in(alternative, input),
                         after = wl_path_range(draft->terms, failing, input);
        if (!input->name || !*input->name || is_axis_name(input->name) ||
            before.max - before.min < 2 || draft->row->doubted)
            continue;
        gint64 from = inputs->len == 1 ? (gint64)MIN(after.min, G_MAXINT64) : WL_UNKNOWN;
        if (inputs->len == 1 && after.min <= before.min) {
            from = alternative->related->len ? WL_UNKNOWN
                                             : search_threshold(draft, term, input, limit);
            if (from == WL_UNKNOWN)
                continue;
        }
        operand->growth = (WlGrowth){from, limit, wl_record_text(draft->facts, input->name)};
        return;
    }
}

static WlRange product_range(const WlDraft *draft, const WlOperand *axes, WlTerm *product)
{
    WlInterval range = wl_point(1);
    gboolean natural = TRUE;
    for (guint axis = 0; axis < 3; axis++) {
        const WlRange factor = axes[axis].range;
        natural &= factor.min >= 0;
        range = wl_interval_multiply(range, (WlInterval){MAX(factor.min, 0), MAX(factor.max, 0)});
    }
    const WlInterval whole = wl_range_in(draft->alternative, product);
    range.max = MIN(range.max, MAX(whole.max, range.min));
    range.min = natural ? MAX(range.min, whole.min) : range.min;
    return (WlRange){(gint64)MIN(range.min, WL_UNBOUNDED - 1),
                     (gint64)MIN(range.max, WL_UNBOUNDED)};
}

static WlTerm *product_of(WlTerms *terms, WlTerm *const axes[3])
{
    return wl_multiply(terms, wl_multiply(terms, axes[0], axes[1]), axes[2]);
}

static gint64 dynamic_limit(const WlDraft *draft)
{
    const WlCase *row = draft->row;
    if (row->opt_in == WL_UNKNOWN)
        return draft->target->smem_per_block_static - draft->static_shared;
    return MIN(row->opt_in, draft->target->smem_per_block_optin - draft->static_shared);
}

static gboolean has_fallback(const WlDraft *draft)
{
    const GPtrArray *attributes = draft->machine->attributes;
    for (guint i = 0; i < attributes->len; i++) {
        const WlAttributeEvent *opt_in = attributes->pdata[i];
        if (opt_in->kernel == draft->kernel && opt_in->has_fallback)
            return TRUE;
    }
    return FALSE;
}

void wl_describe_operands(WlDraft *draft)
{
    const WlAlternative *alternative = draft->alternative;
    const WlTarget *target = draft->target;
    WlCase *row = draft->row;
    for (guint axis = 0; axis < 3; axis++) {
        row->grid[axis].range = wl_operand_range(alternative, draft->grid[axis]);
        row->block[axis].range = wl_operand_range(alternative, draft->block[axis]);
        if (target->grid[axis] < G_MAXINT32)
            find_growth(draft, &row->grid[axis], draft->grid[axis], target->grid[axis]);
        find_growth(draft, &row->block[axis], draft->block[axis], target->block[axis]);
        if (draft->block[axis]->roles & WL_ROLE_LEGAL_BLOCK)
            row->flags |= WL_CASE_BLOCK_FROM_DEVICE;
        if (draft->event->cluster[axis])
            row->cluster[axis] = wl_operand_range(
                alternative, wl_operand_term(alternative, draft->event->cluster[axis], FALSE));
    }
    WlTerm *threads = product_of(draft->terms, draft->block);
    row->threads.range = product_range(draft, row->block, threads);
    /* The source may have tested the product of the converted axes. */
    WlTerm *converted[] = {draft->event->block[0].term, draft->event->block[1].term,
                           draft->event->block[2].term};
    const WlWide tested = wl_range_in(alternative, wl_wrap(draft->terms, threads, 32, FALSE)).max;
    const WlWide most = MIN(wl_range_in(alternative, product_of(draft->terms, converted)).max,
                            tested < SURELY_BOUNDED ? tested : WL_INFINITY);
    if (most < row->threads.range.max && most >= row->threads.range.min && most < SURELY_BOUNDED)
        row->threads.range.max = (gint64)most;
    if (row->threads.range.max >= G_MAXINT32 && row->threads.range.min < row->threads.range.max)
        row->threads.range.max = WL_UNBOUNDED;
    find_growth(draft, &row->threads, threads, target->max_threads_per_block);
    for (guint axis = 0; axis < 3 && row->threads.range.max <= target->block[axis]; axis++)
        row->block[axis].growth = (WlGrowth){0};
    row->blocks = product_range(draft, row->grid, product_of(draft->terms, draft->grid));
    for (guint axis = 0; axis < 3; axis++)
        row->blocks.max = row->grid[axis].range.max == WL_UNBOUNDED && row->blocks.max > 0
                              ? WL_UNBOUNDED
                              : row->blocks.max;
    row->dynamic_shared.range = wl_operand_range(alternative, draft->bytes);
    if (!has_fallback(draft))
        find_growth(draft, &row->dynamic_shared, draft->bytes, dynamic_limit(draft));
}
