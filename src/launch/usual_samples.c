/* Chooses the inputs that real launches would meet: besides round ones, those that are ragged, pass
 * a cap, or take a mode that the kernel tests for. */

#include "launch/samples.h"

#include "engine/terms/rewrite.h"
#include "hardware/occupancy.h"

#include <xxhash.h>

static const WlSample *sample_of_mode(WlLaunchCase *c, const WlSample *round, guint wanted)
{
    WL_FOR_EACH(const WlTestedArgument, test, c->summary->tested, wl_span_all(c->summary->tested)) {
        WlTerm *input = wl_argument_value(c, &test->part).term;
        input = input && !wl_is_float(input) ? wl_plain_integer(c, input) : NULL;
        if (input && input->kind == WL_TERM_SYMBOL && input->roles & WL_ROLE_INPUT &&
            !(input->roles & WL_ROLE_ADDRESSES) && !wl_shapes_launch(c, input) &&
            wl_value_in(c, round, input) != test->value && wanted-- == 0)
            return wl_sample_changing(c, round, input, test->value);
    }
    return NULL;
}

/* The round sample, with the inputs of `count` at `value` and the others as they are. */
static const WlPath *vary(WlLaunchCase *c, const WlSample *round, const GPtrArray *counts,
                          const GArray *values)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++) {
        guint index;
        const gboolean is_count =
            g_ptr_array_find((GPtrArray *)counts, c->inputs->pdata[i], &index);
        path = wl_fix_input(c, path, c->inputs->pdata[i],
                            is_count ? g_array_index(values, gint64, index)
                                     : wl_value_in(c, round, c->inputs->pdata[i]));
    }
    return path;
}

/* A block of `min(size, cap)` threads expects any size below the cap, also from an object that was
 * made out of sight. */
static gboolean is_capped_member(const WlLaunchCase *c, WlTerm *count)
{
    for (guint i = 0; i < 2 && count->kind == WL_TERM_MIN; i++)
        if (wl_holder_of(c, wl_unwrapped(count->operands[i])) &&
            wl_is_constant(count->operands[1 - i]))
            return !(count->roles & WL_ROLE_CUT_SHORT);
    return FALSE;
}

/* A value that was lost may have been padded or checked, unless the kernel's own guard expects any.
 */
static gboolean is_ordinary(const WlLaunchCase *c, WlTerm *count)
{
    gboolean is_guarded = FALSE;
    for (guint axis = 0; axis < 3; axis++) {
        const WlGuard *guard = &c->guards[axis];
        /* A test of `i + 1` is about a neighbour. */
        is_guarded |= guard->count && !wl_equals(guard->per_block, 0) &&
                      (guard->test->gates_result || wl_linear(guard->count).offset >= 0) &&
                      wl_equals(guard->per_turn, 0) &&
                      !(count->symbols & ~(guard->count->symbols | guard->per_block->symbols));
    }
    return is_guarded || is_capped_member(c, count) ||
           !(count->roles & (WL_ROLE_LOST | WL_ROLE_CUT_SHORT));
}

static void add_counts(const WlLaunchCase *c, WlTerm *count, const WlTerm *unit, gint64 value,
                       GPtrArray *counts, GArray *values)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    if (is_ordinary(c, count))
        wl_term_symbols(c->terms, count, WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_DECLARED, symbols);
    /* A product of such numbers is still ragged, and still a multiple of any packet. */
    const gint64 each = symbols->len > 1 ? 20 : value;
    for (guint i = 0; i < symbols->len; i++) {
        WlTerm *symbol = symbols->pdata[i];
        if (!(symbol->roles & WL_ROLE_ADDRESSES) && !g_ptr_array_find(counts, symbol, NULL) &&
            !(unit && wl_term_contains(c->terms, (WlTerm *)unit, symbol))) {
            g_ptr_array_add(counts, symbol);
            g_array_append_val(values, each);
        }
    }
}

static gboolean is_minimum(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_MIN && !(part->roles & WL_ROLE_LEGAL_BLOCK);
}

WlTerm *wl_minimum_in(WlTerms *terms, WlTerm *term)
{
    return wl_term_find(terms, term, WL_ROLE_SYMBOLS, is_minimum, NULL);
}

