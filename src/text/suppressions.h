/* Comments that silence findings, read from each file when it is first asked about. */
#pragma once

#include "text/sources.h"

/* One id in one comment. */
typedef struct {
    char *rule; /* as written, so it may be no rule; NULL if the comment is malformed */
    WlPosition position;
    gboolean whole_file;
    guint first_line, last_line; /* of its statement; 0 if it has none */
    gboolean conditional;        /* the preprocessor may leave it out */
    gboolean calls;              /* its statement has a `(`, so it may call a function */
    gboolean used;
} WlSuppression;

typedef struct WlSuppressions WlSuppressions;

/* `sources` must outlive them. */
WlSuppressions *wl_suppressions_new(WlSources *sources);
void wl_suppressions_free(WlSuppressions *suppressions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSuppressions, wl_suppressions_free)

/* Of WlSuppression, in order; borrowed. */
const GArray *wl_suppressions_in(WlSuppressions *suppressions, const char *file);

/* Marks those that do as used. */
gboolean wl_suppressions_cover(WlSuppressions *suppressions, const char *rule, const char *file,
                               guint line);

static inline gboolean wl_suppression_spans(const WlSuppression *suppression, guint line)
{
    return suppression->whole_file ||
           (suppression->first_line <= line && line <= suppression->last_line);
}
