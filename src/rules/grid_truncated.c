/* A grid that rounds down, and so leaves the last elements out. */

#include "engine/terms/rewrite.h"
#include "launch/limits.h"
#include "rules/core/fixes.h"
#include "rules/core/rule.h"
#include "rules/reach.h"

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
               *grid = wl_grid_of(c, axis);
        if (grid == quotient ||
            grid == wl_operate(terms, WL_TERM_MAX, quotient, wl_constant(terms, 1)))
            return division;
    }
    return NULL;
}

static void report_truncation(WlLaunchCase *c, guint axis, const WlOrigin *division,
                              const char *example)
{
    WlVerdict *verdict = wl_report_shortfall(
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
    wl_note_guard(c, verdict);
    wl_verdict_cure(c->verdicts, verdict, "round up: (count + block - 1) / block%s",
                    verdict->guard.line ? ""
                                        : ", and test the index against the count in the kernel");
}

/* Other functions give a global its value, which may be a power of two. */
static gboolean is_global_value(gpointer c, WlTerm *part)
{
    const WlObject *object = wl_holder_of(c, part);
    return object && object->kind == WL_OBJECT_GLOBAL;
}

static void examine_guarded_division(WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    WlTerm *dividend, *divisor;
    const WlOrigin *division = floor_division(c, axis, &dividend, &divisor);
    const gint64 count = wl_number_of(c, guard->count),
                 per_block = wl_number_of(c, guard->per_block),
                 blocks = wl_number_of(c, c->grid[axis]);
    const gboolean divides_count =
        division && dividend == guard->count && divisor == guard->per_block;
    const WlPath *example = NULL;
    if (divides_count) {
        /* A value that was lost may have been padded, and a divisor from the same record may have
         * been chosen to suit it. */
        const WlObject *holder = wl_holder_of(c, dividend);
        example = dividend->roles & WL_ROLE_LOST || (holder && holder == wl_holder_of(c, divisor))
                      ? NULL
                      : wl_shortfall_near(c, axis, NULL, 1001);
    } else if (wl_is_reach_constant(c, axis)) {
        /* The compiler may have folded the division. */
        example =
            per_block > 0 && blocks > 1 && blocks == count / per_block && count % per_block > 1
                ? c->alternative->path
                : NULL;
    } else if (division && wl_share_inputs(c, axis) && !(dividend->roles & WL_ROLE_LOST) &&
               !wl_term_find(c->terms, dividend, WL_ROLE_INPUT, is_global_value, c)) {
        /* Whole blocks are covered, and half a block more is not. */
        const WlInterval items =
            wl_path_range(c->terms, wl_with_usual_block(c, axis), guard->per_block);
        WlTerm *whole =
            wl_equal(c->terms, guard->count, wl_affine(c->terms, guard->per_block, 8, 0));
        WlTerm *ragged =
            wl_equal(c->terms, guard->count, wl_constant(c->terms, items.min / 2 * 17));
        if (wl_is_point(items) && items.min % 2 == 0 &&
            !wl_shortfall_near(
                c, axis,
                wl_both(c->terms, whole,
                        wl_equal(c->terms, guard->per_block, wl_constant(c->terms, items.min))),
                1))
            example = wl_shortfall_near(
                c, axis,
                wl_both(c->terms, ragged,
                        wl_equal(c->terms, guard->per_block, wl_constant(c->terms, items.min))),
                1);
    }
    if (example && wl_is_left_undone(c, axis, TRUE))
        report_truncation(c, axis, divides_count ? division : NULL,
                          wl_words_for_shortfall(c, axis, example));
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
    const gint64 unit = division ? wl_number_of(c, divisor) : 0,
                 threads = wl_number_of(c, c->block[axis]);
    if (unit <= 1 || threads <= 1 || unit % threads != 0 ||
        (wl_linear(dividend).offset && !wl_is_constant(dividend)) ||
        wl_may_cover_the_rest(c, axis, dividend, divisor))
        return;
    const gint64 count = wl_number_of(c, dividend);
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
        if (!wl_reads_axis(c, WL_BLOCK_INDEX, axis) || wl_reads_axis(c, WL_GRID_SIZE, axis))
            continue;
        if (wl_plain_guard(c, axis) && !wl_equals(c->guards[axis].per_block, 0))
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
