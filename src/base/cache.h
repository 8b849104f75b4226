/* Checksummed entries in a folder that processes share. Nothing here fails: an entry that is
 * damaged is missing, and one that cannot be written is lost. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 low, high;
} WlDigest;

/* Of the bytes and of this very build of warplint. */
WlDigest wl_digest_of(gconstpointer data, gsize size);

/* Consumes `value` if it is floating. */
WlDigest wl_digest_of_variant(GVariant *value);

/* The key of an entry that is known by a name, not by what it rests on. */
WlDigest wl_digest_of_name(const char *kind, const char *name);

static inline gboolean wl_digest_equal(WlDigest first, WlDigest second)
{
    return first.low == second.low && first.high == second.high;
}

typedef struct WlCache WlCache;

/* With no `folder`, entries last until the cache is freed. */
WlCache *wl_cache_new(const char *folder);
void wl_cache_free(WlCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlCache, wl_cache_free)

/* Settles where entries are written: in a temporary folder, if the cache's own is full or
 * read-only. Call it before writing, and before forking a process that writes. */
void wl_cache_prepare(WlCache *cache);

/* That folder, or NULL if there is none. */
const char *wl_cache_writable_folder(const WlCache *cache);

/* Whether `file` is a regular one, and was written after the newest entry. It is only a hint. */
gboolean wl_cache_is_older_than(const WlCache *cache, const char *file);

/* The caller frees the entry; NULL if there is none. */
GBytes *wl_cache_get(const WlCache *cache, WlDigest key);

/* Does not read it, so it may yet turn out to be damaged. */
gboolean wl_cache_has(const WlCache *cache, WlDigest key);

gboolean wl_cache_put(const WlCache *cache, WlDigest key, GBytes *entry);
