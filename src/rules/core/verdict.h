#pragma once

/* How the verdicts that rules left in the facts are reported. */

#include "rules/core/rule.h"

/* For a subject that has a `verdict`. */
extern const WlTest wl_verdict_test;
/* The first that `rule` gave on `way`, or NULL. */
const WlVerdict *wl_verdict_on(const WlFacts *facts, const WlCase *way, WlRuleIndex rule);
/* `subject`, moved to where the verdict sits. */
WlSubject wl_subject_of_verdict(WlSubject subject, const WlVerdict *verdict);
/* The notes, the stories and the cure of a verdict, without its message. */
void wl_note_verdict(const WlSubject *subject, const WlVerdict *verdict, WlDraft *draft);
