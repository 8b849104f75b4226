/* Values that no thread gave, and that reach global memory all the same. */

#include "launch/execution.h"
#include "rules/core/rule.h"

typedef struct {
    const WlEvent *store;
    guint thread;
    const WlLane *lane;
} Leak;

static gboolean is_graver(const WlLane *lane, const Leak *than)
{
    return !than->store ||
           (than->lane->taint == WL_TAINT_ABSENT_ADDED && lane->taint != WL_TAINT_ABSENT_ADDED);
}

/* The first store of a value from an unwritten cell, or else from an absent lane. */
static Leak find_leak(WlExecution *x, gboolean of_unwritten)
{
    Leak leak = {0};
    WL_FOR_EACH_EVENT(store, x) {
        if (!wl_is_access(store) || !store->value || !wl_is_global(store->object) ||
            !wl_activity_of(x, store)->yes)
            continue;
        const WlActivity *activity = wl_activity_of(x, store);
        const WlLanes values = wl_lanes_of(x, store->value);
        for (guint t = 0; t < x->threads; t++) {
            const WlLane *lane = wl_lane(values, t);
            if (activity->threads[t] == WL_YES && lane->origin &&
                (lane->taint == WL_TAINT_UNWRITTEN) == of_unwritten && is_graver(lane, &leak))
                leak = (Leak){store, t, lane};
        }
    }
    return leak;
}

static void note_leak(WlExecution *x, WlVerdict *verdict, const Leak *leak)
{
    wl_verdict_note(x->c->verdicts, verdict, wl_place_of(x->c->verdicts, leak->store->site), FALSE,
                    "%s stores what comes of it in '%s' here",
                    wl_words_for_thread(x, leak->thread, FALSE),
                    wl_words_for_object(x, leak->store->object));
}

/* A thread that takes another arm may write the cell in time, though that stands later. */
static gboolean is_written_in_other_arm(WlExecution *x, const WlEvent *read, gint64 offset)
{
    const WlEvent *barrier = read;
    while (barrier > x->events && barrier->kind != WL_EVENT_BARRIER)
        barrier--;
    const WlActivity *waiting = wl_activity_of(x, barrier);
    for (const WlEvent *write = read;
         waiting->yes < x->threads && write < x->events + x->event_count; write++) {
        if (write->kind != WL_EVENT_WRITE || write->object != read->object)
            continue;
        const WlOffsets offsets = wl_offsets_of(x, write);
        gint64 written;
        for (guint t = 0; t < x->threads; t++)
            if (waiting->threads[t] != WL_YES && wl_activity_of(x, write)->threads[t] != WL_NO &&
                (!wl_offset_of(&offsets, t, &written) || written == offset))
                return TRUE;
    }
    return FALSE;
}

static Leak unwritten_leak(WlExecution *x)
{
    wl_follow_shared_memory(x);
    return x->has_taint && x->is_complete ? find_leak(x, TRUE) : (Leak){0};
}

static gboolean is_clean_under(WlExecution *x, const WlSample *sample)
{
    const gboolean is_first = x == wl_execute_first(x->c, x->sample);
    WlExecution *other = (is_first ? wl_execute_first : wl_execute_last)(x->c, sample);
    return other && !unwritten_leak(other).store;
}

/* Two members of one record, or two values that the program computed out of sight. */
static gboolean may_be_related(const WlLaunchCase *c, const GPtrArray *inputs)
{
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < inputs->len; i++) {
        WlTerm *input = inputs->pdata[i];
        const gconstpointer source =
            input->roles & WL_ROLE_LOST ? (gconstpointer)c : wl_holder_of(c, input);
        if (source && !g_hash_table_add(sources, (gpointer)source))
            return TRUE;
    }
    return FALSE;
}

/* The read adds to a cell, and the array is cleared by the whole block outside any loop. No input
 * then decides which cells start at zero. */
static gboolean adds_past_fixed_clearing(WlExecution *x, const WlEvent *read)
{
    gboolean is_cleared = FALSE, adds = FALSE;
    WL_FOR_EACH_EVENT(write, x) {
        if (write->kind != WL_EVENT_WRITE || write->object != read->object)
            continue;
        if (write->site.node == read->site.node) {
            adds = TRUE;
        } else if (write < read) {
            if (write->loop || wl_activity_of(x, write)->yes < x->threads)
                return FALSE;
            is_cleared = TRUE;
        }
    }
    return adds && is_cleared;
}

/* The round sample makes all inputs equal and modest. Nothing shows that the code expects that, so
 * a leak must stay when they grow, and when one of two that may be related shrinks. */
static gboolean needs_chance_inputs(WlExecution *x, const WlEvent *read)
{
    enum {
        MOST_LOWERED = 6
    };
    WlLaunchCase *c = x->c;
    if (x->sample != wl_sample(c, WL_SAMPLE_ROUND))
        return FALSE;
    g_autoptr(GPtrArray) inputs = wl_inputs_of_block(x);
    if (may_be_related(c, inputs) && !adds_past_fixed_clearing(x, read))
        return TRUE;
    gboolean is_clean = inputs->len > 0 && is_clean_under(x, wl_sample_scaled(c, x->sample, 8));
    for (guint i = 0; inputs->len > 1 && i < MIN(inputs->len, MOST_LOWERED) && !is_clean; i++) {
        WlTerm *input = inputs->pdata[i];
        is_clean = input->roles & (WL_ROLE_LOST | WL_ROLE_CUT_SHORT) || wl_is_stored(input)
                       ? is_clean_under(x, wl_sample_changing(c, x->sample, input, 2))
                       : FALSE;
    }
    return is_clean;
}

