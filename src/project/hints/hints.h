/* What the build files of a tree say about a unit. */
#pragma once

#include "base/disk.h"
#include "project/hints/build.h"

typedef struct WlHints WlHints;

/* `toolkit` is the version to assume where a build file asks for it. */
WlHints *wl_hints_new(WlDisk *disk, guint toolkit);
void wl_hints_free(WlHints *hints);

typedef struct {
    GPtrArray *commands; /* of const WlBuildCommand; empty if no build file has any for the unit */
    GPtrArray *builds;   /* of const WlBuild: all that were asked */
    gboolean depends_on_toolkit;
} WlHint;

/* The commands of the outermost build that lists the unit, or else the default of the nearest
 * build that has one. The caller clears the result. */
WlHint wl_hints_find(WlHints *hints, const WlUnit *unit, const char *root);
void wl_hint_clear(WlHint *hint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlHint, wl_hint_clear)
