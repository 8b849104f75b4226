/* The tests by which a kernel keeps its index below a count, as one launch fills them in. */
#include "engine/terms/rewrite.h"
#include "launch/launch.h"

typedef struct {
    WlTerms *terms;
    const WlTerm *index;
    WlWide value;
} Position;

/* The first thread of the first block, but for one index. */
static WlTerm *at_position(gpointer data, WlTerm *part)
{
    const Position *position = data;
    if (!(part->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK)))
        return part;
    return part->kind == WL_TERM_SYMBOL
               ? wl_constant(position->terms, part == position->index ? position->value : 0)
               : NULL;
}

static WlTerm *at(WlTerms *terms, WlTerm *margin, const WlTerm *index, WlWide value)
{
    return wl_rewrite(terms, terms, margin, at_position, &(Position){terms, index, value});
}

static gboolean is_negative(WlTerm *step)
{
    const WlLinear form = wl_linear(step);
    return (form.core ? form.scale : form.offset) < 0;
}

/* Without `by_block`, a test of threadIdx alone. */
static gboolean read_guard(WlLaunchCase *c, const WlSummaryEvent *test, guint axis,
                           gboolean by_block, WlGuard *guard)
{
    WlTerms *terms = c->terms;
    if (test->kind != WL_EVENT_GUARD || test->value->kind != WL_TERM_NATURAL ||
        ((test->value->roles & WL_ROLE_BLOCK) != 0) != by_block)
        return FALSE;
    WlTerm *margin = wl_ideal(terms, wl_bind(c, test->value->operands[0], WL_FIRST_TURN));
    const WlTerm *index = by_block ? c->block_index[axis] : c->thread[axis];
    if (!index || margin->roles & WL_ROLE_DEVICE_DATA)
        return FALSE;
    WlTerm *start = at(terms, margin, NULL, 0), *second = at(terms, margin, index, 1);
    WlTerm *step = wl_subtract(terms, start, second);
    if (wl_equals(step, 0) ||
        (wl_is_constant(step) && wl_subtract(terms, second, at(terms, margin, index, 2)) != step))
        return FALSE;

    /* It may be written the other way round, as in `if (i >= n) return`. */
    const WlWide sign = is_negative(step) ? -1 : 1;
    WlTerm *later = wl_ideal(terms, wl_bind(c, test->value->operands[0], WL_SECOND_TURN));
    *guard = (WlGuard){
        .count = wl_affine(terms, start, sign, sign > 0),
        .per_block = wl_affine(terms, step, by_block ? sign : 0, 0),
        .per_thread = wl_affine(
            terms, wl_subtract(terms, start, at(terms, margin, c->thread[axis], 1)), sign, 0),
        .per_turn = wl_affine(terms, wl_subtract(terms, start, at(terms, later, NULL, 0)), sign, 0),
        .test = test,
        .is_alone = TRUE};
    return wl_range_in(c->alternative, guard->count).max > 1;
}

/* The first guard of an axis is the one on the thread's index; later ones test its neighbours, or
 * further items of the thread. */
static void find_guard(WlLaunchCase *c, guint axis, gboolean by_block)
{
    enum {
        MOST_READ = 8,
        NEIGHBOURS = 32
    };
    WlGuard *first = &c->guards[axis], other;
    guint read = 0;
    WL_FOR_EACH(const WlSummaryEvent, test, c->summary->events, wl_span_all(c->summary->events)) {
        if (read >= MOST_READ ||
            !read_guard(c, test, axis, by_block, first->count ? &other : first))
            continue;
        if (read++ == 0)
            continue;
        const WlInterval distance = wl_subtract(c->terms, first->count, other.count)->range;
        if (test->value->roles & WL_ROLE_TURN || other.per_block != first->per_block ||
            !wl_interval_within(distance, (WlInterval){-NEIGHBOURS, NEIGHBOURS}))
            first->is_alone = FALSE;
    }
    if (read == 0)
        first->count = NULL;
}

static void count_elements(WlLaunchCase *c, const WlGuard *guard)
{
    const WlInterval count = wl_range_in(c->alternative, guard->count),
                     per_block = wl_range_in(c->alternative, guard->per_block);
    const gint64 threads = c->row->block[0].range.max;
    if (count.min > 0 && per_block.min > 0 && threads > 0 && threads != WL_UNBOUNDED)
        c->row->elements = (gint64)MIN(
            MIN(count.min, G_MAXINT64) * MIN(threads, G_MAXINT32) / per_block.max, G_MAXINT64);
}

void wl_read_guards(WlLaunchCase *c)
{
    const guint *axes_read = c->summary->axes_read;
    if (axes_read[WL_GRID_SIZE] & 1)
        c->row->flags |= WL_CASE_KERNEL_STRIDES;
    for (guint axis = 0; axis < 3; axis++) {
        const gboolean by_block = axes_read[WL_BLOCK_INDEX] >> axis & 1;
        if (by_block)
            find_guard(c, axis, TRUE);
        if (!c->guards[axis].count && axis == 0)
            find_guard(c, axis, FALSE);
    }
    if (c->guards[0].count)
        count_elements(c, &c->guards[0]);
}
