/* One path at a time is active: its bounds stand in the terms' `known` ranges. Moving to another
 * path undoes and redoes bounds up to their common ancestor, which is near when the moves follow
 * branches. */
#include "engine/terms/path.h"

#include "engine/terms/algebra.h"

struct WlBound {
    WlInterval before, after;
    WlTerm *term;
    WlBound *older, *newer;
};

/* How many terms one assumption may narrow. */
enum {
    NARROWING_STEPS = 96,
    REVISITING_STEPS = 24
};

const WlPath wl_path_start = {0};

static void set_known(WlTerms *terms, WlTerm *term, WlInterval range)
{
    term->known = range;
    const guint slot = ++terms->path_clock % G_N_ELEMENTS(terms->changes);
    terms->changes[slot].symbols = term->symbols;
    terms->changes[slot].id = term->id;
}

/* A bound only bears on terms that hold the bounded one, and these are younger and have all its
 * symbols. */
static gboolean is_up_to_date(const WlTerms *terms, const WlTerm *term)
{
    if (!term->narrowed_at || terms->path_clock - term->narrowed_at > G_N_ELEMENTS(terms->changes))
        return FALSE;
    for (guint32 clock = terms->path_clock; clock != term->narrowed_at; clock--) {
        const guint slot = clock % G_N_ELEMENTS(terms->changes);
        if (terms->changes[slot].id <= term->id && !(terms->changes[slot].symbols & ~term->symbols))
            return FALSE;
    }
    return TRUE;
}

static void undo(WlTerms *terms, const WlPath *step)
{
    for (const WlBound *bound = step->bounds; bound; bound = bound->older)
        set_known(terms, bound->term, bound->before);
}

static void redo(WlTerms *terms, const WlPath *step)
{
    const WlBound *bound = step->bounds;
    while (bound && bound->older)
        bound = bound->older;
    for (; bound; bound = bound->newer)
        set_known(terms, bound->term, bound->after);
}

static const WlPath *common_ancestor(const WlPath *a, const WlPath *b)
{
    while (a && b && a != b) {
        if (a->depth >= b->depth)
            a = a->parent;
        else
            b = b->parent;
    }
    return a;
}

static void redo_from(WlTerms *terms, const WlPath *ancestor, const WlPath *path)
{
    if (!path || path == ancestor)
        return;
    redo_from(terms, ancestor, path->parent);
    redo(terms, path);
}

void wl_path_activate(WlTerms *terms, const WlPath *path)
{
    const WlPath *active = terms->active_path ? terms->active_path : &wl_path_start;
    terms->active_path = path;
    if (active == path)
        return;
    const WlPath *ancestor = common_ancestor(active, path);
    for (; active && active != ancestor; active = active->parent)
        undo(terms, active);
    redo_from(terms, ancestor, path);
}

static WlInterval active_range(gpointer data, WlTerm *term)
{
    WlTerms *terms = data;
    if (!(term->symbols & terms->active_path->symbols))
        return term->range;
    if (!is_up_to_date(terms, term)) {
        terms->work++;
        term->narrowed = wl_interval_meet(term->known, wl_term_range(term, active_range, terms));
    }
    term->narrowed_at = terms->path_clock;
    return term->narrowed;
}

WlInterval wl_path_range(WlTerms *terms, const WlPath *path, WlTerm *term)
{
    if (!(term->symbols & path->symbols))
        return term->range;
    wl_path_activate(terms, path);
    return active_range(terms, term);
}

typedef struct {
    WlTerms *terms;
    WlPath *step;
    guint steps_left;
    guint64
        changed; /* the symbols of terms that are looked into even if their own bound is not new */
} Narrowing;

static gboolean narrow(Narrowing *n, WlTerm *term, WlInterval wanted);

static WlInterval range_now(const Narrowing *n, WlTerm *term)
{
    return active_range(n->terms, term);
}

