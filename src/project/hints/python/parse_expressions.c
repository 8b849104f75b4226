#include "project/hints/python/syntax.h"

/* By precedence, the weakest first, each between spaces. `not` stands between `and` and the
 * comparisons. */
static const char *const operators[] = {
    " or ", " and ", " == != < <= > >= in is not ", " | ^ & ", " << >> ", " + - ", " * / // % ** "};
enum {
    COMPARISON = 2
};

WlPyNode *wl_py_node(WlPyParser *parser, WlPyKind kind, const char *text, const WlPyNode *child)
{
    WlPyNode *node = wl_eval_alloc(parser->evaluation, sizeof *node);
    *node = (WlPyNode){.kind = kind, .text = text, .children = wl_eval_list(parser->evaluation)};
    if (child)
        g_ptr_array_add(node->children, (gpointer)child);
    parser->failed |= parser->evaluation->budget <= 0;
    return node;
}

static WlPyNode *with(WlPyNode *node, const WlPyNode *child)
{
    g_ptr_array_add(node->children, (gpointer)child);
    return node;
}

static gboolean is_word(const WlPyToken *token)
{
    return token->kind == WL_PY_TOKEN_NAME || token->kind == WL_PY_TOKEN_SYMBOL;
}

gboolean wl_py_at(const WlPyParser *parser, const char *text)
{
    return !parser->failed && is_word(parser->at) && g_str_equal(parser->at->text, text);
}

gboolean wl_py_accept(WlPyParser *parser, const char *text)
{
    const gboolean found = wl_py_at(parser, text);
    parser->at += found;
    return found;
}

void wl_py_expect(WlPyParser *parser, const char *text)
{
    parser->failed |= !wl_py_accept(parser, text);
}

static const WlPyNode *fail(WlPyParser *parser)
{
    parser->failed = TRUE;
    return wl_py_node(parser, WL_PY_OPAQUE, "", NULL);
}

static const WlPyNode *read_level(WlPyParser *parser, guint level);

/* A conversion or a format makes the field unknown. */
static const WlPyNode *parse_field(WlPyParser *parser, const char *start, gsize length)
{
    g_autofree char *text = g_strndup(start, length);
    g_autoptr(GArray) tokens = wl_py_tokenise(parser->evaluation, text);
    WlPyParser inner = {parser->evaluation, (WlPyToken *)tokens->data, FALSE, FALSE, 0};
    const WlPyNode *node = wl_py_read_expression(&inner);
    return inner.failed || inner.at->kind != WL_PY_TOKEN_NEWLINE
               ? wl_py_node(parser, WL_PY_OPAQUE, "", NULL)
               : node;
}

static void add_fields(WlPyParser *parser, WlPyNode *format, const char *text)
{
    const char *opener = parser->is_meson ? "@" : "{}", *closer = parser->is_meson ? "@" : "}";
    while (*text && !parser->failed) {
        const gsize plain = strcspn(text, opener),
                    doubled = text[plain] && text[plain] == text[plain + 1];
        with(format, wl_py_node(parser, WL_PY_STRING,
                                wl_eval_copy(parser->evaluation, text, plain + doubled), NULL));
        text += plain + (text[plain] != '\0') + doubled;
        if (doubled || !*text)
            continue;
        const gsize length = strcspn(text, closer);
        with(format, parse_field(parser, text, length));
        text += length + (text[length] != '\0');
    }
}

static const WlPyNode *read_strings(WlPyParser *parser)
{
    WlPyNode *format = wl_py_node(parser, WL_PY_FORMAT, "", NULL);
    for (; parser->at->kind == WL_PY_TOKEN_STRING || parser->at->kind == WL_PY_TOKEN_FORMAT;
         parser->at++) {
        if (parser->at->kind == WL_PY_TOKEN_STRING)
            with(format, wl_py_node(parser, WL_PY_STRING, parser->at->text, NULL));
        else
            add_fields(parser, format, parser->at->text);
    }
    return format;
}

