/* What is known on a path through the program: the conditions that hold, and the narrower ranges
 * that follow from them. Paths form a tree and never change; they are freed with their terms. Every
 * function that gives a path gives NULL where no values can take it. */
#pragma once

#include "engine/terms/term.h"

typedef struct WlBound WlBound;

struct WlPath {
    const WlPath *parent;
    WlTerm *condition; /* NULL if the step only narrows ranges */
    WlBound *bounds;
    guint64 symbols; /* of all its bounds, and its parent's */
    guint depth;
};

/* Where nothing is known. */
extern const WlPath wl_path_start;

const WlPath *wl_path_assume(WlTerms *terms, const WlPath *path, WlTerm *condition);

/* Also draws again the conclusions of what is already known, which other steps may have sharpened.
 */
const WlPath *wl_path_narrow(WlTerms *terms, const WlPath *path, WlTerm *term, WlInterval range);

/* Draws what follows for the other symbols of `condition`, which holds, once `symbol` was narrowed.
 */
const WlPath *wl_path_revisit(WlTerms *terms, const WlPath *path, WlTerm *condition,
                              const WlTerm *symbol);
WlInterval wl_path_range(WlTerms *terms, const WlPath *path, WlTerm *term);

/* Puts the bounds of `path` into the `known` ranges of the terms. */
void wl_path_activate(WlTerms *terms, const WlPath *path);

/* Joins two paths that exclude each other. `selector` holds on `a` and not on `b`. */
const WlPath *wl_path_join(WlTerms *terms, const WlPath *a, const WlPath *b, WlTerm **selector);

/* Appends the conditions of `path`, the oldest first. */
void wl_path_conditions(const WlPath *path, GPtrArray *conditions);

/* Assumes all of `conditions`, and lets each sharpen the others. */
const WlPath *wl_path_assume_all(WlTerms *terms, const WlPath *path, const GPtrArray *conditions);
