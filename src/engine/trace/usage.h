/* How a kernel's general run uses each local and shared object, as the compiler would see it. The
 * frame and the shared bytes are read from this. Each hook does nothing in any other run. */
#pragma once

#include "engine/interp/machine.h"
#include "engine/trace/trace.h"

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

struct WlObservations {
    GArray *touches;
    GPtrArray *uses;
    GHashTable *recursive; /* set of WlRoutine */
    double extra_work; /* what ptxas, which weighs loops and memory, adds to the machine's `cost` */
    guint branches, barriers, rolled_loops;
    const WlPath *last_path;     /* of the last touch */
    gboolean has_lost_part;      /* lowering could not tell where in some local a value lies */
    gboolean took_slow_path;     /* it has divided floats, or taken a root */
    const WlNode *reduced_angle; /* the first call that did, for a float */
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
void wl_observe_cast(WlMachine *m, WlObject *shared, const WlNode *cast);
/* Anything after which shared memory must be read again. */
void wl_observe_barrier(WlMachine *m);
void wl_observe_branch(WlMachine *m);
void wl_observe_followed(WlMachine *m, const WlCall *call, gboolean recursive);
void wl_observe_unseen(WlMachine *m, const WlCall *call, gboolean is_library);

/* Whether `term` is a constant to the compiler, once it has unrolled what it will. */
static inline gboolean wl_is_known_to_compiler(const WlTerm *term)
{
    return !(term->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_UNROLLED) || wl_is_constant(term);
}