/* One with several loops is not understood. */
static const WlPyNode *read_comprehension(WlPyParser *parser, const WlPyNode *element)
{
    WlPyNode *node = wl_py_node(parser, WL_PY_COMPREHENSION, "", element);
    while (wl_py_accept(parser, "for")) {
        with(node, wl_py_read_targets(parser));
        wl_py_expect(parser, "in");
        with(node, read_level(parser, 0));
        while (wl_py_accept(parser, "if"))
            with(node, read_level(parser, 0));
    }
    return node->children->len <= 4 ? node : wl_py_node(parser, WL_PY_OPAQUE, "", NULL);
}

static const WlPyNode *read_display(WlPyParser *parser, const char *closer)
{
    WlPyNode *node = wl_py_node(
        parser, *closer == '}' && wl_py_at(parser, "}") ? WL_PY_DICT : WL_PY_LIST, "", NULL);
    const WlPyNode *whole = node;
    gboolean has_comma = FALSE;
    while (!parser->failed && !wl_py_at(parser, closer)) {
        const WlPyNode *item = wl_py_read_expression(parser);
        with(node, item);
        if (*closer == '}' && wl_py_accept(parser, ":"))
            with(node, wl_py_read_expression(parser))->kind = WL_PY_DICT;
        if (wl_py_at(parser, "for"))
            whole = read_comprehension(parser, item);
        if (!wl_py_accept(parser, ","))
            break;
        has_comma = TRUE;
    }
    wl_py_expect(parser, closer);
    if (whole != node && node->kind == WL_PY_DICT)
        return wl_py_node(parser, WL_PY_OPAQUE, "", NULL);
    return whole == node && *closer == ')' && node->children->len == 1 && !has_comma
               ? wl_py_child(node, 0)
               : whole;
}

static const WlPyNode *read_atom(WlPyParser *parser)
{
    const WlPyToken *token = parser->at;
    if (parser->failed)
        return fail(parser);
    if (token->kind == WL_PY_TOKEN_STRING || token->kind == WL_PY_TOKEN_FORMAT)
        return read_strings(parser);
    if (token->kind == WL_PY_TOKEN_NAME || token->kind == WL_PY_TOKEN_NUMBER)
        return wl_py_node(parser, token->kind == WL_PY_TOKEN_NAME ? WL_PY_NAME : WL_PY_NUMBER,
                          parser->at++->text, NULL);
    if (wl_py_accept(parser, "(") || wl_py_accept(parser, "[") || wl_py_accept(parser, "{"))
        return read_display(parser, *token->text == '(' ? ")" : *token->text == '[' ? "]" : "}");
    return fail(parser);
}

/* Python's `name: type` is passed over; in Meson it is a keyword argument. */
static const WlPyNode *read_argument(WlPyParser *parser)
{
    const WlPyNode *argument = wl_py_read_expression(parser);
    if (!parser->is_meson && wl_py_accept(parser, ":"))
        wl_py_read_expression(parser);
    if (wl_py_accept(parser, parser->is_meson ? ":" : "="))
        return wl_py_node(parser, WL_PY_KEYWORD, argument->text, wl_py_read_expression(parser));
    return wl_py_at(parser, "for") ? read_comprehension(parser, argument) : argument;
}

void wl_py_read_arguments(WlPyParser *parser, WlPyNode *node)
{
    while (!parser->failed && !wl_py_at(parser, ")")) {
        with(node, read_argument(parser));
        if (!wl_py_accept(parser, ","))
            break;
    }
    wl_py_expect(parser, ")");
}

static const WlPyNode *read_subscript(WlPyParser *parser, const WlPyNode *object)
{
    WlPyNode *node = wl_py_node(parser, WL_PY_INDEX, "", object);
    with(node, wl_py_at(parser, ":") ? NULL : wl_py_read_tuple(parser));
    if (wl_py_accept(parser, ":"))
        with(node, wl_py_at(parser, "]") ? NULL : wl_py_read_expression(parser))->kind =
            WL_PY_SLICE;
    wl_py_expect(parser, "]");
    return node;
}

static const WlPyNode *read_postfix(WlPyParser *parser)
{
    const WlPyNode *node = read_atom(parser);
    for (;;) {
        if (wl_py_accept(parser, "(")) {
            parser->target_calls += wl_py_makes_target(node->text);
            WlPyNode *call = wl_py_node(parser, WL_PY_CALL, "", node);
            wl_py_read_arguments(parser, call);
            node = call;
        } else if (wl_py_accept(parser, "[")) {
            node = read_subscript(parser, node);
        } else if (wl_py_accept(parser, ".")) {
            node = wl_py_node(parser, WL_PY_ATTRIBUTE, read_atom(parser)->text, node);
        } else {
            return node;
        }
    }
}

