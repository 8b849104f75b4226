/* Kernels that are written for another block than they get. */

#include "launch/execution.h"
#include "rules/core/draft.h"
#include "rules/core/rule.h"

static const WlCollective *mismatched_collective(const WlSubject *subject)
{
    if (!subject->kernel)
        return NULL;
    WL_FOR_EACH(const WlCollective, call, subject->facts->collectives,
                subject->kernel->collectives) {
        for (int axis = 0; axis < 3; axis++) {
            const WlRange launched = subject->way->block[axis].range;
            if (call->block[axis] > 0 &&
                (call->block[axis] < launched.min || call->block[axis] > launched.max))
                return call;
        }
    }
    return NULL;
}

static gboolean collective_differs(const WlSubject *subject)
{
    return mismatched_collective(subject) != NULL;
}

static void explain_collective(const WlSubject *subject, WlDraft *draft)
{
    const WlCollective *call = mismatched_collective(subject);
    g_assert(call);
    const char *name = wl_text(subject, call->name);
    wl_say(draft, "block has %s threads, but the kernel's %s is declared for %d x %d x %d",
           wl_phrase_shape(draft, subject->way->block), name, call->block[0], call->block[1],
           call->block[2]);
    wl_note(draft, call->place, "%s is used here", name);
    wl_note_axes(draft, subject->way->block);
    wl_cure(draft, "give the collective the launch's BLOCK_DIM_X, BLOCK_DIM_Y and BLOCK_DIM_Z, or "
                   "launch the shape that it has");
}

const WlRule wl_rule_collective_shape = {
    .id = "collective-shape",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_LAUNCH,
               .fires = collective_differs,
               .explain = explain_collective}},
    .replaces = WL_ONLY(block_mismatch),
    .rests_on = wl_on_block,
};

static WlExecution *with_width(WlExecution *x, gint64 width)
{
    WlSample *twin = wl_sample_copy(x->c, x->sample);
    twin->block[0] = width;
    return wl_execute_block(x->c, twin, x->block_index);
}

static gboolean is_shared_access(const WlEvent *event, WlEventKind kind)
{
    return event->kind == kind && wl_is_shared(event->object);
}

/* Whether the threads that write shared memory halve from step to step, or add up warps. */
static gboolean reduces(WlExecution *x)
{
    guint writers = 0, halvings = 0;
    WL_FOR_EACH_EVENT(event, x) {
        const guint now =
            is_shared_access(event, WL_EVENT_WRITE) ? wl_activity_of(x, event)->yes : 0;
        halvings += now && now == writers / 2;
        writers = now ? now : writers;
        if (event->kind == WL_EVENT_SHUFFLE && x->threads % WL_WARP_SIZE &&
            x->threads > WL_WARP_SIZE)
            return TRUE;
    }
    return halvings >= 2;
}

/* For each event and thread, whether a read sees its write. NULL if some read is not understood. */
static guint8 *find_read_writes(WlExecution *x)
{
    g_autofree guint8 *is_read = g_new0(guint8, (gsize)x->event_count * x->threads + 1);
    WL_FOR_EACH_EVENT(event, x) {
        if (event->kind == WL_EVENT_SKIPPED_TURNS || !wl_is_access(event) ||
            event->kind == WL_EVENT_WRITE || !wl_is_shared(event->object))
            continue;
        const WlActivity *activity = wl_activity_of(x, event);
        const WlWriter *writers = wl_writers_of(x, (guint)(event - x->events));
        for (guint t = 0; t < x->threads; t++) {
            if (activity->threads[t] == WL_NO)
                continue;
            if (!writers || writers[t].event == WL_UNKNOWN_WRITER)
                return NULL;
            if (writers[t].event != WL_NO_WRITER)
                is_read[writers[t].event * x->threads + writers[t].thread] = TRUE;
        }
    }
    return wl_is_understood(x) ? g_steal_pointer(&is_read) : NULL;
}

/* The thread whose value `write` stores for nobody to read, or -1. */
static int dropped_by(WlExecution *x, const guint8 *is_read, const WlEvent *write)
{
    if (!is_shared_access(write, WL_EVENT_WRITE) || !write->value || !write->value->symbols)
        return -1;
    const WlActivity *activity = wl_activity_of(x, write);
    for (guint t = 0; t < x->threads; t++)
        if (activity->threads[t] == WL_YES &&
            !is_read[(gsize)(write - x->events) * x->threads + t] &&
            !wl_lane(wl_lanes_of(x, write->value), t)->is_known)
            return (int)t;
    return -1;
}

static gboolean drops_any(WlExecution *x, const guint8 *is_read, const WlNode *site)
{
    WL_FOR_EACH_EVENT(event, x)
        if (event->site.node == site && dropped_by(x, is_read, event) >= 0)
            return TRUE;
    return FALSE;
}

