/* Every file that a unit may include, found by following each `#include`, active or not. libclang
 * is then given these very bytes, so what is hashed, rewritten and reconciled is what was parsed.
 */
#pragma once

#include "index/include_search.h"
#include "project/unit.h"
#include "text/sources.h"

/* Where one include directive leads. */
typedef struct {
    const WlSource *from;
    WlInclude include;
    const WlSource *to;    /* NULL for a header that is not the project's */
    const char *found;     /* the path that led to it */
    GPtrArray *candidates; /* all the paths that the directive may mean */
    guint tried;           /* how many of them were looked at */
    gboolean any_case;     /* they were looked at in any letter case too */
    char *respelled;       /* the name by which clang finds it, if its own would not do */
} WlLookup;

typedef struct {
    const WlUnit *unit;
    WlSource *main;
    GPtrArray *sources;          /* of WlSource: the project's files, the main one first */
    GArray *lookups;             /* of WlLookup */
    GHashTable *library_headers; /* the names of the built-in and system headers that it reaches */
    GHashTable *refused;         /* path to GError: included files that are not source code */
    GPtrArray *include_folders, *system_folders; /* the unit's, less the provided ones */

    GHashTable *by_path;
    WlSources *files;
    WlDisk *disk;
} WlIncludeGraph;

/* Borrows its arguments, and refreshes `files`. `unsaved` is as in WlParseRequest. Fails if the
 * unit's file is refused. */
WlIncludeGraph *wl_graph_new(const WlUnit *unit, GHashTable *unsaved, WlSources *files,
                             GError **error);
void wl_graph_free(WlIncludeGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlIncludeGraph, wl_graph_free)

/* The project's file at this real path, or NULL. */
WlSource *wl_graph_find(const WlIncludeGraph *graph, const char *path);

/* Whether a name in any of the project's files begins with `prefix`. */
gboolean wl_graph_mentions(const WlIncludeGraph *graph, const char *prefix);

/* Whether the unit includes, under no condition, a header of CUB, Thrust or libcu++ that is neither
 * built in nor the project's. */
gboolean wl_graph_needs_real_cccl(const WlIncludeGraph *graph);

/* Adds a file that only the preprocessor could find, and what it includes. NULL if refused. */
WlSource *wl_graph_add(WlIncludeGraph *graph, const char *path);

/* As wl_include_candidates(), in the unit's folders. */
GPtrArray *wl_graph_candidates(const WlIncludeGraph *graph, const char *includer,
                               const WlInclude *include);
