/* A launch's verdicts are a table of its ways by the rules, with a set of targets in each cell.
 * The rules fill it, and each later step can only strike targets out. */
#include "rules/core/launches.h"

#include "rules/core/launch_coverage.h"
#include "rules/core/subject.h"
#include "rules/core/verdict.h"

typedef struct {
    WlSubject subject;
    WlTargetSet fires[WL_RULE_COUNT];
    WlRuleSet errors, warnings; /* the rules that reach these levels */
    WlRuleSet unproven;         /* those that would reach one, but for a proof */
} Way;

typedef struct {
    const WlSubject *unit;
    GArray *ways; /* of the launch at hand */
    /* For each performance rule, once it is needed: a dispatch to where one of its arms passes. */
    GHashTable *passing_arms[WL_RULE_COUNT];
} Judge;

#define FOR_EACH_WAY(way, judge) WL_FOR_EACH(Way, way, (judge)->ways, wl_span_all((judge)->ways))

static gboolean may_be_error(WlRuleIndex rule)
{
    return wl_rules[rule]->level == WL_LEVEL_ERROR || wl_rules[rule]->rises_in_range;
}

static gboolean is_enabled(const Judge *judge, WlRuleIndex rule)
{
    return (judge->unit->request->settings->enabled & WL_BIT(rule)) != 0;
}

/* A number in the launch itself that no target takes is wrong on any path, and so on any target. */
static gboolean is_written_wrong(WlRuleIndex rule, const WlSubject *subject)
{
    const WlRule *r = wl_rules[rule];
    const guint32 operands = r->rests_on ? r->rests_on(subject) : 0;
    return r->is_always_wrong && r->is_always_wrong(subject) &&
           (subject->way->literal & operands) == operands;
}

/* Whether the values at fault surely reach the launch, if the rule asks for that. */
static gboolean is_proven(WlRuleIndex rule, const WlSubject *subject)
{
    const WlRule *r = wl_rules[rule];
    const WlCase *way = subject->way;
    const guint32 operands = r->rests_on ? r->rests_on(subject) : 0;
    const gboolean is_always_wrong = r->is_always_wrong && r->is_always_wrong(subject);
    if (is_written_wrong(rule, subject))
        return TRUE;
    /* A template's callers may keep its own constants away from the launch. */
    if (way->flags & WL_CASE_UNREACHED &&
        (!is_always_wrong || strchr(wl_text(subject, subject->function), '<')))
        return FALSE;
    const WlLevel level = subject->verdict ? subject->verdict->level : r->level;
    /* Only a call that may be a check takes away a warning's counter-example. */
    const gboolean is_doubted = way->doubted & operands &&
                                (!subject->verdict || level == WL_LEVEL_ERROR || way->doubt.line);
    return (!r->rests_on && level != WL_LEVEL_ERROR) ||
           (subject->verdict && level == WL_LEVEL_ADVICE) ||
           (way->flags & WL_CASE_FEASIBLE && !is_doubted);
}

static WlSubject subject_of(const WlSubject *unit, const WlLaunch *launch, const WlCase *way)
{
    WlSubject subject = wl_subject_at(unit, launch->place, launch->function);
    subject.launch = launch;
    subject.way = way;
    subject.calls = way->calls;
    subject.kernel = wl_facts_kernel(unit->facts, way->kernel);
    return subject;
}

/* With default targets, only what the first shows is ever reported. */
static WlTargetSet reported_targets(const WlCheckRequest *request)
{
    return wl_targets_are_default(request) ? WL_BIT(0) : G_MAXUINT64;
}

static void mark(Way *way, WlRuleIndex rule, const WlTest *test, WlSubject subject,
                 WlTargetSet targets)
{
    if (!targets)
        return;
    subject = wl_subject_on(subject, targets);
    if (wl_rules[rule]->upholds && !wl_rules[rule]->upholds(&subject))
        return;
    const WlLevel level = wl_level_of(rule, test, &subject);
    if (!is_proven(rule, &subject)) {
        if (level >= WL_LEVEL_WARNING && targets & reported_targets(subject.request))
            way->unproven |= WL_BIT(rule);
        return;
    }
    way->fires[rule] = is_written_wrong(rule, &subject) ? wl_all_targets(subject.request) : targets;
    way->errors |= level == WL_LEVEL_ERROR ? WL_BIT(rule) : 0;
    way->warnings |= level >= WL_LEVEL_WARNING ? WL_BIT(rule) : 0;
}

