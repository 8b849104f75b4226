/* The rule `unused-suppression`. A comment is only blamed where the run proves it needless: its
 * rule ran, on code that was analysed, with every unit that might have needed it. */
#pragma once

#include "driver/run.h"

/* Adds to the findings of a finished run. */
void wl_report_unused_suppressions(const WlRunRequest *request, WlResults *results);
