/* Work that one grid could spread over the GPU, done one block or one launch at a time. */
#include "rules/core/draft.h"

/* A striding kernel is correct in one block, and the last step of a reduction is such a launch. */
enum {
    STRIDES_WORTH_A_GRID = 64
};

static gboolean is_one_block(const WlSubject *subject)
{
    return subject->way->blocks.min == 1 && subject->way->blocks.max == 1;
}

static gboolean has_elements_beyond(const WlSubject *subject)
{
    const gint64 threads = subject->way->threads.range.max, elements = subject->way->elements;
    if (!subject->kernel || !subject->kernel->grid_axes || threads <= 0 || elements == WL_UNKNOWN)
        return FALSE;
    return wl_way_is(subject, WL_CASE_KERNEL_STRIDES) ? elements / STRIDES_WORTH_A_GRID >= threads
                                                      : elements > threads;
}

static gboolean could_be_a_grid(const WlSubject *subject)
{
    return is_one_block(subject) &&
           (has_elements_beyond(subject) ||
            (wl_way_is(subject, WL_CASE_LOOP_OVER_SLICES) && subject->way->threads.range.max > 1));
}

static void explain_single(const WlSubject *subject, WlDraft *draft)
{
    const WlCase *way = subject->way;
    wl_note_axes(draft, way->grid);
    if (!has_elements_beyond(subject)) {
        wl_say(
            draft,
            "each turn of a loop launches one block on its own slice, so one SM works at a time");
        wl_note(draft, way->loop, "the loop is here");
        wl_cure(draft, "launch once, with a block for each slice, and pick the slice by blockIdx");
        return;
    }
    const gint64 threads = way->threads.range.max;
    wl_say(draft, "one block of %s is launched for %jd elements, %s",
           wl_phrase_count(draft, threads, "thread"), way->elements,
           wl_way_is(subject, WL_CASE_KERNEL_STRIDES) ? "so one SM does all the work"
                                                      : "and does not cover them");
    wl_cure(draft, "'%s' spreads its work over blockIdx: launch %jd blocks",
            wl_text(subject, way->kernel_name), (way->elements - 1) / threads + 1);
}

const WlRule wl_rule_single_block = {
    .id = "single-block",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = could_be_a_grid, .explain = explain_single}},
    .has_shape = is_one_block,
    .replaces = WL_ONLY(grid_underfill) | WL_ONLY(grid_short),
};

static gboolean is_scalar_helper(const WlSubject *subject)
{
    const WlKernel *kernel = subject->kernel;
    return subject->way->threads.range.max == 1 ||
           (kernel && !kernel->block_axes &&
            !(kernel->flags & (WL_KERNEL_PARTIAL | WL_KERNEL_PATTERN)));
}

static gboolean follows_a_grid(const WlSubject *subject)
{
    const WlFacts *facts = subject->facts;
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        if (launch->function != subject->launch->function ||
            launch->place.line >= subject->launch->place.line)
            continue;
        WL_FOR_EACH(const WlCase, way, facts->cases, launch->cases)
            if (way->blocks.max > 1 && wl_same_place(way->region, subject->way->region))
                return TRUE;
    }
    return FALSE;
}

/* One block gathers what a grid left. Its kernel is not one that only maps an element to a thread.
 */
static gboolean is_last_reduction_step(const WlSubject *subject)
{
    const WlKernel *kernel = subject->kernel;
    const gboolean may_gather = !kernel || !kernel->grid_axes || kernel->shared.count > 0 ||
                                kernel->flags & WL_KERNEL_DECLARES_EXTERN ||
                                wl_way_is(subject, WL_CASE_KERNEL_STRIDES);
    return may_gather && !has_elements_beyond(subject) && follows_a_grid(subject);
}

static gboolean is_one_block_per_thread(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_PARALLEL) && is_one_block(subject) &&
           !is_scalar_helper(subject) && !is_last_reduction_step(subject);
}

static void note_region(const WlSubject *subject, WlDraft *draft)
{
    wl_note(draft, subject->way->region, "the OpenMP threads start here");
}

static void explain_parallel(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft, "each OpenMP thread launches a single block, which can use only one SM%s",
           subject->target->sms
               ? wl_phrase(draft, " of the %u of %s", subject->target->sms, subject->target->name)
               : "");
    wl_note_axes(draft, subject->way->grid);
    note_region(subject, draft);
    wl_cure(draft, "launch once, outside the region, with a block for each piece of work");
}

const WlRule wl_rule_omp_single_block = {
    .id = "omp-single-block",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH,
               .fires = is_one_block_per_thread,
               .explain = explain_parallel}},
    .has_shape = is_one_block,
    .per_region = TRUE,
    .replaces = WL_ONLY(single_block) | WL_ONLY(grid_underfill) | WL_ONLY(grid_short),
};

static gboolean is_on_default_stream(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_DEFAULT_STREAM) &&
           !wl_way_is(subject, WL_CASE_DEVICE_PER_THREAD);
}

static gboolean threads_share_default_stream(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_PARALLEL) && is_on_default_stream(subject);
}

static void explain_stream(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft, "OpenMP threads launch into the same default stream, so their kernels run one "
                  "after another");
    note_region(subject, draft);
    wl_cure(draft, "give each thread a stream, launch on cudaStreamPerThread, or compile with "
                   "--default-stream per-thread");
}

const WlRule wl_rule_omp_default_stream = {
    .id = "omp-default-stream",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH,
               .fires = threads_share_default_stream,
               .explain = explain_stream}},
    .has_shape = is_on_default_stream,
    .per_region = TRUE,
};
