/* Paths as text. They are absolute and hold no `.` or `..`. */
#pragma once

#include <glib.h>

/* What follows the last slash. */
const char *wl_path_name(const char *path);

/* The part of `path` below `folder`: "" for the folder itself, NULL if it lies outside. */
const char *wl_path_below(const char *folder, const char *path);

/* Cuts `path` to its folder. FALSE if it is `/`. */
gboolean wl_path_climb(char *path);

/* Orders files by nearness to the file `from`: fewer folders up first, then fewer down. */
guint wl_path_distance(const char *from, const char *to);

/* For sorting a GPtrArray of strings. */
int wl_path_compare(gconstpointer a, gconstpointer b);

/* `path` from `folder` (NULL: the working folder), both absolute. It stays absolute if they have
 * only the root in common. The caller frees it. */
char *wl_relative_path(const char *path, const char *folder);

/* An absolute path as it is printed: relative to the working folder. The caller frees it. */
char *wl_display_path(const char *path);
