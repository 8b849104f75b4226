#pragma once

/* Accesses outside an object whose size is known, for the rules of each kind of memory. */

#include "launch/execution.h"
#include "rules/core/rule.h"

typedef enum {
    WL_IN_DYNAMIC_SHARED,
    WL_IN_STATIC_SHARED,
    WL_IN_LOCAL_ARRAY,
    WL_IN_GLOBAL_BUFFER
} WlMemoryKind;

typedef struct {
    WlExecution *x;
    const WlEvent *access;
    guint thread;
    gint64 offset, capacity; /* in bytes */
    WlLevel level;
    gboolean is_fixed; /* it is the same for any input */
} WlOverrun;

/* The furthest overrun of that kind of memory under the launch. FALSE if there is none, or the
 * inputs that it needs may be related so that it never happens. */
gboolean wl_find_overrun(WlLaunchCase *c, WlMemoryKind kind, WlOverrun *overrun);
/* `with n = 300, `, or nothing if the inputs make no difference. */
const char *wl_words_for_overrun_inputs(const WlOverrun *overrun);
/* `with n = 300, thread 44 of block 1 writes out[300]` */
const char *wl_words_for_overrun(const WlOverrun *overrun);
/* A note at each faulty access. */
void wl_note_overruns(const WlOverrun *overrun, WlVerdict *verdict);
