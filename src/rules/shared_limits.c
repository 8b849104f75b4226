/* How much shared memory a block may have. */
#include "rules/core/draft.h"
#include "rules/core/fixes.h"
#include "rules/core/usage.h"

static gint64 fixed_bytes(const WlSubject *subject)
{
    return wl_sure_fixed_shared(subject->kernel, subject->target);
}

static gboolean static_is_over(const WlSubject *subject)
{
    return fixed_bytes(subject) > wl_target_static_shared_limit(subject->target);
}

static void explain_static(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const gint64 bytes = wl_likely_fixed_shared(subject->kernel, target);
    const gint64 limit = wl_target_static_shared_limit(target);
    wl_say(draft, "kernel '%s' has %jd bytes of static shared memory; %s allows %jd",
           wl_text(subject, subject->kernel->name), bytes, target->name, limit);
    wl_note_pieces(draft, subject->kernel->shared);
    if (target->arch < 200)
        wl_note(draft, subject->place, "on this target, the parameters count too");
    if (bytes <= target->smem_per_block_optin)
        wl_cure(draft,
                "use %jd bytes less, or make the arrays extern __shared__ and opt in with "
                "cudaFuncSetAttribute, which allows %jd",
                bytes - limit, target->smem_per_block_optin);
    else
        wl_cure(draft, "use %jd bytes less", bytes - limit);
}

const WlRule wl_rule_shared_static_limit = {
    .id = "shared-static-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_KERNEL, .fires = static_is_over, .explain = explain_static},
              {.about = WL_ABOUT_LAUNCH, .fires = static_is_over}},
    .replaces = WL_ONLY(shared_dynamic_limit) | WL_ONLY(shared_opt_in) |
                WL_ONLY(shared_dynamic_missing) | WL_ONLY(shared_dynamic_short) |
                WL_ONLY(shared_index_overflow) | WL_ONLY(shared_unbounded) |
                WL_ONLY(shared_dynamic_unused),
};

/* The most dynamic bytes that any opt-in can give. */
static gint64 dynamic_room(const WlSubject *subject)
{
    return MAX(subject->target->smem_per_block_optin - fixed_bytes(subject), 0);
}

static gboolean exceeds_room(const WlSubject *subject, WlRange bytes)
{
    return bytes.min > dynamic_room(subject) || bytes.max < 0;
}

/* An opt-in for the launch's kernel that the target refuses, or NULL. */
static const WlOptIn *refused_opt_in(const WlSubject *subject, gboolean with_fallback)
{
    GArray *opt_ins = subject->facts->opt_ins;
    WL_FOR_EACH(const WlOptIn, opt_in, opt_ins, wl_span_all(opt_ins))
        if (subject->kernel && opt_in->kernel == subject->way->kernel &&
            opt_in->targets & subject->target_bit && !opt_in->has_fallback == !with_fallback &&
            exceeds_room(subject, opt_in->bytes.range))
            return opt_in;
    return NULL;
}

static gboolean launch_is_over(const WlSubject *subject)
{
    return exceeds_room(subject, subject->way->dynamic_shared.range) &&
           !refused_opt_in(subject, TRUE);
}

static gboolean opt_in_is_over(const WlSubject *subject)
{
    return exceeds_room(subject, subject->opt_in->bytes.range) && !subject->opt_in->has_fallback &&
           !static_is_over(subject);
}

/* `65600 bytes of shared memory per block (64 static + 65536 dynamic)` */
static const char *phrase_total(const WlSubject *subject, WlDraft *draft, WlRange dynamic)
{
    const gint64 fixed = fixed_bytes(subject);
    const char *least = wl_range_is_exact(dynamic) ? "" : "at least ";
    if (!fixed)
        return wl_phrase(draft, "%s%jd bytes of shared memory per block", least, dynamic.min);
    return wl_phrase(draft, "%s%ju bytes of shared memory per block (%jd static + %jd dynamic)",
                     least, (guint64)fixed + dynamic.min, fixed, dynamic.min);
}

static void note_bytes(const WlSubject *subject, WlDraft *draft, const WlOperand *dynamic)
{
    wl_note_steps(draft, dynamic->trail);
    if (subject->kernel)
        wl_note_pieces(draft, subject->kernel->shared);
}

