/* Launches with more threads than their kernels have a use for. */

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "launch/execution.h"
#include "launch/limits.h"
#include "rules/core/rule.h"

enum {
    IDLE_RATIO = 8,
    FEWEST_IDLE_BLOCKS = 8
};

static gboolean is_several(WlLaunchCase *c, const WlOperand *operand, WlTerm *term)
{
    return operand->range.min > 1 ||
           (operand->range.max == WL_UNBOUNDED && wl_depends_on_inputs(c, term, FALSE));
}

/* The first that has several blocks, or threads, which the kernel cannot tell apart; or -1. */
static int unread_axis(WlLaunchCase *c, gboolean of_grid)
{
    for (int axis = 0; axis < 3 && c->summary && !c->summary->is_partial; axis++)
        if (!wl_reads_axis(c, of_grid ? WL_BLOCK_INDEX : WL_THREAD_INDEX, axis) &&
            is_several(c, &(of_grid ? c->row->grid : c->row->block)[axis],
                       (of_grid ? c->grid : c->block)[axis]))
            return axis;
    return -1;
}

static void examine_axes(WlLaunchCase *c)
{
    const gboolean in_grid = unread_axis(c, TRUE) >= 0;
    const int axis = unread_axis(c, in_grid);
    if (axis < 0 || c->row->flags & WL_CASE_GENERALISED)
        return;
    const WlRange size = (in_grid ? c->row->grid : c->row->block)[axis].range;
    const char *index =
        wl_words(c->verdicts, "%s.%c", in_grid ? "blockIdx" : "threadIdx", wl_axis_name(axis));
    WlVerdict *verdict =
        wl_verdict(c->verdicts, WL_LEVEL_ADVICE, WL_AT_LAUNCH,
                   "%s has %s %s along %c, but '%s' never reads %s, so they all do the same work",
                   in_grid ? "grid" : "block",
                   size.min == size.max ? wl_words(c->verdicts, "%jd", size.min) : "several",
                   in_grid ? "blocks" : "threads", wl_axis_name(axis), wl_kernel_name(c), index);
    verdict->traced = in_grid ? WL_OPERAND_GRID : WL_OPERAND_BLOCK;
    wl_verdict_cure(c->verdicts, verdict, "use %s in the kernel's index, or make that axis 1",
                    index);
}

const WlRule wl_rule_axis_unused = {
    .id = "axis-unused",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_axes,
};

/* The count that the kernel is given also made the grid. */
static gboolean comes_from_count(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[0];
    if (axis != 0 || !guard->count)
        return FALSE;
    if (guard->count->symbols)
        return !(guard->count->symbols & ~c->grid[axis]->symbols);
    g_autoptr(GPtrArray) divisions = wl_divisions_of(c, c->event->grid[axis]);
    const WlWide count = guard->count->range.min, threads = c->row->block[axis].range.min;
    return divisions->len > 0 && threads > 0 &&
           c->row->grid[axis].range.min == (count + threads - 1) / threads;
}

static gboolean is_read_before(WlExecution *x, const WlEvent *write)
{
    for (const WlEvent *read = x->events; read < write; read++)
        if (read->kind == WL_EVENT_READ && read->object == write->object &&
            read->offset == write->offset && wl_activity_of(x, read)->yes)
            return TRUE;
    return FALSE;
}

/* A write that does harm when another block repeats it, or else any write; NULL if there is none.
 */
static const WlEvent *repeated_write(WlExecution *x, gboolean *updates)
{
    enum {
        MOST_TRIED = 16
    };
    const WlEvent *found = NULL;
    guint tried = 0;
    *updates = FALSE;
    WL_FOR_EACH_EVENT(event, x) {
        /* Blocks may share out the work through a counter. */
        if (event->kind == WL_EVENT_ATOMIC && wl_is_global(event->object))
            return NULL;
        if (event->kind != WL_EVENT_WRITE || *updates || tried == MOST_TRIED ||
            !wl_is_global(event->object) || event->flags & WL_EVENT_UNSURE ||
            !wl_activity_of(x, event)->yes)
            continue;
        tried++;
        *updates = is_read_before(x, event);
        found = *updates || !found ? event : found;
    }
    return wl_is_understood(x) ? found : NULL;
}

