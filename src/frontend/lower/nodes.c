/* Adds nodes to the module. */
#include "frontend/lower/lowering.h"

void children_push(Lowering *lowering, WlNodeId node)
{
    g_array_append_val(lowering->stack, node);
}

WlSpan children_take(Lowering *lowering, guint first)
{
    GArray *lists = lowering->module->lists;
    const WlSpan span = {lists->len, lowering->stack->len - first};
    if (span.count == 0)
        return (WlSpan){0};
    g_array_append_vals(lists, &g_array_index(lowering->stack, WlNodeId, first), span.count);
    g_array_set_size(lowering->stack, first);
    return span;
}

WlNodeId emit(Lowering *lowering, WlNodeKind kind, WlTypeId type, guint first)
{
    const WlNode node = {.kind = kind, .type = type, .children = children_take(lowering, first)};
    if (kind == WL_NODE_UNKNOWN || kind == WL_NODE_STORE || kind == WL_NODE_UPDATE ||
        kind == WL_NODE_CALL || kind == WL_NODE_NEW || kind == WL_NODE_LAUNCH)
        lowering->frame->opaque++;
    g_array_append_val(lowering->module->nodes, node);
    return lowering->module->nodes->len - 1;
}

WlNodeId node_child(const Lowering *lowering, WlNodeId node, guint index)
{
    return wl_module_item(lowering->module, node_row(lowering, node)->children, index);
}

WlNodeId node_set_value(Lowering *lowering, WlNodeId node, gint64 value)
{
    node_row(lowering, node)->value = value;
    return node;
}

WlNodeId node_set_operator(Lowering *lowering, WlNodeId node, WlOperator op)
{
    node_row(lowering, node)->op = op;
    return node;
}

WlNodeId node_add_flags(Lowering *lowering, WlNodeId node, WlNodeFlags flags)
{
    node_row(lowering, node)->flags |= flags;
    return node;
}

WlNodeId emit_leaf(Lowering *lowering, WlNodeKind kind, WlTypeId type, gint64 value)
{
    return node_set_value(lowering, emit(lowering, kind, type, children_begin(lowering)), value);
}

WlNodeId emit_unary(Lowering *lowering, WlNodeKind kind, WlTypeId type, WlNodeId child)
{
    const guint first = children_begin(lowering);
    children_push(lowering, child);
    return emit(lowering, kind, type, first);
}

WlNodeId emit_pair(Lowering *lowering, WlNodeKind kind, WlTypeId type, WlNodeId left,
                   WlNodeId right)
{
    const guint first = children_begin(lowering);
    children_push(lowering, left);
    children_push(lowering, right);
    return emit(lowering, kind, type, first);
}

WlNodeId emit_unknown(Lowering *lowering, WlTypeId type)
{
    return emit_leaf(lowering, WL_NODE_UNKNOWN, type, 0);
}

WlNodeId emit_zero(Lowering *lowering, WlTypeId type)
{
    if (type_is_object(lowering, type))
        return emit_leaf(lowering, WL_NODE_AGGREGATE, type, 0);
    if (!type_is_scalar(lowering, type))
        return emit_unknown(lowering, type);
    const gboolean is_float = type_kind(lowering, type) == WL_TYPE_FLOAT;
    return emit_leaf(lowering, is_float ? WL_NODE_FLOAT : WL_NODE_INTEGER, type, 0);
}

WlNodeId emit_load(Lowering *lowering, WlTypeId type, WlNodeId address)
{
    const WlNode source = *node_row(lowering, address);
    if (source.kind == WL_NODE_TEMPORARY && types_match(lowering, source.type, type))
        return node_child(lowering, address, 0);
    if (source.kind == WL_NODE_COMMA) {
        const WlNodeId comma =
            emit_pair(lowering, WL_NODE_COMMA, type, node_child(lowering, address, 0),
                      emit_load(lowering, type, node_child(lowering, address, 1)));
        node_row(lowering, comma)->place = source.place;
        node_row(lowering, comma)->text = source.text;
        return comma;
    }
    if (source.kind != WL_NODE_SELECT)
        return emit_unary(lowering, WL_NODE_LOAD, type, address);

    /* `a < b ? a : b` chooses between addresses, but is better known as a choice of values. */
    const guint first = children_begin(lowering);
    children_push(lowering, node_child(lowering, address, 0));
    children_push(lowering, emit_load(lowering, type, node_child(lowering, address, 1)));
    children_push(lowering, emit_load(lowering, type, node_child(lowering, address, 2)));
    return emit(lowering, WL_NODE_SELECT, type, first);
}

WlNodeId emit_field(Lowering *lowering, WlTypeId type, WlNodeId address, gint64 offset)
{
    return node_set_value(lowering, emit_unary(lowering, WL_NODE_FIELD, type, address), offset);
}

WlNodeId emit_index(Lowering *lowering, WlTypeId element, WlNodeId address, WlNodeId index)
{
    return node_set_value(lowering, emit_pair(lowering, WL_NODE_INDEX, element, address, index),
                          MAX(type_row(lowering, element)->size, 0));
}

WlNodeId emit_part(Lowering *lowering, WlTypeId type, gint64 offset, WlNodeId value)
{
    return node_set_value(lowering, emit_unary(lowering, WL_NODE_PART, type, value), offset);
}

static gboolean holds_exactly(const WlType *type, gint64 value)
{
    if (type->kind != WL_TYPE_INTEGER)
        return value == 0 && type->kind != WL_TYPE_FLOAT;
    return value >= 0 && (type->size == 8 || value < (gint64)1 << (type->size * 8 - 1));
}

WlNodeId emit_convert(Lowering *lowering, WlNodeId node, WlTypeId from, WlTypeId to)
{
    if (!type_is_scalar(lowering, from) || !type_is_scalar(lowering, to))
        return types_match(lowering, from, to) ? node
                                               : emit_unary(lowering, WL_NODE_UNKNOWN, to, node);
    const WlType *source = type_row(lowering, from), *target = type_row(lowering, to);
    if (source->kind == target->kind && source->size == target->size &&
        !((source->flags ^ target->flags) & WL_TYPE_SIGNED))
        return node;
    WlNode *row = node_row(lowering, node);
    if (row->kind == WL_NODE_INTEGER && holds_exactly(target, row->value)) {
        row->type = to;
        return node;
    }
    return node_add_flags(lowering, emit_unary(lowering, WL_NODE_CONVERT, to, node),
                          WL_NODE_IMPLICIT);
}
