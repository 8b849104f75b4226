/* Whether the grid reaches all that the kernel's guard admits. */

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "launch/limits.h"
#include "launch/samples.h"
#include "rules/core/fixes.h"
#include "rules/core/rule.h"
#include "rules/core/verdict.h"

static gint64 number_of(const WlLaunchCase *c, WlTerm *term)
{
    const WlInterval range = wl_range_in(c->alternative, term);
    return wl_is_point(range) && range.min >= 0 && range.min < G_MAXINT64 ? (gint64)range.min
                                                                          : WL_UNKNOWN;
}

static WlTerm *grid_of(const WlLaunchCase *c, guint axis)
{
    return wl_ideal(c->terms, c->grid[axis]);
}

static gboolean reads(const WlLaunchCase *c, guint builtin, guint axis)
{
    return c->summary->axes_read[builtin] >> axis & 1;
}

/* The axis's guard, if the grid alone has to cover it; else NULL. */
static const WlGuard *plain_guard(const WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    return guard->count && !reads(c, WL_GRID_SIZE, axis) &&
                   !(guard->test->value->roles & WL_ROLE_TURN) &&
                   !(guard->count->roles & WL_ROLE_TURN)
               ? guard
               : NULL;
}

/* How many items the launch reaches in one turn. */
static WlTerm *reach_of(const WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    WlTerms *terms = c->terms;
    if (wl_equals(guard->per_block, 0))
        return wl_multiply(terms, wl_ideal(terms, c->block[axis]), guard->per_thread);
    return wl_multiply(terms, grid_of(c, axis), guard->per_block);
}

static WlTerm *falls_short(const WlLaunchCase *c, guint axis)
{
    return wl_not(c->terms, wl_at_least(c->terms, reach_of(c, axis), c->guards[axis].count));
}

static gboolean is_left_undone(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    for (guint other = 0; other < 3; other++)
        if (other != axis && c->grid[other]->symbols & guard->count->symbols &&
            !c->guards[other].count)
            return FALSE;
    return !wl_may_cover_the_rest(c, axis, guard->count, guard->per_block);
}

static WlVerdict *report(WlLaunchCase *c, WlLevel level, guint axis, const char *message)
{
    WlVerdict *verdict = wl_verdict(c->verdicts, level, WL_AT_LAUNCH, "%s", message);
    if (!verdict)
        return NULL;
    verdict->traced = WL_OPERAND_GRID;
    if (c->guards[axis].count)
        verdict->guard = wl_place_of(c->verdicts, c->guards[axis].test->site);
    return verdict;
}

static void note_guard(WlLaunchCase *c, WlVerdict *verdict)
{
    if (verdict && verdict->guard.line)
        wl_verdict_note(
            c->verdicts, verdict, verdict->guard, FALSE,
            "the kernel tests its index against the count here, and no loop covers the rest");
}

/* `with n = 1001, the launch reaches 768 of 1001 elements` */
static const char *words_for_example(WlLaunchCase *c, guint axis, const WlPath *path)
{
    WlTerm *count = c->guards[axis].count;
    return wl_words(c->verdicts, "%sthe launch reaches %jd of %jd elements",
                    wl_words_for_values(c, path, falls_short(c, axis)),
                    (gint64)wl_path_range(c->terms, path, reach_of(c, axis)).max,
                    (gint64)wl_path_range(c->terms, path, count).min);
}

/* Inputs near `usual` for which the launch falls short, or NULL. */
static const WlPath *shortfall_near(WlLaunchCase *c, guint axis, WlTerm *also, WlWide usual)
{
    WlTerm *condition = also ? wl_both(c->terms, falls_short(c, axis), also) : falls_short(c, axis);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, condition, WL_ROLE_SYMBOLS, inputs);
    /* A block that is an input gets a usual size, if the launch falls short with that. */
    const WlPath *path = c->alternative->path, *usual_block = wl_with_usual_block(c, axis);
    const WlPath *found = wl_inputs_where(c, usual_block, condition, inputs, usual);
    return found || usual_block == path ? found
                                        : wl_inputs_where(c, path, condition, inputs, usual);
}

/* The grid and the guard come from the same inputs, so nothing unknown relates them. */
static gboolean have_same_inputs(const WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    return guard->count->symbols && (c->grid[axis]->symbols | guard->per_block->symbols) ==
                                        (guard->count->symbols | guard->per_block->symbols);
}

