/* Roughly how many instructions nvcc counts for an operation, when it decides what to unroll. */
#pragma once

#include "analysis/machine/machine.h"

enum {
    WL_INDEX_COST = 2, /* widening an index, and adding it */
    WL_DIVISION_COST = 4,
};

static inline guint wl_operator_cost(WlOperator op, const WlTerm *right)
{
    return (op == WL_OP_DIVIDE || op == WL_OP_REMAINDER) && !wl_is_constant(right)
               ? WL_DIVISION_COST
               : 1;
}

void wl_count_access(WlMachine *m, const WlObject *object, gint64 size);

/* Counts a call that is not followed, and the stack that the library's function `name` needs. */
void wl_observe_library_call(WlMachine *m, const WlCall *call, const char *name);
