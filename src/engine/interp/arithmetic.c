/* C's operators and conversions on values. */
#include "engine/interp/machine.h"
#include "engine/terms/real.h"
#include "engine/trace/costs.h"
#include "engine/trace/usage.h"

static guint bits_of(const WlType *type)
{
    return type->kind == WL_TYPE_INTEGER && type->size > 0 ? 8 * MIN(type->size, 12) : 64;
}

static gboolean is_signed(const WlType *type)
{
    return type->kind != WL_TYPE_INTEGER || type->flags & WL_TYPE_SIGNED;
}

/* Large enough for the threads of one block to pass 32 bits, as the multiplier of a hash is. */
static gboolean has_huge_factor(WlTerm *term)
{
    enum {
        HUGE_FACTOR = 1 << 22
    };
    const WlLinear form = wl_linear(term);
    WlWide factor = 1;
    for (guint i = 0; i < form.core->addend_count; i++)
        factor = MAX(factor, ABS(form.core->addends[i].factor));
    return factor * ABS(form.scale) >= HUGE_FACTOR;
}

/* As `i - 1 < n` does for an unsigned `i`, and `int left = i - 1` to get its sign back. */
static gboolean relies_on_wrapping(WlTerm *term, const WlType *type)
{
    enum {
        NEAR = 65536
    };
    const WlInterval range = term->range;
    if (term->roles & WL_ROLE_WRAP)
        return TRUE;
    return !is_signed(type) &&
           ((range.min < 0 && range.min > -NEAR) || range.min > wl_type_range(type).max - NEAR ||
            has_huge_factor(term));
}

/* A kernel's indexes are taken to fit their types, unless they rely on wrapping. */
static WlTerm *wrap_to(WlMachine *m, WlTerm *term, const WlType *type)
{
    const guint bits = bits_of(type);
    if (!wl_is_constant(term)) {
        const WlInterval range = m->observations ? term->range : wl_range_of(m, term);
        if (wl_interval_within(range, wl_type_range(type)) ||
            (m->observations && bits >= 32 && !relies_on_wrapping(term, type)))
            return term;
    }
    return wl_wrap(m->terms, term, bits, is_signed(type));
}

static WlTerm *fit(WlMachine *m, WlTerm *term, const WlType *type)
{
    if (type->kind != WL_TYPE_INTEGER || (is_signed(type) && !wl_is_constant(term)))
        return term;
    /* The sizes of a bound run are samples, whose products need not fit. */
    if (wl_is_bound(m) && is_signed(type) && !wl_interval_within(term->range, wl_type_range(type)))
        return wl_unknown(m, type, WL_ROLE_LOST, NULL).term;
    /* Unsigned arithmetic has no negative result to remember. */
    if (wl_is_constant(term) && term->range.min < 0)
        return wl_constant(m->terms, wl_interval_wrap(term->range, wl_type_range(type)).min);
    return wrap_to(m, term, type);
}

WlValue wl_convert(WlMachine *m, WlValue value, const WlType *from, const WlType *to)
{
    WlTerm *term = value.term;
    if (to->kind == WL_TYPE_INTEGER && to->size == 8)
        wl_trace_widening(m, term, from, NULL);
    if (to->kind == WL_TYPE_FLOAT) {
        if (m->terms->any_float)
            return wl_plain(m->terms->any_float);
        term = wl_real_fit(
            m->terms, wl_is_float(term) ? term : wl_real_from_integer(m->terms, term), to->size);
    } else if (wl_is_float(term)) {
        term = to->kind == WL_TYPE_BOOL
                   ? wl_real_operate(m->terms, WL_OP_NOT_EQUAL, term, wl_real(m->terms, 0))
                   : wl_real_to_integer(m->terms, term);
        if (term)
            term = fit(m, term, to);
        else if (m->terms->any_float)
            term = wl_unknown(m, to, WL_ROLE_LOST, NULL).term;
        else
            term = wl_symbol_of(m->terms, value.term, value.term, WL_REAL_OTHER, WL_ROLE_LOST,
                                wl_type_range(to), NULL);
    } else if (to->kind == WL_TYPE_BOOL) {
        term = wl_truth(m->terms, term);
    } else if (to->kind == WL_TYPE_INTEGER &&
               !wl_interval_within(wl_type_range(from), wl_type_range(to))) {
        term = wrap_to(m, term, to);
    }
    return (WlValue){term, value.origin};
}

