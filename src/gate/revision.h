/* A commit of a git checkout, read without checking it out. */
#pragma once

#include <glib.h>

typedef struct {
    char *name; /* as the user spelt it */
    char *root, *commit;
} WlRevision;

/* Finds where the checkout at `root` branched off from `name`, or else `name` itself. */
WlRevision *wl_revision_open(const char *root, const char *name, GError **error);
void wl_revision_free(WlRevision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRevision, wl_revision_free)

typedef enum {
    WL_BLOB_FILE,
    WL_BLOB_LINK,
    WL_BLOB_SUBMODULE,
} WlBlobKind;

typedef struct {
    WlBlobKind kind;
    char *path, *id; /* the path is absolute */
    gsize size;
    GBytes *contents; /* NULL until it is fetched */
} WlBlob;

/* From each path of the commit to its WlBlob. The caller frees the table, which owns them. */
GHashTable *wl_revision_blobs(const WlRevision *revision, GError **error);

/* Sets the contents of the WlBlobs. */
gboolean wl_revision_fetch(const WlRevision *revision, const GPtrArray *blobs, GError **error);

/* The absolute paths of the work tree's files that git tracks, or that it neither tracks nor
 * ignores. The caller frees the array. */
GPtrArray *wl_revision_work_files(const WlRevision *revision, gboolean tracked, GError **error);

/* `contents` may be NULL. */
gboolean wl_blob_holds(const WlBlob *blob, GBytes *contents);
