/* Libraries such as CuTe compute with types: most of their calls take empty records and give one.
 * Following those would use up a run's steps, and show nothing. */
#include "engine/interp/idle.h"

enum {
    NOT_ASKED,
    BUSY,
    IDLE
};

static gboolean is_empty(const WlModule *module, WlTypeId type)
{
    return (wl_module_type(module, type)->flags & WL_TYPE_EMPTY) != 0;
}

static gboolean is_local(const WlModule *module, const WlNode *node)
{
    return node && node->kind == WL_NODE_VARIABLE &&
           wl_module_variable(module, node->value)->storage == WL_STORAGE_LOCAL;
}

/* A part of what the constructor makes. */
static gboolean is_own_member(const WlRoutine *routine, const WlNode *address)
{
    const WlModule *module = routine->code->module;
    if (!wl_routine_is(routine, WL_FUNCTION_CONSTRUCTOR) || !address ||
        address->kind != WL_NODE_FIELD)
        return FALSE;
    const WlNode *self = wl_module_child(module, address, 0);
    return self && self->kind == WL_NODE_LOAD &&
           is_local(module, wl_module_child(module, self, 0)) &&
           wl_module_child(module, self, 0)->value ==
               wl_module_item(module, routine->function->parameters, 0);
}

static gboolean has_no_effect(WlRoutine *routine);

static gboolean does_nothing(const WlRoutine *routine, const WlNode *node)
{
    const WlModule *module = routine->code->module;
    const WlNode *first = node ? wl_module_child(module, node, 0) : NULL;
    WlRoutine *callee = NULL;
    switch (node ? node->kind : WL_NODE_NONE) {
    case WL_NODE_NONE:
    case WL_NODE_INTEGER:
    case WL_NODE_FLOAT:
        return TRUE;
    case WL_NODE_VARIABLE:
        return is_local(module, node) ||
               is_empty(module, wl_module_variable(module, node->value)->type);
    case WL_NODE_LOAD:
        return is_local(module, first);
    case WL_NODE_DECLARE:
        if (wl_module_variable(module, node->value)->storage != WL_STORAGE_LOCAL)
            return FALSE;
        break;
    case WL_NODE_STORE:
        if (!is_empty(module, node->type) || !is_own_member(routine, first))
            return FALSE;
        break;
    case WL_NODE_CALL:
    case WL_NODE_CONSTRUCT:
        callee = wl_code_callee(routine->code, first);
        if (!callee || node->flags & WL_NODE_VIRTUAL || !has_no_effect(callee))
            return FALSE;
        break;
    case WL_NODE_UNKNOWN:
        /* The default value of a base that libclang hides. */
        if (first && !is_empty(module, node->type))
            return FALSE;
        break;
    case WL_NODE_FIELD:
    case WL_NODE_UNARY:
    case WL_NODE_BINARY:
    case WL_NODE_AND:
    case WL_NODE_OR:
    case WL_NODE_SELECT:
    case WL_NODE_COMMA:
    case WL_NODE_CONVERT:
    case WL_NODE_TEMPORARY:
    case WL_NODE_AGGREGATE:
    case WL_NODE_PART:
    case WL_NODE_BLOCK:
    case WL_NODE_IF:
    case WL_NODE_RETURN:
        break;
    default:
        return FALSE;
    }
    for (guint i = callee != NULL; i < node->children.count; i++)
        if (!does_nothing(routine, wl_module_child(module, node, i)))
            return FALSE;
    return TRUE;
}

static gboolean is_unreachable(const WlRoutine *routine)
{
    return g_str_equal(wl_routine_string(routine, routine->function->base_name),
                       "__builtin_unreachable");
}

static gboolean has_no_effect(WlRoutine *routine)
{
    if (routine->idleness == NOT_ASKED) {
        const WlNodeId body = routine->function->body;
        routine->idleness = BUSY; /* for a call of itself */
        if (body ? !routine->model && !wl_routine_is(routine, WL_FUNCTION_DAMAGED) &&
                       does_nothing(routine, wl_module_node(routine->code->module, body))
                 : is_unreachable(routine))
            routine->idleness = IDLE;
    }
    return routine->idleness == IDLE;
}

gboolean wl_call_is_idle(const WlCall *call)
{
    return call->callee && call->result_address && call->result_type->flags & WL_TYPE_EMPTY &&
           has_no_effect(call->callee->definition);
}
