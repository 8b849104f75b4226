/* From a kernel's observations to the figures that ptxas would print. */
#pragma once

#include "engine/trace/usage.h"

/* What a run of a kernel uses, before any target is looked at. */
typedef struct {
    WlKernel row;        /* with the spills that every target has */
    gint64 newer_shared; /* its static bytes from sm_100 on */
    gint64 tile_memory;  /* more of them before sm_80, for cooperative groups */
    guint extern_align;  /* of the `extern __shared__` arrays that it uses; 0 if there are none */
    GArray *selected; /* of WlSpill: indexed arrays that become selects if the registers suffice */
    gint64 selected_frame; /* what they take otherwise */
    WlSpill crowding;      /* the largest of the arrays that are in registers at the worst time */
    gint64 register_bytes; /* all of those */
} WlResources;

/* tally.c: fills in each WlUse, when the run is over. */
void wl_tally_uses(WlMachine *m);
/* The first touch that has one of `flags`, or NULL. */
const WlTouch *wl_first_touch(const WlUse *use, guint flags);

/* dead_reads.c: the set of the address nodes of `routine` whose loaded value reaches nothing. */
GHashTable *wl_dead_reads(const WlRoutine *routine);

/* slots.c */

/* How many of the calls under way in `context` are not inlined. */
guint wl_call_level(const WlMachine *m, const WlContext *context);
/* The bytes of a frame that holds these WlUses. */
gint64 wl_lay_out_frame(const WlMachine *m, const GPtrArray *uses);
/* The most bytes of them that are alive at once, and the largest of those that are then. */
gint64 wl_peak_bytes(const GPtrArray *uses, const WlUse **largest);

/* shared.c */
void wl_measure_shared(const WlMachine *m, WlFacts *facts, WlResources *resources);

/* frame.c */
void wl_measure_frame(const WlMachine *m, WlFacts *facts, WlResources *resources);
/* Adds to `row` what does not fit in `budget` registers. */
void wl_spill_registers(WlFacts *facts, const WlResources *resources, gint64 budget, WlKernel *row);
