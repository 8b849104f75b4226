#pragma once

/* The inputs from which a launch stops working, in the user's own names. */

#include "launch/launch.h"

typedef struct {
    WlTerm *quantity;
    gint64 from;      /* the least value of `quantity` that is past the threshold, or WL_UNKNOWN */
    const char *name; /* of `quantity` */
} WlThreshold;

/* Whether `term` grows with inputs that have names. A value that was lost counts if it was read
 * from memory; one that was computed may have been capped, and only counts `with_results`. */
gboolean wl_depends_on_inputs(WlLaunchCase *c, WlTerm *term, gboolean with_results);
/* Where `term` passes `most`, whether or not the host lets it. FALSE if that cannot be put in
 * words. */
gboolean wl_threshold_of(WlLaunchCase *c, WlTerm *term, gint64 most, WlThreshold *threshold);
/* `path`, with values for `inputs` that pass the host's checks and make `condition` hold; or NULL.
 * They are near `usual`. */
const WlPath *wl_inputs_where(WlLaunchCase *c, const WlPath *path, WlTerm *condition,
                              const GPtrArray *inputs, WlWide usual);
/* The same, for inputs that are all at least `least`, and are those of `condition`. */
const WlPath *wl_sizes_where(WlLaunchCase *c, WlTerm *condition, WlWide least);
/* The case's path, on which a block that is an input has a usual size along `axis` if it can. */
const WlPath *wl_with_usual_block(WlLaunchCase *c, guint axis);
/* `rows > 65,535` */
const char *wl_words_for_threshold(WlLaunchCase *c, const WlThreshold *threshold);
/* Adds a row for the running rule. `site` is in the kernel, or WL_AT_LAUNCH. */
WlInputLimit *wl_add_limit(WlLaunchCase *c, const WlThreshold *threshold, const char *condition,
                           const char *effect, WlSite site);

/* magnitude.c */

/* About `factor` times the product `inputs`. */
typedef struct {
    double factor;
    WlTerm *inputs;
} WlMagnitude;

/* The parts of a bound term that grow fastest with the inputs, for the last thread of the last
 * block. Gives how many there are; the product of a constant term is 1. */
guint wl_magnitudes_of(WlLaunchCase *c, WlTerm *term, WlMagnitude *parts, guint room);
