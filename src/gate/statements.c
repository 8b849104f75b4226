#include "gate/statements.h"

#include "text/lexer.h"

/* Keeps the search for a statement's ends short where brackets do not match. */
#define MAX_STATEMENT_BYTES 16384
#define MAX_QUOTE_BYTES 400

typedef struct {
    WlStatements *statements;
    WlLexer lexer;
    guint depth; /* of the #ifs, less an include guard around them */
    gsize outermost_start;
} Scan;

static gboolean next_is(WlLexer *lexer, const char *word)
{
    WlToken token;
    return wl_lexer_next_code(lexer, &token) && wl_token_spells(lexer->text, &token, word);
}

/* Steps to the next token that is no parenthesis. */
static WlToken next_operand(WlLexer *lexer)
{
    WlToken token;
    while (wl_lexer_next_code(lexer, &token))
        if (!wl_token_spells(lexer->text, &token, "(") &&
            !wl_token_spells(lexer->text, &token, ")"))
            return token;
    return (WlToken){0};
}

/* Whether an `#ifndef X` or `#if !defined(X)` goes on with `#define X`. */
static gboolean opens_guard(WlLexer ahead, const WlToken *directive)
{
    if (!wl_token_spells(ahead.text, directive, "ifndef") &&
        !(next_is(&ahead, "!") && next_is(&ahead, "defined")))
        return FALSE;
    const WlToken name = next_operand(&ahead);
    g_autofree char *guard = g_strndup(ahead.text + name.offset, name.length);
    return next_operand(&ahead).begins_directive && next_is(&ahead, "define") &&
           next_is(&ahead, guard);
}

/* With its comments. `last` is the token of it that was just read. */
static gsize directive_end(WlLexer ahead, WlToken last)
{
    for (WlToken next; wl_lexer_next(&ahead, &next) && next.in_directive && !next.begins_directive;)
        last = next;
    return (gsize)last.offset + last.length;
}

/* `start` is where its `#` stands. */
static void note_directive(Scan *scan, gsize start)
{
    WlLexer ahead = scan->lexer;
    WlToken name;
    if (!wl_lexer_next_code(&ahead, &name) || !name.in_directive)
        return;
    if (name.length >= 2 && memcmp(ahead.text + name.offset, "if", 2) == 0) {
        if (scan->depth == 0)
            scan->outermost_start = start;
        scan->depth += scan->depth > 0 || !opens_guard(ahead, &name);
    } else if (scan->depth > 0 && wl_token_spells(ahead.text, &name, "endif")) {
        const WlByteRange conditional = {scan->outermost_start, directive_end(ahead, name)};
        if (--scan->depth == 0)
            g_array_append_val(scan->statements->conditionals, conditional);
    }
}

/* Writes the code into a blank copy of the text. */
static void read_tokens(WlStatements *statements)
{
    Scan scan = {statements, wl_lexer_start(statements->text, statements->size), 0, 0};
    for (WlToken token; wl_lexer_next(&scan.lexer, &token);) {
        const WlByteRange range = {token.offset, (gsize)token.offset + token.length};
        if (token.kind == WL_TOKEN_COMMENT)
            g_array_append_val(statements->comments, range);
        else if (token.begins_directive)
            note_directive(&scan, range.start);
        else if (!token.in_directive && token.kind == WL_TOKEN_STRING)
            memset(statements->code + range.start, '"', token.length);
        else if (!token.in_directive)
            memcpy(statements->code + range.start, statements->text + range.start, token.length);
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
    statements->code = g_strnfill(statements->size, ' ');
    statements->comments = g_array_new(FALSE, FALSE, sizeof(WlByteRange));
    statements->conditionals = g_array_new(FALSE, FALSE, sizeof(WlByteRange));
    statements->lines = wl_lines_new(text);
    read_tokens(statements);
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

WlByteRange wl_statements_beside(const WlStatements *statements, WlByteRange comment)
{
    const guint column = wl_lines_position(statements->lines, comment.start).column;
    const gsize first = skip_space(statements, comment.start - (column - 1));
    if (first >= comment.start)
        return (WlByteRange){first, statement_end(statements, first)};

    gsize last = comment.start - 1;
    while (g_ascii_isspace(statements->code[last]))
        last--;
    return (WlByteRange){MIN(statement_start(statements, first), statement_start(statements, last)),
                         statement_end(statements, last)};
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
        if (quote->len > 0 && wl_is_name_part(quote->str[quote->len - 1]) && wl_is_name_part(c) &&
            g_ascii_isspace(statements->code[at - 1]))
            g_string_append_c(quote, ' ');
        g_string_append_c(quote, c);
    }
    return g_string_free(quote, FALSE);
}
