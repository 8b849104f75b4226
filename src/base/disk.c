#include "base/disk.h"

#include "base/files.h"
#include "base/journal.h"
#include "base/overlay.h"
#include "base/paths.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <xxhash.h>

typedef struct {
    const char *real;
    mode_t mode; /* 0 if it does not exist */
} Entry;

struct WlDisk {
    GStringChunk *text;
    GHashTable *paths;   /* the set of interned ones */
    GHashTable *entries; /* an absolute path as it was spelt, to Entry */
    GHashTable *unsaved;
    GHashTable *unsaved_folders; /* those that hold the files of `unsaved` */
    GHashTable *asked;     /* the paths that were looked up, with only their folders resolved */
    GHashTable *listings;  /* a real folder, to a table from each name in lower case to the name */
    GHashTable *generated; /* a path, to its GBytes */
    GHashTable *respelled; /* the answers of wl_disk_respell() */
    const char *working_folder;
};

/* Paths are long, and g_str_hash() reads a byte at a time. */
static guint hash_path(gconstpointer path)
{
    return (guint)XXH3_64bits(path, strlen(path));
}

const char *wl_disk_intern(WlDisk *disk, const char *path)
{
    char *interned = g_hash_table_lookup(disk->paths, path);
    if (!interned)
        g_hash_table_add(disk->paths, interned = g_string_chunk_insert(disk->text, path));
    return interned;
}

static const char *join(WlDisk *disk, const char *folder, const char *name)
{
    const gboolean is_plain = *name && *name != '.' && folder[1];
    g_autofree char *path =
        is_plain ? g_strconcat(folder, "/", name, NULL) : g_canonicalize_filename(name, folder);
    return wl_disk_intern(disk, path);
}

static Entry follow_link(WlDisk *disk, const char *link)
{
    char real[PATH_MAX];
    struct stat status;
    if (realpath(link, real) && stat(real, &status) == 0)
        return (Entry){wl_disk_intern(disk, real), status.st_mode};
    return (Entry){link, 0};
}

/* `path` lies in a real folder. */
static Entry examine(WlDisk *disk, const char *path, gboolean folder_exists)
{
    g_hash_table_add(disk->asked, (gpointer)path);
    const char *target = wl_overlay_resolve(disk->unsaved, path);
    if (!target)
        return (Entry){path, 0};
    Entry entry = {target == path ? path : wl_disk_intern(disk, target), 0};
    struct stat status;
    if (folder_exists && wl_journal_lstat(target, &status) && !wl_disk_unsaved(disk, target))
        entry = S_ISLNK(status.st_mode) ? follow_link(disk, entry.real)
                                        : (Entry){entry.real, status.st_mode};
    g_hash_table_add(disk->asked, (gpointer)entry.real);
    if (wl_disk_unsaved(disk, entry.real))
        entry.mode = S_IFREG;
    else if (g_hash_table_contains(disk->unsaved_folders, entry.real))
        entry.mode = S_IFDIR;
    return entry;
}

/* One step from the folder's own entry, so that the folders of many files are resolved once. */
static const Entry *look_up(WlDisk *disk, const char *path)
{
    Entry *entry = g_hash_table_lookup(disk->entries, path);
    if (entry)
        return entry;

    entry = g_new0(Entry, 1);
    g_autofree char *folder = g_strdup(path);
    if (strlen(path) >= PATH_MAX) {
        entry->real = wl_disk_intern(disk, path);
    } else if (!wl_path_climb(folder)) {
        *entry = (Entry){wl_disk_intern(disk, "/"), S_IFDIR};
    } else {
        const Entry *parent = look_up(disk, folder);
        *entry = examine(disk, join(disk, parent->real, wl_path_name(path)), S_ISDIR(parent->mode));
    }
    g_hash_table_insert(disk->entries, (gpointer)wl_disk_intern(disk, path), entry);
    return entry;
}

static const Entry *look_up_from(WlDisk *disk, const char *folder, const char *path)
{
    if (g_path_is_absolute(path))
        return look_up(disk, path);
    g_autofree char *joined = g_strconcat(folder ? folder : disk->working_folder, "/", path, NULL);
    return look_up(disk, joined);
}

static void add_unsaved_folders(gpointer path, gpointer entry G_GNUC_UNUSED, gpointer data)
{
    WlDisk *disk = data;
    const char *folder = wl_disk_unsaved(disk, path) ? wl_disk_parent(disk, path) : NULL;
    while (folder && g_hash_table_add(disk->unsaved_folders, (gpointer)folder))
        folder = wl_disk_parent(disk, folder);
}

