/* A braced list is shown as it was written, so `{kernel<8>, kernel<9>}` holds unresolved names. The
 * function that one means is the only candidate that fits its arguments and the wanted type. */
#include "frontend/lower/lowering.h"

#define MAX_NAME 200

static gboolean has_type_argument(Lowering *lowering, CXCursor function, WlTypeId type)
{
    for (int i = 0; i < clang.Cursor_getNumTemplateArguments(function); i++) {
        if (types_match(lowering, type,
                        lower_type(lowering, clang.Cursor_getTemplateArgumentType(function, i))))
            return TRUE;
    }
    return FALSE;
}

/* Numbers and named types are children of the name. */
static gboolean fits_children(Lowering *lowering, CXCursor function, const Cursors *children)
{
    const int count = clang.Cursor_getNumTemplateArguments(function);
    int position = 0;
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (child.kind == CXCursor_TypeRef &&
            !has_type_argument(lowering, function, type_of(lowering, child)))
            return FALSE;
        if (!cursor_is_expression(child))
            continue;
        while (position < count && clang.Cursor_getTemplateArgumentKind(function, position) !=
                                       CXTemplateArgumentKind_Integral)
            position++;
        gint64 value = 0;
        if (position >= count || !evaluate_integer(lowering, child, &value) ||
            (value != clang.Cursor_getTemplateArgumentValue(function, position) &&
             (guint64)value != clang.Cursor_getTemplateArgumentUnsignedValue(function, position)))
            return FALSE;
        position++;
    }
    return TRUE;
}

/* A built-in type shows only in the text. */
static gboolean fits_text(CXCursor function, const char *text)
{
    static const char *const keywords[] = {"bool",  "char",   "short",        "int", "long",
                                           "float", "double", "unsigned int", NULL};
    const char *open = text ? strchr(text, '<') : NULL;
    if (!open || strpbrk(open + 1, "<("))
        return TRUE;
    g_auto(GStrv) arguments = g_strsplit_set(open + 1, ",>", -1);
    for (guint i = 0; arguments[i]; i++) {
        if (!g_strv_contains(keywords, g_strstrip(arguments[i])))
            continue;
        g_autofree char *spelling = wl_clang_take_string(
            clang.getTypeSpelling(clang.Cursor_getTemplateArgumentType(function, i)));
        if (!g_str_equal(spelling, arguments[i]))
            return FALSE;
    }
    return TRUE;
}

static Cursors *find_candidates(Lowering *lowering, CXCursor overloads)
{
    Cursors *candidates = cursors_new();
    for (guint i = 0; i < clang.getNumOverloadedDecls(overloads); i++) {
        const CXCursor declared = clang.getCanonicalCursor(clang.getOverloadedDecl(overloads, i));
        if (declared.kind != CXCursor_FunctionTemplate) {
            cursors_add(candidates, declared);
            continue;
        }
        const Cursors *instances = instances_of(lowering, declared);
        for (guint j = 0; instances && j < instances->len; j++)
            cursors_add(candidates, clang.getCanonicalCursor(cursor_at(instances, j)));
    }
    return candidates;
}

WlNodeId resolve_overload(Lowering *lowering, CXCursor name, WlTypeId pointer)
{
    while (name.kind == CXCursor_UnaryOperator || name.kind == CXCursor_ParenExpr) {
        g_autoptr(Cursors) operands = cursor_operands(name);
        name = cursor_last(operands);
    }
    g_autoptr(Cursors) children = cursor_children(name);
    g_autoptr(Cursors) candidates = find_candidates(lowering, clang.getCursorReferenced(name));
    g_autofree char *text =
        begins_in_macro(lowering, name) ? NULL : source_text(lowering, name, MAX_NAME);
    const WlTypeId wanted = type_row(lowering, pointer)->element;
    CXCursor found = clang.getNullCursor();
    for (guint i = 0; i < candidates->len; i++) {
        const CXCursor function = cursor_at(candidates, i);
        if (declaration_key(function) == declaration_key(found) || !cursor_is_function(function) ||
            !fits_children(lowering, function, children) || !fits_text(function, text))
            continue;
        /* A name that can mean only one function may also become a `void *`. */
        if (!types_match(lowering, wanted, lowering->void_type) &&
            !types_match(lowering, wanted, type_of(lowering, function)))
            continue;
        if (cursor_exists(found))
            return emit_unknown(lowering, pointer);
        found = function;
    }
    return cursor_exists(found) ? emit_function(lowering, lower_function(lowering, found))
                                : emit_unknown(lowering, pointer);
}
