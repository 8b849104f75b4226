#include "rules/core/verdict.h"

#include "facts/verdicts.h"
#include "rules/core/draft.h"

const WlVerdict *wl_verdict_on(const WlFacts *facts, const WlCase *way, WlRuleIndex rule)
{
    WL_FOR_EACH(const WlVerdict, verdict, facts->verdicts, way->verdicts)
        if (verdict->rule == rule)
            return verdict;
    return NULL;
}

WlSubject wl_subject_of_verdict(WlSubject subject, const WlVerdict *verdict)
{
    subject.verdict = verdict;
    if (verdict->place.line) {
        subject.place = verdict->place;
        subject.function = subject.launch ? subject.way->kernel_name : subject.function;
    }
    return subject;
}

void wl_note_verdict(const WlSubject *subject, const WlVerdict *verdict, WlDraft *draft)
{
    WL_FOR_EACH(const WlVerdictNote, note, subject->facts->verdict_notes, verdict->notes)
        (note->is_fault ? wl_note_fault : wl_note)(draft,
                                                   note->place.line ? note->place : subject->place,
                                                   "%s", wl_text(subject, note->text));
    if (verdict->traced & WL_OPERAND_GRID)
        wl_note_axes(draft, subject->way->grid);
    if (verdict->traced & WL_OPERAND_BLOCK)
        wl_note_axes(draft, subject->way->block);
    if (verdict->traced & WL_OPERAND_BYTES)
        wl_note_steps(draft, subject->way->dynamic_shared.trail);
    wl_cure(draft, "%s", wl_text(subject, verdict->cure));
}

static void explain(const WlSubject *subject, WlDraft *draft)
{
    const WlVerdict *verdict = subject->verdict;
    g_autoptr(GString) message = g_string_new(wl_text(subject, verdict->message));
    g_autofree char *line = g_strdup_printf("line %u", wl_noted_line(subject->facts, verdict));
    g_string_replace(message, WL_NOTED_LINE, line, 0);
    wl_say(draft, "%s", message->str);
    wl_note_verdict(subject, verdict, draft);
    if (subject->launch && verdict->place.line)
        wl_note(draft, subject->launch->place, "the kernel is launched here");
    if (wl_rules[verdict->rule]->fix)
        wl_rules[verdict->rule]->fix(subject, draft);
}

static WlLevel level_of(const WlSubject *subject)
{
    return subject->verdict->level;
}

const WlTest wl_verdict_test = {.explain = explain, .level = level_of};