WlDisk *wl_disk_new(GHashTable *unsaved)
{
    WlDisk *disk = g_new0(WlDisk, 1);
    disk->text = g_string_chunk_new(1 << 16);
    disk->paths = g_hash_table_new(hash_path, g_str_equal);
    disk->entries = g_hash_table_new_full(hash_path, g_str_equal, NULL, g_free);
    disk->listings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    disk->unsaved = unsaved;
    disk->unsaved_folders = g_hash_table_new(NULL, NULL);
    disk->generated =
        g_hash_table_new_full(hash_path, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    disk->respelled = g_hash_table_new(NULL, NULL);
    disk->asked = g_hash_table_new(NULL, NULL);
    if (unsaved)
        g_hash_table_foreach(unsaved, add_unsaved_folders, disk);
    g_autofree char *working_folder = g_get_current_dir();
    disk->working_folder = look_up(disk, working_folder)->real;
    return disk;
}

void wl_disk_free(WlDisk *disk)
{
    g_string_chunk_free(disk->text);
    g_hash_table_unref(disk->paths);
    g_hash_table_unref(disk->entries);
    g_hash_table_unref(disk->unsaved_folders);
    g_hash_table_unref(disk->asked);
    g_hash_table_unref(disk->respelled);
    g_hash_table_unref(disk->listings);
    g_hash_table_unref(disk->generated);
    g_free(disk);
}

const char *wl_disk_working_folder(const WlDisk *disk)
{
    return disk->working_folder;
}

const char *wl_disk_real(WlDisk *disk, const char *folder, const char *path)
{
    return look_up_from(disk, folder, path)->real;
}

const char *wl_disk_file(WlDisk *disk, const char *folder, const char *path)
{
    const Entry *entry = look_up_from(disk, folder, path);
    return S_ISREG(entry->mode) ? entry->real : NULL;
}

const char *wl_disk_folder(WlDisk *disk, const char *folder, const char *path)
{
    const Entry *entry = look_up_from(disk, folder, path);
    return S_ISDIR(entry->mode) ? entry->real : NULL;
}

const char *wl_disk_non_folder(WlDisk *disk, const char *folder, const char *path)
{
    const Entry *entry = look_up_from(disk, folder, path);
    return entry->mode && !S_ISDIR(entry->mode) ? entry->real : NULL;
}

/* Of names that differ only in case, the first in ASCII order is listed. */
static GHashTable *listing_of(WlDisk *disk, const char *folder)
{
    GHashTable *names = g_hash_table_lookup(disk->listings, folder);
    if (names)
        return names;
    names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(disk->listings, (gpointer)folder, names);
    wl_journal_add(WL_SAW_FOLDER, folder);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        const char *rival = g_hash_table_lookup(names, lower);
        if (!rival || strcmp(name, rival) < 0)
            g_hash_table_insert(names, g_steal_pointer(&lower), g_strdup(name));
    }
    return names;
}

static const char *respell(WlDisk *disk, const char *path)
{
    g_auto(GStrv) parts = g_strsplit_set(path + 1, "/\\", -1);
    g_autoptr(GString) spelled = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        const char *folder = wl_disk_folder(disk, NULL, spelled->len ? spelled->str : "/");
        const char *name = *part;
        if (folder && !look_up_from(disk, folder, name)->mode) {
            g_autofree char *lower = g_ascii_strdown(name, -1);
            name = g_hash_table_lookup(listing_of(disk, folder), lower);
        }
        if (!folder || !name)
            return NULL;
        g_string_append_printf(spelled, "/%s", name);
    }
    return wl_disk_file(disk, NULL, spelled->str) ? wl_disk_intern(disk, spelled->str) : NULL;
}

const char *wl_disk_respell(WlDisk *disk, const char *path)
{
    gpointer key = (gpointer)wl_disk_intern(disk, path), found = NULL;
    if (!g_hash_table_lookup_extended(disk->respelled, key, NULL, &found))
        g_hash_table_insert(disk->respelled, key, found = (gpointer)respell(disk, path));
    return found;
}

const char *wl_disk_parent(WlDisk *disk, const char *real_path)
{
    g_autofree char *folder = g_strdup(real_path);
    return wl_path_climb(folder) ? wl_disk_intern(disk, folder) : NULL;
}

GBytes *wl_disk_unsaved(const WlDisk *disk, const char *real_path)
{
    GBytes *text = wl_overlay_text(disk->unsaved, real_path);
    return text ? text : wl_disk_generated(disk, real_path);
}

GBytes *wl_disk_generated(const WlDisk *disk, const char *real_path)
{
    return g_hash_table_lookup(disk->generated, real_path);
}

void wl_disk_add_generated(WlDisk *disk, const char *path, GBytes *text)
{
    path = wl_disk_real(disk, NULL, path);
    if (look_up(disk, path)->mode)
        return;
    g_hash_table_remove_all(disk->respelled);
    g_hash_table_insert(disk->generated, (gpointer)path, g_bytes_ref(text));
    ((Entry *)look_up(disk, path))->mode = S_IFREG;
    while ((path = wl_disk_parent(disk, path)) && !look_up(disk, path)->mode) {
        g_hash_table_add(disk->unsaved_folders, (gpointer)path);
        ((Entry *)look_up(disk, path))->mode = S_IFDIR;
    }
}

GHashTable *wl_disk_overlay(const WlDisk *disk)
{
    return disk->unsaved;
}

char *wl_disk_read_text(WlDisk *disk, const char *path, gsize limit, gsize *length, GError **error)
{
    GBytes *unsaved = disk ? wl_disk_unsaved(disk, wl_disk_real(disk, NULL, path)) : NULL;
    return unsaved ? wl_text_without_bom(unsaved, length)
                   : wl_file_read_text(path, limit, length, error);
}

gboolean wl_disk_was_asked(WlDisk *disk, const char *real_path)
{
    return g_hash_table_contains(disk->asked, wl_disk_intern(disk, real_path));
}

const char *wl_disk_display(const WlDisk *disk, const char *real_path)
{
    const char *below = wl_path_below(disk->working_folder, real_path);
    if (!below)
        return real_path;
    return *below ? below : ".";
}
