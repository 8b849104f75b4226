#pragma once

/* The limits that a change adds or lowers. */

#include "gate/regression.h"

/* Appends a finding of the level of advice for each launch and rule that has such a limit. */
void wl_find_new_limits(const WlComparison *comparison, GPtrArray *findings);
