/* Intervals, terms, paths and witnesses, against plain arithmetic on random values. Set
 * WL_VALUES_ROUNDS for a longer run. */
#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "support/suite.h"

#define SYMBOLS 3
#define TRIALS 1500
#define POOL 24
/* Plain arithmetic on values below this cannot overflow. */
#define LARGEST ((WlWide)1 << 62)

/* A term, with the value that it has when each symbol has its own. */
typedef struct {
    WlTerm *term;
    WlWide value;
} Sample;

static GRand *dice;
static WlTerms *terms;
static Sample pool[POOL]; /* the symbols first */

static void seed(int round)
{
    dice = g_rand_new_with_seed(round);
}

static void clean_up(void)
{
    g_clear_pointer(&terms, wl_terms_free);
    g_rand_free(dice);
}

static int below(int count)
{
    return g_rand_int_range(dice, 0, count);
}

static WlWide random_number(void)
{
    const WlWide size = below(3) ? below(10) : ((WlWide)1 << below(34)) + below(3) - 1;
    return below(4) ? size : -size;
}

static WlInterval around(WlWide value)
{
    const WlWide less = random_number(), more = random_number();
    return (WlInterval){value - ABS(less), value + ABS(more)};
}

static gboolean holds(WlInterval range, WlWide value)
{
    return wl_interval_within(wl_point(value), range);
}

/* FALSE where C leaves it undefined. */
static gboolean calculate(WlTermKind kind, WlWide a, WlWide b, WlWide *result)
{
    const gboolean divides = kind == WL_TERM_QUOTIENT || kind == WL_TERM_REMAINDER;
    const gboolean shifts = kind == WL_TERM_SHIFT_LEFT || kind == WL_TERM_SHIFT_RIGHT;
    if ((divides && b == 0) || (shifts && (b < 0 || b > 31)))
        return FALSE;
    const WlWide divisor = divides ? b : 1, count = shifts ? b : 0;
    const WlWide results[] = {
        [WL_TERM_SUM] = a + b,
        [WL_TERM_PRODUCT] = a * b,
        [WL_TERM_QUOTIENT] = a / divisor,
        [WL_TERM_REMAINDER] = a % divisor,
        [WL_TERM_SHIFT_LEFT] = a * ((WlWide)1 << count),
        [WL_TERM_SHIFT_RIGHT] = a >> count,
        [WL_TERM_AND] = a & b,
        [WL_TERM_OR] = a | b,
        [WL_TERM_XOR] = a ^ b,
        [WL_TERM_MIN] = MIN(a, b),
        [WL_TERM_MAX] = MAX(a, b),
    };
    *result = results[kind];
    return ABS(*result) < LARGEST;
}

static WlWide wrapped(WlWide value, guint bits, gboolean is_signed)
{
    const WlWide period = (WlWide)1 << bits, low = value & (period - 1);
    return is_signed && low >= period / 2 ? low - period : low;
}

START_TEST(intervals_hold_all_results_and_are_exact_on_points)
{
    static WlInterval (*const operations[])(WlInterval, WlInterval) = {
        wl_interval_add,       wl_interval_multiply,   wl_interval_divide,
        wl_interval_remainder, wl_interval_shift_left, wl_interval_shift_right,
        wl_interval_and,       wl_interval_or,         wl_interval_xor,
    };
    seed(_i);
    for (guint trial = 0; trial < 20 * TRIALS; trial++) {
        const WlWide a = random_number(), b = random_number();
        const guint which = below(G_N_ELEMENTS(operations));
        WlInterval left = around(a), right = around(b);
        left.max = below(8) ? left.max : WL_INFINITY;
        right.min = below(8) ? right.min : -WL_INFINITY;
        WlWide result;
        if (!calculate(WL_TERM_SUM + which, a, b, &result))
            continue;
        const WlInterval exact = operations[which](wl_point(a), wl_point(b));
        if (!holds(operations[which](left, right), result) ||
            !holds(operations[which](left, wl_point(b)), result) || exact.min != result ||
            exact.max != result)
            ck_abort_msg("operation %u on %ld and %ld", which, (long)a, (long)b);

        const guint bits = 8 << below(4), is_signed = below(2);
        if (!holds(wl_interval_wrap(left, wl_interval_of_type(bits, is_signed)),
                   wrapped(a, bits, is_signed)) ||
            (b != 0 && !holds(wl_interval_unscale(around(a * b), b), a)))
            ck_abort_msg("wrapping or unscaling %ld", (long)a);
    }
}
END_TEST

