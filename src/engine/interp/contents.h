/* The cells of one object, for memory.c. */
#pragma once

#include "engine/interp/memory.h"

struct WlContents {
    guint32 epoch, count, capacity;
    WlCell cells[]; /* by offset, without overlap */
};

/* `contents` may be NULL, for none. Gives the same or a copy, with `cell` over what was there. */
WlContents *wl_contents_put(WlHeap *heap, WlContents *contents, WlCell cell);
WlContents *wl_contents_new(WlHeap *heap, guint capacity);

WlValue wl_contents_read(WlHeap *heap, const WlContents *contents, const WlObject *object,
                         gint64 offset, const WlType *type, const char *name);

/* A stretch of two contents, side by side. Each cell is NULL where that side has none. If `scalar`
 * is one of them, the stretch is exactly that scalar. */
typedef struct {
    gint64 offset, size;
    const WlCell *a, *b, *scalar;
} WlStretch;

typedef struct {
    const WlContents *a, *b;
    guint next_a, next_b;
    gint64 position;
} WlSweep;

WlSweep wl_sweep_start(const WlContents *a, const WlContents *b);
gboolean wl_sweep_next(WlSweep *sweep, WlStretch *stretch);

/* Of a stretch that is no scalar. */
gboolean wl_stretch_agrees(const WlStretch *stretch);
