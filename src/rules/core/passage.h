/* The source text at a place, for what the facts cannot say, such as where a statement ends. */
#pragma once

#include "rules/core/rule.h"
#include "text/statements.h"

/* The token at a place. Its `source` is NULL if the text is not to be had, or has no such place. */
WlTokenRef wl_passage_at(const WlSubject *subject, WlPlace place);

/* The tokens of an excerpt. Their `source` is also NULL unless the excerpt's text stands at its
 * place, outside any macro's body. */
WlTokenRange wl_passage_of(const WlSubject *subject, WlExcerpt excerpt);

WlPlace wl_passage_place(WlString file, const WlSource *source, guint token);

typedef enum {
    WL_SLOT_STATEMENT, /* it begins one of a list of statements */
    WL_SLOT_BODY,      /* it begins the unbraced body of an `if`, an `else` or a loop */
    WL_SLOT_OTHER,     /* within an expression, after a directive, or in doubt */
} WlSlot;

WlSlot wl_passage_slot(const WlSource *source, guint token);

/* The `;` that ends the statement at `token`; WL_NO_TOKEN if it has none, or holds a directive. */
guint wl_passage_semicolon(const WlSource *source, guint token);

/* The code from a token's line to the next closing brace that begins a line, without comments and
 * literals. The caller frees it. */
char *wl_passage_rest_of_function(WlTokenRef from);

/* The offset in `code` of the last `wanted` outside all brackets, or -1; `count`, if not NULL,
 * gets how many there are. */
gssize wl_code_find_outside(const char *code, char wanted, guint *count);
