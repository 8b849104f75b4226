/* The state that the readers of declarations and of code share. */
#pragma once

#include "index/outline.h"

#define MAX_TEMPLATE_TOKENS 128

/* The tokens of the keywords. */
enum {
    NAMESPACE = WL_MARK_NAME,
    CLASS,
    STRUCT,
    UNION,
    TEMPLATE,
    STATIC,
    EXTERN,
    INLINE,
    OPERATOR,
    /* The keywords between these may stand before a parenthesis, but are never functions. */
    FIRST_TYPE = OPERATOR + 23,
    INT = FIRST_TYPE + 2,
    FIRST_NAME,
};

typedef struct {
    guint32 key; /* of its name; 0 at the top */
    gsize path_length;
    gboolean is_class, is_private;
} Scope;

/* The marks hold the number of the function in which they were made. */
typedef struct {
    guint32 flags;
    guint32 from_parameter, called_in, call;
    guint32 parameters; /* the by-value ones that it derives from */
} Use;

typedef struct {
    WlFileOutline *outline;
    const guint32 *first;
    Use *uses;
    GArray *scopes;
    Scope scope;
    GString *path; /* `ns::Class::` */
    guint32 function, caller, call_flags;
} Reader;

static inline Use *use_of(const Reader *reader, guint32 token)
{
    return &reader->uses[token - WL_MARK_NAME];
}

static inline const WlWord *word_of(const Reader *reader, guint32 token)
{
    return &g_array_index(reader->outline->tokens.names, WlWord, token - WL_MARK_NAME);
}

static inline guint32 before(const Reader *reader, const guint32 *at)
{
    return at > reader->first ? at[-1] : WL_MARK_END;
}

/* What follows any template arguments that begin at `at`. */
const guint32 *wl_outline_past_template(const guint32 *at);

/* Reads up to the `}` or `;` that ends a body, a constructor's initialisers and body, or a value.
 */
const guint32 *wl_outline_read_code(Reader *reader, const guint32 *at);

/* Reads up to and past the end of a #define. */
const guint32 *wl_outline_read_macro_body(Reader *reader, const guint32 *at);