static Sample constant(void)
{
    const WlWide value = random_number();
    return (Sample){wl_constant(terms, value), value};
}

static Sample operand(guint known)
{
    return below(4) ? pool[below((int)known)] : constant();
}

static Sample condition(guint known)
{
    const Sample a = operand(known), b = operand(known);
    switch (below(7)) {
    case 0:
        return (Sample){wl_equal(terms, a.term, b.term), a.value == b.value};
    case 1:
        return (Sample){wl_truth(terms, a.term), a.value != 0};
    case 2: {
        const Sample first = condition(known), second = condition(known);
        if (below(2))
            return (Sample){wl_both(terms, first.term, second.term), first.value && second.value};
        return (Sample){wl_either(terms, first.term, second.term), first.value || second.value};
    }
    case 3:
        return (Sample){wl_not(terms, wl_at_least(terms, a.term, b.term)), a.value < b.value};
    default:
        return (Sample){wl_at_least(terms, a.term, b.term), a.value >= b.value};
    }
}

static Sample combination(guint known)
{
    const Sample a = operand(known), b = operand(known);
    const WlTermKind kind = WL_TERM_SUM + below(WL_TERM_MAX - WL_TERM_SUM + 1);
    const guint bits = 8 << below(3), is_signed = below(2);
    WlWide value;
    switch (below(12)) {
    case 0:
        return condition(known);
    case 1:
        return (Sample){wl_wrap(terms, a.term, bits, is_signed), wrapped(a.value, bits, is_signed)};
    case 2: {
        const Sample test = condition(known);
        return (Sample){wl_select(terms, test.term, a.term, b.term, FALSE),
                        test.value ? a.value : b.value};
    }
    case 3:
        return (Sample){wl_select(terms, wl_at_least(terms, a.term, b.term), b.term, a.term, FALSE),
                        MIN(a.value, b.value)};
    case 4:
        if (!calculate(WL_TERM_SUM, a.value, -b.value, &value))
            return a;
        return (Sample){wl_subtract(terms, a.term, b.term), value};
    default:
        if (!calculate(kind, a.value, b.value, &value))
            return a;
        return (Sample){kind == WL_TERM_SUM ? wl_add(terms, a.term, b.term)
                                            : wl_operate(terms, kind, a.term, b.term),
                        value};
    }
}

static void fill_pool(void)
{
    g_clear_pointer(&terms, wl_terms_free);
    terms = wl_terms_new();
    for (guint i = 0; i < SYMBOLS; i++) {
        const WlWide value = random_number();
        WlInterval range = around(value);
        range.max++;
        pool[i] = (Sample){wl_symbol(terms, WL_ROLE_INPUT, range, NULL), value};
    }
    for (guint i = SYMBOLS; i < POOL; i++)
        pool[i] = combination(i);
}

static WlTerm *own_value(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    for (guint i = 0; i < SYMBOLS; i++)
        if (part == pool[i].term)
            return wl_constant(terms, pool[i].value);
    return NULL;
}

/* A term whose factors grew too large has become a lost symbol, which only has a range. */
static gboolean evaluates_to(WlTerm *term, WlWide value)
{
    const WlTerm *result = wl_rewrite(terms, terms, term, own_value, NULL);
    return holds(term->range, value) && holds(result->range, value) &&
           (wl_is_constant(result) || result->roles & WL_ROLE_LOST);
}

START_TEST(simplified_terms_keep_their_values)
{
    seed(_i);
    for (guint trial = 0; trial < TRIALS; trial++) {
        fill_pool();
        for (guint i = 0; i < POOL; i++) {
            const WlWide factor = wl_known_factor(pool[i].term);
            if (!evaluates_to(pool[i].term, pool[i].value) ||
                (factor ? pool[i].value % factor : pool[i].value) != 0)
                ck_abort_msg("trial %u, term %u of kind %u", trial, i, pool[i].term->kind);
        }
    }
}
END_TEST

