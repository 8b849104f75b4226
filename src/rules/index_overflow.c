/* Offsets and sizes that do not fit the 32 bits in which they are computed or passed. */

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "launch/execution.h"
#include "launch/limits.h"
#include "rules/core/rule.h"

#include <math.h>

enum {
    MOST_LIMITS = 4,
    MOST_CONFIRMED = 6,
    MOST_FACTORS = 3,
    /* An index that is multiplied by more is a hash or a seed, and is meant to wrap. */
    LARGEST_FACTOR = 1 << 24,
};

/* A product of inputs at which some offset wraps, or was found not to. */
typedef struct {
    WlMagnitude magnitude;
    WlWide most;
    WlThreshold threshold; /* without a name if it does not wrap */
} Tried;

typedef struct {
    WlLaunchCase *c;
    WlVerdict *verdict;
    Tried tried[MOST_CONFIRMED];
    guint tried_count, limits;
} Search;

static gboolean is_supplied(const WlTerm *term)
{
    return !(term->roles & WL_ROLE_SYMBOLS & ~(WL_ROLE_THREAD | WL_ROLE_BLOCK));
}

/* Some thread of the launch passes the tests on the way, and computes more than `most`. */
static gboolean wraps_on(WlLaunchCase *c, const WlPath *path, const WlSummaryEvent *event,
                         WlTerm *value, WlWide most)
{
    WlTerms *terms = c->terms;
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (guint i = 0; i < event->condition_count; i++) {
        WlTerm *condition = wl_ideal(terms, wl_bind(c, event->conditions[i], WL_LAST_TURN));
        if (!(condition->roles & WL_ROLE_DEVICE_DATA))
            g_ptr_array_add(conditions, wl_truth(terms, condition));
    }
    g_autoptr(GPtrArray) data = g_ptr_array_new();
    wl_term_symbols(terms, value, WL_ROLE_DEVICE_DATA, data);
    for (guint i = 0; i < data->len && path; i++)
        path = wl_path_narrow(terms, path, data->pdata[i],
                              wl_point(MAX(((WlTerm *)data->pdata[i])->range.min, 0)));
    for (guint i = 0; i < 6 && path; i++) {
        WlTerm *index = (i < 3 ? c->thread : c->block_index)[i % 3];
        if (index)
            path = wl_path_narrow(
                terms, path, index,
                (WlInterval){0, wl_path_range(terms, path,
                                              wl_ideal(terms, (i < 3 ? c->block : c->grid)[i % 3]))
                                        .max -
                                    1});
    }
    g_ptr_array_add(conditions, wl_at_least(terms, value, wl_constant(terms, most + 1)));
    return path && wl_witness(terms, path, conditions, NULL, (WlPreference){.usual = 0}) != NULL;
}

/* Inputs that pass the host's checks, and whose `product` is a little more than `wanted`. Factor
 * `large` makes up most of it, and inputs that are not in it stay small. NULL if there are none. */
static const WlPath *inputs_for(WlLaunchCase *c, WlTerm *product, guint large, double wanted,
                                WlTerm *value)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, product, WL_ROLE_SYMBOLS, inputs);
    if (large >= inputs->len)
        return NULL;
    g_ptr_array_add(inputs, g_ptr_array_steal_index(inputs, large));
    const WlPath *path =
        c->block[0]->symbols & product->symbols ? c->alternative->path : wl_with_usual_block(c, 0);
    double left = wanted;
    for (guint i = 0; i + 1 < inputs->len && path; i++) {
        const WlInterval range = wl_path_range(c->terms, path, inputs->pdata[i]);
        const WlWide share = (WlWide)1 << (int)CLAMP(log2(left) / (inputs->len - i), 0, 10);
        /* The last factor may have a bound too. */
        const double last =
            (double)wl_path_range(c->terms, path, inputs->pdata[inputs->len - 1]).max;
        const WlWide needed = i + 2 == inputs->len ? (WlWide)ceil(left / MAX(last, 1)) : 0;
        const WlWide chosen = CLAMP(MAX(share, needed), range.min, range.max);
        path = wl_path_narrow(c->terms, path, inputs->pdata[i], wl_point(chosen));
        left /= (double)MAX(chosen, 1);
    }
    wl_term_symbols(c->terms, value,
                    WL_ROLE_SYMBOLS & ~(WL_ROLE_THREAD | WL_ROLE_BLOCK | WL_ROLE_DEVICE_DATA),
                    inputs);
    for (guint i = 0; i < 6; i++)
        wl_term_symbols(c->terms, (i < 3 ? c->block : c->grid)[i % 3], WL_ROLE_SYMBOLS, inputs);
    return wl_inputs_where(
        c, path, wl_at_least(c->terms, product, wl_constant(c->terms, (WlWide)wanted)), inputs, 1);
}

