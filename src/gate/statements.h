/* Where the comments and statements of a file lie, judged from its text alone. */
#pragma once

#include "base/regex.h"
#include "text/lines.h"

typedef struct {
    const char *text;
    gsize size;
    /* The text with comments and directives blanked, literals masked, and the braces of
     * initialisers turned into parentheses. So every `;`, `{` and `}` that is left may end a
     * statement. */
    char *code;
    GArray *comments; /* of WlByteRange */
    GArray
        *conditionals; /* of WlByteRange: what lies in an #if that is more than an include guard */
    WlLines *lines;
} WlStatements;

WlStatements *wl_statements_new(GBytes *text);
void wl_statements_free(WlStatements *statements);

/* The statements on the line of `comment`, if it follows code; else the next statement. Of one that
 * has a body in braces, only the head. It is empty if there is none. */
WlByteRange wl_statements_beside(const WlStatements *statements, WlByteRange comment);

/* The code from `position` to the end of its statement, with a space only between two words, so the
 * same however it is formatted. The caller frees it. */
char *wl_statements_quote(const WlStatements *statements, WlPosition position);
