/* Precompiled library headers, in a folder that processes share and anything may damage. */
#pragma once

#include "parse/layers.h"

typedef struct WlPrecompiled WlPrecompiled;

/* Where `folder` is NULL or cannot be written, a temporary one serves until the store is freed. */
WlPrecompiled *wl_precompiled_new(CXIndex index, const char *folder);
void wl_precompiled_free(WlPrecompiled *store);

/* Makes `invocation` start from the layers, building those that are missing. Fails on a full disk.
 */
gboolean wl_precompiled_apply(WlPrecompiled *store, const WlDialect *dialect, const GArray *layers,
                              WlInvocation *invocation);

/* Has every file checked again before its next use. */
void wl_precompiled_distrust(WlPrecompiled *store);
