/* Which file of the tree an #include most likely means, when no include folder has it. */
#pragma once

#include "index/index.h"

typedef struct {
    const char *best;  /* NULL if the tree has none */
    const char *rival; /* one as near with other contents, or NULL */
} WlNearest;

/* The nearest to `unit` or to `includer`, which is never the answer itself. */
WlNearest wl_nearest_header(WlIndex *index, const char *unit, const char *includer,
                            const char *spelling);

/* The length of the folder in which `spelling` names `path`, or 0. */
gsize wl_include_folder_length(const char *path, const char *spelling);