/* A loop whose middle turns were skipped forgets what it adds up. If such a loop reads an unwritten
 * cell, the block is worth running again with all its turns. */
static WlExecution *with_all_turns(WlExecution *x)
{
    gboolean is_worth_it = FALSE;
    const WlEvent *loop_end = x->events;
    WL_FOR_EACH_EVENT(event, x) {
        if (event->kind == WL_EVENT_SKIPPED_TURNS)
            loop_end = MAX(loop_end, event + event->size + 1);
        const WlWriter *writers = event < loop_end ? x->writers[event - x->events] : NULL;
        for (guint t = 0; writers && t < x->threads && !is_worth_it; t++)
            is_worth_it = writers[t].event == WL_NO_WRITER;
    }
    if (!is_worth_it)
        return x;
    WlExecution *again = wl_execute_again(x, WL_RUN_PATIENTLY);
    return again ? again : x;
}

static gboolean find_unwritten(WlExecution *x, G_GNUC_UNUSED gpointer data)
{
    Leak leak = unwritten_leak(x);
    /* In a first block, a long loop says more of the sample than of the kernel. */
    if (!leak.store && x->has_taint && x->sample == wl_sample(x->c, WL_SAMPLE_RAGGED)) {
        x = with_all_turns(x);
        leak = unwritten_leak(x);
    }
    const WlEvent *read = leak.store ? &x->events[leak.lane->origin - 1] : NULL;
    if (!read || needs_chance_inputs(x, read))
        return FALSE;
    const WlOffsets offsets = wl_offsets_of(x, read);
    gint64 offset = 0;
    wl_offset_of(&offsets, leak.lane->origin_thread, &offset);
    if (is_written_in_other_arm(x, read, offset))
        return FALSE;
    WlVerdict *verdict = wl_verdict(x->c->verdicts, WL_LEVEL_WARNING, read->site,
                                    "%s%s, which no thread has written", wl_words_for_setting(x),
                                    wl_words_for_deed(x, read, leak.lane->origin_thread, offset));
    note_leak(x, verdict, &leak);
    wl_verdict_cure(x->c->verdicts, verdict,
                    "shared memory does not start at zero: write every element that is read, or "
                    "leave out the others");
    return TRUE;
}

static void examine_shared(WlLaunchCase *c)
{
    if (c->summary->threads_interact)
        wl_each_ordinary_block(c, find_unwritten, NULL);
}

const WlRule wl_rule_shared_uninitialised = {
    .id = "shared-uninitialised",
    .level = WL_LEVEL_WARNING,
    .examine = examine_shared,
    .runs_kernel = TRUE,
};

static gboolean find_caller_outside_mask(WlExecution *x, const WlEvent *event)
{
    const WlActivity *activity = wl_activity_of(x, event);
    for (guint t = 0; t < x->threads && activity->yes; t++) {
        if (activity->threads[t] != WL_YES || wl_takes_part(x, event, t) != WL_NO)
            continue;
        WlVerdict *verdict =
            wl_verdict(x->c->verdicts, WL_LEVEL_WARNING, event->site,
                       "%s%s makes this call, but its lane, %u, is not in the mask 0x%08x",
                       wl_words_for_setting(x), wl_words_for_thread(x, t, FALSE), t % WL_WARP_SIZE,
                       (guint32)wl_lane(wl_lanes_of(x, event->mask), t)->value);
        wl_verdict_cure(x->c->verdicts, verdict,
                        "name every calling lane in the mask, or keep the others from the call");
        return TRUE;
    }
    return FALSE;
}

static gboolean find_absent(WlExecution *x, gpointer added)
{
    gboolean may_lack_lanes = FALSE;
    WL_FOR_EACH_EVENT(event, x) {
        const gboolean is_full = !event->mask || wl_equals(event->mask, G_MAXUINT32);
        if (!is_full && find_caller_outside_mask(x, event))
            return TRUE;
        may_lack_lanes |= event->kind == WL_EVENT_SHUFFLE &&
                          (!is_full || wl_activity_of(x, event)->yes % WL_WARP_SIZE);
    }
    const Leak leak = may_lack_lanes ? find_leak(x, FALSE) : (Leak){0};
    const gboolean is_added = leak.store && leak.lane->taint == WL_TAINT_ABSENT_ADDED;
    if (!leak.store || (is_added && *(gboolean *)added))
        return FALSE;
    const WlEvent *shuffle = &x->events[leak.lane->origin - 1];
    const guint reader = leak.lane->origin_thread;
    WlVerdict *verdict =
        wl_verdict(x->c->verdicts, is_added ? WL_LEVEL_ADVICE : WL_LEVEL_WARNING, shuffle->site,
                   "%s%s reads from lane %jd, which takes no part in this shuffle",
                   wl_words_for_setting(x), wl_words_for_thread(x, reader, FALSE),
                   wl_lane(wl_lanes_of(x, shuffle->source), reader)->value % WL_WARP_SIZE);
    note_leak(x, verdict, &leak);
    wl_verdict_cure(x->c->verdicts, verdict,
                    "let whole warps take part, with a neutral value in the spare lanes, or drop "
                    "what comes from a lane that does not");
    *(gboolean *)added |= is_added;
    return !is_added;
}

static void examine_masks(WlLaunchCase *c)
{
    if (c->summary->threads_interact)
        wl_each_ordinary_block(c, find_absent, &(gboolean){FALSE});
}

const WlRule wl_rule_warp_mask = {
    .id = "warp-mask",
    .level = WL_LEVEL_WARNING,
    .examine = examine_masks,
    .runs_kernel = TRUE,
    .replaces = WL_ONLY(partial_warp),
};
