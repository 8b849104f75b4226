/* The inside of a WlPtxasLog, between its parser and its use. */
#pragma once

#include "resources/ptxas.h"

/* A figure that the log does not give, or gives in two ways, is WL_UNKNOWN. */
typedef struct {
    char target[16]; /* `sm_90a`; empty if the log does not say */
    gboolean linked; /* from nvlink */
    gint64 registers, shared, frame, spill_stores, spill_loads;
} WlPtxasRecord;

/* The WlPtxasRecords of a kernel, which are none if all were dropped; NULL if the log does not name
 * it. Names that differ only by file are one. */
const GArray *wl_ptxas_log_find(const WlPtxasLog *log, const char *symbol);
