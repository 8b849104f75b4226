/* What the analysis is asked about. */
#pragma once

#include "base/memo.h"
#include "hardware/target.h"
#include "ir/translation.h"

/* The values that the configuration gives every input whose name matches. */
typedef struct {
    gint64 min, max;
    char pattern[112]; /* `*` and `?` are wildcards */
} WlNamedRange;

typedef struct {
    const WlTranslation *unit;
    /* Units of the same program that define what `unit` calls or launches, or that call into it.
     * The unit's own definitions win, and a symbol that two others define is unknown. Only launches
     * that are written in `unit` give facts. */
    const WlTranslation *const *others;
    /* By other; may be NULL. Its device code is left out, whether or not it was parsed. */
    const gboolean *is_host_only;
    guint other_count;
    /* Base names of kernels that a file which is not among these names, and may opt in. May be
     * NULL. */
    const char *const *named_elsewhere;
    /* Base names of functions that may have callers which are not among these. May be NULL. */
    const char *const *called_elsewhere;
    const WlTarget *targets;
    guint target_count;
    const WlNamedRange *ranges; /* of several that match, a plain name wins, or else the last */
    guint range_count;
    gboolean *matched_ranges; /* by range; the analysis sets it for itself */
    WlMemo *memo; /* what like analyses have worked out, which only saves time; may be NULL */
    guint max_registers; /* -maxrregcount, or 0 */
    gboolean device_debug, relocatable, per_thread_stream;
} WlAnalysisRequest;
