/* C and C++ text as tokens, before any preprocessing. Any bytes will do, since inactive text need
 * not be C++. A line ends with LF, CRLF or a lone CR. */
#pragma once

#include <glib.h>

typedef enum {
    WL_TOKEN_NAME, /* keywords too */
    WL_TOKEN_NUMBER,
    WL_TOKEN_STRING, /* character literals and the <name> of a header too */
    WL_TOKEN_SYMBOL, /* one character, or one of :: -> && || ## <= >= == != */
    WL_TOKEN_COMMENT,
} WlTokenKind;

typedef struct {
    guint32 offset, length;
    guint8 kind;
    guint8 in_directive, begins_directive;
    guint8 names_header; /* it stands where `#include` or `__has_include` expects a header */
} WlToken;

typedef struct {
    const char *text, *at, *end;
    gboolean line_is_empty, in_directive;
    WlToken last, before_last; /* of the directive, comments aside */
} WlLexer;

/* Borrows `text`, which needs no NUL at its end. */
WlLexer wl_lexer_start(const char *text, gsize size);

/* FALSE at the end of the text. */
gboolean wl_lexer_next(WlLexer *lexer, WlToken *token);

/* The same, passing over comments. */
static inline gboolean wl_lexer_next_code(WlLexer *lexer, WlToken *token)
{
    while (wl_lexer_next(lexer, token))
        if (token->kind != WL_TOKEN_COMMENT)
            return TRUE;
    return FALSE;
}

/* Whether a token of `text` is spelt as `word`. */
static inline gboolean wl_token_spells(const char *text, const WlToken *token, const char *word)
{
    return token->length == strlen(word) && memcmp(text + token->offset, word, strlen(word)) == 0;
}

extern const guint8 wl_name_parts[256];

static inline gboolean wl_is_name_part(char c)
{
    return wl_name_parts[(guchar)c];
}
