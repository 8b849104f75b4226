/* Lambdas. libclang lists neither implicit captures nor the names of a closure's fields. But each
 * field is located where its variable is named in the capture list, or else first used. */
#include "frontend/lower/lowering.h"

gboolean record_is_closure(CXCursor record)
{
    if (record.kind != CXCursor_ClassDecl || !clang.Cursor_isAnonymous(record))
        return FALSE;
    g_autofree char *name = cursor_name(record);
    return strstr(name, "(lambda") != NULL;
}

static CXCursor call_operator(CXCursor closure)
{
    g_autoptr(Cursors) members = cursor_children(closure);
    for (guint i = 0; i < members->len; i++) {
        const CXCursor member = cursor_at(members, i);
        if (cursor_is_function(member) && cursor_is_named(member, "operator()"))
            return member;
    }
    return clang.getNullCursor();
}

static CXCursor closure_of(CXCursor lambda)
{
    return clang.getTypeDeclaration(clang.getCursorType(lambda));
}

void note_lambda_pattern(Lowering *lowering, CXCursor lambda)
{
    const CXCursor method = call_operator(closure_of(lambda));
    if (cursor_exists(method))
        cursors_add(lowering->patterns, method);
}

void note_call_operator(Lowering *lowering, CXCursor method, WlFunctionId id)
{
    const WlTypeId closure = type_of(lowering, clang.getCursorSemanticParent(method));
    if (closure && !(function_row(lowering, id)->flags & WL_FUNCTION_PATTERN) &&
        !type_details(lowering, closure)->call_operator)
        type_details(lowering, closure)->call_operator = id;
}

/* The only caller of a generic lambda may be in a system header. */
void lower_generic_lambdas(Lowering *lowering, const Cursors *functions)
{
    for (guint i = 0; i < functions->len; i++) {
        const CXCursor method = cursor_at(functions, i);
        const CXCursor closure = clang.getCursorSemanticParent(method);
        if (method.kind == CXCursor_CXXMethod &&
            g_hash_table_contains(lowering->closures, declaration_key(closure)) &&
            !type_details(lowering, type_of(lowering, closure))->call_operator &&
            cursor_is_named(method, "operator()"))
            lower_function(lowering, method);
    }
}

void name_call_operators(Lowering *lowering)
{
    WL_FOR_EACH(WlNode, node, lowering->module->nodes, wl_span_all(lowering->module->nodes)) {
        if (node->kind == WL_NODE_AGGREGATE)
            node->value = type_details(lowering, type_details(lowering, node->type)->unqualified)
                              ->call_operator;
    }
}

typedef struct {
    GArray *captures;
    guint unnamed;
} Naming;

static gboolean is_captured(const GArray *captures, CXCursor variable)
{
    for (guint i = 0; i < captures->len; i++) {
        if (declaration_key(g_array_index(captures, Capture, i).variable) ==
            declaration_key(variable))
            return TRUE;
    }
    return FALSE;
}

static enum CXChildVisitResult name_capture(CXCursor use, CXCursor parent G_GNUC_UNUSED, void *data)
{
    Naming *naming = data;
    if (use.kind != CXCursor_DeclRefExpr && use.kind != CXCursor_VariableRef)
        return CXChildVisit_Recurse;
    const gpointer location = location_key(use);
    WL_FOR_EACH(Capture, capture, naming->captures, wl_span_all(naming->captures)) {
        if (capture->location != location || cursor_exists(capture->variable))
            continue;
        /* The elements of a pack share one location. */
        const CXCursor variable = clang.getCursorReferenced(use);
        if (clang.isDeclaration(variable.kind) && !is_captured(naming->captures, variable)) {
            capture->variable = variable;
            naming->unnamed--;
        }
        break;
    }
    return naming->unnamed ? CXChildVisit_Recurse : CXChildVisit_Break;
}

static const GArray *read_captures(Lowering *lowering, CXCursor lambda)
{
    const CXCursor closure = closure_of(lambda);
    GArray *captures = g_hash_table_lookup(lowering->closures, declaration_key(closure));
    if (captures)
        return captures;
    captures = g_array_new(FALSE, FALSE, sizeof(Capture));
    g_hash_table_insert(lowering->closures, declaration_key(closure), captures);
    const Record *record = type_record(lowering, type_of(lowering, lambda));
    for (guint i = 0; record && i < record->members->len; i++) {
        const Member member = record_member(record, i);
        const Capture capture = {clang.getNullCursor(), member, location_key(member.declaration)};
        g_array_append_val(captures, capture);
    }
    Naming naming = {captures, captures->len};
    if (naming.unnamed)
        clang.visitChildren(lambda, name_capture, &naming);
    return captures;
}

static enum CXChildVisitResult find_lambdas(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            void *data)
{
    if (cursor.kind != CXCursor_LambdaExpr)
        return CXChildVisit_Recurse;
    read_captures(data, cursor);
    return CXChildVisit_Recurse;
}

const GArray *closure_captures(Lowering *lowering, CXCursor closure)
{
    /* A lambda's body may be reached before the function that holds it. */
    const CXCursor outer = clang.getCursorSemanticParent(closure);
    if (!g_hash_table_contains(lowering->closures, declaration_key(closure)) &&
        cursor_is_function(outer))
        clang.visitChildren(outer, find_lambdas, lowering);
    return g_hash_table_lookup(lowering->closures, declaration_key(closure));
}

static Value self_object(Lowering *lowering)
{
    const Value pointer = variable_value(lowering, lowering->frame->self);
    const WlNodeId address = value_read(lowering, pointer);
    return (Value){address, type_row(lowering, pointer.type)->element, FORM_ADDRESS};
}

