/* A grid with a cap, for a kernel that has no loop. */

#include "engine/terms/rewrite.h"
#include "launch/limits.h"
#include "rules/core/rule.h"
#include "rules/reach.h"

/* Inputs past the cap, if the grid is the lesser of a count of blocks for the guard and a cap. */
static const WlPath *past_cap(WlLaunchCase *c, guint axis, WlTerm *wanted, WlTerm *cap)
{
    const WlGuard *guard = &c->guards[axis];
    if (cap->roles & WL_ROLE_SYMBOLS &
            ~(WL_ROLE_TARGET | WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY) ||
        wanted->symbols != (guard->count->symbols | guard->per_block->symbols) ||
        wl_range_in(c->alternative, cap).min >= G_MAXINT32)
        return NULL;
    return wl_shortfall_near(c, axis, wl_not(c->terms, wl_at_least(c->terms, cap, wanted)), 1);
}

/* The compiler may have folded the cap, so the numbers alone must tell. */
static gboolean is_capped_constant(WlLaunchCase *c, guint axis)
{
    const gint64 count = wl_number_of(c, c->guards[axis].count),
                 per_block = wl_number_of(c, c->guards[axis].per_block),
                 blocks = wl_number_of(c, c->grid[axis]);
    if (count <= 0 || per_block <= 0 || blocks <= 1 || (WlWide)blocks * per_block + 1 >= count)
        return FALSE;
    for (gint64 needed = count / per_block; needed <= count / per_block + 1; needed++)
        if (needed > blocks &&
            (blocks == G_MAXUINT16 ||
             wl_were_compared(c->machine, wl_constant(c->terms, needed), wl_grid_of(c, axis))))
            return TRUE;
    return FALSE;
}

static void examine_cap(WlLaunchCase *c)
{
    for (guint axis = 0; axis < 3 && c->summary; axis++) {
        const WlGuard *guard = wl_plain_guard(c, axis);
        if (!guard || wl_equals(guard->per_block, 0))
            continue;
        WlTerm *grid = wl_grid_of(c, axis);
        /* Under a choice that was left open, the cap may belong to another launch. */
        const WlTerm *minimum = grid->roles & WL_ROLE_SELECT ? NULL : wl_minimum_in(c->terms, grid);
        const WlPath *example = is_capped_constant(c, axis) ? c->alternative->path : NULL;
        for (guint i = 0; minimum && i < 2 && !example; i++)
            example = past_cap(c, axis, minimum->operands[i], minimum->operands[1 - i]);
        if (!example || !wl_is_left_undone(c, axis, TRUE))
            continue;
        const char name = wl_axis_name((int)axis);
        const gboolean is_fixed = !(grid->roles & (WL_ROLE_HARDWARE | WL_ROLE_KERNEL_QUERY)) &&
                                  wl_is_constant(guard->per_block);
        const gint64 cap = (gint64)wl_path_range(c->terms, example, grid).max,
                     per_block = (gint64)guard->per_block->range.max;
        WlVerdict *verdict = wl_report_shortfall(
            c, WL_LEVEL_WARNING, axis,
            is_fixed
                ? wl_words(c->verdicts,
                           "grid is capped at %jd blocks along %c, so elements past %jd x %jd = "
                           "%jd are never processed",
                           cap, name, cap, per_block, cap * per_block)
                : wl_words(c->verdicts,
                           "grid is capped along %c, so elements past the cap are never processed",
                           name));
        wl_note_guard(c, verdict);
        wl_verdict_cure(
            c->verdicts, verdict,
            "make the kernel loop, in steps of gridDim.%c * blockDim.%c, or drop the cap", name,
            name);
        wl_add_count_limit(c, axis, is_fixed ? cap * per_block : 0);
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
