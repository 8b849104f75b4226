/* Two threads that touch one cell of shared memory with nothing to order them. Each thread counts
 * the barriers that it has passed, and accesses with equal counts are concurrent. */

#include "launch/execution.h"
#include "rules/core/rule.h"

enum {
    MOST_RACES = 4
};

#define BARRIER_CURE                                                                               \
    "put __syncthreads() between the two, where every thread of the block reaches it"

typedef struct {
    const WlEvent *event; /* NULL if there is none */
    guint32 phase, warp_phase;
    guint thread;
} Access;

typedef struct {
    Access write;
    Access reads[2]; /* the last, and an earlier one by another warp, or else another thread */
    gint64 value;    /* a lane's */
    gboolean has_value;
    guint32 swept; /* the last Scatter whose count it is in */
} Cell;

/* A write whose index depends on data, and how many cells of its array were read since. */
typedef struct {
    Access write;
    guint32 number;
    gint64 cells_read;
} Scatter;

typedef struct {
    WlExecution *x;
    Cell *cells;
    guint32 phases[WL_MOST_THREADS], warp_phases[WL_MOST_THREADS / WL_WARP_SIZE];
    const WlEvent *collective; /* the last, if no barrier has followed it */
    gboolean lacks_barrier;    /* before the access at hand */
    gboolean lanes_may_agree;  /* the warps' last exchange may have left one value in all lanes */
    gboolean is_out_of_step;   /* the threads have passed different numbers of barriers */
    gboolean was_written;      /* since the last barrier */
    Scatter scatter;
    guint found;
} Shadow;

static gboolean in_same_warp(guint a, guint b)
{
    return a / WL_WARP_SIZE == b / WL_WARP_SIZE;
}

static gboolean is_concurrent(const Access *a, const Access *b)
{
    if (!a->event || a->thread == b->thread || a->phase != b->phase ||
        (a->event->kind == WL_EVENT_ATOMIC && b->event->kind == WL_EVENT_ATOMIC))
        return FALSE;
    return !in_same_warp(a->thread, b->thread) ||
           (a->warp_phase == b->warp_phase &&
            !((a->event->flags | b->event->flags) & WL_EVENT_VOLATILE));
}

static Access access_by(const Shadow *shadow, const WlEvent *event, guint thread)
{
    return (Access){event, shadow->phases[thread], shadow->warp_phases[thread / WL_WARP_SIZE],
                    thread};
}

static void report(Shadow *shadow, const Access *earlier, const Access *later, const char *element)
{
    WlExecution *x = shadow->x;
    WlVerdicts *verdicts = x->c->verdicts;
    const WlPlace there = wl_place_of(verdicts, earlier->event->site);
    const char *other = wl_words(verdicts, "%s %s", wl_words_for_thread(x, earlier->thread, FALSE),
                                 wl_words_for_access(earlier->event));
    WlVerdict *verdict =
        wl_verdict(verdicts, WL_LEVEL_WARNING, later->event->site,
                   "%s%s %s %s, which %s at " WL_NOTED_LINE ", with no barrier between",
                   wl_words_for_setting(x), wl_words_for_thread(x, later->thread, FALSE),
                   wl_words_for_access(later->event), element, other);
    wl_verdict_note(verdicts, verdict, there, FALSE, "%s it here", other);
    wl_verdict_cure(
        verdicts, verdict,
        earlier->event == later->event ? "let one thread write it, or use an atomic operation"
        : in_same_warp(earlier->thread, later->thread)
            ? "put __syncwarp() or __syncthreads() between the two: the lanes of a warp need not "
              "run in step"
            : BARRIER_CURE);
    shadow->lacks_barrier = TRUE;
    shadow->found += verdict != NULL;
}

/* A thread that has itself stored the cell's value reads that, whoever else stores it. */
static gboolean has_written(WlExecution *x, const WlEvent *write, guint thread, gint64 offset)
{
    const WlOffsets offsets = wl_offsets_of(x, write);
    gint64 own;
    return write->kind == WL_EVENT_WRITE && wl_activity_of(x, write)->threads[thread] == WL_YES &&
           wl_offset_of(&offsets, thread, &own) && own <= offset && offset < own + write->size;
}

