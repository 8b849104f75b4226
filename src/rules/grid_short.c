/* A grid that is computed for another count, block or axis than the kernel has. */

#include "engine/terms/rewrite.h"
#include "launch/limits.h"
#include "rules/core/rule.h"
#include "rules/reach.h"

/* The grid of each axis comes from the count of the other. */
static const WlPath *with_axes_swapped(WlLaunchCase *c, guint axis)
{
    const guint64 own = c->guards[axis].count->symbols, given = c->grid[axis]->symbols;
    for (guint other = 0; other < 3; other++)
        if (other != axis && own && given && !(own & given) && wl_plain_guard(c, other) &&
            c->guards[other].count->symbols == given && c->grid[other]->symbols == own)
            return wl_shortfall_near(
                c, axis, wl_at_least(c->terms, wl_grid_of(c, axis), wl_constant(c->terms, 1)), 1);
    return NULL;
}

/* A quarter or more is missed, even where all sizes divide. */
static const WlPath *with_grid_for_another_block(WlLaunchCase *c, guint axis)
{
    WlTerms *terms = c->terms;
    const WlSample *sample = wl_share_inputs(c, axis) && !(c->grid[axis]->roles & WL_ROLE_SELECT) &&
                                     !wl_minimum_in(terms, c->grid[axis])
                                 ? wl_sample(c, WL_SAMPLE_ROUND)
                                 : NULL;
    const gint64 count = sample ? wl_value_in(c, sample, c->guards[axis].count) : 0,
                 reach = sample ? wl_value_in(c, sample, wl_reach_of(c, axis)) : 0;
    return reach > 0 && reach <= count / 4 * 3 &&
                   wl_value_in(c, sample, c->guards[axis].per_block) <= count
               ? sample->path
               : NULL;
}

/* The block is the lesser of the count and a cap, which expects counts past the cap. */
static gboolean is_block_capped(WlLaunchCase *c)
{
    const WlTerm *block = wl_ideal(c->terms, c->block[0]), *count = c->guards[0].count;
    for (guint i = 0; i < 2 && block->kind == WL_TERM_MIN; i++)
        if (block->operands[i] == count && wl_is_constant(block->operands[1 - i]))
            return c->guards[0].is_alone && !(count->roles & WL_ROLE_LOST);
    return FALSE;
}

/* Blocks overlap, and so a turn of the loop steps over elements that none of them has reached. */
static void examine_stride(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    const WlSample *sample = guard->count && guard->per_block == guard->per_thread &&
                                     wl_is_constant(guard->per_block) &&
                                     wl_reads_axis(c, WL_GRID_SIZE, axis)
                                 ? wl_sample(c, WL_SAMPLE_ROUND)
                                 : NULL;
    if (!sample || sample->grid[axis] < 2 || sample->block[axis] < 2)
        return;
    const gint64 step = wl_number_of(c, guard->per_block),
                 threads = sample->grid[axis] * sample->block[axis],
                 reach = sample->grid[axis] + sample->block[axis] - 1;
    if (step <= 0 || wl_value_in(c, sample, guard->per_turn) != threads * step ||
        wl_value_in(c, sample, guard->count) <= reach * step)
        return;
    WlVerdict *verdict = wl_report_shortfall(
        c, WL_LEVEL_WARNING, axis,
        wl_words(c->verdicts,
                 "the kernel's index moves by %jd from one block to the next, so %seach "
                 "turn reaches %jd of the %jd elements that it steps over",
                 step, wl_words_for_inputs(c, sample), reach, threads));
    wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, guard->test->site), FALSE,
                    "the loop tests its index here");
    wl_verdict_cure(c->verdicts, verdict, "start at blockIdx.%c * blockDim.%c + threadIdx.%c",
                    wl_axis_name((int)axis), wl_axis_name((int)axis), wl_axis_name((int)axis));
}

/* The kernel is given a later part of its data, but the count of the whole. */
static gboolean starts_within_buffer(WlLaunchCase *c)
{
    WL_FOR_EACH(const WlArgumentPart, part, c->summary->parts, wl_span_all(c->summary->parts)) {
        WlTerm *pointer =
            part->type->kind == WL_TYPE_POINTER ? wl_argument_value(c, part).term : NULL;
        if (pointer && pointer->kind == WL_TERM_LINEAR)
            return TRUE;
    }
    return FALSE;
}

static void examine_reach(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    const gboolean is_by_thread = wl_equals(guard->per_block, 0);
    const gint64 reach = wl_number_of(c, wl_reach_of(c, axis));
    const WlPath *example = NULL;
    WlLevel level = WL_LEVEL_WARNING;
    const gboolean is_capped = is_by_thread && is_block_capped(c);
    gboolean is_tail = TRUE;
    if (is_capped) {
        example = wl_shortfall_near(c, axis, NULL, 1);
    } else if (wl_is_reach_constant(c, axis)) {
        level = guard->count->roles & WL_ROLE_DECLARED && wl_is_constant(c->grid[axis])
                    ? WL_LEVEL_ERROR
                    : level;
        example = reach + 1 < wl_number_of(c, guard->count) && !starts_within_buffer(c)
                      ? c->alternative->path
                      : NULL;
    } else if (reach > 1) {
        level = WL_LEVEL_ADVICE;
        example = wl_depends_on_inputs(c, guard->count, TRUE) ? wl_shortfall_near(c, axis, NULL, 1)
                                                              : NULL;
    } else if (!is_by_thread) {
        example = with_axes_swapped(c, axis);
        example = example ? example : with_grid_for_another_block(c, axis);
        is_tail = FALSE;
    }
    /* A test of threadIdx may only pick the threads that do one part of the work. */
    const gboolean is_for_all =
        guard->test->gates_result &&
        (is_capped || !(is_by_thread && wl_reads_axis(c, WL_BLOCK_INDEX, axis)));
    if (!example || (!is_for_all && (level != WL_LEVEL_ADVICE || !is_by_thread)) ||
        !wl_is_left_undone(c, axis, is_tail))
        return;
    WlVerdict *verdict = wl_report_shortfall(
        c, level, axis,
        wl_words(c->verdicts, "%s is too small along %c for the kernel's guard: %s",
                 is_by_thread ? "block" : "grid", wl_axis_name((int)axis),
                 wl_words_for_shortfall(c, axis, example)));
    wl_note_guard(c, verdict);
    wl_verdict_cure(c->verdicts, verdict, "%s",
                    is_by_thread
                        ? "make the kernel loop in steps of blockDim, or use blockIdx in its index"
                        : "compute the grid from this count and the block that is launched, or "
                          "make the kernel loop");
    wl_add_count_limit(c, axis, level == WL_LEVEL_ADVICE ? reach : 0);
}

static void examine_shortfall(WlLaunchCase *c)
{
    for (guint axis = 0; axis < 3 && c->summary && !c->summary->is_partial; axis++) {
        if (!wl_plain_guard(c, axis))
            examine_stride(c, axis);
        else if (c->guards[axis].is_alone || (wl_equals(c->guards[axis].per_block, 0) &&
                                              c->guards[axis].count->kind == WL_TERM_SYMBOL))
            examine_reach(c, axis);
    }
}

const WlRule wl_rule_grid_short = {
    .id = "grid-short",
    .level = WL_LEVEL_WARNING,
    .examine = examine_shortfall,
    .replaces = WL_ONLY(grid_underfill),
    .rests_on = wl_on_grid,
};