static void add_bound(Narrowing *n, WlTerm *term, WlInterval range)
{
    WlBound *bound = wl_arena_new(&n->terms->arena, WlBound, 1);
    *bound = (WlBound){term->known, range, term, n->step->bounds, NULL};
    if (bound->older)
        bound->older->newer = bound;
    n->step->bounds = bound;
    n->step->symbols |= term->symbols;
    set_known(n->terms, term, range);
}

static gboolean narrow_sum(Narrowing *n, const WlTerm *sum, WlInterval wanted)
{
    for (guint i = 0; i < sum->addend_count; i++) {
        WlInterval rest = wanted;
        for (guint k = 0; k < sum->addend_count; k++) {
            const WlAddend *other = &sum->addends[k];
            if (k != i)
                rest = wl_interval_add(rest, wl_interval_multiply(range_now(n, other->term),
                                                                  wl_point(-other->factor)));
        }
        if (!narrow(n, sum->addends[i].term, wl_interval_unscale(rest, sum->addends[i].factor)))
            return FALSE;
    }
    return TRUE;
}

static gboolean narrow_factor(Narrowing *n, WlTerm *factor, WlInterval other, WlInterval product)
{
    if (product.min > 0 && other.min == 0)
        other.min = 1;
    if (other.min <= 0)
        return TRUE;
    if (wl_is_point(other))
        return narrow(n, factor, wl_interval_unscale(product, other.min));
    WlInterval quotient = wl_interval_divide(product, other);
    if (product.min > 0)
        quotient.min = MAX(quotient.min, 1);
    return narrow(n, factor, quotient);
}

static gboolean narrow_dividend(Narrowing *n, const WlTerm *term, WlInterval quotient)
{
    const WlInterval divisor = range_now(n, term->operands[1]);
    if (divisor.min <= 0)
        return TRUE;
    const WlInterval rest = {quotient.min > 0 ? 0 : 1 - divisor.max,
                             quotient.max < 0 ? 0 : divisor.max - 1};
    return narrow(n, term->operands[0],
                  wl_interval_add(wl_interval_multiply(quotient, divisor), rest));
}

/* A known remainder moves the ends of the dividend to values that leave it. */
static gboolean narrow_to_remainder(Narrowing *n, const WlTerm *term, WlInterval remainder)
{
    const WlInterval a = range_now(n, term->operands[0]), divisor = range_now(n, term->operands[1]);
    if (!wl_is_point(remainder) || !wl_is_point(divisor) || divisor.min <= 0 || a.min < 0)
        return TRUE;
    const WlInterval shift = wl_point(-remainder.min);
    const WlInterval multiples = wl_interval_unscale(wl_interval_add(a, shift), divisor.min);
    return !wl_is_empty(multiples) &&
           narrow(n, term->operands[0],
                  wl_interval_add(wl_interval_multiply(multiples, divisor), remainder));
}

static gboolean narrow_extreme(Narrowing *n, const WlTerm *term, WlInterval wanted)
{
    const WlInterval one_side = term->kind == WL_TERM_MAX ? (WlInterval){-WL_INFINITY, wanted.max}
                                                          : (WlInterval){wanted.min, WL_INFINITY};
    for (guint i = 0; i < 2; i++) {
        const WlInterval other = wl_interval_meet(range_now(n, term->operands[1 - i]), wanted);
        if (!narrow(n, term->operands[i], wl_is_empty(other) ? wanted : one_side))
            return FALSE;
    }
    return TRUE;
}

static gboolean narrow_wrapped(Narrowing *n, const WlTerm *term, WlInterval wanted)
{
    const WlInterval a = range_now(n, term->operands[0]);
    const WlWide period = (WlWide)1 << term->scale;
    if (a.min <= -WL_INFINITY || a.max >= WL_INFINITY)
        return TRUE;
    const WlWide first = -wl_floor_divide(wanted.max - a.min, period);
    const WlWide last = wl_floor_divide(a.max - wanted.min, period);
    return narrow(n, term->operands[0],
                  (WlInterval){wanted.min + first * period, wanted.max + last * period});
}

