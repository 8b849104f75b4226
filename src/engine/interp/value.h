/* A term, with the story of where it came from. */
#pragma once

#include "engine/interp/program.h"
#include "engine/terms/path.h"

typedef struct WlOrigin WlOrigin;
typedef struct WlContext WlContext;

typedef struct {
    WlTerm *term;
    const WlOrigin *origin; /* NULL if there is nothing to tell, and always in a kernel's summary */
} WlValue;

/* A call, followed or not. NULL stands for the function that a run starts in. An expression that
 * was not understood counts as a call without a callee. */
struct WlContext {
    const WlContext *outer;
    const WlRoutine *caller, *callee;
    const WlNode *call;
    /* In host code, what it was given: its arguments, and the first scalars that they lead to. */
    const WlValue *given;
    guint given_count;
};

typedef enum {
    WL_ORIGIN_BOTH,     /* computed from the two `sources` */
    WL_ORIGIN_CHOICE,   /* the first source if `operands[0]` holds, else the second */
    WL_ORIGIN_VALUE,    /* `name` was given `term` at `place`, by the expression at `site` */
    WL_ORIGIN_ARGUMENT, /* likewise, by the call of `context` */
    WL_ORIGIN_DECLARED,
    WL_ORIGIN_DIVISION, /* of the `operands`, at `site`; kept even where they are constants */

} WlOriginKind;

typedef enum {
    WL_FROM_COMMA = 1 << 0,   /* a comma expression that was converted to a dim3 */
    WL_FROM_COUNTER = 1 << 1, /* a variable that a loop steps */
    /* Memory that code which was not followed may have written, though no write is in sight. */
    WL_FROM_STALE_READ = 1 << 2,
    WL_FROM_DIVISION = 1 << 3,
} WlOriginMarks;

struct WlOrigin {
    WlOriginKind kind;
    guint marks; /* its own and those of all its sources */
    WlTerm *term, *operands[2];
    const WlOrigin *sources[2];
    const char *name;
    WlSite site;
    WlPlace place;
    const WlContext *context;
    guint32 queued_at; /* scratch of wl_origins_on_path() */
};

static inline gboolean wl_is_from(WlValue value, WlOriginMarks mark)
{
    return value.origin && value.origin->marks & mark;
}

/* A copy of `origin` that lives as long as `terms`. */
const WlOrigin *wl_origin_new(WlTerms *terms, WlOrigin origin);
const WlOrigin *wl_origin_both(WlTerms *terms, const WlOrigin *a, const WlOrigin *b);
const WlOrigin *wl_origin_mark(WlTerms *terms, const WlOrigin *origin, guint marks);

WlValue wl_value_select(WlTerms *terms, WlTerm *condition, WlValue then, WlValue otherwise,
                        gboolean soft);

/* The nearest origins of a value, nearest first, leaving out those that `path` rules out and those
 * that only combine others. The caller frees the array. */
GPtrArray *wl_origins_on_path(WlTerms *terms, const WlPath *path, const WlOrigin *origin);
