/* What the machine reports while it runs a kernel. Each hook does nothing in host code. */
#pragma once

#include "analysis/machine/machine.h"

/* The most distinct constant pieces of an object that are told apart. */
#define WL_MAX_PIECES 16

/* What a kernel does with a local or shared object. It only ever grows, so a loop that is tried and
 * run again need not take it back. */
struct WlUse {
    WlObject *object;
    gboolean read, written;
    gboolean is_volatile;
    gboolean initialised;     /* its declaration is over, */
    gboolean changed;         /* and it was written after that */
    gboolean constant_start;  /* it was initialised from constants alone */
    WlObject *copy_of;        /* it was initialised as a copy of this */
    const WlLoopRun *born_in; /* the innermost loop around its declaration */
    gboolean carried; /* it is written in a loop that is not unrolled, and outlives its turns */

    WlSite indexed;       /* the first access at an offset that the compiler cannot know */
    WlSite indexing_loop; /* the loop whose counter is to blame, if only that is */
    WlSite escape;
    const WlRoutine *escapes_to; /* may be NULL */
    gboolean used_whole;         /* by a library, or through an address that was lost */

    struct {
        gint64 offset, size;
        gboolean read, written;
    } pieces[WL_MAX_PIECES];
    guint piece_count; /* more than WL_MAX_PIECES if there are too many */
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

struct WlObservations {
    GArray *sightings;
    GPtrArray *uses;
    GPtrArray *collectives; /* of WlSighting, whose `object` is NULL and whose site is the call */
    guint axes_read[4];     /* by built-in variable */
    WlSite narrow_index;    /* where blockIdx.x is scaled in 32 bits */
    gboolean partial;
};

WlObservations *wl_observations_new(void);
void wl_observations_free(WlObservations *observations);

/* `observations` may be NULL. */
guint wl_observations_mark(const WlObservations *observations);
void wl_observations_roll_back(WlObservations *observations, guint mark);

typedef enum {
    WL_PASSED_TO_READER,  /* a library function, which is inlined, reads it */
    WL_PASSED_TO_LIBRARY, /* and may write it */
    WL_PASSED_AWAY,       /* to code that needs its address */
} WlPassing;

void wl_observe_parameter(WlMachine *m, WlObject *object, guint index);
/* Gives `object`. */
WlObject *wl_observe_named(WlMachine *m, WlObject *object);
void wl_observe_initialised(WlMachine *m, WlObject *object, const WlNode *initialiser);
void wl_observe_access(WlMachine *m, WlPointee at, gint64 size, const WlType *type,
                       const WlNode *node, gboolean writes);
void wl_observe_copy(WlMachine *m, WlObject *copy, WlObject *source);
void wl_observe_choice(WlMachine *m, WlTerm *addresses, const WlNode *node);
void wl_observe_stored_address(WlMachine *m, WlPointee where, WlTerm *address, const WlNode *node);
/* Of every object whose address is in `term`. */
void wl_observe_passed(WlMachine *m, WlTerm *term, WlPassing how, const WlNode *node,
                       const WlRoutine *callee);
void wl_observe_cast(WlMachine *m, WlTerm *address, const WlNode *cast);
void wl_observe_comparison(WlMachine *m, WlTerm *condition, const WlNode *node);
void wl_observe_arithmetic(WlMachine *m, WlOperator op, const WlType *type, WlTerm *a, WlTerm *b,
                           const WlNode *node);
void wl_observe_builtin(WlMachine *m, guint which, guint axes);
void wl_observe_assembly(WlMachine *m, const char *text);
void wl_observe_grid_sync(WlMachine *m, const WlNode *node);
void wl_observe_followed(WlMachine *m, const WlCall *call, gboolean recursive);
void wl_observe_unseen(WlMachine *m, const WlCall *call);

static inline gboolean wl_is_shared(const WlObject *object)
{
    return object->variable && (object->variable->storage == WL_STORAGE_SHARED ||
                                object->variable->storage == WL_STORAGE_EXTERN_SHARED);
}
