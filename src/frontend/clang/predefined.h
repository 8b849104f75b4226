/* The macros that the unit's own compiler would define, in place of libclang's. */
#pragma once

#include "frontend/clang/edits.h"
#include "frontend/clang/invocation.h"

/* Defines those that the library headers heed, or else those that only the project's code does. */
void wl_predefined_add(WlInvocation *invocation, const WlUnit *unit, gboolean of_libraries);

/* The system's headers parse only if they know that clang reads them. So the macros that name the
 * compiler stay, and a source of the project is edited to ask for others. */
void wl_predefined_rename(WlEdits *edits, const WlUnit *unit, const WlSource *source);
