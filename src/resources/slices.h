#pragma once

#include "engine/trace/trace.h"

/* From a kernel's general run. Bit n of `slices`: launches that differ in parameter n write, and
 * read back, different memory. Bit n of `inputs`: pointer parameter n is read through and never
 * written through, `const` or not. */
void wl_find_slices(WlMachine *m, guint32 *slices, guint32 *inputs);