/* The expansion may overstate the factor, so larger inputs are tried too. */
static const Tried *confirm(Search *search, const WlSummaryEvent *event, WlTerm *value,
                            WlMagnitude magnitude, WlWide most)
{
    WlLaunchCase *c = search->c;
    for (const Tried *tried = search->tried; tried < search->tried + search->tried_count; tried++)
        if (tried->magnitude.inputs == magnitude.inputs &&
            tried->magnitude.factor == magnitude.factor && tried->most == most)
            return tried;
    const double from = (double)(most + 1) / magnitude.factor;
    if (search->tried_count == MOST_CONFIRMED || from > 0x1p60 ||
        (double)wl_range_in(c->alternative, magnitude.inputs).max <= from)
        return NULL;
    Tried *tried = &search->tried[search->tried_count++];
    *tried = (Tried){magnitude, most, {magnitude.inputs, 0, NULL}};
    if (!wl_depends_on_inputs(c, magnitude.inputs, TRUE))
        return tried;
    for (guint attempt = 0; attempt < 2 * MOST_FACTORS && !tried->threshold.name; attempt++) {
        const guint times = 1 + attempt / MOST_FACTORS;
        const WlPath *path =
            inputs_for(c, magnitude.inputs, attempt % MOST_FACTORS, from * times * 1.125, value);
        if (path && wraps_on(c, path, event, value, most))
            tried->threshold = (WlThreshold){magnitude.inputs, (gint64)(from * times) + 1,
                                             wl_words_for_term(c, magnitude.inputs)};
    }
    return tried;
}

static void report(Search *search, WlLevel level, const char *message, const char *cure)
{
    WlVerdicts *verdicts = search->c->verdicts;
    if (search->verdict)
        return;
    search->verdict = wl_verdict(verdicts, level, WL_AT_LAUNCH, "%s", message);
    search->verdict->traced = WL_OPERAND_GRID;
    wl_verdict_cure(verdicts, search->verdict, "%s", cure);
}

static void add_limit(Search *search, const WlThreshold *threshold, const char *effect, WlSite site)
{
    WlLaunchCase *c = search->c;
    const WlString quantity = wl_record_text(c->facts, threshold->name);
    WL_FOR_EACH(const WlInputLimit, known, c->verdicts->limits, wl_span_all(c->verdicts->limits))
        if (known->rule == c->verdicts->rule && known->quantity == quantity &&
            known->fails_from <= threshold->from)
            return;
    if (search->limits++ < MOST_LIMITS)
        wl_add_limit(c, threshold, wl_words_for_threshold(c, threshold), effect, site);
}

