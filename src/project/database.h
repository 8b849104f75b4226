/* A compile_commands.json. */
#pragma once

#include "base/disk.h"
#include "project/flags.h"

typedef struct WlDatabase WlDatabase;

/* The one that holds for files in `folder`: there or above it, up to `root`, or in a build folder.
 * NULL if there is none. `known` keeps the answers, by folder. */
const char *wl_database_find(WlDisk *disk, const char *folder, const char *root, GHashTable *known);

/* `cache_folder` may be NULL. */
WlDatabase *wl_database_load(WlDisk *disk, const char *path, const char *cache_folder,
                             GError **error);
void wl_database_free(WlDatabase *database);

typedef struct {
    GArray *lines;        /* of WlCommandLine; `words` is NULL where the quotes do not close */
    const char *lender;   /* the file whose commands they are, or NULL if there are none */
    const char *old_root; /* where the tree was when the database was made, if it has moved */
    gboolean is_foreign;  /* it has entries, but none for a file of this tree */
} WlDatabaseCommands;

/* All the commands of the unit, or else one of the nearest file of its kind under `root`. */
WlDatabaseCommands wl_database_commands(WlDatabase *database, const WlUnit *unit, const char *root);
void wl_database_commands_clear(WlDatabaseCommands *commands);
