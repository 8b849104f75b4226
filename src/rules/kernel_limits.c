/* Limits on a kernel or a file, whatever the launch. */
#include "project/toolkit.h"
#include "rules/core/draft.h"

static gboolean frame_is_over(const WlSubject *subject)
{
    return subject->kernel && subject->kernel->frame > subject->target->local_per_thread;
}

/* The compiler may drop an array whose contents it finds unused, so only its own figure is a proof.
 */
static WlLevel level_of_frame(const WlSubject *subject)
{
    return subject->kernel->registers == WL_UNKNOWN ? WL_LEVEL_WARNING : WL_LEVEL_ERROR;
}

static void explain_frame(const WlSubject *subject, WlDraft *draft)
{
    const WlKernel *kernel = subject->kernel;
    const gint64 frame = kernel->frame;
    wl_say(draft, "kernel '%s' needs %jd bytes of local memory per thread; %s allows %jd",
           wl_text(subject, kernel->name), frame, subject->target->name,
           subject->target->local_per_thread);
    WL_FOR_EACH(const WlSpill, spill, subject->facts->spills, kernel->spills)
        if (spill->bytes >= frame / 16)
            wl_note(draft, spill->place, "'%s' takes %jd bytes", wl_text(subject, spill->name),
                    spill->bytes);
    wl_cure(draft,
            "keep the large arrays in a buffer from cudaMalloc, with a slice for each thread");
}

const WlRule wl_rule_local_limit = {
    .id = "local-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_KERNEL,
               .fires = frame_is_over,
               .explain = explain_frame,
               .level = level_of_frame},
              {.about = WL_ABOUT_LAUNCH, .fires = frame_is_over, .level = level_of_frame}},
};

static gboolean parameters_are_over(const WlSubject *subject)
{
    return subject->kernel && subject->kernel->parameter_bytes > subject->target->param_bytes;
}

static void explain_parameters(const WlSubject *subject, WlDraft *draft)
{
    const WlKernel *kernel = subject->kernel;
    wl_say(draft, "kernel '%s' has %jd bytes of parameters; %s allows %jd",
           wl_text(subject, kernel->name), kernel->parameter_bytes,
           wl_toolkit_limits_parameters(subject->request->unit->toolkit, subject->target)
               ? "CUDA before 12.1"
               : subject->target->name,
           subject->target->param_bytes);
    wl_note_pieces(draft, kernel->parameters);
    wl_cure(draft, "pass %jd bytes less: copy the large parameter to the device and pass a pointer",
            kernel->parameter_bytes - subject->target->param_bytes);
}

const WlRule wl_rule_param_limit = {
    .id = "param-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_KERNEL,
               .fires = parameters_are_over,
               .explain = explain_parameters},
              {.about = WL_ABOUT_LAUNCH, .fires = parameters_are_over}},
};

static gint64 end_of(const WlPiece *piece)
{
    return piece->offset + MAX(piece->bytes, 0);
}

static WlSpan bank_of(const WlSubject *subject)
{
    GArray *banks = subject->facts->constant_banks;
    WL_FOR_EACH(const WlConstantBank, bank, banks, wl_span_all(banks))
        if (bank->targets & subject->target_bit)
            return bank->pieces;
    return (WlSpan){0};
}

static gboolean crosses_constant_limit(const WlSubject *subject)
{
    const WlPiece *piece = subject->constant;
    const gint64 limit = subject->target->constant_bytes;
    return end_of(piece) > limit &&
           (piece == wl_span_row(subject->facts->pieces, bank_of(subject), 0) ||
            end_of(piece - 1) <= limit);
}

static void explain_constants(const WlSubject *subject, WlDraft *draft)
{
    const gint64 limit = subject->target->constant_bytes;
    gint64 total = 0;
    WL_FOR_EACH(const WlPiece, piece, subject->facts->pieces, bank_of(subject))
        total = MAX(total, end_of(piece));
    wl_say(draft, "'%s' brings the file's __constant__ data to %jd bytes; %s allows %jd",
           wl_text(subject, subject->constant->name), end_of(subject->constant),
           subject->target->name, limit);
    wl_note_pieces(draft, bank_of(subject));
    wl_cure(draft, "move at least %jd of the %jd bytes to __device__ memory", total - limit, total);
}

const WlRule wl_rule_constant_limit = {
    .id = "constant-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_CONSTANT,
               .fires = crosses_constant_limit,
               .explain = explain_constants}},
};

/* An SM hands out whole warps. */
static gint64 bounded_blocks_per_sm(const WlSubject *subject)
{
    return MIN(subject->target->warps_per_sm / wl_warps(subject->kernel->max_threads),
               subject->target->blocks_per_sm);
}

static gboolean bounds_are_ignored(const WlSubject *subject)
{
    return subject->kernel->max_threads > 0 &&
           MAX(subject->kernel->min_blocks, 1) > bounded_blocks_per_sm(subject);
}

static void explain_bounds(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const gint64 blocks = MAX(subject->kernel->min_blocks, 1);
    const gint64 threads = wl_warps(subject->kernel->max_threads) * WL_WARP_SIZE;
    if (blocks * threads > target->warps_per_sm * WL_WARP_SIZE)
        wl_say(draft,
               "__launch_bounds__ asks for %jd x %jd = %jd threads per SM; %s holds %jd, so the "
               "compiler ignores it",
               blocks, threads, blocks * threads, target->name,
               target->warps_per_sm * WL_WARP_SIZE);
    else
        wl_say(draft,
               "__launch_bounds__ asks for %jd blocks per SM; %s holds %jd, so the compiler "
               "ignores it",
               blocks, target->name, target->blocks_per_sm);
    if (bounded_blocks_per_sm(subject) > 0)
        wl_cure(draft, "for %s, ask for at most %s; the bound may depend on __CUDA_ARCH__",
                target->name, wl_phrase_count(draft, bounded_blocks_per_sm(subject), "block"));
    else
        wl_cure(draft, "bound the block at %jd threads or fewer", target->max_threads_per_block);
}

const WlRule wl_rule_launch_bounds_ignored = {
    .id = "launch-bounds-ignored",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_KERNEL, .fires = bounds_are_ignored, .explain = explain_bounds}},
};
