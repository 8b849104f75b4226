/* For path.c: the ranges of terms under the bounds that are set now. A range is computed when it is
 * asked for, and kept until a bound changes on a term that it was computed from. */
#pragma once

#include "engine/terms/term.h"

/* Replaces the bound of `term`, which at first is its own range, and returns the old one. */
WlInterval wl_set_bound(WlTerms *terms, WlTerm *term, WlInterval bound);

/* `terms` is a WlTerms, so that this fits wl_term_range(). */
WlInterval wl_tracked_range(gpointer terms, WlTerm *term);
