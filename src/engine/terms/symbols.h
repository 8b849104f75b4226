/* The symbols in terms. These are walks, like those of rewrite.h. */
#pragma once

#include "engine/terms/term.h"

/* All the symbols of `term`, from left to right, and then NULL. The terms own the list. */
WlTerm *const *wl_symbols_in(WlTerms *terms, WlTerm *term);

/* Appends the symbols of `term` that have one of `roles` and are not in `symbols` yet. */
void wl_term_symbols(WlTerms *terms, WlTerm *term, guint32 roles, GPtrArray *symbols);

/* The same for each term of `list`. */
void wl_all_symbols(WlTerms *terms, const GPtrArray *list, guint32 roles, GPtrArray *symbols);

/* Whether one of `symbols` is in `term`. */
gboolean wl_term_mentions(WlTerms *terms, WlTerm *term, const GPtrArray *symbols);

/* Those of `conditions` that bear on `symbols`, directly or through each other. Adds their symbols
 * to `symbols`. The caller frees the array. */
GPtrArray *wl_conditions_about(WlTerms *terms, const GPtrArray *conditions, GPtrArray *symbols);
