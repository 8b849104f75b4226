/* Launches that fail only for some run-time input. */

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "launch/limits.h"
#include "rules/core/rule.h"

typedef struct {
    WlOperandKind operand;
    WlTerm *term;
    WlRange range;
    gint64 most;
    const char *what, *unit, *effect, *cure;
} Size;

/* After `while (size < n) size *= 2`, all that is known of the size is that it has reached `n`.
 * Gives the least that `term` can be in such a case, and else `term`. */
static WlTerm *at_end_of_search(WlLaunchCase *c, WlTerm *term)
{
    WlTerm *size = wl_linear(term).core;
    if (!size || size->kind != WL_TERM_SYMBOL || size->roles != WL_ROLE_LOST || size->operands[0])
        return term;
    const GPtrArray *conditions = c->alternative->related;
    for (guint i = 0; i < conditions->len; i++) {
        WlTerm *condition = conditions->pdata[i];
        WlTerm *goal = condition->kind == WL_TERM_NATURAL
                           ? wl_subtract(c->terms, size, wl_ideal(c->terms, condition->operands[0]))
                           : NULL;
        if (goal && goal->symbols && !(goal->symbols & size->symbols))
            return wl_substitute(c->terms, term, size, goal);
    }
    return term;
}

/* A bare parameter, of which the program's own callers have been taken away. */
static gboolean is_tuning_parameter(const WlLaunchCase *c, const Size *size)
{
    return c->row->flags & WL_CASE_GENERALISED && size->operand != WL_OPERAND_GRID &&
           wl_core(wl_unwrapped(size->term))->kind == WL_TERM_SYMBOL;
}

/* `*verdict` is NULL until the first size fails. */
static gboolean examine_size(WlLaunchCase *c, Size size, WlVerdict **verdict)
{
    if (size.range.max <= size.most || size.range.min > size.most || c->alternative->sample ||
        is_tuning_parameter(c, &size))
        return FALSE;
    WlTerm *term = at_end_of_search(c, wl_ideal(c->terms, size.term));
    WlThreshold threshold;
    /* A function that was not followed may check the size. Few programs check a grid so. */
    if (c->row->doubted & size.operand & ~WL_OPERAND_GRID && c->row->doubt.line &&
        term == wl_ideal(c->terms, size.term))
        return FALSE;
    if (!wl_depends_on_inputs(c, term, size.operand == WL_OPERAND_GRID) ||
        !wl_threshold_of(c, term, size.most, &threshold))
        return FALSE;
    WlTerm *failure =
        threshold.from == WL_UNKNOWN
            ? wl_at_least(c->terms, term, wl_constant(c->terms, size.most + 1))
            : wl_at_least(c->terms, threshold.quantity, wl_constant(c->terms, threshold.from));
    if (!wl_sizes_where(c, failure, 1))
        return FALSE;
    const char *condition = wl_words_for_threshold(c, &threshold);
    const char *text = wl_words(c->verdicts, "%s passes the limit of %jd %s when %s", size.what,
                                size.most, size.unit, condition);
    wl_add_limit(c, &threshold, condition, size.effect, WL_AT_LAUNCH);
    if (!*verdict) {
        *verdict = wl_verdict(c->verdicts, WL_LEVEL_ADVICE, WL_AT_LAUNCH,
                              "%s, and nothing checks that", text);
        (*verdict)->traced = size.operand;
        wl_verdict_cure(c->verdicts, *verdict, "%s; or declare the input's real range", size.cure);
    }
    if (size.operand == WL_OPERAND_GRID)
        wl_verdict_note(c->verdicts, *verdict, (WlPlace){0}, TRUE, "%s", text);
    return TRUE;
}

static void examine_block(WlLaunchCase *c)
{
    WlTerm *threads = wl_multiply(
        c->terms,
        wl_multiply(c->terms, wl_ideal(c->terms, c->block[0]), wl_ideal(c->terms, c->block[1])),
        wl_ideal(c->terms, c->block[2]));
    const gint64 bound = c->kernel ? c->kernel->function->max_threads : 0,
                 most = c->target->max_threads_per_block;
    Size size = {WL_OPERAND_BLOCK,
                 threads,
                 c->row->threads.range,
                 bound > 0 ? MIN(bound, most) : most,
                 "the block",
                 "threads",
                 "block has too many threads",
                 "use a fixed block, and let the grid grow"};
    WlVerdict *verdict = NULL;
    if (examine_size(c, size, &verdict))
        return;
    size.term = c->block[2];
    size.range = c->row->block[2].range;
    size.most = c->target->block[2];
    size.what = "block z";
    examine_size(c, size, &verdict);
}

const WlRule wl_rule_block_unbounded = {
    .id = "block-unbounded",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_block,
};

/* The program does other work if the device refuses the opt-in. */
static gboolean has_fallback(const WlLaunchCase *c)
{
    const GPtrArray *attributes = c->machine->attributes;
    for (guint i = 0; i < attributes->len; i++) {
        const WlAttributeEvent *opt_in = attributes->pdata[i];
        if (opt_in->kernel == c->kernel && opt_in->has_fallback)
            return TRUE;
    }
    return FALSE;
}

static void examine_shared(WlLaunchCase *c)
{
    if (has_fallback(c))
        return;
    const WlTarget *target = c->target;
    const gint64 opt_in = c->row->opt_in,
                 room = (opt_in == WL_UNKNOWN ? target->smem_per_block_static
                                              : target->smem_per_block_optin) -
                        c->static_shared;
    examine_size(c,
                 (Size){WL_OPERAND_BYTES, c->bytes, c->row->dynamic_shared.range,
                        opt_in == WL_UNKNOWN ? room : MIN(opt_in, room), "the dynamic shared size",
                        "bytes", "too much shared memory",
                        "compare the size with the device's limit, and fall back or refuse"},
                 &(WlVerdict *){NULL});
}

