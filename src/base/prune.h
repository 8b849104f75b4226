/* Keeping a cache folder within its size. Symbolic links are never followed. */
#pragma once

#include <glib.h>

/* If the folder holds more than `max_bytes`, removes the files that were used longest ago. Looking
 * takes time, so unless `surely` is set it does nothing if it has looked within the last minute. */
void wl_prune(const char *folder, guint64 max_bytes, gboolean surely);

void wl_remove_tree(const char *path);
