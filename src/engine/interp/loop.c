/* Host loops are unrolled as far as that is cheap; trace/unrolling.c decides for a kernel's. */
#include "engine/interp/loop.h"

#include "engine/interp/escape.h"
#include "engine/trace/trace.h"
#include "engine/trace/unrolling.h"

enum {
    LAUNCHING_TURNS = 32,
    LAUNCHING_STEPS = 60000,
    /* For a sweep whose counted loops are summed up, so that only its other loops multiply. */
    SWEEP_TURNS = 300,
    SWEEP_STEPS = 300000,
    HOST_TURNS = 1024,
    HOST_STEPS = 8000,
    /* Fewer than an int has bits, so that a doubling loop which only its type ends counts as
     * endless. */
    UNDECIDED_TURNS = 24,
    SMALL_LOOP_NODES = 80,
    /* Each level of a nest is tried several times over, which must not go on multiplying. */
    NEST_STEPS = 150000,
};

static const WlNode *body_of(const WlMachine *m, const WlNode *loop)
{
    return wl_child(m, loop, loop->kind == WL_NODE_LOOP ? 2 : 1);
}

WlTerm *wl_loop_test(WlMachine *m, const WlNode *loop)
{
    if (loop->kind == WL_NODE_FOR_EACH)
        return wl_symbol(m->terms, WL_ROLE_INPUT, (WlInterval){0, 1}, NULL);
    const WlNode *condition = wl_child(m, loop, 0);
    return condition && !(loop->flags & WL_NODE_TEST_AFTER) ? wl_evaluate_condition(m, condition)
                                                            : wl_constant(m->terms, 1);
}

static void begin_element(WlMachine *m, const WlNode *loop, WlValue element)
{
    const WlObject *object = wl_begin_local(m, wl_module_variable(m->frame->module, loop->value));
    if (object->type->flags & WL_TYPE_REFERENCE)
        wl_store(m, object->address, object->type, element, NULL);
    else
        wl_copy(m, object->address, element.term, object->size, NULL);
}

/* The elements of a container that is an input are inputs too. */
static WlValue any_element(WlMachine *m, const WlNode *loop)
{
    WlTerm *container = wl_evaluate(m, wl_child(m, loop, 0)).term;
    const WlTerm *first_word = wl_load(m, container, &wl_pointer_type, NULL).term;
    const gboolean is_input =
        m->trace || (first_word->roles & WL_ROLE_INPUT && first_word->operands[0]);
    wl_mark_escaped(m, (WlTerm *)first_word, WL_REACH_PROJECT);
    const guint32 lost = WL_ROLE_LOST | (m->around.loop->is_too_long ? WL_ROLE_CUT_SHORT : 0);
    return wl_unknown(m, &wl_pointer_type, is_input ? WL_ROLE_INPUT : lost, NULL);
}

static void run_body(WlMachine *m, const WlNode *loop)
{
    WlJump *outer_continues = g_steal_pointer(&m->frame->jumps.continues);
    wl_execute(m, body_of(m, loop));
    wl_land(m, &m->frame->jumps.continues, 0);
    m->frame->jumps.continues = outer_continues;
}

void wl_loop_body(WlMachine *m, const WlNode *loop)
{
    const guint scope = m->scope->len;
    if (loop->kind == WL_NODE_FOR_EACH)
        begin_element(m, loop, any_element(m, loop));
    run_body(m, loop);
    if (loop->kind == WL_NODE_LOOP)
        wl_execute(m, wl_child(m, loop, 1));
    if (loop->flags & WL_NODE_TEST_AFTER && m->state.path) {
        const WlState again =
            wl_fork(m, wl_not(m->terms, wl_evaluate_condition(m, wl_child(m, loop, 0))));
        wl_jump(m, &m->frame->jumps.breaks, 0);
        wl_switch_to(m, again);
    }
    wl_leave_scope(m, scope);
}

/* Counts nodes down from `budget`, and notes whether one multiplies, divides or shifts. */
static gboolean is_small(const WlMachine *m, const WlNode *node, int *budget, gboolean *scales)
{
    if (!node)
        return TRUE;
    if (--*budget < 0 || node->kind == WL_NODE_LOOP || wl_type_of(m, node)->kind == WL_TYPE_FLOAT)
        return FALSE;
    if (node->kind == WL_NODE_UPDATE || node->kind == WL_NODE_STORE) {
        const WlNode *operation = node->kind == WL_NODE_STORE ? wl_child(m, node, 1) : node;
        *scales |= operation && (operation == node || operation->kind == WL_NODE_BINARY) &&
                   operation->op >= WL_OP_MULTIPLY && operation->op <= WL_OP_SHIFT_RIGHT;
    }
    for (guint i = 0; i < node->children.count; i++)
        if (!is_small(m, wl_child(m, node, i), budget, scales))
            return FALSE;
    return TRUE;
}

