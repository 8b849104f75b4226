#include "index/summary_cache.h"

#include "base/files.h"
#include "base/journal.h"
#include "base/stamp.h"

#include <glib/gstdio.h>
#include <xxhash.h>

/* Raise it when the outline of a file would differ. */
#define FORMAT 9
#define MAX_SOURCE_BYTES (64 << 20)
/* Reading and outlining a byte of source costs about as much as saving this many. */
#define SCAN_COST 16

/* The cache file is a checksum, then for each file a Record, its path and its summary. The
 * checksum's last bit is flipped if some run asked for the whole tree. */
typedef struct {
    guint64 stamp; /* 0 if it cannot be trusted */
    guint64 path_size;
} Record;

typedef struct {
    guint64 stamp;
    const WlSummary *summary;
    WlSummary *owned;
} Entry;

struct WlSummaryCache {
    WlDisk *disk;
    char *path;
    GMappedFile *file;
    GHashTable *saved;   /* a path, to its Record in the file */
    GHashTable *entries; /* a path of the disk's, to the Entry of this run */
    gsize bytes_read;
    gboolean complete, was_complete;
};

static guint64 checksum(const char *data, gsize size)
{
    return XXH3_64bits_withSeed(data, size, wl_name_key(WL_VERSION) + FORMAT);
}

static const WlSummary *summary_of(const Record *record)
{
    return (const WlSummary *)((const char *)(record + 1) + record->path_size);
}

static void load(WlSummaryCache *cache)
{
    cache->file = g_mapped_file_new(cache->path, FALSE, NULL);
    const gsize size = cache->file ? g_mapped_file_get_length(cache->file) : 0;
    if (size < sizeof(guint64))
        return;
    const char *data = g_mapped_file_get_contents(cache->file);
    const guint64 difference =
        *(const guint64 *)data ^ checksum(data + sizeof(guint64), size - sizeof(guint64));
    if (difference > 1)
        return;
    cache->was_complete = difference == 1;
    for (const char *at = data + sizeof(guint64); at < data + size;) {
        const Record *record = (const Record *)at;
        g_hash_table_insert(cache->saved, (gpointer)(record + 1), (gpointer)record);
        at = (const char *)summary_of(record) + summary_of(record)->size;
    }
}

static void free_entry(gpointer data)
{
    Entry *entry = data;
    g_free(entry->owned);
    g_free(entry);
}

WlSummaryCache *wl_summary_cache_open(WlDisk *disk, const char *cache_folder, const char *root)
{
    WlSummaryCache *cache = g_new0(WlSummaryCache, 1);
    cache->disk = disk;
    cache->saved = g_hash_table_new(g_str_hash, g_str_equal);
    cache->entries = g_hash_table_new_full(NULL, NULL, NULL, free_entry);
    if (cache_folder) {
        cache->path = g_strdup_printf("%s/index/%016" G_GINT64_MODIFIER "x", cache_folder,
                                      (guint64)XXH3_64bits(root, strlen(root)));
        load(cache);
    }
    return cache;
}

static guint64 stamp_of(const char *path)
{
    struct stat status;
    return wl_journal_lstat(path, &status) && S_ISREG(status.st_mode) ? wl_stamp(&status) : 0;
}

static void take_text(Entry *entry, const Record *saved, const char *text, gsize length)
{
    if (saved && summary_of(saved)->content == XXH3_64bits(text, length))
        entry->summary = summary_of(saved);
    else
        entry->summary = entry->owned = wl_summary_new(length ? text : "", length);
}

static void fill_entry(WlSummaryCache *cache, Entry *entry, const char *path)
{
    const Record *saved = g_hash_table_lookup(cache->saved, path);
    GBytes *unsaved = wl_disk_unsaved(cache->disk, path);
    if (unsaved) {
        take_text(entry, saved, g_bytes_get_data(unsaved, NULL), g_bytes_get_size(unsaved));
        return;
    }
    const guint64 stamp = entry->stamp = stamp_of(path);
    if (saved && stamp && saved->stamp == stamp) {
        entry->summary = summary_of(saved);
        return;
    }
    gsize length = 0;
    g_autofree char *text = wl_file_read_text(path, MAX_SOURCE_BYTES, &length, NULL);
    take_text(entry, saved, text, length);
    if (entry->owned || stamp)
        cache->bytes_read += length;
}

const WlSummary *wl_summary_cache_get(WlSummaryCache *cache, const char *path)
{
    Entry *entry = g_hash_table_lookup(cache->entries, path);
    if (!entry) {
        entry = g_new0(Entry, 1);
        fill_entry(cache, entry, path);
        g_hash_table_insert(cache->entries, (gpointer)path, entry);
    }
    return entry->summary;
}

void wl_summary_cache_mark_complete(WlSummaryCache *cache)
{
    cache->complete = TRUE;
}

guint wl_summary_cache_tree_size(const WlSummaryCache *cache)
{
    return cache->was_complete ? g_hash_table_size(cache->saved) : 0;
}

static gboolean is_unsaved(gpointer path, gpointer entry G_GNUC_UNUSED, gpointer disk)
{
    return wl_disk_unsaved(disk, path) != NULL;
}

void wl_summary_cache_forget_unsaved(WlSummaryCache *cache)
{
    g_hash_table_foreach_remove(cache->entries, is_unsaved, cache->disk);
}

static void append_record(GString *out, guint64 stamp, const char *path, const WlSummary *summary)
{
    const gsize length = strlen(path);
    const Record record = {stamp, (length + 8) / 8 * 8};
    g_string_append_len(out, (const char *)&record, sizeof record);
    g_string_append(out, path);
    g_string_append_len(out, (const char[8]){0}, (gssize)(record.path_size - length));
    g_string_append_len(out, (const char *)summary, summary->size);
}

static void save(WlSummaryCache *cache)
{
    g_autoptr(GString) out = g_string_new_len((const char[8]){0}, sizeof(guint64));
    GHashTableIter iterator;
    gpointer path = NULL, value = NULL;
    g_hash_table_iter_init(&iterator, cache->entries);
    while (g_hash_table_iter_next(&iterator, &path, &value)) {
        const Entry *entry = value;
        append_record(out, entry->stamp, path, entry->summary);
        g_hash_table_remove(cache->saved, path);
    }
    g_hash_table_iter_init(&iterator, cache->saved);
    while (!cache->complete && g_hash_table_iter_next(&iterator, &path, &value))
        append_record(out, ((const Record *)value)->stamp, path, summary_of(value));
    *(guint64 *)out->str = checksum(out->str + sizeof(guint64), out->len - sizeof(guint64)) ^
                           (cache->complete || cache->was_complete);

    g_autofree char *folder = g_path_get_dirname(cache->path);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(cache->path, out->str, (gssize)out->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void wl_summary_cache_save(WlSummaryCache *cache)
{
    const gsize saved_size =
        g_hash_table_size(cache->saved) ? g_mapped_file_get_length(cache->file) : 0;
    if (cache->path && cache->bytes_read * SCAN_COST > saved_size)
        save(cache);
}

void wl_summary_cache_close(WlSummaryCache *cache)
{
    g_hash_table_unref(cache->entries);
    g_hash_table_unref(cache->saved);
    g_clear_pointer(&cache->file, g_mapped_file_unref);
    g_free(cache->path);
    g_free(cache);
}
