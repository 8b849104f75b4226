/* An earlier revision as an overlay (see base/overlay.h) of the files that have changed since. It
 * is checked in place, so that all that has not changed comes from the cache, and nothing is
 * written. */
#pragma once

#include "driver/results.h"
#include "gate/revision.h"
#include "project/project.h"

typedef struct WlSnapshot WlSnapshot;

/* Borrows its arguments. `unsaved` is the overlay of `now`, and may be NULL. */
WlSnapshot *wl_snapshot_new(const WlRevision *revision, const WlResults *now, GHashTable *unsaved,
                            GError **error);
void wl_snapshot_free(WlSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSnapshot, wl_snapshot_free)

/* Takes into the overlay the changed sources, and the changed files of other kinds that `project`
 * has consulted. Sets `grew` if there were any that it lacked. */
gboolean wl_snapshot_extend(WlSnapshot *snapshot, WlProject *project, gboolean *grew,
                            GError **error);

/* Lets today's YAML files serve the revision too. */
void wl_snapshot_drop_configuration(WlSnapshot *snapshot);

/* Borrowed. */
GHashTable *wl_snapshot_overlay(const WlSnapshot *snapshot);

/* Appends the paths of the CUDA files that are gone, which the snapshot owns. */
void wl_snapshot_list_deleted(const WlSnapshot *snapshot, GPtrArray *paths);
