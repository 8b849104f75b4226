/* The variables of a Makefile, and text with them expanded. */
#pragma once

#include <glib.h>

typedef struct {
    GHashTable *values; /* a name, to text that is expanded on each use */
    gssize budget;
    guint nesting;
} WlMakeScope;

/* What only running make would tell becomes WL_UNKNOWN_TEXT. The caller frees the result. */
char *wl_make_expand(WlMakeScope *scope, const char *text);

/* A variable's expanded value, which the caller frees. */
char *wl_make_value(WlMakeScope *scope, const char *name);

/* The first of `characters` in `text` that no parentheses or braces enclose, or the text's end. */
const char *wl_make_find(const char *text, const char *characters);