static void explain_excess(const WlSubject *subject, WlDraft *draft, const char *demand,
                           const WlOperand *bytes)
{
    const WlTarget *target = subject->target;
    note_bytes(subject, draft, bytes);
    if (bytes->range.max < 0) {
        wl_say(draft, "%s a negative size of shared memory: %s bytes", demand,
               wl_phrase_range(draft, bytes->range));
        wl_cure(draft, "compute the size in size_t, and keep it from 0 to %jd bytes",
                dynamic_room(subject));
        return;
    }
    wl_say(draft, "%s %s; %s allows %jd", demand, phrase_total(subject, draft, bytes->range),
           target->name, target->smem_per_block_optin);
    wl_cure(draft,
            "for %s, use %jd bytes less, or choose the size from the device's "
            "cudaDevAttrMaxSharedMemoryPerBlockOptin%s",
            target->name, bytes->range.min - dynamic_room(subject),
            fixed_bytes(subject) ? " less the static bytes" : "");
}

static void explain_launch(const WlSubject *subject, WlDraft *draft)
{
    explain_excess(subject, draft, "launch needs", &subject->way->dynamic_shared);
}

static void explain_opt_in(const WlSubject *subject, WlDraft *draft)
{
    explain_excess(subject, draft, "opt-in asks for", &subject->opt_in->bytes);
}

const WlRule wl_rule_shared_dynamic_limit = {
    .id = "shared-dynamic-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = launch_is_over, .explain = explain_launch},
              {.about = WL_ABOUT_OPT_IN, .fires = opt_in_is_over, .explain = explain_opt_in}},
    .replaces = WL_ONLY(shared_dynamic_short) | WL_ONLY(shared_unbounded),
    .rests_on = wl_on_bytes,
};

/* A kernel whose static bytes pass the usual limit, as an `a` target lets them, needs no opt-in. */
static gboolean fits_without_opt_in(const WlSubject *subject)
{
    const gint64 limit = subject->target->smem_per_block_static;
    return subject->way->dynamic_shared.range.min <= limit - fixed_bytes(subject) ||
           wl_likely_fixed_shared(subject->kernel, subject->target) > limit;
}

static gboolean lacks_opt_in(const WlSubject *subject)
{
    const WlRange bytes = subject->way->dynamic_shared.range;
    if (bytes.min <= 0 || exceeds_room(subject, bytes))
        return FALSE;
    if (subject->way->opt_in != WL_UNKNOWN)
        return bytes.min > subject->way->opt_in;
    /* A kernel with no definition may be opted in where it is defined, and an opt-in that is
     * refused has a finding of its own. */
    return subject->kernel && !fits_without_opt_in(subject) && !refused_opt_in(subject, FALSE) &&
           !refused_opt_in(subject, TRUE);
}

static void explain_missing_opt_in(const WlSubject *subject, WlDraft *draft)
{
    const WlCase *way = subject->way;
    const char *kernel = wl_text(subject, way->kernel_name);
    const char *bytes = wl_phrase_range(draft, way->dynamic_shared.range);
    note_bytes(subject, draft, &way->dynamic_shared);
    if (way->opt_in != WL_UNKNOWN) {
        wl_say(draft, "launch gives %s bytes of dynamic shared memory; the opt-in allows %jd",
               bytes, way->opt_in);
        wl_note(draft, way->opt_in_place, "this opt-in sets the limit of '%s' to %jd bytes", kernel,
                way->opt_in);
        wl_cure(draft, "raise the opt-in to %s bytes", bytes);
        return;
    }
    wl_say(draft, "launch needs %s; without an opt-in, %s allows %jd",
           phrase_total(subject, draft, way->dynamic_shared.range), subject->target->name,
           subject->target->smem_per_block_static);
    wl_note(draft, way->opt_in_place, "this opt-in does not run for '%s' before the launch",
            kernel);
    wl_cure(draft,
            "before the launch, call cudaFuncSetAttribute(%s, "
            "cudaFuncAttributeMaxDynamicSharedMemorySize, %s)",
            kernel, wl_range_is_exact(way->dynamic_shared.range) ? bytes : "bytes");
    wl_fix_opt_in(subject, draft);
}

const WlRule wl_rule_shared_opt_in = {
    .id = "shared-opt-in",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = lacks_opt_in, .explain = explain_missing_opt_in}},
    .rests_on = wl_on_bytes,
    .replaces = WL_ONLY(shared_unbounded),
};
