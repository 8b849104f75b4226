/* Rows of `functions`, and the bodies and initialisers that wait in the queue. */
#include "frontend/lower/lowering.h"

#define SIDES (WL_FUNCTION_KERNEL | WL_FUNCTION_DEVICE | WL_FUNCTION_HOST)

gboolean function_is_dependent(CXCursor function)
{
    for (CXCursor scope = function; clang.isDeclaration(scope.kind);
         scope = clang.getCursorSemanticParent(scope)) {
        if (scope.kind == CXCursor_FunctionTemplate || scope.kind == CXCursor_ClassTemplate ||
            scope.kind == CXCursor_ClassTemplatePartialSpecialization)
            return TRUE;
    }
    return FALSE;
}

/* A lambda with no side of its own runs where the function around it does. */
static guint32 implied_sides(CXCursor function)
{
    const CXCursor closure = clang.getCursorSemanticParent(function);
    const CXCursor outer = clang.getCursorSemanticParent(closure);
    if (!record_is_closure(closure) || !cursor_is_function(outer))
        return WL_FUNCTION_HOST;
    const gboolean on_device =
        function_is_kernel(outer) || cursor_has_attribute(outer, CXCursor_CUDADeviceAttr);
    const guint32 sides =
        (on_device ? WL_FUNCTION_DEVICE : 0) |
        (cursor_has_attribute(outer, CXCursor_CUDAHostAttr) ? WL_FUNCTION_HOST : 0);
    return sides ? sides : implied_sides(outer);
}

static gboolean is_constructor(CXCursor function)
{
    return function.kind == CXCursor_Constructor ||
           clang.getTemplateCursorKind(function) == CXCursor_Constructor;
}

/* The compiler declares these where they are first used, as by the macro INFINITY. */
static gboolean is_compiler_builtin(CXCursor function)
{
    g_autofree char *name = cursor_name(function);
    return g_str_has_prefix(name, "__builtin_") || g_str_has_prefix(name, "__nvvm_");
}

static guint32 declared_flags(CXCursor function)
{
    guint32 flags = 0;
    if (cursor_is_system(function) || is_compiler_builtin(function))
        flags |= WL_FUNCTION_SYSTEM;
    if (clang.getCursorLinkage(function) == CXLinkage_External)
        flags |= WL_FUNCTION_EXTERNAL;
    if (clang.Cursor_isFunctionInlined(function) ||
        cursor_exists(clang.getSpecializedCursorTemplate(function)))
        flags |= WL_FUNCTION_INLINE;
    if (function_is_dependent(function))
        flags |= WL_FUNCTION_PATTERN;
    if (!cursor_takes_this(function))
        return flags;
    return flags | WL_FUNCTION_METHOD | (is_constructor(function) ? WL_FUNCTION_CONSTRUCTOR : 0) |
           (clang.CXXMethod_isVirtual(function) ? WL_FUNCTION_VIRTUAL : 0) |
           (record_is_closure(clang.getCursorSemanticParent(function)) ? WL_FUNCTION_LAMBDA : 0);
}

/* libclang cannot add `const` to a type, but interpreters need it on `this`. */
static WlVariableId add_self(Lowering *lowering, CXCursor method)
{
    WlTypeId object = type_of(lowering, clang.getCursorSemanticParent(method));
    if (clang.CXXMethod_isConst(method))
        object = type_const(lowering, object);
    const WlVariable self = {
        .name = lower_intern(lowering, "this"),
        .type = type_pointer(lowering, object),
        .align = sizeof(void *),
        .flags = WL_VARIABLE_PARAMETER,
    };
    g_array_append_val(lowering->module->variables, self);
    return lowering->module->variables->len - 1;
}

static WlSpan add_parameters(Lowering *lowering, CXCursor function, gboolean takes_this)
{
    const guint first = children_begin(lowering);
    if (takes_this)
        children_push(lowering, add_self(lowering, function));
    g_autoptr(Cursors) parameters = cursor_arguments(function);
    for (guint i = 0; i < parameters->len; i++)
        children_push(lowering, add_parameter(lowering, cursor_at(parameters, i), i + takes_this));
    return children_take(lowering, first);
}

static void add_names(Lowering *lowering, CXCursor function, WlFunction *row)
{
    g_autofree char *base_name = qualified_name(function);
    row->name = row->base_name = row->symbol = lower_intern(lowering, base_name);
    if (row->flags & (WL_FUNCTION_SYSTEM | WL_FUNCTION_PATTERN))
        return;
    g_autofree char *name = function_name(function);
    row->name = row->symbol = lower_intern(lowering, name);
    if (!clang.isInvalidDeclaration(function)) {
        g_autofree char *symbol = function_symbol(function);
        row->symbol = lower_intern(lowering, symbol);
    }
}

gboolean function_is_instance(CXCursor function)
{
    return location_key(cursor_pattern(function)) == location_key(function) &&
           cursor_exists(clang.getSpecializedCursorTemplate(function));
}

