/* The macros that throw a launch away, as `DEBUG_ONLY(check<<<1, 32>>>())` does in a release build.
 */
#pragma once

#include "frontend/inactive/directives.h"
#include "frontend/repair/occurrences.h"

/* The WlDirectives of the skipped definitions that may keep a launch which the pass discarded. The
 * caller frees the array. */
GPtrArray *wl_discards_find_keepers(WlDirectives *directives, const WlOccurrence *launch);
