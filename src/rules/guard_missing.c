/* A grid that rounds up, with a kernel that lets its spare threads reach memory. The last two
 * blocks along an axis show where each access keeps its items, and so where the first spare one
 * lies. */

#include "launch/execution.h"
#include "rules/core/rule.h"

enum {
    MOST_NOTES = 8
};

/* All that one expression of the kernel touches in one buffer, in one block. */
typedef struct {
    WlExecution *x;
    const WlNode *node;
    int part;
} Footprint;

typedef struct {
    const WlEvent *access;
    guint thread;
    gint64 offset;
} Touch;

static gboolean belongs_to(const Footprint *footprint, const WlEvent *event)
{
    return event->site.node == footprint->node && wl_is_access(event) &&
           event->object == footprint->x->buffers[footprint->part];
}

/* The touch with the least offset from `least` on; without an access if there is none. */
static Touch first_from(const Footprint *footprint, gint64 least)
{
    WlExecution *x = footprint->x;
    Touch first = {NULL, 0, G_MAXINT64};
    WL_FOR_EACH_EVENT(event, x) {
        const WlActivity *activity = belongs_to(footprint, event) ? wl_activity_of(x, event) : NULL;
        if (!activity || !activity->yes)
            continue;
        const WlOffsets offsets = wl_offsets_of(x, event);
        gint64 offset;
        for (guint t = 0; t < x->threads; t++)
            if (activity->threads[t] == WL_YES && wl_offset_of(&offsets, t, &offset) &&
                offset >= least && offset < first.offset)
                first = (Touch){event, t, offset};
    }
    return first;
}

static gboolean touches(const Footprint *footprint, gint64 offset)
{
    return first_from(footprint, offset).offset == offset;
}

/* The last block along `axis`, or the one `back` from it, and `along` the next axis that varies. */
static WlExecution *execute(WlLaunchCase *c, const WlSample *sample, guint axis, gint64 back,
                            gint64 along)
{
    gint64 block[3] = {0};
    block[axis] = sample->grid[axis] - 1 - back;
    for (guint other = 0; other < 3 && along; other++) {
        if (other != axis && sample->grid[other] > 1) {
            block[other] = 1;
            along = 0;
        }
    }
    return wl_execute_block(c, sample, block);
}

/* Rows that are further apart than the count needs leave room for the spare items. */
static gboolean has_other_pitch(Footprint footprint, guint axis, gint64 start, gint64 step)
{
    const WlSample *sample = footprint.x->sample;
    const WlRounding *rounding = &sample->rounding[axis];
    Touch next = first_from(&footprint, start + rounding->unit * step);
    if (!next.access) {
        footprint.x = execute(footprint.x->c, sample, axis, 0, 1);
        if (!footprint.x)
            return TRUE;
        next = first_from(&footprint, G_MININT64);
    }
    const gint64 pitch = next.offset - start, row = rounding->count * step;
    return next.access && pitch > row && pitch % row != 0;
}

static gboolean is_parameter(const WlTerm *symbol)
{
    return symbol->kind == WL_TERM_SYMBOL && symbol->roles & WL_ROLE_INPUT &&
           !symbol->operands[0] && !symbol->birth;
}

/* Whether some read of the buffer starts where neither an item nor a row of the count does. The
 * buffer then has a halo, or other parts, and the count does not describe it. */
static gboolean is_read_off_its_rows(const Footprint *footprint, guint axis, gint64 step)
{
    WlExecution *x = footprint->x;
    const WlRounding *rounding = &x->sample->rounding[axis];
    const gint64 passed = x->block_index[axis] * rounding->unit * step;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH_EVENT(read, x) {
        if (read->kind != WL_EVENT_READ || read->object != x->buffers[footprint->part] ||
            !g_hash_table_add(seen, (gpointer)read->site.node))
            continue;
        const Touch start =
            first_from(&(Footprint){x, read->site.node, footprint->part}, G_MININT64);
        if (start.access && ABS((start.offset - passed) % (rounding->count * step)) >= step)
            return TRUE;
    }
    return FALSE;
}

/* In a plain row of threads, those below the count only reach a spare item as a neighbour. */
static gboolean has_own_item(const WlExecution *last, const WlRounding *rounding, guint thread)
{
    return last->sample->block[0] == last->threads && rounding == last->sample->rounding &&
           rounding->unit == last->threads && thread < rounding->count % rounding->unit;
}

/* The kernel is given the count, or works it out for a guard of its own. */
static gboolean knows_count(const WlExecution *x, guint axis)
{
    const WlRounding *rounding = &x->sample->rounding[axis];
    return rounding->is_given || x->c->guards[axis].count == rounding->term;
}

/* Each thread along some axis of the block takes whole items. */
static gboolean spreads_over_threads(const WlSample *sample, guint axis)
{
    const gint64 unit = sample->rounding[axis].unit;
    return (sample->block[axis] > 1 && unit % sample->block[axis] == 0) || unit == sample->block[1];
}