/* Sums and products wrap once, at the end, to the same result. */
static WlTerm *before_wrapping(WlTerm *term, const WlType *type)
{
    return term->kind == WL_TERM_WRAP && !is_signed(type) && term->scale >= bits_of(type)
               ? term->operands[0]
               : term;
}

static WlTerm *calculate(WlMachine *m, WlOperator op, const WlType *type, WlTerm *a, WlTerm *b)
{
    static const WlTermKind kinds[] = {
        [WL_OP_DIVIDE] = WL_TERM_QUOTIENT,       [WL_OP_REMAINDER] = WL_TERM_REMAINDER,
        [WL_OP_SHIFT_LEFT] = WL_TERM_SHIFT_LEFT, [WL_OP_SHIFT_RIGHT] = WL_TERM_SHIFT_RIGHT,
        [WL_OP_BIT_AND] = WL_TERM_AND,           [WL_OP_BIT_OR] = WL_TERM_OR,
        [WL_OP_BIT_XOR] = WL_TERM_XOR,
    };
    WlTerms *terms = m->terms;
    switch (op) {
    case WL_OP_ADD:
        return wl_add(terms, before_wrapping(a, type), before_wrapping(b, type));
    case WL_OP_SUBTRACT:
        return wl_subtract(terms, before_wrapping(a, type), before_wrapping(b, type));
    case WL_OP_MULTIPLY:
        if (wl_is_constant(a) && wl_is_constant(b) && !is_signed(type) && bits_of(type) == 64)
            return wl_constant(terms, (guint64)a->range.min * (guint64)b->range.min);
        return wl_multiply(terms, before_wrapping(a, type), before_wrapping(b, type));
    case WL_OP_SHIFT_LEFT:
        if (wl_is_constant(a) && wl_is_constant(b) && bits_of(type) == 64)
            return wl_constant(terms, (guint64)a->range.min << (b->range.min & 63));
        return wl_operate(terms, kinds[op], a, b);
    case WL_OP_DIVIDE:
    case WL_OP_REMAINDER:
        if (wl_equals(b, 0))
            return wl_unknown(m, type, WL_ROLE_LOST, NULL).term;
        return wl_operate(terms, kinds[op], a, b);
    default:
        return wl_operate(terms, kinds[op], a, b);
    }
}

static gpointer pair_key(const WlTerm *a, const WlTerm *b)
{
    return GSIZE_TO_POINTER((gsize)MIN(a->id, b->id) << 32 | MAX(a->id, b->id));
}

static void note_comparison(WlMachine *m, const WlTerm *a, const WlTerm *b)
{
    if (!m->trace && wl_is_constant(a) && wl_is_constant(b)) {
        g_hash_table_add(m->compared, pair_key(a, b));
        if (a != b) {
            WlTerm *larger = (WlTerm *)(a->range.min > b->range.min ? a : b);
            g_hash_table_add(m->compared, pair_key(larger, larger));
        }
    }
}

gboolean wl_were_compared(const WlMachine *m, const WlTerm *a, const WlTerm *b)
{
    return g_hash_table_contains(m->compared, pair_key(a, b));
}

gboolean wl_was_tested(const WlMachine *m, const WlTerm *constant)
{
    return wl_were_compared(m, constant, constant);
}

static WlValue as_division(WlMachine *m, WlTerm *term, WlValue a, WlValue b, const WlNode *node)
{
    if (m->trace)
        return wl_plain(term);
    const WlOrigin origin = {.kind = WL_ORIGIN_DIVISION,
                             .marks = WL_FROM_DIVISION,
                             .term = term,
                             .operands = {a.term, b.term},
                             .sources = {a.origin, b.origin},
                             .site = wl_site(m, node)};
    return (WlValue){term, wl_origin_new(m->terms, origin)};
}

