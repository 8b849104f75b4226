#pragma once

#include "cli/driver.h"
#include "gate/revision.h"

/* Checks the same paths as they were in `revision`. Adds the findings of `results` that it had too
 * to the set `known`, and adds to `results` the launches whose occupancy fell. */
gboolean wl_compare_with_revision(WlDriver *driver, const WlRevision *revision, WlResults *results,
                                  GHashTable *known, GError **error);