static gboolean examine_offset(Search *search, const WlSummaryEvent *event)
{
    static const char cure[] = "widen to 64 bits before multiplying, as in (size_t)row * width";
    WlLaunchCase *c = search->c;
    WlTerm *value = wl_ideal(c->terms, wl_bind(c, event->value, WL_LAST_TURN));
    const WlWide most = wl_type_range(event->type).max;
    const WlPlace place = wl_place_of(c->verdicts, event->site);
    WlMagnitude parts[2];
    const guint count = value->range.max > most && value->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK)
                            ? wl_magnitudes_of(c, value, parts, G_N_ELEMENTS(parts))
                            : 0;
    for (guint i = 0; i < count; i++) {
        if (wl_is_constant(parts[i].inputs)) {
            if (parts[i].factor <= (double)most ||
                parts[i].factor > (double)LARGEST_FACTOR * (double)MAX(c->row->blocks.max, 1) ||
                !wraps_on(c, c->alternative->path, event, value, most))
                continue;
            const gboolean is_proof = c->alternative->sample && event->is_address &&
                                      is_supplied(wl_settle(c->terms, c->alternative->path, value));
            report(search, is_proof ? WL_LEVEL_ERROR : WL_LEVEL_ADVICE,
                   wl_words(c->verdicts, "kernel '%s' computes an offset of up to %.0f in 32 bits",
                            wl_kernel_name(c), parts[i].factor),
                   cure);
            wl_verdict_note(c->verdicts, search->verdict, place, TRUE, "this wraps around");
            return TRUE;
        }
        const Tried *tried =
            parts[i].factor < LARGEST_FACTOR && !c->alternative->sample && !c->has_stand_in
                ? confirm(search, event, value, parts[i], most)
                : NULL;
        if (!tried || !tried->threshold.name)
            continue;
        const char *condition = wl_words_for_threshold(c, &tried->threshold);
        report(search, WL_LEVEL_ADVICE,
               wl_words(c->verdicts,
                        "kernel '%s' computes an offset in 32 bits, which wraps when %s",
                        wl_kernel_name(c), condition),
               cure);
        wl_verdict_note(c->verdicts, search->verdict, place, TRUE, "this wraps around when %s",
                        condition);
        add_limit(search, &tried->threshold, "offset wraps", event->site);
        return TRUE;
    }
    return FALSE;
}

/* Of the sizes that are passed in 32 bits, only a product or a count of all the work is likely to
 * get too large. */
static void examine_argument(Search *search, const WlArgumentPart *part)
{
    WlLaunchCase *c = search->c;
    WlTerm *given = part->type->kind == WL_TYPE_INTEGER && part->type->size == 4
                        ? wl_argument_value(c, part).term
                        : NULL;
    WlTerm *size = given && !wl_is_float(given) ? wl_plain_integer(c, given) : NULL;
    const gboolean is_cut = size && given->kind == WL_TERM_WRAP && size == c->guards[0].count;
    const WlWide most = wl_type_range(part->type).max;
    WlThreshold threshold;
    if (!size || !(is_cut || wl_core(size)->kind == WL_TERM_PRODUCT) ||
        size->range.max <= G_MAXUINT32 || c->alternative->sample ||
        !wl_depends_on_inputs(c, size, TRUE) ||
        !wl_threshold_of(c, size, (gint64)most, &threshold) ||
        !wl_sizes_where(c, wl_at_least(c->terms, size, wl_constant(c->terms, most + 1)), 1))
        return;
    const char *text =
        wl_words(c->verdicts, "a size reaches kernel '%s' in 32 bits, which do not hold it when %s",
                 wl_kernel_name(c), wl_words_for_threshold(c, &threshold));
    report(search, WL_LEVEL_ADVICE, text, "pass the size in 64 bits, or check that it fits");
    wl_verdict_note(c->verdicts, search->verdict, (WlPlace){0}, TRUE,
                    "%s does not fit its parameter", threshold.name);
    add_limit(search, &threshold, "size does not fit 32 bits", WL_AT_LAUNCH);
}

static void examine(WlLaunchCase *c)
{
    if (!c->summary || (c->is_hurried && !c->alternative->sample))
        return;
    Search search = {.c = c};
    WL_FOR_EACH(const WlArgumentPart, part, c->summary->parts, wl_span_all(c->summary->parts))
        examine_argument(&search, part);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(const WlSummaryEvent, event, c->summary->events, wl_span_all(c->summary->events))
        if (event->kind == WL_EVENT_WIDENING &&
            !g_hash_table_contains(reported, event->site.node) && examine_offset(&search, event))
            g_hash_table_add(reported, (gpointer)event->site.node);
}

const WlRule wl_rule_index_overflow = {
    .id = "index-overflow",
    .level = WL_LEVEL_ADVICE,
    .rises_in_range = TRUE,
    .examine = examine,
    .rests_on = wl_on_all_operands,
};
