/* Calls. libclang gives one kind to all of them, so their children must tell them apart: a
 * construction has no callee, a launch has a configuration, and an operator's callee stands second.
 */
#include "frontend/lower/lowering.h"

#include <xxhash.h>

WlNodeId lower_default_argument(Lowering *lowering, CXCursor parameter)
{
    const WlTypeId type = type_decayed(lowering, type_of(lowering, parameter));
    const CXCursor value = clang.Cursor_getVarDeclInitializer(parameter);
    const WlNodeId node = cursor_exists(value) ? lower_initialiser(lowering, value, type)
                                               : emit_unknown(lowering, type);
    return node_add_flags(lowering, node, WL_NODE_IMPLICIT);
}

static WlNodeId lower_argument(Lowering *lowering, CXCursor argument, CXCursor parameter)
{
    if (!cursor_exists(parameter))
        return lower_value(lowering, argument);
    if (cursor_is_default_argument(argument))
        return lower_default_argument(lowering, parameter);
    return lower_initialiser(lowering, argument,
                             type_decayed(lowering, type_of(lowering, parameter)));
}

static WlNode *unconverted(const Lowering *lowering, WlNodeId id)
{
    WlNode *node = node_row(lowering, id);
    while (node->kind == WL_NODE_CONVERT)
        node = node_row(lowering, wl_module_item(lowering->module, node->children, 0));
    return node;
}

/* See WL_NODE_LINE. The arguments are those on the stack from `first` on. */
static void forget_line_numbers(const Lowering *lowering, guint first)
{
    const GArray *stack = lowering->stack;
    gboolean has_text = FALSE;
    for (guint i = first; i < stack->len; i++)
        has_text |=
            unconverted(lowering, g_array_index(stack, WlNodeId, i))->kind == WL_NODE_STRING;
    for (guint i = first; has_text && i < stack->len; i++) {
        WlNode *argument = unconverted(lowering, g_array_index(stack, WlNodeId, i));
        if (argument->flags & WL_NODE_LINE)
            argument->value = 1;
    }
}

void push_arguments(Lowering *lowering, CXCursor call, CXCursor callee, const Cursors *arguments,
                    gboolean keep_text)
{
    g_autoptr(Cursors) parameters = cursor_arguments(callee);
    const guint first = children_begin(lowering);
    for (guint i = 0; i < MAX(arguments->len, parameters->len); i++) {
        const CXCursor parameter =
            i < parameters->len ? cursor_at(parameters, i) : clang.getNullCursor();
        if (i >= arguments->len) {
            children_push(lowering, lower_default_argument(lowering, parameter));
            continue;
        }
        const WlNodeId node = lower_argument(lowering, cursor_at(arguments, i), parameter);
        children_push(lowering,
                      keep_text ? with_text(lowering, node, cursor_at(arguments, i), call) : node);
    }
    forget_line_numbers(lowering, first);
}

/* A macro that dispatches on a type repeats the same text, and that counts once. */
static guint ordinal_in_macro(Lowering *lowering, WlPlace used, CXCursor call, CXCursor kernel)
{
    g_autofree char *name = cursor_name(kernel);
    const WlPlace spelled = position_spelled(lowering, clang.getCursorLocation(call)).place;
    gpointer text =
        GSIZE_TO_POINTER(XXH3_64bits_withSeed(&spelled, sizeof spelled, g_str_hash(name)));
    gpointer use = GSIZE_TO_POINTER(XXH3_64bits(&used, sizeof used));
    GPtrArray *texts = g_hash_table_lookup(lowering->macro_calls, use);
    if (!texts)
        g_hash_table_insert(lowering->macro_calls, use, texts = g_ptr_array_new());
    guint ordinal = texts->len;
    if (!g_ptr_array_find(texts, text, &ordinal))
        g_ptr_array_add(texts, text);
    return ordinal;
}

WlNodeId place_call(Lowering *lowering, WlNodeId node, CXCursor call, CXCursor kernel)
{
    with_place(lowering, node, call);
    if (begins_in_macro(lowering, call)) {
        node_add_flags(lowering, node, WL_NODE_IN_MACRO);
        WlNode *row = node_row(lowering, node);
        row->value = ordinal_in_macro(lowering, row->place, call, kernel);
    }
    return node;
}

