/* A kernel's loops, unrolled where nvcc unrolls them. */
#pragma once

#include "engine/interp/machine.h"

/* Leaves the state after the loop current, but for those that wait in the frame's `breaks`. */
void wl_run_kernel_loop(WlMachine *m, const WlNode *loop, WlLoopRun *run);
