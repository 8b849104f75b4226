/* What a run hands to the printers and to the language server. */
#pragma once

#include "driver/omissions.h"
#include "facts/facts.h"
#include "project/unit.h"
#include "rules/core/checks.h"
#include "text/suppressions.h"

typedef struct {
    const WlUnit *unit;
    /* The -D flags that were added to reach inactive code, with spaces; NULL for the unit as it is
     * built. */
    char *options;
    WlFacts *facts;      /* NULL if the unit failed */
    guint target_count;  /* the facts cover this many of the unit's targets, from the first on */
    GPtrArray *files;    /* of const char *: the unit and its headers, less the system's */
    GPtrArray *others;   /* of const WlUnit: those that it was analysed with */
    GPtrArray *checked;  /* of WlOmission: each launch of the facts, and how far it was checked */
    GPtrArray *inactive; /* of WlOmission: the launches that its preprocessor skipped */
} WlUnitResult;

typedef struct {
    GPtrArray *units;    /* of WlUnitResult, by path; those with `options` follow their unit */
    GPtrArray *findings; /* of WlFinding, merged and sorted, less what is suppressed */
    GPtrArray *failures; /* of char *: one line each, naming the file and the cause */
    GPtrArray *notes;    /* of char *: one line each, which does not fail the run */
    /* Of WlOmission: searches in other files that did not reach their end, each with its reason;
     * and each #include whose header was not found, with its name. */
    GPtrArray *cut_short, *missing_headers;
    GPtrArray *unlogged_kernels; /* of WlOmission: those with no figures from the ptxas log */
    /* Of WlOmission: sets of options that could not be checked, each at the first code that needs
     * it. */
    GPtrArray *failed_options;
    /* Of WlOmission, by place: every launch once, and the missing headers and searches above. The
     * text is NULL for WL_COVERAGE_FULL. */
    GPtrArray *coverage;
    guint files, kernels, launches, not_analysed;
    guint known;         /* findings left out because a baseline or a revision has them */
    char *tree;          /* the top of the tree, if every unit of it was analysed; else NULL */
    WlRuleSet rules_off; /* for some of the units */
    WlSources *sources;
    WlSuppressions *suppressions;
} WlResults;

WlResults *wl_results_new(void);
void wl_results_free(WlResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlResults, wl_results_free)

/* Appends a result with no facts, which `results` owns. */
WlUnitResult *wl_results_add_unit(WlResults *results, const WlUnit *unit);

/* Sorts `units`. */
void wl_results_sort(WlResults *results);

/* A file's text as it was analysed, or NULL; borrowed. */
GBytes *wl_results_source(gpointer results, const char *file);

/* Sets `files`, `kernels`, `launches` and `not_analysed`. What units share
 * counts once. */
void wl_results_count(WlResults *results);

/* Removes the findings that are in the set `known`, and counts them. */
void wl_results_drop_known(WlResults *results, GHashTable *known);
