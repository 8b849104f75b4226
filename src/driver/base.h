/* The last whole parse of a unit, into which later edits of its own file are spliced. */
#pragma once

#include "driver/manifest.h"

typedef struct {
    WlDigest history; /* which unit; see WlTranslateOptions */
    GBytes *entry;    /* a saved WlManifestEntry */
    WlParseBase parse;
} WlBase;

void wl_base_free(WlBase *base);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlBase, wl_base_free)

/* For a translation that stays out of the cache. `held` keeps the latest few WlBases, and takes
 * references to their bytes. */
void wl_base_hold(GQueue *held, WlDigest history, GBytes *entry, WlParseBase parse);

/* Call it before the unit's latest entry, `saved`, gives way to one that may be no base. */
void wl_base_keep(const WlCache *cache, WlDigest history, GBytes *saved);

/* The unit's latest in `held`, or else the one that was kept. NULL unless all its inputs but the
 * file at `path` are as they were. */
WlBase *wl_base_find(const WlCache *cache, const GQueue *held, WlDigest history, const char *path,
                     const WlManifestQuery *query);
