/* The abstract interpreter, for host and device code alike.
 *
 * It walks the IR with one state. At a branch that it cannot decide it runs both arms and merges
 * their memories into choices, so values stay correlated without paths multiplying. Calls are
 * followed, and loops are unrolled or else run once for an arbitrary turn. Its budgets count steps,
 * and whatever it does not follow becomes unknown.
 * Running host code leaves its launches and opt-ins (events.h). Running a kernel leaves a trace
 * (trace/trace.h). */
#pragma once

#include "engine/interp/events.h"
#include "engine/terms/algebra.h"
#include "facts/request.h"

typedef struct WlObservations WlObservations;
typedef struct WlTrace WlTrace;
typedef struct WlKernels WlKernels;

typedef struct {
    const WlPath *path; /* NULL where no run arrives */
    WlMemory *memory;
    WlValue result; /* on the way out of a function */
    WlUnchecked *unchecked;
} WlState;

/* States that jumped, and wait for the walk to arrive where they land. The newest is first. */
typedef struct WlJump {
    WlState state;
    WlString label;
    struct WlJump *older;
} WlJump;

typedef struct {
    WlJump *returns, *breaks, *continues, *gotos;
    WlJump *throws; /* labelled with a hash of the type's name, or 0 if that is not known */
} WlJumps;

typedef struct WlFrame {
    struct WlFrame *outer;
    const WlRoutine *routine;
    const WlModule *module;
    const WlContext *context;
    WlObject **locals; /* by slot */
    const WlPath *entry_path;
    WlTerm *result_address;
    const WlNode *statement; /* the one that is running */
    WlJumps jumps;
    guint depth;
} WlFrame;

typedef enum {
    WL_FOLLOW_ALL,
    WL_FOLLOW_VALUES,  /* no calls that launch */
    WL_FOLLOW_BLINDLY, /* nor those, and the first function takes every branch and never leaves
                          early */
} WlFollowing;

/* What all the runs over one program share. */
typedef struct {
    const WlAnalysisRequest *request;
    WlKernels *kernels;
    /* The bytes that `kernel`, which may be NULL, surely has on the target with this index. */
    gint64 (*static_shared)(WlKernels *kernels, const WlRoutine *kernel, guint target);
    GHashTable *entered,
        *skipped;         /* sets of WlRoutine: some call was followed; some call was not */
    GHashTable *dropped;  /* those of `skipped` that a budget kept a call from */
    GHashTable *overruns; /* WlRoutine to how often following it ran out of steps */
    guint long_runs;      /* how many have used up their steps for following calls */
    guint first_halvings; /* of those steps, for runs that matter less */
} WlRunContext;

typedef struct {
    WlRunContext *setting;
    WlFollowing following;
    gboolean has_unseen_callers; /* which may have tested the device */
    WlTerms *terms;
    WlHeap heap;
    WlState state;
    WlFrame *frame;
    WlSurroundings around;

    guint64 steps, step_limit;
    gboolean exhausted; /* past the limit: everything unwinds to whoever set it */
    gboolean probing;   /* only to see what a loop changes */
    gboolean soft;      /* for the merges that happen now */
    guint64 cost;       /* roughly, the instructions that the compiler would emit */
    guint64 case_work;  /* spent on splitting its events into cases */
    guint64 aborts;     /* how many paths have ended the program */
    WlTerm *margin;     /* left minus right of the last comparison of constants */

    guint32 visit_clock;
    const WlRoutine *entry;       /* that the run began in; NULL for the initialiser of a global */
    gboolean selects_device;      /* the run may have done so by now */
    gboolean starts_in_main;      /* so the globals still have their first values */
    gboolean has_unresolved_call; /* of a template that nothing instantiates, which may opt in */
    guint try_depth, throw_points;
    guint32 unseen_calls[WL_REACH_LIBRARIES + 1]; /* by the least reach that they have */
    GHashTable *running; /* WlRoutine to how many of its calls are under way */

    GHashTable *globals;    /* WlVariable, or a kernel's WlRoutine for its opt-in, to WlObject */
    GPtrArray *escaped;     /* the escaped objects that were ever written */
    GPtrArray *untraced;    /* those of them that lie behind a lost pointer */
    GPtrArray *scope;       /* the locals that are alive */
    GHashTable *remainders; /* set of the dividends whose remainder was taken */
    GHashTable *products;   /* set of the products that have a quotient in a factor */
    GHashTable *compared;   /* set of pairs of constants */
    GPtrArray *launches, *attributes; /* of events */
    WlTrace *trace;                   /* NULL in host code */
    WlObservations *observations;     /* NULL but in a kernel's general run */
    /* In a bound run, writes the launch's values into parameter `index`. */
    void (*bind_parameter)(gpointer data, WlObject *parameter, guint index);
    gpointer binding;
    WlTerm *builtins[4][3]; /* threadIdx, blockIdx, blockDim, gridDim */
} WlMachine;

