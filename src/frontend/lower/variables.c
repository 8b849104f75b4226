/* Rows of `variables`, and the uses of their names. */
#include "frontend/lower/lowering.h"

/* Leaves room after each top-level declaration for the variables inside it. */
#define ORDER_STEP 1024

guint32 declaration_order(const Lowering *lowering, CXCursor declaration)
{
    for (; clang.isDeclaration(declaration.kind);
         declaration = clang.getCursorSemanticParent(declaration)) {
        const guint32 position = table_get(lowering->orders, location_key(declaration));
        if (position)
            return MIN(position, G_MAXUINT32 / ORDER_STEP) * ORDER_STEP;
    }
    return 0;
}

static WlVariableId append(Lowering *lowering, WlVariable row)
{
    g_array_append_val(lowering->module->variables, row);
    return lowering->module->variables->len - 1;
}

static WlVariable describe(Lowering *lowering, CXCursor variable, const char *name)
{
    WlVariable row = {
        .name = lower_intern(lowering, name),
        .place = place_of(lowering, variable),
        .type = type_of(lowering, variable),
    };
    if (variable.kind == CXCursor_ParmDecl) {
        row.type = type_decayed(lowering, row.type);
    } else if (type_kind(lowering, row.type) == WL_TYPE_ARRAY &&
               bounds_are_inexact(lowering, variable)) {
        row.type = type_unbounded(lowering, row.type);
    }
    const WlType *type = type_row(lowering, row.type);
    row.align = type->align;
    if (type->flags & WL_TYPE_CONST)
        row.flags |= WL_VARIABLE_CONST;
    /* A typedef may raise the alignment. */
    if (row.align && type->kind != WL_TYPE_POINTER)
        row.align = MAX(row.align, type_alignment(clang.getCursorType(variable)));
    return row;
}

WlVariableId add_parameter(Lowering *lowering, CXCursor parameter, guint slot)
{
    g_autofree char *name = cursor_name(parameter);
    WlVariable row = describe(lowering, parameter, name);
    row.flags |= WL_VARIABLE_PARAMETER;
    row.slot = slot;
    read_variable_attributes(lowering, parameter, &row);
    return append(lowering, row);
}

static gboolean is_builtin(const char *name)
{
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim",
                                        "gridDim",   "warpSize", NULL};
    return g_strv_contains(names, name);
}

static gboolean is_instance(CXCursor variable)
{
    return variable.kind != CXCursor_VarDecl ||
           cursor_exists(clang.getSpecializedCursorTemplate(variable));
}

static WlVariableId add_global(Lowering *lowering, CXCursor variable)
{
    const gboolean in_function = clang.getCursorLinkage(variable) == CXLinkage_NoLinkage &&
                                 cursor_is_function(clang.getCursorSemanticParent(variable));
    g_autofree char *name = in_function ? cursor_name(variable) : qualified_name(variable);
    WlVariable row = describe(lowering, variable, name);
    row.storage = in_function ? WL_STORAGE_STATIC_LOCAL : WL_STORAGE_GLOBAL;
    row.order = declaration_order(lowering, variable);
    read_variable_attributes(lowering, variable, &row);
    if (cursor_is_system(variable)) {
        row.flags |= WL_VARIABLE_SYSTEM;
        if (is_builtin(name))
            row.storage = WL_STORAGE_BUILTIN;
    }
    if (clang.getCursorLinkage(variable) == CXLinkage_External)
        row.flags |= WL_VARIABLE_EXTERNAL;
    if (is_instance(variable))
        row.flags |= WL_VARIABLE_INSTANCE;
    /* C's tentative definitions, and static members that are initialised in their class. */
    const gboolean is_member = cursor_is_record(clang.getCursorSemanticParent(variable));
    if (clang.isCursorDefinition(variable) ||
        cursor_exists(clang.Cursor_getVarDeclInitializer(variable)) ||
        (!is_member && clang.Cursor_hasVarDeclExternalStorage(variable) == 0))
        row.flags |= WL_VARIABLE_DEFINED;
    if (cursor_exists(cursor_mark(variable, WL_MARK_INEXACT)))
        row.flags = (row.flags | WL_VARIABLE_SYSTEM) & ~WL_VARIABLE_DEFINED;
    return append(lowering, row);
}

/* A static member that is initialised in its class may be defined, without a value, outside. */
static CXCursor telling_declaration(CXCursor variable)
{
    const CXCursor canonical = clang.getCanonicalCursor(variable);
    return cursor_exists(clang.Cursor_getVarDeclInitializer(canonical))
               ? canonical
               : cursor_definition(variable);
}

WlVariableId lower_global(Lowering *lowering, CXCursor variable)
{
    /* The instantiations of a variable share its name and place. */
    if (is_instance(variable))
        entangle(lowering);
    WlVariableId id = table_get(lowering->globals, declaration_key(variable));
    if (id)
        return id;
    WlVariable attributes = {0};
    read_variable_attributes(lowering, variable, &attributes);
    const CXCursor declaration =
        attributes.storage == WL_STORAGE_EXTERN_SHARED ? variable : telling_declaration(variable);
    id = table_get(lowering->globals, declaration_key(declaration));
    if (!id) {
        id = add_global(lowering, declaration);
        table_set(lowering->globals, declaration_key(declaration), id);
        const WlVariable *row = variable_row(lowering, id);
        if (row->flags & WL_VARIABLE_DEFINED &&
            (row->storage == WL_STORAGE_GLOBAL || row->storage == WL_STORAGE_CONSTANT)) {
            const Work work = {.declaration = declaration, .variable = id};
            g_array_append_val(lowering->queue, work);
        }
    }
    table_set(lowering->globals, declaration_key(variable), id);
    return id;
}

