/* libclang takes 3 to 14 ms to load, which a run of cache hits must not pay. So it is loaded on
 * demand and called through this table: `clang.getCursorKind(cursor)`. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

typedef struct {
#define WL_CLANG(name) __typeof__(clang_##name) *(name);
#include "frontend/clang/libclang_functions.h"
#undef WL_CLANG
} WlLibclang;

extern WlLibclang clang;

gboolean wl_libclang_load(GError **error);

/* Disposes of `string`; the caller frees the copy. */
char *wl_clang_take_string(CXString string);
