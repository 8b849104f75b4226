/* The rule `unused-suppression`. A comment is only blamed where the run proves it needless: its
 * rule ran, on code that was analysed, with every unit that might have needed it. */
#pragma once

#include "driver/run.h"
#include "gate/suppressions.h"

/* Call it after every unit has been checked. Appends to the findings. */
void wl_report_unused_suppressions(WlSuppressions *suppressions, const WlRunRequest *request,
                                   WlResults *results);
