/* The output of `warplint report`. */
#pragma once

#include "report/selection.h"
#include "report/table.h"

void wl_print_report_json(GString *out, const WlResults *results, const WlSelection *selection);

/* Where no target was named, the tables show only the most capable one. */
void wl_print_report_tables(const WlPage *page, const WlResults *results,
                            const WlSelection *selection);

/* One table over `units`, which holds WlRows: the ten launches most worth a look, if there are any;
 * or all rows, by any key but the file. */
void wl_print_notable_launches(const WlPage *page, const GPtrArray *units);
void wl_print_sorted_rows(const WlPage *page, const GPtrArray *units, WlSortKey key);

/* How many of a unit's targets are worth showing to a person. */
guint wl_shown_targets(const WlUnit *unit);

/* A table of WlKernelRows, or of WlLaunchRows, of `rows`. */
void wl_print_kernel_table(const WlPage *page, const WlRows *rows, const GPtrArray *shown);
void wl_print_launch_table(const WlPage *page, const WlRows *rows, const GPtrArray *shown);

/* `256` or `16x16`; if a dimension is not constant, the range of `total`. */
WlFigure wl_shape_figure(const WlRange dimensions[3], WlRange total);

/* `?` for WL_UNKNOWN. */
WlFigure wl_size_figure(gint64 size);

#define WL_KERNEL_NOT_RUN                                                                          \
    "the kernel was not run in full under this launch, so it may hide races and overruns"
