/* The text around a place, for what the facts cannot say: where a statement begins and ends. */
#pragma once

#include "rules/core/rule.h"
#include "text/lines.h"

/* Borrows its strings, for as long as the unit is being checked. */
typedef struct {
    const char *text; /* the whole file, with no NUL at its end */
    const char *code; /* as long as `text`, with comments and the insides of literals as spaces */
    const WlLines *lines;
    gsize size;
    gsize at; /* the offset of the place */
    WlString file;
} WlPassage;

/* For a subject's `code`, where what is worked out about each file is kept. */
GHashTable *wl_passage_files_new(void);

/* NULL if the file's text is not to be had, or has no such place. */
WlPassage *wl_passage_around(const WlSubject *subject, WlPlace place);

/* Also NULL unless the excerpt's text stands at its place, outside any macro's body. */
WlPassage *wl_passage_of(const WlSubject *subject, WlExcerpt excerpt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlPassage, g_free)

WlPlace wl_passage_place(const WlPassage *source, gsize offset);
gsize wl_passage_line_start(const WlPassage *source, gsize offset);

/* The offset just after the last code before `offset`, or 0. */
gsize wl_passage_skip_back(const WlPassage *source, gsize offset);

/* The offset of the first code at or after `offset`, or the size. */
gsize wl_passage_skip(const WlPassage *source, gsize offset);

typedef enum {
    WL_SLOT_STATEMENT, /* it begins one of a list of statements */
    WL_SLOT_BODY,      /* it begins the unbraced body of an `if`, an `else` or a loop */
    WL_SLOT_OTHER,     /* within an expression, after a directive, or in doubt */
} WlSlot;

WlSlot wl_passage_slot(const WlPassage *source);

/* The offset after the `;` that ends the statement at the place, or 0 if it ends otherwise. */
gsize wl_passage_statement_end(const WlPassage *source);

/* The code from the place's line to the next closing brace that begins a line. */
char *wl_passage_rest_of_function(const WlPassage *source);

/* The offset in `code` of the last `wanted` outside all brackets, or -1; `count`, if not NULL,
 * gets how many there are. */
gssize wl_code_find_outside(const char *code, char wanted, guint *count);
