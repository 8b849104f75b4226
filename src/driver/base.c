#include "driver/base.h"

#include "driver/relocation.h"

/* Enough for an open file that is built in several ways. */
#define MOST_HELD 4

void wl_base_free(WlBase *base)
{
    g_bytes_unref(base->entry);
    g_bytes_unref(base->parse.translation);
    g_bytes_unref(base->parse.text);
    g_free(base);
}

static WlBase *base_new(WlDigest history, GBytes *entry, WlParseBase parse)
{
    g_bytes_ref(parse.translation);
    g_bytes_ref(parse.text);
    return g_memdup2(&(WlBase){history, g_bytes_ref(entry), parse}, sizeof(WlBase));
}

void wl_base_hold(GQueue *held, WlDigest history, GBytes *entry, WlParseBase parse)
{
    g_queue_push_head(held, base_new(history, entry, parse));
    if (held->length > MOST_HELD)
        wl_base_free(g_queue_pop_tail(held));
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
    if (entry->tables.moved)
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

static WlBase *find_held(const GQueue *held, WlDigest history, const char *path,
                         const WlManifestQuery *query)
{
    for (const GList *item = held->head; item; item = item->next) {
        const WlBase *base = item->data;
        if (!wl_digest_equal(base->history, history))
            continue;
        g_autoptr(WlManifestEntry) entry = wl_manifest_entry_load(base->entry, query->root);
        return entry && only_change(entry, path, query)
                   ? base_new(history, base->entry, base->parse)
                   : NULL;
    }
    return NULL;
}

WlBase *wl_base_find(const WlCache *cache, const GQueue *held, WlDigest history, const char *path,
                     const WlManifestQuery *query)
{
    WlBase *base = find_held(held, history, path, query);
    if (base)
        return base;
    g_autoptr(GBytes) saved = wl_cache_get(cache, key_of_base(history));
    g_autoptr(WlManifestEntry) entry = saved ? wl_manifest_entry_load(saved, query->root) : NULL;
    const WlFingerprint *own = entry ? only_change(entry, path, query) : NULL;
    if (!own)
        return NULL;
    const WlManifestHead *head = wl_manifest_entry_head(entry);
    g_autoptr(GBytes) translation = wl_cache_get(cache, head->ir);
    g_autoptr(GBytes) text = wl_kept_text(cache, own->value);
    return translation && text
               ? base_new(history, saved, (WlParseBase){translation, text, head->traits})
               : NULL;
}
