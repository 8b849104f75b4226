/* Accesses that the lanes of a warp make slow. The first warp of the first block stands for all. */

#include "launch/execution.h"
#include "rules/core/rule.h"

#include <stdlib.h>

enum {
    SECTOR_BYTES = 32,
    BANKS = 32,
    BANK_BYTES = 4,
    SLOW = 8,
    FEWEST_LANES = 16,
    MOST_WEIGHED = 96
};

/* How many times the least cost the access of these sorted offsets has. */
typedef guint (*Cost)(const gint64 *offsets, guint count, gint64 size);

static int ascending(const void *a, const void *b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static guint cost_of(WlExecution *x, const WlEvent *access, guint lanes, Cost cost)
{
    const WlActivity *activity = wl_activity_of(x, access);
    const WlOffsets offsets = wl_offsets_of(x, access);
    gint64 sorted[WL_WARP_SIZE];
    guint count = 0;
    for (guint t = 0; t < MIN(x->threads, lanes); t++)
        count += activity->threads[t] != WL_NO && wl_offset_of(&offsets, t, &sorted[count]) &&
                 sorted[count] >= 0;
    qsort(sorted, count, sizeof *sorted, ascending);
    return count >= MIN(FEWEST_LANES, lanes) ? cost(sorted, count, access->size) : 1;
}

/* The first slow access, if they make up at least one in `share`; else NULL. */
static const WlEvent *main_offender(WlExecution *x, gboolean is_shared, Cost cost, guint share,
                                    guint *worst)
{
    const WlEvent *first = NULL;
    guint weighed = 0, slow = 0;
    for (const WlEvent *event = x ? x->events : NULL;
         x && event < x->events + x->event_count && weighed < MOST_WEIGHED; event++) {
        if (!wl_is_access(event) || event->flags & WL_EVENT_UNSURE || event->size > 16 ||
            event->object->kind == WL_OBJECT_LOCAL || event->object->read_only ||
            wl_is_shared(event->object) != is_shared || !wl_activity_of(x, event)->yes)
            continue;
        /* Wide accesses of shared memory are served for a part of the warp at a time. */
        const guint times =
            cost_of(x, event,
                    is_shared ? WL_WARP_SIZE * BANK_BYTES / (guint)MAX(event->size, BANK_BYTES)
                              : WL_WARP_SIZE,
                    cost);
        weighed++;
        slow += times >= SLOW;
        if (times >= SLOW && !first) {
            first = event;
            *worst = times;
        }
    }
    return slow * share >= weighed ? first : NULL;
}

static guint sectors_over_need(const gint64 *offsets, guint count, gint64 size)
{
    guint sectors = 1, elements = 1;
    for (guint i = 1; i < count; i++) {
        sectors += offsets[i] / SECTOR_BYTES != offsets[i - 1] / SECTOR_BYTES;
        elements += offsets[i] != offsets[i - 1];
    }
    return sectors / (guint)((elements * size + SECTOR_BYTES - 1) / SECTOR_BYTES);
}

static void examine_sectors(WlLaunchCase *c)
{
    WlExecution *x = wl_execute_first(c, wl_sample(c, WL_SAMPLE_ROUND));
    guint times = 0;
    const WlEvent *access = main_offender(x, FALSE, sectors_over_need, 2, &times);
    if (access)
        wl_verdict_cure(
            c->verdicts,
            wl_verdict(c->verdicts, WL_LEVEL_ADVICE, access->site,
                       "%sthe lanes of a warp spread this access of '%s' over %u times the sectors "
                       "that they need",
                       wl_words_for_setting(x), wl_words_for_object(x, access->object), times),
            "let threadIdx.x pick neighbouring elements, or stage the data through shared memory");
}

const WlRule wl_rule_uncoalesced = {
    .id = "uncoalesced",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_sectors,
    .runs_kernel = TRUE,
};

static guint words_in_one_bank(const gint64 *offsets, guint count, G_GNUC_UNUSED gint64 size)
{
    guint words[BANKS] = {0}, most = 0;
    for (guint i = 0; i < count; i++) {
        guint *bank = &words[offsets[i] / BANK_BYTES % BANKS];
        *bank += i == 0 || offsets[i] / BANK_BYTES != offsets[i - 1] / BANK_BYTES;
        most = MAX(most, *bank);
    }
    return most;
}

static void examine_banks(WlLaunchCase *c)
{
    WlExecution *x =
        c->summary->threads_interact ? wl_execute_first(c, wl_sample(c, WL_SAMPLE_ROUND)) : NULL;
    guint ways = 0;
    const WlEvent *access = main_offender(x, TRUE, words_in_one_bank, 3, &ways);
    if (access)
        wl_verdict_cure(
            c->verdicts,
            wl_verdict(
                c->verdicts, WL_LEVEL_ADVICE, access->site,
                "%s%u lanes of a warp meet in one bank of '%s', and are served one after another",
                wl_words_for_setting(x), ways, wl_words_for_object(x, access->object)),
            "pad each row by one element and index it with that pitch, or let threadIdx.x pick "
            "neighbouring elements");
}

const WlRule wl_rule_bank_conflict = {
    .id = "bank-conflict",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_banks,
    .runs_kernel = TRUE,
};
