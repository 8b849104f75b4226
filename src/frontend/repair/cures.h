/* Which of a unit's errors the toolkit's headers might cure. Repair takes many parses, so it is not
 * done again with headers that begin with the same errors. */
#pragma once

#include "frontend/clang/diagnostic.h"

typedef struct WlCures WlCures;

WlCures *wl_cures_new(void);
void wl_cures_free(WlCures *cures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlCures, wl_cures_free)

/* Takes note of a parse's WlDiagnostics. */
void wl_cures_add(WlCures *cures, const GPtrArray *diagnostics, gboolean with_toolkit,
                  gboolean is_repaired);

/* Whether the built-in headers left a library's error that the toolkit's have not shown too. */
gboolean wl_cures_may_exist(const WlCures *cures);
