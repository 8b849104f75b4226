/* A program as a graph of what refers to what. Each vertex has a digest of its own contents, which
 * holds no id and no line number, and so stays the same when other code changes. */
#pragma once

#include "engine/interp/views.h"

typedef enum {
    WL_VERTEX_ROUTINE,
    WL_VERTEX_VARIABLE,
    WL_VERTEX_TYPE,
    WL_VERTEX_LINE, /* of a file, or a position among a module's declarations */
} WlVertexKind;

typedef struct {
    WlVertexKind kind;
    guint32 id; /* in its module; of a line, its number */
    union {
        WlCode *code;
        guint64 file; /* of a line: see wl_file_hash() */
    };
    WlDigest digest;
    WlSpan edges; /* in the order in which it mentions their ends */
} WlVertex;

typedef struct {
    GArray *vertices;
    GArray *edges; /* of guint32: indexes of vertices */
} WlReferences;

/* Holds the unit's own kernels, all code that may lead to one of its launches or to an opt-in, and
 * whatever those refer to. */
void wl_references_init(WlReferences *references, const WlViews *views);
void wl_references_clear(WlReferences *references);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlReferences, wl_references_clear)

guint64 wl_file_hash(const char *path);

static inline const WlVertex *wl_vertex(const WlReferences *references, guint index)
{
    return &g_array_index(references->vertices, WlVertex, index);
}

/* NULL for any other kind of vertex. */
static inline const WlRoutine *wl_vertex_routine(const WlVertex *vertex)
{
    return vertex->kind == WL_VERTEX_ROUTINE ? &vertex->code->routines[vertex->id] : NULL;
}
