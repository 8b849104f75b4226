#include "rules/core/faults.h"

#include "rules/core/blame.h"
#include "rules/core/draft.h"
#include "rules/core/subject.h"

/* A hit on those of its targets where it has one level. */
typedef struct {
    WlHit hit;
    WlLevel level;
} GradedHit;

struct WlFaults {
    const WlCheckRequest *request;
    GArray *hits;
};

WlFaults *wl_faults_new(const WlCheckRequest *request)
{
    WlFaults *faults = g_new(WlFaults, 1);
    *faults = (WlFaults){request, g_array_new(FALSE, FALSE, sizeof(GradedHit))};
    return faults;
}

void wl_faults_free(WlFaults *faults)
{
    g_array_unref(faults->hits);
    g_free(faults);
}

WlLevel wl_level_of(WlRuleIndex rule, const WlTest *test, const WlSubject *subject)
{
    WlLevel level = test->level ? test->level(subject) : wl_rules[rule]->level;
    /* The source does not supply the values of these ways. */
    if (subject->launch && wl_way_is(subject, WL_CASE_AT_CAP | WL_CASE_GENERALISED))
        level = wl_way_is(subject, WL_CASE_AT_CAP | WL_CASE_STAND_IN) ? MIN(level, WL_LEVEL_WARNING)
                                                                      : WL_LEVEL_ADVICE;
    const gboolean promoted = (subject->request->settings->promoted & WL_BIT(rule)) != 0;
    return level == WL_LEVEL_ADVICE && promoted ? WL_LEVEL_WARNING : level;
}

WlLevel wl_least_level_shown(WlRuleIndex rule, const WlCheckSettings *settings)
{
    const gboolean was_asked_for =
        wl_rules[rule]->level == WL_LEVEL_ADVICE && !wl_rules[rule]->rises_in_range;
    return settings->advice || was_asked_for ? WL_LEVEL_ADVICE : WL_LEVEL_WARNING;
}

void wl_faults_add(WlFaults *faults, WlHit hit)
{
    WlTargetSet by_level[WL_LEVEL_ERROR + 1] = {0};
    for (WlTargetSet left = hit.targets; left; left &= left - 1) {
        const WlSubject subject = wl_subject_on(hit.subject, left);
        by_level[wl_level_of(hit.rule, hit.test, &subject)] |= subject.target_bit;
    }
    for (WlLevel level = 0; level <= WL_LEVEL_ERROR; level++) {
        if (!by_level[level])
            continue;
        GradedHit graded = {hit, level};
        graded.hit.targets = by_level[level];
        graded.hit.subject = wl_subject_on(hit.subject, by_level[level]);
        g_array_append_val(faults->hits, graded);
    }
}

static WlString kernel_name(const WlSubject *subject)
{
    if (subject->launch)
        return subject->way->kernel_name;
    return subject->kernel ? subject->kernel->name : 0;
}

WlTargetSet wl_faults_of_launches(const WlFaults *faults, WlRuleIndex rule, WlString kernel)
{
    WlTargetSet targets = 0;
    WL_FOR_EACH(const GradedHit, graded, faults->hits, wl_span_all(faults->hits)) {
        const WlHit *hit = &graded->hit;
        if (hit->rule == rule && hit->subject.launch && kernel_name(&hit->subject) == kernel)
            targets |= hit->targets;
    }
    return targets;
}

gboolean wl_is_suppressed_at(const WlSubject *subject, WlRuleIndex rule, WlPlace place)
{
    const WlCheckRequest *request = subject->request;
    return request->is_suppressed && place.line &&
           request->is_suppressed(request->data, wl_rules[rule]->id, wl_text(subject, place.file),
                                  place.line);
}

static gboolean is_suppressed(const WlHit *hit)
{
    const WlSubject *subject = &hit->subject;
    if (wl_is_suppressed_at(subject, hit->rule, subject->place))
        return TRUE;
    for (guint i = 0; subject->launch && i < 2; i++) {
        const WlPlace place = i ? subject->launch->written : subject->launch->place;
        if (!wl_same_place(place, subject->place) && wl_is_suppressed_at(subject, hit->rule, place))
            return TRUE;
    }
    WL_FOR_EACH(const WlStep, call, subject->facts->steps, subject->calls)
        if (wl_is_suppressed_at(subject, hit->rule, call->place))
            return TRUE;
    return FALSE;
}

