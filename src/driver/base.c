#include "driver/base.h"

#include "driver/relocation.h"

void wl_base_free(WlBase *base)
{
    g_bytes_unref(base->entry);
    g_bytes_unref(base->parse.translation);
    g_bytes_unref(base->parse.text);
    g_free(base);
}

WlBase *wl_base_new(WlDigest history, GBytes *entry, WlParseBase parse)
{
    g_bytes_ref(parse.translation);
    g_bytes_ref(parse.text);
    return g_memdup2(&(WlBase){history, g_bytes_ref(entry), parse}, sizeof(WlBase));
}

static WlDigest key_of_base(WlDigest history)
{
    return wl_digest_of(&history, sizeof history);
}

void wl_base_keep(const WlCache *cache, WlDigest history, GBytes *saved)
{
    wl_cache_put(cache, key_of_base(history), saved);
}

/* The row of the unit's own text, if all the others hold. */
static const WlFingerprint *only_change(const WlManifestEntry *entry, const char *path,
                                        const WlManifestQuery *query)
{
    const WlFingerprint *own = NULL;
    if (!entry || entry->tables.moved)
        return NULL;
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints)) {
        if (row->kind == WL_INPUT_CONTENTS &&
            g_str_equal(wl_manifest_string(entry, row->path), path))
            own = row;
        else if (!wl_fingerprint_holds(entry, row, query))
            return NULL;
    }
    return own;
}

WlBase *wl_base_find(const WlCache *cache, const WlBase *held, WlDigest history, const char *path,
                     const WlManifestQuery *query)
{
    const gboolean is_held = held && wl_digest_equal(held->history, history);
    g_autoptr(GBytes) saved =
        is_held ? g_bytes_ref(held->entry) : wl_cache_get(cache, key_of_base(history));
    g_autoptr(WlManifestEntry) entry = saved ? wl_manifest_entry_load(saved, query->root) : NULL;
    const WlFingerprint *own = only_change(entry, path, query);
    if (is_held)
        return own ? wl_base_new(history, saved, held->parse)
                   : wl_base_find(cache, NULL, history, path, query);
    if (!own)
        return NULL;
    const WlManifestHead *head = wl_manifest_entry_head(entry);
    g_autoptr(GBytes) translation = wl_cache_get(cache, head->ir);
    g_autoptr(GBytes) text = wl_kept_text(cache, own->value);
    return translation && text
               ? wl_base_new(history, saved, (WlParseBase){translation, text, head->traits})
               : NULL;
}
