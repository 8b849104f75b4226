/* Shows the rules every subject of a unit. */
#include "rules/core/launches.h"

#include "rules/core/subject.h"
#include "rules/core/verdict.h"

static void judge(WlFaults *faults, WlAbout about, WlSubject subject, WlTargetSet targets)
{
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++) {
        const WlTest *test = wl_rule_test(rule, about);
        if (test && subject.request->settings->enabled & WL_BIT(rule))
            wl_faults_add(faults, (WlHit){rule, test, subject,
                                          wl_targets_where(test->fires, subject, targets), 0});
    }
}

static void judge_kernel(const WlSubject *unit, const WlKernel *kernel, WlFaults *faults)
{
    WlSubject subject = wl_subject_at(unit, kernel->place, kernel->name);
    subject.kernel = kernel;
    judge(faults, WL_ABOUT_KERNEL, subject, kernel->targets);

    WL_FOR_EACH(const WlSpill, spill, unit->facts->spills, kernel->spills) {
        subject.place = spill->place;
        subject.spill = spill;
        judge(faults, WL_ABOUT_SPILL, subject, kernel->targets);
    }
    WL_FOR_EACH(const WlVerdict, verdict, unit->facts->verdicts, kernel->verdicts)
        if (unit->request->settings->enabled & WL_BIT(verdict->rule))
            wl_faults_add(faults, (WlHit){verdict->rule, &wl_verdict_test,
                                          wl_subject_of_verdict(subject, verdict),
                                          kernel->targets & wl_all_targets(unit->request), 0});
}

static WlSubject subject_of_opt_in(const WlSubject *unit, const WlOptIn *opt_in)
{
    WlSubject subject = wl_subject_at(unit, opt_in->place, opt_in->function);
    subject.opt_in = opt_in;
    subject.calls = opt_in->calls;
    subject.kernel = wl_facts_kernel(unit->facts, opt_in->kernel);
    return subject;
}

/* Where the same call is refused, in any of the rows that it has for different targets. */
static WlTargetSet refusing_targets(const WlSubject *subject, const WlTest *test)
{
    GArray *opt_ins = subject->facts->opt_ins;
    WlTargetSet targets = 0;
    WL_FOR_EACH(const WlOptIn, opt_in, opt_ins, wl_span_all(opt_ins)) {
        const WlSubject other = subject_of_opt_in(subject, opt_in);
        if (wl_same_place(other.place, subject->place) &&
            (other.kernel ? other.kernel->name : 0) ==
                (subject->kernel ? subject->kernel->name : 0))
            targets |= wl_targets_where(test->fires, other, opt_in->targets);
    }
    return targets;
}

/* Follows the launches, since one that is too large as well takes the finding. */
static void judge_opt_in(const WlSubject *unit, const WlOptIn *opt_in, WlFaults *faults)
{
    const WlRuleIndex rule = WL_RULE_shared_dynamic_limit;
    const WlTest *test = wl_rule_test(rule, WL_ABOUT_OPT_IN);
    const WlSubject subject = subject_of_opt_in(unit, opt_in);
    const WlTargetSet refused = wl_targets_where(test->fires, subject, opt_in->targets);
    if (!refused || !(unit->request->settings->enabled & WL_BIT(rule)) ||
        (opt_in->maybe_by_capability &&
         refusing_targets(&subject, test) != wl_all_targets(unit->request)))
        return;
    const WlTargetSet on_launches =
        subject.kernel ? wl_faults_of_launches(faults, rule, subject.kernel->name) : 0;
    wl_faults_add(faults, (WlHit){rule, test, subject, refused & ~on_launches, on_launches});
}

static void judge_constants(const WlSubject *unit, const WlConstantBank *bank, WlFaults *faults)
{
    WL_FOR_EACH(const WlPiece, piece, unit->facts->pieces, bank->pieces) {
        WlSubject subject = wl_subject_at(unit, piece->place, 0);
        subject.constant = piece;
        judge(faults, WL_ABOUT_CONSTANT, subject, bank->targets);
    }
}

void wl_check(const WlCheckRequest *request, GPtrArray *findings)
{
    const WlFacts *facts = request->facts;
    g_autoptr(WlFaults) faults = wl_faults_new(request);

    const WlSubject unit = {.request = request, .facts = facts};

    wl_judge_launches(&unit, faults);
    WL_FOR_EACH(const WlOptIn, opt_in, facts->opt_ins, wl_span_all(facts->opt_ins))
        judge_opt_in(&unit, opt_in, faults);
    WL_FOR_EACH(const WlKernel, kernel, facts->kernels, wl_span_all(facts->kernels))
        if (!(kernel->flags & (WL_KERNEL_FOREIGN | WL_KERNEL_PATTERN)))
            judge_kernel(&unit, kernel, faults);
    WL_FOR_EACH(const WlConstantBank, bank, facts->constant_banks,
                wl_span_all(facts->constant_banks))
        judge_constants(&unit, bank, faults);
    WL_FOR_EACH(const WlComma, comma, facts->commas, wl_span_all(facts->commas)) {
        WlSubject subject = wl_subject_at(&unit, comma->expression.place, comma->function);
        subject.comma = comma;
        judge(faults, WL_ABOUT_COMMA, subject, wl_all_targets(request));
    }
    WL_FOR_EACH(const WlNotAnalysed, gap, facts->not_analysed, wl_span_all(facts->not_analysed)) {
        WlSubject subject = wl_subject_at(&unit, gap->place, 0);
        subject.gap = gap;
        judge(faults, WL_ABOUT_GAP, subject, wl_all_targets(request));
    }
    wl_faults_report(faults, findings);
}
