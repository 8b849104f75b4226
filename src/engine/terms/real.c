#include "engine/terms/real.h"

#include "engine/terms/algebra.h"

#include <math.h>

static const double EXACT_LIMIT = 0x1p63;

static WlTerm *ratio(WlTerms *terms, WlTerm *numerator, WlTerm *denominator)
{
    return wl_term_make(terms, WL_TERM_RATIO, numerator, denominator, NULL, 0, 0);
}

WlTerm *wl_real_from_integer(WlTerms *terms, WlTerm *integer)
{
    if (wl_is_constant(integer))
        return wl_real(terms, (double)integer->range.min);
    return ratio(terms, integer, wl_constant(terms, 1));
}

/* Constants such as 256.0 and 0.5 are ratios too. */
static WlTerm *as_ratio(WlTerms *terms, WlTerm *real)
{
    if (real->kind != WL_TERM_REAL)
        return real->kind == WL_TERM_RATIO ? real : NULL;
    for (int denominator = 1; denominator <= 1024; denominator *= 2) {
        const double numerator = wl_real_value(real) * denominator;
        if (numerator == floor(numerator) && fabs(numerator) < EXACT_LIMIT)
            return ratio(terms, wl_constant(terms, (WlWide)numerator),
                         wl_constant(terms, denominator));
    }
    return NULL;
}

WlTerm *wl_real_to_integer(WlTerms *terms, WlTerm *real)
{
    if (real->kind == WL_TERM_RATIO)
        return wl_operate(terms, WL_TERM_QUOTIENT, real->operands[0], real->operands[1]);
    if (real->kind == WL_TERM_REAL && fabs(wl_real_value(real)) < EXACT_LIMIT)
        return wl_constant(terms, (WlWide)wl_real_value(real));
    return NULL;
}

static WlTerm *fold(WlTerms *terms, WlOperator op, double a, double b)
{
    switch (op) {
    case WL_OP_ADD:
        return wl_real(terms, a + b);
    case WL_OP_SUBTRACT:
        return wl_real(terms, a - b);
    case WL_OP_MULTIPLY:
        return wl_real(terms, a * b);
    case WL_OP_DIVIDE:
        return b != 0 ? wl_real(terms, a / b) : wl_real_unknown(terms, WL_ROLE_LOST);
    case WL_OP_LESS:
        return wl_constant(terms, a < b);
    case WL_OP_LESS_EQUAL:
        return wl_constant(terms, a <= b);
    case WL_OP_GREATER:
        return wl_constant(terms, a > b);
    case WL_OP_GREATER_EQUAL:
        return wl_constant(terms, a >= b);
    default:
        return wl_constant(terms, (a == b) == (op == WL_OP_EQUAL));
    }
}

/* The same test of the same floats gives the same symbol, however it is written. */
static WlTerm *compare_unknown(WlTerms *terms, WlOperator op, WlTerm *a, WlTerm *b)
{
    const WlInterval flag = {0, 1};
    if (terms->any_float)
        return wl_symbol(terms, WL_ROLE_INPUT, flag, NULL);
    const gboolean swaps = op == WL_OP_GREATER || op == WL_OP_LESS_EQUAL;
    WlTerm *holds = wl_symbol_of(terms, swaps ? b : a, swaps ? a : b, op >= WL_OP_EQUAL,
                                 WL_ROLE_LOST, flag, NULL);
    return op == WL_OP_LESS || op == WL_OP_GREATER || op == WL_OP_EQUAL ? holds
                                                                        : wl_not(terms, holds);
}

WlTerm *wl_real_operate(WlTerms *terms, WlOperator op, WlTerm *a, WlTerm *b)
{
    if (a->kind == WL_TERM_REAL && b->kind == WL_TERM_REAL)
        return fold(terms, op, wl_real_value(a), wl_real_value(b));
    WlTerm *left_ratio = as_ratio(terms, a), *right_ratio = as_ratio(terms, b);
    if (op >= WL_OP_LESS &&
        (!left_ratio || !right_ratio || left_ratio->operands[1]->range.min <= 0 ||
         right_ratio->operands[1]->range.min <= 0))
        return compare_unknown(terms, op, a, b);
    if (!left_ratio || !right_ratio || (op > WL_OP_DIVIDE && op < WL_OP_LESS))
        return wl_real_of(terms, op, a, b, NULL);
    a = left_ratio;
    b = right_ratio;

    if (op == WL_OP_MULTIPLY || op == WL_OP_DIVIDE) {
        const guint top = op == WL_OP_DIVIDE;
        WlTerm *numerator = wl_multiply(terms, a->operands[0], b->operands[top]);
        return ratio(terms, numerator, wl_multiply(terms, a->operands[1], b->operands[1 - top]));
    }
    WlTerm *left = wl_multiply(terms, a->operands[0], b->operands[1]);
    WlTerm *right = wl_multiply(terms, b->operands[0], a->operands[1]);
    if (op > WL_OP_DIVIDE)
        return wl_compare(terms, op, left, right);
    WlTerm *numerator =
        op == WL_OP_ADD ? wl_add(terms, left, right) : wl_subtract(terms, left, right);
    return ratio(terms, numerator, wl_multiply(terms, a->operands[1], b->operands[1]));
}

/* Sizes are not negative, so a ratio rounds as its author means it: (n + d - 1) / d. */
WlTerm *wl_real_round(WlTerms *terms, WlTerm *real, gboolean up)
{
    if (real->kind == WL_TERM_REAL)
        return wl_real(terms, up ? ceil(wl_real_value(real)) : floor(wl_real_value(real)));
    if (real->kind != WL_TERM_RATIO)
        return wl_real_of(terms, WL_REAL_OTHER + up, real, NULL, NULL);
    WlTerm *numerator = real->operands[0], *denominator = real->operands[1];
    if (up)
        numerator = wl_add(terms, numerator, wl_affine(terms, denominator, 1, -1));
    return wl_real_from_integer(terms, wl_operate(terms, WL_TERM_QUOTIENT, numerator, denominator));
}

WlTerm *wl_real_fit(WlTerms *terms, WlTerm *real, gint64 bytes)
{
    if (real->kind != WL_TERM_REAL || bytes != sizeof(float))
        return real;
    const double value = wl_real_value(real);
    return fabs(value) <= G_MAXFLOAT ? wl_real(terms, (float)value)
                                     : wl_real_unknown(terms, WL_ROLE_LOST);
}

WlTerm *wl_real_whole(WlTerms *terms, WlTerm *real)
{
    const WlTerm *exact = as_ratio(terms, real);
    return exact && wl_equals(exact->operands[1], 1) ? exact->operands[0] : NULL;
}
