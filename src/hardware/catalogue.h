/* The rows of rules/capabilities.tsv and rules/gpus.tsv. They live as long as the program. */
#pragma once

#include "hardware/target.h"

typedef struct {
    WlTarget target;
    const char *family;
} WlCapability;

typedef struct {
    WlTarget target; /* named by the GPU's id */
    const char *title;
} WlGpu;

/* Oldest first. */
const WlCapability *wl_capabilities(guint *count);
const WlGpu *wl_gpus(guint *count);

/* `arch` is 860 for 8.6. NULL if there is no such capability. */
const WlCapability *wl_capability_find(guint32 arch);

/* A numeric column of the capabilities. */
typedef struct {
    const char *name;
    const char *title;
    gsize offset; /* in WlTarget */
    gint64 least; /* that makes a usable device */
} WlLimit;

const WlLimit *wl_limits(guint *count);
gint64 wl_limit_get(const WlLimit *limit, const WlTarget *target);
void wl_limit_set(const WlLimit *limit, WlTarget *target, gint64 value);

/* Replaces the name, keeping the padding zero. */
void wl_target_rename(WlTarget *target, const char *format, ...) G_GNUC_PRINTF(2, 3);
