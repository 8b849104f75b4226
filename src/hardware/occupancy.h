#pragma once

#include "hardware/target.h"

typedef enum {
    WL_LIMITED_BY_WARPS = 1 << 0,
    WL_LIMITED_BY_REGISTERS = 1 << 1,
    WL_LIMITED_BY_SHARED = 1 << 2,
    WL_LIMITED_BY_BLOCKS = 1 << 3,
} WlLimiter;

typedef struct {
    gint64 threads;
    gint64 registers; /* per thread; 0 if not known, which makes the answer an upper bound */
    gint64 shared;    /* static plus dynamic, with any opt-in assumed */
} WlBlockUse;

typedef struct {
    gint64 blocks_per_sm; /* 0 if the launch cannot run */
    gint64 warps_per_sm;
    double fraction;
    guint limited_by; /* WlLimiter */
} WlOccupancy;

WlOccupancy wl_occupancy(const WlTarget *target, WlBlockUse use);

/* The registers per thread that the compiler allows itself so that `blocks` blocks of `threads`
 * threads fit an SM. */
gint64 wl_register_budget(const WlTarget *target, gint64 threads, gint64 blocks);
