/* Whether the grid reaches the count that the kernel guards its index on. */
#include "engine/terms/real.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "facts/record.h"
#include "launch/draft.h"

/* A kernel's test `blockIdx * per_block + ... < count`. */
typedef struct {
    WlTerm *count, *per_block;
    WlSite site;
} Guard;

typedef struct {
    WlTerms *terms;
    const WlTerm *index;
    WlWide value;
} Thread;

/* The first thread of the block at `value` along `index`. */
static WlTerm *at_thread(gpointer data, WlTerm *part)
{
    const Thread *thread = data;
    if (!(part->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK)))
        return part;
    return part->kind == WL_TERM_SYMBOL
               ? wl_constant(thread->terms, part == thread->index ? thread->value : 0)
               : NULL;
}

static gboolean read_guard(WlDraft *draft, const WlKept *kept, guint axis, Guard *guard)
{
    WlTerms *terms = draft->terms;
    if (kept->kind != WL_SEEN_GUARD || kept->term->kind != WL_TERM_NATURAL)
        return FALSE;
    WlTerm *margin = wl_ideal(terms, wl_bind(draft, kept->term->operands[0], TRUE)), *at[3];
    if (!draft->block_index[axis] || margin->roles & WL_ROLE_DEVICE_DATA)
        return FALSE;
    for (guint i = 0; i < 3; i++)
        at[i] = wl_rewrite(terms, terms, margin, at_thread,
                           &(Thread){terms, draft->block_index[axis], i});
    *guard = (Guard){wl_affine(terms, at[0], 1, 1), wl_subtract(terms, at[0], at[1]), kept->site};
    if (wl_subtract(terms, at[1], at[2]) != guard->per_block && wl_is_constant(guard->per_block))
        return FALSE;
    /* Written the other way round, as in `if (i >= n) return`. */
    const WlLinear step = wl_linear(guard->per_block);
    if ((step.core ? step.scale : step.offset) < 0)
        *guard = (Guard){wl_affine(terms, at[0], -1, 0), wl_affine(terms, guard->per_block, -1, 0),
                         kept->site};
    return !wl_equals(guard->per_block, 0) && wl_range_in(draft->alternative, guard->count).max > 1;
}

static WlTerm *plain_integer(WlDraft *draft, WlTerm *term)
{
    term = wl_is_float(term) ? wl_real_whole(draft->terms, term) : term;
    return term ? wl_ideal(draft->terms, wl_settle(draft->terms, draft->alternative->path, term))
                : NULL;
}

static gboolean can_hold(WlDraft *draft, WlTerm *condition, WlWide usual)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_copy(draft->alternative->related, NULL, NULL);
    g_ptr_array_add(conditions, condition);
    return wl_witness(draft->terms, draft->alternative->path, conditions, NULL,
                      (WlPreference){.usual = usual}) != NULL;
}

static gboolean is_truncated(WlDraft *draft, const Guard *guard, WlTerm *grid,
                             const WlOrigin *division)
{
    WlTerms *terms = draft->terms;
    WlTerm *dividend = plain_integer(draft, division->operands[0]),
           *divisor = plain_integer(draft, division->operands[1]);
    if (dividend != guard->count || divisor != guard->per_block || wl_equals(divisor, 0))
        return FALSE;
    WlTerm *quotient = wl_is_float(division->term)
                           ? wl_operate(terms, WL_TERM_QUOTIENT, dividend, divisor)
                           : plain_integer(draft, division->term);
    if (grid != quotient && grid != wl_operate(terms, WL_TERM_MAX, quotient, wl_constant(terms, 1)))
        return FALSE;
    /* Between constants, a padded dividend may equal the count by chance. */
    const WlNode *written =
        division->site.node ? wl_module_child(division->site.module, division->site.node, 0) : NULL;
    if (wl_is_constant(dividend) && written && written->kind == WL_NODE_BINARY &&
        written->op <= WL_OP_SUBTRACT)
        return FALSE;
    /* A program that takes the remainder has thought of it. */
    if (g_hash_table_contains(draft->machine->remainders, wl_unwrapped(division->operands[0])))
        return FALSE;
    return can_hold(draft,
                    wl_not(terms, wl_at_least(terms, wl_multiply(terms, grid, divisor), dividend)),
                    1001);
}

