#include "project/database_moves.h"

#include "base/paths.h"

#define MAX_SAMPLES 256

static const char *text_of(const WlDatabaseEntries *entries, WlString id)
{
    return wl_tables_string(&entries->tables, id);
}

/* What stands before the longest end of `file` that names a file under `root`; or NULL. */
static const char *old_root_of(WlDisk *disk, const char *file, const char *root)
{
    for (const char *slash = file; (slash = strchr(slash + 1, '/'));) {
        g_autofree char *prefix = g_strndup(file, slash - file);
        if (wl_disk_file(disk, root, slash + 1))
            return wl_disk_intern(disk, prefix);
    }
    return NULL;
}

/* The one on which most entries agree. */
static const char *find_old_root(WlDisk *disk, const WlDatabaseEntries *entries, const char *folder,
                                 const char *root)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    const char *best = NULL;
    guint most = 0;
    for (guint i = 0; i < entries->rows->len; i += 1 + entries->rows->len / MAX_SAMPLES) {
        const WlDatabaseEntry *entry = &g_array_index(entries->rows, WlDatabaseEntry, i);
        g_autofree char *base = g_canonicalize_filename(text_of(entries, entry->folder), folder);
        g_autofree char *file = g_canonicalize_filename(text_of(entries, entry->file), base);
        const char *old_root = old_root_of(disk, file, root);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, old_root)) + 1;
        g_hash_table_insert(votes, (gpointer)old_root, GUINT_TO_POINTER(count));
        if (old_root && count > most) {
            best = old_root;
            most = count;
        }
    }
    return best;
}

/* The folder that holds the working folders of all entries. */
static const char *find_old_build_folder(WlDisk *disk, const WlDatabaseEntries *entries,
                                         const char *folder)
{
    g_autofree char *common = NULL;
    WL_FOR_EACH(const WlDatabaseEntry, entry, entries->rows, wl_span_all(entries->rows)) {
        g_autofree char *each = g_canonicalize_filename(text_of(entries, entry->folder), folder);
        if (!common)
            common = g_strdup(each);
        while (!wl_path_below(common, each) && wl_path_climb(common))
            continue;
    }
    return wl_disk_intern(disk, common);
}

gboolean wl_database_find_moves(WlDisk *disk, const WlDatabaseEntries *entries, const char *folder,
                                const char *root, WlMove *moves)
{
    const char *old_root = find_old_root(disk, entries, folder, root);
    if (!old_root)
        return FALSE;
    moves[0] = (WlMove){old_root, root};
    const char *old_build = find_old_build_folder(disk, entries, folder);
    if (!wl_path_below(old_root, old_build) && !wl_path_below(old_build, old_root))
        moves[1] = (WlMove){old_build, folder};
    return TRUE;
}
