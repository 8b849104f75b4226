/* Baselines as JSON. docs/new-findings.md has the format. */
#pragma once

#include "gate/record.h"

/* Of WlRecord. The caller frees the array, which owns them. */
GPtrArray *wl_baseline_read(const char *path, GError **error);

/* Sorts the WlRecords, and leaves out those whose count is 0. A symbolic link is written through.
 */
gboolean wl_baseline_save(const char *path, GPtrArray *records, GError **error);