static gboolean examine_repeats(WlLaunchCase *c)
{
    const int axis = unread_axis(c, TRUE);
    WlExecution *x = axis >= 0 ? wl_execute_first(c, wl_sample(c, WL_SAMPLE_ROUND)) : NULL;
    gboolean updates;
    const WlEvent *write = x && x->sample->grid[axis] > 1 ? repeated_write(x, &updates) : NULL;
    if (!write || !(updates || comes_from_count(c, (guint)axis)))
        return FALSE;
    const WlOffsets offsets = wl_offsets_of(x, write);
    gint64 offset;
    const char *element = wl_offset_of(&offsets, (guint)wl_first_thread(x, write), &offset)
                              ? wl_words_for_element(x, write, offset)
                              : wl_words_for_object(x, write->object);
    WlVerdict *verdict =
        wl_verdict(c->verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                   "kernel '%s' never reads blockIdx.%c, so %sall %jd blocks along it %s %s",
                   wl_kernel_name(c), wl_axis_name(axis), wl_words_for_inputs(c, x->sample),
                   x->sample->grid[axis], updates ? "read and then write" : "write", element);
    wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, write->site), FALSE,
                    "%s is written here", element);
    verdict->traced = WL_OPERAND_GRID;
    wl_verdict_cure(c->verdicts, verdict,
                    "use blockIdx.%c in the kernel's index, or make that axis 1",
                    wl_axis_name(axis));
    return TRUE;
}

/* A loop that starts at the global index, and steps by one block instead of the whole grid. */
static gboolean examine_short_stride(WlLaunchCase *c)
{
    const WlGuard *guard = &c->guards[0];
    if (!guard->count || wl_equals(guard->per_block, 0) || guard->per_turn != guard->per_block ||
        wl_reads_axis(c, WL_GRID_SIZE, 0))
        return FALSE;
    const WlSample *sample = wl_sample(c, WL_SAMPLE_ROUND);
    WlExecution *first = sample->grid[0] > 1 ? wl_execute_first(c, sample) : NULL,
                *second = first ? wl_execute_block(c, sample, (const gint64[3]){1}) : NULL;
    gboolean updates = FALSE;
    const WlEvent *write = second ? repeated_write(second, &updates) : NULL;
    const int thread = updates ? wl_first_thread(second, write) : -1;
    const WlOffsets offsets = thread >= 0 ? wl_offsets_of(second, write) : (WlOffsets){0};
    gint64 offset, again;
    if (thread < 0 || !wl_offset_of(&offsets, (guint)thread, &offset))
        return FALSE;
    WL_FOR_EACH_EVENT(other, first) {
        if (other->kind != WL_EVENT_WRITE || other->site.node != write->site.node ||
            wl_activity_of(first, other)->threads[thread] != WL_YES)
            continue;
        const WlOffsets earlier = wl_offsets_of(first, other);
        if (!wl_offset_of(&earlier, (guint)thread, &again) || again != offset)
            continue;
        const char *element = wl_words_for_element(second, write, offset);
        WlVerdict *verdict = wl_verdict(c->verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                                        "the kernel's loop steps by one block, so %sblocks 0 and 1 "
                                        "both read and then write %s",
                                        wl_words_for_inputs(c, sample), element);
        wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, write->site), FALSE,
                        "%s is written here", element);
        verdict->traced = WL_OPERAND_GRID;
        wl_verdict_cure(c->verdicts, verdict, "step by blockDim.x * gridDim.x");
        return TRUE;
    }
    return FALSE;
}

static void examine_idle_threads(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    const WlSample *sample = wl_sample(c, WL_SAMPLE_ROUND);
    if (!guard->count || !guard->is_alone || !guard->test->gates_result ||
        guard->count->symbols != c->grid[axis]->symbols)
        return;
    const gint64 count = wl_value_in(c, sample, guard->count),
                 per_block = wl_value_in(c, sample, guard->per_block);
    const gint64 busy = count > 0 && per_block > 0 ? (count - 1) / per_block + 1 : 0;
    if (busy < 2 || sample->grid[axis] < MAX(IDLE_RATIO * busy, FEWEST_IDLE_BLOCKS))
        return;
    WlVerdict *verdict = wl_verdict(c->verdicts, WL_LEVEL_ADVICE, WL_AT_LAUNCH,
                                    "%sonly %jd of the %jd blocks along %c pass the kernel's guard",
                                    wl_words_for_inputs(c, sample), busy, sample->grid[axis],
                                    wl_axis_name((int)axis));
    wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, guard->test->site), FALSE,
                    "each block takes %jd of the %jd elements here", per_block, count);
    wl_verdict_cure(c->verdicts, verdict, "divide the count by the elements that one block takes");
}

static void examine_excess(WlLaunchCase *c)
{
    if (examine_repeats(c) || examine_short_stride(c))
        return;
    for (guint axis = 0; axis < 3; axis++)
        examine_idle_threads(c, axis);
}

/* Where the kernel reads some axis, the rule that names the other one wins if it was asked for. */
static gboolean is_not_left_to_axis_unused(const WlSubject *subject)
{
    return !(subject->request->settings->promoted & WL_ONLY(axis_unused)) || !subject->kernel ||
           !subject->kernel->grid_axes;
}

const WlRule wl_rule_grid_excess = {
    .id = "grid-excess",
    .level = WL_LEVEL_WARNING,
    .examine = examine_excess,
    .upholds = is_not_left_to_axis_unused,
    .runs_kernel = TRUE,
    .replaces = WL_ONLY(axis_unused) | WL_ONLY(grid_short),
    .rests_on = wl_on_grid,
};
