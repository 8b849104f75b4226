/* What the two ways of running a loop share: unrolling it (loop.c), and running it once for an
 * arbitrary turn (any_turn.c). */
#pragma once

#include "analysis/machine/machine.h"

/* Whether the loop goes on, tested before a turn's body. */
WlTerm *wl_loop_test(WlMachine *m, const WlNode *loop);

/* The body and the step of a turn. */
void wl_loop_body(WlMachine *m, const WlNode *loop);

/* Leaves the state after the loop current, but for those that wait in the frame's `breaks`. `role`
 * is that of the count of turns. */
void wl_run_any_turn(WlMachine *m, const WlNode *loop, guint32 role);
