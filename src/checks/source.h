/* The text around a place, for what the facts cannot say: where a statement begins and ends. */
#pragma once

#include "checks/rule.h"

/* Borrows its strings, for as long as the unit is being checked. */
typedef struct {
    const char *text; /* the whole file, with no NUL at its end */
    const char *code; /* as long as `text`, with comments and the insides of literals as spaces */
    gsize size;
    gsize at; /* the offset of the place */
    WlString file;
} WlSource;

/* NULL if the file's text is not to be had, or has no such place. */
WlSource *wl_source_around(const WlSubject *subject, WlPlace place);

/* Also NULL unless the excerpt's text stands at its place, outside any macro's body. */
WlSource *wl_source_of(const WlSubject *subject, WlExcerpt excerpt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSource, g_free)

WlPlace wl_source_place(const WlSource *source, gsize offset);
gsize wl_source_line_start(const WlSource *source, gsize offset);

/* The offset just after the last code before `offset`, or 0. */
gsize wl_source_skip_back(const WlSource *source, gsize offset);

/* The offset of the first code at or after `offset`, or the size. */
gsize wl_source_skip(const WlSource *source, gsize offset);

typedef enum {
    WL_POSITION_STATEMENT, /* it begins one of a list of statements */
    WL_POSITION_BODY,      /* it begins the unbraced body of an `if`, an `else` or a loop */
    WL_POSITION_OTHER,     /* within an expression, after a directive, or in doubt */
} WlPosition;

WlPosition wl_source_position(const WlSource *source);

/* The offset after the `;` that ends the statement at the place, or 0 if it ends otherwise. */
gsize wl_source_statement_end(const WlSource *source);

/* The code from the place's line to the next closing brace that begins a line. */
char *wl_source_rest_of_function(const WlSource *source);

/* The offset in `code` of the last `wanted` outside all brackets, or -1; `count`, if not NULL,
 * gets how many there are. */
gssize wl_code_find_outside(const char *code, char wanted, guint *count);

/* Whether a PCRE2 pattern matches anywhere in `code`, which may hold any bytes. */
gboolean wl_code_matches(const char *code, const char *pattern);
