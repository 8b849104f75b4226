/* A stored list of findings that a project has accepted for now. */
#pragma once

#include "driver/results.h"

/* Adds the findings that the baseline holds to the set `known`. Notes the entries that nothing
 * matches, and the code that stays unchecked behind an entry. */
gboolean wl_baseline_match(const char *path, WlResults *results, GHashTable *known, GError **error);

/* Stores the findings, and keeps what the file already holds about files that were not checked.
 * Notes the code that stays unchecked. */
gboolean wl_baseline_write(const char *path, WlResults *results, GError **error);