void lower_field_initialiser(Lowering *lowering, CXCursor field)
{
    WlVariable row = describe(lowering, field, "");
    row.storage = WL_STORAGE_GLOBAL;
    const Work work = {.declaration = field, .variable = append(lowering, row)};
    g_array_append_val(lowering->queue, work);
}

WlVariableId add_hidden_local(Lowering *lowering, const char *name, WlTypeId type)
{
    return append(lowering, (WlVariable){.name = lower_intern(lowering, name),
                                         .type = type,
                                         .align = type_row(lowering, type)->align,
                                         .slot = lowering->frame->slots++});
}

void bind_local(Lowering *lowering, CXCursor declaration, WlVariableId variable)
{
    Frame *frame = lowering->frame;
    table_set(frame->locals, declaration_key(declaration), variable);
    cursors_add(frame->in_scope, declaration);
    if ((frame->order + 1) % ORDER_STEP != 0)
        frame->order++;
    if (variable_row(lowering, variable)->storage != WL_STORAGE_GLOBAL)
        variable_row(lowering, variable)->order = frame->order;
}

WlVariableId add_local(Lowering *lowering, CXCursor variable)
{
    WlVariableId id = table_get(lowering->frame->locals, declaration_key(variable));
    if (id)
        return id;
    if (clang.Cursor_hasVarDeclGlobalStorage(variable) > 0) {
        id = lower_global(lowering, variable);
    } else {
        g_autofree char *name = cursor_name(variable);
        WlVariable row = describe(lowering, variable, name);
        read_variable_attributes(lowering, variable, &row);
        if (row.storage == WL_STORAGE_LOCAL)
            row.slot = lowering->frame->slots++;
        id = append(lowering, row);
    }
    bind_local(lowering, variable, id);
    return id;
}

WlNodeId emit_variable(Lowering *lowering, WlVariableId variable)
{
    return emit_leaf(lowering, WL_NODE_VARIABLE, variable_row(lowering, variable)->type, variable);
}

Value variable_value(Lowering *lowering, WlVariableId variable)
{
    const WlNodeId address = emit_variable(lowering, variable);
    return value_at(lowering, address, variable_row(lowering, variable)->type);
}

gboolean may_be_constant(Lowering *lowering, CXCursor variable)
{
    const WlTypeId type = type_of(lowering, variable);
    const guint flags = type_row(lowering, type)->flags;
    return variable.kind != CXCursor_ParmDecl && type_is_arithmetic(lowering, type) &&
           (flags & (WL_TYPE_CONST | WL_TYPE_VOLATILE)) == WL_TYPE_CONST;
}

/* A local of another function: a constant that a lambda or a default argument may use freely. */
static Value lower_foreign_local(Lowering *lowering, CXCursor variable, WlTypeId type)
{
    const WlTypeId own = type_of(lowering, variable);
    const CXCursor initialiser = clang.Cursor_getVarDeclInitializer(variable);
    if (variable.kind == CXCursor_ParmDecl || !cursor_exists(initialiser) ||
        lowering->frame->flags & WL_FUNCTION_PATTERN ||
        !(type_row(lowering, own)->flags & WL_TYPE_CONST))
        return value_unknown(lowering, type);
    return value_from(lowering, lower_initialiser(lowering, initialiser, own), own);
}

Value lower_variable_use(Lowering *lowering, CXCursor variable, CXCursor use, WlTypeId type)
{
    Frame *frame = lowering->frame;
    const WlVariableId local = table_get(frame->locals, declaration_key(variable));
    /* Host code keeps its constant locals, so that a finding can show their arithmetic. */
    const gboolean kept = local && frame->flags & WL_FUNCTION_HOST &&
                          variable_row(lowering, local)->storage == WL_STORAGE_LOCAL;
    if (!kept && cursor_exists(use) && cursor_is_variable(variable) &&
        may_be_constant(lowering, variable)) {
        const WlNodeId constant = fold_declaration(lowering, variable, use, type);
        if (constant)
            return value_from(lowering, constant, type);
    }
    if (local)
        return variable_value(lowering, local);
    if (clang.Cursor_hasVarDeclGlobalStorage(variable) > 0)
        return variable_value(lowering, lower_global(lowering, variable));
    Value captured;
    if (lower_capture_use(lowering, variable, &captured))
        return captured;
    if (!frame->function || variable.kind != CXCursor_VarDecl ||
        declaration_key(clang.getCursorSemanticParent(variable)) !=
            declaration_key(frame->declaration))
        return lower_foreign_local(lowering, variable, type);
    cursors_add(frame->undeclared, variable);
    return variable_value(lowering, add_local(lowering, variable));
}
