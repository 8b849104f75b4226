/* Whether a launch's threads match the work that its kernel expects. */
#include "rules/core/draft.h"
#include "rules/core/fixes.h"

static gboolean is_truncated(const WlSubject *subject)
{
    return subject->way->shortfall.kind == WL_SHORTFALL_TRUNCATED;
}

static void note_shortfall(const WlSubject *subject, WlDraft *draft)
{
    const WlShortfall *shortfall = &subject->way->shortfall;
    wl_note_steps(draft, subject->way->grid[shortfall->axis].trail);
    wl_note(draft, shortfall->guard,
            "the kernel tests its index against the count here, and no loop covers the rest");
}

static void explain_truncated(const WlSubject *subject, WlDraft *draft)
{
    const WlShortfall *shortfall = &subject->way->shortfall;
    const WlString division = shortfall->division.text;
    wl_say(draft, "grid rounds down along %c, so %s never processed",
           wl_axis_name((int)shortfall->axis),
           shortfall->per_block > 2
               ? wl_phrase(draft, "up to %jd elements at the end are", shortfall->per_block - 1)
               : "the last partial block is");
    wl_note(draft, shortfall->division.place, "%s drops the remainder",
            division ? wl_text(subject, division) : "this division");
    note_shortfall(subject, draft);
    wl_cure(draft, "round up: (count + block - 1) / block");
    wl_fix_round_up(subject, draft);
}

const WlRule wl_rule_grid_truncated = {
    .id = "grid-truncated",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = is_truncated, .explain = explain_truncated}},
    .replaces = WL_ONLY(single_block),
};

/* Another caller sizes the grid by its input, so the cap is this caller's choice, as in a warm-up.
 */
static gboolean has_uncapped_caller(const WlSubject *subject)
{
    const guint axis = subject->way->shortfall.axis;
    WL_FOR_EACH(const WlCase, other, subject->facts->cases, subject->launch->cases)
        if (other->calls.count > 0 && other->shortfall.kind == WL_SHORTFALL_NONE &&
            other->grid[axis].range.min != other->grid[axis].range.max)
            return TRUE;
    return FALSE;
}

static gboolean is_clamped(const WlSubject *subject)
{
    return subject->way->shortfall.kind == WL_SHORTFALL_CLAMPED && !has_uncapped_caller(subject);
}

static void explain_clamped(const WlSubject *subject, WlDraft *draft)
{
    const WlShortfall *shortfall = &subject->way->shortfall;
    const char axis = wl_axis_name((int)shortfall->axis);
    gint64 covered = 0;
    if (shortfall->cap > 0 && shortfall->per_block > 0 &&
        !__builtin_mul_overflow(shortfall->cap, shortfall->per_block, &covered))
        wl_say(draft,
               "grid is capped at %jd blocks along %c, so elements past %jd x %jd = %jd are never "
               "processed",
               shortfall->cap, axis, shortfall->cap, shortfall->per_block, covered);
    else
        wl_say(draft, "grid is capped along %c, so elements past the cap are never processed",
               axis);
    note_shortfall(subject, draft);
    wl_cure(draft, "make the kernel loop, in steps of gridDim.%c * blockDim.%c, or drop the cap",
            axis, axis);
}

const WlRule wl_rule_grid_clamped = {
    .id = "grid-clamped",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = is_clamped, .explain = explain_clamped}},
};

static const WlCollective *mismatched_collective(const WlSubject *subject)
{
    if (!subject->kernel)
        return NULL;
    WL_FOR_EACH(const WlCollective, call, subject->facts->collectives,
                subject->kernel->collectives) {
        for (int axis = 0; axis < 3; axis++) {
            const WlRange launched = subject->way->block[axis].range;
            if (call->block[axis] > 0 &&
                (call->block[axis] < launched.min || call->block[axis] > launched.max))
                return call;
        }
    }
    return NULL;
}

static gboolean collective_differs(const WlSubject *subject)
{
    return mismatched_collective(subject) != NULL;
}

static void explain_collective(const WlSubject *subject, WlDraft *draft)
{
    const WlCollective *call = mismatched_collective(subject);
    g_assert(call);
    const char *name = wl_text(subject, call->name);
    wl_say(draft, "block has %s threads, but the kernel's %s is declared for %d x %d x %d",
           wl_phrase_shape(draft, subject->way->block), name, call->block[0], call->block[1],
           call->block[2]);
    wl_note(draft, call->place, "%s is used here", name);
    wl_note_axes(draft, subject->way->block);
    wl_cure(draft, "give the collective the launch's BLOCK_DIM_X, BLOCK_DIM_Y and BLOCK_DIM_Z, or "
                   "launch the shape that it has");
}

const WlRule wl_rule_collective_shape = {
    .id = "collective-shape",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH,
               .fires = collective_differs,
               .explain = explain_collective}},
    .rests_on = wl_on_block,
};

static int unread_axis(const WlOperand axes[3], guint32 read)
{
    for (int axis = 0; axis < 3; axis++)
        if ((axes[axis].range.min > 1 || axes[axis].growth.input) && !(read & 1U << axis))
            return axis;
    return -1;
}

static gboolean fills_unread_axis(const WlSubject *subject)
{
    const WlKernel *kernel = subject->kernel;
    return kernel && !(kernel->flags & (WL_KERNEL_PARTIAL | WL_KERNEL_PATTERN)) &&
           (unread_axis(subject->way->grid, kernel->grid_axes) >= 0 ||
            unread_axis(subject->way->block, kernel->block_axes) >= 0);
}

static void explain_axis(const WlSubject *subject, WlDraft *draft)
{
    const WlKernel *kernel = subject->kernel;
    const gboolean in_grid = unread_axis(subject->way->grid, kernel->grid_axes) >= 0;
    const WlOperand *axes = in_grid ? subject->way->grid : subject->way->block;
    const int axis = MAX(unread_axis(axes, in_grid ? kernel->grid_axes : kernel->block_axes), 0);
    const char *index =
        wl_phrase(draft, "%s.%c", in_grid ? "blockIdx" : "threadIdx", wl_axis_name(axis));
    wl_say(draft, "%s has %s %s along %c, but '%s' never reads %s, so they all do the same work",
           in_grid ? "grid" : "block",
           axes[axis].range.min > 1 ? wl_phrase_range(draft, axes[axis].range) : "several",
           in_grid ? "blocks" : "threads", wl_axis_name(axis), wl_text(subject, kernel->name),
           index);
    wl_note_steps(draft, axes[axis].trail);
    wl_cure(draft, "use %s in the kernel's index, or make that axis 1", index);
}

const WlRule wl_rule_axis_unused = {
    .id = "axis-unused",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = fills_unread_axis, .explain = explain_axis}},
};