static WlTerm *true_condition(void)
{
    const Sample test = condition(POOL);
    return test.value ? test.term : wl_not(terms, test.term);
}

static void expect_values_on(const WlPath *path, guint trial)
{
    for (guint i = 0; i < POOL; i++)
        if (!path || !holds(wl_path_range(terms, path, pool[i].term), pool[i].value) ||
            !evaluates_to(wl_settle(terms, path, pool[i].term), pool[i].value))
            ck_abort_msg("trial %u excludes the value of term %u", trial, i);
}

START_TEST(paths_keep_the_values_that_take_them)
{
    seed(_i);
    for (guint trial = 0; trial < TRIALS; trial++) {
        fill_pool();
        const WlPath *path = &wl_path_start;
        for (guint step = 0; step < 4; step++) {
            const Sample narrowed = operand(POOL);
            path = below(2) ? wl_path_assume(terms, path, true_condition())
                            : wl_path_narrow(terms, path, narrowed.term, around(narrowed.value));
            expect_values_on(path, trial);
        }
    }
}
END_TEST

START_TEST(a_join_keeps_both_paths_and_tells_them_apart)
{
    seed(_i);
    for (guint trial = 0; trial < TRIALS; trial++) {
        fill_pool();
        WlTerm *fork = true_condition(), *selector;
        const WlPath *taken = wl_path_assume(terms, &wl_path_start, fork);
        const WlPath *other = wl_path_assume(terms, &wl_path_start, wl_not(terms, fork));
        taken = wl_path_assume(terms, taken, true_condition());
        other = other ? wl_path_assume(terms, other, condition(POOL).term) : NULL;
        if (!other)
            continue;
        const gboolean first = below(2);
        expect_values_on(
            wl_path_join(terms, first ? taken : other, first ? other : taken, &selector), trial);
        if (!evaluates_to(selector, first))
            ck_abort_msg("trial %u selects the wrong path", trial);
    }
}
END_TEST

START_TEST(witnesses_satisfy_their_conditions_and_are_mostly_found)
{
    seed(_i);
    guint found = 0;
    for (guint trial = 0; trial < TRIALS; trial++) {
        fill_pool();
        g_autoptr(GPtrArray) conditions = g_ptr_array_new();
        g_autoptr(GPtrArray) symbols = g_ptr_array_new();
        for (guint i = 0; i < SYMBOLS; i++) {
            g_ptr_array_add(conditions, true_condition());
            g_ptr_array_add(symbols, pool[i].term);
        }
        const WlPath *witness =
            wl_witness(terms, &wl_path_start, conditions, symbols, (WlPreference){.usual = 1});
        found += witness != NULL;
        for (guint i = 0; i < SYMBOLS && witness; i++)
            pool[i].value = wl_path_range(terms, witness, pool[i].term).min;
        for (guint i = 0; i < conditions->len && witness; i++)
            if (wl_equals(wl_rewrite(terms, terms, conditions->pdata[i], own_value, NULL), 0))
                ck_abort_msg("trial %u breaks condition %u", trial, i);
    }
    ck_assert_uint_gt(found, TRIALS * 9 / 10);
}
END_TEST

Suite *wl_test_suite(void)
{
    const int rounds = wl_test_setting("WL_VALUES_ROUNDS", 1);
    Suite *suite = suite_create("values");
    TCase *tests = tcase_create("properties");
    tcase_add_checked_fixture(tests, NULL, clean_up);
    tcase_add_loop_test(tests, intervals_hold_all_results_and_are_exact_on_points, 0, rounds);
    tcase_add_loop_test(tests, simplified_terms_keep_their_values, 0, rounds);
    tcase_add_loop_test(tests, paths_keep_the_values_that_take_them, 0, rounds);
    tcase_add_loop_test(tests, a_join_keeps_both_paths_and_tells_them_apart, 0, rounds);
    tcase_add_loop_test(tests, witnesses_satisfy_their_conditions_and_are_mostly_found, 0, rounds);
    suite_add_tcase(suite, tests);
    return suite;
}
