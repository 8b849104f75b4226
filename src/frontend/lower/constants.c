/* What the compiler can fold. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

/* Returns a node that is not yet in the module, of no kind if `expression` is not constant. */
static WlNode evaluate(CXCursor expression)
{
    WlNode constant = {0};
    CXEvalResult result = clang.Cursor_Evaluate(expression);
    if (!result)
        return constant;
    if (clang.EvalResult_getKind(result) == CXEval_Int) {
        constant.kind = WL_NODE_INTEGER;
        constant.value = clang.EvalResult_getAsLongLong(result);
    } else if (clang.EvalResult_getKind(result) == CXEval_Float) {
        constant.kind = WL_NODE_FLOAT;
        constant.real = clang.EvalResult_getAsDouble(result);
    }
    clang.EvalResult_dispose(result);
    return constant;
}

static WlNodeId emit_constant(Lowering *lowering, WlNode constant, WlTypeId type)
{
    if (constant.kind == WL_NODE_NONE || !type_is_arithmetic(lowering, type))
        return 0;
    const WlNodeId id = emit_leaf(lowering, constant.kind, type, constant.value);
    if (constant.kind == WL_NODE_INTEGER) {
        node_row(lowering, id)->name = constant.name;
        node_row(lowering, id)->place = constant.place;
        node_row(lowering, id)->flags = constant.flags;
    }
    return id;
}

gboolean evaluate_integer(Lowering *lowering, CXCursor expression, gint64 *value)
{
    const WlNode constant = evaluate(expression);
    *value = constant.value;
    return constant.kind == WL_NODE_INTEGER && !rests_on_inexact(lowering, expression);
}

/* Names a literal that is all of a macro: `#define BLOCK 256` or `#define BLOCK (256)`. */
static void name_after_macro(Lowering *lowering, CXCursor literal, WlNode *constant)
{
    const Position spelled = position_spelled(lowering, clang.getCursorLocation(literal));
    if (!spelled.file || !spelled.file->text || spelled.place.column > 200)
        return;
    const char *line = spelled.file->text + spelled.offset - (spelled.place.column - 1);
    if (!memchr(line, '#', spelled.place.column - 1))
        return;
    const char *end = memchr(line, '\n', MIN(spelled.file->text + spelled.file->size - line, 400));
    g_autofree char *text = g_strndup(line, end ? (gsize)(end - line) : 0);
    g_autoptr(WlRegexSearch) match =
        wl_regex_first("^\\s*#\\s*define\\s+(\\w+)\\s+\\(?\\s*(\\w*)\\s*\\)?\\s*(/[/*]|$)", text);
    if (!match)
        return;
    g_autofree char *name = wl_regex_text(match, 1);
    const gsize start = wl_regex_range(match, 1).start;
    constant->name = lower_intern(lowering, name);
    constant->place = (WlPlace){spelled.place.file, spelled.place.line, start + 1};
}

WlNodeId fold_plainly(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    return emit_constant(lowering, evaluate(expression), type);
}

/* What the preprocessor makes up is spelled in no file, at the start of a line. In a macro's call,
 * `__LINE__` is the line on which that ends. */
static gboolean is_line_number(Lowering *lowering, CXCursor literal, gint64 value)
{
    enum {
        LONGEST_CALL = 32
    };
    CXFile file = NULL;
    unsigned column = 0;
    clang.getSpellingLocation(clang.getCursorLocation(literal), &file, NULL, &column, NULL);
    const gint64 line = file || column != 1 ? 0 : place_of(lowering, literal).line;
    return line > 0 && value >= line && value < line + LONGEST_CALL;
}

/* Not for a template's argument, which has the same location in every instantiation. */
WlNodeId fold_literal(Lowering *lowering, CXCursor literal, WlTypeId type)
{
    const gpointer location = location_key(literal);
    WlNode *constant = g_hash_table_lookup(lowering->literals, location);
    if (!constant || constant->type != type || !location) {
        constant = g_new(WlNode, 1);
        *constant = evaluate(literal);
        constant->type = type;
        if (literal.kind == CXCursor_IntegerLiteral && begins_in_macro(lowering, literal))
            name_after_macro(lowering, literal, constant);
        if (literal.kind == CXCursor_IntegerLiteral && !constant->name)
            constant->flags |= WL_NODE_LITERAL;
        if (literal.kind == CXCursor_IntegerLiteral &&
            is_line_number(lowering, literal, constant->value)) {
            constant->flags |= WL_NODE_LINE;
            constant->place.file = place_of(lowering, literal).file;
        }
        g_hash_table_insert(lowering->literals, location, constant);
    }
    return emit_constant(lowering, *constant, type);
}

static void name_after(Lowering *lowering, CXCursor declaration, WlNode *constant)
{
    g_autofree char *name = cursor_name(declaration);
    constant->name = lower_intern(lowering, name);
    constant->place = place_of(lowering, cursor_definition(declaration));
}

WlNodeId fold_expression(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    if (!type_is_arithmetic(lowering, type))
        return 0;
    const WlNode constant = evaluate(expression);
    if (constant.kind == WL_NODE_NONE)
        return 0;
    return is_safe_to_fold(lowering, expression) ? emit_constant(lowering, constant, type) : 0;
}

WlNodeId fold_call(Lowering *lowering, CXCursor call, CXCursor function, WlTypeId type)
{
    /* Only a function that is constexpr, and so inline, or that the compiler knows, can fold. */
    if (!clang.Cursor_isFunctionInlined(function) && !cursor_is_system(function))
        return 0;
    return fold_expression(lowering, call, type);
}

/* A constant variable, what a function returns, or a part of either. */
gboolean is_constant_object(const Lowering *lowering, Value object)
{
    const WlNode *node = node_row(lowering, object.node);
    while (node->kind == WL_NODE_FIELD || node->kind == WL_NODE_INDEX)
        node = wl_module_child(lowering->module, node, 0);
    if (node->kind != WL_NODE_VARIABLE)
        return node->kind == WL_NODE_CALL && type_is_object(lowering, node->type);
    const WlVariable *variable = variable_row(lowering, node->value);
    return (variable->flags & (WL_VARIABLE_CONST | WL_VARIABLE_PARAMETER)) == WL_VARIABLE_CONST &&
           variable->storage != WL_STORAGE_BUILTIN;
}

WlNodeId fold_declaration(Lowering *lowering, CXCursor declaration, CXCursor use, WlTypeId type)
{
    WlNode *constant = g_hash_table_lookup(lowering->constants, declaration_key(declaration));
    if (!constant) {
        const WlNode value = evaluate(use);
        /* `object->constant` may fail for the sake of its object. */
        if (value.kind == WL_NODE_NONE && use.kind == CXCursor_MemberRefExpr)
            return 0;
        constant = g_memdup2(&value, sizeof value);
        g_hash_table_insert(lowering->constants, declaration_key(declaration), constant);
        if (constant->kind != WL_NODE_NONE && rests_on_inexact(lowering, declaration))
            constant->kind = WL_NODE_NONE;
        if (constant->kind == WL_NODE_INTEGER)
            name_after(lowering, declaration, constant);
    }
    return emit_constant(lowering, *constant, type);
}

WlNodeId fold_size(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    if (rests_on_inexact(lowering, expression))
        return 0;
    WlNode constant = evaluate(expression);
    if (lowering->frame->flags & WL_FUNCTION_HOST && !begins_in_macro(lowering, expression)) {
        g_autofree char *text = source_text(lowering, expression, 60);
        constant.name = lower_intern(lowering, text);
        constant.place = place_of(lowering, expression);
    }
    return emit_constant(lowering, constant, type);
}
