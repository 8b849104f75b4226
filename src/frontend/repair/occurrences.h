/* The launches and kernels that the text spells, directly or through macros. */
#pragma once

#include "frontend/repair/outline.h"

typedef enum {
    WL_OCCURRENCE_LAUNCH, /* `<<<` */
    WL_OCCURRENCE_KERNEL, /* `__global__`, on a definition */
    WL_OCCURRENCE_CALL,   /* cudaLaunchKernel and its kin */
} WlOccurrenceKind;

typedef struct {
    WlOccurrenceKind kind;
    WlTokenRange head; /* the tokens among which the IR places it */
    guint token;       /* where to report it */
    gboolean through_macro;
} WlOccurrence;

/* Of WlOccurrence: those in the active text. */
GArray *wl_occurrences_find(const WlPass *pass);

/* Those in the text that the pass skipped, and in the headers that it did not include. One in the
 * body of a macro is listed if active text names that macro. */
GArray *wl_occurrences_find_inactive(const WlPass *pass);

/* Whether a macro or `if constexpr` may keep it from being compiled at all. */
gboolean wl_occurrence_may_be_discarded(const WlOccurrence *occurrence);
