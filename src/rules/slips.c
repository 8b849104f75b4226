/* A launch whose text says something other than what was meant. */
#include "rules/core/draft.h"
#include "rules/core/fixes.h"

#define SHAPE_SYMPTOMS                                                                             \
    (WL_BLOCK_SYMPTOMS | WL_GRID_SYMPTOMS | WL_ONLY(launch_bounds) | WL_ONLY(register_limit) |     \
     WL_ONLY(cluster_shape))

/* With a grid of unknown size, `<<<rows, total / rows>>>` is one block for each row. */
static gboolean is_swapped(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_SWAPPED) &&
           subject->way->blocks.max <= subject->target->max_threads_per_block;
}

static void explain_swap(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft,
           "grid and block look swapped: the grid, %s, is sized like a block, and the block is a "
           "count of "
           "blocks that grows with the problem",
           wl_phrase_shape(draft, subject->way->grid));
    wl_note_axes(draft, subject->way->block);
    wl_cure(draft, "give the count of blocks first, and the threads per block second");
    wl_fix_swap(subject, draft);
}

const WlRule wl_rule_launch_swapped = {
    .id = "launch-swapped",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = is_swapped, .explain = explain_swap}},
    .replaces = SHAPE_SYMPTOMS,
};

static gboolean comes_from_comma(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_COMMA);
}

static void explain_comma(const WlSubject *subject, WlDraft *draft)
{
    const WlString text = subject->comma->expression.text;
    const char *operands = text ? wl_text(subject, text) : "x, y";
    wl_say(draft, "(%s) is a comma expression: the dim3 gets its last value as x, and 1 as y and z",
           operands);
    wl_cure(draft, "write dim3(%s)", operands);
    wl_fix_comma(subject, draft);
}

const WlRule wl_rule_dim3_comma = {
    .id = "dim3-comma",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_COMMA, .explain = explain_comma},
              {.about = WL_ABOUT_LAUNCH, .fires = comes_from_comma}},
    .replaces =
        SHAPE_SYMPTOMS | WL_ONLY(block_limit) | WL_ONLY(launch_empty) | WL_ONLY(launch_swapped),
};

static gboolean depends_on_arch(const WlSubject *subject)
{
    return (subject->launch->arch_dependent & subject->target_bit) != 0;
}

static void explain_arch(const WlSubject *subject, WlDraft *draft)
{
    const WlLaunch *launch = subject->launch;
    const char *operand = wl_text(subject, launch->arch_operand);
    if (launch->host_value != WL_UNKNOWN && launch->device_value != WL_UNKNOWN)
        wl_say(
            draft,
            "the %s depends on __CUDA_ARCH__: the host launches with %jd, and device code sees %jd",
            operand, launch->host_value, launch->device_value);
    else
        wl_say(draft,
               "the %s depends on __CUDA_ARCH__, so the host and device code disagree about it",
               operand);
    if (g_str_equal(operand, "block"))
        wl_note_axes(draft, subject->way->block);
    else if (g_str_equal(operand, "grid"))
        wl_note_axes(draft, subject->way->grid);
    else if (!g_str_equal(operand, "kernel"))
        wl_note_steps(draft, subject->way->dynamic_shared.trail);
    wl_cure(draft, "host code never sees __CUDA_ARCH__: choose the value from the device's "
                   "capability at run time, and pass it to the kernel");
}

const WlRule wl_rule_host_cuda_arch = {
    .id = "host-cuda-arch",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = depends_on_arch, .explain = explain_arch}},
    .replaces = WL_BLOCK_SYMPTOMS,
};
