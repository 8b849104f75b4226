/* The wording of a gap. */
#pragma once

#include "frontend/repair/damage.h"
#include "frontend/repair/occurrences.h"

typedef struct {
    char *cause, *cure;
} WlReason;

void wl_reason_clear(WlReason *reason);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlReason, wl_reason_clear)

/* `diagnostic` is the error that cost the occurrence, or NULL if none is known. */
WlReason wl_reason_for(const WlDamage *damage, const WlOccurrence *occurrence,
                       const WlDiagnostic *diagnostic);
WlReason wl_reason_for_missing_name(const WlDamage *damage, WlTokenRef use, const char *name);

/* For an error in the condition of an `#if`. */
WlReason wl_reason_for_condition(const WlDamage *damage, const WlDiagnostic *diagnostic);
