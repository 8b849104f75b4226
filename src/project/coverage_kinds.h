/* How far a launch was checked. Settings name these, and the coverage line counts them. */
#pragma once

#include <glib.h>

typedef enum {
    WL_COVERAGE_FULL,
    WL_COVERAGE_RUN_TIME,
    WL_COVERAGE_SIZES_ONLY,
    WL_COVERAGE_TEMPLATE,
    WL_COVERAGE_CUT_SHORT,
    WL_COVERAGE_UNPROVEN,
    /* The launches from here on were not read. */
    WL_COVERAGE_NOT_ANALYSED,
    WL_COVERAGE_OPTION,
    WL_COVERAGE_NOT_INCLUDED,
    WL_COVERAGE_INACTIVE,
    WL_COVERAGE_HIP,
    /* These are no launches. */
    WL_COVERAGE_MISSING_HEADER,
    WL_COVERAGE_SEARCH,
    WL_COVERAGE_FAILED_FILE,
    WL_COVERAGE_KINDS,
} WlCoverageKind;

/* As users write them; NULL ends the list. */
extern const char *const wl_coverage_names[WL_COVERAGE_KINDS + 1];

/* Bit n stands for the WlCoverageKind n. */
typedef guint WlCoverageSet;

/* The kinds in which a fault of a CUDA build's launch sizes may have passed. */
#define WL_COVERAGE_SHORTFALLS                                                                     \
    (((1U << WL_COVERAGE_INACTIVE) - (1U << WL_COVERAGE_TEMPLATE)) |                               \
     ((1U << WL_COVERAGE_KINDS) - (1U << WL_COVERAGE_MISSING_HEADER)))

/* Which kind stands for a launch that is read in several ways: the least thorough. But a template
 * counts as one only if no instantiation is seen. */
static inline gboolean wl_coverage_prevails(WlCoverageKind kind, WlCoverageKind other)
{
    return kind != WL_COVERAGE_TEMPLATE && (other == WL_COVERAGE_TEMPLATE || kind > other);
}
