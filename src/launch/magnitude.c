/* How fast a term grows: it is expanded into a polynomial over the inputs, as if divisions were
 * exact. This only suggests a limit, which a witness must confirm. */

#include "launch/limits.h"

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"

#include <math.h>

enum {
    MOST_INPUTS = 12,
    MOST_MONOMIALS = 12,
    MOST_STEPS = 600
};

typedef struct {
    double factor;
    gint8 powers[MOST_INPUTS];
} Monomial;

/* With those of the highest degree first. */
typedef struct {
    guint count;
    Monomial parts[MOST_MONOMIALS];
} Polynomial;

typedef struct {
    WlLaunchCase *c;
    WlTerm *inputs[MOST_INPUTS];
    guint input_count, steps;
    int sign; /* with which the part at hand counts */
} Expansion;

/* Polynomials are filled in place, since clearing and copying whole ones would take most of the
 * time. */
static void expand(Expansion *e, WlTerm *term, Polynomial *result);

static int degree_of(const Monomial *monomial)
{
    int degree = 0;
    for (guint i = 0; i < MOST_INPUTS; i++)
        degree += monomial->powers[i];
    return degree;
}

static int leading_degree(const Polynomial *p)
{
    return p->count ? degree_of(p->parts) : -1;
}

static void set_constant(Polynomial *p, double value)
{
    p->count = value != 0;
    p->parts[0] = (Monomial){value, {0}};
}

static void add_monomial(Polynomial *sum, Monomial added)
{
    const int degree = degree_of(&added);
    guint at = 0;
    for (; at < sum->count && degree_of(&sum->parts[at]) >= degree; at++) {
        Monomial *like = &sum->parts[at];
        if (memcmp(like->powers, added.powers, sizeof added.powers) != 0)
            continue;
        like->factor += added.factor;
        if (fabs(like->factor) < 1e-9 * fabs(added.factor))
            memmove(like, like + 1, (--sum->count - at) * sizeof *like);
        return;
    }
    if (at == MOST_MONOMIALS)
        return;
    sum->count = MIN(sum->count + 1, MOST_MONOMIALS);
    memmove(&sum->parts[at + 1], &sum->parts[at], (sum->count - at - 1) * sizeof added);
    sum->parts[at] = added;
}

/* Adds `a` times `b`, or `a` over `b` if `sign` is -1. */
static void add_product(Polynomial *sum, const Polynomial *a, const Monomial *b, int sign)
{
    for (guint i = 0; i < a->count; i++) {
        Monomial product = a->parts[i];
        product.factor = sign > 0 ? product.factor * b->factor : product.factor / b->factor;
        for (guint k = 0; k < MOST_INPUTS; k++)
            product.powers[k] = (gint8)CLAMP(product.powers[k] + sign * b->powers[k], -8, 8);
        add_monomial(sum, product);
    }
}

static void expand_affine(Expansion *e, WlTerm *term, double scale, double offset,
                          Polynomial *result)
{
    const int sign = e->sign;
    Polynomial inner;
    e->sign = scale < 0 ? -sign : sign;
    expand(e, term, &inner);
    e->sign = sign;
    set_constant(result, offset);
    add_product(result, &inner, &(Monomial){scale, {0}}, 1);
}

static void expand_symbol(Expansion *e, WlTerm *symbol, Polynomial *result)
{
    WlLaunchCase *c = e->c;
    for (guint axis = 0; axis < 3; axis++) {
        if (symbol == c->thread[axis] || symbol == c->block_index[axis]) {
            expand_affine(e, (symbol == c->thread[axis] ? c->block : c->grid)[axis], 1, -1, result);
            return;
        }
    }
    const WlInterval range = wl_range_in(c->alternative, symbol);
    if (symbol->roles & (WL_ROLE_DEVICE_DATA | WL_ROLE_TARGET | WL_ROLE_HARDWARE) ||
        wl_is_point(range)) {
        set_constant(result, (double)MAX(range.min, 0));
        return;
    }
    guint index = 0;
    while (index < e->input_count && e->inputs[index] != symbol)
        index++;
    set_constant(result, 1);
    if (index == MOST_INPUTS)
        return;
    e->inputs[index] = symbol;
    e->input_count = MAX(e->input_count, index + 1);
    result->parts->powers[index] = 1;
}

static void expand_product(Expansion *e, WlTerm *a, WlTerm *b, Polynomial *result)
{
    /* A loop's step, times its number of turns. */
    for (guint i = 0; i < 2; i++) {
        WlTerm *quotient = i ? a : b, *step = i ? b : a;
        if (quotient->kind == WL_TERM_QUOTIENT && wl_linear(quotient->operands[1]).core == step &&
            wl_linear(quotient->operands[1]).offset == 0) {
            expand_affine(e, quotient->operands[0],
                          1.0 / (double)wl_linear(quotient->operands[1]).scale, 0, result);
            return;
        }
    }
    Polynomial left, right;
    expand(e, a, &left);
    expand(e, b, &right);
    for (guint i = 0; i < right.count; i++)
        add_product(result, &left, &right.parts[i], 1);
}

