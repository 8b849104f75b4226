#pragma once

/* The rules' part in the analysis of a unit. */

#include "launch/launch.h"

void wl_examine_launch(WlLaunchCase *c);
void wl_examine_kernel(WlMachine *m, const WlKernel *row, WlVerdicts *verdicts);
