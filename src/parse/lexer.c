#include "parse/lexer.h"

#include "parse/tokens.h"

typedef struct {
    WlSource *source;
    const char *at, *end;
    gboolean line_is_empty, in_directive;
} Lexer;

static char peek(const Lexer *lexer, gsize ahead)
{
    return ahead < (gsize)(lexer->end - lexer->at) ? lexer->at[ahead] : '\n';
}

static gboolean is_newline(char c)
{
    return c == '\n' || c == '\r';
}

static gboolean is_name_part(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (guchar)c >= 0x80;
}

static void advance(Lexer *lexer, gsize count)
{
    lexer->at += MIN(count, (gsize)(lexer->end - lexer->at));
}

static gboolean skip_continuation(Lexer *lexer)
{
    if (peek(lexer, 0) != '\\')
        return FALSE;
    gsize length = 1;
    while (peek(lexer, length) == ' ' || peek(lexer, length) == '\t')
        length++;
    if (!is_newline(peek(lexer, length)))
        return FALSE;
    advance(lexer, length + 1 + (peek(lexer, length) == '\r' && peek(lexer, length + 1) == '\n'));
    return TRUE;
}

static void skip_past(Lexer *lexer, const char *closer, gsize length)
{
    const char *found = memmem(lexer->at, lexer->end - lexer->at, closer, length);
    lexer->at = found ? found + length : lexer->end;
}

static gboolean skip_blank(Lexer *lexer)
{
    const char c = *lexer->at;
    if (is_newline(c)) {
        lexer->line_is_empty = TRUE;
        lexer->in_directive = FALSE;
        lexer->at++;
    } else if ((guchar)c <= ' ') {
        lexer->at++;
    } else if (c == '/' && peek(lexer, 1) == '*') {
        advance(lexer, 2);
        skip_past(lexer, "*/", 2);
    } else if (c == '/' && peek(lexer, 1) == '/') {
        while (!is_newline(peek(lexer, 0))) {
            if (!skip_continuation(lexer))
                lexer->at++;
        }
    } else {
        return skip_continuation(lexer);
    }
    return TRUE;
}

/* A literal that is not closed ends with its line. */
static void skip_quoted(Lexer *lexer, char closer, gboolean has_escapes)
{
    lexer->at++;
    while (!is_newline(peek(lexer, 0)) && *lexer->at != closer) {
        if (!skip_continuation(lexer))
            advance(lexer, has_escapes && *lexer->at == '\\' ? 2 : 1);
    }
    if (peek(lexer, 0) == closer)
        lexer->at++;
}

static gboolean skip_raw_string(Lexer *lexer)
{
    enum {
        LONGEST_DELIMITER = 16
    };
    char closer[LONGEST_DELIMITER + 2] = ")";
    for (gsize length = 1; length <= LONGEST_DELIMITER + 1; length++) {
        closer[length] = peek(lexer, length);
        if (closer[length] == '(') {
            closer[length] = '"';
            advance(lexer, length);
            skip_past(lexer, closer, length + 1);
            return TRUE;
        }
    }
    return FALSE;
}

static WlTokenKind skip_name(Lexer *lexer)
{
    const char *start = lexer->at;
    while (is_name_part(peek(lexer, 0)))
        lexer->at++;
    const gboolean raw = peek(lexer, 0) == '"' && lexer->at[-1] == 'R' && lexer->at - start <= 3 &&
                         strchr("RLuU", *start);
    return raw && skip_raw_string(lexer) ? WL_TOKEN_STRING : WL_TOKEN_NAME;
}

static gboolean begins_pair(char first, char second)
{
    switch (first) {
    case ':':
    case '&':
    case '|':
    case '#':
        return second == first;
    case '-':
        return second == '>';
    case '<':
    case '>':
    case '=':
    case '!':
        return second == '=';
    default:
        return FALSE;
    }
}

static WlTokenKind skip_token(Lexer *lexer)
{
    const char c = *lexer->at;
    if (lexer->in_directive && (c == '<' || c == '"') &&
        wl_token_names_header(lexer->source, lexer->source->tokens->len)) {
        skip_quoted(lexer, c == '<' ? '>' : '"', FALSE);
        return WL_TOKEN_STRING;
    }
    if (c == '"' || c == '\'') {
        skip_quoted(lexer, c, TRUE);
        return WL_TOKEN_STRING;
    }
    if (g_ascii_isdigit(c)) {
        while (is_name_part(peek(lexer, 0)) || peek(lexer, 0) == '.' ||
               (peek(lexer, 0) == '\'' && g_ascii_isalnum(peek(lexer, 1))))
            lexer->at++;
        return WL_TOKEN_NUMBER;
    }
    if (is_name_part(c))
        return skip_name(lexer);
    advance(lexer, begins_pair(c, peek(lexer, 1)) ? 2 : 1);
    return WL_TOKEN_SYMBOL;
}

void wl_lex(WlSource *source)
{
    source->tokens = g_array_sized_new(FALSE, FALSE, sizeof(WlToken), source->size / 6);
    Lexer lexer = {source, source->text, source->text + source->size, TRUE, FALSE};
    if (source->size >= 3 && memcmp(source->text, "\xef\xbb\xbf", 3) == 0)
        lexer.at += 3;
    while (lexer.at < lexer.end) {
        if (skip_blank(&lexer))
            continue;
        const char *start = lexer.at;
        WlToken token = {.offset = start - source->text};
        token.begins_directive = lexer.line_is_empty && *start == '#';
        token.kind = skip_token(&lexer);
        token.length = lexer.at - start;
        lexer.in_directive |= token.begins_directive;
        lexer.line_is_empty = FALSE;
        token.in_directive = lexer.in_directive;
        g_array_append_val(source->tokens, token);
    }
}