enum {
    WL_THREAD_INDEX,
    WL_BLOCK_INDEX,
    WL_BLOCK_SIZE,
    WL_GRID_SIZE
};

extern const WlType wl_bool_type, wl_int_type, wl_unsigned_type, wl_long_type, wl_size_type,
    wl_pointer_type;

WlMachine *wl_machine_new(WlRunContext *setting, WlFollowing following, guint64 step_limit);
void wl_machine_free(WlMachine *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlMachine, wl_machine_free)

static inline const WlNode *wl_child(const WlMachine *m, const WlNode *node, guint index)
{
    return wl_module_child(m->frame->module, node, index);
}

static inline const WlType *wl_type_of(const WlMachine *m, const WlNode *node)
{
    return wl_module_type(m->frame->module, node ? node->type : 0);
}

static inline WlSite wl_site(const WlMachine *m, const WlNode *node)
{
    return (WlSite){m->frame->module, node};
}

static inline WlValue wl_plain(WlTerm *term)
{
    return (WlValue){term, NULL};
}

static inline WlValue wl_number(const WlMachine *m, WlWide value)
{
    return wl_plain(wl_constant(m->terms, value));
}

/* The text of a short string literal, with its quotes; NULL for any other term. */
static inline const char *wl_literal_text(const WlTerm *term)
{
    return term->kind == WL_TERM_SYMBOL && term->roles == (WL_ROLE_INPUT | WL_ROLE_POINTER) &&
                   !term->operands[0]
               ? term->data
               : NULL;
}

/* On the current path. */
static inline WlInterval wl_range_of(const WlMachine *m, WlTerm *term)
{
    return m->state.path ? wl_path_range(m->terms, m->state.path, term) : term->range;
}

/* machine.c: states. */

/* Counts a step. FALSE if there is nothing to run: no run arrives here, or the steps are used up.
 */
gboolean wl_step(WlMachine *m);
void wl_abort(WlMachine *m);

/* The current state goes on where `condition` holds; gives the state where it does not. */
WlState wl_fork(WlMachine *m, WlTerm *condition);
/* Makes `next` the current state, and gives the one that was. */
WlState wl_switch_to(WlMachine *m, WlState next);
/* Merges `other` into the current state. Gives a condition that holds for `other` alone, or a
 * constant if one of them is dead. */
WlTerm *wl_join(WlMachine *m, WlState other);

/* The current state leaves, to wait in `list`. */
void wl_jump(WlMachine *m, WlJump **list, WlString label);
/* Merges and removes the states of `list` that wait for `label`. */
void wl_land(WlMachine *m, WlJump **list, WlString label);

typedef struct {
    guint touches, rolled_loops;
    double extra_work;
} WlObservationMark;

/* Merges all the states of `list`, which are many and have no order, and removes them. */
void wl_land_evenly(WlMachine *m, WlJump **list);

/* All that an attempt may change, so that it can be taken back. */
typedef struct {
    WlState state;
    WlJumps jumps;
    WlSurroundings around;
    guint launches, attributes, scope, events;
    WlObservationMark observations;
    guint64 cost;
} WlCheckpoint;

WlCheckpoint wl_checkpoint(WlMachine *m);
void wl_roll_back(WlMachine *m, const WlCheckpoint *checkpoint);

/* Lowers the step limit for an attempt, and gives the old one. */
guint64 wl_limit_steps(WlMachine *m, guint64 steps);
/* Restores it. FALSE if the attempt ran out. */
gboolean wl_restore_steps(WlMachine *m, guint64 limit);

