#include "engine/terms/algebra.h"

enum {
    MAX_ADDENDS = 24
};

static WlWide common_factor(WlWide a, WlWide b)
{
    if (a == 1 || b == 1)
        return 1;
    while (b != 0) {
        const WlWide rest = a % b;
        a = b;
        b = rest;
    }
    return ABS(a);
}

static gboolean is_factor(WlWide value)
{
    return value > G_MININT64 / 2 && value < G_MAXINT64 / 2;
}

static WlTerm *lost(WlTerms *terms, WlInterval range)
{
    return wl_symbol(terms, WL_ROLE_LOST, range, NULL);
}

WlTerm *wl_affine(WlTerms *terms, WlTerm *a, WlWide scale, WlWide offset)
{
    if (scale == 1 && offset == 0)
        return a;
    const WlLinear form = wl_linear(a);
    WlWide new_scale, new_offset;
    if (__builtin_mul_overflow(form.scale, scale, &new_scale) || !is_factor(new_scale) ||
        __builtin_mul_overflow(form.offset, scale, &new_offset) ||
        __builtin_add_overflow(new_offset, offset, &new_offset) || new_offset >= WL_INFINITY / 2 ||
        new_offset <= -WL_INFINITY / 2) {
        const WlInterval product = wl_interval_multiply(a->range, wl_point(scale));
        return lost(terms, wl_interval_add(product, wl_point(offset)));
    }
    if (new_scale == 0)
        return wl_constant(terms, new_offset);
    if (new_scale == 1 && new_offset == 0)
        return form.core;
    return wl_term_make(terms, WL_TERM_LINEAR, form.core, NULL, NULL, (gint64)new_scale,
                        new_offset);
}

typedef struct {
    struct {
        WlWide factor;
        WlTerm *term;
    } items[2 * MAX_ADDENDS];
    guint count;
} Addends;

static void insert_addend(Addends *sum, WlWide factor, WlTerm *term)
{
    guint at = sum->count;
    while (at > 0 && sum->items[at - 1].term->id > term->id)
        at--;
    if (at > 0 && sum->items[at - 1].term == term) {
        sum->items[at - 1].factor += factor;
        return;
    }
    memmove(&sum->items[at + 1], &sum->items[at], sizeof sum->items[0] * (sum->count++ - at));
    sum->items[at].factor = factor;
    sum->items[at].term = term;
}

static void insert_addends(Addends *sum, WlLinear form)
{
    if (form.core->kind != WL_TERM_SUM) {
        insert_addend(sum, form.scale, form.core);
        return;
    }
    for (guint i = 0; i < form.core->addend_count; i++)
        insert_addend(sum, (WlWide)form.scale * form.core->addends[i].factor,
                      form.core->addends[i].term);
}

WlTerm *wl_add(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    const WlLinear left = wl_linear(a), right = wl_linear(b);
    if (!right.core)
        return wl_affine(terms, a, 1, right.offset);
    if (!left.core)
        return wl_affine(terms, b, 1, left.offset);

    Addends sum;
    sum.count = 0;
    insert_addends(&sum, left);
    insert_addends(&sum, right);
    WlWide factor = 0;
    for (guint i = 0; i < sum.count; i++)
        factor = common_factor(sum.items[i].factor, factor);

    WlAddend addends[MAX_ADDENDS];
    guint count = 0;
    for (guint i = 0; i < sum.count && factor != 0; i++) {
        if (sum.items[i].factor == 0)
            continue;
        if (count == MAX_ADDENDS || !is_factor(sum.items[i].factor))
            return lost(terms, wl_interval_add(a->range, b->range));
        if (count == 0 && sum.items[i].factor < 0)
            factor = -factor;
        addends[count++] =
            (WlAddend){(gint64)sum.items[i].factor / (gint64)factor, sum.items[i].term};
    }
    if (count == 0)
        return wl_constant(terms, left.offset + right.offset);
    WlTerm *core = count == 1 ? addends[0].term : wl_term_make_sum(terms, addends, count);
    return wl_affine(terms, core, factor, left.offset + right.offset);
}

WlTerm *wl_subtract(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    if (wl_is_constant(b))
        return wl_affine(terms, a, 1, -b->range.min);
    return wl_add(terms, a, wl_affine(terms, b, -1, 0));
}

static WlTerm *commutative(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *b)
{
    const gboolean swap = wl_is_constant(a) || (!wl_is_constant(b) && a->id > b->id);
    return wl_term_make(terms, kind, swap ? b : a, swap ? a : b, NULL, 0, 0);
}

WlTerm *wl_multiply(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    const WlLinear left = wl_linear(a), right = wl_linear(b);
    if (!right.core)
        return wl_affine(terms, a, right.offset, 0);
    if (!left.core)
        return wl_affine(terms, b, left.offset, 0);
    /* Constant factors move outside, where divisions and alignments can see them. */
    const WlWide left_scale = left.offset ? 1 : left.scale,
                 right_scale = right.offset ? 1 : right.scale;
    WlTerm *product = commutative(terms, WL_TERM_PRODUCT, left.offset ? a : left.core,
                                  right.offset ? b : right.core);
    return wl_affine(terms, product, left_scale * right_scale, 0);
}

