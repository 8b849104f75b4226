/* A launch whose text says something other than what was meant. */
#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "rules/core/draft.h"
#include "rules/core/fixes.h"

#define SHAPE_SYMPTOMS                                                                             \
    (WL_SHAPE_SYMPTOMS | WL_ONLY(launch_bounds) | WL_ONLY(register_limit) | WL_ONLY(cluster_shape))

/* The block counts pieces of the size that the grid has, times the items of one thread. */
static gboolean counts_pieces(WlLaunchCase *c, const WlOrigin *division)
{
    WlTerm *size = wl_ideal(c->terms, c->grid[0]), *dividend = division->operands[0],
           *divisor = wl_plain_integer(c, division->operands[1]);
    const WlGuard *guard = &c->guards[0];
    if (wl_equals(divisor, 1) ||
        (divisor != size &&
         !(guard->count && divisor == wl_multiply(c->terms, size, guard->per_thread))))
        return FALSE;
    return wl_is_constant(size) ||
           (size->kind == WL_TERM_SYMBOL && dividend->symbols & size->symbols &&
            dividend->symbols & ~size->symbols);
}

static gboolean is_swapped(WlLaunchCase *c)
{
    const WlCase *row = c->row;
    const gint64 most = c->target->max_threads_per_block;
    /* With a grid of unknown size, `<<<rows, total / rows>>>` is one block for each row. */
    const gboolean grid_like_a_block =
        row->blocks.max <= most &&
        (row->blocks.min != row->blocks.max || row->blocks.min >= WL_WARP_SIZE);
    const gboolean odd_constant = wl_range_is_exact(row->threads.range) &&
                                  row->threads.range.min % WL_WARP_SIZE != 0 &&
                                  row->blocks.min % WL_WARP_SIZE == 0 && row->elements > 0;
    if (!grid_like_a_block || (row->threads.range.max <= most && !odd_constant))
        return FALSE;
    g_autoptr(GPtrArray) divisions = wl_divisions_of(c, c->event->block[0]);
    for (guint i = 0; i < divisions->len; i++)
        if (counts_pieces(c, divisions->pdata[i]))
            return TRUE;
    return FALSE;
}

static void examine_swap(WlLaunchCase *c)
{
    if (!is_swapped(c))
        return;
    WlVerdict *verdict =
        wl_verdict(c->verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                   "grid and block look swapped: the grid, %jd, is sized like a block, and the "
                   "block is a count of blocks that grows with the problem",
                   c->row->blocks.max);
    verdict->traced = WL_OPERAND_BLOCK;
    wl_verdict_cure(c->verdicts, verdict,
                    "give the count of blocks first, and the threads per block second");
}

const WlRule wl_rule_launch_swapped = {
    .id = "launch-swapped",
    .level = WL_LEVEL_WARNING,
    .examine = examine_swap,
    .fix = wl_fix_swap,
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
    .replaces = WL_BLOCK_SYMPTOMS | WL_ONLY(guard_missing),
};
