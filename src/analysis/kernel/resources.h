/* From a kernel's observations to the figures that ptxas would print. */
#pragma once

#include "analysis/kernel/observe.h"

/* What a run of a kernel uses, before any target is looked at. */
typedef struct {
    WlKernel row; /* with the spills that every target has */
    gint64
        unwritten_shared; /* how much less it has where arrays that are never written are dropped */
    guint extern_align;   /* of the `extern __shared__` arrays that it uses; 0 if there are none */
    GArray *in_registers; /* of WlSpill: the arrays that compete for registers, the largest first */
} WlResources;

/* shared.c */
void wl_measure_shared(const WlMachine *m, WlFacts *facts, WlResources *resources);

/* frame.c */
void wl_measure_frame(const WlMachine *m, WlFacts *facts, WlResources *resources);
/* Adds to `row` what does not fit in `budget` registers. */
void wl_spill_registers(WlFacts *facts, const WlResources *resources, gint64 budget, WlKernel *row);

/* hazards.c: aliases, misaligned casts and collectives. */
void wl_find_hazards(WlMachine *m, WlFacts *facts, WlKernel *row);
