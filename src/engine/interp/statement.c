#include "base/regex.h"
#include "engine/interp/machine.h"
#include "resources/observe.h"

static gboolean launches(const WlMachine *m, const WlNode *node)
{
    return !m->observations && wl_code_effects(m->frame->routine->code, node) & WL_EFFECT_LAUNCHES;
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

/* `if (bad) die("...");`, where `die` is not in sight, or is not declared never to return. */
static gboolean ends_in_complaint(const WlMachine *m, const WlNode *node)
{
    while (node && node->kind == WL_NODE_BLOCK && node->children.count > 0)
        node = wl_child(m, node, node->children.count - 1);
    if (!node || node->kind != WL_NODE_CALL)
        return FALSE;
    const WlRoutine *callee = wl_code_callee(m->frame->routine->code, wl_child(m, node, 0));
    if (!callee || callee->function->body)
        return FALSE;
    /* What repair made up is an object that is called. */
    const char *name = wl_routine_string(callee, callee->function->base_name);
    if (wl_routine_is(callee, WL_FUNCTION_SYSTEM))
        name = g_str_has_suffix(name, "()") ? wl_name_of(m, wl_child(m, node, 1)) : NULL;
    return name &&
           wl_regex_matches("(?i)^(?!.*(check|get|last|warn)).*(fatal|abort|panic|throw|raise|"
                            "fail|exit|error|errmsg|(\\b|_)(die|quit|bail))",
                            name);
}

/* While the other arm goes on, nothing after the `if` is lost by taking a complaint for an end. */
static void execute_arm(WlMachine *m, const WlNode *arm, WlState other)
{
    wl_execute(m, arm);
    if (m->state.path && other.path && ends_in_complaint(m, arm))
        wl_abort(m);
}

static void execute_if(WlMachine *m, const WlNode *node)
{
    const WlNode *then = wl_child(m, node, 1), *otherwise = wl_child(m, node, 2);
    WlTerm *condition = wl_evaluate_condition(m, wl_child(m, node, 0));
    const WlSurroundings outside = m->around;
    /* After an arm that launches and returns, the rest of the function is the other arm. */
    const gboolean leaves = launches(m, then) && ends_in_return(m, then);
    if (leaves || (launches(m, then) && launches(m, otherwise)))
        enter_dispatch(m, node);

    const WlPath *before = m->state.path;
    const guint64 aborts = m->aborts;
    const WlJumps jumps = m->frame->jumps;
    WlState other = wl_fork(m, condition);
    execute_arm(m, then, other);
    other = wl_switch_to(m, other);
    execute_arm(m, otherwise, other);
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

/* Each label takes its values from those that the earlier ones left, and `default` takes the rest.
 */
static void execute_switch(WlMachine *m, const WlNode *node)
{
    const WlNode *subject = wl_child(m, node, 0);
    const WlValue value = wl_evaluate(m, subject);
    const WlSurroundings outside = m->around;
    const guint count = node->children.count, scope = m->scope->len;
    WlState *entries = wl_arena_new(&m->terms->arena, WlState, count);
    guint rest = 0, launching = 0;
    for (guint i = 1; i < count; i++) {
        const WlNode *child = wl_child(m, node, i);
        if (child && child->kind == WL_NODE_CASE && m->state.path && !wl_is_float(value.term))
            entries[i] =
                wl_switch_to(m, wl_fork(m, matches_case(m, child, value, wl_type_of(m, subject))));
        rest = child && child->kind == WL_NODE_DEFAULT ? i : rest;
        launching += launches(m, child);
    }
    entries[rest] = wl_switch_to(m, (WlState){0});
    if (launching > 1)
        enter_dispatch(m, node);

    WlJump *outer_breaks = g_steal_pointer(&m->frame->jumps.breaks);
    for (guint i = 1; i < count; i++) {
        wl_join(m, entries[i]);
        wl_execute(m, wl_child(m, node, i));
    }
    wl_join(m, entries[0]);
    wl_land(m, &m->frame->jumps.breaks, 0);
    m->frame->jumps.breaks = outer_breaks;
    wl_leave_scope(m, scope);
    leave_dispatch(m, &outside);
}

static void execute_block(WlMachine *m, const WlNode *node)
{
    const guint scope = m->scope->len;
    for (guint i = 0; i < node->children.count && (m->state.path || m->frame->jumps.gotos); i++)
        wl_execute(m, wl_child(m, node, i));
    /* A block of declarations alone is one statement that declares several names. */
    const WlNode *last = node->children.count ? wl_child(m, node, node->children.count - 1) : NULL;
    if (last && last->kind != WL_NODE_DECLARE && last->kind != WL_NODE_RANGE)
        wl_leave_scope(m, scope);
}

static void execute_return(WlMachine *m, const WlNode *node)
{
    const WlNode *expression = wl_child(m, node, 0);
    const WlRoutine *routine = m->frame->routine;
    const WlType *type = wl_module_type(m->frame->module, routine->function->result);
    WlValue result = {0};
    if (expression && wl_is_aggregate(type) && m->frame->result_address)
        wl_evaluate_into(m, expression, m->frame->result_address, type);
    else if (expression)
        result = wl_evaluate(m, expression);

    if (result.term && type->kind == WL_TYPE_BOOL && wl_equals(result.term, 0))
        wl_note_fallback(m, NULL);
    if (result.term && type->kind == WL_TYPE_INTEGER &&
        !wl_routine_is(routine, WL_FUNCTION_SYSTEM | WL_FUNCTION_LAMBDA))
        result = wl_named(m, result, wl_routine_string(routine, routine->function->base_name),
                          node->place, expression);
    if (m->following == WL_FOLLOW_BLINDLY && !m->frame->outer)
        return;
    m->state.result = result;
    wl_jump(m, &m->frame->jumps.returns, 0);
}

/* A jump back makes a loop that is not unrolled: its label forgets whatever the loop may change. */
static void execute_label(WlMachine *m, const WlNode *node)
{
    wl_land(m, &m->frame->jumps.gotos, node->name);
    if (!m->frame->routine->jumps_back)
        return;
    for (guint slot = 0; slot < m->frame->routine->function->slots && m->state.path; slot++) {
        const WlObject *local = m->frame->locals[slot];
        if (local && local->type->kind == WL_TYPE_POINTER && !m->observations)
            wl_escape(m, wl_load(m, local->address, local->type, NULL).term, WL_SIZE_UNKNOWN,
                      wl_module_type(m->frame->module, local->type->element)->flags & WL_TYPE_CONST,
                      WL_ROLE_LOST);
        else if (local && !(local->variable->flags & WL_VARIABLE_CONST) &&
                 local->type->kind != WL_TYPE_POINTER)
            wl_forget(m, local->address, WL_SIZE_UNKNOWN, WL_ROLE_LOST);
    }
    wl_forget_globals(m);
}

static void execute_try(WlMachine *m, const WlNode *node)
{
    WlJump *finished = NULL;
    const guint first_attribute = m->attributes->len;
    for (guint i = 0; i < node->children.count; i++) {
        /* A handler that launches is the fallback for the opt-ins of the body. */
        if (i > 0 && launches(m, wl_child(m, node, i)))
            for (guint k = first_attribute; k < m->attributes->len; k++)
                ((WlAttributeEvent *)m->attributes->pdata[k])->has_fallback = TRUE;
        WlState rest = {0};
        if (i + 1 < node->children.count)
            rest = wl_fork(m, wl_symbol(m->terms, WL_ROLE_STATUS, (WlInterval){0, 1}, NULL));
        wl_execute(m, wl_child(m, node, i));
        wl_jump(m, &finished, 0);
        wl_switch_to(m, rest);
    }
    /* A handler starts from the state before the body, though part of that has run. */
    m->soft = TRUE;
    wl_land(m, &finished, 0);
    m->soft = FALSE;
}

static void execute_assembly(WlMachine *m, const WlNode *node)
{
    const char *text = wl_module_string(m->frame->module, node->text);
    wl_observe_assembly(m, text);
    for (guint i = 0; i < node->children.count; i++) {
        const WlNode *operand = wl_child(m, node, i);
        WlTerm *term = wl_evaluate(m, operand).term;
        const WlPointee output = i < node->value ? wl_pointee(m, term) : (WlPointee){0};
        if (output.object) {
            const gint64 size = output.object->type && !wl_is_aggregate(output.object->type)
                                    ? output.object->size
                                    : 4;
            wl_observe_access(m, output, size, NULL, operand, TRUE);
            wl_forget(m, term, size, WL_ROLE_INPUT);
        } else if (term->roles & WL_ROLE_OBJECT) {
            wl_observe_passed(m, term, WL_PASSED_AWAY, node, NULL);
        }
    }
    if (strstr(text, "\"exit;") || strstr(text, "\"trap;"))
        wl_abort(m);
}

static void execute_openmp(WlMachine *m, const WlNode *node)
{
    const WlSurroundings outside = m->around;
    const WlNode *threads = node->kind == WL_NODE_PARALLEL ? wl_child(m, node, 1) : NULL;
    if (node->kind != WL_NODE_PARALLEL) {
        m->around.serial = node->kind == WL_NODE_SERIAL;
    } else if (!threads || wl_range_of(m, wl_evaluate(m, threads).term).max > 1) {
        m->around.region = wl_site(m, node);
        m->around.serial = FALSE;
    }
    wl_execute(m, wl_child(m, node, 0));
    m->around.region = outside.region;
    m->around.serial = outside.serial;
}

/* The declaration is about an input; a value that the source supplies stays. */
static void execute_range(WlMachine *m, const WlNode *node)
{
    const WlType *type = wl_module_type(m->frame->module, node->value);
    const WlNode *target = wl_child(m, node, 0);
    WlTerm *address = wl_evaluate(m, target).term;
    WlTerm *lowest = wl_evaluate(m, wl_child(m, node, 1)).term,
           *highest = wl_evaluate(m, wl_child(m, node, 2)).term;
    const WlInterval range =
        wl_interval_meet((WlInterval){lowest->range.min, highest->range.max}, wl_type_range(type));
    WlTerm *before = wl_load(m, address, type, target).term;
    if (m->observations || type->kind != WL_TYPE_INTEGER || wl_is_empty(range) || !m->state.path ||
        !(before->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_DECLARED))
        return;

    const char *name = wl_name_of(m, target);
    WlTerm *declared = wl_symbol(m->terms, WL_ROLE_DECLARED, range, name);
    const WlOrigin origin = {.kind = WL_ORIGIN_DECLARED,
                             .term = declared,
                             .name = name,
                             .site = wl_site(m, node),
                             .place = node->place};
    wl_store(m, address, type, (WlValue){declared, wl_origin_new(m->terms, origin)}, NULL);
    /* What was tested or computed before the comment is about the same input. */
    m->state.path = wl_path_assume(m->terms, m->state.path, wl_equal(m->terms, before, declared));
}

void wl_execute(WlMachine *m, const WlNode *node)
{
    if (!node || (!wl_step(m) &&
                  (m->exhausted || (node->kind != WL_NODE_LABEL && node->kind != WL_NODE_BLOCK))))
        return;
    WlJumps *jumps = &m->frame->jumps;
    m->frame->statement = node;
    switch (node->kind) {
    case WL_NODE_BLOCK:
        execute_block(m, node);
        break;
    case WL_NODE_DECLARE:
        wl_declare(m, node);
        break;
    case WL_NODE_IF:
        execute_if(m, node);
        break;
    case WL_NODE_LOOP:
    case WL_NODE_FOR_EACH:
        wl_run_loop(m, node);
        break;
    case WL_NODE_SWITCH:
        execute_switch(m, node);
        break;
    case WL_NODE_CASE:
    case WL_NODE_DEFAULT:
        break;
    case WL_NODE_BREAK:
    case WL_NODE_CONTINUE:
    case WL_NODE_GOTO:
        if (m->following != WL_FOLLOW_BLINDLY || m->frame->outer)
            wl_jump(m,
                    node->kind == WL_NODE_BREAK  ? &jumps->breaks
                    : node->kind == WL_NODE_GOTO ? &jumps->gotos
                                                 : &jumps->continues,
                    node->kind == WL_NODE_GOTO ? node->name : 0);
        break;
    case WL_NODE_RETURN:
        execute_return(m, node);
        break;
    case WL_NODE_LABEL:
        execute_label(m, node);
        break;
    case WL_NODE_TRY:
        execute_try(m, node);
        break;
    case WL_NODE_ASM:
        execute_assembly(m, node);
        break;
    case WL_NODE_PARALLEL:
    case WL_NODE_SERIAL:
    case WL_NODE_TASK:
        execute_openmp(m, node);
        break;
    case WL_NODE_RANGE:
        execute_range(m, node);
        break;
    default:

        wl_evaluate(m, node);
    }
}
