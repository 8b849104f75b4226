/* The files that a unit includes, and the include folders that they need. */
#pragma once

#include "index/index.h"
#include "project/unit.h"

typedef struct {
    GPtrArray *files;    /* paths of the disk's: the unit, then what it includes, transitively */
    GHashTable *certain; /* each of them, to whether no #if stands on the way to it */
    GPtrArray *headers;  /* of wl_closure_find(), by file */
    gboolean is_hip;
} WlClosure;

typedef struct {
    WlDisk *disk;
    WlIndex *index;
    /* The unit's folders are complete, so the tree is not searched for a header under an #if. */
    gboolean trusts_folders;
    GPtrArray *reasons; /* gets a line for each folder that is added, or header that is refused */
} WlIncludeSearch;

/* Adds to `unit` the folders of the tree that hold headers which it would not find. */
WlClosure *wl_includes_resolve(WlUnit *unit, const WlIncludeSearch *search);
void wl_closure_free(WlClosure *closure);

/* The WlNameFlags that its files give a name, and whether any has it at all. `flags` may be NULL.
 */
gboolean wl_closure_find(const WlClosure *closure, WlIndex *index, guint32 key, guint32 *flags);