/* A way whose values the source does not supply is only there for some of the rules. */
static gboolean is_judged(WlRuleIndex rule, const WlCase *way)
{
    return !(way->flags & WL_CASE_GENERALISED) &&
           (!(way->flags & WL_CASE_AT_CAP) || may_be_error(rule));
}

/* Errors run even if disabled, since the launch cannot run all the same. */
static void run_rules(const Judge *judge, Way *way)
{
    const WlCase *row = way->subject.way;
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++) {
        const WlTest *test = wl_rule_test(rule, WL_ABOUT_LAUNCH);
        if (test && is_judged(rule, row) && (may_be_error(rule) || is_enabled(judge, rule)))
            mark(way, rule, test, way->subject,
                 wl_targets_where(test->fires, way->subject, row->targets));
    }
    WL_FOR_EACH(const WlVerdict, verdict, judge->unit->facts->verdicts, row->verdicts)
        if (verdict->level == WL_LEVEL_ERROR || is_enabled(judge, verdict->rule))
            mark(way, verdict->rule, &wl_verdict_test, wl_subject_of_verdict(way->subject, verdict),
                 row->targets & wl_all_targets(judge->unit->request));
}

static void strike(Way *way, WlRuleSet rules, WlTargetSet targets)
{
    for (; rules; rules &= rules - 1)
        way->fires[__builtin_ctzll(rules)] &= ~targets;
}

/* Advice that may stay hidden replaces nothing that would be shown. */
static WlRuleSet symptoms_of(const Way *way, WlRuleIndex rule)
{
    const gboolean may_be_hidden =
        !(way->warnings & WL_BIT(rule)) && wl_rules[rule]->level != WL_LEVEL_ADVICE;
    return may_be_hidden ? 0 : wl_rules[rule]->replaces;
}

static void replace_symptoms_of_way(const Judge *judge, Way *way)
{
    const Way before = *way;
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++)
        if (before.fires[rule] && is_enabled(judge, rule) && !wl_rules[rule]->has_shape)
            strike(way, symptoms_of(way, rule), before.fires[rule]);
}

static WlTargetSet broken_targets(const Way *way)
{
    WlTargetSet broken = 0;
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++)
        if (way->errors & WL_BIT(rule))
            broken |= way->fires[rule];
    return broken;
}

static WlTargetSet broken_on_any_way(const Judge *judge)
{
    WlTargetSet broken = 0;
    FOR_EACH_WAY(way, judge)
    broken |= broken_targets(way);
    return broken;
}

static WlTargetSet fires_on_any_way(const Judge *judge, WlRuleIndex rule)
{
    WlTargetSet fires = 0;
    FOR_EACH_WAY(way, judge)
    fires |= way->fires[rule];
    return fires;
}

static gboolean same_path(const WlSubject *a, const WlSubject *b)
{
    if (a->way->kernel_name != b->way->kernel_name || a->calls.count != b->calls.count)
        return FALSE;
    for (guint i = 0; i < a->calls.count; i++) {
        const WlStep *left = wl_span_row(a->facts->steps, a->calls, i);
        const WlStep *right = wl_span_row(a->facts->steps, b->calls, i);
        if (!wl_same_place(left->place, right->place))
            return FALSE;
    }
    return TRUE;
}

/* The program may well take such a path only on the targets where it works. One path is several
 * ways where its figures differ between targets. */
static void excuse_paths_by_capability(const Judge *judge)
{
    FOR_EACH_WAY(way, judge)
    {
        if (!wl_way_is(&way->subject, WL_CASE_MAYBE_BY_CAPABILITY) || !broken_targets(way))
            continue;
        WlTargetSet broken = 0;
        FOR_EACH_WAY(other, judge)
        if (same_path(&way->subject, &other->subject))
            broken |= broken_targets(other);
        if (broken == wl_all_targets(judge->unit->request))
            continue;
        if (broken_targets(way) & reported_targets(judge->unit->request))
            way->unproven |= way->errors;
        strike(way, way->errors, G_MAXUINT64);
    }
}

