/* A statement that cannot be parsed becomes WL_PY_OPAQUE, with the block that it opens. */
#include "project/hints/python/syntax.h"

static WlPyNode *read_block(WlPyParser *parser, int outer);

static void add(WlPyNode *node, const WlPyNode *child)
{
    g_ptr_array_add(node->children, (gpointer)child);
}

static gboolean at_any(const WlPyParser *parser, const char *const *words)
{
    return !parser->failed && parser->at->kind == WL_PY_TOKEN_NAME &&
           g_strv_contains(words, parser->at->text);
}

static const char *read_dotted_name(WlPyParser *parser)
{
    GString *name = g_string_new(NULL);
    for (gboolean after_name = FALSE;
         wl_py_at(parser, ".") ||
         (!after_name && parser->at->kind == WL_PY_TOKEN_NAME && !wl_py_at(parser, "import"));
         parser->at++) {
        after_name = parser->at->kind == WL_PY_TOKEN_NAME;
        g_string_append(name, parser->at->text);
    }
    parser->failed |= name->len == 0;
    return wl_eval_take(parser->evaluation, g_string_free(name, FALSE));
}

/* `import a.b` binds `a`. */
static const WlPyNode *read_import(WlPyParser *parser)
{
    WlEvaluation *evaluation = parser->evaluation;
    WlPyNode *block = wl_py_node(parser, WL_PY_BLOCK, "", NULL);
    const char *module = wl_py_accept(parser, "from") ? read_dotted_name(parser) : NULL;
    wl_py_expect(parser, "import");
    const gboolean bracketed = wl_py_accept(parser, "(");
    while (!parser->failed && !wl_py_at(parser, ")")) {
        const char *name = read_dotted_name(parser);
        const char *alias = wl_py_accept(parser, "as") ? read_dotted_name(parser) : NULL;
        if (!alias)
            alias = name = wl_eval_copy(evaluation, name, strcspn(name, "."));
        add(block, wl_py_node(parser, WL_PY_IMPORT,
                              module ? wl_eval_printf(evaluation, "%s.%s", module, name) : name,
                              wl_py_node(parser, WL_PY_NAME, alias, NULL)));
        if (!wl_py_accept(parser, ","))
            break;
    }
    if (bracketed)
        wl_py_expect(parser, ")");
    return block;
}

static const WlPyNode *read_assignment(WlPyParser *parser)
{
    const WlPyNode *first = wl_py_read_tuple(parser);
    if (wl_py_accept(parser, ":"))
        wl_py_read_expression(parser);
    const char *symbol = parser->at->text;
    if (!parser->failed && parser->at->kind == WL_PY_TOKEN_SYMBOL && symbol[1] &&
        g_str_has_suffix(symbol, "=")) {
        WlPyNode *node =
            wl_py_node(parser, WL_PY_AUGMENT,
                       wl_eval_copy(parser->evaluation, symbol, strlen(symbol) - 1), first);
        parser->at++;
        add(node, wl_py_read_tuple(parser));
        return node;
    }
    WlPyNode *node = wl_py_node(parser, WL_PY_ASSIGN, "", first);
    while (wl_py_accept(parser, "="))
        add(node, wl_py_read_tuple(parser));
    return node;
}

static const WlPyNode *read_simple(WlPyParser *parser)
{
    if (wl_py_at(parser, "from") || (wl_py_at(parser, "import") && !parser->is_meson))
        return read_import(parser);
    if (!at_any(parser, (const char *[]){"return", "break", "continue", "pass", "raise", "global",
                                         "assert", NULL}))
        return read_assignment(parser);
    const char *keyword = parser->at++->text;
    const gboolean has_operand = parser->at->kind != WL_PY_TOKEN_NEWLINE && !wl_py_at(parser, ";");
    const WlPyNode *node =
        wl_py_node(parser, WL_PY_STATEMENT, keyword, has_operand ? wl_py_read_tuple(parser) : NULL);
    if (wl_py_accept(parser, "from"))
        wl_py_read_expression(parser);
    return node;
}

