/* Structured bindings. */
#include "frontend/lower/lowering.h"

#include <xxhash.h>

/* The fields of a struct may all belong to one of its bases. */
static Value bound_field(Lowering *lowering, Value whole, guint index, WlTypeId type)
{
    const Record *record = type_record(lowering, whole.type);
    if (record->base_count + index < record->members->len)
        return value_member(lowering, whole.node,
                            record_member(record, record->base_count + index));
    for (guint i = 0; i < record->base_count; i++) {
        const Member base = record_member(record, i);
        if (base.type && !type_is_empty(lowering, base.type))
            return bound_field(lowering, value_member(lowering, whole.node, base), index, type);
    }
    return value_unknown(lowering, type_reference(lowering, type));
}

/* Of the `get<index>` for a class, which is given by its declaration. */
static gpointer getter_key(CXCursor record, guint64 index)
{
    const gpointer owner = declaration_key(clang.getCanonicalCursor(record));
    return GSIZE_TO_POINTER(XXH3_64bits_withSeed(&owner, sizeof owner, index));
}

/* The class that `function` takes a part of, if it is a `get` with one index. */
static CXCursor whole_of_getter(CXCursor function)
{
    const gboolean is_method = function.kind == CXCursor_CXXMethod;
    if (clang.Cursor_getNumArguments(function) != !is_method || !cursor_is_named(function, "get") ||
        clang.Cursor_getTemplateArgumentKind(function, 0) != CXTemplateArgumentKind_Integral ||
        clang.Cursor_getTemplateArgumentKind(function, 1) == CXTemplateArgumentKind_Integral)
        return clang.getNullCursor();
    if (is_method)
        return clang.getCursorSemanticParent(function);
    const CXType taken = clang.getCanonicalType(clang.getArgType(clang.getCursorType(function), 0));
    return clang.getTypeDeclaration(clang.getPointeeType(taken));
}

/* libclang hides the call of a class's own `get`, but lists its instantiation. The overloads for
 * `const` and for rvalues are taken to give the same part. */
static CXCursor find_getter(Lowering *lowering, CXCursor record, guint index)
{
    entangle(lowering);
    const Cursors *functions = lowering->unit_functions;
    for (; lowering->getters_searched < functions->len; lowering->getters_searched++) {
        const CXCursor function = cursor_at(functions, lowering->getters_searched);
        const CXCursor whole = whole_of_getter(function);
        if (cursor_is_record(whole))
            table_set(lowering->getters,
                      getter_key(whole, clang.Cursor_getTemplateArgumentUnsignedValue(function, 0)),
                      lowering->getters_searched + 1);
    }
    const guint found = table_get(lowering->getters, getter_key(record, index));
    return found ? cursor_at(functions, found - 1) : clang.getNullCursor();
}

static Value call_getter(Lowering *lowering, Value whole, guint index, WlTypeId type)
{
    const Record *record = type_record(lowering, whole.type);
    const CXCursor getter =
        record ? find_getter(lowering, record->declaration, index) : clang.getNullCursor();
    const WlTypeId result = lower_type(lowering, clang.getCursorResultType(getter));
    if (!cursor_exists(getter) || !types_match(lowering, type_referent(lowering, result), type)) {
        const WlTypeId reference = type_reference(lowering, type);
        return value_from(lowering, emit_unary(lowering, WL_NODE_UNKNOWN, reference, whole.node),
                          reference);
    }
    const WlNodeId callee = emit_function(lowering, lower_function(lowering, getter));
    return value_from(lowering, emit_pair(lowering, WL_NODE_CALL, result, callee, whole.node),
                      result);
}

static Value bound_part(Lowering *lowering, Value whole, guint index, CXCursor binding)
{
    const WlTypeId type = type_referent(lowering, type_of(lowering, binding));
    const Family family = type_family(lowering, whole.type);
    if (family == FAMILY_ARRAY || type_kind(lowering, whole.type) == WL_TYPE_ARRAY) {
        const WlNodeId position = emit_leaf(lowering, WL_NODE_INTEGER, lowering->long_type, index);
        return (Value){emit_index(lowering, type, whole.node, position), type, FORM_ADDRESS};
    }
    g_autofree char *spelling =
        wl_clang_take_string(clang.getTypeSpelling(clang.getCursorType(binding)));
    const gboolean has_own_get = family != FAMILY_TUPLE && strstr(spelling, "tuple_element");
    if (type_kind(lowering, whole.type) == WL_TYPE_RECORD && !has_own_get)
        return bound_field(lowering, whole, index, type);
    return call_getter(lowering, whole, index, type);
}

void push_bindings(Lowering *lowering, CXCursor declaration, WlVariableId whole)
{
    if (declaration.kind != CXCursor_UnexposedDecl)
        return;
    g_autoptr(Cursors) children = cursor_children(declaration);
    guint index = 0;
    for (guint i = 0; i < children->len; i++) {
        const CXCursor binding = cursor_at(children, i);
        if (binding.kind != CXCursor_UnexposedDecl)
            continue;
        const Value part = bound_part(lowering, variable_value(lowering, whole), index++, binding);
        g_autofree char *name = cursor_name(binding);
        const WlVariableId variable =
            add_hidden_local(lowering, name, type_reference(lowering, part.type));
        variable_row(lowering, variable)->place = place_of(lowering, binding);
        bind_local(lowering, binding, variable);
        push_declare(lowering, variable, value_address(lowering, part));
    }
}
