#pragma once

#include "engine/interp/machine.h"

/* Whether it gives an empty record, and reads and changes nothing. */
gboolean wl_call_is_idle(const WlCall *call);