/* A reduction loses a value that it keeps when the block is a power of two. */
static gboolean find_lost_value(WlExecution *x, G_GNUC_UNUSED gpointer data)
{
    const gint64 width = x->sample->block[0], whole = (gint64)1 << (g_bit_storage(width) - 1);
    const gboolean is_first = !(x->block_index[0] | x->block_index[1] | x->block_index[2]);
    g_autofree guint8 *is_read =
        width != whole && is_first && reduces(x) ? find_read_writes(x) : NULL;
    WlExecution *twin = NULL;
    g_autofree guint8 *is_read_in_twin = NULL;
    for (const WlEvent *write = x->events; is_read && write < x->events + x->event_count; write++) {
        const int thread = dropped_by(x, is_read, write);
        if (thread < 0)
            continue;
        if (!twin &&
            (!(twin = with_width(x, whole)) || !(is_read_in_twin = find_read_writes(twin))))
            return FALSE;
        const WlOffsets offsets = wl_offsets_of(x, write);
        gint64 offset;
        if (drops_any(twin, is_read_in_twin, write->site.node) ||
            !wl_offset_of(&offsets, (guint)thread, &offset))
            continue;
        WlVerdicts *verdicts = x->c->verdicts;
        const char *deed = wl_words_for_deed(x, write, (guint)thread, offset);
        WlVerdict *verdict =
            wl_verdict(verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                       "the kernel's reduction loses a value: %s%s, which no thread reads",
                       wl_words_for_setting(x), deed);
        wl_verdict_note(verdicts, verdict, wl_place_of(verdicts, write->site), FALSE,
                        "%s here; a block of %jd loses nothing", deed, whole);
        verdict->traced = WL_OPERAND_BLOCK;
        wl_verdict_cure(verdicts, verdict,
                        "launch a block that is a power of two, or make the reduction take the odd "
                        "element too");
        return TRUE;
    }
    return FALSE;
}

/* The step between the first two turns of a loop in which neighbouring threads touch neighbouring
 * elements, and that does so only once in each turn; else 0. */
static gint64 stride_of(WlExecution *x, const WlEvent *first)
{
    const WlOffsets offsets = wl_offsets_of(x, first);
    gint64 start, last, next;
    if (wl_activity_of(x, first)->yes != x->threads || !wl_offset_of(&offsets, 0, &start) ||
        !wl_offset_of(&offsets, x->threads - 1, &last) ||
        last - start != (x->threads - 1) * first->size)
        return 0;
    for (const WlEvent *event = first + 1; event < x->events + x->event_count; event++) {
        if (event->object != first->object || event->kind != first->kind)
            continue;
        const WlOffsets later = wl_offsets_of(x, event);
        return event->site.node == first->site.node && event->loop == first->loop &&
                       wl_activity_of(x, event)->threads[0] == WL_YES &&
                       wl_offset_of(&later, 0, &next)
                   ? (next - start) / first->size
                   : 0;
    }
    return 0;
}

/* A loop over a count steps by a constant that is not the block. */
static void examine_stride(WlLaunchCase *c)
{
    const WlGuard *guard = &c->guards[0];
    const WlSample *sample = wl_sample(c, WL_SAMPLE_ROUND);
    const gint64 threads = sample->block[0], step = guard->count && wl_is_constant(guard->per_turn)
                                                        ? (gint64)guard->per_turn->range.min
                                                        : 0;
    if (step < WL_WARP_SIZE || step == threads || step > WL_MOST_THREADS ||
        threads != wl_sample_threads(sample) || !wl_is_constant(c->block[0]) ||
        !wl_equals(guard->per_block, 0) || !wl_equals(guard->per_thread, 1))
        return;
    WlExecution *x = wl_execute_first(c, sample);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; x && i < x->event_count; i++) {
        const WlEvent *access = &x->events[i];
        /* Threads that overlap do no harm unless they add something up. */
        if (!wl_is_access(access) || !g_hash_table_add(seen, (gpointer)access->object) ||
            !access->loop || access->flags & WL_EVENT_UNSURE ||
            (step < threads && access->kind != WL_EVENT_READ) || stride_of(x, access) != step)
            continue;
        const char *name = wl_words_for_object(x, access->object);
        WlVerdict *verdict = wl_verdict(c->verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                                        "block has %jd threads, but the kernel's loop steps by "
                                        "%jd, so element %jd of '%s' is %s",
                                        threads, step, MIN(step, threads), name,
                                        step > threads ? "skipped" : "taken twice");
        wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, access->site), FALSE,
                        "'%s' is accessed here", name);
        verdict->traced = WL_OPERAND_BLOCK;
        wl_verdict_cure(c->verdicts, verdict, "step by blockDim.x, or launch %jd threads", step);
        return;
    }
}

static void examine(WlLaunchCase *c)
{
    if (!c->summary->threads_interact || !wl_each_ordinary_block(c, find_lost_value, NULL))
        examine_stride(c);
}

const WlRule wl_rule_block_mismatch = {
    .id = "block-mismatch",
    .level = WL_LEVEL_WARNING,
    .examine = examine,
    .runs_kernel = TRUE,
    .rests_on = wl_on_block,
};
