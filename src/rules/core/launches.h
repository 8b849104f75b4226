#pragma once

#include "rules/core/faults.h"

/* Runs the rules on every way in which each launch runs, and adds the hits that are not noise. */
void wl_judge_launches(const WlSubject *unit, WlFaults *faults);