static void add_target_names(GPtrArray *names, const WlUnit *unit, WlTargetSet targets)
{
    for (guint i = 0; i < unit->targets->len; i++)
        if (targets & WL_BIT(i))
            g_ptr_array_add(names, g_strdup(g_array_index(unit->targets, WlTarget, i).name));
}

static const char *phrase_targets(WlDraft *draft, const WlUnit *unit, WlTargetSet targets)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    add_target_names(names, unit, targets);
    return wl_phrase_list(draft, names);
}

static void note_targets(WlDraft *draft, const WlSubject *subject, const char *message,
                         WlTargetSet failing, WlTargetSet passing)
{
    const WlUnit *unit = subject->request->unit;
    const gboolean names_target = strstr(message, subject->target->name) != NULL;
    if (wl_targets_are_default(subject->request)) {
        if (names_target)
            wl_note(draft, subject->place,
                    "no target was named, and this goes wrong on every capability from 7.5 on");
    } else if (passing) {
        wl_note(draft, subject->place, "fails on %s; passes on %s",
                phrase_targets(draft, unit, failing), phrase_targets(draft, unit, passing));
    } else if (names_target && failing != subject->target_bit) {
        wl_note(draft, subject->place, "fails on %s", phrase_targets(draft, unit, failing));
    }
}

static void note_kernels(WlDraft *draft, const GPtrArray *hits, const char *message)
{
    const WlSubject *first = &((const WlHit *)hits->pdata[0])->subject;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < hits->len; i++) {
        const WlString name = kernel_name(&((const WlHit *)hits->pdata[i])->subject);
        if (name && g_hash_table_add(seen, GUINT_TO_POINTER(name)))
            g_ptr_array_add(names, (gpointer)wl_text(first, name));
    }
    if (names->len > 1)
        wl_note(draft, first->place, "for %s", wl_phrase_list(draft, names));
    else if (names->len == 1 && strchr(names->pdata[0], '<') && !strstr(message, names->pdata[0]))
        wl_note(draft, first->place, "for %s", (const char *)names->pdata[0]);
}

/* A fault in a kernel's own text is one, whichever launch shows it. */
static guint ordinal_of(const WlSubject *subject)
{
    const WlLaunch *launch = subject->launch;
    return launch && wl_same_place(launch->place, subject->place) ? launch->ordinal : 0;
}

/* Worded for the first of `hits`. The targets of `excused` do not pass, whether or not they fail.
 */
static WlFinding *finding_of(const GPtrArray *hits, WlLevel level, WlTargetSet excused)
{
    WlTargetSet failing = 0;
    for (guint i = 0; i < hits->len; i++)
        failing |= ((const WlHit *)hits->pdata[i])->targets;

    const WlHit *hit = hits->pdata[0];
    const WlSubject *subject = &hit->subject;
    const WlTargetSet all = wl_all_targets(subject->request);
    const WlPlace place = subject->place;
    WlFinding *finding =
        wl_finding_new(wl_rules[hit->rule]->id, level, wl_text(subject, place.file), place.line,
                       place.column, NULL);
    finding->ordinal = ordinal_of(subject);
    finding->function = subject->function ? g_strdup(wl_text(subject, subject->function)) : NULL;
    add_target_names(finding->targets, subject->request->unit,
                     wl_targets_are_default(subject->request) ? all : failing);

    finding->passes_elsewhere = (all & ~failing & ~excused) != 0;

    WlDraft *draft = wl_draft_new(subject, finding);
    hit->test->explain(subject, draft);
    const WlStep *call = wl_blamed_call(subject, finding, wl_draft_evidence(draft));
    if (call)
        finding->caller = (WlLocation){g_strdup(wl_text(subject, call->place.file)),
                                       call->place.line, call->place.column};
    if (subject->launch && !wl_same_place(subject->launch->written, subject->launch->place))
        wl_note(draft, subject->launch->written, "the launch itself is here");
    wl_note_steps(draft, subject->calls);
    note_kernels(draft, hits, finding->message);
    note_targets(draft, subject, finding->message, failing, all & ~failing & ~excused);
    wl_draft_finish(draft);
    return finding;
}

