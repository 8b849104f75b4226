#pragma once

#include "frontend/clang/pass.h"

/* Appends, as WlInput, what a pass read or looked for in vain. `listed` is the set of the paths in
 * `inputs`, which it borrows. */
void wl_inputs_add_pass(GArray *inputs, GHashTable *listed, const WlPass *pass,
                        const char *toolkit);
