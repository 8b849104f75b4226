/* The file system, with each answer remembered. It owns the paths that it returns, and equal paths
 * are the same pointer. */
#pragma once

#include <glib.h>

typedef struct WlDisk WlDisk;

/* `unsaved` is as for wl_project_new(). */
WlDisk *wl_disk_new(GHashTable *unsaved);
void wl_disk_free(WlDisk *disk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDisk, wl_disk_free)

const char *wl_disk_intern(WlDisk *disk, const char *path);
const char *wl_disk_working_folder(const WlDisk *disk);

/* `path` itself if it is absolute, else from `folder` (NULL: the working one), with links resolved
 * as far as it exists. */
const char *wl_disk_real(WlDisk *disk, const char *folder, const char *path);

/* The same, but NULL unless it is a regular or unsaved file, or a folder. */
const char *wl_disk_file(WlDisk *disk, const char *folder, const char *path);
const char *wl_disk_folder(WlDisk *disk, const char *folder, const char *path);

/* The same, for anything but a folder. A compiler would open a pipe or a device too. */
const char *wl_disk_non_folder(WlDisk *disk, const char *folder, const char *path);

/* An absolute path as it is spelled on disk, if it leads to a file when letter case is ignored and
 * a backslash counts as a slash; else NULL. */
const char *wl_disk_respell(WlDisk *disk, const char *path);

/* NULL for `/`. */
const char *wl_disk_parent(WlDisk *disk, const char *real_path);

/* The contents that stand in for a file, or NULL. */
GBytes *wl_disk_unsaved(const WlDisk *disk, const char *real_path);

/* Makes a header exist that a build would write, unless something is at its path. Its contents then
 * stand in as those of an unsaved file do. */
void wl_disk_add_generated(WlDisk *disk, const char *path, GBytes *text);
GBytes *wl_disk_generated(const WlDisk *disk, const char *real_path);

/* All that stands in for files, as base/overlay.h describes; may be NULL. */
GHashTable *wl_disk_overlay(const WlDisk *disk);

/* wl_file_read_text(), unless a text stands in for the file. `disk` may be NULL. */
char *wl_disk_read_text(WlDisk *disk, const char *path, gsize limit, gsize *length, GError **error);

/* Whether anything has looked for this path, so that a change of it may matter. */
gboolean wl_disk_was_asked(WlDisk *disk, const char *real_path);

/* A path as messages show it: from the working folder, if it lies there. */
const char *wl_disk_display(const WlDisk *disk, const char *real_path);