static gboolean is_quotient(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return (part->kind == WL_TERM_QUOTIENT || part->kind == WL_TERM_SHIFT_RIGHT) &&
           wl_is_constant(part->operands[1]) &&
           wl_interval_within(part->operands[1]->range,
                              (WlInterval){1, part->kind == WL_TERM_QUOTIENT ? 4096 : 12});
}

/* What a count of packets divides by, which is taken to be exact. */
static gint64 packet_of(const WlLaunchCase *c, WlTerm *count)
{
    const WlTerm *inner = wl_term_find(c->terms, count, WL_ROLE_SYMBOLS, is_quotient, NULL);
    const gint64 by = inner ? (gint64)inner->operands[1]->range.min : 1;
    return inner && inner->kind == WL_TERM_SHIFT_RIGHT ? (gint64)1 << by : by;
}

/* A guard that tests each thread against a free input expects it to end within a warp. */
static gboolean may_split_a_warp(const WlLaunchCase *c, WlTerm *dividend)
{
    const WlGuard *guard = &c->guards[0];
    return c->summary->shuffles && guard->count && guard->count->kind == WL_TERM_SYMBOL &&
           !(guard->count->roles & WL_ROLE_LOST) && guard->count == wl_core(dividend) &&
           wl_equals(guard->per_thread, 1) && wl_equals(guard->per_turn, 0);
}

/* Of a sum, such as `last - first`, only the largest input moves. */
static void add_ragged_counts(WlLaunchCase *c, const WlSample *round, WlTerm *dividend,
                              WlTerm *divisor, GPtrArray *counts, GArray *values)
{
    const gint64 unit = wl_value_in(c, round, divisor), packet = packet_of(c, dividend);
    const WlTerm *sum = wl_core(dividend);
    WlTerm *largest = NULL;
    for (guint i = 0; sum->kind == WL_TERM_SUM && i < sum->addend_count; i++) {
        WlTerm *addend = sum->addends[i].term;
        if (!(addend->symbols & divisor->symbols) &&
            (!largest || wl_value_in(c, round, addend) > wl_value_in(c, round, largest)))
            largest = addend;
    }
    gint64 count = (unit + unit / 2) * packet;
    if (count % WL_WARP_SIZE == 0 && may_split_a_warp(c, dividend))
        count += WL_WARP_SIZE / 2;
    if (is_ordinary(c, dividend))
        add_counts(c, largest ? largest : dividend, divisor, count, counts, values);
}

static const WlSample *ragged_sample(WlLaunchCase *c, const WlSample *round)
{
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (guint axis = 0; axis < 3; axis++) {
        /* Three quarters of a cap and a little: no power of two, and no whole warps. */
        WlTerm *capped = wl_minimum_in(c->terms, c->block[axis]);
        if (capped && !(capped->roles & WL_ROLE_SELECT))
            add_counts(c, capped, NULL, round->block[axis] * 9 / 32 + 12, counts, values);
    }
    for (guint axis = 0; axis < 3; axis++) {
        g_autoptr(GPtrArray) divisions = wl_divisions_of(c, c->event->grid[axis]);
        for (guint i = 0; i < divisions->len; i++) {
            const WlOrigin *division = divisions->pdata[i];
            WlTerm *dividend = wl_plain_integer(c, division->operands[0]),
                   *divisor = wl_plain_integer(c, division->operands[1]);
            const gint64 unit = wl_value_in(c, round, divisor),
                         padded = wl_value_in(c, round, dividend);
            const gboolean rounds_up =
                unit > 1 && padded > 0 &&
                ((padded + 1) % unit == 0 || wl_is_float(division->term) ||
                 round->grid[axis] > padded / unit ||
                 wl_core(wl_ideal(c->terms, c->grid[axis]))->kind == WL_TERM_SUM);
            if (rounds_up && dividend->symbols)
                add_ragged_counts(c, round, dividend, divisor, counts, values);
        }
    }
    return counts->len
               ? wl_sample_on(c, vary(c, round, counts, values), (WlPreference){.usual = 2048})
               : NULL;
}