/* Between constants, a padded dividend may equal the count by chance. */
static gboolean is_padded(const WlOrigin *division)
{
    const WlNode *written =
        division->site.node ? wl_module_child(division->site.module, division->site.node, 0) : NULL;
    return wl_is_constant(division->operands[0]) && written && written->kind == WL_NODE_BINARY &&
           written->op <= WL_OP_SUBTRACT;
}

/* The division that rounds the grid down, or NULL. */
static const WlOrigin *floor_division(WlLaunchCase *c, guint axis, WlTerm **dividend,
                                      WlTerm **divisor)
{
    WlTerms *terms = c->terms;
    g_autoptr(GPtrArray) divisions = wl_divisions_of(c, c->event->grid[axis]);
    for (guint i = 0; i < divisions->len; i++) {
        const WlOrigin *division = divisions->pdata[i];
        *dividend = wl_plain_integer(c, division->operands[0]);
        *divisor = wl_plain_integer(c, division->operands[1]);
        if (wl_range_in(c->alternative, *divisor).max <= 1 || is_padded(division))
            continue;
        WlTerm *quotient = wl_is_float(division->term)
                               ? wl_operate(terms, WL_TERM_QUOTIENT, *dividend, *divisor)
                               : wl_plain_integer(c, division->term),
               *grid = grid_of(c, axis);
        if (grid == quotient ||
            grid == wl_operate(terms, WL_TERM_MAX, quotient, wl_constant(terms, 1)))
            return division;
    }
    return NULL;
}

static void report_truncation(WlLaunchCase *c, guint axis, const WlOrigin *division,
                              const char *example)
{
    WlVerdict *verdict = report(
        c, WL_LEVEL_WARNING, axis,
        wl_words(c->verdicts,
                 "grid rounds down along %c, so the last partial block is never processed: %s",
                 wl_axis_name((int)axis), example));
    if (!verdict)
        return;
    if (division) {
        verdict->division = wl_record_excerpt(c->facts, division->site);
        wl_verdict_note(c->verdicts, verdict, verdict->division.place, FALSE,
                        "%s drops the remainder",
                        verdict->division.text ? wl_facts_string(c->facts, verdict->division.text)
                                               : "this division");
    }
    note_guard(c, verdict);
    wl_verdict_cure(c->verdicts, verdict, "round up: (count + block - 1) / block%s",
                    verdict->guard.line ? ""
                                        : ", and test the index against the count in the kernel");
}

static gboolean is_all_constant(const WlLaunchCase *c, guint axis)
{
    return number_of(c, c->guards[axis].count) > 0 && number_of(c, reach_of(c, axis)) >= 0;
}

static void examine_guarded_division(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    WlTerm *dividend, *divisor;
    const WlOrigin *division = floor_division(c, axis, &dividend, &divisor);
    const gint64 count = number_of(c, guard->count), per_block = number_of(c, guard->per_block),
                 blocks = number_of(c, c->grid[axis]);
    const gboolean is_plain = division && dividend == guard->count && divisor == guard->per_block;
    const WlPath *example = NULL;
    if (is_plain) {
        /* A value that was lost may have been padded. */
        example = dividend->roles & WL_ROLE_LOST && wl_linear(dividend).core->birth
                      ? NULL
                      : shortfall_near(c, axis, NULL, 1001);
    } else if (is_all_constant(c, axis)) {
        /* The compiler may have folded the division. */
        example =
            per_block > 0 && blocks > 1 && blocks == count / per_block && count % per_block > 1
                ? c->alternative->path
                : NULL;
    } else if (division && have_same_inputs(c, axis) && !(dividend->roles & WL_ROLE_LOST)) {
        /* Whole blocks are covered, and half a block more is not. */
        const WlInterval items =
            wl_path_range(c->terms, wl_with_usual_block(c, axis), guard->per_block);
        WlTerm *whole =
            wl_equal(c->terms, guard->count, wl_affine(c->terms, guard->per_block, 8, 0));
        WlTerm *ragged =
            wl_equal(c->terms, guard->count, wl_constant(c->terms, items.min / 2 * 17));
        if (wl_is_point(items) && items.min % 2 == 0 &&
            !shortfall_near(
                c, axis,
                wl_both(c->terms, whole,
                        wl_equal(c->terms, guard->per_block, wl_constant(c->terms, items.min))),
                1))
            example = shortfall_near(
                c, axis,
                wl_both(c->terms, ragged,
                        wl_equal(c->terms, guard->per_block, wl_constant(c->terms, items.min))),
                1);
    }
    if (example && is_left_undone(c, axis))
        report_truncation(c, axis, is_plain ? division : NULL, words_for_example(c, axis, example));
}

