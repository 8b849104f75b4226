#pragma once

#include "hardware/target.h"

#define WL_WARP_SIZE 32

typedef enum {
    WL_LIMITED_BY_WARPS = 1 << 0,
    WL_LIMITED_BY_REGISTERS = 1 << 1,
    WL_LIMITED_BY_SHARED = 1 << 2,
    WL_LIMITED_BY_BLOCKS = 1 << 3,
    WL_LIMITED_BY_GRID = 1 << 4, /* only from wl_occupancy_of_grid() */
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

/* The same for a grid of at most `blocks`, which may be too few to fill the SMs. A target without a
 * count of SMs is taken to have one. */
WlOccupancy wl_occupancy_of_grid(const WlTarget *target, WlBlockUse use, gint64 blocks);

/* A fraction in whole per cent, rounded down so that it never seems to reach a threshold that it
 * misses. Anything above 0 is at least 1. */
int wl_whole_percent(double fraction);

/* The registers per thread that the compiler allows itself so that `blocks` blocks of `threads`
 * threads fit an SM. */
gint64 wl_register_budget(const WlTarget *target, gint64 threads, gint64 blocks);

/* The least cut in shared bytes and registers that gives an SM one more block. `use` comes back
 * unchanged if no such cut does. */
WlBlockUse wl_use_for_one_more_block(const WlTarget *target, WlBlockUse use);

/* The block size, a multiple of a warp, that gives the highest occupancy at these shared bytes and
 * registers; of several, the nearest. `use.threads` if none does better. */
gint64 wl_best_block_size(const WlTarget *target, WlBlockUse use);
