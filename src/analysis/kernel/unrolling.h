/* How far nvcc unrolls a loop whose count of turns it knows. */
#pragma once

#include "analysis/machine/machine.h"

typedef struct {
    guint64 turns;
    guint64 cost; /* of all turns together, in the machine's units */
} WlUnrollLimit;

WlUnrollLimit wl_unroll_limit(WlMachine *m, const WlNode *loop);
