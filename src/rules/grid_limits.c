/* How large a grid may be, and how small a launch. */
#include "rules/core/draft.h"
#include "rules/core/fixes.h"
#include "rules/core/verdict.h"

static int overlong_axis(const WlSubject *subject)
{
    for (int axis = 0; axis < 3; axis++)
        if (subject->way->grid[axis].range.min > subject->target->grid[axis])
            return axis;
    return -1;
}

static gboolean grid_is_over(const WlSubject *subject)
{
    return overlong_axis(subject) >= 0;
}

static gboolean fits_no_target(const WlSubject *subject)
{
    const WlOperand *grid = subject->way->grid;
    return wl_range_is_exact(subject->way->blocks) &&
           MAX(grid[1].range.min, grid[2].range.min) > WL_MOST_GRID_ROWS;
}

static void explain_grid(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const int axis = MAX(overlong_axis(subject), 0);
    const WlOperand *blocks = &subject->way->grid[axis];
    wl_say(draft, "grid has %s blocks along %c; %s allows %jd",
           wl_phrase_range(draft, blocks->range), wl_axis_name(axis), target->name,
           target->grid[axis]);
    if (blocks->range.min > G_MAXUINT32 && wl_range_is_exact(blocks->range))
        wl_note(draft, subject->place, "a dim3 keeps only the low 32 bits, which makes it %u",
                (guint32)blocks->range.min);
    wl_note_steps(draft, blocks->trail);
    if (target->grid[0] > target->grid[axis])
        wl_cure(draft, "put this count along x, which allows %jd, or cap it and loop in the kernel",
                target->grid[0]);
    else
        wl_cure(draft, "cap the grid at %jd blocks and loop in the kernel, or split the launch",
                target->grid[axis]);
}

const WlRule wl_rule_grid_limit = {
    .id = "grid-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = grid_is_over, .explain = explain_grid}},
    .replaces = WL_ONLY(grid_unbounded) | WL_ONLY(cooperative_limit),
    .rests_on = wl_on_grid,
    .is_always_wrong = fits_no_target,
};

static int empty_axis(const WlOperand axes[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (axes[axis].range.max <= 0)
            return axis;
    return -1;
}

static gboolean is_empty(const WlSubject *subject)
{
    return empty_axis(subject->way->block) >= 0 || empty_axis(subject->way->grid) >= 0;
}

static guint32 empty_operand(const WlSubject *subject)
{
    return empty_axis(subject->way->block) >= 0 ? WL_OPERAND_BLOCK : WL_OPERAND_GRID;
}

static void explain_empty(const WlSubject *subject, WlDraft *draft)
{
    const WlCase *way = subject->way;
    const gboolean in_block = empty_axis(way->block) >= 0;
    const WlOperand *axes = in_block ? way->block : way->grid;
    const int axis = MAX(empty_axis(axes), 0);
    wl_say(draft, "%s has %s %s along %c; a launch needs at least 1", in_block ? "block" : "grid",
           wl_phrase_range(draft, axes[axis].range), in_block ? "threads" : "blocks",
           wl_axis_name(axis));
    wl_note_steps(draft, axes[axis].trail);
    if (!in_block && wl_verdict_on(subject->facts, way, WL_RULE_grid_truncated)) {
        wl_cure(draft, "round the division up: (count + block - 1) / block");
        wl_fix_round_up(subject, draft);
    } else {
        wl_cure(draft, "make every dimension at least 1 (an unused one is 1, not 0), or skip the "
                       "launch when there is no work");
    }
}

const WlRule wl_rule_launch_empty = {
    .id = "launch-empty",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = is_empty, .explain = explain_empty}},
    .replaces = WL_SHAPE_SYMPTOMS | WL_ONLY(shared_dynamic_missing) | WL_ONLY(cluster_shape),
    .rests_on = empty_operand,
};
