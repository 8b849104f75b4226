/* Tells a fault that a caller brings about from one that a launch has whoever calls it. */
#pragma once

#include "rules/core/rule.h"

/* The outermost of the subject's calls that supplies the faulty values, or NULL. `evidence` holds
 * the WlPlaces that the rule named in wording `finding`. */
const WlStep *wl_blamed_call(const WlSubject *subject, const WlFinding *finding,
                             const GArray *evidence);
