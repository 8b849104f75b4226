#include "engine/interp/escape.h"
#include "engine/interp/machine.h"
#include "engine/models/models.h"
#include "engine/trace/usage.h"

static WlValue evaluate_child(WlMachine *m, const WlNode *node, guint index)
{
    return wl_evaluate(m, wl_child(m, node, index));
}

WlValue wl_evaluate_test(WlMachine *m, const WlNode *node)
{
    const WlValue test = wl_convert(m, wl_evaluate(m, node), wl_type_of(m, node), &wl_bool_type);
    if (m->following == WL_FOLLOW_BLINDLY && !m->frame->outer)
        return wl_unknown(m, &wl_bool_type, WL_ROLE_LOST, NULL);
    return test;
}

WlTerm *wl_evaluate_condition(WlMachine *m, const WlNode *node)
{
    return wl_evaluate_test(m, node).term;
}

static WlValue evaluate_integer(WlMachine *m, const WlNode *node)
{
    const WlType *type = wl_type_of(m, node);
    const gboolean is_unsigned = type->kind == WL_TYPE_INTEGER && !(type->flags & WL_TYPE_SIGNED);
    WlWide value = node->value;
    if (is_unsigned && value < 0)
        value = wl_interval_wrap(wl_point(value), wl_type_range(type)).min;
    const WlValue number = wl_number(m, value);
    return node->name ? wl_named(m, number, wl_module_string(m->frame->module, node->name),
                                 node->place, NULL)
                      : number;
}

static WlValue evaluate_function(WlMachine *m, const WlNode *node)
{
    WlRoutine *routine = m->frame->routine->code->routines[node->value].definition;
    WlTerm *address = g_hash_table_lookup(m->globals, routine->function);
    if (!address) {
        address = wl_symbol(m->terms, WL_ROLE_FUNCTION, (WlInterval){1, G_MAXINT32}, NULL);
        address->data = routine;
        g_hash_table_insert(m->globals, (gpointer)routine->function, address);
    }
    return wl_plain(address);
}

static WlValue evaluate_unknown(WlMachine *m, const WlNode *node)
{
    WlCall parts = {.node = node,
                    .arguments = wl_arena_new(&m->terms->arena, WlValue, node->children.count)};
    for (guint i = 0; i < node->children.count; i++)
        if (wl_child(m, node, i))
            parts.arguments[parts.count++] = evaluate_child(m, node, i);
    wl_begin_call(m, &parts);
    for (guint i = 0; i < parts.count; i++) {
        WlTerm *part = parts.arguments[i].term;
        if (part->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER) && !wl_is_float(part)) {
            wl_observe_passed(m, part, WL_PASSED_TO_LIBRARY, node, NULL);
            wl_trace_passed(m, part, FALSE, node);
            wl_expose_tensors(m, part);
            wl_escape(m, part);
        }
    }
    const WlValue value = wl_unknown(m, wl_type_of(m, node), WL_ROLE_LOST, NULL);
    m->terms->birth = m->frame->context;
    /* Without a type it may be a call, of code that was not understood. */
    const gboolean may_call = parts.count > 0 && wl_type_of(m, node)->kind <= WL_TYPE_VOID;
    if (may_call && m->trace) {
        wl_trace_add(m, node, (WlEvent){.kind = WL_EVENT_UNKNOWN_SYNC});
    } else if (may_call) {
        wl_forget_escaped(m, WL_REACH_PROJECT, WL_ROLE_LOST);
        m->has_unresolved_call |= node == m->frame->statement;
        for (guint i = 0; i < parts.count; i++)
            m->has_unresolved_call |= (parts.arguments[i].term->roles & WL_ROLE_FUNCTION) != 0;
    }
    return value;
}

/* Equal texts are one literal, so that two comparisons with it agree. */
static WlValue evaluate_string(WlMachine *m, const WlNode *node)
{
    const char *text = node->value ? wl_module_string(m->frame->module, node->value) : NULL;
    const gint64 tag =
        text ? -(gint64)g_str_hash(text) - G_MAXINT16 : node - wl_module_node(m->frame->module, 0);
    WlTerm *address = wl_symbol_of(m->terms, NULL, NULL, tag, WL_ROLE_INPUT | WL_ROLE_POINTER,
                                   (WlInterval){1, G_MAXINT64}, NULL);
    address->data = (gpointer)text;
    return wl_plain(address);
}