/* The earlier access that `now` races with, or NULL. `value` is NULL if it is not known. */
static const Access *rival_of(WlExecution *x, const Cell *cell, const Access *now,
                              const WlLane *value, gint64 offset)
{
    if (now->event->kind == WL_EVENT_READ)
        return is_concurrent(&cell->write, now) &&
                       !has_written(x, cell->write.event, now->thread, offset)
                   ? &cell->write
                   : NULL;
    if (value && cell->has_value && cell->value == value->value)
        return NULL;
    const gboolean may_be_equal = now->event->kind == WL_EVENT_WRITE && cell->write.event &&
                                  cell->write.event->kind == WL_EVENT_WRITE &&
                                  (!value || !cell->has_value);
    if (is_concurrent(&cell->write, now))
        return may_be_equal ? NULL : &cell->write;
    return is_concurrent(&cell->reads[0], now)   ? &cell->reads[0]
           : is_concurrent(&cell->reads[1], now) ? &cell->reads[1]
                                                 : NULL;
}

static void remember(Cell *cell, const Access *now, const WlLane *value)
{
    if (now->event->kind == WL_EVENT_READ) {
        const Access *last = &cell->reads[0], *kept = &cell->reads[1];
        if (last->event && last->thread != now->thread &&
            (!kept->event || kept->phase != now->phase || kept->thread == now->thread ||
             in_same_warp(kept->thread, now->thread)))
            cell->reads[1] = *last;
        cell->reads[0] = *now;
    } else if (!value || !cell->has_value || cell->value != value->value) {
        cell->write = *now;
        cell->value = value ? value->value : 0;
        cell->has_value = value != NULL;
    }
}

/* Whatever the data, the index meets a cell that was just written, and not by this thread. */
static void touch_any_cell(Shadow *shadow, const WlEvent *event, WlCells cells, guint thread)
{
    const Access now = access_by(shadow, event, thread);
    const Access *rival = NULL;
    /* Of a union or a record, the member that starts where the index does may be the only one in
     * use. */
    const gint64 start =
        event->object->type->kind == WL_TYPE_ARRAY
            ? 0
            : (gint64)CLAMP(wl_linear(event->offset).offset >> cells.shift, 0, cells.count);
    for (const Cell *cell = &shadow->cells[cells.first + start];
         cell < &shadow->cells[cells.first + cells.count]; cell++) {
        const gboolean is_written = cell->write.event && cell->write.phase == now.phase &&
                                    cell->write.event->kind == WL_EVENT_WRITE;
        if (!is_written && event->object->type->kind == WL_TYPE_ARRAY)
            return;
        if (!is_written)
            break;
        rival = !rival && !in_same_warp(cell->write.thread, thread) ? &cell->write : rival;
    }
    if (rival && !(event->offset->roles & WL_ROLE_THREAD))
        report(shadow, rival, &now,
               wl_words(shadow->x->c->verdicts, "any element of %s",
                        wl_words_for_object(shadow->x, event->object)));
}

static void note_scatter(Shadow *shadow, const WlEvent *event, guint thread)
{
    if (event->kind != WL_EVENT_READ && !(event->offset->roles & WL_ROLE_THREAD) &&
        event->object->type->kind == WL_TYPE_ARRAY &&
        wl_activity_of(shadow->x, event)->yes > WL_WARP_SIZE)
        shadow->scatter =
            (Scatter){access_by(shadow, event, thread), shadow->scatter.number + 1, 0};
}

/* Whether the array has now been read whole, which meets the scattered write wherever it went. */
static gboolean completes_sweep(Scatter *scatter, Cell *cell, const Access *now, WlCells cells)
{
    if (!scatter->write.event || scatter->write.event->object != now->event->object ||
        now->event->kind != WL_EVENT_READ || scatter->write.phase != now->phase ||
        cell->swept == scatter->number)
        return FALSE;
    cell->swept = scatter->number;
    return ++scatter->cells_read == cells.count;
}

