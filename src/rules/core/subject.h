/* Tries one subject on many targets. */
#pragma once

#include "rules/core/rule.h"

WlTargetSet wl_all_targets(const WlCheckRequest *request);

/* Whether only what goes wrong on every target is reported. */
gboolean wl_targets_are_default(const WlCheckRequest *request);

/* A subject with no target yet, in the same unit as `unit`. */
WlSubject wl_subject_at(const WlSubject *unit, WlPlace place, WlString function);

/* The subject on the first of `targets`, which must not be empty. */
WlSubject wl_subject_on(WlSubject subject, WlTargetSet targets);

/* Those of `targets` on which `holds` does, or all of them if it is NULL. */
WlTargetSet wl_targets_where(gboolean (*holds)(const WlSubject *), WlSubject subject,
                             WlTargetSet targets);

/* NULL if the rule has no such test. */
const WlTest *wl_rule_test(WlRuleIndex rule, WlAbout about);
