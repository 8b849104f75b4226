/* Floats, as far as launch sizes use them: constants, and ratios of integers on their way to
 * `ceil`. A ratio ignores the rounding of its type. Anything else is opaque. */
#pragma once

#include "engine/terms/term.h"
#include "ir/ir.h"

WlTerm *wl_real_from_integer(WlTerms *terms, WlTerm *integer);

/* Rounds towards zero; NULL if nothing is known. */
WlTerm *wl_real_to_integer(WlTerms *terms, WlTerm *real);

/* Arithmetic gives a float. A comparison gives a condition, which is a lost symbol if nothing is
 * known. */
WlTerm *wl_real_operate(WlTerms *terms, WlOperator op, WlTerm *a, WlTerm *b);

/* `ceil` if `up`, else `floor`. */
WlTerm *wl_real_round(WlTerms *terms, WlTerm *real, gboolean up);

/* A constant, rounded to a float of `bytes` bytes. */
WlTerm *wl_real_fit(WlTerms *terms, WlTerm *real, gint64 bytes);

/* The integer that `real` equals, or NULL if it may have a fraction. */
WlTerm *wl_real_whole(WlTerms *terms, WlTerm *real);
