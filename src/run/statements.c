#include "run/statements.h"

/* Keeps the search for a statement's ends short where brackets do not match. */
#define MAX_STATEMENT_BYTES 16384
#define MAX_QUOTE_BYTES 400

#define REST_OF_LINE "(?:[^\\\\\\r\\n]++|\\\\(?:\\r\\n|.)?)*+"
#define QUOTED(quote) quote "(?:[^" quote "\\\\\\r\\n]++|\\\\(?:\\r\\n|.))*+" quote "?"

static const char comment_or_literal[] =
    "//" REST_OF_LINE "|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?"
    "|R\"([^(\\s]{0,16})\\((?:[^)]++|\\)(?!\\1\"))*+(?:\\)\\1\")?"
    "|\\b\\d[\\w.']*+(*SKIP)(*FAIL)"
    "|" QUOTED("\"") "|" QUOTED("'");

static const char directive[] =
    "(?<![^\\r\\n])(?:\\xEF\\xBB\\xBF)?[ \\t]*+#[ \\t]*+"
    "(?:((?:ifndef|if[ \\t]*!\\s*defined)[ \\t(]+(\\w+)(?=[\\s)]*#[ \\t]*define[ \\t]+\\2\\b))"
    "|(if)|(endif))?" REST_OF_LINE;

enum {
    GROUP_GUARD = 1,
    GROUP_IF = 3,
    GROUP_ENDIF
};

static void mask_comments_and_literals(WlStatements *statements)
{
    g_autoptr(WlSearch) search =
        wl_search_new(comment_or_literal, statements->text, statements->size);
    while (wl_search_next(search)) {
        const WlExtent found = wl_search_group(search, 0);
        const gboolean comment = statements->text[found.start] == '/';
        memset(statements->code + found.start, comment ? ' ' : '"', found.end - found.start);
        if (comment)
            g_array_append_val(statements->comments, found);
    }
}

static void blank_directives(WlStatements *statements)
{
    g_autofree char *code = g_memdup2(statements->code, statements->size + 1);
    g_autoptr(WlSearch) search = wl_search_new(directive, code, statements->size);
    guint depth = 0;
    WlExtent conditional = {0};
    while (wl_search_next(search)) {
        const WlExtent found = wl_search_group(search, 0);
        memset(statements->code + found.start, ' ', found.end - found.start);
        if (wl_search_has(search, GROUP_IF) || (depth > 0 && wl_search_has(search, GROUP_GUARD))) {
            if (depth++ == 0)
                conditional.start = found.start;
        } else if (depth > 0 && wl_search_has(search, GROUP_ENDIF)) {
            conditional.end = found.end;
            if (--depth == 0)
                g_array_append_val(statements->conditionals, conditional);
        }
    }
}

static gsize skip_space(const WlStatements *statements, gsize at)
{
    while (at < statements->size && g_ascii_isspace(statements->code[at]))
        at++;
    return at;
}

/* Braces are an initialiser's if they hold no `;`, and an expression goes on or ends after them. */
static void disguise_initialisers(WlStatements *statements)
{
    char *code = statements->code;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (gsize at = 0; at < statements->size; at++) {
        if (code[at] == '{') {
            g_array_append_val(open, at);
        } else if (code[at] == ';') {
            g_array_set_size(open, 0);
        } else if (code[at] == '}' && open->len > 0) {
            const gsize brace = g_array_index(open, gsize, open->len - 1);
            const char next = code[skip_space(statements, at + 1)];
            g_array_set_size(open, open->len - 1);
            if (next && (strchr(",;>).", next) || (next == '}' && open->len > 0))) {
                code[brace] = '(';
                code[at] = ')';
            }
        }
    }
}

WlStatements *wl_statements_new(GBytes *text)
{
    WlStatements *statements = g_new(WlStatements, 1);
    statements->text = g_bytes_get_data(text, &statements->size);
    if (!statements->text)
        statements->text = "";
    statements->code = memcpy(g_malloc0(statements->size + 1), statements->text, statements->size);
    statements->comments = g_array_new(FALSE, FALSE, sizeof(WlExtent));
    statements->conditionals = g_array_new(FALSE, FALSE, sizeof(WlExtent));
    statements->lines = wl_lines_new(text);
    if (g_str_has_prefix(statements->code, "\xEF\xBB\xBF"))
        memset(statements->code, ' ', 3);
    mask_comments_and_literals(statements);
    blank_directives(statements);
    disguise_initialisers(statements);
    return statements;
}

void wl_statements_free(WlStatements *statements)
{
    if (!statements)
        return;
    g_free(statements->code);
    g_array_unref(statements->comments);
    g_array_unref(statements->conditionals);
    wl_lines_free(statements->lines);
    g_free(statements);
}

/* Takes in one character of a walk that enters brackets by `opener`. TRUE if the statement ends. */
static gboolean ends_statement(char c, char opener, guint *depth)
{
    if (c == '(' || c == ')') {
        if (c == opener)
            ++*depth;
        else if (*depth > 0)
            --*depth;
    }
    return *depth == 0 && (c == ';' || c == '{' || c == '}');
}

/* Past the character that ends it. */
static gsize statement_end(const WlStatements *statements, gsize at)
{
    const gsize limit = MIN(statements->size, at + MAX_STATEMENT_BYTES);
    for (guint depth = 0; at < limit;) {
        if (ends_statement(statements->code[at++], '(', &depth))
            break;
    }
    return at;
}

/* Of the statement that holds the character before `at`. */
static gsize statement_start(const WlStatements *statements, gsize at)
{
    const gsize limit = at - MIN(at, MAX_STATEMENT_BYTES);
    for (guint depth = 0; at > limit && !ends_statement(statements->code[at - 1], ')', &depth);)
        at--;
    return skip_space(statements, at);
}

WlExtent wl_statements_beside(const WlStatements *statements, WlExtent comment)
{
    const guint column = wl_lines_position(statements->lines, comment.start).column;
    const gsize first = skip_space(statements, comment.start - (column - 1));
    if (first >= comment.start)
        return (WlExtent){first, statement_end(statements, first)};

    gsize last = comment.start - 1;
    while (g_ascii_isspace(statements->code[last]))
        last--;
    return (WlExtent){MIN(statement_start(statements, first), statement_start(statements, last)),
                      statement_end(statements, last)};
}

static gboolean is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

char *wl_statements_quote(const WlStatements *statements, WlPosition position)
{
    GString *quote = g_string_new(NULL);
    const gssize start = wl_lines_offset(statements->lines, position);
    const gsize end = start < 0 ? 0 : statement_end(statements, start);
    for (gsize at = MAX(start, 0); at < end && quote->len < MAX_QUOTE_BYTES; at++) {
        const char c = statements->text[at];
        if (g_ascii_isspace(statements->code[at]) || !g_ascii_isgraph(c) ||
            (at == end - 1 && strchr(";{}", c)))
            continue;
        if (quote->len > 0 && is_word(quote->str[quote->len - 1]) && is_word(c) &&
            g_ascii_isspace(statements->code[at - 1]))
            g_string_append_c(quote, ' ');
        g_string_append_c(quote, c);
    }
    return g_string_free(quote, FALSE);
}
