/* `if` and `switch`. */
#include "engine/interp/guesses.h"
#include "engine/interp/machine.h"

gboolean wl_may_launch(const WlMachine *m, const WlNode *node)
{
    return !m->trace && wl_code_effects(m->frame->routine->code, node) & WL_EFFECT_LAUNCHES;
}

static gboolean ends_in_return(const WlMachine *m, const WlNode *node)
{
    while (node && node->kind == WL_NODE_BLOCK && node->children.count > 0)
        node = wl_child(m, node, node->children.count - 1);
    return node && node->kind == WL_NODE_RETURN;
}

/* Not a flag or a pointer, and not a constant of the instantiation. */
static gboolean tests_a_size(const WlMachine *m, const WlNode *node)
{
    if (!node || node->kind == WL_NODE_INTEGER)
        return FALSE;
    if (wl_type_of(m, node)->kind == WL_TYPE_INTEGER && node->kind != WL_NODE_BINARY &&
        node->kind != WL_NODE_CONVERT)
        return TRUE;
    return node->kind != WL_NODE_LOAD && node->kind != WL_NODE_CALL &&
           (tests_a_size(m, wl_child(m, node, 0)) || tests_a_size(m, wl_child(m, node, 1)));
}

/* A chain of choices in one function is one dispatch. */
static void enter_dispatch(WlMachine *m, const WlNode *choice)
{
    if ((!m->around.dispatch || m->around.dispatch_context != m->frame->context) &&
        tests_a_size(m, wl_child(m, choice, 0))) {
        m->around.dispatch = choice;
        m->around.dispatch_context = m->frame->context;
    }
}

static void leave_dispatch(WlMachine *m, const WlSurroundings *outside)
{
    m->around.dispatch = outside->dispatch;
    m->around.dispatch_context = outside->dispatch_context;
}

/* The last call of an arm that does nothing but call, if its callee is not in sight. */
static const WlNode *closing_unseen_call(const WlMachine *m, const WlNode *arm)
{
    for (guint i = 0; arm && arm->kind == WL_NODE_BLOCK && i + 1 < arm->children.count; i++) {
        const WlNode *statement = wl_child(m, arm, i);
        if (statement && (statement->kind == WL_NODE_STORE || statement->kind == WL_NODE_UPDATE))
            return NULL;
    }
    if (arm && arm->kind == WL_NODE_BLOCK && arm->children.count > 0)
        return closing_unseen_call(m, wl_child(m, arm, arm->children.count - 1));
    const WlRoutine *callee = arm && arm->kind == WL_NODE_CALL
                                  ? wl_code_callee(m->frame->routine->code, wl_child(m, arm, 0))
                                  : NULL;
    return callee && !callee->function->body && !callee->model ? arm : NULL;
}

/* NULL for a library's function, which would say so if it did not return. */
static const char *name_of_callee(const WlMachine *m, const WlNode *call)
{
    const WlRoutine *callee = wl_code_callee(m->frame->routine->code, wl_child(m, call, 0));
    const char *name = wl_routine_string(callee, callee->function->base_name);
    /* What repair made up is an object that is called. */
    if (wl_routine_is(callee, WL_FUNCTION_SYSTEM))
        return g_str_has_suffix(name, "()") ? wl_name_of(m, wl_child(m, call, 1)) : NULL;
    return name;
}

/* An unseen call may end the program, as in `if (threads > 1024) die("...")`. Where the other arm
 * goes on and this one changes nothing, the name is trusted. Otherwise its return is a lost
 * condition, which casts doubt on the values that the `if` tested. */
static void execute_arm(WlMachine *m, const WlNode *arm, WlValue tested, WlState other)
{
    wl_execute(m, arm);
    const WlNode *call = m->state.path ? closing_unseen_call(m, arm) : NULL;
    const char *name = call ? name_of_callee(m, call) : NULL;
    if (name && other.path && wl_name_suggests(name, WL_GUESS_ENDS_PROGRAM)) {
        wl_abort(m);
    } else if (name && !m->trace && tested.origin &&
               (!other.path || tested.term->roles & (WL_ROLE_SELECT | WL_ROLE_DECLARED |
                                                     WL_ROLE_TURN | WL_ROLE_TARGET))) {
        wl_begin_call(m, &(WlCall){.node = call, .arguments = &tested, .count = 1});
        wl_fork(m, wl_unknown(m, &wl_bool_type, WL_ROLE_LOST, NULL).term);
        m->terms->birth = m->frame->context;
    }
}

