/* The built-in operators. */
#include "frontend/lower/lowering.h"

static const WlOperator operators[] = {
    [CXBinaryOperator_Mul] = WL_OP_MULTIPLY,
    [CXBinaryOperator_Div] = WL_OP_DIVIDE,
    [CXBinaryOperator_Rem] = WL_OP_REMAINDER,
    [CXBinaryOperator_Add] = WL_OP_ADD,
    [CXBinaryOperator_Sub] = WL_OP_SUBTRACT,
    [CXBinaryOperator_Shl] = WL_OP_SHIFT_LEFT,
    [CXBinaryOperator_Shr] = WL_OP_SHIFT_RIGHT,
    [CXBinaryOperator_LT] = WL_OP_LESS,
    [CXBinaryOperator_GT] = WL_OP_GREATER,
    [CXBinaryOperator_LE] = WL_OP_LESS_EQUAL,
    [CXBinaryOperator_GE] = WL_OP_GREATER_EQUAL,
    [CXBinaryOperator_EQ] = WL_OP_EQUAL,
    [CXBinaryOperator_NE] = WL_OP_NOT_EQUAL,
    [CXBinaryOperator_And] = WL_OP_BIT_AND,
    [CXBinaryOperator_Xor] = WL_OP_BIT_XOR,
    [CXBinaryOperator_Or] = WL_OP_BIT_OR,
    [CXBinaryOperator_MulAssign] = WL_OP_MULTIPLY,
    [CXBinaryOperator_DivAssign] = WL_OP_DIVIDE,
    [CXBinaryOperator_RemAssign] = WL_OP_REMAINDER,
    [CXBinaryOperator_AddAssign] = WL_OP_ADD,
    [CXBinaryOperator_SubAssign] = WL_OP_SUBTRACT,
    [CXBinaryOperator_ShlAssign] = WL_OP_SHIFT_LEFT,
    [CXBinaryOperator_ShrAssign] = WL_OP_SHIFT_RIGHT,
    [CXBinaryOperator_AndAssign] = WL_OP_BIT_AND,
    [CXBinaryOperator_XorAssign] = WL_OP_BIT_XOR,
    [CXBinaryOperator_OrAssign] = WL_OP_BIT_OR,
};

static gboolean is_pointer(const Lowering *lowering, Value value)
{
    return type_kind(lowering, value.type) == WL_TYPE_POINTER;
}

static WlTypeId pointee(const Lowering *lowering, Value pointer)
{
    return type_row(lowering, pointer.type)->element;
}

/* In C, comparisons and logical operators yield an int. */
static Value truth_as(Lowering *lowering, WlNodeId truth, WlTypeId type)
{
    if (!type_is_arithmetic(lowering, type))
        type = lowering->bool_type;
    return (Value){emit_convert(lowering, truth, lowering->bool_type, type), type, FORM_VALUE};
}

static Value unknown_pair(Lowering *lowering, WlTypeId type, WlNodeId left, WlNodeId right)
{
    return value_from(lowering, emit_pair(lowering, WL_NODE_UNKNOWN, type, left, right), type);
}

static Value emit_update(Lowering *lowering, CXCursor expression, WlOperator op, Value target,
                         WlNodeId operand)
{
    if (target.form == FORM_BIT_FIELD)
        return value_from(lowering,
                          emit_pair(lowering, WL_NODE_STATEMENTS, target.type, operand,
                                    value_read(lowering, target)),
                          target.type);
    const WlNodeId address = value_address(lowering, target);
    if (!type_is_scalar(lowering, target.type))
        return unknown_pair(lowering, target.type, address, operand);
    const WlNodeId node = emit_pair(lowering, WL_NODE_UPDATE, target.type, address, operand);
    if (is_pointer(lowering, target))
        node_set_value(lowering, node, MAX(type_row(lowering, pointee(lowering, target))->size, 0));
    with_place(lowering, node_set_operator(lowering, node, op), expression);
    return (Value){node, target.type, FORM_VALUE};
}

static Value lower_step(Lowering *lowering, CXCursor expression, enum CXUnaryOperatorKind kind,
                        Value target)
{
    const WlType *row = type_row(lowering, target.type);
    WlTypeId type = target.type;
    if (row->kind == WL_TYPE_POINTER)
        type = lowering->long_type;
    else if (row->size < 4 || !type_is_arithmetic(lowering, type))
        type = lowering->int_type;
    const WlNodeId one =
        emit_convert(lowering, emit_leaf(lowering, WL_NODE_INTEGER, lowering->int_type, 1),
                     lowering->int_type, type);
    const gboolean adds = kind == CXUnaryOperator_PreInc || kind == CXUnaryOperator_PostInc;
    const Value result =
        emit_update(lowering, expression, adds ? WL_OP_ADD : WL_OP_SUBTRACT, target, one);
    if (kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PostDec)
        node_add_flags(lowering, result.node, WL_NODE_POSTFIX);
    return result;
}

