#include "base/prune.h"

#include <glib/gstdio.h>
#include <utime.h>

#define LOOK_SECONDS 60

/* A precompiled header serves many units, so it outlives entries that were used a little later. */
#define HEADER_GRACE_SECONDS 3600

typedef struct {
    char *path;
    gint64 used;
    guint64 bytes;
} File;

typedef void (*Visit)(const char *path, const GStatBuf *status, gpointer data);

/* Visits a folder after what it holds. */
static void walk(const char *path, Visit visit, gpointer data)
{
    GStatBuf status;
    if (g_lstat(path, &status) != 0)
        return;
    g_autoptr(GDir) folder = S_ISDIR(status.st_mode) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        walk(child, visit, data);
    }
    visit(path, &status, data);
}

static void remove_one(const char *path, const GStatBuf *status G_GNUC_UNUSED,
                       gpointer data G_GNUC_UNUSED)
{
    (void)g_remove(path);
}

void wl_remove_tree(const char *path)
{
    walk(path, remove_one, NULL);
}

static void list_file(const char *path, const GStatBuf *status, gpointer files)
{
    if (!S_ISREG(status->st_mode))
        return;
    const gint64 grace = g_str_has_suffix(path, ".pch") ? HEADER_GRACE_SECONDS : 0;
    const File file = {g_strdup(path), MAX(status->st_atime, status->st_mtime) + grace,
                       status->st_size};
    g_array_append_val(files, file);
}

static int compare_recent_first(gconstpointer first, gconstpointer second)
{
    const File *a = first, *b = second;
    return (a->used < b->used) - (a->used > b->used);
}

/* The tag, which tells backup programs to skip the folder, also records when it was looked at. */
static gboolean claim_turn(const char *folder, gboolean surely)
{
    g_autofree char *tag = g_build_filename(folder, "CACHEDIR.TAG", NULL);
    GStatBuf status;
    if (g_stat(tag, &status) != 0) {
        g_file_set_contents_full(tag, "Signature: 8a477f597d28d172789f06886806bc55\n", -1,
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        return TRUE;
    }
    if (!surely && ABS(time(NULL) - status.st_mtime) < LOOK_SECONDS)
        return FALSE;
    g_utime(tag, NULL);
    return TRUE;
}

void wl_prune(const char *folder, guint64 max_bytes, gboolean surely)
{
    if (!claim_turn(folder, surely))
        return;
    g_autofree char *inside = g_build_filename(folder, ".", NULL); /* `folder` may be a link */
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(File));
    walk(inside, list_file, files);
    g_array_sort(files, compare_recent_first);

    guint64 kept = 0;
    for (guint i = 0; i < files->len; i++) {
        const File *file = &g_array_index(files, File, i);
        if (kept + file->bytes > max_bytes)
            g_unlink(file->path);
        else
            kept += file->bytes;
        g_free(file->path);
    }
}