/* The grid is the lesser of a count of blocks for the guard and a cap. */
static gboolean is_clamped(WlDraft *draft, const Guard *guard, WlTerm *grid, WlTerm *wanted,
                           WlTerm *cap)
{
    WlTerms *terms = draft->terms;
    if (!wanted || !cap ||
        cap->roles & WL_ROLE_SYMBOLS &
            ~(WL_ROLE_TARGET | WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY) ||
        wanted->symbols != (guard->count->symbols | guard->per_block->symbols) ||
        wl_range_in(draft->alternative, cap).min >= G_MAXINT32 ||
        guard->count->roles & WL_ROLE_TURN)
        return FALSE;
    WlTerm *short_of =
        wl_not(terms, wl_at_least(terms, wl_multiply(terms, grid, guard->per_block), guard->count));
    return can_hold(draft, wl_both(terms, short_of, wl_not(terms, wl_at_least(terms, cap, wanted))),
                    1);
}

static gboolean is_minimum(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_MIN;
}

/* It is told where this grid ends. */
static gboolean starts_after(const WlDraft *draft, const WlLaunchEvent *next)
{
    WlTerm *blocks = wl_unwrapped(draft->event->grid[0].term);
    for (guint i = 0; i < next->argument_count && !wl_is_constant(blocks); i++) {
        WlTerm *argument = wl_launch_argument(next, i).term;
        /* The count of blocks alone is that of the partial results of a reduction. */
        if (argument && wl_unwrapped(argument) != blocks &&
            wl_term_contains(draft->terms, argument, blocks))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_tail_launch(const WlDraft *draft)
{
    const GPtrArray *launches = draft->machine->launches;
    guint own = 0;
    g_ptr_array_find((GPtrArray *)launches, draft->event, &own);
    const WlLaunchEvent *next = own + 1 < launches->len ? launches->pdata[own + 1] : NULL;
    if (!next || next->at.context != draft->event->at.context)
        return FALSE;
    if (starts_after(draft, next))
        return TRUE;
    return wl_equals(next->grid[0].term, 1) &&
           (next->kernel.term == draft->event->kernel.term ||
            next->block[0].term->symbols & draft->grid[0]->symbols);
}

/* A loop of the host, another axis or one more block may take the rest. */
static gboolean may_cover_the_rest(WlDraft *draft, guint axis, const Guard *guard)
{
    for (guint other = 0; other < 3; other++)
        if (other != axis && draft->grid[other]->symbols & guard->count->symbols)
            return TRUE;
    for (guint i = 0; i < draft->event->argument_count && draft->event->around.loop; i++)
        if (wl_is_from(wl_launch_argument(draft->event, i), WL_FROM_COUNTER))
            return TRUE;
    return has_tail_launch(draft);
}

static gint64 constant_or_unknown(WlDraft *draft, WlTerm *term)
{
    const WlInterval range = wl_range_in(draft->alternative, term);
    return wl_is_point(range) ? (gint64)range.min : WL_UNKNOWN;
}

static void note_shortfall(WlDraft *draft, WlShortfallKind kind, guint axis, const Guard *guard,
                           WlTerm *cap)
{
    WlShortfall *shortfall = &draft->row->shortfall;
    shortfall->kind = kind;
    shortfall->axis = axis;
    shortfall->per_block = constant_or_unknown(draft, guard->per_block);
    shortfall->cap = cap ? constant_or_unknown(draft, cap) : WL_UNKNOWN;
    shortfall->guard = wl_record_site(draft->facts, guard->site);
}

static void note_division(WlDraft *draft, WlSite division)
{
    WlShortfall *shortfall = &draft->row->shortfall;
    shortfall->division = wl_record_excerpt(draft->facts, division);
}

static void check_cap(WlDraft *draft, guint axis, const Guard *guard, WlTerm *grid,
                      WlTerm *const operands[2])
{
    for (guint i = 0; i < 2 && !draft->row->shortfall.kind; i++) {
        WlTerm *cap = plain_integer(draft, operands[i]);
        if (is_clamped(draft, guard, grid, plain_integer(draft, operands[1 - i]), cap))
            note_shortfall(draft, WL_SHORTFALL_CLAMPED, axis, guard, cap);
    }
}

/* The compiler may have folded the division or the cap, so the numbers alone must tell. */
static void check_constants(WlDraft *draft, guint axis, const Guard *guard, WlTerm *grid)
{
    const WlWide count = guard->count->range.min, per_block = guard->per_block->range.min,
                 blocks = grid->range.min;
    if (per_block <= 0 || blocks <= 1 || blocks * per_block + 1 >= count)
        return;
    for (WlWide needed = count / per_block; needed <= count / per_block + 1; needed++)
        if (needed > blocks &&
            (blocks == G_MAXUINT16 ||
             wl_were_compared(draft->machine, wl_constant(draft->terms, needed), grid)))
            note_shortfall(draft, WL_SHORTFALL_CLAMPED, axis, guard, grid);
    if (blocks == count / per_block &&
        !g_hash_table_contains(draft->machine->remainders, guard->count))
        note_shortfall(draft, WL_SHORTFALL_TRUNCATED, axis, guard, NULL);
}

static void find_shortfall(WlDraft *draft, guint axis, const Guard *guard)
{
    if (draft->summary->axes_read[WL_GRID_SIZE] >> axis & 1 ||
        may_cover_the_rest(draft, axis, guard))
        return;
    WlTerm *grid = wl_ideal(draft->terms, draft->grid[axis]);
    const WlTerm *minimum = wl_term_find(draft->terms, grid, WL_ROLE_SYMBOLS, is_minimum, NULL);
    /* Under a choice that was left open, the cap may belong to another launch. */
    if (minimum && !(grid->roles & WL_ROLE_SELECT))
        check_cap(draft, axis, guard, grid, minimum->operands);
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(draft->terms, draft->alternative->path, draft->event->grid[axis].origin);
    for (guint i = 0; i < origins->len && !draft->row->shortfall.kind; i++) {
        const WlOrigin *origin = origins->pdata[i];

        if (origin->kind == WL_ORIGIN_DIVISION && is_truncated(draft, guard, grid, origin)) {
            note_shortfall(draft, WL_SHORTFALL_TRUNCATED, axis, guard, NULL);
            note_division(draft, origin->site);
        }
    }
    if (!draft->row->shortfall.kind &&
        !(grid->symbols | guard->count->symbols | guard->per_block->symbols))
        check_constants(draft, axis, guard, grid);
}

static void count_elements(WlDraft *draft, const Guard *guard)
{
    const WlInterval count = wl_range_in(draft->alternative, guard->count),
                     per_block = wl_range_in(draft->alternative, guard->per_block);
    const gint64 threads = draft->row->block[0].range.max;
    if (count.min <= 0 || per_block.min <= 0 || threads <= 0 || threads == WL_UNBOUNDED)
        return;
    const gint64 elements = (gint64)MIN(
        MIN(count.min, G_MAXINT64) * MIN(threads, G_MAXINT32) / per_block.max, G_MAXINT64);
    draft->row->elements =
        draft->row->elements == WL_UNKNOWN ? elements : MIN(draft->row->elements, elements);
}

void wl_describe_coverage(WlDraft *draft)
{
    if (draft->summary->axes_read[WL_GRID_SIZE] & 1)
        draft->row->flags |= WL_CASE_KERNEL_STRIDES;
    /* The first guard of an axis is the one on the thread's index; later ones test its neighbours.
     */
    for (guint axis = 0; axis < 3 && draft->summary->axes_read[WL_BLOCK_INDEX] >> axis; axis++) {
        Guard guard;
        WL_FOR_EACH(const WlKept, kept, draft->summary->kept, wl_span_all(draft->summary->kept)) {
            if (!read_guard(draft, kept, axis, &guard))
                continue;
            if (axis == 0)
                count_elements(draft, &guard);
            /* A loop that tests the guard again may cover the rest, whatever its step. */
            if (!draft->row->shortfall.kind && !(kept->term->roles & WL_ROLE_TURN))
                find_shortfall(draft, axis, &guard);
            break;
        }
    }
}