static gboolean has_fault_in_kernel(const Way *way)
{
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++)
        if (way->fires[rule] && wl_rules[rule]->runs_kernel)
            return TRUE;
    return FALSE;
}

/* The host picks a block for each GPU, and the kernel is compiled to match. So a block that does
 * not suit this target's kernel is another GPU's, if one of the others does suit it. */
static void excuse_blocks_of_other_gpus(const Judge *judge)
{
    FOR_EACH_WAY(way, judge)
    {
        if (!wl_way_is(&way->subject, WL_CASE_SIZED_BY_CAPABILITY) || !has_fault_in_kernel(way))
            continue;
        FOR_EACH_WAY(other, judge)
        {
            if (!wl_way_is(&other->subject, WL_CASE_KERNEL_RUN) ||
                !same_path(&way->subject, &other->subject) ||
                other->subject.way->threads.range.max == way->subject.way->threads.range.max)
                continue;
            for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++)
                if (wl_rules[rule]->runs_kernel && !other->fires[rule])
                    way->fires[rule] &= ~other->subject.way->targets;
        }
    }
}

static WlTargetSet lacking_shape(WlRuleIndex rule, const WlSubject *subject)
{
    const WlTargetSet targets = subject->way->targets;
    return targets & ~wl_targets_where(wl_rules[rule]->has_shape, *subject, targets);
}

static GHashTable *find_passing_arms(const WlSubject *unit, WlRuleIndex rule)
{
    const WlFacts *facts = unit->facts;
    GHashTable *arms = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, way, facts->cases, launch->cases) {
            if (!way->dispatch || way->flags & (WL_CASE_UNREACHED | WL_CASE_GENERALISED))
                continue;
            WlTargetSet *passing = g_hash_table_lookup(arms, GUINT_TO_POINTER(way->dispatch));
            if (!passing) {
                passing = g_new0(WlTargetSet, 1);
                g_hash_table_insert(arms, GUINT_TO_POINTER(way->dispatch), passing);
            }
            const WlSubject subject = subject_of(unit, launch, way);
            *passing |= lacking_shape(rule, &subject);
        }
    }
    return arms;
}

static WlTargetSet passing_in_dispatch(Judge *judge, WlRuleIndex rule, guint32 dispatch)
{
    if (!dispatch)
        return 0;
    if (!judge->passing_arms[rule])
        judge->passing_arms[rule] = find_passing_arms(judge->unit, rule);
    return *(WlTargetSet *)g_hash_table_lookup(judge->passing_arms[rule],
                                               GUINT_TO_POINTER(dispatch));
}

static void demand_shape_on_every_path(Judge *judge, WlRuleIndex rule)
{
    FOR_EACH_WAY(other, judge)
    {
        const WlTargetSet passing = lacking_shape(rule, &other->subject);
        if (!passing || wl_way_is(&other->subject, WL_CASE_UNREACHED | WL_CASE_GENERALISED))
            continue;
        FOR_EACH_WAY(way, judge)
        if (!wl_rules[rule]->per_region ||
            wl_same_place(way->subject.way->region, other->subject.way->region))
            way->fires[rule] &= ~passing;
    }
    FOR_EACH_WAY(way, judge)
    if (way->fires[rule])
        way->fires[rule] &= ~passing_in_dispatch(judge, rule, way->subject.way->dispatch);
}

static void quieten_performance_rules(Judge *judge, gboolean cannot_run)
{
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++) {
        if (!wl_rules[rule]->has_shape || !fires_on_any_way(judge, rule))
            continue;
        FOR_EACH_WAY(way, judge) if (cannot_run) way->fires[rule] = 0;
        demand_shape_on_every_path(judge, rule);
    }
}

