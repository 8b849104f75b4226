/* From a unit's facts to findings. */
#pragma once

#include "facts/facts.h"
#include "project/coverage_kinds.h"
#include "project/rule_settings.h"
#include "project/unit.h"
#include "rules/core/finding.h"
#include "text/sources.h"

/* What a rule's page in rules/ says. */
typedef struct {
    const char *id;
    WlLevel level;
    const char *summary; /* one line */
    const char *page;    /* Markdown */
} WlRuleInfo;

guint wl_rule_count(void);
const WlRuleInfo *wl_rule_at(guint index);

/* The rule's index, or -1. */
int wl_rule_find(const char *id);

/* For wl_project_new(). Its rules are in the order of wl_rule_at(). */
const WlRuleCatalogue *wl_rule_catalogue(void);

/* Every error and warning, with the default thresholds. */
WlCheckSettings wl_check_settings_default(void);

typedef struct {
    const WlFacts *facts;
    const WlUnit *unit; /* the facts' target sets index its targets */
    const WlCheckSettings *settings;
    /* Asked about a finding's place and each call on the way to it, only where the rule would fire.
     */
    gboolean (*is_suppressed)(gpointer data, const char *rule, const char *file, guint line);
    WlSources *sources; /* the files as they were analysed; may be NULL */
    gpointer data;
    const GPtrArray *files; /* the paths of the unit and its headers; may be NULL */
    /* Told how far each launch was checked, and why no further; may be NULL. It takes `reason`,
     * which is NULL for WL_COVERAGE_FULL. */
    void (*cover)(gpointer data, const WlLaunch *launch, WlCoverageKind kind, char *reason);
} WlCheckRequest;

/* Appends WlFindings, one per fault, whatever the targets and instantiations. Where the unit's
 * targets are WL_TARGETS_DEFAULT, only faults of every one of them, worded for the first. */
void wl_check(const WlCheckRequest *request, GPtrArray *findings);

/* Sorts the findings of many units by place, and merges those of a header that they share. */
void wl_findings_merge(GPtrArray *findings);
