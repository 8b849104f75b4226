/* A compile_commands.json. */
#pragma once

#include "base/disk.h"
#include "project/unit.h"

typedef struct WlDatabase WlDatabase;

/* The one that holds for files in `folder`: there or above it, up to `root`, or in a build folder.
 * NULL if there is none. */
const char *wl_database_find(WlDisk *disk, const char *folder, const char *root);

/* `cache_folder` may be NULL. */
WlDatabase *wl_database_load(WlDisk *disk, const char *path, const char *cache_folder,
                             GError **error);
void wl_database_free(WlDatabase *database);

/* Applies the unit's command, or else that of the nearest file of its kind under `root`. Returns
 * whose it was, or NULL. */
const char *wl_database_apply(WlDatabase *database, WlUnit *unit, const char *root);
