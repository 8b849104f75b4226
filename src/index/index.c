/* The names of all files are inverted one bucket of keys at a time. A run on one file asks for few
 * buckets, and a run on all of them inverts each name once. */
#include "index/index.h"

#include "index/root.h"
#include "index/summary_cache.h"

#define BUCKET_SHIFT 24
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
    GArray *buckets[1 << (32 - BUCKET_SHIFT)]; /* of Posting, by key and then by file */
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

void wl_index_free(WlIndex *index)
{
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

static int compare_postings(gconstpointer a, gconstpointer b)
{
    const Posting *left = a, *right = b;
    return (left->key > right->key) - (left->key < right->key);
}

static GArray *invert_bucket(WlIndex *index, guint32 bucket)
{
    if (!index->summaries)
        summarise_all(index);
    GArray *postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    for (guint file = 0; file < index->listing->files->len; file++) {
        const WlSummary *summary = index->summaries[file];
        const WlName *end = wl_summary_names(summary) + summary->name_count;
        for (const WlName *name = wl_summary_seek(summary, bucket << BUCKET_SHIFT);
             name < end && name->key >> BUCKET_SHIFT == bucket; name++) {
            const Posting posting = {name->key, name->flags, file};
            if (name->flags)
                g_array_append_val(postings, posting);
        }
    }
    g_array_sort(postings, compare_postings);
    return postings;
}

static GArray *collect_mentions(WlIndex *index, guint32 key)
{
    GArray **bucket = &index->buckets[key >> BUCKET_SHIFT];
    if (!*bucket)
        *bucket = invert_bucket(index, key >> BUCKET_SHIFT);
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(WlMention));
    const Posting *postings = (const Posting *)(*bucket)->data;
    guint at = 0;
    if (!g_array_binary_search(*bucket, &(Posting){.key = key}, compare_postings, &at))
        return mentions;
    while (at > 0 && postings[at - 1].key == key)
        at--;
    for (; at < (*bucket)->len && postings[at].key == key; at++) {
        const guint row = postings[at].file;
        const WlListedFile *file = &g_array_index(index->listing->files, WlListedFile, row);
        const WlMention mention = {file->path, file->kind, postings[at].flags,
                                   index->summaries[row]};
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
