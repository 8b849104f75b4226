/* Paths as text. They are absolute and hold no `.` or `..`; nothing here touches the disk. */
#pragma once

#include <glib.h>

typedef enum {
    WL_FILE_OTHER,
    WL_FILE_CUDA,
    WL_FILE_CXX,
    WL_FILE_C,
    WL_FILE_CUDA_HEADER,
    WL_FILE_HEADER,
} WlFileKind;

/* By the extension, in any letter case but for `.C`, which is C++. */
WlFileKind wl_path_kind(const char *path);

static inline gboolean wl_kind_is_header(WlFileKind kind)
{
    return kind == WL_FILE_CUDA_HEADER || kind == WL_FILE_HEADER;
}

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