/* Through a pointer, only the function's type tells which arguments are references. */
static CXType called_type(CXCursor callee)
{
    const CXType type = clang.getCanonicalType(clang.getCursorType(callee));
    return type.kind == CXType_Pointer || type.kind == CXType_MemberPointer
               ? clang.getPointeeType(type)
               : type;
}

void push_indirect_arguments(Lowering *lowering, CXCursor call, CXCursor callee,
                             const Cursors *arguments, gboolean keep_text)
{
    const CXType signature = called_type(callee);
    for (guint i = 0; i < arguments->len; i++) {
        const CXCursor argument = cursor_at(arguments, i);
        const WlNodeId node = lower_initialiser(
            lowering, argument, lower_type(lowering, clang.getArgType(signature, i)));
        children_push(lowering, keep_text ? with_text(lowering, node, argument, call) : node);
    }
}

/* Looks through parentheses and casts for a name. */
CXCursor callee_name(CXCursor callee)
{
    while (callee.kind == CXCursor_UnexposedExpr || callee.kind == CXCursor_ParenExpr) {
        g_autoptr(Cursors) operands = cursor_operands(callee);
        if (operands->len != 1)
            break;
        callee = cursor_at(operands, 0);
    }
    return callee;
}

CXCursor named_function(CXCursor name)
{
    if (name.kind != CXCursor_DeclRefExpr && name.kind != CXCursor_MemberRefExpr)
        return clang.getNullCursor();
    const CXCursor target = clang.getCursorReferenced(name);
    return cursor_is_function(target) ? target : clang.getNullCursor();
}

static Value finish_call(Lowering *lowering, CXCursor call, WlTypeId result, guint first)
{
    const WlNodeId node = emit(lowering, WL_NODE_CALL, result, first);
    return value_from(lowering, place_call(lowering, node, call, clang.getNullCursor()), result);
}

/* `(object.*method)(...)`. The pointer is the method's address, and takes the object first. */
static Value lower_member_pointer_call(Lowering *lowering, CXCursor call, CXCursor binding,
                                       const Cursors *arguments, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(binding);
    if (operands->len != 2)
        return lower_opaque(lowering, call, type);
    const guint first = children_begin(lowering);
    children_push(lowering, lower_value(lowering, cursor_at(operands, 1)));
    children_push(lowering, lower_value(lowering, cursor_at(operands, 0)));
    push_indirect_arguments(lowering, call, cursor_at(operands, 1), arguments, FALSE);
    return finish_call(
        lowering, call,
        lower_type(lowering, clang.getResultType(called_type(cursor_at(operands, 1)))), first);
}

static Value lower_indirect_call(Lowering *lowering, CXCursor call, CXCursor callee,
                                 const Cursors *arguments, WlTypeId type)
{
    const CXType signature = called_type(callee);
    if (signature.kind != CXType_FunctionProto && signature.kind != CXType_FunctionNoProto)
        return lower_opaque(lowering, call, type);
    const guint first = children_begin(lowering);
    children_push(lowering, lower_value(lowering, callee));
    push_indirect_arguments(lowering, call, callee, arguments, FALSE);
    return finish_call(lowering, call, lower_type(lowering, clang.getResultType(signature)), first);
}

static gboolean is_plain_assignment(CXCursor method)
{
    return clang.CXXMethod_isDefaulted(method) &&
           (clang.CXXMethod_isCopyAssignmentOperator(method) ||
            clang.CXXMethod_isMoveAssignmentOperator(method));
}