/* A capture that does not exist stands for `this`. */
gboolean lower_capture_use(Lowering *lowering, CXCursor variable, Value *value)
{
    const GArray *captures = lowering->frame->captures;
    for (guint i = 0; captures && i < captures->len; i++) {
        const Capture capture = g_array_index(captures, Capture, i);
        if (declaration_key(capture.variable) != declaration_key(variable))
            continue;
        *value = value_member(lowering, self_object(lowering).node, capture.member);
        if (cursor_exists(variable) && node_row(lowering, value->node)->kind == WL_NODE_FIELD) {
            g_autofree char *name = cursor_name(variable);
            node_row(lowering, value->node)->name = lower_intern(lowering, name);
        }
        return TRUE;
    }
    return FALSE;
}

Value lower_this(Lowering *lowering)
{
    const Frame *frame = lowering->frame;
    if (frame->aggregate.type)
        return aggregate_so_far(lowering);
    if (frame->self && !(frame->flags & WL_FUNCTION_LAMBDA))
        return self_object(lowering);
    Value captured;
    if (!lower_capture_use(lowering, clang.getNullCursor(), &captured))
        return value_unknown(lowering, type_reference(lowering, 0));
    if (type_kind(lowering, captured.type) != WL_TYPE_POINTER)
        return captured;
    const WlNodeId address = value_read(lowering, captured);
    return (Value){address, type_row(lowering, captured.type)->element, FORM_ADDRESS};
}

static WlNodeId lower_capture(Lowering *lowering, Capture capture)
{
    const WlTypeId type = capture.member.type;
    if (!cursor_exists(capture.variable)) {
        const Value object = lower_this(lowering);
        const WlTypeId captured =
            type_kind(lowering, type) == WL_TYPE_POINTER ? type_row(lowering, type)->element : type;
        return types_match(lowering, captured, object.type) ? object.node
                                                            : emit_unknown(lowering, type);
    }
    /* `[m = n * 3]` declares its variable where the field is. */
    if (location_key(capture.variable) == capture.location)
        return lower_variable_initialiser(lowering, capture.variable, type);
    const Value value = lower_variable_use(lowering, capture.variable, clang.getNullCursor(),
                                           type_referent(lowering, type));
    return value_convert(lowering, value, type);
}

Value lower_lambda(Lowering *lowering, CXCursor lambda, WlTypeId type)
{
    entangle(lowering);
    const GArray *captures = read_captures(lowering, lambda);
    const CXCursor method = call_operator(closure_of(lambda));
    if (cursor_exists(method) && !function_is_dependent(method))
        lower_function(lowering, method);
    else
        note_lambda_pattern(lowering, lambda);
    if (type_row(lowering, type)->size < 0 && lowering->frame->flags & WL_FUNCTION_PATTERN)
        return value_unknown(lowering, type);

    const guint first = children_begin(lowering);
    for (guint i = 0; i < captures->len; i++) {
        const Capture capture = g_array_index(captures, Capture, i);
        const WlNodeId value = lower_capture(lowering, capture);
        if (value && capture.member.offset >= 0)
            children_push(lowering,
                          emit_part(lowering, capture.member.type, capture.member.offset, value));
    }
    return value_from(lowering,
                      with_place(lowering, emit(lowering, WL_NODE_AGGREGATE, type, first), lambda),
                      type);
}

/* A function that passes its parameters on to the call operator, which needs no real closure. */
static WlFunctionId add_invoker(Lowering *lowering, WlFunctionId method)
{
    WlFunction row = *function_row(lowering, method);
    const WlSpan originals = row.parameters;
    const guint first = children_begin(lowering);
    for (guint i = 1; i < originals.count; i++) {
        WlVariable parameter =
            *variable_row(lowering, wl_module_item(lowering->module, originals, i));
        parameter.slot--;
        children_push(lowering, lowering->module->variables->len);
        g_array_append_val(lowering->module->variables, parameter);
    }
    row.parameters = children_take(lowering, first);
    row.first_node = lowering->module->nodes->len;
    entangle(lowering);
    children_push(lowering, emit_function(lowering, method));
    children_push(lowering, emit_zero(lowering, type_pointer(lowering, lowering->void_type)));
    for (guint i = 0; i < row.parameters.count; i++) {
        const WlVariableId parameter = wl_module_item(lowering->module, row.parameters, i);
        children_push(lowering, value_convert(lowering, variable_value(lowering, parameter),
                                              variable_row(lowering, parameter)->type));
    }
    const WlNodeId call = emit(lowering, WL_NODE_CALL, row.result, first);
    node_row(lowering, call)->place = row.place;
    row.body = emit_unary(lowering, WL_NODE_BLOCK, 0,
                          emit_unary(lowering, WL_NODE_RETURN, row.result, call));
    row.flags &= ~(WL_FUNCTION_METHOD | WL_FUNCTION_LAMBDA | WL_FUNCTION_EXTERNAL);
    row.slots = row.parameters.count;
    g_autofree char *symbol =
        g_strconcat(wl_module_string(lowering->module, row.symbol), ".invoke", NULL);
    row.symbol = lower_intern(lowering, symbol);
    g_array_append_val(lowering->module->functions, row);
    return lowering->module->functions->len - 1;
}

Value lower_lambda_conversion(Lowering *lowering, CXCursor member, WlTypeId type)
{
    const Value closure = lower_object(lowering, member);
    const Record *record = type_record(lowering, closure.type);
    const CXCursor method = record ? call_operator(record->declaration) : clang.getNullCursor();
    if (!cursor_exists(method) || function_is_dependent(method))
        return value_unknown(lowering, type);
    const WlFunctionId invoker = add_invoker(lowering, lower_function(lowering, method));
    return (Value){emit_function(lowering, invoker), type, FORM_VALUE};
}