static gboolean is_operator(const WlPyParser *parser, guint level)
{
    if (parser->failed || !is_word(parser->at) || strlen(parser->at->text) > 3)
        return FALSE;
    char spaced[6];
    g_snprintf(spaced, sizeof spaced, " %s ", parser->at->text);
    return strstr(operators[level], spaced) != NULL;
}

/* `a < b < c` is `a < b and b < c`. */
static const WlPyNode *read_operations(WlPyParser *parser, guint level)
{
    const WlPyNode *node = read_level(parser, level + 1), *left = node;
    while (is_operator(parser, level)) {
        const char *symbol = parser->at++->text;
        const gboolean negated = g_str_equal(symbol, "not") ||
                                 (g_str_equal(symbol, "is") && wl_py_accept(parser, "not"));
        if (g_str_equal(symbol, "not"))
            wl_py_expect(parser, symbol = "in");
        const WlPyNode *right = read_level(parser, level + 1);
        const WlPyNode *result = with(wl_py_node(parser, WL_PY_BINARY, symbol, left), right);
        if (negated)
            result = wl_py_node(parser, WL_PY_UNARY, "not", result);
        node = node == left ? result : with(wl_py_node(parser, WL_PY_BINARY, "and", node), result);
        left = level == COMPARISON ? right : node;
    }
    return node;
}

static const WlPyNode *read_level(WlPyParser *parser, guint level)
{
    const gboolean is_last = level == G_N_ELEMENTS(operators);
    const gboolean is_prefix =
        level == COMPARISON
            ? wl_py_at(parser, "not")
            : is_last && (wl_py_at(parser, "-") || wl_py_at(parser, "*") || wl_py_at(parser, "**"));
    if (!is_prefix)
        return is_last ? read_postfix(parser) : read_operations(parser, level);
    if (!wl_eval_enter(parser->evaluation))
        return fail(parser);
    const char *symbol = parser->at++->text;
    const WlPyNode *node = wl_py_node(parser, WL_PY_UNARY, symbol, read_level(parser, level));
    wl_eval_leave(parser->evaluation);
    return node;
}

static const WlPyNode *read_choice(WlPyParser *parser)
{
    if (wl_py_accept(parser, "lambda")) {
        while (parser->at->kind > WL_PY_TOKEN_NEWLINE && !wl_py_accept(parser, ":"))
            parser->at++;
        wl_py_read_expression(parser);
        return wl_py_node(parser, WL_PY_OPAQUE, "", NULL);
    }
    const WlPyNode *first = read_level(parser, 0);
    if (!wl_py_accept(parser, parser->is_meson ? "?" : "if"))
        return first;
    const WlPyNode *second = read_level(parser, 0);
    wl_py_expect(parser, parser->is_meson ? ":" : "else");
    WlPyNode *node = wl_py_node(parser, WL_PY_CHOICE, "", parser->is_meson ? first : second);
    return with(with(node, parser->is_meson ? second : first), wl_py_read_expression(parser));
}

const WlPyNode *wl_py_read_expression(WlPyParser *parser)
{
    if (!wl_eval_enter(parser->evaluation))
        return fail(parser);
    const WlPyNode *node = read_choice(parser);
    wl_eval_leave(parser->evaluation);
    return node;
}

static const WlPyNode *read_commas(WlPyParser *parser, const WlPyNode *(*read)(WlPyParser *))
{
    const WlPyNode *first = read(parser);
    if (!wl_py_at(parser, ","))
        return first;
    WlPyNode *tuple = wl_py_node(parser, WL_PY_LIST, "", first);
    while (wl_py_accept(parser, ",") && parser->at->kind != WL_PY_TOKEN_NEWLINE &&
           !wl_py_at(parser, "="))
        with(tuple, read(parser));
    return tuple;
}

const WlPyNode *wl_py_read_targets(WlPyParser *parser)
{
    return read_commas(parser, read_postfix);
}

const WlPyNode *wl_py_read_tuple(WlPyParser *parser)
{
    return read_commas(parser, wl_py_read_expression);
}
