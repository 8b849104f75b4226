/* The terms of a bound run, evaluated for all the threads of its block. */
#include "launch/execution.h"

#include "hardware/occupancy.h"

/* Past this many lanes, whatever is not yet evaluated counts as unknown. */
enum {
    MOST_WORK = 6 << 20
};

static const WlLane UNKNOWN_LANE = {0};

static gint64 mix(gint64 hash, gint64 value)
{
    const guint64 mixed = ((guint64)hash ^ (guint64)value) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return (gint64)(mixed ^ mixed >> 31);
}

static WlLane *new_lanes(WlExecution *x, guint stride, WlLanes *values)
{
    const guint count = stride ? x->threads : 1;
    WlLane *lanes = wl_arena_new(&x->machine->terms->arena, WlLane, count);
    x->work += count;
    *values = (WlLanes){lanes, stride};
    return lanes;
}

static WlLanes uniform(WlExecution *x, WlLane lane)
{
    WlLanes values;
    *new_lanes(x, 0, &values) = lane;
    return values;
}

static WlLane known(WlWide value)
{
    return (WlLane){.value = (gint64)value, .is_known = value == (gint64)value};
}

static gboolean is_near(WlWide value)
{
    return ABS(value) < (WlWide)1 << 56;
}

static gboolean is_true(const WlLane *lane)
{
    return lane->is_known && lane->value;
}

static gboolean is_false(const WlLane *lane)
{
    return lane->is_known && !lane->value;
}

/* `result` is made from `operand`, by an addition or by something else. */
static void inherit(WlLane *result, const WlLane *operand, gboolean adds)
{
    if (!operand->origin)
        return;
    const guint8 taint = operand->taint != WL_TAINT_ABSENT ? operand->taint
                         : adds                            ? WL_TAINT_ABSENT_ADDED
                                                           : WL_TAINT_ABSENT_USED;
    if (result->origin &&
        (result->taint != WL_TAINT_ABSENT_ADDED || taint == WL_TAINT_ABSENT_ADDED))
        return;
    result->origin = operand->origin;
    result->origin_thread = operand->origin_thread;
    result->taint = taint;
}

/* WL_INFINITY if there is no result. */
static WlWide calculate(const WlTerm *term, gint64 a, gint64 b)
{
    switch (term->kind) {
    case WL_TERM_LINEAR:
        return (WlWide)a * term->scale + term->offset;
    case WL_TERM_PRODUCT:
        return (WlWide)a * b;
    case WL_TERM_QUOTIENT:
        return b == 0 || a == G_MININT64 ? WL_INFINITY : a / b;
    case WL_TERM_REMAINDER:
        return b == 0 || a == G_MININT64 ? WL_INFINITY : a % b;
    case WL_TERM_SHIFT_LEFT:
        return b < 0 || b > 63 ? WL_INFINITY : a * ((WlWide)1 << b);
    case WL_TERM_SHIFT_RIGHT:
        return b < 0 || b > 63 ? WL_INFINITY : a >> b;
    case WL_TERM_AND:
    case WL_TERM_BOTH:
        return a & b;
    case WL_TERM_OR:
        return a | b;
    case WL_TERM_XOR:
        return a ^ b;
    case WL_TERM_MIN:
        return MIN(a, b);
    case WL_TERM_MAX:
        return MAX(a, b);
    case WL_TERM_WRAP: {
        const WlWide period = (WlWide)1 << term->bits, low = a & (period - 1);
        return term->offset && low >= period / 2 ? low - period : low;
    }
    case WL_TERM_NATURAL:
        return a >= 0;
    case WL_TERM_ZERO:
    case WL_TERM_NOT:
        return a == 0;
    default:
        return WL_INFINITY;
    }
}

/* A value that a test of data may drop is only tainted if both arms are. */
static WlLane choose(const WlLane *condition, const WlLane *then, const WlLane *otherwise)
{
    if (condition->is_known)
        return condition->value ? *then : *otherwise;
    WlLane result = then->origin && otherwise->origin ? *then : UNKNOWN_LANE;
    result.far_side = 0;
    result.is_known = then->is_known && otherwise->is_known && then->value == otherwise->value;
    result.value = then->value == otherwise->value
                       ? then->value
                       : mix(mix(condition->value, then->value), otherwise->value);
    return result;
}