/* A new symbol with these roles; for a record, a new object that holds such. */
WlValue wl_unknown(WlMachine *m, const WlType *type, guint32 roles, const char *name);

/* variables.c */
WlObject *wl_temporary(WlMachine *m, const WlType *type);
WlObject *wl_new_variable(WlMachine *m, WlObjectKind kind, const WlVariable *variable);
void wl_initialise(WlMachine *m, WlObject *object, const WlNode *initialiser);
WlObject *wl_variable_object(WlMachine *m, WlVariableId id);
/* Begins the life of a local, which lasts until wl_leave_scope(). */
WlObject *wl_begin_local(WlMachine *m, const WlVariable *variable);
void wl_leave_scope(WlMachine *m, guint length);
void wl_declare(WlMachine *m, const WlNode *declaration);
/* `value`, with the story that `name` was given it by `expression`. */
WlValue wl_named(WlMachine *m, WlValue value, const char *name, WlPlace place,
                 const WlNode *expression);
/* Of what lies at `address`: `y`, and `block.y`. NULL if it has none. */
const char *wl_name_of(const WlMachine *m, const WlNode *address);
const char *wl_full_name_of(WlMachine *m, const WlNode *address);
/* names.c. Names an unknown value by the address that it is first read from, as `src->ne[1]`, or by
 * the call of an accessor that gives it. */
void wl_name_input(WlMachine *m, WlTerm *value, const WlNode *node);

/* access.c: memory through addresses. `node` is the access, for the record; it may be NULL. */
typedef struct {
    WlObject *object; /* NULL if the address is a choice, or a number */
    WlTerm *offset;
    WlTerm *choice; /* a select of addresses, to which `offset` is added */
} WlPointee;

WlPointee wl_pointee(WlMachine *m, WlTerm *address);
WlValue wl_load(WlMachine *m, WlTerm *address, const WlType *type, const WlNode *node);
void wl_store(WlMachine *m, WlTerm *address, const WlType *type, WlValue value, const WlNode *node);
void wl_copy(WlMachine *m, WlTerm *to, WlTerm *from, gint64 size, const WlNode *node);
void wl_zero(WlMachine *m, WlTerm *address, gint64 size, const WlNode *node);
/* `size` may be WL_SIZE_UNKNOWN, for all of the object. */
void wl_forget(WlMachine *m, WlTerm *address, gint64 size, guint32 roles);

/* An object of unknown size and place, which is not null. */
WlObject *wl_new_buffer(WlMachine *m);
/* A new block of memory, whose bytes are not known. `bytes` may lack a term. */
WlObject *wl_allocate(WlMachine *m, WlHome home, WlValue bytes, const WlNode *node,
                      const char *allocator);

/* ranges.c */
void wl_execute_range(WlMachine *m, const WlNode *node);
/* The `value` of `node`, or an input in its place if the configuration gives its name a range.
 * `source` is the address that it was read from, or NULL. */
WlValue wl_within_named_range(WlMachine *m, WlValue value, const WlNode *node,
                              const WlNode *source);

/* globals.c */

WlObject *wl_global_object(WlMachine *m, WlVariableId id);
void wl_declare_static(WlMachine *m, WlVariableId id, const WlNode *initialiser);

/* exceptions.c */

void wl_throw(WlMachine *m, const WlNode *node);
/* The call that is being made may throw. */
void wl_may_throw(WlMachine *m);
void wl_execute_try(WlMachine *m, const WlNode *node);
/* Runs the WL_NODE_CLEANUP on the current state, and on those that have jumped since `before`. */
void wl_clean_up(WlMachine *m, const WlNode *cleanup, const WlJumps *before);

/* expression.c, arithmetic.c */
WlValue wl_evaluate(WlMachine *m, const WlNode *node);
WlValue wl_evaluate_test(WlMachine *m, const WlNode *node); /* a condition, with its story */
WlTerm *wl_evaluate_condition(WlMachine *m, const WlNode *node);
/* Initialises the object of `type` at `address`. */
void wl_evaluate_into(WlMachine *m, const WlNode *node, WlTerm *address, const WlType *type);
WlValue wl_convert(WlMachine *m, WlValue value, const WlType *from, const WlType *to);
/* `type` is that of the computation. */
WlValue wl_binary(WlMachine *m, WlOperator op, const WlType *type, WlValue a, WlValue b,
                  const WlNode *node);
