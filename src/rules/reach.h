/* Whether the grid reaches all that the kernel's guard admits. */
#pragma once

#include "launch/samples.h"
#include "rules/core/verdict.h"

gint64 wl_number_of(const WlLaunchCase *c, WlTerm *term);
WlTerm *wl_grid_of(const WlLaunchCase *c, guint axis);

/* The axis's guard, if the grid alone has to cover it; else NULL. */
const WlGuard *wl_plain_guard(const WlLaunchCase *c, guint axis);

/* How many items the launch reaches in one turn. */
WlTerm *wl_reach_of(const WlLaunchCase *c, guint axis);

/* Whether nothing else may do what the launch misses. The host may do a tail, but no more. */
gboolean wl_is_left_undone(WlLaunchCase *c, guint axis, gboolean is_tail);
WlVerdict *wl_report_shortfall(WlLaunchCase *c, WlLevel level, guint axis, const char *message);
void wl_note_guard(WlLaunchCase *c, WlVerdict *verdict);

/* `with n = 1001, the launch reaches 768 of 1001 elements` */
const char *wl_words_for_shortfall(WlLaunchCase *c, guint axis, const WlPath *path);

/* Inputs near `usual` for which the launch falls short, or NULL. */
const WlPath *wl_shortfall_near(WlLaunchCase *c, guint axis, WlTerm *also, WlWide usual);

/* The grid and the guard come from the same inputs, so nothing unknown relates them. */
gboolean wl_share_inputs(const WlLaunchCase *c, guint axis);

gboolean wl_is_reach_constant(const WlLaunchCase *c, guint axis);
void wl_add_count_limit(WlLaunchCase *c, guint axis, gint64 reach);
