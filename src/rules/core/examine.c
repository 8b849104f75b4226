#include "rules/core/examine.h"

#include "base/timer.h"
#include "launch/execution.h"
#include "rules/core/rule.h"

static void run_rules(WlLaunchCase *c, gboolean runs_kernel)
{
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++) {
        c->verdicts->rule = rule;
        if (wl_rules[rule]->examine && wl_rules[rule]->runs_kernel == runs_kernel)
            wl_rules[rule]->examine(c);
    }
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
    was_run = c->executions->len > 0 && wl_is_understood(c->executions->pdata[0]);
    wl_replays_keep(c->replays, hash, (const WlVerdict *)rows->data + first, rows->len - first,
                    was_run);
    return was_run;
}

void wl_examine_launch(WlLaunchCase *c)
{
    if (c->row->flags & WL_CASE_AT_CAP)
        return;
    g_auto(WlTimer) timer = wl_timer_start("launch-rules");
    const guint64 work = c->terms->work;
    c->is_hurried = c->summary && !wl_charge_kernel(c, 0);
    run_rules(c, FALSE);
    if (!(c->row->flags & WL_CASE_GENERALISED) && wl_sample(c, WL_SAMPLE_ROUND) && run_kernel(c))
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
