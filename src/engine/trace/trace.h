/* What a kernel does, as events in the order of its text. Rules read them; the interpreter that
 * records them knows no rule.
 *
 * A kernel is run in two ways. Its general run has symbols for the launch and the arguments, and
 * unrolls what the compiler would. A bound run has numbers for all but threadIdx, so its loops
 * really turn, and its terms can be evaluated for each thread. */
#pragma once

#include "engine/interp/machine.h"

typedef enum {
    WL_EVENT_READ,
    WL_EVENT_WRITE,
    WL_EVENT_ATOMIC,
    WL_EVENT_BARRIER, /* of the whole block */
    WL_EVENT_WARP_BARRIER,
    WL_EVENT_UNKNOWN_SYNC, /* something that may order any threads, and write shared memory */
    WL_EVENT_COLLECTIVE,   /* of CUB, for a block. `object` is its storage if it uses any */
    WL_EVENT_SHUFFLE,      /* each thread gets the `value` of the thread whose rank is `source` */
    WL_EVENT_BALLOT,       /* of the condition `value` */
    WL_EVENT_GRID_SYNC,
    /* The middle turns of a long loop are left out. The next `size` events are its last turn. */
    WL_EVENT_SKIPPED_TURNS,
    WL_EVENT_CAST,     /* of the shared address at `offset`, to a pointer to `type` */
    WL_EVENT_GUARD,    /* the comparison `value`, of an index; only in the general run */
    WL_EVENT_WIDENING, /* `value`, of the 32-bit `type`, goes into 64 bits; likewise */
} WlEventKind;

typedef enum {
    WL_EVENT_VOLATILE = 1 << 0,
    WL_EVENT_UNSURE = 1 << 1,  /* a library may access the object, or does so at another time */
    WL_EVENT_ASSUMED = 1 << 2, /* it happens unless a skipped turn left early */
    WL_EVENT_PARTIAL = 1 << 3, /* a collective that is told how many threads are valid */
    WL_EVENT_ORDERS = 1 << 4,  /* skipped turns that synchronise */
    WL_EVENT_ADDRESS = 1 << 5, /* a widening of what is added to a pointer */
    WL_EVENT_SHIFTS = 1 << 6,  /* a shuffle up or down, which leaves each lane another value */
} WlEventFlags;

typedef struct {
    WlEventKind kind;
    guint flags;
    WlSite site; /* in the project's own code, and with a place */
    const WlPath *path;
    const WlLoopRun *loop; /* the innermost; may be NULL */
    const WlObject *object;
    WlTerm *offset;
    gint64 size;             /* of an access, in bytes; WL_SIZE_UNKNOWN only if it is unsure */
    const WlType *type;      /* of an access of one scalar; may be NULL */
    WlTerm *value;           /* that is written; may be NULL */
    WlTerm *mask, *source;   /* of a warp's operation; `mask` may be NULL */
    const WlRoutine *callee; /* of a collective */
} WlEvent;

/* How a bound run treats loops. Any but the first costs a second run, so a rule asks for it only
 * where the first run came close to a fault. */
typedef enum {
    WL_RUN_BRIEFLY,
    WL_RUN_PATIENTLY, /* long loops get many more turns */
    /* Data that all threads share is taken to let each loop turn twice, and not to end the kernel
     * early. Every loop expects that much. */
    WL_RUN_ONWARDS,
} WlRunMode;

struct WlTrace {
    GArray *events;
    gboolean is_bound;
    gboolean is_cooperative; /* of a bound run */
    WlRunMode mode;          /* likewise */
    gboolean is_partial;     /* it calls code that was not seen */
    gboolean shuffles;
    gboolean has_signal;    /* shared memory was used as volatile or atomic, perhaps for a flag */
    guint axes_read[4];     /* by built-in variable */
    GHashTable *asserted;   /* set of the conditions whose failure ends the kernel */
    GHashTable *onwards;    /* set of the conditions whose failure leaves a loop or the kernel */
    gboolean is_assuming;   /* see WL_EVENT_ASSUMED */
    WlTerm *atomic_operand; /* while an atomic operation is under way */
};

WlTrace *wl_trace_new(gboolean is_bound);
void wl_trace_free(WlTrace *trace);

static inline gboolean wl_is_bound(const WlMachine *m)
{
    return m->trace && m->trace->is_bound;
}

static inline const WlEvent *wl_trace_event(const WlTrace *trace, guint index)
{
    return &g_array_index(trace->events, WlEvent, index);
}

static inline gboolean wl_is_access(const WlEvent *event)
{
    return event->kind <= WL_EVENT_ATOMIC;
}

static inline gboolean wl_is_shared(const WlObject *object)
{
    return object->variable && (object->variable->storage == WL_STORAGE_SHARED ||
                                object->variable->storage == WL_STORAGE_EXTERN_SHARED);
}

static inline gboolean wl_is_extern_shared(const WlObject *object)
{
    return object->variable && object->variable->storage == WL_STORAGE_EXTERN_SHARED;
}

static inline gboolean wl_is_global(const WlObject *object)
{
    return object->kind != WL_OBJECT_LOCAL && !wl_is_shared(object);
}

static inline gboolean wl_is_shared_access(const WlEvent *event)
{
    return wl_is_access(event) && wl_is_shared(event->object);
}

/* The rest is for the interpreter, and does nothing in host code. */

/* Fills in the place and the path. Gives the copy in the trace, which is valid until the next
 * event, or NULL if nothing is being recorded. */
WlEvent *wl_trace_add(WlMachine *m, const WlNode *node, WlEvent event);

/* A symbol for what the event that was just added gives each thread. Its `event` is the index. */
WlTerm *wl_trace_result(WlMachine *m, WlInterval range);

/* In a bound run, gives what the read of shared or global memory yields: the value for a scalar,
 * and else a world of bytes. NULL otherwise. */
WlTerm *wl_trace_read(WlMachine *m, WlPointee at, gint64 size, const WlType *type,
                      const WlNode *node);
void wl_trace_write(WlMachine *m, WlPointee at, gint64 size, const WlType *type, WlTerm *value,
                    const WlNode *node);
void wl_trace_cast(WlMachine *m, WlTerm *address, const WlNode *cast);
void wl_trace_comparison(WlMachine *m, WlTerm *condition, const WlNode *node);
void wl_trace_widening(WlMachine *m, WlTerm *value, const WlType *type, const WlNode *node);
void wl_trace_builtin(WlMachine *m, guint which, guint axes);
void wl_trace_abort(WlMachine *m);

/* effects.c: what code that is not followed does. */

void wl_trace_passed(WlMachine *m, WlTerm *address, gboolean read_only, const WlNode *node);
void wl_trace_unseen(WlMachine *m, const WlCall *call);
/* The current path leaves a loop, or returns from the kernel. */
void wl_trace_exit(WlMachine *m);
void wl_trace_assembly(WlMachine *m, const WlNode *node, const char *text);

/* The name of the type of the cooperative group that is argument `index`, or "". */
const char *wl_group_name(const WlMachine *m, const WlCall *call, guint index);

/* The threads of such a group if it is a tile of a fixed size, or else 0. */
guint wl_tile_size(const char *group);

/* bound_loop.c. Leaves the state after the loop current, but for the frame's `breaks`. */
void wl_run_bound_loop(WlMachine *m, const WlNode *loop, WlLoopRun *run);
