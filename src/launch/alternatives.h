/* From a moment of a run, whose terms hold choices, to the alternatives in which they are decided.
 */
#pragma once

#include "engine/interp/machine.h"

typedef struct {
    WlMachine *machine;
    WlTargetSet targets;
    guint target; /* the first of them */
    const WlPath *path;
    GPtrArray *conditions; /* all that hold: those of the run, then the choices that were made */
    guint first_choice;
    GPtrArray *related; /* those that bear on the terms */
    gboolean sample;    /* it fixes declared inputs or turns, within another alternative */
    gboolean cut_short; /* choices that were too many to make may hide a size beyond its limit */
} WlAlternative;

/* A term that is wanted, and the most that it may be. */
typedef struct {
    WlTerm *term;
    gint64 limit;     /* 0 if there is none */
    gboolean is_size; /* of a block or its shared memory: worth splitting the path's own conditions
                         for */
} WlWanted;

typedef void (*WlVisitAlternative)(const WlAlternative *alternative, gpointer data);

/* Choices are made in the order of `wanted`, until there are too many; the rest stay as ranges. */
void wl_each_alternative(WlMachine *m, const WlMoment *moment, WlTargetSet targets,
                         const WlWanted *wanted, guint count, WlVisitAlternative visit,
                         gpointer data);

static inline WlInterval wl_range_in(const WlAlternative *alternative, WlTerm *term)
{
    return wl_path_range(alternative->machine->terms, alternative->path, term);
}

/* supply.c: whether the source supplies an alternative. */

/* No condition rests on a check that was not followed, and, if `prove`, there are values that take
 * it. `bytes` is a size that a condition may be comparing with an unknown limit. */
gboolean wl_is_supplied(const WlAlternative *alternative, WlInterval bytes, gboolean prove);
gboolean wl_may_depend_on_capability(const WlAlternative *alternative);
/* Whether a related condition involves what may be a limit of the device. */
gboolean wl_is_checked_against_limit(const WlAlternative *alternative);