const WlRule wl_rule_shared_unbounded = {
    .id = "shared-unbounded",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_shared,
};

static void examine_grid(WlLaunchCase *c)
{
    WlVerdict *verdict = NULL;
    for (guint axis = 0; axis < 3; axis++) {
        /* No real input reaches the limit of x on today's GPUs. */
        if (c->target->grid[axis] > G_MAXUINT16)
            continue;
        const char *name = wl_words(c->verdicts, "grid %c", wl_axis_name((int)axis));
        examine_size(c,
                     (Size){WL_OPERAND_GRID, c->grid[axis], c->row->grid[axis].range,
                            c->target->grid[axis], name, "blocks",
                            wl_words(c->verdicts, "%s has too many blocks", name),
                            "cap this axis and loop in the kernel, or check the input"},
                     &verdict);
    }
}

const WlRule wl_rule_grid_unbounded = {
    .id = "grid-unbounded",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_grid,
};

/* `end - begin` is empty for inputs that are not. */
static gboolean is_difference(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    for (guint i = 0; part->kind == WL_TERM_SUM && i < part->addend_count; i++)
        if (part->addends[i].factor < 0)
            return TRUE;
    return part->kind == WL_TERM_REMAINDER;
}

static WlVerdict *report_empty(WlLaunchCase *c, guint axis, const char *when)
{
    WlVerdict *verdict = wl_verdict(c->verdicts, WL_LEVEL_ADVICE, WL_AT_LAUNCH,
                                    "grid %c is 0 when %s, and a launch of 0 blocks fails",
                                    wl_axis_name((int)axis), when);
    if (verdict)
        verdict->traced = WL_OPERAND_GRID;
    return verdict;
}

static gboolean examine_small_input(WlLaunchCase *c, guint axis, WlTerm *grid, WlVerdict **verdict)
{
    WlTerm *is_empty = wl_not(c->terms, wl_at_least(c->terms, grid, wl_constant(c->terms, 1)));
    if (wl_term_find(c->terms, grid, WL_ROLE_SYMBOLS, is_difference, NULL))
        return FALSE;
    const WlPath *example = wl_sizes_where(c, is_empty, 1);
    if (!example)
        return FALSE;
    WlThreshold threshold;
    const char *condition = "the input is small";
    if (wl_threshold_of(c, grid, 0, &threshold) && threshold.from != WL_UNKNOWN) {
        condition = wl_words(c->verdicts, "%s < %s", threshold.name,
                             wl_words_for_number(c, threshold.from));
        threshold.from = WL_UNKNOWN;
        wl_add_limit(c, &threshold, condition, "grid is empty", WL_AT_LAUNCH);
    }
    *verdict = *verdict ? *verdict : report_empty(c, axis, condition);
    wl_verdict_note(c->verdicts, *verdict, (WlPlace){0}, TRUE,
                    "%sgrid %c is 0, though the input is not empty",
                    wl_words_for_values(c, example, grid), wl_axis_name((int)axis));
    wl_verdict_cure(c->verdicts, *verdict, "round the division up, or check the input");
    return TRUE;
}

/* By the rule that is running. */
static gboolean has_limit_on(WlLaunchCase *c, const char *quantity)
{
    const WlString name = wl_record_text(c->facts, quantity);
    WL_FOR_EACH(const WlInputLimit, known, c->verdicts->limits, wl_span_all(c->verdicts->limits))
        if (known->rule == c->verdicts->rule && known->quantity == name && !known->is_empty_input)
            return TRUE;
    return FALSE;
}

static void examine_empty_input(WlLaunchCase *c, guint axis, WlTerm *grid, WlVerdict **verdict)
{
    WlThreshold threshold;
    if (!wl_threshold_of(c, grid, 0, &threshold) ||
        !wl_sizes_where(c,
                        wl_both(c->terms, wl_equal(c->terms, grid, wl_constant(c->terms, 0)),
                                wl_equal(c->terms, threshold.quantity, wl_constant(c->terms, 0))),
                        0))
        return;
    const char *condition = wl_words(c->verdicts, "%s == 0", threshold.name);
    threshold.from = WL_UNKNOWN;
    if (!has_limit_on(c, threshold.name))
        wl_add_limit(c, &threshold, condition, "grid is empty", WL_AT_LAUNCH)->is_empty_input =
            TRUE;
    if (!*verdict)
        wl_verdict_cure(c->verdicts, *verdict = report_empty(c, axis, condition),
                        "skip the launch when %s is 0", threshold.name);
    wl_verdict_note(c->verdicts, *verdict, (WlPlace){0}, TRUE, "an empty input leaves grid %c at 0",
                    wl_axis_name((int)axis));
}

static void examine_empty(WlLaunchCase *c)
{
    WlVerdict *verdict = NULL;
    for (guint i = 0; i < 6 && !c->alternative->sample; i++) {
        const guint axis = i % 3;
        const WlRange range = c->row->grid[axis].range;
        WlTerm *grid = wl_ideal(c->terms, c->grid[axis]);
        if (range.min > 0 || range.max <= 0 || !wl_depends_on_inputs(c, grid, TRUE))
            continue;
        if (i < 3)
            examine_small_input(c, axis, grid, &verdict);
        else
            examine_empty_input(c, axis, grid, &verdict);
    }
}

const WlRule wl_rule_grid_maybe_empty = {
    .id = "grid-maybe-empty",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_empty,
};
