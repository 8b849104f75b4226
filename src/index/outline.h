/* The functions of a file and what they use, from its tokens. */
#pragma once

#include "index/marks.h"
#include "index/summary.h"

typedef struct {
    WlMarks tokens;
    GArray *names, *calls; /* of WlName and WlCallEdge, in no order */
    GString *text;
    gboolean has_chevrons;
} WlFileOutline;

void wl_file_outline_init(WlFileOutline *outline, const char *text, gsize length);
void wl_file_outline_clear(WlFileOutline *outline);