/* Whether the launch shows that `count` is a size of its data. */
static gboolean is_a_size(WlLaunchCase *c, gint64 count)
{
    const WlSample *sample = wl_sample(c, WL_SAMPLE_ROUND);
    for (guint i = 0; sample && i < c->summary->parts->len; i++) {
        const WlSampledValue *value = &sample->values[i];
        if (value->buffer ? value->buffer_bytes > 0 && value->buffer_bytes % count == 0
                          : value->is_known && value->value == count)
            return TRUE;
    }
    return FALSE;
}

static void examine_unguarded_division(WlLaunchCase *c, guint axis)
{
    WlTerm *dividend, *divisor;
    const WlOrigin *division = floor_division(c, axis, &dividend, &divisor);
    const gint64 unit = division ? number_of(c, divisor) : 0,
                 threads = number_of(c, c->block[axis]);
    if (unit <= 1 || threads <= 1 || unit % threads != 0 ||
        (wl_linear(dividend).offset && !wl_is_constant(dividend)) ||
        wl_may_cover_the_rest(c, axis, dividend, divisor))
        return;
    const gint64 count = number_of(c, dividend);
    if (count > 0 && count % unit != 0 && is_a_size(c, count))
        report_truncation(c, axis, division,
                          wl_words(c->verdicts, "the launch reaches %jd of %jd elements",
                                   count - count % unit, count));
    const WlThreshold ragged = {
        dividend, WL_UNKNOWN,
        wl_depends_on_inputs(c, dividend, TRUE) ? wl_words_for_term(c, dividend) : NULL};
    if (ragged.name &&
        wl_sizes_where(c,
                       wl_equal(c->terms,
                                wl_operate(c->terms, WL_TERM_REMAINDER, dividend, divisor),
                                wl_constant(c->terms, 1)),
                       1))
        wl_add_limit(c, &ragged, wl_words(c->verdicts, "%s %% %jd != 0", ragged.name, unit),
                     "the last elements are skipped", WL_AT_LAUNCH);
}

static void examine_truncation(WlLaunchCase *c)
{
    for (guint axis = 0; axis < 3 && c->summary; axis++) {
        if (!reads(c, WL_BLOCK_INDEX, axis) || reads(c, WL_GRID_SIZE, axis))
            continue;
        if (plain_guard(c, axis) && !wl_equals(c->guards[axis].per_block, 0))
            examine_guarded_division(c, axis);
        else if (!c->guards[axis].count && !c->summary->is_partial)
            examine_unguarded_division(c, axis);
    }
}

const WlRule wl_rule_grid_truncated = {
    .id = "grid-truncated",
    .level = WL_LEVEL_WARNING,
    .examine = examine_truncation,
    .fix = wl_fix_round_up,
    .replaces = WL_ONLY(single_block) | WL_ONLY(grid_short),
};

static gboolean is_minimum(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_MIN;
}

/* Inputs past the cap, if the grid is the lesser of a count of blocks for the guard and a cap. */
static const WlPath *past_cap(WlLaunchCase *c, guint axis, WlTerm *wanted, WlTerm *cap)
{
    const WlGuard *guard = &c->guards[axis];
    if (cap->roles & WL_ROLE_SYMBOLS &
            ~(WL_ROLE_TARGET | WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY) ||
        wanted->symbols != (guard->count->symbols | guard->per_block->symbols) ||
        wl_range_in(c->alternative, cap).min >= G_MAXINT32)
        return NULL;
    return shortfall_near(c, axis, wl_not(c->terms, wl_at_least(c->terms, cap, wanted)), 1);
}