static WlValue evaluate_load(WlMachine *m, const WlNode *node)
{
    const WlValue address = evaluate_child(m, node, 0);
    WlValue value = wl_load(m, address.term, wl_type_of(m, node), wl_child(m, node, 0));
    value.origin = wl_origin_both(m->terms, value.origin, address.origin);
    if (!m->trace && wl_child(m, node, 0)) {
        wl_name_input(m, value.term, wl_child(m, node, 0));
        value = wl_as_device_property(m, value, wl_child(m, node, 0));
    }
    return wl_within_named_range(m, value, node, wl_child(m, node, 0));
}

static WlValue evaluate_call(WlMachine *m, const WlNode *node)
{
    const guint32 first_new = m->terms->count;
    const WlValue value = wl_evaluate_call(m, node, NULL);
    if (!m->trace && wl_unwrapped(value.term)->id >= first_new &&
        wl_unwrapped(value.term)->operands[0])
        wl_name_input(m, value.term, node);
    return wl_within_named_range(m, value, node, NULL);
}

static WlValue evaluate_store(WlMachine *m, const WlNode *node)
{
    const WlNode *target = wl_child(m, node, 0), *source = wl_child(m, node, 1);
    const WlType *type = wl_type_of(m, node);
    const WlValue value = wl_evaluate(m, source), address = wl_evaluate(m, target);
    if (wl_is_aggregate(type))
        wl_copy(m, address.term, value.term, type->size, target);
    else if (wl_routine_is(m->frame->routine, WL_FUNCTION_SYSTEM) || m->trace)
        wl_store(m, address.term, type, value, target);
    else
        wl_store(m, address.term, type,
                 wl_named(m, value, wl_full_name_of(m, target), node->place, source), target);
    return address;
}

static WlValue evaluate_update(WlMachine *m, const WlNode *node)
{
    const WlNode *target = wl_child(m, node, 0), *operand_node = wl_child(m, node, 1);
    const WlType *type = wl_type_of(m, node), *working = wl_type_of(m, operand_node);
    const WlValue operand = wl_evaluate(m, operand_node), address = wl_evaluate(m, target);
    const WlValue before = wl_load(m, address.term, type, target);
    WlValue after;
    if (type->kind == WL_TYPE_POINTER) {
        wl_trace_widening(m, operand.term, working, node);
        after = wl_offset(m, before, operand,
                          node->op == WL_OP_SUBTRACT ? -ABS(node->value) : node->value);
    } else {
        if (node->op == WL_OP_SHIFT_LEFT || node->op == WL_OP_SHIFT_RIGHT ||
            working->size < wl_int_type.size)
            working =
                type->size < wl_int_type.size && type->kind != WL_TYPE_FLOAT ? &wl_int_type : type;
        after =
            wl_binary(m, node->op, working, wl_convert(m, before, type, working), operand, NULL);
        after = wl_convert(m, after, working, type);
    }
    if (!m->trace) {
        after = wl_named(m, after, wl_full_name_of(m, target), node->place, NULL);
        if (m->around.loop)
            after.origin = wl_origin_mark(m->terms, after.origin, WL_FROM_COUNTER);
    }
    wl_store(m, address.term, type, after, target);
    return node->flags & WL_NODE_POSTFIX ? before : after;
}

static WlValue evaluate_binary(WlMachine *m, const WlNode *node)
{
    const WlValue left = evaluate_child(m, node, 0), right = evaluate_child(m, node, 1);
    const WlNode *typed = node->op >= WL_OP_LESS ? wl_child(m, node, 0) : node;
    /* A kernel's operators have no place of their own. */
    return wl_binary(m, node->op, wl_type_of(m, typed), left, right,
                     m->trace ? m->frame->statement : node);
}