static void report_sweep(Shadow *shadow, const WlEvent *read)
{
    WlExecution *x = shadow->x;
    WlVerdicts *verdicts = x->c->verdicts;
    const WlEvent *write = shadow->scatter.write.event;
    const WlPlace there = wl_place_of(verdicts, write->site);
    WlVerdict *verdict =
        wl_verdict(verdicts, WL_LEVEL_WARNING, read->site,
                   "%sthe threads read all of '%s', while other warps may still "
                   "be changing any element at " WL_NOTED_LINE ", with no barrier between",
                   wl_words_for_setting(x), wl_words_for_object(x, read->object));
    wl_verdict_note(verdicts, verdict, there, FALSE, "the data chooses which element here");
    wl_verdict_cure(verdicts, verdict, BARRIER_CURE);
    shadow->lacks_barrier = TRUE;
    shadow->found += verdict != NULL;
}

static void touch(Shadow *shadow, const WlEvent *event)
{
    WlExecution *x = shadow->x;
    const WlActivity *activity = wl_activity_of(x, event);
    if (!activity->yes || event->flags & WL_EVENT_UNSURE)
        return;
    const WlCells cells = wl_cells_of(x, event->object);
    const WlOffsets offsets = wl_offsets_of(x, event);
    const WlLanes values =
        event->kind == WL_EVENT_WRITE && event->value ? wl_lanes_of(x, event->value) : (WlLanes){0};
    gboolean is_settled = FALSE;
    for (guint t = 0; t < x->threads; t++) {
        gint64 offset;
        if (activity->threads[t] != WL_YES)
            continue;
        if (!wl_offset_of(&offsets, t, &offset)) {
            if (!is_settled) {
                touch_any_cell(shadow, event, cells, t);
                note_scatter(shadow, event, t);
            }
            is_settled = TRUE;
            continue;
        }
        const Access now = access_by(shadow, event, t);
        const WlLane *value = values.lanes ? wl_lane(values, t) : NULL;
        /* Each lane of a butterfly adds up the same numbers, in an order of its own. */
        if (value && !value->is_known && shadow->lanes_may_agree)
            value = wl_lane(values, t - t % WL_WARP_SIZE);
        for (gint64 i = MAX(offset >> cells.shift, 0);
             i < MIN((offset + event->size) >> cells.shift, cells.count); i++) {
            Cell *cell = &shadow->cells[cells.first + i];
            const Access *rival = is_settled ? NULL : rival_of(x, cell, &now, value, offset);
            if (rival)
                report(shadow, rival, &now, wl_words_for_element(x, event, offset));
            is_settled |= rival != NULL;
            if (completes_sweep(&shadow->scatter, cell, &now, cells) && !is_settled)
                report_sweep(shadow, event);
            remember(cell, &now, value);
        }
    }
    x->work += activity->yes;
}

static void pass_barrier(Shadow *shadow, const WlActivity *activity)
{
    for (guint t = 0; t < shadow->x->threads; t++)
        shadow->phases[t] += activity->maybe || activity->threads[t] == WL_YES;
    shadow->is_out_of_step |= !activity->maybe && activity->yes < shadow->x->threads;
    shadow->was_written = FALSE;
    shadow->collective = NULL;
}

static void pass_collective(Shadow *shadow, const WlEvent *event, const WlActivity *activity)
{
    WlExecution *x = shadow->x;
    const WlEvent *last = shadow->collective;
    if (last && event->object && last->object == event->object && last->offset == event->offset &&
        activity->yes > WL_WARP_SIZE) {
        WlVerdicts *verdicts = x->c->verdicts;
        const WlPlace there = wl_place_of(verdicts, last->site);
        WlVerdict *verdict =
            wl_verdict(verdicts, WL_LEVEL_WARNING, event->site,
                       "%sthis collective uses '%s' while other warps may still be using it for "
                       "the one at " WL_NOTED_LINE ", with no barrier between",
                       wl_words_for_setting(x), wl_words_for_object(x, event->object));
        wl_verdict_note(verdicts, verdict, there, FALSE, "the same storage is used here");
        wl_verdict_cure(verdicts, verdict,
                        "put __syncthreads() between the two, or give each its own storage");
        shadow->found += verdict != NULL;
    }
    pass_barrier(shadow, activity);
    shadow->collective = activity->maybe ? NULL : event;
}

