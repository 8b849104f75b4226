#include "gate/snapshot.h"

#include "base/files.h"
#include "base/overlay.h"
#include "index/file_kind.h"

struct WlSnapshot {
    const WlRevision *revision;
    const WlResults *now;
    GHashTable *unsaved;
    GHashTable *blobs;
    GHashTable *pending; /* the paths of either revision that have not been compared yet */
    GHashTable *read;    /* the files of today's units, which may have any name */
    GHashTable *overlay;
};

static gboolean is_in_submodule(const WlSnapshot *snapshot, const char *path)
{
    for (g_autofree char *folder = g_strdup(path); wl_path_climb(folder);) {
        const WlBlob *blob = g_hash_table_lookup(snapshot->blobs, folder);
        if (blob)
            return blob->kind == WL_BLOB_SUBMODULE;
    }
    return FALSE;
}

static gboolean lies_in_any(const char *path, const GPtrArray *folders)
{
    for (guint i = 0; i < folders->len; i++)
        if (wl_path_below(folders->pdata[i], path))
            return TRUE;
    return FALSE;
}

/* What a build generates was as likely there then as now, even if git does not ignore it. */
static void add_untracked(WlSnapshot *snapshot, const GPtrArray *paths)
{
    g_autoptr(GPtrArray) generated = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!g_str_equal(wl_path_name(path), "compile_commands.json"))
            continue;
        g_autofree char *folder = g_path_get_dirname(path);
        g_ptr_array_add(generated,
                        g_strdup(g_str_equal(folder, snapshot->revision->root) ? path : folder));
    }
    for (guint i = 0; i < paths->len; i++)
        if (!lies_in_any(paths->pdata[i], generated))
            g_hash_table_add(snapshot->pending, g_strdup(paths->pdata[i]));
}

static void add_units(WlSnapshot *snapshot)
{
    for (guint i = 0; i < snapshot->now->units->len; i++) {
        const WlUnitResult *result = snapshot->now->units->pdata[i];
        g_hash_table_add(snapshot->read, result->unit->path);
        for (guint j = 0; j < result->files->len; j++)
            g_hash_table_add(snapshot->read, result->files->pdata[j]);
        if (!is_in_submodule(snapshot, result->unit->path))
            g_hash_table_add(snapshot->pending, g_strdup(result->unit->path));
    }
}

static void add_blob(gpointer path, gpointer blob G_GNUC_UNUSED, gpointer pending)
{
    g_hash_table_add(pending, g_strdup(path));
}

WlSnapshot *wl_snapshot_new(const WlRevision *revision, const WlResults *now, GHashTable *unsaved,
                            GError **error)
{
    g_autoptr(GPtrArray) tracked = wl_revision_work_files(revision, TRUE, error);
    g_autoptr(GPtrArray) untracked =
        tracked ? wl_revision_work_files(revision, FALSE, error) : NULL;
    GHashTable *blobs = untracked ? wl_revision_blobs(revision, error) : NULL;
    if (!blobs)
        return NULL;
    WlSnapshot *snapshot = g_new(WlSnapshot, 1);
    *snapshot = (WlSnapshot){
        .revision = revision,
        .now = now,
        .unsaved = unsaved,
        .blobs = blobs,
        .pending = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .read = g_hash_table_new(g_str_hash, g_str_equal),
        .overlay = wl_unsaved_new(),
    };
    g_hash_table_foreach(blobs, add_blob, snapshot->pending);
    for (guint i = 0; i < tracked->len; i++)
        g_hash_table_add(snapshot->pending, g_strdup(tracked->pdata[i]));
    add_untracked(snapshot, untracked);
    add_units(snapshot);
    return snapshot;
}

void wl_snapshot_free(WlSnapshot *snapshot)
{
    if (!snapshot)
        return;
    g_hash_table_unref(snapshot->overlay);
    g_hash_table_unref(snapshot->read);
    g_hash_table_unref(snapshot->pending);
    g_hash_table_unref(snapshot->blobs);
    g_free(snapshot);
}

static gboolean has_changed(const WlSnapshot *snapshot, const WlBlob *blob)
{
    if (blob->kind == WL_BLOB_SUBMODULE || blob->size > WL_SOURCES_MAX_BYTES)
        return FALSE;
    if (blob->kind == WL_BLOB_FILE)
        return wl_overlay_text(snapshot->unsaved, blob->path) ||
               !wl_blob_holds(blob, wl_sources_text(snapshot->now->sources, blob->path));
    char *target = g_file_read_link(blob->path, NULL);
    g_autoptr(GBytes) contents = target ? g_bytes_new_take(target, strlen(target)) : NULL;
    return !wl_blob_holds(blob, contents);
}

static GBytes *entry_of(const WlBlob *blob)
{
    if (blob->kind == WL_BLOB_FILE)
        return g_bytes_ref(blob->contents);
    g_autofree char *spelling = wl_text_without_bom(blob->contents, NULL);
    g_autofree char *folder = g_path_get_dirname(blob->path);
    g_autofree char *target = g_canonicalize_filename(spelling, folder);
    return wl_overlay_link(target);
}

gboolean wl_snapshot_extend(WlSnapshot *snapshot, WlProject *project, gboolean *grew,
                            GError **error)
{
    const guint size = g_hash_table_size(snapshot->overlay);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, snapshot->pending);
    for (gpointer path; g_hash_table_iter_next(&iterator, &path, NULL);) {
        if (wl_path_kind(path) == WL_FILE_OTHER && !g_hash_table_contains(snapshot->read, path) &&
            !wl_project_has_consulted(project, path))
            continue;
        WlBlob *blob = g_hash_table_lookup(snapshot->blobs, path);
        if (!blob)
            g_hash_table_insert(snapshot->overlay, g_strdup(path), wl_overlay_link(NULL));
        else if (has_changed(snapshot, blob))
            g_ptr_array_add(changed, blob);
        g_hash_table_iter_remove(&iterator);
    }
    if (!wl_revision_fetch(snapshot->revision, changed, error))
        return FALSE;
    for (guint i = 0; i < changed->len; i++) {
        const WlBlob *blob = changed->pdata[i];
        g_hash_table_insert(snapshot->overlay, g_strdup(blob->path), entry_of(blob));
    }
    *grew = g_hash_table_size(snapshot->overlay) > size;
    return TRUE;
}

static gboolean is_yaml(gpointer path, gpointer entry G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    return g_str_has_suffix(path, ".yaml") || g_str_has_suffix(path, ".yml");
}

void wl_snapshot_drop_configuration(WlSnapshot *snapshot)
{
    g_hash_table_foreach_remove(snapshot->overlay, is_yaml, NULL);
}

GHashTable *wl_snapshot_overlay(const WlSnapshot *snapshot)
{
    return snapshot->overlay;
}

void wl_snapshot_list_deleted(const WlSnapshot *snapshot, GPtrArray *paths)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, snapshot->overlay);
    for (gpointer path; g_hash_table_iter_next(&iterator, &path, NULL);)
        if (wl_path_kind(path) == WL_FILE_CUDA && !wl_sources_stamp(snapshot->now->sources, path))
            g_ptr_array_add(paths, path);
}
