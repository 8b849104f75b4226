/* How large a block may be: for the target, for the kernel's bounds, and for its registers. */
#include "rules/core/draft.h"
#include "rules/core/fixes.h"
#include "rules/core/verdict.h"

/* `64 x 32 = 2048 threads` */
static const char *phrase_threads(const WlSubject *subject, WlDraft *draft)
{
    const WlRange threads = subject->way->threads.range;
    const char *shape = wl_phrase_shape(draft, subject->way->block);
    if (!wl_range_is_exact(threads))
        return wl_phrase(draft, "at least %jd threads", threads.min);
    return strchr(shape, 'x') ? wl_phrase(draft, "%s = %jd threads", shape, threads.min)
                              : wl_phrase(draft, "%jd threads", threads.min);
}

static void note_block(const WlSubject *subject, WlDraft *draft)
{
    wl_note_steps(draft, subject->way->threads.trail);
    wl_note_axes(draft, subject->way->block);
}

static gboolean has_too_many_threads(const WlSubject *subject)
{
    return subject->way->threads.range.min > subject->target->max_threads_per_block;
}

static int overlong_axis(const WlSubject *subject)
{
    for (int axis = 0; axis < 3; axis++)
        if (subject->way->block[axis].range.min > subject->target->block[axis])
            return axis;
    return -1;
}

static gboolean block_is_over(const WlSubject *subject)
{
    return has_too_many_threads(subject) || overlong_axis(subject) >= 0;
}

static gboolean fits_no_target(const WlSubject *subject)
{
    const WlCase *way = subject->way;
    return wl_range_is_exact(way->threads.range) && (way->threads.range.min > WL_MOST_THREADS ||
                                                     way->block[2].range.min > WL_MOST_BLOCK_DEPTH);
}

static void explain_block(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const int axis = overlong_axis(subject);
    if (axis < 0 || has_too_many_threads(subject)) {
        wl_say(draft, "block has %s; %s allows %jd", phrase_threads(subject, draft), target->name,
               target->max_threads_per_block);
        note_block(subject, draft);
    } else {
        wl_say(draft, "block has %s threads along %c; %s allows %jd",
               wl_phrase_range(draft, subject->way->block[axis].range), wl_axis_name(axis),
               target->name, target->block[axis]);
        wl_note_steps(draft, subject->way->block[axis].trail);
    }

    if (wl_verdict_on(subject->facts, subject->way, WL_RULE_launch_swapped)) {
        wl_cure(draft, "grid and block look swapped: give the count of blocks first");
        wl_fix_swap(subject, draft);
    } else {
        wl_cure(draft,
                "keep the block within %jd threads and %jd x %jd x %jd, and cover the rest with "
                "the grid or a loop",
                target->max_threads_per_block, target->block[0], target->block[1],
                target->block[2]);
    }
}

const WlRule wl_rule_block_limit = {
    .id = "block-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = block_is_over, .explain = explain_block}},
    .rests_on = wl_on_block,
    .is_always_wrong = fits_no_target,
    .replaces = WL_BLOCK_SYMPTOMS | WL_ONLY(launch_bounds) | WL_ONLY(register_limit) |
                WL_ONLY(launch_swapped),
};

static gboolean exceeds_bounds(const WlSubject *subject)
{
    return subject->kernel && subject->kernel->max_threads > 0 &&
           subject->way->threads.range.min > subject->kernel->max_threads;
}

static void explain_bounds(const WlSubject *subject, WlDraft *draft)
{
    const WlKernel *kernel = subject->kernel;
    wl_say(draft, "block has %s; the __launch_bounds__ of '%s' allow %d",
           phrase_threads(subject, draft), wl_text(subject, kernel->name), kernel->max_threads);
    note_block(subject, draft);
    wl_note(draft, kernel->place, "the kernel is bounded to %d threads here", kernel->max_threads);
    wl_cure(draft, "launch at most %d threads, or raise the bound to %jd", kernel->max_threads,
            subject->way->threads.range.min);
}

const WlRule wl_rule_launch_bounds = {
    .id = "launch-bounds",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = exceeds_bounds, .explain = explain_bounds}},
    .replaces = WL_BLOCK_SYMPTOMS | WL_ONLY(register_limit),
    .rests_on = wl_on_block,
};

static gboolean registers_fit(const WlSubject *subject, gint64 threads)
{
    const WlBlockUse use = {.threads = threads, .registers = subject->kernel->registers};
    return wl_occupancy(subject->target, use).blocks_per_sm > 0;
}

static gboolean exceeds_registers(const WlSubject *subject)
{
    const gint64 threads = subject->way->threads.range.min;
    return subject->kernel && subject->kernel->registers > 0 && threads > 0 &&
           !has_too_many_threads(subject) && !registers_fit(subject, threads);
}

static void explain_registers(const WlSubject *subject, WlDraft *draft)
{
    const WlKernel *kernel = subject->kernel;
    const gint64 threads = subject->way->threads.range.min;
    gint64 largest = threads / WL_WARP_SIZE * WL_WARP_SIZE;
    while (largest > 0 && !registers_fit(subject, largest))
        largest -= WL_WARP_SIZE;
    wl_say(draft,
           "block has %s of %d registers each; the %jd registers of a block on %s hold %jd such "
           "threads",
           phrase_threads(subject, draft), kernel->registers, subject->target->regs_per_block,
           subject->target->name, largest);
    note_block(subject, draft);
    wl_note(draft, kernel->place, "ptxas reports %d registers for '%s'", kernel->registers,
            wl_text(subject, kernel->name));
    wl_cure(draft,
            "launch at most %jd threads, or add __launch_bounds__(%jd), which holds the compiler "
            "to %jd registers",
            largest, threads, wl_register_budget(subject->target, threads, 1));
}

const WlRule wl_rule_register_limit = {
    .id = "register-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = exceeds_registers, .explain = explain_registers}},
    .rests_on = wl_on_block,
};
