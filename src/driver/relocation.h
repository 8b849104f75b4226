/* An edit that only adds or removes comments needs no parse: the unit's last translation holds, at
 * other lines. */
#pragma once

#include "driver/manifest.h"

/* Keeps the texts of the files that the entry rests on, so that later ones can be compared with
 * them. */
void wl_keep_texts(const WlCache *cache, const WlManifestEntry *entry, WlSources *sources);

/* The text with this wl_content_hash(), or NULL. The caller frees it. */
GBytes *wl_kept_text(const WlCache *cache, guint64 hash);

/* The translation of `last` for the files as they are now, or NULL. Its rows in `last` are moved
 * too, or spoilt. */
WlTranslation *wl_relocate(const WlCache *cache, WlManifestEntry *last,
                           const WlManifestQuery *query);