static WlValue evaluate_logic(WlMachine *m, const WlNode *node)
{
    const gboolean is_and = node->kind == WL_NODE_AND;
    const WlValue left = wl_evaluate_test(m, wl_child(m, node, 0));
    const WlPath *before = m->state.path;
    const WlState decided = wl_fork(m, is_and ? left.term : wl_not(m->terms, left.term));
    if (!m->state.path) {
        wl_join(m, decided);
        return (WlValue){wl_constant(m->terms, !is_and), left.origin};
    }
    const WlPath *undecided = m->state.path;
    const WlValue right = wl_evaluate_test(m, wl_child(m, node, 1));
    const gboolean only_tested = m->state.path == undecided, returned = m->state.path != NULL;
    wl_join(m, decided);
    if (only_tested && m->state.path)
        m->state.path = before;
    if (!returned || !decided.path)
        return returned ? right : wl_number(m, !is_and);
    return (WlValue){(is_and ? wl_both : wl_either)(m->terms, left.term, right.term),
                     wl_origin_both(m->terms, left.origin, right.origin)};
}

/* Into `address` if there is one. */
static WlValue evaluate_select(WlMachine *m, const WlNode *node, WlTerm *address)
{
    const WlType *type = wl_type_of(m, node);
    WlValue arms[2] = {0};
    WlState other = wl_fork(m, wl_evaluate_condition(m, wl_child(m, node, 0)));
    for (guint i = 0; i < 2; i++) {
        if (m->state.path && address)
            wl_evaluate_into(m, wl_child(m, node, 1 + i), address, type);
        else if (m->state.path)
            arms[i] = evaluate_child(m, node, 1 + i);
        if (i == 0)
            other = wl_switch_to(m, other);
    }
    WlTerm *selector = wl_join(m, other);
    if (!arms[0].term || !arms[1].term || wl_is_constant(selector)) {
        const WlValue taken = arms[wl_equals(selector, 0)];
        return taken.term ? taken : wl_number(m, 0);
    }
    m->cost++;
    return wl_value_select(m->terms, selector, arms[0], arms[1], FALSE);
}

static WlValue evaluate_convert(WlMachine *m, const WlNode *node)
{
    const WlNode *operand = wl_child(m, node, 0);
    const WlValue value = wl_evaluate(m, operand);
    if (wl_type_of(m, node)->kind == WL_TYPE_POINTER)
        wl_trace_cast(m, value.term, node);
    return wl_convert(m, value, wl_type_of(m, operand), wl_type_of(m, node));
}

static void evaluate_aggregate(WlMachine *m, const WlNode *node, WlTerm *address)
{
    wl_zero(m, address, wl_type_of(m, node)->size, NULL);
    for (guint i = 0; i < node->children.count && m->state.path; i++) {
        const WlNode *part = wl_child(m, node, i);
        wl_evaluate_into(m, wl_child(m, part, 0), wl_affine(m->terms, address, 1, part->value),
                         wl_type_of(m, part));
    }
    WlObject *object = wl_pointee(m, address).object;
    if (node->value && object && object->address == address)
        object->callable = m->frame->routine->code->routines[node->value].definition;
}

void wl_evaluate_into(WlMachine *m, const WlNode *node, WlTerm *address, const WlType *type)
{
    if (!wl_is_aggregate(type) || !node) {
        wl_store(m, address, type, wl_evaluate(m, node), NULL);
        return;
    }
    const gboolean by_value = wl_is_aggregate(wl_type_of(m, node));
    if (node->kind == WL_NODE_AGGREGATE && wl_step(m))
        evaluate_aggregate(m, node, address);
    else if (node->kind == WL_NODE_SELECT && by_value)
        evaluate_select(m, node, address);
    else if (node->kind == WL_NODE_CONSTRUCT || (node->kind == WL_NODE_CALL && by_value))
        wl_copy(m, address, wl_evaluate_call(m, node, address).term, type->size, NULL);
    else if (node->kind == WL_NODE_STRING && !m->trace)
        wl_forget(m, address, type->size, WL_ROLE_LOST);
    else
        wl_copy(m, address, wl_evaluate(m, node).term, type->size, node);
}

static WlValue evaluate_in_new_object(WlMachine *m, const WlNode *initialiser, const WlType *type)
{
    const WlObject *object = wl_temporary(m, type);
    if (initialiser)
        wl_evaluate_into(m, initialiser, object->address, type);
    return wl_plain(object->address);
}

