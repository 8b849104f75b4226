/* Data that lives in local memory instead of registers. */
#include "rules/core/draft.h"

#include <math.h>

static gboolean has_ptxas_figures(const WlKernel *kernel)
{
    return kernel->registers != WL_UNKNOWN;
}

static gboolean is_worth_reporting(const WlSubject *subject)
{
    const WlSpill *spill = subject->spill;
    const WlKernel *kernel = subject->kernel;
    /* A debug build keeps everything in memory, and a frame past the limit is an error already. */
    if (spill->library || spill->cause == WL_SPILL_DEBUG ||
        spill->bytes < subject->request->settings->spill_bytes ||
        kernel->sure_frame > subject->target->local_per_thread)
        return FALSE;
    /* A log overrules the prediction, and its register spills sit on the kernel. */
    return !has_ptxas_figures(kernel) ||
           (spill->cause != WL_SPILL_REGISTERS && kernel->frame >= spill->bytes);
}

/* The driver reserves a frame for every thread that can be resident, whatever the launch. */
static void note_frame(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const gint64 frame = subject->kernel->frame, threads = target->warps_per_sm * WL_WARP_SIZE;
    if (!target->sms || frame <= 0)
        return;
    wl_note(draft, subject->kernel->place,
            "on %s, the frame reserves %.0f MiB of device memory: %jd bytes x %jd threads x %u SMs",
            target->name, ceil((double)frame * threads * target->sms / (1 << 20)), frame, threads,
            target->sms);
}

static const char *phrase_cause(const WlSubject *subject, WlDraft *draft)
{
    const WlSpill *spill = subject->spill;
    switch ((WlSpillCause)spill->cause) {
    case WL_SPILL_LOOP:
        return "it is indexed in a loop that is not unrolled";
    case WL_SPILL_ESCAPES:
        return spill->callee ? wl_phrase(draft, "its address is passed to '%s'",
                                         wl_text(subject, spill->callee))
                             : "its address escapes";
    case WL_SPILL_REGISTERS:
        return wl_phrase(draft, "it does not fit the budget of %u registers",
                         spill->register_budget);
    case WL_SPILL_INDEXED:
    case WL_SPILL_DEBUG:
        break;
    }
    return spill->parameter ? "it is written, and indexed at run time"
                            : "it is indexed at run time";
}

static void say_spill(const WlSubject *subject, WlDraft *draft, const char *fate)
{
    const WlSpill *spill = subject->spill;
    const WlKernel *kernel = subject->kernel;
    const char *cause = phrase_cause(subject, draft);
    const char *total = kernel->frame > 0 ? wl_phrase(draft, "; the frame of '%s' is %jd bytes",
                                                      wl_text(subject, kernel->name), kernel->frame)
                                          : "";
    wl_say(draft, "'%s' (%jd bytes per thread) %s local memory, because %s%s",
           wl_text(subject, spill->name), spill->bytes, fate, cause, total);
    wl_note(draft, spill->cause_place, "%s here", cause);
    note_frame(subject, draft);
    wl_set_bytes(draft, spill->bytes);
}

static gboolean local_spills(const WlSubject *subject)
{
    return !subject->spill->parameter && is_worth_reporting(subject);
}

static const char *cure_of(const WlSubject *subject)
{
    const WlSpill *spill = subject->spill;
    if (spill->bytes > subject->target->regs_per_thread * 4)
        return "it is larger than a thread's registers: make it smaller, or share it between "
               "threads in shared or global memory";
    switch ((WlSpillCause)spill->cause) {
    case WL_SPILL_LOOP:
        return "give the loop a constant bound and #pragma unroll, or use shared memory";
    case WL_SPILL_ESCAPES:
        return "let the callee be inlined, and keep the address out of memory";
    case WL_SPILL_REGISTERS:
        return "make it smaller, or allow more registers: relax __launch_bounds__, __maxnreg__ or "
               "-maxrregcount";
    case WL_SPILL_INDEXED:
    case WL_SPILL_DEBUG:
        break;
    }
    return "make every index a constant, as in an unrolled loop that compares its counter with the "
           "index, or use shared memory";
}

static void explain_local(const WlSubject *subject, WlDraft *draft)
{
    say_spill(subject, draft,
              subject->spill->cause == WL_SPILL_REGISTERS ? "spills to" : "lives in");
    wl_cure(draft, "%s", cure_of(subject));
}

static gboolean registers_spill(const WlSubject *subject)
{
    const gint64 bytes = MAX(subject->kernel->spill_stores, subject->kernel->spill_loads);
    return bytes > 0 && bytes >= subject->request->settings->spill_bytes;
}

static void explain_registers(const WlSubject *subject, WlDraft *draft)
{
    const WlKernel *kernel = subject->kernel;
    wl_say(draft,
           "kernel '%s' spills registers on %s: ptxas reports %d bytes of spill stores and %d of "
           "spill loads at %d registers, in a frame of %jd bytes",
           wl_text(subject, kernel->name), subject->target->name, kernel->spill_stores,
           kernel->spill_loads, kernel->registers, kernel->frame);
    note_frame(subject, draft);
    wl_cure(draft, "keep fewer values live at once, or allow more registers: relax "
                   "__launch_bounds__, __maxnreg__ or -maxrregcount");
}

const WlRule wl_rule_local_spill = {
    .id = "local-spill",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_SPILL, .fires = local_spills, .explain = explain_local},
              {.about = WL_ABOUT_KERNEL, .fires = registers_spill, .explain = explain_registers}},
};

static gboolean parameter_is_copied(const WlSubject *subject)
{
    return subject->spill->parameter && is_worth_reporting(subject);
}

static void explain_parameter(const WlSubject *subject, WlDraft *draft)
{
    say_spill(subject, draft, "is copied to");
    wl_cure(draft,
            "declare it const __grid_constant__, and keep what changes in separate variables");
}

const WlRule wl_rule_param_local_copy = {
    .id = "param-local-copy",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_SPILL,
               .fires = parameter_is_copied,
               .explain = explain_parameter}},
};