/* `member` is `object.method`; if it does not exist, the object is the first argument. */
static Value lower_direct_call(Lowering *lowering, CXCursor call, CXCursor function,
                               CXCursor member, Cursors *arguments)
{
    const WlFunctionId id = lower_function(lowering, function);
    const WlFunction row = *function_row(lowering, id);
    const guint first = children_begin(lowering);
    children_push(lowering, emit_function(lowering, id));
    if (row.flags & WL_FUNCTION_METHOD) {
        const Value object = cursor_exists(member)
                                 ? lower_object(lowering, member)
                                 : lower_expression(lowering, cursor_at(arguments, 0));
        const WlTypeId owner = type_of(lowering, clang.getCursorSemanticParent(function));
        children_push(lowering, type_kind(lowering, object.type) == WL_TYPE_RECORD
                                    ? value_as_base(lowering, object, owner).node
                                    : object.node);
        if (!cursor_exists(member))
            memmove(arguments->items, arguments->items + 1, --arguments->len * sizeof(CXCursor));
    }
    push_arguments(lowering, call, function, arguments, is_launch_call(lowering, function));
    const Value result = finish_call(lowering, call, row.result, first);
    if (row.flags & WL_FUNCTION_VIRTUAL && clang.Cursor_isDynamicCall(call))
        node_add_flags(lowering, result.node, WL_NODE_VIRTUAL);
    return result;
}

static Value lower_named_call(Lowering *lowering, CXCursor call, CXCursor name, CXCursor function,
                              Cursors *arguments)
{
    const WlTypeId type = type_of(lowering, call);
    const CXCursor member = name.kind == CXCursor_MemberRefExpr ? name : clang.getNullCursor();
    if (function.kind == CXCursor_ConversionFunction &&
        record_is_closure(clang.getCursorSemanticParent(function)))
        return lower_lambda_conversion(lowering, member, type);
    if (is_plain_assignment(function) && arguments->len == 2)
        return lower_assignment(lowering, call, cursor_at(arguments, 0), cursor_at(arguments, 1));
    const gboolean lacks_object =
        cursor_takes_this(function) && !cursor_exists(member) && arguments->len == 0;
    if (lacks_object || (is_launch_call(lowering, function) && !claim_launch(lowering, call)))
        return lower_opaque(lowering, call, type);
    const WlNodeId constant = fold_call(lowering, call, function, type);
    if (constant)
        return value_from(lowering, constant, type);
    Value result;
    if (cursor_is_system(function) &&
        lower_library_call(lowering, call, function, member, arguments, &result))
        return result;
    return lower_direct_call(lowering, call, function, member, arguments);
}

/* A call with dependent arguments is unresolved, but a launch among those must not be lost. */
static CXCursor unresolved_launch_function(Lowering *lowering, CXCursor name)
{
    const CXCursor overloads = clang.getCursorReferenced(name);
    if (overloads.kind != CXCursor_OverloadedDeclRef || clang.getNumOverloadedDecls(overloads) == 0)
        return clang.getNullCursor();
    const CXCursor first = clang.getOverloadedDecl(overloads, 0);
    return is_launch_call(lowering, first) ? first : clang.getNullCursor();
}

Value lower_call(Lowering *lowering, CXCursor call, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(call);
    g_autoptr(Cursors) arguments = cursor_arguments(call);
    if (operands->len == arguments->len + 2 && is_configuration(lowering, cursor_at(operands, 1)))
        return lower_launch(lowering, call, cursor_at(operands, 0), cursor_at(operands, 1));
    if (clang.Cursor_getNumArguments(call) < 0)
        return lower_opaque(lowering, call, type);
    /* A copy that may be elided refers to no constructor. */
    const CXCursor referenced = clang.getCursorReferenced(call);
    if (operands->len <= arguments->len ||
        (referenced.kind == CXCursor_Constructor && type_is_object(lowering, type)))
        return lower_construction(lowering, call, referenced, type);

    const gboolean is_operator =
        arguments->len > 0 &&
        clang.hashCursor(cursor_at(operands, 0)) == clang.hashCursor(cursor_at(arguments, 0));
    const CXCursor callee = cursor_at(operands, is_operator);
    const CXCursor name = callee_name(callee);
    CXCursor function = named_function(name);
    if (!cursor_exists(function))
        function = unresolved_launch_function(lowering, name);
    if (name.kind == CXCursor_BinaryOperator &&
        clang.getCursorBinaryOperatorKind(name) <= CXBinaryOperator_PtrMemI)
        return lower_member_pointer_call(lowering, call, name, arguments, type);
    if (!cursor_exists(function))
        return lower_indirect_call(lowering, call, callee, arguments, type);
    return lower_named_call(lowering, call, name, function, arguments);
}
