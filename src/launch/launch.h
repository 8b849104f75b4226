/* One case of a launch while its terms are alive: its facts are worked out here, and the rules
 * question it. */
#pragma once

#include "engine/trace/trace.h"
#include "facts/verdicts.h"
#include "launch/alternatives.h"
#include "launch/repeats.h"
#include "resources/kernels.h"

typedef struct WlEarlierOptIns WlEarlierOptIns;
typedef struct WlReplays WlReplays;
typedef struct WlSample WlSample;

/* A kernel's test `blockIdx * per_block + ... < count`, along one axis. */
typedef struct {
    WlTerm *count, *per_block;     /* `count` is NULL if there is no such test */
    WlTerm *per_thread, *per_turn; /* the steps of threadIdx, and of a loop that tests it again */
    const WlSummaryEvent *test;
    gboolean is_alone; /* no other test of that count lets a block reach further */
} WlGuard;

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
    WlGuard guards[3];
    WlCase *row;
    WlVerdicts *verdicts;
    WlRepeats *repeats;

    /* Of binding.c. */
    GHashTable *bound;
    WlTerm *thread[3], *block_index[3];

    /* Of samples.c and execution.c. */
    WlReplays *replays;
    gboolean is_hurried;   /* other cases have used up the kernel's budget, so it gets no samples */
    gboolean has_stand_in; /* it was cut short, and its launcher gets warnings by itself too */
    GPtrArray *inputs, *samples, *executions;
    const WlSample *usual_samples[5];
    gboolean has_sought[5];
    WlRunMode run_mode;       /* of the samples that are made from now on */
    gboolean samples_loosely; /* the host's checks were too tangled to meet, and are left out */
} WlLaunchCase;

static inline const char *wl_kernel_name(const WlLaunchCase *c)
{
    return wl_facts_string(c->facts, c->row->kernel_name);
}

static inline const WlArgumentPart *wl_part_at(const WlLaunchCase *c, guint index)
{
    return &g_array_index(c->summary->parts, WlArgumentPart, index);
}

/* Whether the kernel reads that axis of a built-in variable, such as WL_BLOCK_INDEX. */
static inline gboolean wl_reads_axis(const WlLaunchCase *c, guint builtin, guint axis)
{
    return c->summary->axes_read[builtin] >> axis & 1;
}

/* Whether an unknown value was read from memory or from a tensor, and so was not computed by code
 * that was not followed. */
static inline gboolean wl_is_stored(const WlTerm *symbol)
{
    return symbol->operands[0] && !symbol->operands[1];
}

/* The record or global that an unknown value was read from; NULL for any other term. The members of
 * one record are often set together, so that one depends on another. */
static inline const WlObject *wl_holder_of(const WlLaunchCase *c, WlTerm *term)
{
    return term->kind == WL_TERM_SYMBOL && wl_is_stored(term)
               ? wl_pointee(c->machine, term->operands[0]).object
               : NULL;
}

/* operands.c */

/* `term` with the choices made, and before a conversion that would hide a negative or cut value. */
WlTerm *wl_operand_term(const WlAlternative *alternative, WlTerm *term, gboolean is_grid);
WlRange wl_operand_range(const WlAlternative *alternative, WlTerm *term);
void wl_describe_operands(WlLaunchCase *c);

/* `term` as its author means it, with the choices made; NULL for a float with a fraction. */
WlTerm *wl_plain_integer(const WlLaunchCase *c, WlTerm *term);

/* Whether some input that passes the host's checks makes `condition` hold. */
gboolean wl_can_hold(const WlLaunchCase *c, WlTerm *condition, WlWide usual);

/* The divisions that `value` came from, the last first. The caller frees the array. */
GPtrArray *wl_divisions_of(const WlLaunchCase *c, WlValue value);

/* story.c */

WlSpan wl_record_trail(WlFacts *facts, const WlAlternative *alternative, const WlOrigin *origin);
WlSpan wl_record_calls(WlFacts *facts, const WlContext *context);

/* The call that names the kernel, where a wrapper takes it as a parameter; else `moment` itself. */
WlMoment wl_blame(const WlAlternative *alternative, WlMoment moment, const WlOrigin *origin,
                  const WlRoutine *kernel);

/* Whether an empty size is a placeholder, such as `int threads = 0`, and not a division that came
 * to 0. */
gboolean wl_is_placeholder(const WlAlternative *alternative, const WlOrigin *origin);

/* `x` or `grid.y` */
gboolean wl_is_axis_name(const char *name);
/* The name that the user knows an unknown value by, or NULL. */
const char *wl_name_of_input(const WlLaunchCase *c, WlTerm *symbol);

/* formula.c */

/* `term` as a user would write it; NULL if it is long, or has a part without a name. */
const char *wl_words_for_term(WlLaunchCase *c, WlTerm *term);
/* `with n = 300, ` for the inputs that `path` fixes, or nothing if they have no names. */
const char *wl_words_for_symbols(WlLaunchCase *c, const WlPath *path, const GPtrArray *inputs);
const char *wl_words_for_values(WlLaunchCase *c, const WlPath *path, WlTerm *term);
/* `65,535`, or `2^31` for a large power of two. */
const char *wl_words_for_number(WlLaunchCase *c, gint64 number);

/* tails.c */

/* Whether other launches, or other turns of a loop, take other parts of the same work. */
gboolean wl_is_one_of_several_parts(WlLaunchCase *c, guint axis);
/* Whether they, or the host, may do the work that the grid leaves along `axis`. */
gboolean wl_may_cover_the_rest(WlLaunchCase *c, guint axis, WlTerm *count, WlTerm *per_block);

/* binding.c */

/* What the launch passes for `part`; without a term if that is not known. */
WlValue wl_argument_value(const WlLaunchCase *c, const WlArgumentPart *part);

typedef enum {
    WL_FIRST_TURN,
    WL_SECOND_TURN,
    WL_LAST_TURN
} WlTurn;

/* A term of the kernel's summary, for this launch and in that turn of every loop. */
WlTerm *wl_bind(WlLaunchCase *c, WlTerm *term, WlTurn turn);

/* guards.c: fills in `guards`, and the row's figures that follow from them. */
void wl_read_guards(WlLaunchCase *c);

/* surroundings.c */

void wl_describe_surroundings(WlLaunchCase *c);

/* The first scalar of one of the kernel's arguments; without a term if there is none. */
WlValue wl_launch_argument(const WlLaunchEvent *event, guint index);

/* opt_ins.c: what other runs opt in, which can have happened before this one. */

/* `gather_others` collects the opt-ins that only other units make. It is called once, when the
 * first launch needs one. */
WlEarlierOptIns *wl_earlier_opt_ins_new(const WlAnalysisRequest *request,
                                        void (*gather_others)(gpointer data), gpointer data);
void wl_earlier_opt_ins_free(WlEarlierOptIns *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlEarlierOptIns, wl_earlier_opt_ins_free)

/* Notes the attributes that the run from `root` sets, and adds those of the unit itself to `facts`.
 */
void wl_collect_opt_ins(WlEarlierOptIns *earlier, WlFacts *facts, WlMachine *m, gconstpointer root,
                        WlTargetSet targets);
void wl_describe_opt_in(WlLaunchCase *c, WlEarlierOptIns *earlier, gconstpointer root);