/* Gives the result if it is a number, and else WL_INFINITY. */
static WlWide number_from(const WlTerm *term, const WlLane *a, const WlLane *b)
{
    const WlWide number =
        a->is_known && b->is_known ? calculate(term, a->value, b->value) : WL_INFINITY;
    if (number == (gint64)number)
        return number;
    if (a->far_side && (term->kind == WL_TERM_NATURAL || term->kind == WL_TERM_ZERO))
        return term->kind == WL_TERM_NATURAL && a->far_side > 0;
    /* A mask or a factor of 0 drops the other operand. */
    const gboolean may_drop =
        term->kind == WL_TERM_BOTH || term->kind == WL_TERM_AND || term->kind == WL_TERM_PRODUCT;
    return may_drop && (is_false(a) || is_false(b)) ? 0 : WL_INFINITY;
}

/* The lanes start zeroed, and are filled in place: copying their bit-fields stalls the CPU. */
static void combine(const WlTerm *term, const WlLanes operands[3], WlLane *lanes, guint count)
{
    const gint64 operation = mix(mix(mix(term->kind, 0), (gint64)term->offset), term->tag);
    const gboolean is_opaque = term->kind == WL_TERM_OPAQUE,
                   adds = (is_opaque && term->tag == WL_OP_ADD) || term->kind == WL_TERM_LINEAR ||
                          term->kind == WL_TERM_WRAP || term->kind == WL_TERM_OR;
    for (guint t = 0; t < count; t++) {
        const WlLane *a = wl_lane(operands[0], t), *b = wl_lane(operands[1], t);
        const WlWide number = is_opaque ? WL_INFINITY : number_from(term, a, b);
        WlLane *result = &lanes[t];
        if (number != WL_INFINITY) {
            result->value = (gint64)number;
            result->is_known = TRUE;
            continue;
        }
        if (term->kind == WL_TERM_WRAP && a->is_known && is_near(a->value))
            result->far_side = 1;
        if (term->kind == WL_TERM_LINEAR && is_near(term->offset))
            result->far_side = term->scale > 0 ? a->far_side : -a->far_side;
        result->value =
            mix(mix(mix(operation, a->value), b->value), wl_lane(operands[2], t)->value);
        inherit(result, a, adds);
        inherit(result, b, adds);
    }
}

static WlLanes from_operands(WlExecution *x, const WlTerm *term)
{
    static const WlLane absent = {.is_known = TRUE};
    WlLanes operands[3], values;
    for (guint i = 0; i < 3; i++)
        operands[i] = term->operands[i] ? wl_lanes_of(x, term->operands[i]) : (WlLanes){&absent, 0};
    WlLane *lanes =
        new_lanes(x, operands[0].stride | operands[1].stride | operands[2].stride, &values);
    const guint count = values.stride ? x->threads : 1;
    const gboolean is_opaque = term->kind == WL_TERM_OPAQUE;
    if (term->kind == WL_TERM_SELECT || (is_opaque && term->tag == WL_REAL_SELECT)) {
        for (guint t = 0; t < count; t++)
            lanes[t] =
                choose(wl_lane(operands[0], t), wl_lane(operands[1], t), wl_lane(operands[2], t));
    } else if (is_opaque && term->tag == WL_REAL_OTHER && !term->operands[1]) {
        for (guint t = 0; t < count; t++) {
            const WlLane *a = wl_lane(operands[0], t);
            lanes[t] = (WlLane){a->value, a->origin, a->origin_thread, a->taint, FALSE, 0};
        }
    } else {
        combine(term, operands, lanes, count);
    }
    return values;
}

static WlLanes sum_of(WlExecution *x, const WlTerm *sum)
{
    guint stride = 0;
    for (guint i = 0; i < sum->addend_count; i++)
        stride |= wl_lanes_of(x, sum->addends[i].term).stride;
    WlLanes values;
    WlLane *lanes = new_lanes(x, stride, &values);
    for (guint i = 0; i < sum->addend_count; i++) {
        const WlLanes addend = wl_lanes_of(x, sum->addends[i].term);
        for (guint t = 0; t < (stride ? x->threads : 1); t++) {
            const WlLane *lane = wl_lane(addend, t);
            const WlWide total = lanes[t].value + (WlWide)lane->value * sum->addends[i].factor;
            const int side = sum->addends[i].factor > 0 ? lane->far_side : -lane->far_side;
            lanes[t].far_side =
                lane->is_known && is_near((WlWide)lane->value * sum->addends[i].factor)
                    ? lanes[t].far_side
                : i == 0 || (lanes[t].is_known && is_near(lanes[t].value)) ? side
                                                                           : 0;
            lanes[t].is_known =
                (i == 0 || lanes[t].is_known) && lane->is_known && total == (gint64)total;
            lanes[t].value = (gint64)total;
            inherit(&lanes[t], lane, TRUE);
        }
    }
    return values;
}

