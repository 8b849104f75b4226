/* What a run of host code does that matters, as terms. All of it is freed with the machine. */
#pragma once

#include "engine/interp/memory.h"
#include "facts/facts.h"

/* One execution of a loop, with all its turns. */
typedef struct {
    WlSite site;
    gint64 turns;       /* WL_UNKNOWN unless constant */
    gboolean rolled;    /* it, or one around it, runs for an arbitrary turn */
    guint64 first_step; /* of the outermost loop around it */
    gboolean hurried;   /* the loops around it have taken long, so what it changes is just lost */
    WlTerm *last_turn; /* the number of the last, if it was run for an arbitrary one; may be NULL */
    gboolean is_too_long;   /* constants steer it, but a budget keeps it from being unrolled */
    gboolean sums_up_inner; /* the loops in it that count evenly are run for one arbitrary turn */
    const WlNode *launch;   /* the first one in it */
    gboolean does_more;     /* another launch, or a copy to or from the device */
} WlLoopRun;

/* What surrounds the running code, up to the start of the run. */
typedef struct {
    WlSite region; /* the innermost OpenMP parallel region */
    gboolean serial;
    gboolean device_per_thread; /* the threads keep their devices from one region to the next */
    WlLoopRun *loop;
    const WlNode *dispatch; /* a choice between launches on a run-time value */
    const WlContext *dispatch_context;
    const WlObject *stream; /* one that the function has in scope */
    const WlModule *stream_module;
} WlSurroundings;

/* A call of the runtime, or a launch. */
typedef struct {
    const WlRoutine *routine;
    const WlNode *node;
    const WlContext *context;
    const WlPath *path;
} WlMoment;

enum {
    WL_KERNEL_OPERAND,
    WL_GRID_OPERAND,
    WL_BLOCK_OPERAND,
    WL_BYTES_OPERAND,
    WL_STREAM_OPERAND,
    WL_OPERANDS
};

typedef struct {
    WlMoment at;
    WlSurroundings around;
    WlMemory *memory;
    const WlNode *operands[WL_OPERANDS]; /* NULL where they come from a configuration record */
    WlValue kernel, grid[3], block[3], bytes, stream;
    WlTerm *cluster[3]; /* NULL without the attribute */
    WlTerm *cooperative;
    gboolean unknown_attributes;
    gboolean checked;
    gboolean has_device; /* something before it may have selected one */
    WlValue *arguments;  /* the address of each */
    guint argument_count;
} WlLaunchEvent;

/* cudaFuncSetAttribute, for one kernel that it may name. */
typedef struct {
    WlMoment at;
    const WlRoutine *kernel; /* NULL if it could be any */
    const WlOrigin *kernel_origin;
    gboolean allows_large_clusters; /* or else it sets the dynamic bytes: */
    WlValue bytes;
    WlTerm *accepted; /* a condition */
    /* What it returns if refused. This may be 0 as well, so that a check which aborts does not hide
     * the launch that the refusal breaks. */
    WlTerm *refusal;
    gboolean has_fallback;
} WlAttributeEvent;

/* Launches that no check of the last error has followed yet. */
typedef struct WlUnchecked {
    WlLaunchEvent *launch; /* may be NULL */
    struct WlUnchecked *earlier[2];
} WlUnchecked;