static Value lower_dereference(Lowering *lowering, Value pointer, WlTypeId type)
{
    const WlNodeId address = value_read(lowering, pointer);
    if (type_kind(lowering, pointer.type) == WL_TYPE_UNKNOWN)
        return value_from(lowering, emit_unary(lowering, WL_NODE_UNKNOWN, type, address), type);
    return (Value){address, type, FORM_ADDRESS};
}

Value lower_unary(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    const enum CXUnaryOperatorKind kind = clang.getCursorUnaryOperatorKind(expression);
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (operands->len != 1)
        return lower_opaque(lowering, expression, type);
    if (kind == CXUnaryOperator_LNot) {
        const WlNodeId truth = emit_unary(lowering, WL_NODE_UNARY, lowering->bool_type,
                                          lower_condition(lowering, cursor_at(operands, 0)));
        return truth_as(lowering, node_set_operator(lowering, truth, WL_OP_NOT), type);
    }
    const Value operand = lower_expression(lowering, cursor_at(operands, 0));
    switch (kind) {
    case CXUnaryOperator_PostInc ... CXUnaryOperator_PreDec:
        return lower_step(lowering, expression, kind, operand);
    case CXUnaryOperator_AddrOf:
        return (Value){value_address(lowering, operand), type, FORM_VALUE};
    case CXUnaryOperator_Deref:
        return lower_dereference(lowering, operand, type);
    case CXUnaryOperator_Extension:
        return operand;
    case CXUnaryOperator_Plus:
        return value_from(lowering, value_read(lowering, operand), type);
    default:
        break;
    }
    const gboolean known = type_is_arithmetic(lowering, operand.type) &&
                           (kind == CXUnaryOperator_Minus || kind == CXUnaryOperator_Not);
    const WlNodeId node = emit_unary(lowering, known ? WL_NODE_UNARY : WL_NODE_UNKNOWN, type,
                                     value_read(lowering, operand));
    node_set_operator(lowering, node,
                      kind == CXUnaryOperator_Minus ? WL_OP_NEGATE : WL_OP_COMPLEMENT);
    return value_from(lowering, node, type);
}

Value lower_assignment(Lowering *lowering, CXCursor expression, CXCursor left, CXCursor right)
{
    const Value target = lower_expression(lowering, left);
    const WlNodeId value =
        with_text(lowering, lower_initialiser(lowering, right, target.type), right, expression);
    if (target.form == FORM_BIT_FIELD)
        return emit_update(lowering, expression, WL_OP_ADD, target, value);
    const WlNodeId store =
        emit_pair(lowering, WL_NODE_STORE, target.type, value_address(lowering, target), value);
    return (Value){with_place(lowering, store, expression), target.type, FORM_ADDRESS};
}

static Value lower_pointer_difference(Lowering *lowering, Value left, Value right, WlTypeId type)
{
    const WlNodeId from = value_read(lowering, left), to = value_read(lowering, right);
    const WlNodeId bytes = node_set_operator(
        lowering, emit_pair(lowering, WL_NODE_BINARY, type, from, to), WL_OP_SUBTRACT);
    const gint64 size = type_row(lowering, pointee(lowering, left))->size;
    const WlNodeId stride =
        size > 0 ? emit_leaf(lowering, WL_NODE_INTEGER, type, size) : emit_unknown(lowering, type);
    const WlNodeId count = emit_pair(lowering, WL_NODE_BINARY, type, bytes, stride);
    return (Value){node_set_operator(lowering, count, WL_OP_DIVIDE), type, FORM_VALUE};
}

static WlNodeId lower_offset(Lowering *lowering, CXCursor expression, Value left, Value right)
{
    const Value pointer = is_pointer(lowering, left) ? left : right;
    const Value index = is_pointer(lowering, left) ? right : left;
    const WlNodeId address = value_read(lowering, pointer);
    return with_place(
        lowering,
        emit_index(lowering, pointee(lowering, pointer), address, value_read(lowering, index)),
        expression);
}

static Value lower_pointer_sum(Lowering *lowering, CXCursor expression, WlOperator op, Value left,
                               Value right)
{
    const WlNodeId node = lower_offset(lowering, expression, left, right);
    if (op == WL_OP_SUBTRACT)
        node_set_value(lowering, node, -node_row(lowering, node)->value);
    return (Value){node, is_pointer(lowering, left) ? left.type : right.type, FORM_VALUE};
}