/* An error stands even if another way of the launch has what could be its cause. */
static void replace_lesser_symptoms(const Judge *judge, WlTargetSet reported)
{
    WlRuleSet symptoms = 0;
    FOR_EACH_WAY(way, judge)
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++)
        if (way->fires[rule] & reported && is_enabled(judge, rule))
            symptoms |= symptoms_of(way, rule);
    FOR_EACH_WAY(way, judge)
    strike(way, symptoms & ~way->errors, G_MAXUINT64);
}

static void add_hits(const Judge *judge, WlTargetSet broken, WlFaults *faults)
{
    /* A target on which the kernel was not run neither fails nor passes. */
    WlTargetSet not_run = 0;
    FOR_EACH_WAY(way, judge)
    if (!wl_way_is(&way->subject, WL_CASE_KERNEL_RUN | WL_CASE_AT_CAP | WL_CASE_GENERALISED))
        not_run |= way->subject.way->targets;
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++) {
        const WlTest *test = wl_rule_test(rule, WL_ABOUT_LAUNCH);
        if (!test || !test->explain || !is_enabled(judge, rule))
            continue;
        FOR_EACH_WAY(way, judge)
        wl_faults_add(faults, (WlHit){rule, test, way->subject, way->fires[rule], broken});
    }
    FOR_EACH_WAY(way, judge)
    WL_FOR_EACH(const WlVerdict, verdict, judge->unit->facts->verdicts, way->subject.way->verdicts)
        if (is_enabled(judge, verdict->rule))
            wl_faults_add(faults,
                          (WlHit){verdict->rule, &wl_verdict_test,
                                  wl_subject_of_verdict(way->subject, verdict),
                                  way->fires[verdict->rule],
                                  broken | (wl_rules[verdict->rule]->runs_kernel ? not_run : 0)});
}

/* A launch that is known to fail needs no second doubt, and nor does a fault that a comment
 * accepts.
 */
static WlSuspicion find_suspicion(const Judge *judge, WlTargetSet reported)
{
    if (broken_on_any_way(judge) & reported)
        return (WlSuspicion){0};
    FOR_EACH_WAY(way, judge)
    for (WlRuleIndex rule = 0; way->unproven && rule < WL_RULE_COUNT; rule++)
        if (way->unproven & WL_BIT(rule) &&
            !wl_way_is(&way->subject, WL_CASE_AT_CAP | WL_CASE_GENERALISED) &&
            is_enabled(judge, rule) && !(fires_on_any_way(judge, rule) & reported) &&
            !wl_is_suppressed_at(&way->subject, rule, way->subject.place))
            return (WlSuspicion){way->subject.way, rule};
    return (WlSuspicion){0};
}

static void judge_launch(Judge *judge, const WlLaunch *launch, WlFaults *faults)
{
    g_array_set_size(judge->ways, 0);
    WL_FOR_EACH(const WlCase, facts, judge->unit->facts->cases, launch->cases) {
        Way way = {.subject = subject_of(judge->unit, launch, facts)};
        run_rules(judge, &way);
        replace_symptoms_of_way(judge, &way);
        g_array_append_val(judge->ways, way);
    }
    excuse_paths_by_capability(judge);
    excuse_blocks_of_other_gpus(judge);

    const WlTargetSet reported = reported_targets(judge->unit->request);
    if (judge->unit->request->cover)
        wl_cover_launch(judge->unit->request, launch, find_suspicion(judge, reported));
    const WlTargetSet broken = broken_on_any_way(judge);
    quieten_performance_rules(judge, (broken & reported) != 0);
    replace_lesser_symptoms(judge, reported);
    add_hits(judge, broken, faults);
}

void wl_judge_launches(const WlSubject *unit, WlFaults *faults)
{
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Way));
    Judge judge = {.unit = unit, .ways = ways};
    GArray *launches = unit->facts->launches;
    WL_FOR_EACH(const WlLaunch, launch, launches, wl_span_all(launches))
        judge_launch(&judge, launch, faults);
    for (WlRuleIndex rule = 0; rule < WL_RULE_COUNT; rule++)
        g_clear_pointer(&judge.passing_arms[rule], g_hash_table_unref);
}
