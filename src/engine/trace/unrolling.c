/* docs/internals/resources.md says how the thresholds were found. */
#include "engine/trace/unrolling.h"

#include "engine/interp/loop.h"
#include "engine/trace/usage.h"

enum {
    /* What a loop may cost when fully unrolled: by itself, times the length of a local array that
     * it uses, and with a pragma. */
    UNASKED_COST = 400,
    LARGEST_ARRAY_FACTOR = 6,
    ASKED_COST = 32768,
    TURN_COST = 2, /* the counter's share in each turn */
    /* The body of an innermost loop that stays a loop is repeated up to this cost. */
    PARTIAL_COST = 95,
    ASSUMED_TURNS = 16, /* of any loop, to ptxas */

    /* A test that may go either way is only unrolled up to a bound that is this near. */
    NEAR_BOUND = 256,
    /* Past this, one arbitrary turn stands for all that the compiler unrolls. */
    FOLLOWED_STEPS = 30000,
};

typedef enum {
    UNDER_WAY,
    UNROLLED,
    NOT_UNROLLED,
    TOO_LONG_TO_FOLLOW, /* the compiler unrolls it all the same */
} Outcome;

typedef struct {
    const WlNode *loop;
    WlLoopRun *run;
    WlCheckpoint start;
    guint64 first_step;
    guint64 turn;
    WlTerm *margins[3];
    guint64 undecided;
    guint64 array_factor; /* 0 until it uses a local array */
    guint scanned;        /* touches */
} Attempt;

static guint64 length_of(const WlObject *object)
{
    guint64 length = 1;
    const WlType *type = object->type;
    for (; object->module && type->kind == WL_TYPE_ARRAY && length < LARGEST_ARRAY_FACTOR;
         type = wl_module_type(object->module, type->element))
        length *= (guint64)MAX(type->count, 1);
    return type == object->type ? (guint64)object->size / MAX(type->align, 1) : length;
}

static void look_for_arrays(const WlMachine *m, Attempt *attempt)
{
    const GArray *touches = m->observations->touches;
    for (; attempt->scanned < touches->len; attempt->scanned++) {
        const WlTouch *touch = &g_array_index(touches, WlTouch, attempt->scanned);
        const WlObject *object = touch->object;
        if (object->kind == WL_OBJECT_LOCAL && object->variable && object->size > 0 &&
            (object->type->kind == WL_TYPE_ARRAY ||
             (touch->site.node && touch->site.node->kind == WL_NODE_INDEX)))
            attempt->array_factor =
                MAX(attempt->array_factor, MIN(length_of(object), LARGEST_ARRAY_FACTOR));
    }
}

/* Whether `turns` turns, each like those so far, are more than the compiler unrolls. */
static gboolean is_too_large(const WlMachine *m, const Attempt *attempt, guint64 turns)
{
    const gint64 pragma = attempt->loop->value;
    if (turns <= 1 || attempt->turn == 0)
        return FALSE;
    const double cost =
        ((double)(m->cost - attempt->start.cost) / (double)attempt->turn + TURN_COST) *
        (double)turns;
    if (pragma == WL_UNROLL_UNSPECIFIED)
        return cost > (double)(UNASKED_COST * MAX(attempt->array_factor, 1));
    return pragma == WL_UNROLL_FULL ? cost > ASKED_COST : turns > (guint64)pragma;
}

/* Whether the compiler can tell that `test` fails within a few turns. It does not know the range of
 * threadIdx, nor what an earlier branch has tested. */
static gboolean has_near_bound(const WlMachine *m, const WlTerm *test)
{
    if (m->margin)
        return TRUE;
    if (test->kind == WL_TERM_BOTH)
        return has_near_bound(m, test->operands[0]) || has_near_bound(m, test->operands[1]);
    return test->kind == WL_TERM_NATURAL && test->operands[0]->range.max < NEAR_BOUND &&
           !(test->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK_SIZE));
}

/* Before each turn that may run. */
static Outcome judge(WlMachine *m, Attempt *attempt, const WlTerm *goes_on)
{
    look_for_arrays(m, attempt);
    const guint64 predicted = attempt->turn == 2 ? wl_loop_predict_turns(attempt->margins) : 0;
    const guint64 turns = MAX(predicted, attempt->turn + 1);
    if (goes_on->range.min == 0) {
        if (wl_is_known_to_compiler(goes_on))
            return attempt->loop->value == 1 ? NOT_UNROLLED : TOO_LONG_TO_FOLLOW;
        /* Without an array at stake, an arbitrary turn tells as much. */
        if (!has_near_bound(m, goes_on) || (attempt->undecided++ && !attempt->array_factor))
            return NOT_UNROLLED;
    } else if (predicted) {
        attempt->run->turns = (gint64)predicted;
    }
    if (is_too_large(m, attempt, turns))
        return NOT_UNROLLED;
    if (attempt->turn >= 2 &&
        (m->steps - attempt->first_step) / attempt->turn * turns > FOLLOWED_STEPS)
        return attempt->undecided ? NOT_UNROLLED : TOO_LONG_TO_FOLLOW;
    return UNDER_WAY;
}