static const WlSample *sample_past_cap(WlLaunchCase *c, const WlSample *round)
{
    for (guint axis = 0; axis < 3; axis++) {
        const WlTerm *capped = wl_minimum_in(c->terms, c->grid[axis]);
        if (!capped)
            continue;
        const gint64 a = wl_value_in(c, round, capped->operands[0]),
                     b = wl_value_in(c, round, capped->operands[1]);
        WlTerm *wanted = capped->operands[a > b];
        g_autoptr(GPtrArray) counts = g_ptr_array_new();
        g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));
        const gint64 factor =
            MIN(a, b) > 0 ? (gint64)1 << g_bit_storage(2 * (MAX(a, b) / MIN(a, b))) : 0;
        if (factor == 0 || factor > 1 << 19)
            continue;
        add_counts(c, wanted, NULL, 2048 * factor, counts, values);
        if (counts->len == 1)
            return wl_sample_on(c, vary(c, round, counts, values), (WlPreference){.usual = 2048});
    }
    return NULL;
}

const WlSample *wl_sample(WlLaunchCase *c, WlSampleKind kind)
{
    if (c->has_sought[kind] || !c->summary || c->is_hurried)
        return c->usual_samples[kind];
    c->has_sought[kind] = TRUE;
    if (kind == WL_SAMPLE_ROUND)
        return c->usual_samples[kind] = wl_choose_round_sample(c);
    /* A check that was not followed may let only round sizes through. */
    const WlSample *round = wl_sample(c, WL_SAMPLE_ROUND);
    if (!round || c->inputs->len == 0 || c->samples_loosely ||
        (c->row->doubted && c->row->doubt.line))
        return NULL;
    return c->usual_samples[kind] = kind == WL_SAMPLE_RAGGED        ? ragged_sample(c, round)
                                    : !c->summary->threads_interact ? NULL
                                    : kind == WL_SAMPLE_PAST_CAP
                                        ? sample_past_cap(c, round)
                                        : sample_of_mode(c, round, kind - WL_SAMPLE_FIRST_MODE);
}

void wl_use_round_sample(WlLaunchCase *c, const WlSample *round)
{
    memset(c->has_sought, 0, sizeof c->has_sought);
    memset(c->usual_samples, 0, sizeof c->usual_samples);
    c->has_sought[WL_SAMPLE_ROUND] = TRUE;
    c->usual_samples[WL_SAMPLE_ROUND] = round;
}

guint64 wl_hash_of_values(const WlLaunchCase *c, const WlSample *sample, guint64 seed)
{
    const guint64 sizes = XXH3_64bits_withSeed(
        sample->grid, offsetof(WlSample, values) - offsetof(WlSample, grid), seed);
    return XXH3_64bits_withSeed(sample->values, c->summary->parts->len * sizeof *sample->values,
                                sizes);
}

static guint64 hash_of_sample(WlLaunchCase *c, const WlSample *sample, guint64 hash)
{
    if (!sample)
        return hash;
    for (guint i = 0; i < c->summary->parts->len; i++) {
        const WlObject *buffer = sample->buffers[i];
        const gconstpointer identity[] = {buffer ? buffer->allocation.site.node : NULL,
                                          buffer ? buffer->variable : NULL};
        hash = XXH3_64bits_withSeed(identity, sizeof identity, hash);
    }
    return wl_hash_of_values(c, sample, hash);
}

guint64 wl_hash_of_samples(WlLaunchCase *c)
{
    const gconstpointer identity[] = {c->summary, c->event->at.node,
                                      GUINT_TO_POINTER(c->row->flags)};
    guint64 hash = XXH3_64bits(identity, sizeof identity);
    for (WlSampleKind kind = WL_SAMPLE_ROUND; kind <= WL_SAMPLE_SECOND_MODE; kind++)
        hash = hash_of_sample(c, wl_sample(c, kind), hash);
    for (guint i = 0; i < c->inputs->len; i++)
        hash = XXH3_64bits_withSeed(&((const WlTerm *)c->inputs->pdata[i])->roles, sizeof(guint32),
                                    hash);
    return hash;
}
