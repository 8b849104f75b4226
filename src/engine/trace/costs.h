/* Roughly how many instructions nvcc counts for an operation, when it decides what to unroll. */
#pragma once

#include "engine/interp/machine.h"

/* Widening an index, and adding it. */
#define WL_INDEX_COST 2

/* Of an operation whose result is not a constant. `node` may be NULL. */
void wl_count_operation(WlMachine *m, WlOperator op, const WlTerm *right, const WlNode *node);
void wl_count_access(WlMachine *m, const WlObject *object, gint64 size);

/* Counts a call that is not followed, and the stack that the library's function `name` needs. */
void wl_observe_library_call(WlMachine *m, const WlCall *call, const char *name);
