/* Casts, written or not, and the other expressions that libclang leaves unexposed. */
#include "frontend/lower/lowering.h"

static gboolean points_to_record(const Lowering *lowering, WlTypeId type)
{
    const WlType *row = type_row(lowering, type);
    return row->kind == WL_TYPE_POINTER && type_kind(lowering, row->element) == WL_TYPE_RECORD;
}

/* Moves a pointer between a class and its base. Returns 0 if they are not related. */
static WlNodeId adjust_pointer(Lowering *lowering, WlNodeId pointer, WlTypeId from, WlTypeId to)
{
    const WlTypeId source = type_row(lowering, from)->element;
    const WlTypeId target = type_row(lowering, to)->element;
    if (types_match(lowering, source, target) || base_offset(lowering, source, target) == 0)
        return pointer;
    return value_as_base(lowering, (Value){pointer, source, FORM_ADDRESS}, target).node;
}

static Value lower_implicit_cast(Lowering *lowering, Value operand, WlTypeId type)
{
    const WlTypeKind from = type_kind(lowering, operand.type), to = type_kind(lowering, type);
    if (from == WL_TYPE_RECORD && to == WL_TYPE_RECORD)
        return value_as_base(lowering, operand, type);
    if (from == WL_TYPE_ARRAY && to == WL_TYPE_RECORD)
        return lower_initializer_list(lowering, operand, type);
    if (to == WL_TYPE_VOID || (from == WL_TYPE_ARRAY && to == WL_TYPE_ARRAY))
        return operand;
    /* A parameter that is written as an array is a pointer, whatever type its uses show. */
    if (from == WL_TYPE_POINTER && to == WL_TYPE_ARRAY)
        return (Value){value_read(lowering, operand), operand.type, FORM_VALUE};
    if (operand.form == FORM_ADDRESS && types_match(lowering, operand.type, type)) {
        /* Reading drops qualifiers; a cast that keeps the address has no other reason to exist. */
        const gboolean qualified =
            type_row(lowering, type)->flags & (WL_TYPE_CONST | WL_TYPE_VOLATILE);
        return (Value){operand.node, type, qualified ? FORM_ADDRESS : FORM_READ};
    }
    if (points_to_record(lowering, operand.type) && points_to_record(lowering, type))
        return (Value){adjust_pointer(lowering, value_read(lowering, operand), operand.type, type),
                       type, FORM_VALUE};
    if (to == WL_TYPE_UNKNOWN || to == WL_TYPE_RECORD)
        return value_from(lowering,
                          emit_convert(lowering, value_read(lowering, operand), operand.type, type),
                          type);
    return value_from(lowering, value_convert(lowering, operand, type), type);
}

/* `va_arg` and the remains of an erroneous call look like casts of their first operand. */
static gboolean is_cast(Lowering *lowering, CXCursor operand, WlTypeId type)
{
    const CXType source = clang.getCursorType(operand);
    const WlType *from = type_row(lowering, lower_type(lowering, source));
    const WlTypeKind to = type_kind(lowering, type);
    if (type_details(lowering, type)->dependent || source.kind == CXType_Overload)
        return FALSE;
    if (source.kind == CXType_FunctionProto)
        return to == WL_TYPE_POINTER || to == WL_TYPE_VOID;
    if (type_kind(lowering, from->element) != WL_TYPE_RECORD)
        return TRUE;
    const WlString pointee = type_row(lowering, from->element)->name;
    return !g_str_equal(wl_module_string(lowering->module, pointee), "__va_list_tag");
}

/* GNU's `a ?: b` lists `a`, its test, `a` again, and `b`. */
static gboolean is_short_conditional(const Cursors *operands)
{
    return operands->len == 4 &&
           location_key(cursor_at(operands, 0)) == location_key(cursor_at(operands, 2));
}

