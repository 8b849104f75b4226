/* Lanes, warp slots and SMs that a launch leaves idle. */
#include "rules/core/draft.h"
#include "rules/core/usage.h"

enum {
    MANY_BLOCKS = 32, /* a smaller grid does not fill a GPU, whatever its blocks are like */
    FEW_WAVES = 4,    /* with more, a short last wave costs little */
};

static gboolean is_padded(const WlSubject *subject)
{
    const WlRange threads = subject->way->threads.range;
    if (threads.max <= 0 || threads.max > subject->target->max_threads_per_block)
        return FALSE;
    const gint64 lanes = wl_warps(threads.max) * WL_WARP_SIZE;
    return wl_warps(MAX(threads.min, 1)) == wl_warps(threads.max) &&
           4 * (lanes - threads.max) >= lanes;
}

static gboolean pads_many_blocks(const WlSubject *subject)
{
    return is_padded(subject) && subject->way->blocks.max >= MANY_BLOCKS;
}

static void explain_padding(const WlSubject *subject, WlDraft *draft)
{
    const WlRange threads = subject->way->threads.range;
    const gint64 lanes = wl_warps(threads.max) * WL_WARP_SIZE;
    wl_say(draft, "block of %s%s leaves %jd of %jd lanes idle",
           wl_range_is_exact(threads) ? "" : "at most ",
           wl_phrase_count(draft, threads.max, "thread"), lanes - threads.max, lanes);
    wl_note_axes(draft, subject->way->block);
    wl_cure(draft,
            "make the block a multiple of 32 threads, such as %jd or 128; a block can take "
            "several rows or items",
            lanes);
}

const WlRule wl_rule_partial_warp = {
    .id = "partial-warp",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = pads_many_blocks, .explain = explain_padding}},
    .has_shape = is_padded,
};

static WlOccupancy occupancy_of(const WlSubject *subject, WlBlockUse *use)
{
    return wl_best_occupancy(subject->way, subject->kernel, subject->target, use);
}

static gboolean is_held_down(const WlSubject *subject)
{
    WlBlockUse use;
    const WlOccupancy occupancy = occupancy_of(subject, &use);
    if (!occupancy.blocks_per_sm || occupancy.fraction >= subject->request->settings->min_occupancy)
        return FALSE;
    const WlBlockUse bare = {.threads = use.threads};
    return wl_occupancy(subject->target, bare).blocks_per_sm > occupancy.blocks_per_sm;
}

static gboolean author_chose_it(const WlSubject *subject)
{
    return subject->kernel->max_threads || subject->kernel->max_registers ||
           subject->way->opt_in != WL_UNKNOWN || wl_way_is(subject, WL_CASE_BLOCK_FROM_DEVICE);
}

static gboolean occupancy_is_low(const WlSubject *subject)
{
    const gint64 sms = subject->target->sms;
    return subject->request->unit->target_origin != WL_TARGETS_BUILD_FILE && subject->kernel &&
           !author_chose_it(subject) && subject->way->blocks.max >= (sms ? sms + 1 : MANY_BLOCKS) &&
           is_held_down(subject);
}

static gboolean reaches_threshold(const WlSubject *subject, WlBlockUse use)
{
    return wl_occupancy(subject->target, use).fraction >= subject->request->settings->min_occupancy;
}

/* Lowers `*amount`, a field of `use`, to the most that reaches the threshold, or else to 0. */
static void shrink_to_threshold(const WlSubject *subject, WlBlockUse *use, gint64 *amount)
{
    gint64 enough = 0, too_much = *amount;
    while (too_much - enough > 1) {
        *amount = enough + (too_much - enough) / 2;
        if (reaches_threshold(subject, *use))
            enough = *amount;
        else
            too_much = *amount;
    }
    *amount = enough;
}

