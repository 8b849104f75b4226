/* C and C++ text as the few kinds of token that an outline needs. Nothing is expanded, and all
 * branches of an #if count but for `#if 0`. */
#pragma once

#include <glib.h>

/* A token is a character of punctuation, one of these, or WL_TOKEN_NAME plus an index in `names`.
 */
enum {
    WL_TOKEN_END,
    WL_TOKEN_SCOPE,    /* :: */
    WL_TOKEN_CHEVRONS, /* <<< */
    WL_TOKEN_COMPARE,  /* ==, <=, != */
    WL_TOKEN_LITERAL,
    WL_TOKEN_PARALLEL, /* an OpenMP pragma */
    WL_TOKEN_NAME = 256,
};

typedef struct {
    const char *text; /* not terminated */
    guint32 length, hash;
} WlWord;

typedef struct {
    WlWord spelling;
    gboolean angled, conditional;
} WlLexedInclude;

typedef struct {
    GArray *names;    /* of WlWord, each once; the keywords that were given come first */
    GArray *code;     /* of guint32, closed by WL_TOKEN_END */
    GArray *macros;   /* the same for each #define: its name, then its parameters and body */
    GArray *includes; /* of WlLexedInclude */
} WlTokens;

/* The tokens point into `text`. */
void wl_tokens_init(WlTokens *tokens, const char *text, gsize length, const char *const *keywords);
void wl_tokens_clear(WlTokens *tokens);

guint32 wl_word_hash(const char *text, gsize length);