/* The compiler may have folded the cap, so the numbers alone must tell. */
static gboolean is_capped_constant(WlLaunchCase *c, guint axis)
{
    const gint64 count = number_of(c, c->guards[axis].count),
                 per_block = number_of(c, c->guards[axis].per_block),
                 blocks = number_of(c, c->grid[axis]);
    if (count <= 0 || per_block <= 0 || blocks <= 1 || (WlWide)blocks * per_block + 1 >= count)
        return FALSE;
    for (gint64 needed = count / per_block; needed <= count / per_block + 1; needed++)
        if (needed > blocks &&
            (blocks == G_MAXUINT16 ||
             wl_were_compared(c->machine, wl_constant(c->terms, needed), grid_of(c, axis))))
            return TRUE;
    return FALSE;
}

static void add_count_limit(WlLaunchCase *c, guint axis, gint64 reach)
{
    WlThreshold threshold;
    WlTerm *count = c->guards[axis].count;
    if (reach > 0 && wl_depends_on_inputs(c, count, TRUE) &&
        wl_threshold_of(c, count, reach, &threshold))
        wl_add_limit(c, &threshold, wl_words_for_threshold(c, &threshold),
                     "the last elements are skipped", WL_AT_LAUNCH);
}

static void examine_cap(WlLaunchCase *c)
{
    for (guint axis = 0; axis < 3 && c->summary; axis++) {
        const WlGuard *guard = plain_guard(c, axis);
        if (!guard || wl_equals(guard->per_block, 0))
            continue;
        WlTerm *grid = grid_of(c, axis);
        /* Under a choice that was left open, the cap may belong to another launch. */
        const WlTerm *minimum =
            grid->roles & WL_ROLE_SELECT
                ? NULL
                : wl_term_find(c->terms, grid, WL_ROLE_SYMBOLS, is_minimum, NULL);
        const WlPath *example = is_capped_constant(c, axis) ? c->alternative->path : NULL;
        for (guint i = 0; minimum && i < 2 && !example; i++)
            example = past_cap(c, axis, minimum->operands[i], minimum->operands[1 - i]);
        if (!example || !is_left_undone(c, axis))
            continue;
        const char name = wl_axis_name((int)axis);
        const gboolean is_fixed = !(grid->roles & (WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY)) &&
                                  wl_is_constant(guard->per_block);
        const gint64 cap = (gint64)wl_path_range(c->terms, example, grid).max,
                     per_block = (gint64)guard->per_block->range.max;
        WlVerdict *verdict = report(
            c, WL_LEVEL_WARNING, axis,
            is_fixed
                ? wl_words(c->verdicts,
                           "grid is capped at %jd blocks along %c, so elements past %jd x %jd = "
                           "%jd are never processed",
                           cap, name, cap, per_block, cap * per_block)
                : wl_words(c->verdicts,
                           "grid is capped along %c, so elements past the cap are never processed",
                           name));
        note_guard(c, verdict);
        wl_verdict_cure(
            c->verdicts, verdict,
            "make the kernel loop, in steps of gridDim.%c * blockDim.%c, or drop the cap", name,
            name);
        add_count_limit(c, axis, is_fixed ? cap * per_block : 0);
    }
}

/* Another caller sizes the grid by its input, so the cap is this caller's choice, as in a warm-up.
 */
static gboolean has_no_uncapped_caller(const WlSubject *subject)
{
    WL_FOR_EACH(const WlCase, other, subject->facts->cases, subject->launch->cases)
        if (other->calls.count > 0 && !(other->flags & (WL_CASE_GENERALISED | WL_CASE_AT_CAP)) &&
            !wl_verdict_on(subject->facts, other, WL_RULE_grid_clamped) &&
            other->blocks.max == WL_UNBOUNDED)
            return FALSE;
    return TRUE;
}

const WlRule wl_rule_grid_clamped = {
    .id = "grid-clamped",
    .level = WL_LEVEL_WARNING,
    .examine = examine_cap,
    .upholds = has_no_uncapped_caller,
    .replaces = WL_ONLY(grid_short),
};

/* The grid of each axis comes from the count of the other. */
static const WlPath *with_axes_swapped(WlLaunchCase *c, guint axis)
{
    const guint64 own = c->guards[axis].count->symbols, given = c->grid[axis]->symbols;
    for (guint other = 0; other < 3; other++)
        if (other != axis && own && given && !(own & given) && plain_guard(c, other) &&
            c->guards[other].count->symbols == given && c->grid[other]->symbols == own)
            return shortfall_near(
                c, axis, wl_at_least(c->terms, grid_of(c, axis), wl_constant(c->terms, 1)), 1);
    return NULL;
}

