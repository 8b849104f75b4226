/* Names in pragmas and comments, which the compiler never resolved. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

#define MAX_MACRO_STEPS 8

static CXCursor find_last(const Cursors *declarations, const char *name)
{
    for (guint i = declarations->len; i-- > 0;) {
        if (cursor_is_named(cursor_at(declarations, i), name))
            return cursor_at(declarations, i);
    }
    return clang.getNullCursor();
}

/* A local in scope, a capture, a member of `this`, or a global. */
static gboolean find_variable(Lowering *lowering, const char *name, Value *value)
{
    const Frame *frame = lowering->frame;
    const CXCursor local = find_last(frame->in_scope, name);
    if (cursor_exists(local)) {
        *value = variable_value(lowering, table_get(frame->locals, declaration_key(local)));
        return TRUE;
    }
    for (guint i = 0; frame->captures && i < frame->captures->len; i++) {
        const CXCursor variable = g_array_index(frame->captures, Capture, i).variable;
        if (cursor_is_named(variable, name))
            return lower_capture_use(lowering, variable, value);
    }
    *value = lower_this(lowering);
    if (g_str_equal(name, "this") || find_member(lowering, name, value))
        return TRUE;
    const CXCursor global = find_last(lowering->global_variables, name);
    if (cursor_exists(global))
        *value = variable_value(lowering, lower_global(lowering, global));
    return cursor_exists(global);
}

static char *macro_body(Lowering *lowering, const char *name)
{
    if (g_hash_table_size(lowering->macros) == 0) {
        for (guint i = 0; i < lowering->macro_definitions->len; i++)
            table_set(lowering->macros, cursor_name(cursor_at(lowering->macro_definitions, i)),
                      i + 1);
    }
    const guint position = table_get(lowering->macros, name);
    if (!position)
        return NULL;
    /* Tokens, since a macro from the command line has no file. */
    const CXCursor macro = cursor_at(lowering->macro_definitions, position - 1);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang.tokenize(lowering->unit, clang.getCursorExtent(macro), &tokens, &count);
    char *body =
        count == 2 || (count == 4 && clang.getTokenKind(tokens[1]) == CXToken_Punctuation &&
                       clang.getTokenKind(tokens[3]) == CXToken_Punctuation)
            ? wl_clang_take_string(clang.getTokenSpelling(lowering->unit, tokens[count / 2]))
            : NULL;
    clang.disposeTokens(lowering->unit, tokens, count);
    return body;
}

static gboolean parse_literal(const char *text, gint64 *value)
{
    g_autoptr(GString) digits = g_string_new(text);
    g_string_replace(digits, "'", "", 0);
    char *end = NULL;
    errno = 0;
    *value = g_ascii_strtoll(digits->str, &end, 0);
    return errno == 0 && end != digits->str && end[strspn(end, "uUlL")] == '\0';
}

/* A template's parameter, in an instantiation. */
static gboolean template_argument(CXCursor function, const char *name, gint64 *value)
{
    g_autoptr(Cursors) children = cursor_children(cursor_pattern(function));
    guint position = 0;
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (!cursor_is_template_parameter(child))
            continue;
        if (cursor_is_named(child, name) &&
            clang.Cursor_getTemplateArgumentKind(function, position) ==
                CXTemplateArgumentKind_Integral) {
            *value = clang.Cursor_getTemplateArgumentValue(function, position);
            return TRUE;
        }
        position++;
    }
    return FALSE;
}

gboolean written_integer(Lowering *lowering, const char *text, gint64 *value)
{
    g_autofree char *word = g_strdup(text);
    for (guint i = 0; i < MAX_MACRO_STEPS; i++) {
        if (parse_literal(word, value))
            return TRUE;
        char *body = macro_body(lowering, word);
        if (!body)
            break;
        g_free(word);
        word = body;
    }
    CXCursor variable = find_last(lowering->frame->in_scope, word);
    if (!cursor_exists(variable) && lowering->frame->function &&
        template_argument(lowering->frame->declaration, word, value))
        return TRUE;
    if (!cursor_exists(variable))
        variable = find_last(lowering->global_variables, word);
    return cursor_is_variable(variable) && may_be_constant(lowering, variable) &&
           evaluate_integer(lowering, variable, value);
}

gboolean find_path(Lowering *lowering, const char *path, Value *value)
{
    g_autofree char *dotted = wl_regex_replace("\\s*(?:\\.|->)\\s*", path, ".");
    g_auto(GStrv) names = g_strsplit(dotted, ".", -1);
    if (!names[0] || !find_variable(lowering, names[0], value))
        return FALSE;
    for (guint i = 1; names[i]; i++) {
        if (!find_member(lowering, names[i], value))
            return FALSE;
    }
    return TRUE;
}
