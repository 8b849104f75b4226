#pragma once

/* Random small kernels, as CUDA text and as programs to run thread by thread. No branch or index
 * depends on data, so each thread can run alone. */

#include <glib.h>

typedef struct WlStatement WlStatement;

typedef struct {
    guint first_line, last_line;
    gint64 threads, shared_size;
    gint64 count;      /* 0 if the launch is given it at run time */
    gboolean has_size; /* `out` is allocated for the count in sight of the launch */
    GPtrArray *body;
} WlRandomKernel;

typedef enum {
    WL_DEED_READ,
    WL_DEED_WRITE,
    WL_DEED_BARRIER,
    WL_DEED_OUTPUT
} WlDeedKind;

/* Of the shared array `s`, or of the buffer `out`. */
typedef struct {
    WlDeedKind kind;
    guint line, barriers; /* that the thread has passed */
    gint64 index;
} WlDeed;

/* Appends the kernel and its launcher to `text`, which has `*lines` lines. */
WlRandomKernel *wl_random_kernel(GRand *random, GString *text, guint *lines);
void wl_random_kernel_free(WlRandomKernel *kernel);
/* The WlDeeds of one thread. The caller frees them. */
GArray *wl_run_thread(const WlRandomKernel *kernel, gint64 count, gint64 block, gint64 thread);