WlValue wl_binary(WlMachine *m, WlOperator op, const WlType *type, WlValue a, WlValue b,
                  const WlNode *node)
{
    const gboolean is_comparison = op >= WL_OP_LESS;
    WlTerm *term;
    if (wl_is_float(a.term) || wl_is_float(b.term)) {
        term = wl_is_float(a.term) && wl_is_float(b.term)
                   ? wl_real_operate(m->terms, op, a.term, b.term)
                   : NULL;
        term = term ? wl_real_fit(m->terms, term, type->size)
                    : wl_unknown(m, is_comparison ? &wl_bool_type : type, WL_ROLE_LOST, NULL).term;
    } else if (is_comparison) {
        term = wl_compare(m->terms, op, a.term, b.term);
        m->margin = wl_is_constant(a.term) && wl_is_constant(b.term)
                        ? wl_subtract(m->terms, a.term, b.term)
                        : NULL;
        note_comparison(m, a.term, b.term);
        wl_trace_comparison(m, term, node);
    } else {
        term = fit(m, calculate(m, op, type, a.term, b.term), type);

        if (!m->trace && (op == WL_OP_REMAINDER || op == WL_OP_BIT_AND))
            g_hash_table_add(m->remainders, wl_unwrapped(a.term));
        if ((op == WL_OP_MULTIPLY || op == WL_OP_SHIFT_LEFT) &&
            (wl_is_from(a, WL_FROM_DIVISION) || wl_is_from(b, WL_FROM_DIVISION)))
            g_hash_table_add(m->products, term);

        if (op == WL_OP_SHIFT_RIGHT && wl_is_constant(b.term) && !m->trace) {
            b.term = wl_operate(m->terms, WL_TERM_SHIFT_LEFT, wl_constant(m->terms, 1), b.term);
            return as_division(m, term, a, b, NULL);
        }
    }
    if (!wl_is_constant(term))
        wl_count_operation(m, op, b.term, node);
    if (op == WL_OP_DIVIDE)
        return as_division(m, term, a, b, node);
    return (WlValue){term, wl_origin_both(m->terms, a.origin, b.origin)};
}

WlValue wl_unary(WlMachine *m, WlOperator op, const WlType *type, WlValue a)
{
    WlTerms *terms = m->terms;
    if (op == WL_OP_NOT)
        a.term = wl_not(terms, wl_convert(m, a, type, &wl_bool_type).term);
    else if (wl_is_float(a.term))
        a.term = wl_real_operate(terms, WL_OP_SUBTRACT, wl_real(terms, 0), a.term);
    else if (op == WL_OP_NEGATE || op == WL_OP_COMPLEMENT)
        a.term =
            fit(m, wl_affine(terms, before_wrapping(a.term, type), -1, -(op == WL_OP_COMPLEMENT)),
                type);
    return a;
}

WlValue wl_extreme(WlMachine *m, WlTermKind kind, WlValue a, WlValue b)
{
    m->cost++;
    if (wl_is_float(a.term) || wl_is_float(b.term)) {
        /* Whole floats, as `ceil` gives them, clamp as integers. */
        WlTerm *left = wl_is_float(a.term) ? wl_real_whole(m->terms, a.term) : a.term;
        WlTerm *right = wl_is_float(b.term) ? wl_real_whole(m->terms, b.term) : b.term;
        a.term = left && right
                     ? wl_real_from_integer(m->terms, wl_operate(m->terms, kind, left, right))
                     : wl_real_of(m->terms, WL_REAL_OTHER + kind, a.term, b.term, NULL);
        return a;
    }
    note_comparison(m, a.term, b.term);
    return (WlValue){wl_operate(m->terms, kind, a.term, b.term),
                     wl_origin_both(m->terms, a.origin, b.origin)};
}

WlValue wl_offset(WlMachine *m, WlValue address, WlValue index, gint64 stride)
{
    WlTerm *steps = before_wrapping(index.term, &wl_size_type);
    if (wl_is_float(steps) || wl_is_float(address.term))
        return wl_unknown(m, &wl_pointer_type, WL_ROLE_LOST, NULL);
    if (stride == 0 && !wl_equals(steps, 0))
        return wl_plain(
            wl_add(m->terms, address.term, wl_unknown(m, &wl_long_type, WL_ROLE_LOST, NULL).term));
    m->cost += wl_is_constant(steps) ? 0 : WL_INDEX_COST;
    return (WlValue){wl_add(m->terms, address.term, wl_affine(m->terms, steps, stride, 0)),
                     wl_origin_both(m->terms, address.origin, index.origin)};
}
