/* The source files under a folder. */
#pragma once

#include "base/disk.h"
#include "index/file_kind.h"

typedef struct {
    const char *path; /* real, and the disk's */
    WlFileKind kind;  /* by the name that led to it */
} WlListedFile;

typedef struct {
    const char *path, *cause;
} WlObstacle;

typedef struct {
    GArray *files;     /* of WlListedFile, sorted by path, each once */
    GArray *obstacles; /* of WlObstacle: what may hold CUDA source and could not be read */
    GPtrArray *notes;  /* of char * */
} WlListing;

/* Leaves out what git ignores, hidden folders, and the folders of build and package tools.
 * `checkout` is the git work tree that holds `folder`, or NULL. */
WlListing *wl_walk(WlDisk *disk, const char *folder, const char *checkout, gboolean recursive);
void wl_listing_free(WlListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlListing, wl_listing_free)

/* What a walk of `checkout` would now tell the journal of the files that git ignores. */
guint64 wl_walk_hash_ignored(const char *checkout);
