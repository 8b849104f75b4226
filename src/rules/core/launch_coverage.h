/* How far a launch was checked. */
#pragma once

#include "rules/core/rule.h"

/* A fault that the values show, and that is not reported for want of a proof. */
typedef struct {
    const WlCase *way; /* NULL if there is none */
    WlRuleIndex rule;
} WlSuspicion;

/* Calls the request's `cover`. */
void wl_cover_launch(const WlCheckRequest *request, const WlLaunch *launch, WlSuspicion suspicion);