static WlPyNode *read_line(WlPyParser *parser)
{
    const guint calls = parser->target_calls;
    WlPyNode *block = wl_py_node(parser, WL_PY_BLOCK, "", NULL);
    do
        add(block, read_simple(parser));
    while (wl_py_accept(parser, ";") && parser->at->kind != WL_PY_TOKEN_NEWLINE);
    parser->failed |= parser->at->kind != WL_PY_TOKEN_NEWLINE;
    parser->at += !parser->failed;
    block->declares_target = parser->target_calls > calls;
    return block;
}

/* What follows the head of a compound statement. */
static const WlPyNode *read_suite(WlPyParser *parser, int indentation)
{
    if (!parser->is_meson)
        wl_py_expect(parser, ":");
    if (parser->failed || parser->at->kind != WL_PY_TOKEN_NEWLINE)
        return read_line(parser);
    parser->at++;
    return read_block(parser, indentation);
}

static gboolean accept_clause(WlPyParser *parser, const char *keyword, int indentation)
{
    return (parser->is_meson || parser->at->indentation == indentation) &&
           wl_py_accept(parser, keyword);
}

static const WlPyNode *read_if(WlPyParser *parser, int indentation)
{
    WlPyNode *node = wl_py_node(parser, WL_PY_IF, "", NULL);
    do {
        add(node, wl_py_read_expression(parser));
        add(node, read_suite(parser, indentation));
    } while (accept_clause(parser, "elif", indentation));
    if (accept_clause(parser, "else", indentation)) {
        add(node, NULL);
        add(node, read_suite(parser, indentation));
    }
    if (parser->is_meson)
        wl_py_expect(parser, "endif");
    return node;
}

/* Imports are taken to succeed, so a handler for their failure alone is left out. */
static const WlPyNode *read_try(WlPyParser *parser, int indentation)
{
    WlPyNode *body = wl_py_node(parser, WL_PY_BLOCK, "", read_suite(parser, indentation));
    WlPyNode *node = wl_py_node(parser, WL_PY_TRY, "", body);
    while (accept_clause(parser, "except", indentation)) {
        const char *caught = wl_py_at(parser, ":") ? "" : wl_py_read_expression(parser)->text;
        if (wl_py_accept(parser, "as"))
            wl_py_read_expression(parser);
        const WlPyNode *handler = read_suite(parser, indentation);
        if (!g_str_equal(caught, "ImportError") && !g_str_equal(caught, "ModuleNotFoundError"))
            add(node, handler);
    }
    if (accept_clause(parser, "else", indentation))
        add(body, read_suite(parser, indentation));
    WlPyNode *whole = wl_py_node(parser, WL_PY_BLOCK, "", node);
    if (accept_clause(parser, "finally", indentation))
        add(whole, read_suite(parser, indentation));
    return whole;
}

static const WlPyNode *read_for(WlPyParser *parser, int indentation)
{
    WlPyNode *node = wl_py_node(parser, WL_PY_FOR, "", wl_py_read_targets(parser));
    wl_py_expect(parser, parser->is_meson ? ":" : "in");
    add(node, wl_py_read_tuple(parser));
    add(node, read_suite(parser, indentation));
    if (parser->is_meson)
        wl_py_expect(parser, "endforeach");
    return node;
}

static const WlPyNode *read_def(WlPyParser *parser, int indentation)
{
    WlPyNode *parameters = wl_py_node(parser, WL_PY_LIST, "", NULL);
    WlPyNode *node = wl_py_node(parser, WL_PY_DEF, read_dotted_name(parser), parameters);
    wl_py_expect(parser, "(");
    wl_py_read_arguments(parser, parameters);
    if (wl_py_accept(parser, "->"))
        wl_py_read_expression(parser);
    add(node, read_suite(parser, indentation));
    return node;
}

static const WlPyNode *read_with(WlPyParser *parser, int indentation)
{
    WlPyNode *block = wl_py_node(parser, WL_PY_BLOCK, "", NULL);
    do {
        const WlPyNode *value = wl_py_read_expression(parser);
        WlPyNode *binding =
            wl_py_node(parser, WL_PY_ASSIGN, "",
                       wl_py_accept(parser, "as") ? wl_py_read_expression(parser) : NULL);
        add(binding, value);
        add(block, binding);
    } while (wl_py_accept(parser, ","));
    add(block, read_suite(parser, indentation));
    return block;
}

