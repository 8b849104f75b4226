/* Launches that fail only for some run-time input. */
#include "rules/core/draft.h"

static void explain_growth(const WlSubject *subject, WlDraft *draft, const WlOperand *operand,
                           const char *what, const char *unit, const char *cure)
{
    const WlGrowth *growth = &operand->growth;
    const char *input = wl_text(subject, growth->input);
    wl_say(draft, "%s grows with '%s', and nothing bounds it: %s the limit of %jd %s", what, input,
           growth->failing_from == WL_UNKNOWN
               ? "it can pass"
               : wl_phrase(draft, "from %s = %jd, it passes", input, growth->failing_from),
           growth->limit, unit);
    wl_note_steps(draft, operand->trail);
    wl_cure(draft, "%s; or state the real range in a comment: warplint: range[%s = LOW..HIGH]",
            cure, input);
}

static const WlOperand *growing_axis(const WlOperand axes[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (axes[axis].growth.input)
            return &axes[axis];
    return NULL;
}

static gboolean block_grows(const WlSubject *subject)
{
    return subject->way->threads.growth.input || growing_axis(subject->way->block);
}

static void explain_block(const WlSubject *subject, WlDraft *draft)
{
    const WlCase *way = subject->way;
    const WlOperand *axis = growing_axis(way->block);
    explain_growth(subject, draft, axis && !way->threads.growth.input ? axis : &way->threads,
                   "the block", "threads", "use a fixed block, and let the grid grow");
    wl_note_axes(draft, way->block);
}

const WlRule wl_rule_block_unbounded = {
    .id = "block-unbounded",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = block_grows, .explain = explain_block}},
};

static gboolean shared_grows(const WlSubject *subject)
{
    return subject->way->dynamic_shared.growth.input != 0;
}

static void explain_shared(const WlSubject *subject, WlDraft *draft)
{
    explain_growth(subject, draft, &subject->way->dynamic_shared, "the dynamic shared size",
                   "bytes", "compare the size with the device's limit, and fall back or refuse");
}

const WlRule wl_rule_shared_unbounded = {
    .id = "shared-unbounded",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = shared_grows, .explain = explain_shared}},
};

/* No real input reaches the limit of x on today's GPUs. */
static int growing_short_axis(const WlSubject *subject)
{
    for (int axis = 0; axis < 3; axis++)
        if (subject->way->grid[axis].growth.input && subject->target->grid[axis] <= G_MAXUINT16)
            return axis;
    return -1;
}

static gboolean grid_grows(const WlSubject *subject)
{
    return growing_short_axis(subject) >= 0;
}

static void explain_grid(const WlSubject *subject, WlDraft *draft)
{
    const int axis = MAX(growing_short_axis(subject), 0);
    explain_growth(subject, draft, &subject->way->grid[axis],
                   wl_phrase(draft, "grid %c", wl_axis_name(axis)), "blocks",
                   "cap this axis and loop in the kernel, or check the input");
}

const WlRule wl_rule_grid_unbounded = {
    .id = "grid-unbounded",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = grid_grows, .explain = explain_grid}},
};

static gboolean may_be_empty(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_MAYBE_EMPTY);
}

static void explain_empty(const WlSubject *subject, WlDraft *draft)
{
    const WlString name = subject->way->empty_input;
    const char *input = name ? wl_phrase(draft, "'%s'", wl_text(subject, name)) : "the count";
    wl_say(draft, "the grid is 0 when %s is, and a launch of 0 blocks fails", input);
    wl_note_axes(draft, subject->way->grid);
    wl_cure(draft, "skip the launch when %s is 0", input);
}

const WlRule wl_rule_grid_maybe_empty = {
    .id = "grid-maybe-empty",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = may_be_empty, .explain = explain_empty}},
};

static gboolean index_may_wrap(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_INDEX_OVERFLOW);
}

static void explain_index(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft, "launch can have 2^31 threads or more, but '%s' computes its index in 32 bits",
           wl_text(subject, subject->way->kernel_name));
    wl_note(draft, subject->way->narrow_index, "this wraps around");
    wl_note_axes(draft, subject->way->grid);
    wl_cure(draft, "widen before multiplying: (size_t)blockIdx.x * blockDim.x + threadIdx.x");
}

const WlRule wl_rule_index_overflow = {
    .id = "index-overflow",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = index_may_wrap, .explain = explain_index}},
};
