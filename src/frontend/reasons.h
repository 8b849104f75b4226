/* The wording of a gap. */
#pragma once

#include "frontend/damage.h"
#include "frontend/sites.h"

typedef struct {
    char *cause, *cure;
} WlReason;

void wl_reason_clear(WlReason *reason);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlReason, wl_reason_clear)

/* `problem` is the error that cost the site, or NULL if none is known. */
WlReason wl_reason_for(const WlDamage *damage, const WlSite *site, const WlProblem *problem);
WlReason wl_reason_for_missing_name(const WlDamage *damage, const char *name);