static const WlPyNode *read_statement(WlPyParser *parser)
{
    const int indentation = parser->at->indentation;
    if (wl_py_accept(parser, "if"))
        return read_if(parser, indentation);
    if (wl_py_accept(parser, parser->is_meson ? "foreach" : "for"))
        return read_for(parser, indentation);
    if (parser->is_meson)
        return read_line(parser);
    if (wl_py_accept(parser, "try"))
        return read_try(parser, indentation);
    if (wl_py_accept(parser, "def"))
        return read_def(parser, indentation);
    if (wl_py_accept(parser, "with"))
        return read_with(parser, indentation);
    if (wl_py_accept(parser, "class")) {
        const WlPyNode *name = wl_py_read_expression(parser);
        read_suite(parser, indentation);
        return wl_py_node(parser, WL_PY_OPAQUE, "",
                          name->kind == WL_PY_CALL ? wl_py_child(name, 0) : name);
    }
    if (!wl_py_accept(parser, "while"))
        return read_line(parser);
    WlPyNode *node = wl_py_node(parser, WL_PY_WHILE, "", wl_py_read_expression(parser));
    add(node, read_suite(parser, indentation));
    return node;
}

static const WlPyNode *skip_statement(WlPyParser *parser, const WlPyToken *start)
{
    WlPyNode *node = wl_py_node(parser, WL_PY_OPAQUE, "", NULL);
    const WlPyToken *reached = parser->at;
    for (parser->at = start;
         parser->at->kind != WL_PY_TOKEN_END && parser->evaluation->budget > 0;) {
        const WlPyToken *token = parser->at++;
        if (token->kind == WL_PY_TOKEN_NAME &&
            (token == start || !g_str_equal(token[-1].text, ".")))
            add(node, wl_py_node(parser, WL_PY_NAME, token->text, NULL));
        if (token->kind == WL_PY_TOKEN_NEWLINE && token >= reached &&
            (parser->is_meson || parser->at->indentation <= start->indentation))
            break;
    }
    parser->failed = FALSE;
    return node;
}

static gboolean ends_block(const WlPyParser *parser, int outer)
{
    if (parser->at->kind == WL_PY_TOKEN_END || parser->evaluation->budget <= 0)
        return TRUE;
    if (parser->is_meson)
        return outer >= 0 &&
               at_any(parser, (const char *[]){"elif", "else", "endif", "endforeach", NULL});
    return parser->at->kind != WL_PY_TOKEN_NEWLINE && parser->at->indentation <= outer;
}

/* `outer` is the indentation of its head, or -1 for a file. */
static WlPyNode *read_block(WlPyParser *parser, int outer)
{
    const guint calls = parser->target_calls;
    WlPyNode *block = wl_py_node(parser, WL_PY_BLOCK, "", NULL);
    if (!wl_eval_enter(parser->evaluation))
        return block;
    while (!ends_block(parser, outer)) {
        const WlPyToken *start = parser->at;
        const WlPyNode *statement =
            start->kind == WL_PY_TOKEN_NEWLINE ? NULL : read_statement(parser);
        if (statement)
            add(block, parser->failed ? skip_statement(parser, start) : statement);
        else
            parser->at++;
    }
    wl_eval_leave(parser->evaluation);
    block->declares_target = parser->target_calls > calls;
    return block;
}

const WlPyNode *wl_py_parse(WlEvaluation *evaluation, const char *text, gboolean is_meson)
{
    g_autoptr(GArray) tokens = wl_py_tokenise(evaluation, text);
    return read_block(&(WlPyParser){evaluation, (WlPyToken *)tokens->data, is_meson, FALSE, 0}, -1);
}

gboolean wl_py_makes_target(const char *name)
{
    static const char *const of_meson[] = {
        "executable",    "library",        "shared_library",   "static_library",
        "shared_module", "both_libraries", "extension_module", NULL};
    return g_str_has_suffix(name, "Extension") ? !g_str_has_suffix(name, "BuildExtension")
                                               : g_strv_contains(of_meson, name);
}
