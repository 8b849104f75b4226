/* From a moment of a run, whose terms hold choices, to the alternatives in which they are decided.
 */
#pragma once

#include "engine/interp/machine.h"
#include "facts/facts.h"

typedef struct {
    WlMachine *machine;
    WlTargetSet targets;
    guint target; /* the first of them */
    const WlPath *path;
    GPtrArray *conditions; /* all that hold: those of the run, then the choices that were made */
    guint first_choice;
    GPtrArray *related; /* those that bear on the terms */
    gboolean sample;    /* it fixes declared inputs or turns, within another alternative */
    gboolean at_cap;    /* a sample whose input reaches a cap on a size */
    gboolean
        cut_short; /* there were too many choices to make, so some sizes are joined into ranges */
    gboolean may_hide_fault; /* and such a range spans its limit */
} WlAlternative;

/* A term that is wanted, and the most that it may be. */
typedef struct {
    WlTerm *term;
    gint64 limit;     /* 0 if there is none */
    gboolean is_size; /* of a block or its shared memory: worth splitting the path's own conditions
                         for */
} WlWanted;

typedef void (*WlVisitAlternative)(const WlAlternative *alternative, gpointer data);

/* Choices are made in the order of `wanted`, until there are too many; the rest stay as ranges.
 * `earlier_work` is what the same place has cost at other moments. */
void wl_each_alternative(WlMachine *m, const WlMoment *moment, WlTargetSet targets,
                         const WlWanted *wanted, guint count, guint64 earlier_work,
                         WlVisitAlternative visit, gpointer data);

static inline WlInterval wl_range_in(const WlAlternative *alternative, WlTerm *term)
{
    return wl_path_range(alternative->machine->terms, alternative->path, term);
}
