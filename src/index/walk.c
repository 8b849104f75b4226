#include "index/walk.h"

#include "base/files.h"
#include "base/git.h"
#include "base/journal.h"
#include "index/root.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#define MAX_FOLDERS 200000

typedef struct {
    WlDisk *disk;
    const char *top;
    gboolean recursive;
    WlListing *listing;
    GQueue pending;    /* folders to read */
    GHashTable *taken; /* files and folders that were met, or that git ignores */
} Walk;

static void add_obstacle(Walk *walk, const char *path, const char *cause)
{
    const WlObstacle obstacle = {path, cause};
    g_array_append_val(walk->listing->obstacles, obstacle);
}

/* Git is asked, since only it knows the user's own patterns and which files are tracked anyway. */
static GBytes *ask_git(const char *checkout, GError **error)
{
    static const char *const arguments[] = {
        "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", NULL};
    return wl_git_run(checkout, arguments, NULL, error);
}

/* 0 if git failed. */
static guint64 hash_answer(GBytes *output)
{
    return output ? wl_content_hash(output) | 1 : 0;
}

guint64 wl_walk_hash_ignored(const char *checkout)
{
    g_autoptr(GBytes) output = ask_git(checkout, NULL);
    return hash_answer(output);
}

static void mark_ignored(Walk *walk, const char *checkout)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) output = ask_git(checkout, &error);
    wl_journal_add_answer(WL_SAW_IGNORED, checkout, hash_answer(output));
    if (!output) {
        g_ptr_array_add(walk->listing->notes,
                        g_strdup_printf("%s; ignored files are checked too", error->message));
        return;
    }
    gsize size = 0;
    const char *names = g_bytes_get_data(output, &size);
    for (gsize at = 0; at < size && memchr(names + at, 0, size - at);
         at += strlen(names + at) + 1) {
        g_autofree char *path = g_canonicalize_filename(names + at, checkout);
        g_hash_table_add(walk->taken, (gpointer)wl_disk_intern(walk->disk, path));
    }
}

static gboolean is_tool_folder(const char *name)
{
    static const char *const names[] = {"CMakeFiles",    "meson-private", "node_modules",
                                        "site-packages", "__pycache__",   NULL};
    return name[0] == '.' || g_strv_contains(names, name);
}

static void take(Walk *walk, const char *path, int type, WlFileKind kind)
{
    if (type == DT_DIR && walk->recursive && g_hash_table_add(walk->taken, (gpointer)path)) {
        g_queue_push_tail(&walk->pending, (gpointer)path);
    } else if (type == DT_REG && kind != WL_FILE_OTHER &&
               g_hash_table_add(walk->taken, (gpointer)path)) {
        const WlListedFile file = {path, kind};
        g_array_append_val(walk->listing->files, file);
    }
}

/* A link that leads above the top would bring in all that lies beside the tree. */
static void take_link(Walk *walk, const char *link, WlFileKind kind)
{
    const char *folder = wl_disk_folder(walk->disk, NULL, link);
    const char *file = wl_disk_file(walk->disk, NULL, link);
    if (folder && !wl_path_below(folder, walk->top) && !wl_root_is_too_wide(walk->disk, folder))
        take(walk, folder, DT_DIR, kind);
    else if (file)
        take(walk, file, DT_REG, kind);
    else if (!folder && kind == WL_FILE_CUDA)
        add_obstacle(walk, link, "the link leads to no file");
}

static gboolean is_overlaid(const Walk *walk, const char *path)
{
    GHashTable *overlay = wl_disk_overlay(walk->disk);
    return overlay && g_hash_table_contains(overlay, path);
}

/* Whether the walk would come to `path`, if the folders on the way that are gone were there. */
static gboolean reaches(const Walk *walk, const char *path)
{
    for (const char *at = path; at != walk->top; at = wl_disk_parent(walk->disk, at)) {
        if (!at || (at != path && !walk->recursive) || is_tool_folder(wl_path_name(at)) ||
            g_hash_table_contains(walk->taken, at))
            return FALSE;
    }
    return TRUE;
}

/* This comes before any folder is read, when `taken` holds no folder but those that git ignores. */
static void visit_overlaid(gpointer key, gpointer entry G_GNUC_UNUSED, gpointer data)
{
    Walk *walk = data;
    const char *path = wl_disk_intern(walk->disk, key);
    const char *file = reaches(walk, path) ? wl_disk_file(walk->disk, NULL, path) : NULL;
    if (file)
        take(walk, file, DT_REG, wl_path_kind(path));
}

static void visit(Walk *walk, const char *folder, const struct dirent *entry)
{
    const WlFileKind kind = wl_path_kind(entry->d_name);
    if (is_tool_folder(entry->d_name) || (entry->d_type == DT_REG && kind == WL_FILE_OTHER))
        return;
    g_autofree char *joined = g_build_filename(folder, entry->d_name, NULL);
    /* The wheel's own headers lie here when a project holds its virtual environment. */
    if (g_str_has_suffix(joined, "/lib/warplint"))
        return;
    const char *path = wl_disk_intern(walk->disk, joined);
    if (is_overlaid(walk, path))
        return;
    if (entry->d_type == DT_DIR || entry->d_type == DT_REG)
        take(walk, path, entry->d_type, kind);
    else if (!g_hash_table_contains(walk->taken, path))
        take_link(walk, path, kind);
}

static void read_folder(Walk *walk, const char *folder)
{
    struct dirent **entries = NULL;
    wl_journal_add(WL_SAW_FOLDER, folder);
    const int count = scandir(folder, &entries, NULL, NULL);
    if (count < 0)
        add_obstacle(walk, folder, g_strerror(errno));
    for (int i = 0; i < count; i++)
        if (folder != walk->top && g_str_equal(entries[i]->d_name, ".git"))
            mark_ignored(walk, folder);
    for (int i = 0; i < count; i++) {
        visit(walk, folder, entries[i]);
        free(entries[i]);
    }
    free(entries);
}

WlListing *wl_walk(WlDisk *disk, const char *folder, const char *checkout, gboolean recursive)
{
    WlListing *listing = g_new0(WlListing, 1);
    listing->files = g_array_new(FALSE, FALSE, sizeof(WlListedFile));
    listing->obstacles = g_array_new(FALSE, FALSE, sizeof(WlObstacle));
    listing->notes = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Walk walk = {disk, wl_disk_intern(disk, folder), recursive, listing, G_QUEUE_INIT, taken};
    if (checkout)
        mark_ignored(&walk, checkout);
    if (wl_disk_overlay(disk))
        g_hash_table_foreach(wl_disk_overlay(disk), visit_overlaid, &walk);
    g_hash_table_add(taken, (gpointer)walk.top);
    read_folder(&walk, walk.top);
    for (guint count = 0; count < MAX_FOLDERS && walk.pending.length > 0; count++)
        read_folder(&walk, g_queue_pop_head(&walk.pending));
    if (walk.pending.length > 0)
        add_obstacle(&walk, walk.top,
                     "more than " G_STRINGIFY(MAX_FOLDERS) " folders; name a smaller tree");
    g_queue_clear(&walk.pending);
    g_array_sort(listing->files, wl_path_compare);
    g_array_sort(listing->obstacles, wl_path_compare);
    return listing;
}

void wl_listing_free(WlListing *listing)
{
    g_array_unref(listing->files);
    g_array_unref(listing->obstacles);
    g_ptr_array_unref(listing->notes);
    g_free(listing);
}