WlValue wl_unary(WlMachine *m, WlOperator op, const WlType *type, WlValue a);
WlValue wl_extreme(WlMachine *m, WlTermKind kind, WlValue a, WlValue b);
/* Of two constants. A cap on a constant leaves no other trace. */
gboolean wl_were_compared(const WlMachine *m, const WlTerm *a, const WlTerm *b);
/* Whether it was found larger than another constant. */
gboolean wl_was_tested(const WlMachine *m, const WlTerm *constant);
WlValue wl_offset(WlMachine *m, WlValue address, WlValue index, gint64 stride);

/* statement.c, branch.c, loop.c */
void wl_execute(WlMachine *m, const WlNode *node);
void wl_execute_if(WlMachine *m, const WlNode *node);
void wl_execute_switch(WlMachine *m, const WlNode *node);
gboolean wl_may_launch(const WlMachine *m, const WlNode *node);
void wl_run_loop(WlMachine *m, const WlNode *loop);

/* call.c */

/* A call, with its arguments evaluated. A record's value is its address. */
typedef struct {
    const WlRoutine *callee; /* NULL if not known */
    const WlNode *node;
    WlValue *arguments;
    guint count;
    const WlType *result_type;
    WlTerm *result_address; /* where a record goes */
} WlCall;

/* Of a WL_NODE_CALL or WL_NODE_CONSTRUCT. `address` takes a record, and may be NULL. */
WlValue wl_evaluate_call(WlMachine *m, const WlNode *node, WlTerm *address);
WlValue wl_call(WlMachine *m, const WlCall *call);
/* After this many steps, host functions that launch are left to runs of their own. */
guint64 wl_following_steps(const WlMachine *m);
/* Runs `routine` as the first function of the run, with unknown arguments that have `roles`. */
void wl_run_routine(WlMachine *m, const WlRoutine *routine, guint32 roles);

/* Symbols that are made from here on remember `call` as their birth. Gives its context; to end it,
 * set the terms' `birth` back to the frame's context. */
const WlContext *wl_begin_call(WlMachine *m, const WlCall *call);
/* Runs the initialiser of a global, likewise. */
void wl_run_initialiser(WlMachine *m, WlCode *code, WlVariableId id);

/* unseen.c */

WlValue wl_call_unseen(WlMachine *m, const WlCall *call);

/* The expression that gives argument `index`, without its conversions; NULL if none is written. */
const WlNode *wl_argument_node(const WlMachine *m, const WlCall *call, guint index);

/* The same for a callee that is in sight, but that a budget keeps the run from following. */
WlValue wl_call_cut_short(WlMachine *m, const WlCall *call);
/* The function or closure that `argument` is or leads to; or NULL. */
const WlRoutine *wl_callable(WlMachine *m, WlValue argument);

/* Calls what `argument` leads to, if that is a function or a closure, with `arguments` and then
 * unknowns. Gives a value without a term if it is neither. */
WlValue wl_call_back(WlMachine *m, const WlCall *call, WlValue argument, const WlValue *arguments,
                     guint count);

/* number_records.c. Gives what `run` does for `call`. */
WlValue wl_call_with_own_operands(WlMachine *m, const WlCall *call,
                                  WlValue (*run)(WlMachine *m, const WlCall *call));

/* launches.c */
void wl_evaluate_launch(WlMachine *m, const WlNode *node);
/* Completes and records a launch whose operands are filled in. */
void wl_record_launch(WlMachine *m, const WlNode *node, WlLaunchEvent launch);
void wl_load_dim3(WlMachine *m, WlValue address, WlValue axes[3]);
void wl_mark_checked(WlMachine *m);
WlMoment wl_moment(const WlMachine *m, const WlNode *node);

/* opt_in.c */

/* Holds the dynamic bytes that `kernel` is opted in for. */
WlObject *wl_opt_in_object(WlMachine *m, const WlRoutine *kernel);
/* Work is being done, which is a fallback for each opt-in that was refused on this path, or
 * whose result `choice` depends on. `choice` may be NULL. */
void wl_note_fallback(WlMachine *m, WlTerm *choice);
