#include "index/root.h"

#include "base/paths.h"

#include <sys/stat.h>

/* How far above a folder that looks like part of a project the next such one may lie. */
#define MAX_UNMARKED_LEVELS 4

gboolean wl_root_is_too_wide(WlDisk *disk, const char *folder)
{
    static const char *const shared[] = {"/",     "/home", "/Users", "/usr",     "/usr/local",
                                         "/opt",  "/mnt",  "/media", "/usr/src", "/var",
                                         "/proc", "/sys",  NULL};
    struct stat status;
    return g_strv_contains(shared, folder) ||
           wl_path_below(folder, wl_disk_real(disk, NULL, g_get_home_dir())) ||
           (stat(folder, &status) == 0 && (status.st_mode & S_ISVTX));
}

static gboolean holds_any(WlDisk *disk, const char *folder, const char *const *names)
{
    for (; *names; names++)
        if (wl_disk_file(disk, folder, *names) || wl_disk_folder(disk, folder, *names))
            return TRUE;
    return FALSE;
}

gboolean wl_root_is_checkout(WlDisk *disk, const char *folder)
{
    return wl_disk_file(disk, folder, ".git") || wl_disk_file(disk, folder, ".git/HEAD");
}

static gboolean is_surely_top(WlDisk *disk, const char *folder)
{
    static const char *const names[] = {
        ".hg", ".svn", ".jj", ".gitmodules", ".github", ".gitlab-ci.yml", ".pre-commit-config.yaml",
        NULL};
    return holds_any(disk, folder, names);
}

static gboolean is_part_of_project(WlDisk *disk, const char *folder)
{
    static const char *const names[] = {"CMakeLists.txt",
                                        "Makefile",
                                        "makefile",
                                        "GNUmakefile",
                                        "meson.build",
                                        "setup.py",
                                        "pyproject.toml",
                                        ".warplint.yaml",
                                        "compile_commands.json",
                                        ".gitignore",
                                        "LICENSE",
                                        "include",
                                        NULL};
    return holds_any(disk, folder, names);
}

static const char *guess_root(WlDisk *disk, const char *folder, const GPtrArray *ancestors,
                              GHashTable *known)
{
    guint top = 0;
    for (guint i = 0; i < ancestors->len; i++) {
        const char *ancestor = g_ptr_array_index(ancestors, i);
        if (is_surely_top(disk, ancestor))
            return ancestor;
        if (g_hash_table_contains(known, ancestor) ||
            (i - top <= MAX_UNMARKED_LEVELS && is_part_of_project(disk, ancestor)))
            top = i;
    }
    return top ? g_ptr_array_index(ancestors, top) : folder;
}

const char *wl_root_find(WlDisk *disk, const char *folder, GHashTable *known)
{
    g_autoptr(GPtrArray) ancestors = g_ptr_array_new();
    for (const char *at = folder; !wl_root_is_too_wide(disk, at); at = wl_disk_parent(disk, at)) {
        if (wl_root_is_checkout(disk, at))
            return at;
        g_ptr_array_add(ancestors, (gpointer)at);
    }
    return guess_root(disk, folder, ancestors, known);
}
