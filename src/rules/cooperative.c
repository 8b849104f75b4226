/* Launches whose blocks must all be resident at once. */
#include "launch/execution.h"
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

static const WlEvent *grid_sync_in(WlExecution *x, gboolean surely)
{
    for (guint i = 0; x && i < x->event_count; i++) {
        const WlActivity *activity =
            x->events[i].kind == WL_EVENT_GRID_SYNC ? wl_activity_of(x, &x->events[i]) : NULL;
        if (activity && (activity->yes || (activity->maybe && !surely)))
            return &x->events[i];
    }
    return NULL;
}

/* The kernel may be told at run time whether to synchronise, by a value that is then 0 or 1. */
static gboolean always_synchronises(WlLaunchCase *c, const WlSample *round)
{
    const GPtrArray *inputs = wl_inputs_of(c);
    for (guint i = 0; i <= 2 * inputs->len; i++) {
        const WlSample *sample =
            i == 0 ? round : wl_sample_changing(c, round, inputs->pdata[(i - 1) / 2], i % 2);
        if (sample && !grid_sync_in(wl_execute_first(c, sample), TRUE))
            return FALSE;
    }
    return TRUE;
}

static void examine_missing(WlLaunchCase *c)
{
    const WlSample *round = wl_sample(c, WL_SAMPLE_ROUND);
    const WlEvent *sync =
        c->summary->threads_interact &&
                !(c->row->flags & (WL_CASE_COOPERATIVE | WL_CASE_MAYBE_COOPERATIVE))
            ? grid_sync_in(wl_execute_first(c, round), FALSE)
            : NULL;
    if (!sync)
        return;
    WlVerdict *verdict = wl_verdict(
        c->verdicts, always_synchronises(c, round) ? WL_LEVEL_ERROR : WL_LEVEL_WARNING,
        WL_AT_LAUNCH, "kernel '%s' synchronises the whole grid, but the launch is not cooperative",
        wl_kernel_name(c));
    wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, sync->site), FALSE,
                    "the grid is synchronised here");
    wl_verdict_cure(
        c->verdicts, verdict,
        "launch it with cudaLaunchCooperativeKernel, or with cudaLaunchAttributeCooperative");
}

const WlRule wl_rule_cooperative_missing = {
    .id = "cooperative-missing",
    .level = WL_LEVEL_ERROR,
    .examine = examine_missing,
    .runs_kernel = TRUE,
};
