/* A program comes to one launch many times: in each turn of a loop, and in each instantiation of a
 * template. This remembers what those events have cost, and which of them were alike. */
#pragma once

#include "engine/interp/machine.h"

typedef struct WlRepeats WlRepeats;

WlRepeats *wl_repeats_new(void);
void wl_repeats_free(WlRepeats *repeats);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRepeats, wl_repeats_free)

/* Hashes of an event, which are equal for events that differ only in which symbols they use. */
typedef struct {
    guint64 values; /* the kernel, the calls that lead to it, its values and the tests of those */
    guint64 whole;  /* the same, with all the other tests on the way */
} WlLikeness;

/* `seed` stands for all else that the cases of the event depend on. */
WlLikeness wl_likeness_of(WlMachine *m, const WlLaunchEvent *event, guint64 seed);

/* Whether an event like this has had its cases, so that it would only add them again. */
gboolean wl_repeats_know(const WlRepeats *repeats, WlLikeness likeness);

/* How far a case is proven, from the least. */
typedef enum {
    WL_UNPROVEN,
    WL_PROVEN_BUT_FOR_GRID, /* which a check that was not followed may restrict */
    WL_PROVEN,
} WlProofDegree;

/* `least` is of all its cases. Below the highest, an event that comes by another way may still
 * prove more. */
void wl_repeats_add(WlRepeats *repeats, WlLikeness likeness, WlProofDegree least);

/* Adds `work` to what the launch has cost, over all instantiations, and gives the total. Each
 * `account`, such as a rule, has a total of its own; NULL stands for all the work. */
guint64 wl_repeats_spend(WlRepeats *repeats, const WlLaunchEvent *event, gconstpointer account,
                         guint64 work);
