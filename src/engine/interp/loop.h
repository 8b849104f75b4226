/* What the two ways of running a loop share: unrolling it (loop.c, kernel/unrolling.c), and running
 * it once for an arbitrary turn (any_turn.c). */
#pragma once

#include "engine/interp/machine.h"

/* Whether the loop goes on, tested before a turn's body. */
WlTerm *wl_loop_test(WlMachine *m, const WlNode *loop);

/* The body and the step of a turn. */
void wl_loop_body(WlMachine *m, const WlNode *loop);

/* Runs a turn where `goes_on` holds; elsewhere the state leaves the loop. */
void wl_loop_turn(WlMachine *m, const WlNode *loop, WlTerm *goes_on);

/* From the margins of the loop's test before three turns, if they fall evenly; else 0. */
guint64 wl_loop_predict_turns(WlTerm *const margins[3]);

/* Leaves the state after the loop current, but for those that wait in the frame's `breaks`. `role`
 * is that of the count of turns. */
void wl_run_any_turn(WlMachine *m, const WlNode *loop, guint32 role);
