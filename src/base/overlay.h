/* An overlay is a table from real paths to GBytes that stand in for those files: an editor's
 * unsaved buffers, or an earlier revision. Besides a text, an entry can say that its path is a
 * symbolic link or does not exist. Each function takes NULL for an empty overlay. */
#pragma once

#include <glib.h>

/* The entry for a link to the real path `target`, or with NULL for a file that does not exist. */
GBytes *wl_overlay_link(const char *target);

/* `path` itself, the target of its link, or NULL if the overlay removes it. Borrowed. */
const char *wl_overlay_resolve(GHashTable *overlay, const char *path);

/* The text that stands in for `path`, or NULL. Borrowed. */
GBytes *wl_overlay_text(GHashTable *overlay, const char *path);