void wl_execute_if(WlMachine *m, const WlNode *node)
{
    const WlNode *then = wl_child(m, node, 1), *otherwise = wl_child(m, node, 2);
    const WlValue tested = wl_evaluate_test(m, wl_child(m, node, 0));
    WlTerm *condition = tested.term;
    const WlSurroundings outside = m->around;
    /* After an arm that launches and returns, the rest of the function is the other arm. */
    const gboolean leaves = wl_may_launch(m, then) && ends_in_return(m, then);
    if (leaves || (wl_may_launch(m, then) && wl_may_launch(m, otherwise)))
        enter_dispatch(m, node);

    const WlPath *before = m->state.path;
    const guint64 aborts = m->aborts;
    const WlJumps jumps = m->frame->jumps;
    WlState other = wl_fork(m, condition);
    execute_arm(m, then, tested, other);
    other = wl_switch_to(m, other);
    execute_arm(m, otherwise, tested, other);
    wl_join(m, other);

    /* That a checked call succeeded tells nothing, and would weigh on every later merge. */
    if ((condition->roles & WL_ROLE_SYMBOLS) == WL_ROLE_STATUS && m->aborts > aborts &&
        m->state.path && m->state.path->parent == before &&
        memcmp(&jumps, &m->frame->jumps, sizeof jumps) == 0)
        m->state.path = before;
    if (!leaves)
        leave_dispatch(m, &outside);
}

static WlTerm *matches_case(WlMachine *m, const WlNode *label, WlValue value, const WlType *type)
{
    WlTerm *ends[2];
    for (guint i = 0; i < 2; i++) {
        const WlNode *end = wl_child(m, label, i) ? wl_child(m, label, i) : wl_child(m, label, 0);
        ends[i] = wl_convert(m, wl_evaluate(m, end), wl_type_of(m, end), type).term;
    }
    if (m->following == WL_FOLLOW_BLINDLY && !m->frame->outer)
        return wl_symbol(m->terms, WL_ROLE_LOST, (WlInterval){0, 1}, NULL);
    if (ends[0] == ends[1])
        return wl_equal(m->terms, value.term, ends[0]);
    return wl_both(m->terms, wl_at_least(m->terms, value.term, ends[0]),
                   wl_at_least(m->terms, ends[1], value.term));
}

/* From this many labels on, a chain of tests would nest too deeply. */
enum {
    MANY_LABELS = 24
};

static WlTerm *any_of(WlTerms *terms, WlTerm *const *conditions, guint count)
{
    if (count <= 1)
        return count ? conditions[0] : wl_constant(terms, 0);
    WlTerm *first = any_of(terms, conditions, count / 2);
    return wl_either(terms, first, any_of(terms, conditions + count / 2, count - count / 2));
}

/* Fills in the state at each label, and that of no label at `default` or else at 0. */
static gboolean find_entries(WlMachine *m, const WlNode *node, WlState *entries)
{
    const WlNode *subject = wl_child(m, node, 0);
    const WlValue value = wl_evaluate(m, subject);
    guint labels = 0, rest = 0;
    for (guint i = 1; i < node->children.count; i++) {
        const WlNode *child = wl_child(m, node, i);
        labels += child && child->kind == WL_NODE_CASE;
        rest = child && child->kind == WL_NODE_DEFAULT ? i : rest;
    }
    const gboolean is_long = labels >= MANY_LABELS && m->following != WL_FOLLOW_BLINDLY;
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    for (guint i = 1; i < node->children.count && m->state.path && !wl_is_float(value.term); i++) {
        const WlNode *child = wl_child(m, node, i);
        if (!child || child->kind != WL_NODE_CASE)
            continue;
        const WlState before = m->state;
        g_ptr_array_add(matches, matches_case(m, child, value, wl_type_of(m, subject)));
        const WlState others = wl_fork(m, matches->pdata[matches->len - 1]);
        entries[i] = wl_switch_to(m, is_long ? before : others);
    }
    if (is_long)
        wl_switch_to(m, wl_fork(m, any_of(m->terms, (WlTerm **)matches->pdata, matches->len)));
    entries[rest] = wl_switch_to(m, (WlState){0});
    return is_long;
}

/* Each label takes its values from those that the earlier ones left, and `default` takes the rest.
 */
void wl_execute_switch(WlMachine *m, const WlNode *node)
{
    const WlSurroundings outside = m->around;
    const WlPath *before = m->state.path;
    const WlJumps jumps = m->frame->jumps;
    const guint64 aborts = m->aborts;
    const guint count = node->children.count, scope = m->scope->len;
    WlState *entries = wl_arena_new(&m->terms->arena, WlState, count);
    const gboolean is_long = find_entries(m, node, entries);
    guint launching = 0;
    for (guint i = 1; i < count; i++)
        launching += wl_may_launch(m, wl_child(m, node, i));
    if (launching > 1)
        enter_dispatch(m, node);

    m->frame->jumps.breaks = NULL;
    for (guint i = 1; i < count; i++) {
        wl_join(m, entries[i]);
        wl_execute(m, wl_child(m, node, i));
    }
    if (is_long) {
        wl_jump(m, &m->frame->jumps.breaks, 0);
        wl_switch_to(m, entries[0]);
        wl_land_evenly(m, &m->frame->jumps.breaks);
    } else {
        wl_join(m, entries[0]);
        wl_land(m, &m->frame->jumps.breaks, 0);
    }
    m->frame->jumps.breaks = jumps.breaks;
    if (is_long && m->state.path && aborts == m->aborts &&
        memcmp(&jumps, &m->frame->jumps, sizeof jumps) == 0)
        m->state.path = before;
    wl_leave_scope(m, scope);
    leave_dispatch(m, &outside);
}
