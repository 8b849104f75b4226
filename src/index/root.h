/* Where a tree begins. All folders are real paths of the disk's. */
#pragma once

#include "base/disk.h"

/* `/`, a home folder or one above it, or one that all users share: never searched as a whole. */
gboolean wl_root_is_too_wide(WlDisk *disk, const char *folder);

gboolean wl_root_is_checkout(WlDisk *disk, const char *folder);

/* The top of the tree that holds `folder`. Where nothing marks it for sure, it is at least as high
 * as any of `known`, a set of the folders that the user pointed at. */
const char *wl_root_find(WlDisk *disk, const char *folder, GHashTable *known);