static int compare(guint64 a, guint64 b)
{
    return (a > b) - (a < b);
}

static int by_fault(const WlHit *a, const WlHit *b)
{
    const WlPlace *left = &a->subject.place, *right = &b->subject.place;
    int order = compare(a->rule, b->rule);
    order = order ? order : compare(left->file, right->file);
    order = order ? order : compare(left->line, right->line);
    order = order ? order : compare(left->column, right->column);
    return order ? order : compare(ordinal_of(&a->subject), ordinal_of(&b->subject));
}

static int by_fault_and_target(gconstpointer a, gconstpointer b)
{
    const WlHit *left = &((const GradedHit *)a)->hit, *right = &((const GradedHit *)b)->hit;
    const int order = by_fault(left, right);
    return order ? order : compare(left->subject.target_bit, right->subject.target_bit);
}

/* Default targets are guesses, so a level must be reached on the first and on all the others. */
static gboolean reaches_level(const WlFaults *faults, WlSpan span, WlLevel level)
{
    WlTargetSet failing = 0, excused = 0;
    gboolean is_given = FALSE;
    WL_FOR_EACH(const GradedHit, graded, faults->hits, span) {
        is_given |= graded->level == level;
        failing |= graded->level >= level ? graded->hit.targets : 0;
        excused |= graded->hit.excused;
    }
    if (!is_given || !wl_targets_are_default(faults->request))
        return is_given;
    return (failing & WL_BIT(0)) && (failing | excused) == wl_all_targets(faults->request);
}

/* Words the finding for each hit, as long as each has a call to blame. */
static void add_callers(WlFinding *finding, const GPtrArray *hits, WlTargetSet excused)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    for (guint i = 0; finding->caller.file && i < hits->len; i++) {
        g_ptr_array_set_size(one, 0);
        g_ptr_array_add(one, hits->pdata[i]);
        g_autoptr(WlFinding) wording = finding_of(one, finding->level, excused);
        if (!wording->caller.file) {
            g_ptr_array_set_size(finding->by_caller, 0);
            break;
        }
        wl_finding_add_caller(finding, g_steal_pointer(&wording));
    }
}

/* NULL if every hit that reaches `level` is suppressed. */
static WlFinding *finding_at_level(const WlFaults *faults, WlSpan span, WlLevel level,
                                   gboolean is_shown)
{
    g_autoptr(GPtrArray) hits = g_ptr_array_new();
    WlTargetSet excused = 0;
    WL_FOR_EACH(GradedHit, graded, faults->hits, span) {
        if (is_suppressed(&graded->hit))
            continue;
        excused |= graded->hit.excused | graded->hit.targets;
        if (graded->level >= level)
            g_ptr_array_add(hits, &graded->hit);
    }
    if (hits->len == 0 || !is_shown)
        return NULL;
    WlFinding *finding = finding_of(hits, level, excused);
    add_callers(finding, hits, excused);
    return finding;
}

/* Comments are consulted for hidden advice too, so that they do not count as unused. */
static void report_fault(const WlFaults *faults, WlSpan span, GPtrArray *findings)
{
    const GradedHit *first = wl_span_row(faults->hits, span, 0);
    const WlLevel least = wl_least_level_shown(first->hit.rule, faults->request->settings);
    WlFinding *finding = NULL;
    for (int level = WL_LEVEL_ERROR; level >= WL_LEVEL_ADVICE && !finding; level--)
        if (reaches_level(faults, span, level))
            finding = finding_at_level(faults, span, level, level >= (int)least);
    if (finding)
        g_ptr_array_add(findings, finding);
}

void wl_faults_report(const WlFaults *faults, GPtrArray *findings)
{
    g_array_sort(faults->hits, by_fault_and_target);
    const GradedHit *hits = (const GradedHit *)faults->hits->data;
    for (guint first = 0, end = 0; first < faults->hits->len; first = end) {
        while (end < faults->hits->len && by_fault(&hits[first].hit, &hits[end].hit) == 0)
            end++;
        report_fault(faults, (WlSpan){first, end - first}, findings);
    }
}
