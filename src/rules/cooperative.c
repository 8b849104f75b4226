/* Launches whose blocks must all be resident at once. */
#include "rules/core/draft.h"
#include "rules/core/usage.h"

/* The smallest block that the case allows is the one of which an SM holds most. */
static gint64 most_blocks_per_sm(const WlSubject *subject)
{
    const WlCase *way = subject->way;
    const WlBlockUse use = {
        .threads = CLAMP(way->threads.range.min, 1, G_MAXINT32),
        .registers = subject->kernel ? MAX(subject->kernel->registers, 0) : 0,
        .shared = wl_sure_fixed_shared(subject->kernel, subject->target) +
                  CLAMP(way->dynamic_shared.range.min, 0, G_MAXUINT32),
    };
    return wl_occupancy(subject->target, use).blocks_per_sm;
}

static gboolean grid_cannot_be_resident(const WlSubject *subject)
{
    if (!wl_way_is(subject, WL_CASE_COOPERATIVE))
        return FALSE;
    const gint64 resident = most_blocks_per_sm(subject) * subject->target->sms;
    return resident > 0 && subject->way->blocks.min > resident;
}

static void explain_limit(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const gint64 per_sm = most_blocks_per_sm(subject);
    wl_say(draft, "cooperative launch has %s blocks; %s holds at most %u SMs x %jd = %jd",
           wl_phrase_range(draft, subject->way->blocks), target->name, target->sms, per_sm,
           per_sm * target->sms);
    wl_note_axes(draft, subject->way->grid);
    wl_cure(draft, "size the grid as the SM count times "
                   "cudaOccupancyMaxActiveBlocksPerMultiprocessor, and loop in the kernel");
}

const WlRule wl_rule_cooperative_limit = {
    .id = "cooperative-limit",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH,
               .fires = grid_cannot_be_resident,
               .explain = explain_limit}},
    .rests_on = wl_on_all_operands,
};

static gboolean is_not_cooperative(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_SYNCS_GRID) &&
           !wl_way_is(subject, WL_CASE_COOPERATIVE | WL_CASE_MAYBE_COOPERATIVE);
}

static void explain_missing(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft, "kernel '%s' synchronises the whole grid, but the launch is not cooperative",
           wl_text(subject, subject->way->kernel_name));
    wl_note(draft, subject->way->grid_sync, "the grid is synchronised here");
    wl_cure(draft, "launch it with cudaLaunchCooperativeKernel, or with "
                   "cudaLaunchAttributeCooperative");
}

const WlRule wl_rule_cooperative_missing = {
    .id = "cooperative-missing",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = is_not_cooperative, .explain = explain_missing}},
};
