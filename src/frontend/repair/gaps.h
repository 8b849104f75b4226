/* Holds the active text against the IR, so that no launch or kernel is lost in silence. */
#pragma once

#include "frontend/repair/damage.h"

/* Adds the gaps to a restored module. A device pass gives `host`, whose gaps it leaves out. Returns
 * the WlOccurrences of the launches that a macro or `if constexpr` discarded. */
GArray *wl_gaps_find(const WlDamage *damage, WlModule *module, const WlModule *host);
