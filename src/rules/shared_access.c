/* How a kernel's accesses fit the shared memory that it has. */
#include "rules/core/draft.h"
#include "rules/core/fixes.h"

static void note_access(const WlSubject *subject, WlDraft *draft, const WlOverrun *overrun)
{
    const guint32 *thread = overrun->thread;
    const char *who = thread[1] || thread[2]
                          ? wl_phrase(draft, "(%u, %u, %u)", thread[0], thread[1], thread[2])
                          : wl_phrase(draft, "%u", thread[0]);
    wl_note(draft, overrun->place, "thread %s accesses '%s' up to byte %jd here%s", who,
            wl_text(subject, overrun->array), overrun->end,
            overrun->example ? "; the figures are those of one input, and every input overruns"
                             : "");
}

static gboolean gives_no_bytes(const WlSubject *subject)
{
    return subject->way->dynamic_shared.range.max == 0;
}

static gboolean bytes_are_missing(const WlSubject *subject)
{
    return subject->way->dynamic_overrun.place.line && gives_no_bytes(subject);
}

static void explain_missing(const WlSubject *subject, WlDraft *draft)
{
    const WlOverrun *access = &subject->way->dynamic_overrun;
    const char *array = wl_text(subject, access->array);
    wl_say(draft, "kernel '%s' uses the extern __shared__ array '%s'; the launch gives it 0 bytes",
           wl_text(subject, subject->way->kernel_name), array);
    wl_note(draft, access->place, "'%s' is accessed here", array);
    wl_note_steps(draft, subject->way->dynamic_shared.trail);
    wl_cure(draft, "give the size of '%s', in bytes, as the launch's %s", array,
            subject->launch->syntax == WL_LAUNCH_CHEVRONS ? "third operand"
                                                          : "dynamic shared size");
}

const WlRule wl_rule_shared_dynamic_missing = {
    .id = "shared-dynamic-missing",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = bytes_are_missing, .explain = explain_missing}},
    .rests_on = wl_on_bytes,
};

static gboolean bytes_are_short(const WlSubject *subject)
{
    return subject->way->dynamic_overrun.place.line && !gives_no_bytes(subject);
}

static void explain_short(const WlSubject *subject, WlDraft *draft)
{
    const WlOverrun *overrun = &subject->way->dynamic_overrun;
    wl_say(draft, "kernel '%s' reaches %jd bytes into dynamic shared memory; the launch gives %jd",
           wl_text(subject, subject->way->kernel_name), overrun->end, overrun->size);
    note_access(subject, draft, overrun);
    wl_note_steps(draft, subject->way->dynamic_shared.trail);
    if (overrun->elements_for_bytes) {
        wl_cure(draft, "the size counts elements, not bytes: multiply it by sizeof(%s)",
                wl_text(subject, overrun->element_type));
        wl_fix_elements_for_bytes(subject, draft);
    } else {
        wl_cure(draft, "give the launch all the bytes that the kernel indexes, or guard the index");
    }
}

const WlRule wl_rule_shared_dynamic_short = {
    .id = "shared-dynamic-short",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = bytes_are_short, .explain = explain_short}},
    .rests_on = wl_on_all_operands,
};

static gboolean index_overflows(const WlSubject *subject)
{
    return subject->way->static_overrun.place.line != 0;
}

static void explain_overflow(const WlSubject *subject, WlDraft *draft)
{
    const WlOverrun *overrun = &subject->way->static_overrun;
    const char *array = wl_text(subject, overrun->array);
    const gint64 element = MAX(overrun->element_bytes, 1);
    wl_say(draft,
           "with a block of %s threads, kernel '%s' reaches element %jd of the shared array '%s', "
           "which has %jd",
           wl_phrase_shape(draft, subject->way->block), wl_text(subject, subject->way->kernel_name),
           (overrun->end - 1) / element, array, overrun->size / element);
    note_access(subject, draft, overrun);
    wl_note_axes(draft, subject->way->block);
    wl_cure(draft,
            "size '%s' for this block, launch the block that it is sized for, or guard the index",
            array);
}

const WlRule wl_rule_shared_index_overflow = {
    .id = "shared-index-overflow",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = index_overflows, .explain = explain_overflow}},
    .rests_on = wl_on_all_operands,
};

static gboolean bytes_are_unused(const WlSubject *subject)
{
    const WlOperand *bytes = &subject->way->dynamic_shared;
    return (bytes->range.min > 0 || bytes->growth.input) && subject->kernel &&
           !(subject->kernel->flags &
             (WL_KERNEL_DECLARES_EXTERN | WL_KERNEL_PARTIAL | WL_KERNEL_PATTERN));
}

static void explain_unused(const WlSubject *subject, WlDraft *draft)
{
    const WlRange bytes = subject->way->dynamic_shared.range;
    wl_say(draft,
           "launch gives %sdynamic shared memory to '%s', which has no extern __shared__ array",
           bytes.min > 0 ? wl_phrase(draft, "%s bytes of ", wl_phrase_range(draft, bytes)) : "",
           wl_text(subject, subject->kernel->name));
    wl_note_steps(draft, subject->way->dynamic_shared.trail);
    wl_note_pieces(draft, subject->kernel->shared);
    wl_cure(draft, "pass 0: static arrays are reserved without being asked for");
}

const WlRule wl_rule_shared_dynamic_unused = {
    .id = "shared-dynamic-unused",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = bytes_are_unused, .explain = explain_unused}},
};