static WlLanes thread_index(WlExecution *x, const WlTerm *symbol)
{
    WlLanes values;
    WlLane *lanes = new_lanes(x, 1, &values);
    gint64 below = 1;
    guint axis = 0;
    for (; axis < 2 && symbol != x->machine->builtins[WL_THREAD_INDEX][axis]; axis++)
        below *= x->sample->block[axis];
    for (guint t = 0; t < x->threads; t++)
        lanes[t] = known((guint)(t / (guint)below) % (guint)x->sample->block[axis]);
    return values;
}

WlAnswer wl_takes_part(WlExecution *x, const WlEvent *event, guint thread)
{
    const WlAnswer active = thread < x->threads ? wl_activity_of(x, event)->threads[thread] : WL_NO;
    if (active == WL_NO || !event->mask)
        return active;
    const WlLane *mask = wl_lane(wl_lanes_of(x, event->mask), thread);
    return !mask->is_known ? WL_MAYBE : mask->value >> thread % WL_WARP_SIZE & 1 ? active : WL_NO;
}

static WlLane tainted(guint event, guint thread, WlTaintKind kind)
{
    return (WlLane){.value = event, .origin = event + 1, .origin_thread = thread, .taint = kind};
}

static void shuffle(WlExecution *x, guint index, WlLane *lanes)
{
    const WlEvent *event = &x->events[index];
    const WlLanes sources = wl_lanes_of(x, event->source), given = wl_lanes_of(x, event->value);
    for (guint t = 0; t < x->threads; t++) {
        const WlLane *source = wl_lane(sources, t);
        const WlAnswer gives =
            source->is_known ? wl_takes_part(x, event, (guint)source->value) : WL_MAYBE;
        lanes[t] = gives == WL_YES  ? *wl_lane(given, (guint)source->value)
                   : gives == WL_NO ? tainted(index, t, WL_TAINT_ABSENT)
                                    : (WlLane){.value = index};
    }
}

static void ballot(WlExecution *x, const WlEvent *event, WlLane *lanes)
{
    const WlLanes votes = wl_lanes_of(x, event->value);
    for (guint first = 0; first < x->threads; first += WL_WARP_SIZE) {
        WlLane result = known(0);
        for (guint lane = 0; lane < WL_WARP_SIZE; lane++) {
            const WlAnswer part = wl_takes_part(x, event, first + lane);
            const WlLane *vote = part == WL_NO ? NULL : wl_lane(votes, first + lane);
            result.is_known &= !vote || is_false(vote) || (part == WL_YES && vote->is_known);
            result.value |= (gint64)(vote && is_true(vote)) << lane;
        }
        for (guint t = first; t < MIN(first + WL_WARP_SIZE, x->threads); t++)
            lanes[t] = result;
    }
}

static void read_shared(WlExecution *x, guint index, WlLane *lanes)
{
    const WlEvent *read = &x->events[index];
    const WlWriter *writers = wl_writers_of(x, index);
    for (guint t = 0; t < x->threads; t++) {
        const guint source = writers ? writers[t].event : WL_UNKNOWN_WRITER;
        const WlEvent *write = source < WL_UNKNOWN_WRITER ? &x->events[source] : NULL;
        lanes[t] = source == WL_NO_WRITER ? tainted(index, t, WL_TAINT_UNWRITTEN)
                                          : (WlLane){.value = index};
        if (!write || !write->value)
            continue;
        lanes[t] = *wl_lane(wl_lanes_of(x, write->value), writers[t].thread);
        /* Bytes that are read as another type keep their taint, but not their number. */
        lanes[t].far_side = 0;
        lanes[t].is_known &=
            read->type && write->size == read->size &&
            wl_interval_within(wl_point(lanes[t].value), wl_type_range(read->type)) &&
            (read->type->kind != WL_TYPE_FLOAT);
    }
}

static WlLanes exchanged(WlExecution *x, const WlTerm *symbol)
{
    const guint index = (guint)symbol->event;
    if (index >= x->event_count)
        return uniform(x, UNKNOWN_LANE);
    WlLanes values;
    WlLane *lanes = new_lanes(x, 1, &values);
    if (x->events[index].kind == WL_EVENT_SHUFFLE)
        shuffle(x, index, lanes);
    else if (x->events[index].kind == WL_EVENT_BALLOT)
        ballot(x, &x->events[index], lanes);
    else if (x->events[index].kind == WL_EVENT_READ)
        read_shared(x, index, lanes);
    return values;
}