/* Without an initialiser it may be an array, of any length. */
static WlValue evaluate_new(WlMachine *m, const WlNode *node)
{
    const WlNode *initialiser = wl_child(m, node, 0);
    if (!initialiser || m->trace) {
        /* A class may have an operator new of its own. */
        const WlType *element = wl_module_type(m->frame->module, wl_type_of(m, node)->element);
        const gboolean may_be_own =
            element->kind == WL_TYPE_RECORD || m->frame->routine->code->defines_new;
        return wl_plain(
            wl_allocate(m, may_be_own ? WL_HOME_UNKNOWN : WL_HOME_HOST, (WlValue){0}, node, "new")
                ->address);
    }
    return evaluate_in_new_object(m, initialiser,
                                  wl_module_type(m->frame->module, wl_type_of(m, node)->element));
}

static WlValue evaluate_last(WlMachine *m, const WlNode *node)
{
    for (guint i = 0; i + 1 < node->children.count; i++)
        wl_execute(m, wl_child(m, node, i));
    return evaluate_child(m, node, node->children.count - 1);
}

WlValue wl_evaluate(WlMachine *m, const WlNode *node)
{
    if (!wl_step(m))
        return wl_type_of(m, node)->kind == WL_TYPE_FLOAT
                   ? wl_unknown(m, wl_type_of(m, node), WL_ROLE_LOST, NULL)
                   : wl_number(m, 0);
    if (!node)
        return wl_unknown(m, &wl_long_type, WL_ROLE_LOST, NULL);

    switch (node->kind) {
    case WL_NODE_INTEGER:
        return evaluate_integer(m, node);
    case WL_NODE_FLOAT:
        return wl_plain(m->terms->any_float ? m->terms->any_float : wl_real(m->terms, node->real));
    case WL_NODE_STRING:
        return evaluate_string(m, node);
    case WL_NODE_VARIABLE:
        return wl_plain(wl_observe_named(m, wl_variable_object(m, node->value))->address);
    case WL_NODE_FUNCTION:
        return evaluate_function(m, node);
    case WL_NODE_FIELD:
        return wl_offset(m, evaluate_child(m, node, 0), wl_number(m, node->value), 1);
    case WL_NODE_INDEX: {
        const WlValue address = evaluate_child(m, node, 0);
        const WlValue index = evaluate_child(m, node, 1);
        wl_trace_widening(m, index.term, wl_type_of(m, wl_child(m, node, 1)), node);
        return wl_offset(m, address, index, node->value);
    }
    case WL_NODE_LOAD:
        return evaluate_load(m, node);
    case WL_NODE_STORE:
        return evaluate_store(m, node);
    case WL_NODE_UPDATE:
        return evaluate_update(m, node);
    case WL_NODE_UNARY:
        return wl_unary(m, node->op, wl_type_of(m, node), evaluate_child(m, node, 0));
    case WL_NODE_BINARY:
        return evaluate_binary(m, node);
    case WL_NODE_AND:
    case WL_NODE_OR:
        return evaluate_logic(m, node);
    case WL_NODE_SELECT:
        return evaluate_select(m, node, NULL);
    case WL_NODE_COMMA:
    case WL_NODE_STATEMENTS:
        return evaluate_last(m, node);
    case WL_NODE_CONVERT:
        return evaluate_convert(m, node);
    case WL_NODE_TEMPORARY:
        return evaluate_in_new_object(m, wl_child(m, node, 0), wl_type_of(m, node));
    case WL_NODE_AGGREGATE:
        return evaluate_in_new_object(m, node, wl_type_of(m, node));
    case WL_NODE_NEW:
        return evaluate_new(m, node);
    case WL_NODE_CONSTRUCT:
    case WL_NODE_CALL:
        return evaluate_call(m, node);
    case WL_NODE_LAUNCH:
        wl_evaluate_launch(m, node);
        return wl_number(m, 0);
    case WL_NODE_THROW:
        wl_throw(m, node);
        return wl_number(m, 0);
    case WL_NODE_UNKNOWN:
        return evaluate_unknown(m, node);
    default:
        if (node->kind >= WL_NODE_BLOCK)
            wl_execute(m, node);
        return wl_unknown(m, wl_type_of(m, node), WL_ROLE_LOST, NULL);
    }
}
