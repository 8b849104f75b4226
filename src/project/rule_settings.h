/* The settings that choose and tune rules. A project is told which rules exist, and knows nothing
 * else about them. */
#pragma once

#include <glib.h>

/* Bit n stands for rule n of the catalogue. */
typedef guint64 WlRuleSet;

typedef struct {
    WlRuleSet enabled;  /* the rules to run */
    WlRuleSet disabled; /* those that were turned off by name */
    WlRuleSet promoted; /* the rules whose advice is reported as a warning */
    gboolean advice;    /* the advice of warning and error rules is reported too */
    gint64 spill_bytes;
    double min_occupancy;            /* a fraction */
    const char *const *check_macros; /* PCRE2 patterns of calls that check a launch; may be NULL */
} WlCheckSettings;

typedef struct {
    const char *const *ids; /* NULL ends them */
    WlRuleSet advice;
    WlCheckSettings defaults;
} WlRuleCatalogue;