WlWide wl_known_factor(const WlTerm *a)
{
    if (wl_is_constant(a))
        return ABS(a->range.min);
    if (a->weight > 64)
        return 1;
    switch (a->kind) {
    case WL_TERM_LINEAR:
        return common_factor(a->scale, a->offset);
    case WL_TERM_SELECT:
        return common_factor(wl_known_factor(a->operands[1]), wl_known_factor(a->operands[2]));
    case WL_TERM_MIN:
    case WL_TERM_MAX:
        return common_factor(wl_known_factor(a->operands[0]), wl_known_factor(a->operands[1]));
    case WL_TERM_WRAP:
        return common_factor(wl_known_factor(a->operands[0]), (WlWide)1 << a->scale);
    default:
        return 1;
    }
}

static WlTerm *divide(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    const WlLinear form = wl_linear(a);
    const WlWide divisor = b->range.min;
    if (form.core && wl_is_constant(b) && divisor > 0 && form.scale % divisor == 0 &&
        (form.offset % divisor == 0 || a->range.min >= 0))
        return wl_affine(terms, form.core, form.scale / divisor,
                         wl_floor_divide(form.offset, divisor));
    if (a == b && !wl_equals(b, 0))
        return wl_constant(terms, 1);
    return wl_term_make(terms, WL_TERM_QUOTIENT, a, b, NULL, 0, 0);
}

static WlTerm *take_remainder(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    if (wl_is_constant(b) && b->range.min != 0 && wl_known_factor(a) % b->range.min == 0)
        return wl_constant(terms, 0);
    if (a->range.min >= 0 && a->range.max < b->range.min && !wl_is_constant(a))
        return a;
    return wl_term_make(terms, WL_TERM_REMAINDER, a, b, NULL, 0, 0);
}

static gboolean is_power_of_two(WlWide value)
{
    return value > 0 && (value & (value - 1)) == 0;
}

/* Masks become remainders and roundings, so that both spellings give one term. */
static WlTerm *mask(WlTerms *terms, WlTerm *a, WlTerm *b)
{
    if (wl_is_constant(a) && !wl_is_constant(b))
        return mask(terms, b, a);
    const WlWide bits = b->range.min;
    if (wl_is_constant(b) && a->range.min >= 0 && bits > 0) {
        if (is_power_of_two(bits + 1))
            return take_remainder(terms, a, wl_constant(terms, bits + 1));
        const WlWide unit = bits & -bits;
        if (is_power_of_two(bits + unit) && a->range.max < bits + unit)
            return wl_affine(terms, divide(terms, a, wl_constant(terms, unit)), unit, 0);
    }
    if (wl_is_constant(b) && is_power_of_two(-bits) && a->range.min >= 0)
        return wl_affine(terms, divide(terms, a, wl_constant(terms, -bits)), -bits, 0);
    return commutative(terms, WL_TERM_AND, a, b);
}

static WlTerm *shift(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *count)
{
    if (wl_is_constant(count) && count->range.min >= 0 && count->range.min < 64) {
        const WlWide power = (WlWide)1 << count->range.min;
        if (kind == WL_TERM_SHIFT_LEFT)
            return wl_affine(terms, a, power, 0);
        if (a->range.min >= 0)
            return divide(terms, a, wl_constant(terms, power));
    }
    return wl_term_make(terms, kind, a, count, NULL, 0, 0);
}

static WlTerm *extreme(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *b)
{
    const WlInterval difference = wl_subtract(terms, a, b)->range;
    if (difference.max <= 0)
        return kind == WL_TERM_MIN ? a : b;
    if (difference.min >= 0)
        return kind == WL_TERM_MIN ? b : a;
    return commutative(terms, kind, a, b);
}

static gboolean is_condition(const WlTerm *a)
{
    return a->kind >= WL_TERM_NATURAL && a->kind <= WL_TERM_NOT;
}

WlTerm *wl_operate(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *b)
{
    const gboolean conditions = is_condition(a) && is_condition(b);
    switch (kind) {
    case WL_TERM_PRODUCT:
        return wl_multiply(terms, a, b);
    case WL_TERM_QUOTIENT:
        return divide(terms, a, b);
    case WL_TERM_REMAINDER:
        return take_remainder(terms, a, b);
    case WL_TERM_SHIFT_LEFT:
    case WL_TERM_SHIFT_RIGHT:
        return shift(terms, kind, a, b);
    case WL_TERM_AND:
        return conditions ? wl_both(terms, a, b) : mask(terms, a, b);
    case WL_TERM_MIN:
    case WL_TERM_MAX:
        return extreme(terms, kind, a, b);
    default:
        if (wl_equals(a, 0) || wl_equals(b, 0))
            return wl_equals(a, 0) ? b : a;
        return conditions && kind == WL_TERM_OR ? wl_either(terms, a, b)
                                                : commutative(terms, kind, a, b);
    }
}

WlTerm *wl_wrap(WlTerms *terms, WlTerm *a, guint bits, gboolean is_signed)
{
    const WlInterval type = wl_interval_of_type(bits, is_signed);
    if (wl_interval_within(a->range, type))
        return a;
    if (a->kind == WL_TERM_WRAP && a->scale >= bits)
        return wl_wrap(terms, a->operands[0], bits, is_signed);
    return wl_term_make(terms, WL_TERM_WRAP, a, NULL, NULL, bits, is_signed != 0);
}

WlTerm *wl_unwrapped(WlTerm *a)
{
    while (a->kind == WL_TERM_WRAP)
        a = a->operands[0];
    return a;
}