/* A loop that doubles or halves ends within a few turns, whatever its inputs. */
static gboolean is_short_search(const WlMachine *m, const WlNode *loop)
{
    int budget = SMALL_LOOP_NODES;
    gboolean scales = FALSE;
    for (guint i = 0; i < loop->children.count; i++)
        if (!is_small(m, wl_child(m, loop, i), &budget, &scales))
            return FALSE;
    return scales;
}

static gboolean may_jump_out(const WlMachine *m, const WlNode *node)
{
    if (!node || (node->kind != WL_NODE_BLOCK && node->kind != WL_NODE_IF))
        return node && (node->kind == WL_NODE_BREAK || node->kind == WL_NODE_RETURN ||
                        node->kind == WL_NODE_GOTO);
    for (guint i = 0; i < node->children.count; i++)
        if (may_jump_out(m, wl_child(m, node, i)))
            return TRUE;
    return FALSE;
}

typedef struct {
    guint64 turns, steps, undecided_turns;
    guint64 hopeful_turns; /* in which a jump may yet end it, however many its test allows */
} Allowance;

static Allowance allowance_for(WlMachine *m, const WlNode *loop, const WlLoopRun *run)
{
    Allowance allowed = {HOST_TURNS, HOST_STEPS, is_short_search(m, loop) ? UNDECIDED_TURNS : 0,
                         may_jump_out(m, body_of(m, loop)) ? LAUNCHING_TURNS : 0};
    if (wl_code_effects(m->frame->routine->code, loop) & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN)) {
        allowed.turns = run->sums_up_inner ? SWEEP_TURNS : LAUNCHING_TURNS;
        allowed.steps = run->sums_up_inner ? SWEEP_STEPS : LAUNCHING_STEPS;
    }
    /* The rest of a helper needs steps too. */
    allowed.steps = MIN(allowed.steps, (m->step_limit - MIN(m->steps, m->step_limit)) / 2);
    return allowed;
}

/* `for (...; ...; i++)` or `i += step`, so that one arbitrary turn stands for all. */
static gboolean counts_evenly(const WlMachine *m, const WlNode *loop)
{
    const WlNode *step = loop->kind == WL_NODE_LOOP ? wl_child(m, loop, 1) : NULL;
    return step && step->kind == WL_NODE_UPDATE && step->op <= WL_OP_SUBTRACT;
}

guint64 wl_loop_predict_turns(WlTerm *const margins[3])
{
    if (!margins[0] || !margins[1] || !margins[2])
        return 0;
    const WlWide first = margins[0]->range.min, step = margins[1]->range.min - first;
    if (step == 0 || margins[2]->range.min - margins[1]->range.min != step ||
        (first < 0) == (step < 0))
        return 0;
    return (guint64)MIN(-first / step, G_MAXINT32);
}

void wl_loop_turn(WlMachine *m, const WlNode *loop, WlTerm *goes_on)
{
    const WlState again = wl_fork(m, wl_not(m->terms, goes_on));
    wl_jump(m, &m->frame->jumps.breaks, 0);
    wl_switch_to(m, again);
    wl_loop_body(m, loop);
}

static gboolean unroll(WlMachine *m, const WlNode *loop, Allowance allowed, WlLoopRun *run)
{
    const guint64 first_step = m->steps;
    const WlJumps jumps = m->frame->jumps;
    WlTerm *margins[3] = {0};
    guint64 turn = 0, undecided = 0;
    for (; m->state.path; turn++) {
        const WlJump *breaks = m->frame->jumps.breaks;
        m->margin = NULL;
        WlTerm *goes_on = wl_loop_test(m, loop);
        if (turn < 3)
            margins[turn] = m->margin;
        const WlInterval decided = wl_range_of(m, goes_on);
        if (decided.max == 0) {
            /* Inputs that merely may be this large do not supply the last turn's values. */
            m->soft = undecided > 0 && !(wl_is_constant(goes_on) && m->margin);
            break;
        }
        run->is_too_long = decided.min == 1 && m->margin && undecided == 0;
        if (turn >= allowed.turns || (decided.min == 0 && ++undecided > allowed.undecided_turns))
            return FALSE;
        const guint64 turns = turn >= 2 ? wl_loop_predict_turns(margins) : 0;
        run->turns = turns ? (gint64)turns : run->turns;
        const gboolean may_end_soon =
            turn < allowed.hopeful_turns && memcmp(&jumps, &m->frame->jumps, sizeof jumps) == 0;
        const guint64 expected = may_end_soon ? turn : MAX(turns, turn);
        if (expected > allowed.turns ||
            (m->steps - first_step) * expected / MAX(turn, 1) > allowed.steps)
            return FALSE;

        wl_loop_turn(m, loop, goes_on);
        /* A loop whose only test is a run-time exit has no count of turns. */
        if (!m->margin && !margins[0] && breaks != m->frame->jumps.breaks && decided.min == 1 &&
            m->state.path && ++undecided > MAX(allowed.undecided_turns, 1))
            return FALSE;
    }
    run->turns = undecided ? WL_UNKNOWN : (gint64)turn;
    return TRUE;
}

