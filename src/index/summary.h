/* What one source file names, defines, calls and includes, judged from its tokens alone. It is a
 * guide to which files are worth parsing, and no finding rests on it. */
#pragma once

#include <glib.h>

typedef enum {
    WL_NAME_DECLARED = 1 << 0, /* as a function, macro, type or global */
    WL_NAME_DEFINED = 1 << 1,  /* as a function that other files can call, or instantiated */
    WL_NAME_PRIVATE = 1 << 2,  /* as a static function, or in an unnamed namespace */
    WL_NAME_CALLED = 1 << 3,   /* or launched */
    WL_NAME_MEMBER = 1 << 4,   /* called on an object */
    WL_NAME_TAKEN = 1 << 5,    /* named in code without a call: as a type, or for its address */
    WL_NAME_INCLUDED = 1 << 6, /* the last part of an #include's path */
    WL_NAME_LOCAL = 1 << 7,    /* as a parameter or a local variable, somewhere */
} WlNameFlags;

/* Every identifier has one, and every definition a second one for its name within its scope. */
typedef struct {
    guint32 key, flags;
} WlName;

typedef enum {
    WL_CALL_PARALLEL = 1 << 0, /* an OpenMP pragma comes before it in its function */
    WL_CALL_FORWARDS = 1 << 1, /* its arguments depend on the caller's parameters */
    WL_CALL_FROM_PRIVATE = 1 << 2,
} WlCallEdgeFlags;

typedef struct {
    guint32 callee; /* a key */
    guint32 caller; /* in the text: the qualified name of a function or macro */
    guint32 flags;
    /* A call has one edge with neither of these. More follow it, each with the caller's by-value
     * parameters that reach one argument. Both are sets of wl_position_bit()s. */
    guint32 parameters, argument;
} WlCallEdge;

/* The last bit stands for all later positions too. */
static inline guint32 wl_position_bit(guint position)
{
    return 1U << MIN(position, 31);
}

typedef struct {
    guint32 spelling; /* in the text */
    guint8 angled, next;
    guint16 conditional;
} WlIncludeLine;

/* The head of one block of memory. The names (by key), the calls, the includes and the
 * text follow it. */
typedef struct {
    guint64 content; /* a hash of the file */
    guint32 size;    /* of the block, a multiple of 8 */
    guint32 name_count, call_count, include_count;
    guint32 has_chevrons;
} WlSummary;

/* Any bytes will do. The caller frees it with g_free(). */
WlSummary *wl_summary_new(const char *text, gsize length);

guint32 wl_name_key(const char *name);

/* The key of `name` as a member of the class or namespace `scope`; both are keys. */
guint32 wl_scoped_key(guint32 scope, guint32 name);

/* The first name whose key is not below `key`, or the end of the names. */
const WlName *wl_summary_seek(const WlSummary *summary, guint32 key);

/* NULL if the file does not have it. */
const WlName *wl_summary_find(const WlSummary *summary, guint32 key);

/* Whether it has the name with one of `flags`. */
gboolean wl_summary_has(const WlSummary *summary, guint32 key, guint32 flags);

/* Whether it holds a kernel or a launch. */
gboolean wl_summary_is_cuda(const WlSummary *summary);
gboolean wl_summary_has_main(const WlSummary *summary);

static inline const WlName *wl_summary_names(const WlSummary *summary)
{
    return (const WlName *)(summary + 1);
}

static inline const WlCallEdge *wl_summary_calls(const WlSummary *summary)
{
    return (const WlCallEdge *)(wl_summary_names(summary) + summary->name_count);
}

static inline const WlIncludeLine *wl_summary_includes(const WlSummary *summary)
{
    return (const WlIncludeLine *)(wl_summary_calls(summary) + summary->call_count);
}

static inline const char *wl_summary_text(const WlSummary *summary, guint32 offset)
{
    return (const char *)(wl_summary_includes(summary) + summary->include_count) + offset;
}
