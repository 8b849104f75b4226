/* The switch over kinds of expression, and names and members. */
#include "frontend/lower/lowering.h"

gboolean descend(Lowering *lowering, CXCursor cursor)
{
    Frame *frame = lowering->frame;
    if (frame->depth < LOWER_MAX_DEPTH) {
        frame->depth++;
        return TRUE;
    }
    if (!frame->too_deep)
        add_gap(lowering, place_of(lowering, cursor),
                "the code nests more than " G_STRINGIFY(LOWER_MAX_DEPTH) " levels deep",
                "split the expression or the chain of statements");
    frame->too_deep = TRUE;
    frame->flags |= WL_FUNCTION_DAMAGED;
    return FALSE;
}

Value lower_opaque(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    const guint first = children_begin(lowering);
    g_autoptr(Cursors) operands = cursor_operands(expression);
    for (guint i = 0; i < operands->len; i++) {
        const Value part = lower_expression(lowering, cursor_at(operands, i));
        children_push(lowering, part.form == FORM_READ ? value_read(lowering, part) : part.node);
    }
    return value_from(lowering, emit(lowering, WL_NODE_UNKNOWN, type, first), type);
}

static Value constant_or_unknown(Lowering *lowering, WlNodeId constant, WlTypeId type)
{
    return constant ? value_from(lowering, constant, type) : value_unknown(lowering, type);
}

static Value lower_parentheses(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    return operands->len == 1 ? lower_expression(lowering, cursor_at(operands, 0))
                              : lower_opaque(lowering, expression, type);
}

/* What stands for a template's parameter in an instantiation. */
static Value lower_substitution(Lowering *lowering, CXCursor use, WlTypeId type)
{
    if (!type_is_arithmetic(lowering, type))
        return lower_parentheses(lowering, use, type);
    const Value value = constant_or_unknown(lowering, fold_plainly(lowering, use, type), type);
    if (node_row(lowering, value.node)->kind == WL_NODE_INTEGER) {
        CXSourceLocation location = clang.getCursorLocation(use);
        WlString name = table_get(lowering->parameter_names, location_key(use));
        if (!name) {
            g_autofree char *word = token_next(lowering->unit, &location);
            name = lower_intern(lowering, word);
            table_set(lowering->parameter_names, location_key(use), name);
        }
        node_row(lowering, value.node)->name = name;
        /* It got its value where the template was instantiated, which only the callers know. */
        node_row(lowering, value.node)->place = (WlPlace){0};
    }
    return value;
}

/* A name that is unresolved in a pattern still tells which function is meant, if there is one. */
static Value lower_overloaded(Lowering *lowering, CXCursor overloads, WlTypeId type)
{
    const CXCursor only = clang.getOverloadedDecl(overloads, 0);
    if (!(lowering->frame->flags & WL_FUNCTION_PATTERN) ||
        clang.getNumOverloadedDecls(overloads) != 1 || !cursor_is_function(only) ||
        (only.kind == CXCursor_FunctionTemplate && !function_is_kernel(only)))
        return value_unknown(lowering, type);
    return (Value){emit_function(lowering, lower_function(lowering, only)), lowering->void_type,
                   FORM_VALUE};
}

static Value lower_name(Lowering *lowering, CXCursor use, CXCursor target, WlTypeId type)
{
    if (!cursor_exists(target))
        return lower_substitution(lowering, use, type);
    if (target.kind == CXCursor_EnumConstantDecl)
        return constant_or_unknown(lowering, fold_declaration(lowering, target, use, type), type);
    if (target.kind == CXCursor_OverloadedDeclRef)
        return lower_overloaded(lowering, target, type);
    if (cursor_is_function(target))
        return (Value){emit_function(lowering, lower_function(lowering, target)),
                       lowering->void_type, FORM_VALUE};
    if (cursor_is_variable(target) || target.kind == CXCursor_UnexposedDecl)
        return lower_variable_use(lowering, target, use, type);
    return value_unknown(lowering, type);
}

Value lower_object(Lowering *lowering, CXCursor member)
{
    g_autoptr(Cursors) operands = cursor_operands(member);
    for (guint i = 0; i < operands->len; i++) {
        /* Template arguments are children too. */
        if (type_is_arithmetic(lowering, type_of(lowering, cursor_at(operands, i))))
            continue;
        const Value base = lower_expression(lowering, cursor_at(operands, i));
        if (type_kind(lowering, base.type) != WL_TYPE_POINTER)
            return (Value){value_address(lowering, base), base.type, FORM_ADDRESS};
        const WlNodeId pointer = value_read(lowering, base);
        return (Value){pointer, type_row(lowering, base.type)->element, FORM_ADDRESS};
    }
    return lower_this(lowering);
}

static Value lower_member(Lowering *lowering, CXCursor use, WlTypeId type)
{
    const CXCursor target = clang.getCursorReferenced(use);
    if (!cursor_exists(target) || target.kind == CXCursor_OverloadedDeclRef)
        return lower_opaque(lowering, use, type);
    if (target.kind != CXCursor_FieldDecl)
        return lower_name(lowering, use, target, type);
    const Value object = lower_object(lowering, use);
    if (is_constant_object(lowering, object)) {
        const WlNodeId constant = fold_expression(lowering, use, type);
        if (constant)
            return value_from(lowering, constant, type);
    }
    return value_member(lowering, object.node, record_find(lowering, object.type, target));
}

