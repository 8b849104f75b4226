#include "rules/core/examine.h"

#include "base/timer.h"
#include "launch/execution.h"
#include "rules/core/rule.h"

/* Of one rule at one launch in the source. Hundreds of ordinary cases fit in it. */
enum {
    WORK_FOR_ADVICE = 1000000
};

/* Each rule has its own budget, so that a costly one does not silence the others. A rule that may
 * give an error has none. */
static void advise(WlLaunchCase *c, const WlRule *rule)
{
    const guint64 before = c->terms->work;
    if (!rule->rises_in_range && wl_repeats_spend(c->repeats, c->event, rule, 0) > WORK_FOR_ADVICE)
        return;
    g_auto(WlTimer) timer = wl_timer_start("size-advice");
    rule->examine(c);
    wl_repeats_spend(c->repeats, c->event, rule, c->terms->work - before);
}

static void run_rules(WlLaunchCase *c, gboolean runs_kernel)
{
    for (WlRuleIndex index = 0; index < WL_RULE_COUNT; index++) {
        const WlRule *rule = wl_rules[index];
        if (!rule->examine || rule->runs_kernel != runs_kernel)
            continue;
        c->verdicts->rule = index;
        if (!runs_kernel && rule->level == WL_LEVEL_ADVICE)
            advise(c, rule);
        else
            rule->examine(c);
    }
}

/* Whether the rule finds the same place at fault with `round` in the place of the round sample. */
static gboolean holds_under(WlLaunchCase *c, const WlVerdict *verdict, const WlSample *round)
{
    WlVerdicts *kept = c->verdicts;
    g_auto(WlVerdicts) again;
    wl_verdicts_init(&again, c->facts);
    again.rule = verdict->rule;
    c->verdicts = &again;
    wl_use_round_sample(c, round);
    wl_rules[verdict->rule]->examine(c);
    c->verdicts = kept;
    gboolean holds = FALSE;
    WL_FOR_EACH(const WlVerdict, other, again.rows, wl_span_all(again.rows))
        holds |= other->place.line == verdict->place.line;
    return holds;
}

/* Where nothing shows the block, a fault must also be there with one warp and with many. */
static void confirm_for_other_blocks(WlLaunchCase *c, guint first)
{
    GArray *rows = c->verdicts->rows;
    WlTerm *block = rows->len > first ? wl_guessed_block(c) : NULL;
    const WlSample *round = wl_sample(c, WL_SAMPLE_ROUND);
    const WlSample *others[] = {block ? wl_sample_changing(c, round, block, WL_WARP_SIZE) : NULL,
                                block ? wl_sample_changing(c, round, block, WL_MOST_THREADS)
                                      : NULL};
    for (guint k = 0; k < G_N_ELEMENTS(others); k++)
        for (guint i = rows->len; others[k] && i-- > first;)
            if (!holds_under(c, &g_array_index(rows, WlVerdict, i), others[k]))
                g_array_remove_index(rows, i);
}

static gboolean run_kernel(WlLaunchCase *c)
{
    GArray *rows = c->verdicts->rows;
    const guint64 hash = wl_hash_of_samples(c);
    gboolean was_run;
    const GArray *known = wl_replays_find(c->replays, hash, &was_run);
    if (known) {
        g_array_append_vals(rows, known->data, known->len);
        return was_run;
    }
    const guint first = rows->len;
    run_rules(c, TRUE);
    confirm_for_other_blocks(c, first);
    was_run = c->executions->len > 0 && wl_is_understood(c->executions->pdata[0]);
    wl_replays_keep(c->replays, hash, (const WlVerdict *)rows->data + first, rows->len - first,
                    was_run);
    return was_run;
}

/* The members of an object agree with each other in ways that only its makers know. */
static gboolean rests_on_an_object(WlLaunchCase *c)
{
    const GPtrArray *inputs = c->summary ? wl_inputs_of(c) : NULL;
    for (guint i = 0; inputs && i < inputs->len; i++)
        if (wl_is_stored(inputs->pdata[i]) && wl_shapes_launch(c, inputs->pdata[i]))
            return TRUE;
    return FALSE;
}

void wl_examine_launch(WlLaunchCase *c)
{
    if (c->row->flags & WL_CASE_AT_CAP)
        return;
    g_auto(WlTimer) timer = wl_timer_start("launch-rules");
    const guint64 work = c->terms->work;
    if ((c->row->flags & WL_CASE_STAND_IN || c->has_stand_in) && rests_on_an_object(c)) {
        c->row->flags &= ~WL_CASE_STAND_IN;
        c->has_stand_in = FALSE;
    }
    const gboolean is_for_limits =
        (c->row->flags & (WL_CASE_GENERALISED | WL_CASE_STAND_IN)) == WL_CASE_GENERALISED;
    c->is_hurried = c->summary && !(c->row->flags & WL_CASE_GENERALISED) && !wl_charge_kernel(c, 0);
    run_rules(c, FALSE);
    if (!is_for_limits && wl_sample(c, WL_SAMPLE_ROUND) && run_kernel(c))
        c->row->flags |= WL_CASE_KERNEL_RUN;
    if (c->summary)
        wl_charge_kernel(c, c->terms->work - work);
}

void wl_examine_kernel(WlMachine *m, const WlKernel *row, WlVerdicts *verdicts)
{
    for (verdicts->rule = 0; verdicts->rule < WL_RULE_COUNT; verdicts->rule++)
        if (wl_rules[verdicts->rule]->examine_kernel)
            wl_rules[verdicts->rule]->examine_kernel(m, row, verdicts);
}
