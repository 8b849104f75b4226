/* Whole files, read with a limit on their size. Each error is one line that names the file. */
#pragma once

#include <glib.h>

#define WL_BOM "\xEF\xBB\xBF"

/* A regular file of at most `limit` bytes, with a NUL after them. It never waits on a pipe or a
 * device. */
GBytes *wl_file_read(const char *path, gsize limit, GError **error);

/* The same, less any BOM. The caller frees it. `length` may be NULL. */
char *wl_file_read_text(const char *path, gsize limit, gsize *length, GError **error);

/* A copy of `bytes` as wl_file_read_text() would give it. */
char *wl_text_without_bom(GBytes *bytes, gsize *length);

/* All that a descriptor gives, with a NUL after it; `name` is for errors. It is left open. */
GBytes *wl_stream_read(int descriptor, const char *name, gsize limit, GError **error);

/* Sets a WL_ERROR_INPUT from errno. */
void wl_file_fail(const char *name, GError **error);

/* What stands for a file's contents, wherever they are compared across runs. */
guint64 wl_content_hash(GBytes *contents);
