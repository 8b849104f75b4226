/* The lines of each file of a run, found when first asked for. */
#pragma once

#include "driver/sources.h"
#include "text/lines.h"

typedef struct WlLineIndex WlLineIndex;

/* `sources` must outlive it. */
WlLineIndex *wl_line_index_new(WlSources *sources);
void wl_line_index_free(WlLineIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlLineIndex, wl_line_index_free)

/* Borrowed. A file that cannot be read is empty. */
const WlLines *wl_lines_of(WlLineIndex *index, const char *file);
