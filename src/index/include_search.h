/* Where a compiler looks for a header. Both the project and the parser resolve includes here. */
#pragma once

#include "base/disk.h"
#include "text/source.h"

typedef struct {
    WlDisk *disk;
    const GPtrArray *quote_folders, *include_folders;
} WlIncludePath;

/* The paths that are tried, in order, for a directive in the file `includer`. The disk owns them,
 * and the caller frees the array. */
GPtrArray *wl_include_candidates(const WlIncludePath *search, const char *includer,
                                 const WlInclude *include);

/* The index of the first that exists, or their count. */
guint wl_include_find(WlDisk *disk, const GPtrArray *candidates);

/* The first candidate that Windows would find, as it is spelled on disk; or NULL. */
const char *wl_include_find_in_any_case(WlDisk *disk, const GPtrArray *candidates);
