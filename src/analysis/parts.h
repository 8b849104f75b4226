/* A program falls into parts that cannot affect each other's launches: they share no kernel, and no
 * code that leads to one. Each part is analysed alone, so that an edit costs only its own. */
#pragma once

#include "engine/interp/views.h"

typedef struct {
    WlCode *code;
    WlVariableId id;
} WlGlobal;

typedef struct {
    guint64 file; /* see wl_file_hash() */
    guint64 number;
} WlLine;

typedef struct {
    /* Its kernels, and what leads to a kernel, a launch or an opt-in. They are of all views, and
     * in the order of the views, the units and their ids. */
    GPtrArray *routines;
    GArray *globals; /* of WlGlobal */
    /* Of those and of all that they refer to. It holds the order of their lines, but no numbers. */
    WlDigest digest;
    GArray *lines; /* of WlLine, sorted by wl_line_compare() */
} WlPart;

/* The WlParts that hold some of the unit's own code. They borrow from `views`. */
GPtrArray *wl_parts_find(const WlViews *views);

gint wl_line_compare(gconstpointer a, gconstpointer b);
