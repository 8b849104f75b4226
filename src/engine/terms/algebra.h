/* Arithmetic and logic on terms, simplified so that values which are equal are mostly one term. */
#pragma once

#include "engine/terms/term.h"
#include "ir/ir.h"

/* `scale` * `a` + `offset`. */
WlTerm *wl_affine(WlTerms *terms, WlTerm *a, WlWide scale, WlWide offset);
WlTerm *wl_add(WlTerms *terms, WlTerm *a, WlTerm *b);
WlTerm *wl_subtract(WlTerms *terms, WlTerm *a, WlTerm *b);
WlTerm *wl_multiply(WlTerms *terms, WlTerm *a, WlTerm *b);

/* `kind` is any from WL_TERM_PRODUCT to WL_TERM_MAX. */
WlTerm *wl_operate(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *b);
WlTerm *wl_wrap(WlTerms *terms, WlTerm *a, guint bits, gboolean is_signed);

/* `a` before its outermost conversions. */
WlTerm *wl_unwrapped(WlTerm *a);

/* A number that divides every value of `a`; 0 if `a` is 0. */
WlWide wl_known_factor(const WlTerm *a);

WlTerm *wl_at_least(WlTerms *terms, WlTerm *a, WlTerm *b);
WlTerm *wl_equal(WlTerms *terms, WlTerm *a, WlTerm *b);
/* `op` is any from WL_OP_LESS to WL_OP_NOT_EQUAL. */
WlTerm *wl_compare(WlTerms *terms, WlOperator op, WlTerm *a, WlTerm *b);
/* The condition `a` != 0. */
WlTerm *wl_truth(WlTerms *terms, WlTerm *a);
WlTerm *wl_not(WlTerms *terms, WlTerm *condition);
WlTerm *wl_both(WlTerms *terms, WlTerm *a, WlTerm *b);
WlTerm *wl_either(WlTerms *terms, WlTerm *a, WlTerm *b);

/* A choice of the smaller or larger of two values becomes a minimum or maximum, so that a clamp
 * means the same however it is written. */
WlTerm *wl_select(WlTerms *terms, WlTerm *condition, WlTerm *then, WlTerm *otherwise,
                  gboolean soft);