/* FALSE if nothing can be proven from here on. */
static gboolean synchronise(Shadow *shadow, const WlEvent *event)
{
    const WlActivity *activity = wl_activity_of(shadow->x, event);
    const guint threads = shadow->x->threads;
    if (activity->yes + activity->maybe == 0)
        return TRUE;
    switch (event->kind) {
    case WL_EVENT_WARP_BARRIER:
    case WL_EVENT_SHUFFLE:
    case WL_EVENT_BALLOT:
        for (guint t = 0; t < threads; t++)
            shadow->warp_phases[t / WL_WARP_SIZE] += activity->threads[t] != WL_NO;
        shadow->lanes_may_agree = !(event->flags & WL_EVENT_SHIFTS);
        return TRUE;
    case WL_EVENT_COLLECTIVE:
        if (event->object || event->flags & WL_EVENT_UNSURE)
            pass_collective(shadow, event, activity);
        return TRUE;
    default:
        pass_barrier(shadow, activity);
        /* Threads in different roles may wait for each other in any order. */
        return event->kind == WL_EVENT_BARRIER || activity->yes == threads;
    }
}

static gboolean orders(const WlEvent *event)
{
    return (event->kind >= WL_EVENT_BARRIER && event->kind <= WL_EVENT_GRID_SYNC) ||
           event->flags & WL_EVENT_ORDERS;
}

/* The next event that writes shared memory or may be a barrier, or else the end. */
static const WlEvent *end_of_reads(const WlExecution *x, const WlEvent *event)
{
    while (event < x->events + x->event_count && !orders(event) &&
           !(wl_is_shared_access(event) && event->kind != WL_EVENT_READ))
        event++;
    return event;
}

/* Reads that have the time between two barriers to themselves race with nothing. In a tiled kernel
 * they are most of the trace. */
static gboolean are_alone(Shadow *shadow, const WlEvent *end)
{
    WlExecution *x = shadow->x;
    return !shadow->is_out_of_step && !shadow->was_written &&
           (end == x->events + x->event_count ||
            (end->kind == WL_EVENT_BARRIER && wl_activity_of(x, end)->yes == x->threads));
}

static gboolean find_races(WlExecution *x, G_GNUC_UNUSED gpointer data)
{
    g_autofree Cell *cells = g_new0(Cell, wl_cell_count(x) + 1);
    g_autofree Shadow *shadow = g_new0(Shadow, 1);
    shadow->x = x;
    shadow->cells = cells;
    const WlEvent *end = x->events;
    WL_FOR_EACH_EVENT(event, x) {
        if (shadow->found == MOST_RACES || (orders(event) && !synchronise(shadow, event)))
            break;
        if (!wl_is_shared_access(event))
            continue;
        shadow->was_written |= event->kind != WL_EVENT_READ;
        if (end <= event)
            end = end_of_reads(x, event);
        if (are_alone(shadow, end))
            continue;
        shadow->lacks_barrier = FALSE;
        touch(shadow, event);
        /* One missing barrier gives one finding. */
        for (guint t = 0; shadow->lacks_barrier && t < x->threads; t++)
            shadow->phases[t]++;
    }
    return shadow->found > 0;
}

static void examine(WlLaunchCase *c)
{
    if (!c->summary->threads_interact || wl_each_ordinary_block(c, find_races, NULL))
        return;
    WlExecution *onwards = wl_execute_onwards(c);
    if (onwards)
        find_races(onwards, NULL);
}

const WlRule wl_rule_shared_race = {
    .id = "shared-race",
    .level = WL_LEVEL_WARNING,
    .examine = examine,
    .runs_kernel = TRUE,
};