static Value lower_short_conditional(Lowering *lowering, const Cursors *operands, WlTypeId type)
{
    const guint first = children_begin(lowering);
    const Value common = lower_expression(lowering, cursor_at(operands, 0));
    const WlVariableId kept = add_hidden_local(lowering, "", common.type);
    push_declare(lowering, kept, value_read(lowering, common));
    const guint arms = children_begin(lowering);
    children_push(lowering,
                  value_convert(lowering, variable_value(lowering, kept), lowering->bool_type));
    children_push(lowering, value_convert(lowering, variable_value(lowering, kept), type));
    children_push(lowering, lower_initialiser(lowering, cursor_last(operands), type));
    children_push(lowering, emit(lowering, WL_NODE_SELECT, type, arms));
    return value_from(lowering, emit(lowering, WL_NODE_STATEMENTS, type, first), type);
}

Value lower_unexposed(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (operands->len == 1 && is_cast(lowering, cursor_at(operands, 0), type))
        return lower_implicit_cast(lowering, lower_expression(lowering, cursor_at(operands, 0)),
                                   type);
    if (is_short_conditional(operands) && lowering->frame->function &&
        type_is_scalar(lowering, type))
        return lower_short_conditional(lowering, operands, type);
    /* Type traits, offsetof and `int()`. */
    const WlNodeId constant = fold_expression(lowering, expression, type);
    return constant ? value_from(lowering, constant, type)
                    : lower_opaque(lowering, expression, type);
}

static Value lower_reference_cast(Lowering *lowering, CXCursor cast, Value operand, WlTypeId type)
{
    if (types_match(lowering, operand.type, type))
        return (Value){operand.node, type, FORM_ADDRESS};
    if (cast.kind == CXCursor_CXXStaticCastExpr && type_kind(lowering, type) == WL_TYPE_RECORD)
        return value_as_base(lowering, operand, type);
    const WlNodeId pointer =
        emit_unary(lowering, WL_NODE_CONVERT, type_pointer(lowering, type), operand.node);
    return (Value){with_place(lowering, pointer, cast), type, FORM_ADDRESS};
}

static WlNodeId lower_pointer_cast(Lowering *lowering, CXCursor cast, Value operand, WlTypeId type)
{
    WlNodeId node = value_read(lowering, operand);
    if (cast.kind != CXCursor_CXXReinterpretCastExpr && points_to_record(lowering, operand.type) &&
        points_to_record(lowering, type)) {
        const WlTypeId from = type_row(lowering, operand.type)->element;
        const WlTypeId to = type_row(lowering, type)->element;
        if (base_offset(lowering, from, to) > 0 || base_offset(lowering, to, from) > 0)
            node = adjust_pointer(lowering, node, operand.type, type);
    }
    return emit_unary(lowering, WL_NODE_CONVERT, type, node);
}

Value lower_written_cast(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (operands->len == 0 || type_kind(lowering, type) == WL_TYPE_UNKNOWN)
        return lower_opaque(lowering, expression, type);
    const Value operand = lower_expression(lowering, cursor_last(operands));
    if (type_kind(lowering, type) == WL_TYPE_VOID)
        return (Value){operand.node, type, FORM_VALUE};
    if (type_kind(lowering, operand.type) == WL_TYPE_UNKNOWN)
        return value_from(
            lowering, emit_unary(lowering, WL_NODE_UNKNOWN, type, value_read(lowering, operand)),
            type);
    /* Only a cast to a reference has an operand that is not read. In C, a store is no lvalue. */
    if (operand.form == FORM_ADDRESS && node_row(lowering, operand.node)->kind != WL_NODE_STORE)
        return lower_reference_cast(lowering, expression, operand, type);
    if (!type_is_scalar(lowering, type))
        return value_from(lowering, value_convert(lowering, operand, type), type);

    const gboolean to_pointer = type_kind(lowering, type) == WL_TYPE_POINTER;
    const WlNodeId node = to_pointer ? lower_pointer_cast(lowering, expression, operand, type)
                                     : value_convert(lowering, operand, type);
    /* clang does the work of most written casts in an implicit one below. */
    if (node_row(lowering, node)->kind == WL_NODE_CONVERT && !node_row(lowering, node)->text) {
        node_row(lowering, node)->flags &= ~WL_NODE_IMPLICIT;
        with_place(lowering, node, expression);
    }
    return (Value){node, type, FORM_VALUE};
}