static Outcome unroll(WlMachine *m, Attempt *attempt)
{
    for (guint exits = 0; m->state.path; attempt->turn++) {
        const WlJumps jumps = m->frame->jumps;
        m->margin = NULL;
        WlTerm *goes_on = wl_loop_test(m, attempt->loop);
        const gboolean counted = m->margin != NULL;
        if (attempt->turn < G_N_ELEMENTS(attempt->margins))
            attempt->margins[attempt->turn] = m->margin;
        if (goes_on->range.max == 0)
            break;
        const Outcome outcome = judge(m, attempt, goes_on);
        if (outcome != UNDER_WAY)
            return outcome;
        wl_loop_turn(m, attempt->loop, goes_on);
        /* A loop whose only test is a run-time exit has no count of turns. */
        if (!counted && !m->margin && goes_on->range.min == 1 && m->state.path &&
            memcmp(&jumps, &m->frame->jumps, sizeof jumps) != 0 && ++exits > 1)
            return NOT_UNROLLED;
    }
    look_for_arrays(m, attempt);
    attempt->run->turns = attempt->undecided ? WL_UNKNOWN : (gint64)attempt->turn;
    return is_too_large(m, attempt, attempt->turn) ? NOT_UNROLLED : UNROLLED;
}

/* What is used in a loop that stays a loop is alive for all of it, unless each turn's calls make
 * their own. */
static void span_loop(const WlMachine *m, WlTouch *touch, guint first)
{
    const WlUse *use = touch->object->use;
    const gboolean outlives = use->born < first || g_ptr_array_find(m->scope, touch->object, NULL);
    if (!outlives && (use->context != m->frame->context || !touch->object->variable))
        return;
    touch->flags |= WL_TOUCH_LOOPED;
    touch->from = first;
    touch->to = m->observations->touches->len - 1;
    if (touch->flags & WL_TOUCH_WRITES && outlives)
        touch->flags |= WL_TOUCH_CARRIED;
}

/* One turn has run since `start`. It stands for `copies` in the code, each run `turns` times. */
static void repeat(WlMachine *m, const WlCheckpoint *start, guint64 copies, guint turns)
{
    WlObservations *seen = m->observations;
    const WlObservationMark *mark = &start->observations;
    gboolean indexes = FALSE;
    for (guint i = mark->touches; i < seen->touches->len; i++) {
        WlTouch *touch = &g_array_index(seen->touches, WlTouch, i);
        touch->weight *= (double)copies * turns;
        indexes |= touch->flags & WL_TOUCH_INDEXED && touch->object->kind == WL_OBJECT_LOCAL;
        if (turns > 1)
            span_loop(m, touch, mark->touches);
    }
    /* ptxas gives no weight to a loop that indexes no local. */
    const guint64 cost = m->cost - start->cost;
    const double work = ((double)cost + seen->extra_work - mark->extra_work) * (double)copies *
                        (indexes ? turns : 1);
    m->cost = start->cost + MIN(cost * copies, G_MAXUINT32);
    seen->extra_work = mark->extra_work + work - (double)(m->cost - start->cost);
    seen->rolled_loops += turns > 1;
}

/* How often the body of a loop that stays a loop appears in the code, its remainder included. */
static guint64 partial_copies(const WlMachine *m, const Attempt *attempt)
{
    const gint64 pragma = attempt->loop->value;
    if (pragma > 0)
        return (guint64)pragma;
    if (m->observations->rolled_loops > attempt->start.observations.rolled_loops)
        return 1;
    const guint64 cost = m->cost - attempt->start.cost;
    return 4 * cost <= PARTIAL_COST ? 5 : 2 * cost <= PARTIAL_COST ? 3 : 1;
}

void wl_run_kernel_loop(WlMachine *m, const WlNode *loop, WlLoopRun *run)
{
    Attempt attempt = {.loop = loop,
                       .run = run,
                       .start = wl_checkpoint(m),
                       .first_step = m->steps,
                       .scanned = m->observations->touches->len};
    const Outcome outcome =
        m->probing || loop->kind == WL_NODE_FOR_EACH ? NOT_UNROLLED : unroll(m, &attempt);
    if (outcome == UNROLLED || m->exhausted)
        return;
    wl_roll_back(m, &attempt.start);
    run->rolled |= outcome == NOT_UNROLLED && !m->probing;
    wl_run_any_turn(m, loop, outcome == NOT_UNROLLED ? WL_ROLE_TURN : WL_ROLE_UNROLLED);
    if (m->probing || m->exhausted)
        return;
    if (outcome == NOT_UNROLLED)
        repeat(m, &attempt.start, partial_copies(m, &attempt), ASSUMED_TURNS);
    else
        repeat(m, &attempt.start, (guint64)MAX(run->turns, 2), 1);
}
