/* The IR as text, for tests and for debugging. */
#pragma once

#include "ir/ir.h"

/* Variables that are not local, functions and gaps, one statement a line. The caller frees it. */
char *wl_module_dump(const WlModule *module);

/* One node and all below it, on one line. The caller frees it. */
char *wl_node_dump(const WlModule *module, WlNodeId id);
