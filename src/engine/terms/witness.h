/* Ranges can miss that conditions contradict each other. A witness settles it: actual values for
 * which they all hold. */
#pragma once

#include "engine/terms/path.h"

typedef struct {
    WlWide usual;     /* symbols take the possible value nearest to this */
    WlTerm *odd;      /* but for this one, if it is not NULL, */
    WlWide odd_value; /* which goes first and takes the one nearest to this */
} WlPreference;

/* `path`, narrowed until all of `conditions` hold and each of `symbols`, which may be NULL, has one
 * value. NULL if a bounded search finds no such values. */
const WlPath *wl_witness(WlTerms *terms, const WlPath *path, const GPtrArray *conditions,
                         const GPtrArray *symbols, WlPreference preference);
