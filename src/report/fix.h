/* Applying the edits of findings. A finding's edits are applied together or not at all: they are
 * skipped if one overlaps an edit already taken, or if the `analysed` text lacks its `old_text`. */
#pragma once

#include "rules/core/finding.h"
#include "text/sources.h"

/* Rewrites each file atomically, keeping its mode and any symbolic link to it. A file that has
 * changed since, or cannot be rewritten, adds a line to `failures`. Returns how many of the
 * WlFindings were fixed. */
guint wl_fix_apply(const GPtrArray *findings, WlSources *analysed, GPtrArray *failures);

/* The same, but appends a unified diff to `out` and changes no file. */
guint wl_fix_diff(GString *out, const GPtrArray *findings, WlSources *analysed,
                  GPtrArray *failures);

/* `text`, which is the unsaved content of `file`, with the fixes that lie in it. Counts them in
 * `fixed`. The caller frees the result. */
GString *wl_fix_text(const GPtrArray *findings, const char *file, GBytes *text, guint *fixed);
