/* Real register, stack and shared figures from a build log. */
#pragma once

#include "facts/facts.h"

typedef struct WlPtxasLog WlPtxasLog;

/* Any bytes will do: lines that are not ptxas's or nvlink's are passed over, and records that a
 * parallel build made ambiguous are dropped. */
WlPtxasLog *wl_ptxas_log_parse(const char *text, gsize length);

/* `-` is standard input. Fails if it cannot be read or names no kernel. */
WlPtxasLog *wl_ptxas_log_read(const char *path, GError **error);

void wl_ptxas_log_free(WlPtxasLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlPtxasLog, wl_ptxas_log_free)

/* Of WlTarget: those that it was built for. NULL if `log` is. */
const GArray *wl_ptxas_log_targets(const WlPtxasLog *log);

/* Replaces the estimates of the kernels that the log has, splitting rows of `facts` where their
 * targets now differ. `targets` are the unit's. */
void wl_ptxas_log_apply(const WlPtxasLog *log, WlFacts *facts, const GArray *targets);

/* After that, why a row of `facts` has no figures from the log; NULL if it has them, or is not
 * compiled. The caller frees it. */
char *wl_ptxas_log_explain(const WlPtxasLog *log, const WlFacts *facts, const WlKernel *kernel,
                           const GArray *targets);
