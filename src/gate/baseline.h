/* A stored list of findings that a project has accepted for now. docs/usage.md has the format. */
#pragma once

#include "driver/results.h"

/* Removes the findings that the baseline holds, and notes the entries that nothing matches. */
gboolean wl_baseline_apply(const char *path, WlResults *results, GError **error);

/* Stores the findings, and keeps what the file already holds about files that were not checked. */
gboolean wl_baseline_write(const char *path, const WlResults *results, GError **error);