static gboolean grows_faster(const Polynomial *a, const Polynomial *b)
{
    return leading_degree(a) != leading_degree(b) ? leading_degree(a) > leading_degree(b)
                                                  : a->count && a->parts->factor > b->parts->factor;
}

static void expand_pair(Expansion *e, const WlTerm *term, Polynomial *result)
{
    const guint first = term->kind == WL_TERM_SELECT;
    Polynomial a, b;
    expand(e, term->operands[first], &a);
    expand(e, term->operands[first + 1], &b);
    switch (term->kind) {
    case WL_TERM_QUOTIENT:
        if (b.count)
            add_product(result, &a, b.parts, -1);
        break;
    case WL_TERM_REMAINDER:
        if (a.count && (leading_degree(&b) > 0 || grows_faster(&a, &b)))
            expand_affine(e, term->operands[1], 1, -1, result);
        else
            *result = a;
        break;
    case WL_TERM_MIN:
    case WL_TERM_AND:
        *result = grows_faster(&a, &b) ? b : a;
        break;
    default:
        *result = grows_faster(&a, &b) ? a : b;
    }
}

static void expand_sum(Expansion *e, const WlTerm *sum, Polynomial *result)
{
    for (const WlAddend *part = sum->addends; part < sum->addends + sum->addend_count; part++) {
        /* An index that is taken away is 0 where the sum is largest. */
        if (part->factor * e->sign < 0 && part->term->kind == WL_TERM_SYMBOL &&
            part->term->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK))
            continue;
        Polynomial addend;
        expand(e, part->term, &addend);
        add_product(result, &addend, &(Monomial){(double)part->factor, {0}}, 1);
    }
}

static void expand(Expansion *e, WlTerm *term, Polynomial *result)
{
    WlTerm *a = term->operands[0], *b = term->operands[1];
    set_constant(result, wl_is_constant(term) ? (double)term->range.min : 0);
    if (wl_is_constant(term) || ++e->steps > MOST_STEPS)
        return;
    switch (term->kind) {
    case WL_TERM_SYMBOL:
        expand_symbol(e, term, result);
        break;
    case WL_TERM_LINEAR:
        expand_affine(e, a, (double)term->scale, (double)term->offset, result);
        break;
    case WL_TERM_WRAP:
        if (term->bits >= 32)
            expand(e, a, result);
        break;
    case WL_TERM_SUM:
        expand_sum(e, term, result);
        break;
    case WL_TERM_PRODUCT:
        expand_product(e, a, b, result);
        break;
    case WL_TERM_SHIFT_LEFT:
    case WL_TERM_SHIFT_RIGHT:
        if (wl_is_constant(b))
            expand_affine(
                e, a,
                exp2((double)(term->kind == WL_TERM_SHIFT_LEFT ? b->range.min : -b->range.min)), 0,
                result);
        break;
    case WL_TERM_QUOTIENT:
    case WL_TERM_REMAINDER:
    case WL_TERM_AND:
    case WL_TERM_OR:
    case WL_TERM_MIN:
    case WL_TERM_MAX:
    case WL_TERM_SELECT:
        expand_pair(e, term, result);
        break;
    default:
        break;
    }
}

/* NULL if an input divides it. Its factors are in the order in which the program made them. */
static WlTerm *product_of(const Expansion *e, Monomial monomial)
{
    WlTerm *product = wl_constant(e->c->terms, 1);
    for (;;) {
        int oldest = -1;
        for (guint i = 0; i < e->input_count; i++)
            if (monomial.powers[i] && (oldest < 0 || e->inputs[i]->id < e->inputs[oldest]->id))
                oldest = (int)i;
        if (oldest < 0 || monomial.powers[oldest]-- < 0)
            return oldest < 0 ? product : NULL;
        product = wl_multiply(e->c->terms, product, e->inputs[oldest]);
    }
}

guint wl_magnitudes_of(WlLaunchCase *c, WlTerm *term, WlMagnitude *parts, guint room)
{
    Expansion e = {.c = c, .sign = 1};
    Polynomial whole;
    expand(&e, term, &whole);
    guint count = 0;
    int degree = 0;
    for (const Monomial *part = whole.parts;
         part < whole.parts + whole.count && count < room && (!count || degree_of(part) == degree);
         part++) {
        WlTerm *inputs = part->factor > 0 ? product_of(&e, *part) : NULL;
        degree = degree_of(part);
        if (inputs)
            parts[count++] = (WlMagnitude){part->factor, inputs};
    }
    return count;
}
