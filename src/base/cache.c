#include "base/cache.h"

#include "base/files.h"
#include "base/prune.h"
#include "base/room.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <link.h>
#include <sys/uio.h>
#include <unistd.h>
#include <utime.h>
#include <xxhash.h>

/* A hit renews an entry's time, by which it is pruned, but no more often than this. */
#define RENEW_SECONDS 3600

struct WlCache {
    char *folder, *temporary;
    const char *writable;
};

/* The program's notes hold the linker's build id, which changes with any of its code or data. */
static int hash_program_notes(struct dl_phdr_info *program, size_t size G_GNUC_UNUSED, void *data)
{
    guint64 *hash = data;
    for (guint i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            *hash = XXH3_64bits_withSeed((const void *)(program->dlpi_addr + segment->p_vaddr),
                                         segment->p_memsz, *hash);
    }
    return 1;
}

WlDigest wl_digest_of(gconstpointer data, gsize size)
{
    static guint64 build;
    if (!build)
        dl_iterate_phdr(hash_program_notes, &build);
    const XXH128_hash_t hash = XXH3_128bits_withSeed(data, size, build);
    return (WlDigest){hash.low64, hash.high64};
}

WlDigest wl_digest_of_variant(GVariant *value)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(value);
    return wl_digest_of(g_variant_get_data(owned), g_variant_get_size(owned));
}

WlDigest wl_digest_of_name(const char *kind, const char *name)
{
    return wl_digest_of_variant(g_variant_new("(s^ay)", kind, name));
}

WlCache *wl_cache_new(const char *folder)
{
    WlCache *cache = g_new0(WlCache, 1);
    cache->folder = g_strdup(folder);
    return cache;
}

void wl_cache_free(WlCache *cache)
{
    if (!cache)
        return;
    if (cache->temporary)
        wl_remove_tree(cache->temporary);
    g_free(cache->temporary);
    g_free(cache->folder);
    g_free(cache);
}

static gboolean make_writable(const char *folder)
{
    g_autofree char *entries = g_build_filename(folder, "entries", NULL);
    return g_mkdir_with_parents(entries, 0700) == 0 && access(entries, W_OK) == 0;
}

void wl_cache_prepare(WlCache *cache)
{
    if (cache->folder && !cache->temporary && make_writable(cache->folder) &&
        wl_folder_has_room(cache->folder)) {
        cache->writable = cache->folder;
        return;
    }
    if (!cache->temporary)
        cache->temporary = g_dir_make_tmp("warplint-XXXXXX", NULL);
    cache->writable = cache->temporary && make_writable(cache->temporary) ? cache->temporary : NULL;
}

const char *wl_cache_writable_folder(const WlCache *cache)
{
    return cache->writable;
}

static gint64 nanoseconds(struct timespec time)
{
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

gboolean wl_cache_is_older_than(const WlCache *cache, const char *file)
{
    g_autofree char *entries =
        cache->folder ? g_build_filename(cache->folder, "entries", NULL) : NULL;
    struct stat edited, stored;
    return stat(file, &edited) == 0 && S_ISREG(edited.st_mode) &&
           (!entries || stat(entries, &stored) != 0 ||
            nanoseconds(edited.st_mtim) >= nanoseconds(stored.st_mtim));
}

static char *entry_path(const char *folder, WlDigest key)
{
    return g_strdup_printf("%s/entries/%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x",
                           folder, key.high, key.low);
}

/* Seeded by the key, so that an entry under another's name is refused too. */
static guint64 checksum(WlDigest key, gconstpointer data, gsize size)
{
    return XXH3_64bits_withSeed(data, size, key.low);
}

static GBytes *read_entry(const char *folder, WlDigest key)
{
    g_autofree char *path = entry_path(folder, key);
    g_autoptr(GBytes) contents = wl_file_read(path, G_MAXUINT32, NULL);
    guint64 stored;
    if (!contents || g_bytes_get_size(contents) < sizeof stored)
        return NULL;
    const char *data = g_bytes_get_data(contents, NULL);
    const gsize size = g_bytes_get_size(contents) - sizeof stored;
    memcpy(&stored, data + size, sizeof stored);
    if (stored != checksum(key, data, size))
        return NULL;
    GStatBuf status;
    if (g_stat(path, &status) == 0 && time(NULL) - status.st_mtime > RENEW_SECONDS)
        g_utime(path, NULL);
    return g_bytes_new_from_bytes(contents, 0, size);
}

GBytes *wl_cache_get(const WlCache *cache, WlDigest key)
{
    GBytes *entry = cache->temporary ? read_entry(cache->temporary, key) : NULL;
    return entry || !cache->folder ? entry : read_entry(cache->folder, key);
}

gboolean wl_cache_has(const WlCache *cache, WlDigest key)
{
    const char *folder = cache->writable ? cache->writable : cache->folder;
    g_autofree char *path = folder ? entry_path(folder, key) : NULL;
    return path && access(path, F_OK) == 0;
}

/* Not g_file_set_contents(): the checksum makes its wait for the disk needless. */
gboolean wl_cache_put(const WlCache *cache, WlDigest key, GBytes *entry)
{
    if (!cache->writable)
        return FALSE;
    g_autofree char *path = entry_path(cache->writable, key);
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    const int file = g_mkstemp(draft);
    if (file < 0)
        return FALSE;
    gsize size;
    gconstpointer data = g_bytes_get_data(entry, &size);
    guint64 sum = checksum(key, data, size);
    const struct iovec parts[] = {{(void *)data, size}, {&sum, sizeof sum}};
    const gboolean written =
        writev(file, parts, G_N_ELEMENTS(parts)) == (gssize)(size + sizeof sum);
    if (close(file) == 0 && written && g_rename(draft, path) == 0)
        return TRUE;
    g_unlink(draft);
    return FALSE;
}
