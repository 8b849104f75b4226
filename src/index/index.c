/* The names of all files are inverted into buckets of keys. A run on one file asks for few buckets,
 * and gets them one at a time. A run that asks for many gets them all at once. */
#include "index/index.h"

#include "base/tables.h"
#include "index/root.h"
#include "index/summary_cache.h"

#define BUCKET_SHIFT 22
#define MOST_SINGLE_BUCKETS 48
/* Looking at this many files takes about as long as the quickest parse. */
#define MOST_READ_AHEAD 3000

typedef struct {
    guint32 key, flags, file;
} Posting;

struct WlIndex {
    WlDisk *disk;
    const char *root;
    WlSummaryCache *cache;
    WlListing *listing;
    const WlSummary **summaries; /* of the listing's files */
    GHashTable *by_name;
    GArray *buckets[1 << (32 - BUCKET_SHIFT)]; /* of Posting, by file */
    GHashTable *mentions;
    GData *data;
};

WlIndex *wl_index_new(WlDisk *disk, const char *root, const char *cache_folder)
{
    WlIndex *index = g_new0(WlIndex, 1);
    index->disk = disk;
    index->root = root;
    index->cache = wl_summary_cache_open(disk, cache_folder, root);
    index->mentions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return index;
}

void wl_index_refresh(WlIndex *index)
{
    g_datalist_clear(&index->data);
    for (guint i = 0; i < G_N_ELEMENTS(index->buckets); i++)
        g_clear_pointer(&index->buckets[i], g_array_unref);
    g_hash_table_remove_all(index->mentions);
    g_clear_pointer(&index->summaries, g_free);
    wl_summary_cache_forget_unsaved(index->cache);
}

void wl_index_save(WlIndex *index)
{
    wl_summary_cache_save(index->cache);
}

void wl_index_free(WlIndex *index)
{
    wl_index_save(index);
    wl_index_refresh(index);
    g_hash_table_unref(index->mentions);
    g_clear_pointer(&index->by_name, g_hash_table_unref);
    g_clear_pointer(&index->listing, wl_listing_free);
    wl_summary_cache_close(index->cache);
    g_free(index);
}

GHashTable *wl_index_table(WlIndex *index, const char *name, GDestroyNotify free_value)
{
    GHashTable *table = g_datalist_get_data(&index->data, name);
    if (!table) {
        table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
        g_datalist_set_data_full(&index->data, name, table, (GDestroyNotify)g_hash_table_unref);
    }
    return table;
}

const WlListing *wl_index_listing(WlIndex *index)
{
    if (!index->listing) {
        const gboolean whole = !wl_root_is_too_wide(index->disk, index->root);
        const gboolean checkout = whole && wl_root_is_checkout(index->disk, index->root);
        index->listing = wl_walk(index->disk, index->root, checkout ? index->root : NULL, whole);
    }
    return index->listing;
}

const WlSummary *wl_index_summary(WlIndex *index, const char *path)
{
    return wl_summary_cache_get(index->cache, path);
}

const GPtrArray *wl_index_files_named(WlIndex *index, const char *name)
{
    if (index->by_name)
        return g_hash_table_lookup(index->by_name, name);
    index->by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    const GArray *files = wl_index_listing(index)->files;
    for (guint i = 0; i < files->len; i++) {
        const char *path = g_array_index(files, WlListedFile, i).path;
        GPtrArray *paths = g_hash_table_lookup(index->by_name, wl_path_name(path));
        if (!paths)
            g_hash_table_insert(index->by_name, (gpointer)wl_path_name(path),
                                paths = g_ptr_array_new());
        g_ptr_array_add(paths, (gpointer)path);
    }
    return g_hash_table_lookup(index->by_name, name);
}

static void summarise_all(WlIndex *index)
{
    const GArray *files = wl_index_listing(index)->files;
    index->summaries = g_new(const WlSummary *, files->len + 1);
    for (guint i = 0; i < files->len; i++)
        index->summaries[i] = wl_index_summary(index, g_array_index(files, WlListedFile, i).path);
    wl_summary_cache_mark_complete(index->cache);
}

void wl_index_read_ahead(WlIndex *index)
{
    const guint size = wl_summary_cache_tree_size(index->cache);
    if (!index->summaries && size > 0 && size <= MOST_READ_AHEAD)
        summarise_all(index);
}

/* Fills the buckets from `first` to `last`, in one visit to each file. */
static void invert(WlIndex *index, guint32 first, guint32 last)
{
    if (!index->summaries)
        summarise_all(index);
    for (guint32 bucket = first; bucket <= last; bucket++) {
        g_clear_pointer(&index->buckets[bucket], g_array_unref);
        index->buckets[bucket] = g_array_new(FALSE, FALSE, sizeof(Posting));
    }
    for (guint file = 0; file < index->listing->files->len; file++) {
        const WlSummary *summary = index->summaries[file];
        const WlName *end = wl_summary_names(summary) + summary->name_count;
        for (const WlName *name = wl_summary_seek(summary, first << BUCKET_SHIFT);
             name < end && name->key >> BUCKET_SHIFT <= last; name++)
            if (name->flags)
                g_array_append_vals(index->buckets[name->key >> BUCKET_SHIFT],
                                    &(Posting){name->key, name->flags, file}, 1);
    }
}

static GArray *collect_mentions(WlIndex *index, guint32 key)
{
    const guint32 bucket = key >> BUCKET_SHIFT;
    if (!index->buckets[bucket] && g_hash_table_size(index->mentions) < MOST_SINGLE_BUCKETS)
        invert(index, bucket, bucket);
    else if (!index->buckets[bucket])
        invert(index, 0, G_N_ELEMENTS(index->buckets) - 1);
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(WlMention));
    GArray *postings = index->buckets[bucket];
    WL_FOR_EACH(const Posting, posting, postings, wl_span_all(postings)) {
        if (posting->key != key)
            continue;
        const WlListedFile *file =
            &g_array_index(index->listing->files, WlListedFile, posting->file);
        const WlMention mention = {file->path, file->kind, posting->flags,
                                   index->summaries[posting->file]};
        g_array_append_val(mentions, mention);
    }
    return mentions;
}

const GArray *wl_index_mentions(WlIndex *index, guint32 key)
{
    GArray *mentions = g_hash_table_lookup(index->mentions, GUINT_TO_POINTER(key));
    if (!mentions) {
        mentions = collect_mentions(index, key);
        g_hash_table_insert(index->mentions, GUINT_TO_POINTER(key), mentions);
    }
    return mentions;
}