static Value lower_compound_literal(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    return operands->len == 0
               ? value_unknown(lowering, type)
               : value_from(lowering, lower_initialiser(lowering, cursor_last(operands), type),
                            type);
}

/* Host code compares short strings to pick a variant, so those keep their text. */
static Value lower_string(Lowering *lowering, CXCursor literal, WlTypeId type)
{
    enum {
        LONGEST = 40
    };
    const gint64 size = type_row(lowering, type)->size;
    g_autofree char *text = lowering->frame->flags & WL_FUNCTION_HOST && size > 0 && size <= LONGEST
                                ? cursor_name(literal)
                                : NULL;
    return (Value){emit_leaf(lowering, WL_NODE_STRING, type, lower_intern(lowering, text)), type,
                   FORM_ADDRESS};
}

static Value lower_throw(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    const WlTypeId thrown = operands->len == 1 ? type_of(lowering, cursor_at(operands, 0)) : 0;
    return value_from(
        lowering,
        with_place(lowering, emit_leaf(lowering, WL_NODE_THROW, type, thrown), expression), type);
}

static Value lower_by_kind(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    switch (expression.kind) {
    case CXCursor_UnexposedExpr:
        return lower_unexposed(lowering, expression, type);
    case CXCursor_DeclRefExpr:
        return lower_name(lowering, expression, clang.getCursorReferenced(expression), type);
    case CXCursor_MemberRefExpr:
        return lower_member(lowering, expression, type);
    case CXCursor_CallExpr:
        return lower_call(lowering, expression, type);
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
        return constant_or_unknown(lowering, fold_literal(lowering, expression, type), type);
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_SizeOfPackExpr:
    case CXCursor_ConceptSpecializationExpr:
    case CXCursor_RequiresExpr:
        return constant_or_unknown(lowering, fold_plainly(lowering, expression, type), type);
    case CXCursor_UnaryExpr:
        return constant_or_unknown(lowering, fold_size(lowering, expression, type), type);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return value_from(lowering, emit_zero(lowering, type), type);
    case CXCursor_StringLiteral:
        return lower_string(lowering, expression, type);
    case CXCursor_ParenExpr:
        return lower_parentheses(lowering, expression, type);
    case CXCursor_UnaryOperator:
        return lower_unary(lowering, expression, type);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return lower_binary(lowering, expression, type);
    case CXCursor_ConditionalOperator:
        return lower_conditional(lowering, expression, type);
    case CXCursor_ArraySubscriptExpr:
        return lower_subscript(lowering, expression, type);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return lower_written_cast(lowering, expression, type);
    case CXCursor_CompoundLiteralExpr:
        return lower_compound_literal(lowering, expression, type);
    case CXCursor_InitListExpr:
    case CXCursor_CXXParenListInitExpr:
        return value_from(lowering, lower_list(lowering, expression, type), type);
    case CXCursor_StmtExpr:
        return lower_statement_expression(lowering, expression, type);
    case CXCursor_LambdaExpr:
        return lower_lambda(lowering, expression, type);
    case CXCursor_CXXThisExpr:
        return (Value){lower_this(lowering).node, type, FORM_VALUE};
    case CXCursor_CXXNewExpr:
        return lower_new(lowering, expression, type);
    case CXCursor_CXXDeleteExpr:
        return lower_delete(lowering, expression, type);
    case CXCursor_CXXThrowExpr:
        return lower_throw(lowering, expression, type);
    case CXCursor_CXXTypeidExpr:
        return value_unknown(lowering, type);
    default:
        return lower_opaque(lowering, expression, type);
    }
}

Value lower_expression(Lowering *lowering, CXCursor expression)
{
    const CXType source = clang.getCursorType(expression);
    const WlTypeId type = lower_type(lowering, source);
    if (!descend(lowering, expression))
        return value_unknown(lowering, type);
    /* Outside patterns, this is the type of what clang kept of an erroneous expression. */
    if (source.kind == CXType_Dependent && !(lowering->frame->flags & WL_FUNCTION_PATTERN))
        lowering->frame->flags |= WL_FUNCTION_DAMAGED;
    const Value value = lower_by_kind(lowering, expression, type);
    lowering->frame->depth--;
    return value;
}

Value *lower_all(Lowering *lowering, const Cursors *expressions)
{
    Value *values = values_new(expressions->len);
    for (guint i = 0; i < expressions->len; i++)
        values[i] = lower_expression(lowering, cursor_at(expressions, i));
    return values;
}

WlNodeId lower_value(Lowering *lowering, CXCursor expression)
{
    return value_read(lowering, lower_expression(lowering, expression));
}

WlNodeId lower_condition(Lowering *lowering, CXCursor expression)
{
    const Value value = lower_expression(lowering, expression);
    /* C's comparisons yield an int, which is tested at once. */
    const WlNode *node = node_row(lowering, value.node);
    if (value.form == FORM_VALUE && node->kind == WL_NODE_CONVERT &&
        node->flags & WL_NODE_IMPLICIT) {
        const WlNodeId operand = node_child(lowering, value.node, 0);
        if (type_kind(lowering, node_row(lowering, operand)->type) == WL_TYPE_BOOL)
            return operand;
    }
    return value_convert(lowering, value, lowering->bool_type);
}