static void cure_occupancy(const WlSubject *subject, WlDraft *draft, WlBlockUse use,
                           gboolean by_shared)
{
    gint64 *amount = by_shared ? &use.shared : &use.registers;
    const double percent = 100 * subject->request->settings->min_occupancy;
    const char *otherwise = "if few warps are intended, say so with __launch_bounds__";
    shrink_to_threshold(subject, &use, amount);
    if (*amount == 0)
        wl_cure(draft, "use more threads per block; %s", otherwise);
    else if (by_shared)
        wl_cure(draft,
                "to reach %.0f%%, cut to %jd bytes per block, or use more threads for the same "
                "bytes; %s",
                percent, *amount, otherwise);
    else
        wl_cure(
            draft,
            "%jd registers would reach %.0f%%: hold the compiler to them with __launch_bounds__",
            *amount, percent);
}

static void explain_occupancy(const WlSubject *subject, WlDraft *draft)
{
    WlBlockUse use;
    const WlOccupancy occupancy = occupancy_of(subject, &use);
    const gboolean by_shared = (occupancy.limited_by & WL_LIMITED_BY_SHARED) != 0;
    const char *cost = by_shared
                           ? wl_phrase(draft, "%jd bytes of shared memory per block", use.shared)
                           : wl_phrase(draft, "%jd registers per thread", use.registers);
    wl_say(draft, "%s hold occupancy on %s to %s%jd%%: %s of %jd threads, %jd of %jd warps", cost,
           subject->target->name, use.registers ? "" : "at most ",
           100 * occupancy.warps_per_sm / subject->target->warps_per_sm,
           wl_phrase_count(draft, occupancy.blocks_per_sm, "block"), use.threads,
           occupancy.warps_per_sm, subject->target->warps_per_sm);
    if (by_shared) {
        wl_note_pieces(draft, subject->kernel->shared);
        wl_note_steps(draft, subject->way->dynamic_shared.trail);
    } else {
        wl_note(draft, subject->kernel->place, "ptxas reports %jd registers for this kernel",
                use.registers);
    }
    cure_occupancy(subject, draft, use, by_shared);
}

const WlRule wl_rule_low_occupancy = {
    .id = "low-occupancy",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = occupancy_is_low, .explain = explain_occupancy}},
    .has_shape = is_held_down,
};

/* The blocks that run at once; 0 if that is not known. */
static gint64 wave_of(const WlSubject *subject)
{
    if (!wl_range_is_exact(subject->way->threads.range))
        return 0;
    return occupancy_of(subject, NULL).blocks_per_sm * subject->target->sms;
}

static gboolean underfills(const WlSubject *subject)
{
    const WlCase *way = subject->way;
    const gint64 blocks = way->blocks.min;
    if (!subject->target->sms || !wl_range_is_exact(way->blocks) || blocks <= 0)
        return FALSE;
    if (blocks < subject->target->sms)
        return blocks > 1 || way->threads.range.max > 1;
    const gint64 wave = wave_of(subject);
    return blocks > wave && blocks < FEW_WAVES * wave && blocks % wave &&
           4 * (blocks % wave) < wave;
}

static void explain_underfill(const WlSubject *subject, WlDraft *draft)
{
    const WlTarget *target = subject->target;
    const gint64 blocks = subject->way->blocks.min, wave = MAX(wave_of(subject), 1);
    wl_note_axes(draft, subject->way->grid);
    if (blocks < target->sms) {
        wl_say(draft, "grid of %s leaves %jd of the %u SMs of %s idle",
               wl_phrase_count(draft, blocks, "block"), target->sms - blocks, target->sms,
               target->name);
        wl_cure(draft, "split the work into at least %u blocks", target->sms);
    } else {
        wl_say(draft, "grid of %jd blocks ends in a wave of %jd; %s can run up to %jd at once",
               blocks, blocks % wave, target->name, wave);
        wl_cure(draft, "launch %jd blocks and loop in the kernel, or use many more, smaller blocks",
                blocks / wave * wave);
    }
}

const WlRule wl_rule_grid_underfill = {
    .id = "grid-underfill",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = underfills, .explain = explain_underfill}},
    .has_shape = underfills,
};