/* The elements of a vector or span whose count is known: see models/container.c. */
static gboolean unroll_container(WlMachine *m, const WlNode *loop, Allowance allowed,
                                 WlLoopRun *run)
{
    const guint64 first_step = m->steps;
    WlTerm *container = wl_evaluate(m, wl_child(m, loop, 0)).term;
    const WlModule *module = m->frame->module;
    const WlType *element = wl_module_type(module, wl_module_variable(module, loop->value)->type);
    if (element->flags & WL_TYPE_REFERENCE)
        element = wl_module_type(module, element->element);
    WlValue first = wl_load(m, container, &wl_pointer_type, NULL);
    WlTerm *count =
        wl_load(m, wl_affine(m->terms, container, 1, sizeof(gpointer)), &wl_size_type, NULL).term;
    const WlObject *array = first.term->object;
    if (!array || array->kind == WL_OBJECT_OUTSIDE || !wl_is_constant(count) ||
        element->size <= 0 || (array->size >= 0 && array->size != count->range.min * element->size))
        return FALSE;
    run->is_too_long = TRUE;
    for (WlWide i = 0; i < count->range.min && m->state.path; i++) {
        if (i >= SWEEP_TURNS || m->steps - first_step > allowed.steps)
            return FALSE;
        begin_element(m, loop, wl_offset(m, first, wl_number(m, i), element->size));
        run_body(m, loop);
    }
    return TRUE;
}

static gboolean runs_once(const WlMachine *m, const WlNode *loop)
{
    const WlNode *condition = wl_child(m, loop, 0);
    while (condition && condition->kind == WL_NODE_CONVERT)
        condition = wl_child(m, condition, 0);
    return loop->flags & WL_NODE_TEST_AFTER && condition && condition->kind == WL_NODE_INTEGER &&
           condition->value == 0;
}

static gboolean try_unrolling(WlMachine *m, const WlNode *loop, WlLoopRun *run)
{
    const WlCheckpoint start = wl_checkpoint(m);
    const Allowance allowed = allowance_for(m, loop, run);
    const gboolean unrolled =
        (loop->kind == WL_NODE_FOR_EACH ? unroll_container : unroll)(m, loop, allowed, run);
    if (!unrolled)
        wl_roll_back(m, &start);
    return unrolled || m->exhausted;
}

/* A sweep that is too long as a whole is tried again without the turns of its counted loops. Their
 * counters then range over all turns, and the launch is judged at the extremes. */
static void run_turns(WlMachine *m, const WlNode *loop, WlLoopRun *run)
{
    const gboolean is_sweep = wl_may_launch(m, loop) && !counts_evenly(m, loop);
    const gboolean may_unroll =
        !m->probing && (run->sums_up_inner && wl_may_launch(m, loop) ? is_sweep : !run->hurried) &&
        (m->following != WL_FOLLOW_BLINDLY || m->frame->outer);
    if (may_unroll && try_unrolling(m, loop, run))
        return;
    if (may_unroll && is_sweep && run->is_too_long && !run->sums_up_inner) {
        run->sums_up_inner = TRUE;
        run->first_step = m->steps;
        if (try_unrolling(m, loop, run))
            return;
    }
    run->is_too_long |= run->hurried;
    /* An arbitrary turn would be judged twice for nothing if its inner loops were unrolled in full.
     */
    run->sums_up_inner |= run->is_too_long && wl_may_launch(m, loop) &&
                          m->steps - run->first_step > LAUNCHING_STEPS / 4;
    m->soft = FALSE;
    run->rolled |= !m->probing;
    wl_run_any_turn(m, loop, WL_ROLE_TURN);
}

void wl_run_loop(WlMachine *m, const WlNode *loop)
{
    WlJump *outer_breaks = g_steal_pointer(&m->frame->jumps.breaks);
    if (runs_once(m, loop)) {
        run_body(m, loop);
    } else {
        WlLoopRun *outer = m->around.loop, *run = wl_arena_new(&m->terms->arena, WlLoopRun, 1);
        *run = (WlLoopRun){
            .site = wl_site(m, loop), .turns = WL_UNKNOWN, .rolled = outer && outer->rolled};
        run->hurried = outer && !m->trace && m->steps - outer->first_step > NEST_STEPS;
        run->sums_up_inner = outer && outer->sums_up_inner;
        run->first_step = outer ? outer->first_step : m->steps;
        m->around.loop = run;
        (m->observations ? wl_run_kernel_loop
         : m->trace      ? wl_run_bound_loop
                         : run_turns)(m, loop, run);
        m->around.loop = outer;
        if (outer && run->launch)
            outer->does_more = TRUE;
    }
    wl_land(m, &m->frame->jumps.breaks, 0);
    m->soft = FALSE;
    m->frame->jumps.breaks = outer_breaks;
}
