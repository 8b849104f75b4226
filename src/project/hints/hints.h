/* What the build files of a tree say about a unit. */
#pragma once

#include "base/disk.h"
#include "project/unit.h"

typedef struct WlHints WlHints;

WlHints *wl_hints_new(WlDisk *disk);
void wl_hints_free(WlHints *hints);

/* Applies to `unit` the flags of the nearest build file, up to `root`, that has any for it. Returns
 * that file, or NULL. */
const char *wl_hints_apply(WlHints *hints, WlUnit *unit, const char *root);