static WlLanes symbol_lanes(WlExecution *x, const WlTerm *symbol)
{
    const WlLoopRun *loop = symbol->roles == WL_ROLE_TURN ? symbol->data : NULL;
    if (symbol->roles == WL_ROLE_THREAD)
        return thread_index(x, symbol);
    if (symbol->roles == WL_ROLE_EXCHANGED)
        return exchanged(x, symbol);
    if (loop && loop->last_turn)
        return wl_lanes_of(x, loop->last_turn);
    /* It chooses between a loop's last turn and the state after it; see activity_on(). */
    if (symbol->roles == WL_ROLE_STATUS)
        return uniform(x, known(0));
    return symbol->operands[0] ? from_operands(x, symbol)
                               : uniform(x, (WlLane){.value = mix(symbol->id, 1)});
}

WlLanes wl_lanes_of(WlExecution *x, WlTerm *term)
{
    WlLanes *values = &x->values[term->id];
    if (values->lanes)
        return *values;
    /* This also ends a cycle, which only the remains of an attempt that was taken back can make. */
    *values = (WlLanes){&UNKNOWN_LANE, 0};
    if (wl_is_constant(term))
        *values = uniform(x, known(term->range.min));
    else if (term->kind == WL_TERM_REAL)
        *values = uniform(x, (WlLane){.value = term->bits});
    else if (x->work <= MOST_WORK)
        *values = term->kind == WL_TERM_SYMBOL ? symbol_lanes(x, term)
                  : term->kind == WL_TERM_SUM  ? sum_of(x, term)
                                               : from_operands(x, term);
    return *values;
}

/* See WL_RUN_ONWARDS. */
static gboolean is_taken_onwards(WlExecution *x, const WlTerm *condition, WlLanes holds)
{
    if (!g_hash_table_contains(x->machine->trace->onwards, condition))
        return FALSE;
    for (guint t = 1; t < x->threads * holds.stride; t++)
        if (wl_lane(holds, t)->value != holds.lanes->value)
            return FALSE;
    return TRUE;
}

static const WlActivity *activity_on(WlExecution *x, const WlPath *path)
{
    /* A loop's last turn runs, and so does what follows the loop. */
    while (path->parent && (!path->condition || path->condition->roles == WL_ROLE_STATUS))
        path = path->parent;
    WlActivity *activity = g_hash_table_lookup(x->activities, path);
    if (activity)
        return activity;
    const WlActivity *before = path->parent ? activity_on(x, path->parent) : NULL;
    activity = wl_arena_alloc(&x->machine->terms->arena, sizeof *activity + x->threads);

    const WlLanes holds = before && before->yes + before->maybe > 0
                              ? wl_lanes_of(x, path->condition)
                              : (WlLanes){&UNKNOWN_LANE, 0};
    const gboolean is_asserted =
        g_hash_table_contains(x->machine->trace->asserted, path->condition) ||
        is_taken_onwards(x, path->condition, holds);
    for (guint t = 0; t < x->threads; t++) {
        const WlLane *lane = wl_lane(holds, t);
        WlAnswer answer = before ? before->threads[t] : WL_YES;
        if (before && answer != WL_NO && !is_true(lane))
            answer = lane->is_known ? WL_NO : is_asserted ? answer : WL_MAYBE;
        activity->threads[t] = answer;
        activity->yes += answer == WL_YES;
        activity->maybe += answer == WL_MAYBE;
    }
    g_hash_table_insert(x->activities, (gpointer)path, activity);
    return activity;
}

const WlActivity *wl_activity_of(WlExecution *x, const WlEvent *event)
{
    return activity_on(x, event->path);
}

int wl_first_thread(WlExecution *x, const WlEvent *event)
{
    const WlActivity *activity = wl_activity_of(x, event);
    return activity->yes ? (int)((const guint8 *)memchr(activity->threads, WL_YES, x->threads) -
                                 activity->threads)
                         : -1;
}

WlOffsets wl_offsets_of(WlExecution *x, const WlEvent *access)
{
    static const WlLane zero = {.is_known = TRUE};
    const WlLinear form = wl_linear(access->offset);
    if (form.offset != (gint64)form.offset)
        return (WlOffsets){{&UNKNOWN_LANE, 0}, 1, 0};
    return (WlOffsets){form.core ? wl_lanes_of(x, form.core) : (WlLanes){&zero, 0}, form.scale,
                       (gint64)form.offset};
}