static Value lower_arithmetic(Lowering *lowering, CXCursor expression, const Cursors *operands,
                              WlOperator op, WlTypeId type)
{
    const Value left = lower_expression(lowering, cursor_at(operands, 0));
    const Value right = lower_expression(lowering, cursor_at(operands, 1));
    const gboolean known =
        type_is_scalar(lowering, left.type) && type_is_scalar(lowering, right.type);
    const gboolean compares = op >= WL_OP_LESS;
    if (known && !compares && is_pointer(lowering, left) && is_pointer(lowering, right))
        return lower_pointer_difference(lowering, left, right, type);
    if (known && !compares && (is_pointer(lowering, left) || is_pointer(lowering, right)))
        return lower_pointer_sum(lowering, expression, op, left, right);
    WlNodeId sides[] = {value_read(lowering, left), 0};
    sides[1] = value_read(lowering, right);
    if (!known)
        return unknown_pair(lowering, type, sides[0], sides[1]);

    const gboolean keeps_text = op == WL_OP_DIVIDE && lowering->frame->flags & WL_FUNCTION_HOST &&
                                operator_is_written(lowering, expression);
    for (guint i = 0; keeps_text && i < 2; i++)
        sides[i] = with_text(lowering, sides[i], cursor_at(operands, i), expression);
    WlNodeId node = emit_pair(lowering, WL_NODE_BINARY, compares ? lowering->bool_type : type,
                              sides[0], sides[1]);
    node_set_operator(lowering, node, op);
    if (keeps_text)
        node = with_text(lowering, node, expression, clang.getNullCursor());
    return compares ? truth_as(lowering, node, type) : (Value){node, type, FORM_VALUE};
}

static Value lower_comma(Lowering *lowering, CXCursor expression, const Cursors *operands)
{
    const WlNodeId left = lower_expression(lowering, cursor_at(operands, 0)).node;
    Value right = lower_expression(lowering, cursor_at(operands, 1));
    if (right.form != FORM_ADDRESS)
        right = value_from(lowering, value_read(lowering, right), right.type);
    const WlTypeId type = right.form == FORM_ADDRESS && type_is_scalar(lowering, right.type)
                              ? type_pointer(lowering, right.type)
                              : right.type;
    right.node = with_place(lowering, emit_pair(lowering, WL_NODE_COMMA, type, left, right.node),
                            expression);
    if (lowering->frame->flags & WL_FUNCTION_HOST && operator_is_written(lowering, expression))
        right.node = with_text(lowering, right.node, expression, clang.getNullCursor());
    return right;
}

Value lower_binary(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    const enum CXBinaryOperatorKind kind = clang.getCursorBinaryOperatorKind(expression);
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (operands->len != 2 || kind <= CXBinaryOperator_PtrMemI || kind == CXBinaryOperator_Cmp)
        return lower_opaque(lowering, expression, type);
    const CXCursor left = cursor_at(operands, 0), right = cursor_at(operands, 1);
    if (kind == CXBinaryOperator_Assign)
        return lower_assignment(lowering, expression, left, right);
    if (kind == CXBinaryOperator_Comma)
        return lower_comma(lowering, expression, operands);
    if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) {
        const WlNodeId first = lower_condition(lowering, left);
        const WlNodeId truth =
            emit_pair(lowering, kind == CXBinaryOperator_LAnd ? WL_NODE_AND : WL_NODE_OR,
                      lowering->bool_type, first, lower_condition(lowering, right));
        return truth_as(lowering, truth, type);
    }
    if (kind < CXBinaryOperator_Assign)
        return lower_arithmetic(lowering, expression, operands, operators[kind], type);
    const Value target = lower_expression(lowering, left);
    const WlNodeId operand = with_text(lowering, lower_value(lowering, right), right, expression);
    return emit_update(lowering, expression, operators[kind], target, operand);
}

Value lower_conditional(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (operands->len != 3)
        return lower_opaque(lowering, expression, type);
    const guint first = children_begin(lowering);
    children_push(lowering, lower_condition(lowering, cursor_at(operands, 0)));
    const Value then = lower_expression(lowering, cursor_at(operands, 1));
    const Value otherwise = lower_expression(lowering, cursor_at(operands, 2));
    if (then.form == FORM_ADDRESS && otherwise.form == FORM_ADDRESS &&
        type_is_scalar(lowering, type)) {
        children_push(lowering, then.node);
        children_push(lowering, otherwise.node);
        return (Value){emit(lowering, WL_NODE_SELECT, type_pointer(lowering, type), first), type,
                       FORM_ADDRESS};
    }
    children_push(lowering, value_read(lowering, then));
    children_push(lowering, value_read(lowering, otherwise));
    if (is_pointer(lowering, then) && is_pointer(lowering, otherwise))
        type = then.type;
    return value_from(lowering, emit(lowering, WL_NODE_SELECT, type, first), type);
}

Value lower_subscript(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (operands->len != 2)
        return lower_opaque(lowering, expression, type);
    const Value left = lower_expression(lowering, cursor_at(operands, 0));
    const Value right = lower_expression(lowering, cursor_at(operands, 1));
    if (!is_pointer(lowering, left) && !is_pointer(lowering, right)) {
        /* A vector's element, or a subscript in a pattern, where arrays do not decay. */
        const WlNodeId index = value_read(lowering, right);
        const WlNodeId address =
            type_kind(lowering, left.type) == WL_TYPE_ARRAY
                ? emit_index(lowering, type_row(lowering, left.type)->element, left.node, index)
                : emit_pair(lowering, WL_NODE_UNKNOWN, type_pointer(lowering, type), left.node,
                            index);
        return (Value){with_place(lowering, address, expression), type, FORM_ADDRESS};
    }
    return (Value){lower_offset(lowering, expression, left, right), type, FORM_ADDRESS};
}
