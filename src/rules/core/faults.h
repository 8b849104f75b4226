/* Collects what the rules hit, and makes one finding of all hits of one rule at one place. */
#pragma once

#include "rules/core/rule.h"

typedef struct {
    WlRuleIndex rule;
    const WlTest *test;
    WlSubject subject;
    WlTargetSet targets;
    WlTargetSet excused; /* neither fail by this rule nor pass: another error stops them */
} WlHit;

/* The level of a subject on which `test` fires, after any promotion by --enable. */
WlLevel wl_level_of(WlRuleIndex rule, const WlTest *test, const WlSubject *subject);

/* A rule's findings below this level are hidden. */
WlLevel wl_least_level_shown(WlRuleIndex rule, const WlCheckSettings *settings);

/* For a rule whose findings stand for several places. Asking marks the comment as used. */
gboolean wl_is_suppressed_at(const WlSubject *subject, WlRuleIndex rule, WlPlace place);

typedef struct WlFaults WlFaults;

WlFaults *wl_faults_new(const WlCheckRequest *request);
void wl_faults_free(WlFaults *faults);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlFaults, wl_faults_free)

/* Ignores a hit with no targets. */
void wl_faults_add(WlFaults *faults, WlHit hit);

/* The targets on which `rule` was hit by a launch of `kernel`. */
WlTargetSet wl_faults_of_launches(const WlFaults *faults, WlRuleIndex rule, WlString kernel);

/* Appends a WlFinding for each fault that is not suppressed. */
void wl_faults_report(const WlFaults *faults, GPtrArray *findings);
