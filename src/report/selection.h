/* Which rows a report shows, and in what order. */
#pragma once

#include "driver/rows.h"

typedef enum {
    WL_SORT_FILE,
    WL_SORT_OCCUPANCY, /* the lowest first */
    WL_SORT_SHARED,    /* these three: the largest first */
    WL_SORT_LOCAL,
    WL_SORT_REGISTERS,
} WlSortKey;

/* Zeroed, it takes every row, by file. A row is taken if one of its targets meets a bound. */
typedef struct {
    const char *kernel;   /* a PCRE2 pattern for the name, or NULL */
    double max_occupancy; /* a fraction; 0 for any */
    gint64 min_local;
    WlSortKey sort;
} WlSelection;

/* wl_rows_new(), less what `selection` leaves out. */
WlRows *wl_rows_select(const WlUnitResult *result, guint most_targets,
                       const WlSelection *selection);

static inline gboolean wl_selection_filters(const WlSelection *selection)
{
    return selection->kernel || selection->max_occupancy > 0 || selection->min_local > 0;
}
