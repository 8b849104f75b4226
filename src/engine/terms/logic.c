/* The conditions and choices of algebra.h. */
#include "engine/terms/algebra.h"

static gboolean is_flag(const WlTerm *a)
{
    return wl_interval_within(a->range, (WlInterval){0, 1});
}

static WlTerm *natural(WlTerms *terms, WlTerm *a)
{
    const WlLinear form = wl_linear(a);
    if (a->range.min >= 0 || a->range.max < 0)
        return wl_constant(terms, a->range.min >= 0);
    if (is_flag(form.core))
        return form.scale > 0 ? form.core : wl_not(terms, form.core);
    const gint64 size = ABS(form.scale);
    WlTerm *reduced =
        wl_affine(terms, form.core, form.scale / size, wl_floor_divide(form.offset, size));
    return wl_term_make(terms, WL_TERM_NATURAL, reduced, NULL, NULL, 0, 0);
}

static WlTerm *is_zero(WlTerms *terms, WlTerm *a)
{
    const WlLinear form = wl_linear(a);
    if (!form.core || a->range.min > 0 || a->range.max < 0 || form.offset % form.scale != 0)
        return wl_constant(terms, wl_equals(a, 0));
    const WlWide root = -form.offset / form.scale;
    if (is_flag(form.core))
        return root ? form.core : wl_not(terms, form.core);
    return wl_term_make(terms, WL_TERM_ZERO, wl_affine(terms, form.core, 1, -root), NULL, NULL, 0,
                        0);
}

WlTerm *wl_at_least(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    if (a->range.min >= b->range.max || a->range.max < b->range.min)
        return wl_constant(terms, a->range.min >= b->range.max);
    return natural(terms, wl_subtract(terms, a, b));
}

static gboolean is_address(const WlTerm *a)
{
    return a->kind == WL_TERM_SYMBOL && a->roles & (WL_ROLE_OBJECT | WL_ROLE_FUNCTION);
}

WlTerm *wl_equal(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    if (a == b || (is_address(a) && is_address(b)))
        return wl_constant(terms, a == b);
    return is_zero(terms, wl_subtract(terms, a, b));
}

WlTerm *wl_compare(WlTerms *terms, WlOperator op, WlTerm *a, WlTerm *b)
{
    switch (op) {
    case WL_OP_LESS:
        return wl_not(terms, wl_at_least(terms, a, b));
    case WL_OP_LESS_EQUAL:
        return wl_at_least(terms, b, a);
    case WL_OP_GREATER:
        return wl_not(terms, wl_at_least(terms, b, a));
    case WL_OP_GREATER_EQUAL:
        return wl_at_least(terms, a, b);
    case WL_OP_EQUAL:
        return wl_equal(terms, a, b);
    default:
        return wl_not(terms, wl_equal(terms, a, b));
    }
}

WlTerm *wl_truth(WlTerms *terms, WlTerm *a)
{
    return is_flag(a) ? a : wl_not(terms, is_zero(terms, a));
}

WlTerm *wl_not(WlTerms *terms, WlTerm *condition)
{
    if (wl_is_constant(condition))
        return wl_constant(terms, condition->range.min == 0);
    if (condition->kind == WL_TERM_NOT)
        return condition->operands[0];
    if (condition->kind == WL_TERM_NATURAL)
        return natural(terms, wl_affine(terms, condition->operands[0], -1, -1));
    return wl_term_make(terms, WL_TERM_NOT, condition, NULL, NULL, 0, 0);
}

WlTerm *wl_both(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    if (wl_is_constant(a))
        return a->range.min ? b : a;
    if (wl_is_constant(b) || a == b)
        return wl_equals(b, 0) ? b : a;
    if (a == wl_not(terms, b))
        return wl_constant(terms, 0);
    return wl_term_make(terms, WL_TERM_BOTH, a, b, NULL, 0, 0);
}

WlTerm *wl_either(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    return wl_not(terms, wl_both(terms, wl_not(terms, a), wl_not(terms, b)));
}

/* Whether `condition` holds where a > b and fails where a < b. */
static gboolean compares(WlTerms *terms, const WlTerm *condition, WlTerm *a, WlTerm *b)
{
    return condition == wl_at_least(terms, a, b) ||
           condition == wl_at_least(terms, a, wl_affine(terms, b, 1, 1));
}

static WlTerm *as_clamp(WlTerms *terms, WlTerm *condition, WlTerm *a, WlTerm *b)
{
    if (condition->kind != WL_TERM_NATURAL || condition->symbols != (a->symbols | b->symbols) ||
        (a->roles | b->roles) & (WL_ROLE_POINTER | WL_ROLE_OBJECT))
        return NULL;
    if (wl_linear(wl_subtract(terms, a, b)).core != wl_linear(condition->operands[0]).core)
        return NULL;
    if (compares(terms, condition, a, b))
        return wl_operate(terms, WL_TERM_MAX, a, b);
    if (compares(terms, condition, b, a))
        return wl_operate(terms, WL_TERM_MIN, a, b);
    return NULL;
}

static WlTerm *select_flag(WlTerms *terms, WlTerm *condition, WlTerm *then, WlTerm *otherwise)
{
    if (wl_equals(then, 1))
        return wl_either(terms, condition, otherwise);
    if (wl_equals(otherwise, 1))
        return wl_either(terms, wl_not(terms, condition), then);
    return wl_either(terms, wl_both(terms, condition, then),
                     wl_both(terms, wl_not(terms, condition), otherwise));
}

WlTerm *wl_select(WlTerms *terms, WlTerm *condition, WlTerm *then, WlTerm *otherwise, gboolean soft)
{
    if (wl_is_constant(condition) || then == otherwise)
        return wl_equals(condition, 0) ? otherwise : then;
    if (wl_is_float(then) || wl_is_float(otherwise))
        return wl_real_of(terms, WL_REAL_SELECT, condition, then, otherwise);
    if (condition->kind == WL_TERM_NOT)
        return wl_select(terms, condition->operands[0], otherwise, then, soft);
    if (is_flag(then) && is_flag(otherwise))
        return select_flag(terms, condition, then, otherwise);
    if (then->kind == WL_TERM_SELECT && then->operands[0] == condition)
        return wl_select(terms, condition, then->operands[1], otherwise, soft);
    if (otherwise->kind == WL_TERM_SELECT && otherwise->operands[0] == condition)
        return wl_select(terms, condition, then, otherwise->operands[2], soft);
    WlTerm *clamp = as_clamp(terms, condition, then, otherwise);
    return clamp ? clamp : wl_term_make(terms, WL_TERM_SELECT, condition, then, otherwise, soft, 0);
}
