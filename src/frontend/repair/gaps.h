/* Holds the active text against the IR, so that no launch or kernel is lost in silence. */
#pragma once

#include "frontend/repair/damage.h"

/* Adds the gaps to a restored module. A device pass gives `host`, whose gaps it leaves out. */
void wl_gaps_find(const WlDamage *damage, WlModule *module, const WlModule *host);