/* The touch of the first spare item by the expression of `access`, if that is a fault. */
static Touch find_spare(WlExecution *last, guint axis, const WlEvent *access)
{
    static const Touch none;
    const WlSample *sample = last->sample;
    const WlRounding *rounding = &sample->rounding[axis];
    const Footprint here = {last, access->site.node, wl_part_of_buffer(last, access->object)};
    const WlObject *buffer = here.part >= 0 ? sample->buffers[here.part] : NULL;
    /* A buffer that comes without its count may have been padded by its owner, but a tensor is not.
     */
    const gboolean is_tensor =
        buffer && buffer->address->roles & WL_ROLE_TENSOR_DATA && !last->c->guards[axis].count;
    if (here.part < 0 || access->object->size > 0 ||
        !(knows_count(last, axis) || is_tensor ||
          (buffer && is_parameter(buffer->address) && is_parameter(rounding->term) &&
           spreads_over_threads(sample, axis))))
        return none;
    const Touch start = first_from(&here, G_MININT64);
    const Footprint before = {start.access ? execute(last->c, sample, axis, 1, 0) : NULL, here.node,
                              here.part};
    if (!before.x)
        return none;
    const Touch earlier = first_from(&before, G_MININT64);
    const gint64 distance = start.offset - earlier.offset, step = distance / rounding->unit,
                 items = rounding->count % rounding->unit;
    /* A block that reaches into the next one's items reads a halo. */
    if (!earlier.access || step <= 0 || distance % rounding->unit || step > G_MAXINT32 ||
        (step < access->size && access->type) || touches(&before, start.offset))
        return none;
    const Touch spare = first_from(&here, start.offset + items * step);
    if (spare.offset != start.offset + items * step || has_own_item(last, rounding, spare.thread) ||
        (access->kind == WL_EVENT_READ && is_read_off_its_rows(&here, axis, step)))
        return none;
    const gboolean is_off_by_one =
        items + 1 < rounding->unit &&
        first_from(&here, spare.offset + step).offset >= start.offset + distance;
    if (is_off_by_one && step >= access->size)
        return rounding->is_tight && rounding->is_given ? spare : none;
    return !is_tensor && has_other_pitch(here, axis, start.offset, step) ? none : spare;
}

static gboolean is_first_of_its_site(const WlExecution *x, const WlEvent *access, GHashTable *seen)
{
    return wl_is_access(access) && !(access->flags & WL_EVENT_UNSURE) &&
           access->object->kind == WL_OBJECT_OUTSIDE &&
           wl_activity_of((WlExecution *)x, access)->yes &&
           g_hash_table_add(seen, (gpointer)access->site.node);
}

/* A test of the count that stops the spare threads leaves none of them active. */
static gboolean may_have_spare_threads(WlExecution *last, const WlEvent *access,
                                       const WlRounding *rounding)
{
    const guint active = wl_activity_of(last, access)->yes;
    return active * rounding->unit != (rounding->count % rounding->unit) * last->threads;
}

/* As far as its guard tells, each block takes just the items that the grid was computed for. */
static gboolean takes_one_unit(const WlLaunchCase *c, const WlSample *sample, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    if (!guard->count || wl_equals(guard->per_block, 0))
        return TRUE;
    const gboolean strides = wl_reads_axis(c, WL_GRID_SIZE, axis) && !wl_equals(guard->per_turn, 0);
    return !strides && (wl_value_in(c, sample, guard->count) != sample->rounding[axis].count ||
                        wl_value_in(c, sample, guard->per_block) == sample->rounding[axis].unit);
}

static void examine(WlLaunchCase *c)
{
    const WlSample *ragged = wl_sample(c, WL_SAMPLE_RAGGED),
                   *sample = ragged ? ragged : wl_sample(c, WL_SAMPLE_ROUND);
    WlVerdict *verdict = NULL;
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    for (guint axis = 0; axis < 3; axis++) {
        const WlRounding *rounding = &sample->rounding[axis];
        WlExecution *last =
            rounding->count && sample->grid[axis] > 1 && takes_one_unit(c, sample, axis)
                ? execute(c, sample, axis, 0, 0)
                : NULL;
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (guint i = 0; last && i < last->event_count && g_hash_table_size(noted) < MOST_NOTES;
             i++) {
            const WlEvent *access = &last->events[i];
            const Touch spare = is_first_of_its_site(last, access, seen) &&
                                        may_have_spare_threads(last, access, rounding)
                                    ? find_spare(last, axis, access)
                                    : (Touch){0};
            if (!spare.access || !g_hash_table_add(noted, (gpointer)access->site.node))
                continue;
            const char *deed = wl_words_for_deed(last, spare.access, spare.thread, spare.offset);
            verdict = verdict ? verdict
                              : wl_verdict(c->verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                                           "grid rounds up along %c, and its spare threads pass "
                                           "the count of %jd: %s%s",
                                           wl_axis_name((int)axis), rounding->count,
                                           wl_words_for_inputs(c, sample), deed);
            wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, access->site), TRUE,
                            "%s here", deed);
            verdict->traced = WL_OPERAND_GRID;
        }
    }
    wl_verdict_cure(c->verdicts, verdict,
                    "test the index against the count, with <, before every access");
}

const WlRule wl_rule_guard_missing = {
    .id = "guard-missing",
    .level = WL_LEVEL_WARNING,
    .examine = examine,
    .runs_kernel = TRUE,
    .rests_on = wl_on_grid,
};
