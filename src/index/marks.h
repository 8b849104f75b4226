/* Tokens as marks: numbers that tell apart only what an outline needs. Nothing is expanded, and all
 * branches of an #if count but for `#if 0`. */
#pragma once

#include <glib.h>

/* A mark is a character of punctuation, one of these, or WL_MARK_NAME plus an index in `names`.
 */
enum {
    WL_MARK_END,
    WL_MARK_SCOPE,    /* :: */
    WL_MARK_CHEVRONS, /* <<< */
    WL_MARK_COMPARE,  /* ==, <=, != */
    WL_MARK_LITERAL,
    WL_MARK_PARALLEL, /* an OpenMP pragma */
    WL_MARK_NAME = 256,
};

typedef struct {
    const char *text; /* not terminated */
    guint32 length, hash;
} WlWord;

typedef struct {
    WlWord spelling;
    gboolean angled, conditional, next;
} WlLexedInclude;

typedef struct {
    GArray *names;    /* of WlWord, each once; the keywords that were given come first */
    GArray *code;     /* of guint32, closed by WL_MARK_END */
    GArray *macros;   /* the same for each #define: its name, then its parameters and body */
    GArray *includes; /* of WlLexedInclude */
} WlMarks;

/* The marks point into `text`. */
void wl_marks_init(WlMarks *marks, const char *text, gsize length, const char *const *keywords);
void wl_marks_clear(WlMarks *marks);

guint32 wl_word_hash(const char *text, gsize length);
