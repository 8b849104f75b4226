/* Declarations inside functions. */
#include "frontend/lower/lowering.h"

/* `T x;` calls a constructor that is located at the name, and that leaves scalars as they are. */
static gboolean is_default_construction(Lowering *lowering, CXCursor variable, CXCursor initialiser)
{
    return initialiser.kind == CXCursor_CallExpr &&
           location_key(initialiser) == location_key(variable) &&
           is_memberwise(lowering, clang.getCursorReferenced(initialiser));
}

WlNodeId lower_variable_initialiser(Lowering *lowering, CXCursor variable, WlTypeId type)
{
    const CXCursor initialiser = variable.kind == CXCursor_FieldDecl
                                     ? field_initialiser(lowering, variable)
                                     : clang.Cursor_getVarDeclInitializer(variable);
    if (!cursor_exists(initialiser))
        return clang.isInvalidDeclaration(variable) ? emit_unknown(lowering, type) : 0;
    if (is_default_construction(lowering, variable, initialiser))
        return default_value(lowering, type, clang.Cursor_hasVarDeclGlobalStorage(variable) > 0);

    /* Host code shows plain arithmetic; for all else, the compiler's result is the best answer. */
    Frame *frame = lowering->frame;
    const guint opaque = frame->opaque;
    const WlNodeId written =
        frame->flags & WL_FUNCTION_HOST ? lower_initialiser(lowering, initialiser, type) : 0;
    WlNodeId node = 0;
    if (type_row(lowering, type)->flags & WL_TYPE_CONST && (!written || frame->opaque != opaque))
        node = fold_expression(lowering, initialiser, type);
    if (!node)
        node = written ? written : lower_initialiser(lowering, initialiser, type);
    return with_text(lowering, node, initialiser, variable);
}

void push_declare(Lowering *lowering, WlVariableId variable, WlNodeId initialiser)
{
    const guint first = children_begin(lowering);
    if (initialiser)
        children_push(lowering, initialiser);
    const WlNodeId node =
        emit(lowering, WL_NODE_DECLARE, variable_row(lowering, variable)->type, first);
    node_row(lowering, node)->place = variable_row(lowering, variable)->place;
    children_push(lowering, node_set_value(lowering, node, variable));
}

Value push_temporary(Lowering *lowering, Value object)
{
    if (!lowering->frame->function) {
        children_push(lowering, emit_unary(lowering, WL_NODE_UNKNOWN, 0, object.node));
        return value_unknown(lowering, type_reference(lowering, object.type));
    }
    const WlVariableId variable =
        add_hidden_local(lowering, "", type_reference(lowering, object.type));
    push_declare(lowering, variable, value_address(lowering, object));
    return variable_value(lowering, variable);
}

/* The unit's children do not include the methods of a local class. */
static void keep_launching_methods(Lowering *lowering, CXCursor record)
{
    g_autoptr(Cursors) members = cursor_children(record);
    for (guint i = 0; i < members->len; i++) {
        const CXCursor member = cursor_at(members, i);
        if (!cursor_is_function(member) || !holds_launch(lowering, member))
            continue;
        if (function_is_dependent(member))
            cursors_add(lowering->patterns, member);
        else
            lower_function(lowering, member);
    }
}

void push_declaration(Lowering *lowering, CXCursor declaration)
{
    if (cursor_is_record(declaration) || declaration.kind == CXCursor_EnumDecl)
        entangle(lowering);
    if (cursor_is_record(declaration))
        keep_launching_methods(lowering, declaration);
    if (!cursor_is_variable(declaration))
        return;
    const WlVariableId variable = add_local(lowering, declaration);
    const WlVariable row = *variable_row(lowering, variable);
    WlNodeId initialiser = 0;
    if (row.storage == WL_STORAGE_LOCAL || row.storage == WL_STORAGE_STATIC_LOCAL)
        initialiser = lower_variable_initialiser(lowering, declaration, row.type);
    if (row.storage == WL_STORAGE_STATIC_LOCAL)
        variable_row(lowering, variable)->initialiser = initialiser;
    push_declare(lowering, variable, initialiser);
    push_local_cleanup(lowering, variable);
    push_bindings(lowering, declaration, variable);
}

static gint compare_locations(gconstpointer one, gconstpointer other)
{
    unsigned offsets[2] = {0};
    clang.getFileLocation(clang.getCursorLocation(*(const CXCursor *)one), NULL, NULL, NULL,
                          &offsets[0]);
    clang.getFileLocation(clang.getCursorLocation(*(const CXCursor *)other), NULL, NULL, NULL,
                          &offsets[1]);
    return (offsets[0] > offsets[1]) - (offsets[0] < offsets[1]);
}

/* libclang hides the init statement of a switch or a range-for. Its variables turn up when they are
 * used, and are declared here, before the nodes of `statement` that begin at `position`. */
void push_hidden_declarations(Lowering *lowering, CXCursor statement, guint position)
{
    Cursors *undeclared = lowering->frame->undeclared;
    while (undeclared->len > 0) {
        qsort(undeclared->items, undeclared->len, sizeof(CXCursor), compare_locations);
        const CXCursor variable = cursor_last(undeclared);
        if (compare_locations(&variable, &statement) < 0)
            return;
        undeclared->len--;
        GArray *stack = lowering->stack;
        const guint first = stack->len;
        push_declaration(lowering, variable);
        const guint count = stack->len - first;
        g_autofree WlNodeId *added =
            g_memdup2(&g_array_index(stack, WlNodeId, first), count * sizeof(WlNodeId));
        g_array_set_size(stack, first);
        g_array_insert_vals(stack, position, added, count);
    }
}
