/* Which library headers are precompiled for a unit. The choice rests on the unit's text alone, so
 * that findings never depend on which other files were named. */
#pragma once

#include "frontend/clang/include_graph.h"
#include "frontend/pch/store.h"

/* Makes `invocation` start from the layers, each precompiled on top of the one before. Without a
 * `store`, or if it fails, they are read as text, which is slower and no less right; then this
 * returns FALSE. */
gboolean wl_layers_apply(const WlIncludeGraph *graph, const WlDialect *dialect, WlPchStore *store,
                         WlInvocation *invocation);

/* The set of library headers that the layers hold, so that including one does nothing. */
GHashTable *wl_layers_list(const WlIncludeGraph *graph, const WlDialect *dialect);

/* Whether the unit may have templates that only the body of a library function instantiates. */
gboolean wl_layers_need_bodies(const WlIncludeGraph *graph);

/* Whether the unit shows signs of C++20. */
gboolean wl_layers_need_newer_standard(const WlIncludeGraph *graph);
