#pragma once

#include "resources/observe.h"

void wl_observe_global_access(WlMachine *m, WlPointee at, gboolean writes);

/* Bit n: launches that differ in parameter n write, and read back, different memory. */
guint32 wl_slice_parameters(WlMachine *m);

/* Bit n: pointer parameter n is read through and never written through, `const` or not. */
guint32 wl_input_parameters(const WlMachine *m);
