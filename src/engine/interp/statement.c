#include "engine/interp/escape.h"
#include "engine/interp/machine.h"
#include "engine/models/models.h"
#include "engine/trace/usage.h"

static void execute_from(WlMachine *m, const WlNode *block, guint first)
{
    for (guint i = first; i < block->children.count && (m->state.path || m->frame->jumps.gotos);
         i++) {
        const WlNode *statement = wl_child(m, block, i);
        if (statement && statement->kind == WL_NODE_CLEANUP && m->state.path && !m->trace) {
            const WlJumps before = m->frame->jumps;
            execute_from(m, block, i + 1);
            wl_clean_up(m, statement, &before);
            return;
        }
        wl_execute(m, statement);
    }
}

static void execute_block(WlMachine *m, const WlNode *node)
{
    const guint scope = m->scope->len;
    execute_from(m, node, 0);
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
        if (local && local->type->kind == WL_TYPE_POINTER && !m->trace)
            wl_escape(m, wl_load(m, local->address, local->type, NULL).term);
        else if (local && !(local->variable->flags & WL_VARIABLE_CONST) &&
                 local->type->kind != WL_TYPE_POINTER)
            wl_forget(m, local->address, WL_SIZE_UNKNOWN, WL_ROLE_LOST);
    }
    wl_forget_escaped(m, WL_REACH_PROJECT, WL_ROLE_LOST);
}

static void execute_assembly(WlMachine *m, const WlNode *node)
{
    const char *text = wl_module_string(m->frame->module, node->text);
    if (wl_run_async_copy_assembly(m, node, text))
        return;
    wl_trace_assembly(m, node, text);
    if (wl_is_bound(m) && node->value == 1 && strstr(text, "%laneid;")) {
        const WlNode *output = wl_child(m, node, 0);
        wl_store(m, wl_evaluate(m, output).term, &wl_unsigned_type, wl_plain(wl_lane_of_thread(m)),
                 output);
        return;
    }
    for (guint i = 0; i < node->children.count; i++) {
        const WlNode *operand = wl_child(m, node, i);
        WlTerm *term = wl_evaluate(m, operand).term;
        const WlPointee output = i < node->value ? wl_pointee(m, term) : (WlPointee){0};
        if (output.object) {
            const gint64 size = output.object->type && !wl_is_aggregate(output.object->type)
                                    ? output.object->size
                                    : 4;
            wl_trace_write(m, output, size, NULL, NULL, operand);
            wl_forget(m, term, size, m->observations ? WL_ROLE_INPUT : WL_ROLE_LOST);
        } else if (!m->trace && term->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER) &&
                   !wl_is_float(term)) {
            wl_escape(m, term);
        } else {
            wl_observe_passed(m, term, WL_PASSED_AWAY, node, NULL);
            wl_trace_passed(m, term, FALSE, node);
        }
    }
    if (!m->trace && (!*text || strstr(text, "\"memory\"")))
        wl_forget_escaped(m, WL_REACH_PROJECT, WL_ROLE_LOST);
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
        wl_execute_if(m, node);
        break;
    case WL_NODE_LOOP:
    case WL_NODE_FOR_EACH:
        wl_run_loop(m, node);
        break;
    case WL_NODE_SWITCH:
        wl_execute_switch(m, node);
        break;
    case WL_NODE_CASE:
    case WL_NODE_DEFAULT:
    case WL_NODE_CLEANUP:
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
        wl_execute_try(m, node);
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
        wl_execute_range(m, node);
        break;
    default:

        wl_evaluate(m, node);
    }
}
