/* Facts that need no run: they stand in the IR as they are. */
#pragma once

#include "engine/interp/views.h"
#include "facts/facts.h"

/* Comma expressions that became a dim3, `__constant__` data, and what the parser lost. */
void wl_record_declarations(const WlViews *views, WlFacts *facts);
