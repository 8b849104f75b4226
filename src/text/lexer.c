#include "text/lexer.h"

#include "base/files.h"

const guint8 wl_name_parts[256] = {
    ['0' ... '9'] = 1, ['A' ... 'Z'] = 1, ['a' ... 'z'] = 1,
    ['_'] = 1,         ['$'] = 1,         [128 ... 255] = 1,
};

static char peek(const WlLexer *lexer, gsize ahead)
{
    return ahead < (gsize)(lexer->end - lexer->at) ? lexer->at[ahead] : '\n';
}

static gboolean is_newline(char c)
{
    return c == '\n' || c == '\r';
}

static void advance(WlLexer *lexer, gsize count)
{
    lexer->at += MIN(count, (gsize)(lexer->end - lexer->at));
}

static gboolean skip_continuation(WlLexer *lexer)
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

static void skip_past(WlLexer *lexer, const char *closer, gsize length)
{
    const char *found = memmem(lexer->at, lexer->end - lexer->at, closer, length);
    lexer->at = found ? found + length : lexer->end;
}

static void skip_blanks(WlLexer *lexer)
{
    do {
        const char *at = lexer->at;
        for (; at < lexer->end && (guchar)*at <= ' '; at++) {
            if (is_newline(*at)) {
                lexer->line_is_empty = TRUE;
                lexer->in_directive = FALSE;
            }
        }
        lexer->at = at;
    } while (peek(lexer, 0) == '\\' && skip_continuation(lexer));
}

static void skip_comment(WlLexer *lexer)
{
    if (peek(lexer, 1) == '*') {
        advance(lexer, 2);
        skip_past(lexer, "*/", 2);
        return;
    }
    do {
        const char *at = lexer->at;
        while (at < lexer->end && !is_newline(*at) && *at != '\\')
            at++;
        lexer->at = at;
        if (peek(lexer, 0) == '\\' && !skip_continuation(lexer))
            lexer->at++;
    } while (!is_newline(peek(lexer, 0)));
}

/* A literal that is not closed ends with its line. */
static void skip_quoted(WlLexer *lexer, char closer, gboolean has_escapes)
{
    lexer->at++;
    while (!is_newline(peek(lexer, 0)) && *lexer->at != closer) {
        if (!skip_continuation(lexer))
            advance(lexer, has_escapes && *lexer->at == '\\' ? 2 : 1);
    }
    if (peek(lexer, 0) == closer)
        lexer->at++;
}

static gboolean skip_raw_string(WlLexer *lexer)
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

static WlTokenKind skip_name(WlLexer *lexer)
{
    const char *start = lexer->at, *at = start + 1;
    while (at < lexer->end && wl_is_name_part(*at))
        at++;
    lexer->at = at;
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

static void skip_number(WlLexer *lexer)
{
    while (wl_is_name_part(peek(lexer, 0)) || peek(lexer, 0) == '.' ||
           (peek(lexer, 0) == '\'' && g_ascii_isalnum(peek(lexer, 1))))
        lexer->at++;
}

static WlTokenKind skip_token(WlLexer *lexer, gboolean names_header)
{
    const char c = *lexer->at;
    if (c >= '0' && c <= '9') {
        skip_number(lexer);
        return WL_TOKEN_NUMBER;
    }
    if (wl_is_name_part(c))
        return skip_name(lexer);
    if (names_header && (c == '<' || c == '"')) {
        skip_quoted(lexer, c == '<' ? '>' : '"', FALSE);
        return WL_TOKEN_STRING;
    }
    if (c == '"' || c == '\'') {
        skip_quoted(lexer, c, TRUE);
        return WL_TOKEN_STRING;
    }
    if (c == '/' && (peek(lexer, 1) == '*' || peek(lexer, 1) == '/')) {
        skip_comment(lexer);
        return WL_TOKEN_COMMENT;
    }
    lexer->at += begins_pair(c, peek(lexer, 1)) ? 2 : 1;
    return WL_TOKEN_SYMBOL;
}

static gboolean expects_header(const WlLexer *lexer)
{
    const char *text = lexer->text;
    const WlToken *last = &lexer->last;
    if (lexer->before_last.begins_directive)
        return wl_token_spells(text, last, "include") ||
               wl_token_spells(text, last, "include_next") || wl_token_spells(text, last, "import");
    return wl_token_spells(text, last, "(") &&
           (wl_token_spells(text, &lexer->before_last, "__has_include") ||
            wl_token_spells(text, &lexer->before_last, "__has_include_next"));
}

WlLexer wl_lexer_start(const char *text, gsize size)
{
    if (size == 0)
        text = "";
    WlLexer lexer = {.text = text, .at = text, .end = text + size, .line_is_empty = TRUE};
    if (size >= strlen(WL_BOM) && memcmp(text, WL_BOM, strlen(WL_BOM)) == 0)
        lexer.at += strlen(WL_BOM);
    return lexer;
}

gboolean wl_lexer_next(WlLexer *lexer, WlToken *token)
{
    skip_blanks(lexer);
    const char *start = lexer->at;
    if (start == lexer->end)
        return FALSE;
    const gboolean names_header = lexer->in_directive && expects_header(lexer);
    const gboolean begins_directive = lexer->line_is_empty && *start == '#';
    const WlTokenKind kind = skip_token(lexer, names_header);
    lexer->in_directive |= begins_directive;
    *token = (WlToken){start - lexer->text, lexer->at - start, kind,
                       lexer->in_directive, begins_directive,  names_header};
    if (kind == WL_TOKEN_COMMENT)
        return TRUE;
    lexer->line_is_empty = FALSE;
    if (lexer->in_directive) {
        lexer->before_last = begins_directive ? (WlToken){0} : lexer->last;
        lexer->last = *token;
    }
    return TRUE;
}
