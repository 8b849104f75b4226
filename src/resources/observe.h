/* What the machine reports while it runs a kernel. Each hook does nothing in host code. */
#pragma once

#include "engine/interp/machine.h"

typedef enum {
    WL_TOUCH_READS = 1 << 0,
    WL_TOUCH_WRITES = 1 << 1,
    WL_TOUCH_PASSED = 1 << 2,   /* by a library, or through an address that was lost */
    WL_TOUCH_ESCAPES = 1 << 3,  /* by code that needs the address */
    WL_TOUCH_INDEXED = 1 << 4,  /* at an offset that the compiler cannot know */
    WL_TOUCH_UNROLLED = 1 << 5, /* at one that it knows once it has unrolled a loop */
    WL_TOUCH_MATCHED = 1 << 6,  /* see `matched` */
    WL_TOUCH_CAST = 1 << 7,     /* through a pointer of another type */
    WL_TOUCH_VOLATILE = 1 << 8,
    WL_TOUCH_CARRIED = 1 << 9, /* in a loop that is not unrolled, and that the object outlives */
    WL_TOUCH_CALLED = 1 << 10, /* the object belongs to a library function that is not inlined */
    WL_TOUCH_NO_SELECTS = 1 << 11, /* ptxas cannot follow how the offset is computed */
    WL_TOUCH_LOOPED = 1 << 12,     /* in a loop that is not unrolled, which `from` and `to` span */
} WlTouchFlags;

/* One use of a shared object, or of a local array or record. Times are indexes of touches. */
typedef struct {
    WlObject *object;
    WlSite site;
    const WlRoutine *routine;
    const WlContext *context;
    const WlPath *path;
    WlTerm *offset;
    WlTerm *matched;        /* the run-time value that the index was just found equal to, or NULL */
    WlTerm *stored;         /* of a scalar; may be NULL */
    const WlObject *source; /* of a copy of the whole object; may be NULL */
    const WlRoutine *callee; /* that it is passed to; may be NULL */
    const WlType *type;      /* NULL unless it is of one scalar */
    gint64 size;
    double weight;  /* how often ptxas takes it to run */
    guint from, to; /* the time for which it keeps the object alive */
    guint block;    /* the same for all of a stretch of code without branches */
    guint barriers; /* how many may have come before it */
    guint flags;
} WlTouch;

/* What a kernel does with an object. */
struct WlUse {
    WlObject *object;
    const WlRoutine *routine; /* that declares it; NULL at file scope */
    const WlContext *context;
    guint born;        /* the time of its declaration */
    gboolean argument; /* it is a parameter of the kernel */

    /* From wl_tally_uses(). */
    GPtrArray *touches; /* in order; NULL if there are none */
    guint flags;        /* of all of them */
};

typedef enum {
    WL_SEEN_ACCESS, /* of shared memory: `size` bytes at `term` */
    WL_SEEN_CAST,   /* of the shared address at `term` to a pointer to `type` */
    WL_SEEN_GUARD,  /* a comparison `term` that involves blockIdx */
    WL_SEEN_GRID_SYNC,
} WlSightingKind;

/* Something that happens on one path. */
typedef struct {
    WlSightingKind kind;
    gboolean writes;
    WlSite site;
    const WlPath *path;
    const WlObject *object;
    WlTerm *term;
    gint64 size;
    const WlType *type; /* may be NULL */
} WlSighting;

typedef struct {
    const WlObject *object;
    WlTerm *offset;
    gboolean writes;
} WlGlobalAccess;

struct WlObservations {
    GArray *global_accesses; /* the first few */
    GArray *sightings;
    GArray *touches;
    GPtrArray *uses;
    GHashTable *recursive; /* set of WlRoutine */
    double extra_work; /* what ptxas, which weighs loops and memory, adds to the machine's `cost` */
    guint branches, barriers, rolled_loops;
    const WlPath *last_path; /* of the last touch */
    GPtrArray *collectives;  /* of WlSighting, whose `object` is NULL and whose site is the call */
    guint axes_read[4];      /* by built-in variable */
    WlSite narrow_index;     /* where blockIdx.x is scaled in 32 bits */
    gboolean took_slow_path; /* it has divided floats, or taken a root */
    const WlNode *reduced_angle; /* the first call that did, for a float */
    gboolean partial;
};

WlObservations *wl_observations_new(void);
void wl_observations_free(WlObservations *observations);

/* `observations` may be NULL. */
WlObservationMark wl_observations_mark(const WlObservations *observations);
void wl_observations_roll_back(WlObservations *observations, WlObservationMark mark);

typedef enum {
    WL_PASSED_TO_READER,  /* a library function, which is inlined, reads it */
    WL_PASSED_TO_LIBRARY, /* and may write it */
    WL_PASSED_AWAY,       /* to code that needs its address */
    WL_PASSED_TO_LOOP,    /* as a pointer that changes from turn to turn */
} WlPassing;

void wl_observe_parameter(WlMachine *m, WlObject *object, guint index);
/* Gives `object`. */
WlObject *wl_observe_named(WlMachine *m, WlObject *object);
void wl_observe_declared(WlMachine *m, WlObject *object);
void wl_observe_access(WlMachine *m, WlPointee at, gint64 size, const WlType *type,
                       const WlNode *node, gboolean writes);
/* These two follow the access that they say more about. */
void wl_observe_copy(WlMachine *m, const WlObject *copy, const WlObject *source);
void wl_observe_store(WlMachine *m, WlTerm *address, WlTerm *value, const WlNode *node);
void wl_observe_choice(WlMachine *m, WlTerm *addresses, const WlNode *node);
/* Of every object whose address is in `term`. */
void wl_observe_passed(WlMachine *m, WlTerm *term, WlPassing how, const WlNode *node,
                       const WlRoutine *callee);
/* Of a buffer that the compiler makes for the running call. */
void wl_observe_scratch(WlMachine *m, const WlCall *call, const WlType *type, guint flags);
void wl_observe_print(WlMachine *m, const WlCall *call);
void wl_observe_cast(WlMachine *m, WlTerm *address, const WlNode *cast);
/* Anything after which shared memory must be read again. */
void wl_observe_barrier(WlMachine *m);
void wl_observe_branch(WlMachine *m);
void wl_observe_comparison(WlMachine *m, WlTerm *condition, const WlNode *node);
void wl_observe_arithmetic(WlMachine *m, WlOperator op, const WlType *type, WlTerm *a, WlTerm *b,
                           const WlNode *node);
void wl_observe_builtin(WlMachine *m, guint which, guint axes);
void wl_observe_assembly(WlMachine *m, const char *text);
void wl_observe_grid_sync(WlMachine *m, const WlNode *node);
void wl_observe_followed(WlMachine *m, const WlCall *call, gboolean recursive);
void wl_observe_unseen(WlMachine *m, const WlCall *call);

/* Whether `term` is a constant to the compiler, once it has unrolled what it will. */
static inline gboolean wl_is_known_to_compiler(const WlTerm *term)
{
    return !(term->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_UNROLLED) || wl_is_constant(term);
}

static inline gboolean wl_is_shared(const WlObject *object)
{
    return object->variable && (object->variable->storage == WL_STORAGE_SHARED ||
                                object->variable->storage == WL_STORAGE_EXTERN_SHARED);
}