static gboolean narrow_select(Narrowing *n, const WlTerm *term, WlInterval wanted)
{
    const WlInterval condition = range_now(n, term->operands[0]);
    for (guint arm = 0; arm < 2; arm++) {
        const WlWide picks_arm = arm == 0;
        const WlInterval other = wl_interval_meet(range_now(n, term->operands[2 - arm]), wanted);
        if ((wl_is_point(condition) && condition.min == picks_arm) ||
            (!wl_is_point(condition) && wl_is_empty(other)))
            return narrow(n, term->operands[0], wl_point(picks_arm)) &&
                   narrow(n, term->operands[1 + arm], wanted);
    }
    return TRUE;
}

static gboolean narrow_nonzero(Narrowing *n, WlTerm *term)
{
    const WlInterval a = range_now(n, term);
    return narrow(n, term, (WlInterval){a.min + (a.min == 0), a.max - (a.max == 0)});
}

static gboolean narrow_condition(Narrowing *n, const WlTerm *term, gboolean holds)
{
    WlTerm *a = term->operands[0], *b = term->operands[1];
    switch (term->kind) {
    case WL_TERM_NATURAL:
        return narrow(n, a, holds ? (WlInterval){0, WL_INFINITY} : (WlInterval){-WL_INFINITY, -1});
    case WL_TERM_ZERO:
        return holds ? narrow(n, a, wl_point(0)) : narrow_nonzero(n, a);
    case WL_TERM_NOT:
        return narrow(n, a, wl_point(!holds));
    default:
        if (holds)
            return narrow(n, a, wl_point(1)) && narrow(n, b, wl_point(1));
        if (range_now(n, a).min == 1)
            return narrow(n, b, wl_point(0));
        return range_now(n, b).min != 1 || narrow(n, a, wl_point(0));
    }
}

static gboolean narrow_parts(Narrowing *n, const WlTerm *term, WlInterval wanted)
{
    WlTerm *a = term->operands[0], *b = term->operands[1];
    switch (term->kind) {
    case WL_TERM_LINEAR:
        return narrow(
            n, a,
            wl_interval_unscale(wl_interval_add(wanted, wl_point(-term->offset)), term->scale));
    case WL_TERM_SUM:
        return narrow_sum(n, term, wanted);
    case WL_TERM_PRODUCT:
        return narrow_factor(n, a, range_now(n, b), wanted) &&
               narrow_factor(n, b, range_now(n, a), wanted);
    case WL_TERM_QUOTIENT:
        return narrow_dividend(n, term, wanted);
    case WL_TERM_REMAINDER:
        return narrow_to_remainder(n, term, wanted);
    case WL_TERM_MIN:
    case WL_TERM_MAX:
        return narrow_extreme(n, term, wanted);
    case WL_TERM_WRAP:
        return narrow_wrapped(n, term, wanted);
    case WL_TERM_SELECT:
        return narrow_select(n, term, wanted);
    case WL_TERM_NATURAL:
    case WL_TERM_ZERO:
    case WL_TERM_BOTH:
    case WL_TERM_NOT:
        return !wl_is_point(wanted) || narrow_condition(n, term, wanted.min != 0);
    default:
        return TRUE;
    }
}

static gboolean narrow(Narrowing *n, WlTerm *term, WlInterval wanted)
{
    const WlInterval now = range_now(n, term);
    wanted = wl_interval_meet(wanted, now);
    if (wl_is_empty(wanted))
        return FALSE;
    if (!wl_interval_within(now, wanted))
        add_bound(n, term, wanted);
    /* An equation that is known to hold still carries new bounds from one side to the other. */
    const gboolean is_equation = term->kind == WL_TERM_ZERO && wanted.min == 1;
    if (n->steps_left == 0 ||
        (!is_equation && !(term->symbols & n->changed && term->symbols & ~n->changed) &&
         wl_interval_within(wl_term_range(term, active_range, n->terms), wanted)))
        return TRUE;
    n->steps_left--;
    return narrow_parts(n, term, wanted);
}

