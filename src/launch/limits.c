#include "launch/limits.h"

#include "engine/interp/guesses.h"
#include "engine/models/tensor.h"
#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"

enum {
    SEARCHED_INPUT = 1 << 24
};

/* What the device decides, and a choice between settings. */
static gboolean is_no_size(const WlTerm *symbol)
{
    return symbol->roles & (WL_ROLE_TARGET | WL_ROLE_HARDWARE) ||
           symbol->range.max - symbol->range.min < 2 ||
           wl_name_suggests(symbol->name, WL_GUESS_SM_COUNT);
}

static gboolean is_input(WlLaunchCase *c, WlTerm *symbol, gboolean with_results)
{
    const guint32 others =
        WL_ROLE_SYMBOLS & ~(WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_DECLARED | WL_ROLE_COMMAND_LINE |
                            WL_ROLE_CUT_SHORT | WL_ROLE_POINTER);
    const char *name = symbol->roles & others ? NULL : wl_name_of_input(c, symbol);
    /* An axis of a dim3 that was passed in says nothing of what it was computed from. */
    if (!name || wl_is_axis_name(name))
        return FALSE;
    /* What a budget made the run forget may well be a constant. */
    return with_results || !(symbol->roles & WL_ROLE_LOST) ||
           (wl_is_stored(symbol) && !(symbol->roles & WL_ROLE_CUT_SHORT));
}

/* Either operand may be a cap that the device gave. */
static gboolean may_be_capped(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_MIN && part->roles & WL_ROLE_LOST &&
           !wl_is_constant(part->operands[0]) && !wl_is_constant(part->operands[1]);
}

gboolean wl_depends_on_inputs(WlLaunchCase *c, WlTerm *term, gboolean with_results)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    wl_term_symbols(c->terms, term, WL_ROLE_SYMBOLS, symbols);
    guint sizes = 0;
    for (guint i = 0; i < symbols->len; i++) {
        if (is_no_size(symbols->pdata[i]))
            continue;
        if (!is_input(c, symbols->pdata[i], with_results))
            return FALSE;
        sizes++;
    }
    return sizes > 0 && !wl_term_find(c->terms, term, WL_ROLE_LOST, may_be_capped, NULL);
}

/* Undoes the outermost step of `*term`, so that `*most` becomes the bound of what is inside. */
static gboolean peel(WlTerm **term, WlWide *most)
{
    WlTerm *a = (*term)->operands[0], *b = (*term)->operands[1];
    const WlTermKind kind = (*term)->kind;
    if (kind == WL_TERM_LINEAR && (*term)->scale > 0)
        *most = wl_floor_divide(*most - (*term)->offset, (*term)->scale);
    else if (kind == WL_TERM_QUOTIENT && wl_is_constant(b) && b->range.min > 0)
        *most = (*most + 1) * b->range.min - 1;
    else if (kind == WL_TERM_SHIFT_RIGHT && wl_is_constant(b) && b->range.min >= 0 &&
             b->range.min < 32)
        *most = (*most + 1) * ((WlWide)1 << b->range.min) - 1;
    else if ((kind == WL_TERM_MAX && MIN(a->range.max, b->range.max) <= *most) ||
             (kind == WL_TERM_MIN && MAX(a->range.min, b->range.min) > *most))
        a = (kind == WL_TERM_MAX ? a->range.max <= *most : a->range.min > *most) ? b : a;
    else
        return FALSE;
    *term = a;
    return TRUE;
}

static gboolean passes_at(WlLaunchCase *c, WlTerm *term, WlTerm *input, WlWide value, WlWide most)
{
    return wl_substitute(c->terms, term, input, wl_constant(c->terms, value))->range.min > most;
}

/* As through the bit tricks that round up to a power of two. */
static gint64 search(WlLaunchCase *c, WlTerm *term, WlTerm *input, WlWide most)
{
    WlWide fits = 1, fails = SEARCHED_INPUT;
    if (passes_at(c, term, input, fits, most) || !passes_at(c, term, input, fails, most))
        return WL_UNKNOWN;
    while (fails - fits > 1) {
        const WlWide middle = (fits + fails) / 2;
        *(passes_at(c, term, input, middle, most) ? &fails : &fits) = middle;
    }
    return (gint64)fails;
}

gboolean wl_threshold_of(WlLaunchCase *c, WlTerm *term, gint64 most, WlThreshold *threshold)
{
    WlWide bound = most;
    term = wl_ideal(c->terms, term);
    while (bound < G_MAXINT64 && peel(&term, &bound)) {
    }
    if (bound >= G_MAXINT64 || bound < 0)
        return FALSE;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, term, WL_ROLE_SYMBOLS, inputs);
    const gint64 from = inputs->len == 1 && term != inputs->pdata[0]
                            ? search(c, term, inputs->pdata[0], bound)
                            : WL_UNKNOWN;
    *threshold = from == WL_UNKNOWN ? (WlThreshold){term, (gint64)bound + 1, NULL}
                                    : (WlThreshold){inputs->pdata[0], from, NULL};
    threshold->name = wl_words_for_term(c, threshold->quantity);
    WlMagnitude leading;
    if (!threshold->name && wl_magnitudes_of(c, term, &leading, 1) == 1 && leading.inputs->symbols)
        *threshold =
            (WlThreshold){leading.inputs, WL_UNKNOWN, wl_words_for_term(c, leading.inputs)};
    return threshold->name != NULL;
}

