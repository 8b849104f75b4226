/* Proving that a case can happen takes a search, and few cases have a fault that needs the proof. */
#pragma once

#include "launch/launch.h"

/* Whether a rule that asks for a proof fires on the case, which has been examined. */
gboolean wl_case_needs_proof(const WlLaunchCase *c);