static WlPath *extend(WlTerms *terms, const WlPath *path, WlTerm *term, WlInterval range,
                      guint64 changed)
{
    wl_path_activate(terms, path);
    WlPath *step = terms->spare_step ? g_steal_pointer(&terms->spare_step)
                                     : wl_arena_new(&terms->arena, WlPath, 1);
    *step = (WlPath){.parent = path, .symbols = path->symbols, .depth = path->depth + 1};
    terms->active_path = step;
    Narrowing narrowing = {terms, step, changed ? REVISITING_STEPS : NARROWING_STEPS, changed};
    return narrow(&narrowing, term, range) ? step : NULL;
}

static const WlPath *narrowed(WlTerms *terms, const WlPath *path, WlTerm *term, WlInterval range,
                              guint64 changed)
{
    WlPath *step = extend(terms, path, term, range, changed);
    if (!step || step->bounds)
        return step;
    terms->spare_step = step;
    terms->active_path = path;
    return path;
}

const WlPath *wl_path_narrow(WlTerms *terms, const WlPath *path, WlTerm *term, WlInterval range)
{
    return narrowed(terms, path, term, range, 0);
}

const WlPath *wl_path_revisit(WlTerms *terms, const WlPath *path, WlTerm *condition,
                              const WlTerm *symbol)
{
    return narrowed(terms, path, condition, wl_point(1), symbol->symbols);
}

const WlPath *wl_path_assume(WlTerms *terms, const WlPath *path, WlTerm *condition)
{
    const WlInterval now = wl_path_range(terms, path, condition);
    if (now.min >= now.max)
        return now.min == 1 && now.max == 1 ? path : NULL;
    WlPath *step = extend(terms, path, condition, wl_point(1), 0);
    if (step)
        step->condition = condition;
    return step;
}

/* All that `path` assumes beyond `ancestor`, and the first of that. */
static WlTerm *assumed_since(WlTerms *terms, const WlPath *ancestor, const WlPath *path,
                             WlTerm **first)
{
    WlTerm *all = wl_constant(terms, 1);
    *first = all;
    for (; path != ancestor; path = path->parent) {
        if (path->condition) {
            all = wl_both(terms, path->condition, all);
            *first = path->condition;
        }
    }
    return all;
}

const WlPath *wl_path_join(WlTerms *terms, const WlPath *a, const WlPath *b, WlTerm **selector)
{
    const WlPath *ancestor = common_ancestor(a, b);
    WlTerm *first_a, *first_b;
    WlTerm *all_a = assumed_since(terms, ancestor, a, &first_a);
    WlTerm *all_b = assumed_since(terms, ancestor, b, &first_b);
    if (first_a == wl_not(terms, first_b))
        *selector = first_a;
    else if (wl_is_constant(all_a) || (!wl_is_constant(all_b) && all_b->weight < all_a->weight))
        *selector = wl_not(terms, all_b);
    else
        *selector = all_a;
    const WlPath *joined = wl_path_assume(terms, ancestor, wl_either(terms, all_a, all_b));
    return joined ? joined : ancestor;
}

void wl_path_conditions(const WlPath *path, GPtrArray *conditions)
{
    if (path->parent)
        wl_path_conditions(path->parent, conditions);
    if (path->condition)
        g_ptr_array_add(conditions, path->condition);
}

const WlPath *wl_path_assume_all(WlTerms *terms, const WlPath *path, const GPtrArray *conditions)
{
    enum {
        ROUNDS = 3
    };
    const WlPath *before = NULL;
    for (guint round = 0; round < ROUNDS && path && path != before; round++) {
        before = path;
        for (guint i = 0; i < conditions->len && path; i++)
            path = wl_path_narrow(terms, path, conditions->pdata[i], wl_point(1));
    }
    return path;
}
