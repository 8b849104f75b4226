#include "rules/core/suspects.h"

#include "rules/core/subject.h"

/* Such a test reads only the facts and the target, since no setting moves a limit. */
static gboolean fires_on_a_target(const WlTest *test, const WlLaunchCase *c)
{
    WlSubject subject = {
        .facts = c->facts, .kernel = wl_facts_kernel(c->facts, c->row->kernel), .way = c->row};
    for (WlTargetSet left = c->row->targets; left; left &= left - 1) {
        subject.target = &c->machine->setting->request->targets[__builtin_ctzll(left)];
        subject.target_bit = left & -left;
        if (test->fires(&subject))
            return TRUE;
    }
    return FALSE;
}

gboolean wl_case_needs_proof(const WlLaunchCase *c)
{
    if (c->machine->setting->request->proves_every_case)
        return TRUE;
    WL_FOR_EACH(const WlVerdict, verdict, c->verdicts->rows, wl_span_all(c->verdicts->rows))
        if (verdict->level != WL_LEVEL_ADVICE)
            return TRUE;
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++) {
        const WlTest *test = wl_rule_test(rule, WL_ABOUT_LAUNCH);
        if (test && test->fires &&
            (wl_rules[rule]->rests_on || wl_rules[rule]->level == WL_LEVEL_ERROR) &&
            fires_on_a_target(test, c))
            return TRUE;
    }
    return FALSE;
}