static void add_conjuncts(GPtrArray *conditions, WlTerm *condition)
{
    for (; condition->kind == WL_TERM_BOTH; condition = condition->operands[1])
        add_conjuncts(conditions, condition->operands[0]);
    g_ptr_array_add(conditions, condition);
}

const WlPath *wl_inputs_where(WlLaunchCase *c, const WlPath *path, WlTerm *condition,
                              const GPtrArray *inputs, WlWide usual)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_copy((GPtrArray *)inputs, NULL, NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_copy(c->alternative->conditions, NULL, NULL);
    /* That a buffer could be had bounds no size, and only tangles the search. */
    for (guint i = known->len; i-- > 0;) {
        const WlTerm *test = known->pdata[i];
        if (test->kind == WL_TERM_NOT && test->operands[0]->kind == WL_TERM_ZERO &&
            test->roles & WL_ROLE_POINTER)
            g_ptr_array_remove_index(known, i);
    }
    wl_relate_tensor_sizes(c->terms, inputs, known);
    g_autoptr(GPtrArray) conditions = wl_conditions_about(c->terms, known, symbols);
    /* An equation only carries values from side to side as a condition of its own. */
    add_conjuncts(conditions, condition);
    return path ? wl_witness(c->terms, path, conditions, inputs, (WlPreference){.usual = usual})
                : NULL;
}

const WlPath *wl_with_usual_block(WlLaunchCase *c, guint axis)
{
    const WlPath *path = c->alternative->path;
    const WlPath *usual = c->block[axis]->symbols
                              ? wl_path_narrow(c->terms, path, wl_ideal(c->terms, c->block[axis]),
                                               wl_point(axis == 0 ? 256 : 4))
                              : NULL;
    return usual ? usual : path;
}

const WlPath *wl_sizes_where(WlLaunchCase *c, WlTerm *condition, WlWide least)
{
    static const WlWide usual[] = {1, 1024, 1 << 20};
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, condition, WL_ROLE_SYMBOLS, inputs);
    const WlPath *path = c->alternative->path, *found = NULL;
    for (guint i = 0; i < inputs->len && path; i++)
        if (!is_no_size(inputs->pdata[i]))
            path =
                wl_path_narrow(c->terms, path, inputs->pdata[i], (WlInterval){least, WL_INFINITY});
    if (!path || wl_path_range(c->terms, path, condition).max == 0)
        return NULL;
    for (guint i = 0; i < (inputs->len > 1 ? G_N_ELEMENTS(usual) : 1) && !found; i++)
        found = wl_inputs_where(c, path, condition, inputs, usual[i]);
    return found;
}

const char *wl_words_for_threshold(WlLaunchCase *c, const WlThreshold *threshold)
{
    const gint64 from = threshold->from;
    if (from == WL_UNKNOWN)
        return wl_words(c->verdicts, "%s is large", threshold->name);
    const gboolean is_round = from >= 1 << 24 && (from & (from - 1)) == 0;
    return wl_words(c->verdicts, "%s %s %s", threshold->name, is_round ? ">=" : ">",
                    wl_words_for_number(c, from - !is_round));
}

WlInputLimit *wl_add_limit(WlLaunchCase *c, const WlThreshold *threshold, const char *condition,
                           const char *effect, WlSite site)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, threshold->quantity, WL_ROLE_SYMBOLS, inputs);
    const char *names = "";
    for (guint i = 0; i < inputs->len; i++)
        if (wl_name_of_input(c, inputs->pdata[i]))
            names = wl_words(c->verdicts, "%s%s%s", names, *names ? "\n" : "",
                             wl_name_of_input(c, inputs->pdata[i]));
    GArray *limits = c->verdicts->limits;
    g_array_set_size(limits, limits->len + 1);
    WlInputLimit *limit =
        memset(&g_array_index(limits, WlInputLimit, limits->len - 1), 0, sizeof *limit);
    limit->fails_from = threshold->from;
    limit->rule = c->verdicts->rule;
    limit->quantity = wl_record_text(c->facts, threshold->name);
    limit->condition = wl_record_text(c->facts, condition);
    limit->inputs = wl_record_text(c->facts, names);
    limit->effect = wl_record_text(c->facts, effect);
    limit->place = site.node ? wl_record_site(c->facts, site) : (WlPlace){0};
    return limit;
}
