/* Occupancy in words, as JSON and in charts. */
#pragma once

#include "driver/rows.h"
#include "report/escape.h"
#include "report/table.h"

/* `warps+shared` */
WlFigure wl_limiters_figure(WlOccupancy occupancy);

/* `50%`, or `≤50%` if the registers of `use` are not known. */
WlFigure wl_occupancy_figure(WlOccupancy occupancy, WlBlockUse use);

/* ` 4  ≤50% shared`: blocks per SM, occupancy and limiters, aligned for a column. */
WlFigure wl_launch_occupancy_figure(const WlLaunchFigures *figures, const WlTarget *target);

/* Red for a launch that cannot run, yellow for a low occupancy. */
const char *wl_occupancy_style(WlOccupancy occupancy);

/* The nearest changes that raise the occupancy, or NULL. The caller frees it. */
char *wl_occupancy_advice(const WlTarget *target, WlBlockUse use);

/* The nearest change that raises the occupancy; NULL if there is none, or if the grid is too small
 * to gain from it. The caller frees it. */
char *wl_launch_advice(const WlLaunchFigures *figures, const WlTarget *target);

/* Adds `blocks_per_sm`, `warps_per_sm`, `occupancy`, `limited_by`, `upper_bound` and `advice`,
 * which are null or empty if `use` is NULL. */
void wl_occupancy_add_json(json_t *object, const WlTarget *target, const WlBlockUse *use);

/* Occupancy against block size, shared bytes and registers, with `use` marked. */
void wl_print_occupancy_charts(const WlPage *page, const WlTarget *target, WlBlockUse use);

/* The output of `warplint occupancy`, for the targets of `unit`. If `use` has no threads, it
 * recommends block sizes. */
void wl_print_calculation(GString *out, const WlUnit *unit, WlBlockUse use, WlFormat format,
                          const WlOutput *output);
