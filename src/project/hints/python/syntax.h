/* The tokens and syntax trees of Python and of Meson. */
#pragma once

#include "project/hints/evaluation.h"

typedef enum {
    WL_PY_TOKEN_END,
    WL_PY_TOKEN_NEWLINE,
    WL_PY_TOKEN_NAME,
    WL_PY_TOKEN_NUMBER,
    WL_PY_TOKEN_STRING, /* `text` is its value */
    WL_PY_TOKEN_FORMAT, /* an f-string, likewise */
    WL_PY_TOKEN_SYMBOL,
} WlPyTokenKind;

typedef struct {
    WlPyTokenKind kind;
    int indentation; /* of its logical line */
    const char *text;
} WlPyToken;

/* The tokens, of which the last is WL_PY_TOKEN_END. The caller frees them. */
GArray *wl_py_tokenise(WlEvaluation *evaluation, const char *text);

/* Children are listed in brackets; one marked ? may be NULL. */
typedef enum {
    WL_PY_OPAQUE, /* what is not understood: [the names in it...] */
    WL_PY_NAME,
    WL_PY_NUMBER,
    WL_PY_STRING,
    WL_PY_FORMAT,        /* [parts...] */
    WL_PY_LIST,          /* also a tuple or a set: [items...] */
    WL_PY_DICT,          /* [key, value, ...] */
    WL_PY_COMPREHENSION, /* [element, target, source, condition?] */
    WL_PY_CALL,          /* [callee, arguments...] */
    WL_PY_KEYWORD,       /* `text=` in a call: [value] */
    WL_PY_ATTRIBUTE,     /* `.text`: [object] */
    WL_PY_INDEX,         /* [object, index] */
    WL_PY_SLICE,         /* [object, start?, stop?] */
    WL_PY_UNARY,         /* `text`, which may be `*` or `**`: [operand] */
    WL_PY_BINARY,        /* `text`: [left, right] */
    WL_PY_CHOICE,        /* [condition, if true, if false] */

    WL_PY_BLOCK,     /* [statements...] */
    WL_PY_ASSIGN,    /* [targets..., value] */
    WL_PY_AUGMENT,   /* `text=`: [target, value] */
    WL_PY_IF,        /* [condition?, block, ...] */
    WL_PY_TRY,       /* [block, handlers...] */
    WL_PY_FOR,       /* [target, source, block] */
    WL_PY_WHILE,     /* [condition, block] */
    WL_PY_DEF,       /* `text`: [list of parameters, block] */
    WL_PY_IMPORT,    /* `text` is the dotted name: [the name that it gets] */
    WL_PY_STATEMENT, /* `text` is its keyword, such as `return`: [operand?] */
} WlPyKind;

typedef struct {
    WlPyKind kind;
    gboolean declares_target; /* of a block: it holds a call that may */
    const char *text;
    GPtrArray *children;
} WlPyNode;

typedef struct {
    WlEvaluation *evaluation;
    const WlPyToken *at;
    gboolean is_meson;
    gboolean failed;    /* in the current statement */
    guint target_calls; /* how many calls that may declare a target have been read */
} WlPyParser;

static inline const WlPyNode *wl_py_child(const WlPyNode *node, guint index)
{
    return index < node->children->len ? node->children->pdata[index] : NULL;
}

/* A WL_PY_BLOCK. */
const WlPyNode *wl_py_parse(WlEvaluation *evaluation, const char *text, gboolean is_meson);

/* Whether a call of this name makes an extension module or a Meson target. */
gboolean wl_py_makes_target(const char *name);

/* What the two halves of the parser share. `child` may be NULL, and is then left out. */
WlPyNode *wl_py_node(WlPyParser *parser, WlPyKind kind, const char *text, const WlPyNode *child);
gboolean wl_py_at(const WlPyParser *parser, const char *text);
gboolean wl_py_accept(WlPyParser *parser, const char *text);
void wl_py_expect(WlPyParser *parser, const char *text);
const WlPyNode *wl_py_read_expression(WlPyParser *parser);
const WlPyNode *wl_py_read_targets(WlPyParser *parser); /* those of a `for` */
const WlPyNode *wl_py_read_tuple(WlPyParser *parser);   /* expressions with commas between */

/* Appends the arguments of a call, or the parameters of a function, after their `(`. */
void wl_py_read_arguments(WlPyParser *parser, WlPyNode *node);
