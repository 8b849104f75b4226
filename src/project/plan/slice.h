/* The parts of a module that bear on its launches, ignoring the order of statements. */
#pragma once

#include "ir/ir.h"

typedef enum {
    WL_SLICE_USED = 1 << 0,     /* some function names it */
    WL_SLICE_LAUNCHES = 1 << 1, /* itself or through its callees */
    WL_SLICE_FEEDS = 1 << 2,    /* what it returns or writes may reach a launch's sizes */

    WL_SLICE_MAY_NEED_OPT_IN =
        1 << 4, /* a kernel that is named, other than by a launch of 0 bytes */
} WlSliceFlags;

typedef struct {
    guint32 flags;
    guint32 size_parameters; /* the wl_position_bit()s of those that may reach a launch's sizes */
    gboolean takes_values;   /* one of those may, or `this` */
} WlSliceRow;

/* A row for each function, by WlFunctionId. The caller frees them. */
WlSliceRow *wl_slice(const WlModule *module);
