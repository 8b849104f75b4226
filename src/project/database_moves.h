/* Where the files of a compile database are now, if it was made in a container or another checkout.
 */
#pragma once

#include "project/database_entries.h"
#include "project/flags.h"

#define WL_MAX_MOVES 2

/* Fills `moves` with the move of the tree to `root`, and that of a build folder outside it to
 * `folder`. FALSE if no entry ends in the path of a file under `root`. */
gboolean wl_database_find_moves(WlDisk *disk, const WlDatabaseEntries *entries, const char *folder,
                                const char *root, WlMove *moves);
