/* Data that lives in local memory instead of registers. */
#include "rules/core/draft.h"
#include "rules/core/faults.h"

#include <math.h>

enum {
    /* From here up to `spill-bytes`, a spill is advice. */
    LEAST_ADVISED_BYTES = 64,
    MOST_OTHER_ARRAYS = 4,
};

static gboolean is_large_enough(const WlSubject *subject, gint64 bytes)
{
    return bytes > 0 && bytes >= MIN(subject->request->settings->spill_bytes, LEAST_ADVISED_BYTES);
}

static WlLevel level_for(const WlSubject *subject, gint64 bytes)
{
    return bytes >= subject->request->settings->spill_bytes ? WL_LEVEL_WARNING : WL_LEVEL_ADVICE;
}

static gboolean has_ptxas_figures(const WlKernel *kernel)
{
    return kernel->registers != WL_UNKNOWN;
}

static gboolean is_worth_reporting(const WlSubject *subject, const WlSpill *spill)
{
    const WlKernel *kernel = subject->kernel;
    /* A debug build keeps everything in memory, and a frame past the limit has its own rule. */
    if (spill->library || spill->cause == WL_SPILL_DEBUG ||
        kernel->frame > subject->target->local_per_thread)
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

static const char *phrase_cause(const WlSubject *subject, WlDraft *draft, const WlSpill *spill)
{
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

static void say_spill(const WlSubject *subject, WlDraft *draft, const char *fate,
                      const char *others)
{
    const WlSpill *spill = subject->spill;
    const WlKernel *kernel = subject->kernel;
    const char *cause = phrase_cause(subject, draft, spill);
    const char *frame = kernel->frame > 0 ? wl_phrase(draft, "; the frame of '%s' is %jd bytes",
                                                      wl_text(subject, kernel->name), kernel->frame)
                                          : "";
    wl_say(draft, "'%s' (%jd bytes per thread) %s local memory, because %s%s%s",
           wl_text(subject, spill->name), spill->bytes, fate, cause, others, frame);
    wl_note(draft, spill->cause_place, "%s here", cause);
}

/* A comment is consulted first, so that it counts as used while its array is in local memory. */
static gboolean counts_for_kernel(const WlSubject *subject, const WlSpill *spill)
{
    return !spill->parameter && !wl_is_suppressed_at(subject, WL_RULE_local_spill, spill->place) &&
           is_worth_reporting(subject, spill);
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    const WlSpill *left = *(const WlSpill *const *)a, *right = *(const WlSpill *const *)b;
    return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

/* The WlSpills that the kernel's finding stands for, the largest first. Sets their `total`. */
static GPtrArray *arrays_of_kernel(const WlSubject *subject, gint64 *total)
{
    GPtrArray *arrays = g_ptr_array_new();
    *total = 0;
    WL_FOR_EACH(WlSpill, spill, subject->facts->spills, subject->kernel->spills) {
        if (counts_for_kernel(subject, spill)) {
            g_ptr_array_add(arrays, spill);
            *total += spill->bytes;
        }
    }
    g_ptr_array_sort(arrays, largest_first);
    return arrays;
}

static gint64 total_of_kernel(const WlSubject *subject)
{
    gint64 total = 0;
    g_ptr_array_unref(arrays_of_kernel(subject, &total));
    return total;
}

/* A kernel has one finding, on the first of its largest arrays. */
static gboolean local_spills(const WlSubject *subject)
{
    const WlSpill *spill = subject->spill;
    if (!counts_for_kernel(subject, spill))
        return FALSE;
    WL_FOR_EACH(const WlSpill, other, subject->facts->spills, subject->kernel->spills)
        if ((other->bytes > spill->bytes || (other->bytes == spill->bytes && other < spill)) &&
            counts_for_kernel(subject, other))
            return FALSE;
    return is_large_enough(subject, total_of_kernel(subject)) &&
           !wl_is_suppressed_at(subject, WL_RULE_local_spill, subject->kernel->place);
}

static WlLevel level_of_locals(const WlSubject *subject)
{
    return level_for(subject, total_of_kernel(subject));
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

static gboolean has_same_finding(const WlSubject *other)
{
    WlSubject subject = *other;
    WL_FOR_EACH(const WlSpill, spill, subject.facts->spills, subject.kernel->spills) {
        subject.spill = spill;
        if (wl_same_place(spill->place, subject.place) && local_spills(&subject))
            return TRUE;
    }
    return FALSE;
}

/* Instantiations, and kernels that call one function, share a finding. Its size is their largest.
 */
static void note_largest_total(const WlSubject *subject, WlDraft *draft, gint64 total)
{
    GArray *kernels = subject->facts->kernels;
    const WlKernel *largest = subject->kernel;
    WlSubject other = *subject;
    WL_FOR_EACH(const WlKernel, kernel, kernels, wl_span_all(kernels)) {
        other.kernel = kernel;
        if (kernel->targets & subject->target_bit && !(kernel->flags & WL_KERNEL_FOREIGN) &&
            has_same_finding(&other) && total_of_kernel(&other) > total) {
            total = total_of_kernel(&other);
            largest = kernel;
        }
    }
    if (largest != subject->kernel)
        wl_note(draft, largest->place, "in '%s', the total is %jd bytes",
                wl_text(subject, largest->name), total);
    wl_set_bytes(draft, total);
}

static void explain_local(const WlSubject *subject, WlDraft *draft)
{
    gint64 total = 0;
    g_autoptr(GPtrArray) arrays = arrays_of_kernel(subject, &total);
    const char *others = arrays->len > 1
                             ? wl_phrase(draft, "; with %s, that is %jd bytes",
                                         wl_phrase_count(draft, arrays->len - 1, "other"), total)
                             : "";
    say_spill(subject, draft,
              subject->spill->cause == WL_SPILL_REGISTERS ? "spills to" : "lives in", others);
    for (guint i = 1; i < MIN(arrays->len, MOST_OTHER_ARRAYS + 1); i++) {
        const WlSpill *other = arrays->pdata[i];
        wl_note(draft, other->place, "so does '%s' (%jd bytes), because %s",
                wl_text(subject, other->name), other->bytes, phrase_cause(subject, draft, other));
    }
    note_largest_total(subject, draft, total);
    note_frame(subject, draft);
    wl_cure(draft, "%s", cure_of(subject));
}

static gint64 spilled_register_bytes(const WlSubject *subject)
{
    return MAX(subject->kernel->spill_stores, subject->kernel->spill_loads);
}

static gboolean registers_spill(const WlSubject *subject)
{
    return is_large_enough(subject, spilled_register_bytes(subject));
}

static WlLevel level_of_registers(const WlSubject *subject)
{
    return level_for(subject, spilled_register_bytes(subject));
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
    wl_set_bytes(draft, spilled_register_bytes(subject));
    wl_cure(draft, "keep fewer values live at once, or allow more registers: relax "
                   "__launch_bounds__, __maxnreg__ or -maxrregcount");
}

const WlRule wl_rule_local_spill = {
    .id = "local-spill",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_SPILL,
               .fires = local_spills,
               .explain = explain_local,
               .level = level_of_locals},
              {.about = WL_ABOUT_KERNEL,
               .fires = registers_spill,
               .explain = explain_registers,
               .level = level_of_registers}},
};

static gboolean parameter_is_copied(const WlSubject *subject)
{
    return subject->spill->parameter && is_worth_reporting(subject, subject->spill) &&
           is_large_enough(subject, subject->spill->bytes);
}

static WlLevel level_of_parameter(const WlSubject *subject)
{
    return level_for(subject, subject->spill->bytes);
}

static void explain_parameter(const WlSubject *subject, WlDraft *draft)
{
    say_spill(subject, draft, "is copied to", "");
    note_frame(subject, draft);
    wl_set_bytes(draft, subject->spill->bytes);
    wl_cure(draft,
            "declare it const __grid_constant__, and keep what changes in separate variables");
}

const WlRule wl_rule_param_local_copy = {
    .id = "param-local-copy",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_SPILL,
               .fires = parameter_is_copied,
               .explain = explain_parameter,
               .level = level_of_parameter}},
};
