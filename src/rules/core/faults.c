#include "rules/core/faults.h"

#include "rules/core/draft.h"
#include "rules/core/subject.h"

struct WlFaults {
    const WlCheckRequest *request;
    GArray *hits;
};

WlFaults *wl_faults_new(const WlCheckRequest *request)
{
    WlFaults *faults = g_new(WlFaults, 1);
    *faults = (WlFaults){request, g_array_new(FALSE, FALSE, sizeof(WlHit))};
    return faults;
}

void wl_faults_free(WlFaults *faults)
{
    g_array_unref(faults->hits);
    g_free(faults);
}

void wl_faults_add(WlFaults *faults, WlHit hit)
{
    if (!hit.targets)
        return;
    hit.subject = wl_subject_on(hit.subject, hit.targets);
    g_array_append_val(faults->hits, hit);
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
    WL_FOR_EACH(const WlHit, hit, faults->hits, wl_span_all(faults->hits))
        if (hit->rule == rule && hit->subject.launch && kernel_name(&hit->subject) == kernel)
            targets |= hit->targets;
    return targets;
}

static gboolean suppressed_at(const WlHit *hit, WlPlace place)
{
    const WlCheckRequest *request = hit->subject.request;
    return request->is_suppressed && place.line &&
           request->is_suppressed(request->data, wl_rules[hit->rule]->id,
                                  wl_text(&hit->subject, place.file), place.line);
}

static gboolean is_suppressed(const WlHit *hit)
{
    const WlSubject *subject = &hit->subject;
    if (suppressed_at(hit, subject->place))
        return TRUE;
    if (subject->launch && !wl_same_place(subject->launch->written, subject->place) &&
        suppressed_at(hit, subject->launch->written))
        return TRUE;
    WL_FOR_EACH(const WlStep, call, subject->facts->steps, subject->calls)
        if (suppressed_at(hit, call->place))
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

static WlLevel level_of(const WlHit *hit)
{
    const WlLevel level = wl_rules[hit->rule]->level;
    const gboolean promoted = (hit->subject.request->settings->promoted & WL_BIT(hit->rule)) != 0;
    return level == WL_LEVEL_ADVICE && promoted ? WL_LEVEL_WARNING : level;
}

/* Worded for the first of `hits`. */
static WlFinding *finding_of(const GPtrArray *hits)
{
    WlTargetSet failing = 0, excused = 0;
    for (guint i = 0; i < hits->len; i++) {
        failing |= ((const WlHit *)hits->pdata[i])->targets;
        excused |= ((const WlHit *)hits->pdata[i])->excused;
    }

    const WlHit *hit = hits->pdata[0];
    const WlSubject *subject = &hit->subject;
    const WlTargetSet all = wl_all_targets(subject->request);
    const WlPlace place = subject->place;
    WlFinding *finding =
        wl_finding_new(wl_rules[hit->rule]->id, level_of(hit), wl_text(subject, place.file),
                       place.line, place.column, NULL);
    finding->function = subject->function ? g_strdup(wl_text(subject, subject->function)) : NULL;
    add_target_names(finding->targets, subject->request->unit,
                     wl_targets_are_default(subject->request) ? all : failing);

    WlDraft *draft = wl_draft_new(subject, finding);
    hit->test->explain(subject, draft);
    if (subject->launch && !wl_same_place(subject->launch->written, place))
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
    return order ? order : compare(left->column, right->column);
}

static int by_fault_and_target(gconstpointer a, gconstpointer b)
{
    const WlHit *left = a, *right = b;
    const int order = by_fault(left, right);
    return order ? order : compare(left->subject.target_bit, right->subject.target_bit);
}

static void report_fault(const WlFaults *faults, WlSpan span, GPtrArray *findings)
{
    WlTargetSet wrong = 0;
    WL_FOR_EACH(const WlHit, hit, faults->hits, span)
        wrong |= hit->targets | hit->excused;
    const WlHit *first = wl_span_row(faults->hits, span, 0);
    if (wl_targets_are_default(faults->request) &&
        (wrong != wl_all_targets(faults->request) || first->subject.target_bit != WL_BIT(0)))
        return;

    g_autoptr(GPtrArray) hits = g_ptr_array_new();
    WL_FOR_EACH(WlHit, hit, faults->hits, span)
        if (!is_suppressed(hit))
            g_ptr_array_add(hits, hit);
    if (hits->len)
        g_ptr_array_add(findings, finding_of(hits));
}

void wl_faults_report(const WlFaults *faults, GPtrArray *findings)
{
    g_array_sort(faults->hits, by_fault_and_target);
    const WlHit *hits = (const WlHit *)faults->hits->data;
    for (guint first = 0, end = 0; first < faults->hits->len; first = end) {
        while (end < faults->hits->len && by_fault(&hits[first], &hits[end]) == 0)
            end++;
        report_fault(faults, (WlSpan){first, end - first}, findings);
    }
}
