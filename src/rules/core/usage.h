/* What a launch takes of an SM. */
#pragma once

#include "facts/facts.h"
#include "hardware/occupancy.h"

/* The shared bytes that a block has before any dynamic ones: those that surely survive
 * optimisation, and those that are predicted. On 1.x they include the parameters. `kernel` may be
 * NULL. */
gint64 wl_sure_fixed_shared(const WlKernel *kernel, const WlTarget *target);
gint64 wl_likely_fixed_shared(const WlKernel *kernel, const WlTarget *target);

/* The best occupancy of any block size that the case allows, with its least dynamic bytes. If
 * `use` is not NULL, it gets the block that gives it. */
WlOccupancy wl_best_occupancy(const WlCase *way, const WlKernel *kernel, const WlTarget *target,
                              WlBlockUse *use);
