/* Walks over terms. None may start while another is under way on the same terms. */
#pragma once

#include "engine/terms/path.h"

/* The replacement for a part, or NULL to rebuild it from its own parts. */
typedef WlTerm *(*WlReplace)(gpointer data, WlTerm *part);

/* Rebuilds `term`, which belongs to `from`, in `to`. Where they differ, every symbol needs a
 * replacement. */
WlTerm *wl_rewrite(WlTerms *from, WlTerms *to, WlTerm *term, WlReplace replace, gpointer data);

WlTerm *wl_substitute(WlTerms *terms, WlTerm *term, WlTerm *symbol, WlTerm *value);

/* `term` as its author means it: with nothing wrapping around but constants. */
WlTerm *wl_ideal(WlTerms *terms, WlTerm *term);

/* `term` with what `path` decides taken out. */
WlTerm *wl_settle(WlTerms *terms, const WlPath *path, WlTerm *term);

/* The first part of `term`, itself included and outermost first, that has one of `roles` and that
 * `matches`; or NULL. */
WlTerm *wl_term_find(WlTerms *terms, WlTerm *term, guint32 roles,
                     gboolean (*matches)(gpointer data, WlTerm *part), gpointer data);

/* Whether any of `list`, from index `first` on, has such a part. */
gboolean wl_terms_have(WlTerms *terms, const GPtrArray *list, guint first, guint32 roles,
                       gboolean (*matches)(gpointer data, WlTerm *part));

/* The symbols of `term`, ending in NULL. The list is the term's. */
WlTerm *const *wl_term_leaves(WlTerms *terms, WlTerm *term);

/* Appends the symbols of `term` that have one of `roles` and are not in `symbols` yet. */
void wl_term_symbols(WlTerms *terms, WlTerm *term, guint32 roles, GPtrArray *symbols);

/* Whether one of `symbols` is in `term`. */
gboolean wl_term_mentions(WlTerms *terms, WlTerm *term, const GPtrArray *symbols);

/* Those of `conditions` that bear on `symbols`, directly or through each other. Adds their symbols
 * to `symbols`. The caller frees the array. */
GPtrArray *wl_conditions_about(WlTerms *terms, const GPtrArray *conditions, GPtrArray *symbols);

/* `part` must not be a constant. */
gboolean wl_term_contains(WlTerms *terms, WlTerm *term, WlTerm *part);