/* A quarter or more is missed, even where all sizes divide. */
static const WlPath *with_grid_for_another_block(WlLaunchCase *c, guint axis)
{
    WlTerms *terms = c->terms;
    const WlSample *sample =
        have_same_inputs(c, axis) && !(c->grid[axis]->roles & WL_ROLE_SELECT) &&
                !wl_term_find(terms, c->grid[axis], WL_ROLE_SYMBOLS, is_minimum, NULL)
            ? wl_sample(c, WL_SAMPLE_ROUND)
            : NULL;
    const gint64 count = sample ? wl_value_in(c, sample, c->guards[axis].count) : 0,
                 reach = sample ? wl_value_in(c, sample, reach_of(c, axis)) : 0;
    return reach > 0 && reach <= count / 4 * 3 &&
                   wl_value_in(c, sample, c->guards[axis].per_block) <= count
               ? sample->path
               : NULL;
}

/* Blocks overlap, and so a turn of the loop steps over elements that none of them has reached. */
static void examine_stride(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    const WlSample *sample = guard->count && guard->per_block == guard->per_thread &&
                                     wl_is_constant(guard->per_block) &&
                                     reads(c, WL_GRID_SIZE, axis)
                                 ? wl_sample(c, WL_SAMPLE_ROUND)
                                 : NULL;
    if (!sample || sample->grid[axis] < 2 || sample->block[axis] < 2)
        return;
    const gint64 step = number_of(c, guard->per_block),
                 threads = sample->grid[axis] * sample->block[axis],
                 reach = sample->grid[axis] + sample->block[axis] - 1;
    if (step <= 0 || wl_value_in(c, sample, guard->per_turn) != threads * step ||
        wl_value_in(c, sample, guard->count) <= reach * step)
        return;
    WlVerdict *verdict =
        report(c, WL_LEVEL_WARNING, axis,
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
    const gint64 reach = number_of(c, reach_of(c, axis));
    const WlPath *example = NULL;
    WlLevel level = WL_LEVEL_WARNING;
    if (is_all_constant(c, axis)) {
        level = guard->count->roles & WL_ROLE_DECLARED && wl_is_constant(c->grid[axis])
                    ? WL_LEVEL_ERROR
                    : level;
        example = reach + 1 < number_of(c, guard->count) && !starts_within_buffer(c)
                      ? c->alternative->path
                      : NULL;
    } else if (reach > 1) {
        level = WL_LEVEL_ADVICE;
        example =
            wl_depends_on_inputs(c, guard->count, TRUE) ? shortfall_near(c, axis, NULL, 1) : NULL;
    } else if (!is_by_thread) {
        example = with_axes_swapped(c, axis);
        example = example ? example : with_grid_for_another_block(c, axis);
    }
    /* A test of threadIdx may only pick the threads that do one part of the work. */
    const gboolean is_for_all =
        guard->test->gates_result && !(is_by_thread && reads(c, WL_BLOCK_INDEX, axis));
    if (!example || (!is_for_all && (level != WL_LEVEL_ADVICE || !is_by_thread)) ||
        !is_left_undone(c, axis))
        return;
    WlVerdict *verdict =
        report(c, level, axis,
               wl_words(c->verdicts, "%s is too small along %c for the kernel's guard: %s",
                        is_by_thread ? "block" : "grid", wl_axis_name((int)axis),
                        words_for_example(c, axis, example)));
    note_guard(c, verdict);
    wl_verdict_cure(c->verdicts, verdict, "%s",
                    is_by_thread
                        ? "make the kernel loop in steps of blockDim, or use blockIdx in its index"
                        : "compute the grid from this count and the block that is launched, or "
                          "make the kernel loop");
    add_count_limit(c, axis, level == WL_LEVEL_ADVICE ? reach : 0);
}

static void examine_shortfall(WlLaunchCase *c)
{
    for (guint axis = 0; axis < 3 && c->summary && !c->summary->is_partial; axis++) {
        if (!plain_guard(c, axis))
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
