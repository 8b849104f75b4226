/* The token index of one tree. Nothing is listed or read until a question needs it. */
#pragma once

#include "index/summary.h"
#include "index/walk.h"

typedef struct WlIndex WlIndex;

/* A file that has a name. */
typedef struct {
    const char *path;
    WlFileKind kind;
    guint32 flags; /* WlNameFlags, never 0 */
    const WlSummary *summary;
} WlMention;

WlIndex *wl_index_new(WlDisk *disk, const char *root, const char *cache_folder);
/* Freeing it saves it too. Nothing may be asked of it afterwards. */
void wl_index_save(WlIndex *index);
void wl_index_free(WlIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlIndex, wl_index_free)

/* Forgets all that rests on the texts of unsaved files. */
void wl_index_refresh(WlIndex *index);

/* For a caller that has to wait anyway: reads the tree now, if it is small and an earlier run
 * needed all of it. */
void wl_index_read_ahead(WlIndex *index);

const WlListing *wl_index_listing(WlIndex *index);

/* Of any file, in the tree or not. `path` is the disk's. */
const WlSummary *wl_index_summary(WlIndex *index, const char *path);

/* The paths of the tree's files that have this name, sorted; NULL if there are none. */
const GPtrArray *wl_index_files_named(WlIndex *index, const char *name);

/* Of WlMention, sorted by path. The index owns it. */
const GArray *wl_index_mentions(WlIndex *index, guint32 key);

/* Where those who derive something from the whole index keep it: a table by `name` that lives as
 * long, and owns its keys, which are strings, and its values. */
GHashTable *wl_index_table(WlIndex *index, const char *name, GDestroyNotify free_value);
