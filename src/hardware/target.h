/* A compute capability, a named GPU or a user's device. Sizes are bytes. */
#pragma once

#include "base/disk.h"

/* Sets of targets are bit masks over a unit's list of them. */
#define WL_MAX_TARGETS 64
typedef guint64 WlTargetSet;

/* Plain data, zero-padded, so that it can be copied and hashed. Limits are named as the columns of
 * rules/capabilities.tsv; one that does not apply or is not known is 0. */
typedef struct {
    char name[48]; /* `sm_90a`, `a100`, or the user's own name */
    guint32 arch;  /* the hardware's capability, as 860 for 8.6 */
    guint32
        compiled_arch; /* `__CUDA_ARCH__`; lower than `arch` after `arch=compute_80,code=sm_86` */
    guint16 variant;   /* 0, 'a' or 'f': that of `arch=`, which decides the macros */
    guint16 code_variant; /* that of `code=`, which decides the limits */
    guint32 sms;          /* 0 unless a GPU is named */

    gint64 max_threads_per_block, block[3], grid[3];
    gint64 warps_per_sm, blocks_per_sm;
    gint64 regs_per_sm, regs_per_block, regs_per_thread;
    gint64 reg_alloc_unit, regs_allocated_per_block, warp_alloc_granularity;
    gint64 smem_per_sm, smem_per_block_static, smem_per_block_static_a_target;
    gint64 smem_per_block_optin, smem_reserved_per_block, smem_alloc_unit;
    gint64 local_per_thread, constant_bytes, param_bytes;
    gint64 cluster_portable, cluster_nonportable, concurrent_kernels;
} WlTarget;

/* Each appends WlTargets to `targets`, leaving out those already there. Lists are spelt as for
 * --arch and --gpu; the error names the nearest valid spelling. */
gboolean wl_targets_add_archs(GArray *targets, const char *list, GError **error);
gboolean wl_targets_add_gpus(GArray *targets, const char *list, GError **error);
gboolean wl_targets_add_device(GArray *targets, WlDisk *disk, const char *yaml_path,
                               GError **error);

/* What stands in when no target is named: every capability from 7.5 on, the most capable first. */
void wl_targets_add_defaults(GArray *targets);

/* The most static shared memory that a kernel may declare, which an `a` target raises. */
gint64 wl_target_static_shared_limit(const WlTarget *target);

/* Appends `target` unless it is there. Fails past WL_MAX_TARGETS. */
gboolean wl_targets_add(GArray *targets, const WlTarget *target, GError **error);

/* One capability in any spelling of --arch. */
gboolean wl_target_parse_arch(const char *word, WlTarget *target, GError **error);
