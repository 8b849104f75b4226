/* One case of a launch, while its facts are worked out. */
#pragma once

#include "launch/alternatives.h"
#include "resources/kernels.h"

typedef struct WlEarlierOptIns WlEarlierOptIns;

typedef struct {
    WlFacts *facts;
    WlMachine *machine;
    WlTerms *terms;
    const WlAlternative *alternative;
    const WlLaunchEvent *event;
    const WlRoutine *kernel;        /* NULL if it is not known */
    const WlKernelSummary *summary; /* NULL if nothing is known of what it does */
    gint64 static_shared;
    const WlTarget *target;             /* the first of the case's */
    WlTerm *grid[3], *block[3], *bytes; /* with the alternative's choices made, before conversion */
    WlCase *row;

    /* Of binding.c. */
    GHashTable *bound;
    WlTerm *thread[3], *block_index[3];
} WlDraft;

/* operands.c */

/* `term` with the choices made, and before a conversion that would hide a negative or cut value. */
WlTerm *wl_operand_term(const WlAlternative *alternative, WlTerm *term, gboolean is_grid);
WlRange wl_operand_range(const WlAlternative *alternative, WlTerm *term);
/* The ranges, their growth, and what they say about the launch's shape. */
void wl_describe_operands(WlDraft *draft);

/* story.c */
WlSpan wl_record_trail(WlFacts *facts, const WlAlternative *alternative, const WlOrigin *origin);
WlSpan wl_record_calls(WlFacts *facts, const WlContext *context);
/* The call that names the kernel, where a wrapper takes it as a parameter; else `moment` itself. */
WlMoment wl_blame(const WlAlternative *alternative, WlMoment moment, const WlOrigin *origin,
                  const WlRoutine *kernel);
/* Whether an empty size is a placeholder, such as `int threads = 0`, and not a division that came
 * to 0. */
gboolean wl_is_placeholder(const WlAlternative *alternative, const WlOrigin *origin);

/* binding.c */

/* A term of the kernel's summary, for this launch; with `first_turn`, in the first turn of every
 * loop. */
WlTerm *wl_bind(WlDraft *draft, WlTerm *term, gboolean first_turn);
/* The alternative's path, for the threads of a valid block; NULL if there is no such block. */
const WlPath *wl_path_of_threads(WlDraft *draft, GPtrArray *conditions);
/* Whether some thread may come to `kept`. */
gboolean wl_may_happen(WlDraft *draft, const WlKept *kept);

/* overrun.c */
void wl_prove_overruns(WlDraft *draft);

/* alignment.c: adds to the kernel's row. */
void wl_check_alignments(WlDraft *draft);

/* coverage.c */
void wl_describe_coverage(WlDraft *draft);

/* grid_shape.c */
void wl_describe_grid(WlDraft *draft);

/* surroundings.c */
void wl_describe_surroundings(WlDraft *draft);
/* The first scalar of one of the kernel's arguments; without a term if there is none. */
WlValue wl_launch_argument(const WlLaunchEvent *event, guint index);

/* opt_ins.c: what other runs opt in, which can have happened before this one. */
WlEarlierOptIns *wl_earlier_opt_ins_new(const WlAnalysisRequest *request);
void wl_earlier_opt_ins_free(WlEarlierOptIns *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlEarlierOptIns, wl_earlier_opt_ins_free)

/* Notes the attributes that the run from `root` sets, and adds those of the unit itself to `facts`.
 */
void wl_collect_opt_ins(WlEarlierOptIns *earlier, WlFacts *facts, WlMachine *m, gconstpointer root,
                        WlTargetSet targets);
void wl_describe_opt_in(WlDraft *draft, const WlEarlierOptIns *earlier, gconstpointer root);
