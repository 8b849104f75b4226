/* An earlier git revision, as texts that stand in for the files which have changed since. It is
 * checked in place, so that all that has not changed comes from the cache, and nothing is written.
 */
#pragma once

#include "driver/results.h"

typedef struct {
    char *name; /* as the user spelt it */
    char *root, *commit;
} WlRevision;

/* Finds where the checkout at `root` branched off from `name`, or else `name` itself. */
WlRevision *wl_revision_open(const char *root, const char *name, GError **error);
void wl_revision_free(WlRevision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRevision, wl_revision_free)

/* What turns the tree of `now` and its `unsaved` files (may be NULL) into that revision: a table
 * for wl_project_new(), in which a file that did not exist yet is empty. Appends the CUDA files
 * that are gone to `deleted`. The caller frees the table. */
GHashTable *wl_revision_overlay(const WlRevision *revision, const WlResults *now,
                                GHashTable *unsaved, GPtrArray *deleted, GError **error);