static gboolean wants_body(const Lowering *lowering, CXCursor function, const WlFunction *row)
{
    /* Patterns get theirs at the end, when it is known what was instantiated. */
    if (row->flags & WL_FUNCTION_PATTERN || !clang.isCursorDefinition(function))
        return FALSE;
    return !(row->flags & WL_FUNCTION_SYSTEM) ||
           library_has_body(wl_module_string(lowering->module, row->base_name));
}

WlFunctionId lower_function(Lowering *lowering, CXCursor function)
{
    const gpointer key = declaration_key(clang.getCanonicalCursor(function));
    WlFunctionId id = table_get(lowering->functions, key);
    if (id)
        return id;
    function = cursor_definition(function);
    WlFunction row = {.flags = declared_flags(function), .place = place_of(lowering, function)};
    add_names(lowering, function, &row);
    read_function_attributes(lowering, function, &row);
    read_ties(lowering, function, &row);
    if (!(row.flags & SIDES))
        row.flags |= implied_sides(function);
    row.result = lower_type(lowering, clang.getCursorResultType(function));
    row.parameters = add_parameters(lowering, function, (row.flags & WL_FUNCTION_METHOD) != 0);
    row.slots = row.parameters.count;

    id = lowering->module->functions->len;
    g_array_append_val(lowering->module->functions, row);
    table_set(lowering->functions, key, id);
    if (!(row.flags & WL_FUNCTION_PATTERN) && row.flags & WL_FUNCTION_KERNEL)
        claim(lowering,
              (Claim){id, lowering->instantiated, location_key(cursor_pattern(function))});
    if (row.flags & WL_FUNCTION_LAMBDA || (!(row.flags & WL_FUNCTION_VIRTUAL) &&
                                           row.ties & WL_TIE_IMPLICIT && lowering->lists_implicit))
        g_hash_table_add(lowering->made_on_use, GUINT_TO_POINTER(id));
    if (row.flags & WL_FUNCTION_LAMBDA)
        note_call_operator(lowering, function, id);
    if (wants_body(lowering, function, &row)) {
        const Work work = {.declaration = function, .function = id};
        g_array_append_val(lowering->queue, work);
    }
    return id;
}

WlNodeId emit_function(Lowering *lowering, WlFunctionId function)
{
    return emit_leaf(lowering, WL_NODE_FUNCTION, type_pointer(lowering, lowering->void_type),
                     function);
}

static void bind_parameters(Lowering *lowering, CXCursor function, WlSpan ids)
{
    Frame *frame = lowering->frame;
    guint next = 0;
    if (frame->flags & WL_FUNCTION_METHOD)
        frame->self = wl_module_item(lowering->module, ids, next++);
    if (frame->flags & WL_FUNCTION_LAMBDA)
        frame->captures = closure_captures(lowering, clang.getCursorSemanticParent(function));
    g_autoptr(Cursors) parameters = cursor_arguments(function);
    for (guint i = 0; i < parameters->len; i++)
        bind_local(lowering, cursor_at(parameters, i),
                   wl_module_item(lowering->module, ids, next++));
}

static void lower_body(Lowering *lowering, CXCursor function, WlFunctionId id)
{
    g_autoptr(Cursors) children = cursor_children(function);
    if (children->len == 0 || !clang.isStatement(cursor_last(children).kind))
        return;
    Frame *frame = lowering->frame;
    const WlFunction row = *function_row(lowering, id);
    frame->flags = row.flags;
    frame->result = row.result;
    frame->slots = row.slots;
    function_row(lowering, id)->order = frame->order;
    function_row(lowering, id)->first_node = lowering->module->nodes->len;
    bind_parameters(lowering, function, row.parameters);

    const guint first = children_begin(lowering);
    push_function_ranges(lowering, function);
    if (row.flags & WL_FUNCTION_CONSTRUCTOR)
        push_member_initialisers(lowering, children);
    if (function.kind == CXCursor_Destructor && row.flags & WL_FUNCTION_HOST) {
        const Value self = lower_this(lowering);
        push_member_cleanups(lowering, self.node, self.type);
    }
    const CXCursor body = cursor_last(children);
    if (body.kind == CXCursor_CompoundStmt)
        push_block_contents(lowering, body);
    else
        push_statement(lowering, body);
    const WlNodeId block = with_place(lowering, emit(lowering, WL_NODE_BLOCK, 0, first), body);
    function_row(lowering, id)->body = block;
    function_row(lowering, id)->slots = frame->slots;
    function_row(lowering, id)->flags = frame->flags;
}

void lower_work(Lowering *lowering, Work work)
{
    Frame *frame = lowering->frame;
    g_hash_table_remove_all(frame->locals);
    frame->undeclared->len = frame->in_scope->len = 0;
    *frame = (Frame){
        .function = work.function,
        .declaration = work.declaration,
        .flags = WL_FUNCTION_HOST,
        .order = declaration_order(lowering, work.declaration),
        .locals = frame->locals,
        .in_scope = frame->in_scope,
        .undeclared = frame->undeclared,
    };
    if (work.function) {
        lower_body(lowering, work.declaration, work.function);
        finish_ranges(lowering);
    } else {
        const WlNodeId initialiser = lower_variable_initialiser(
            lowering, work.declaration, variable_row(lowering, work.variable)->type);
        variable_row(lowering, work.variable)->initialiser = initialiser;
    }
}
