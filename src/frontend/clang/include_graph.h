/* Every file that a unit may include, found by following each `#include`, active or not. libclang
 * is then given these very bytes, so what is hashed, rewritten and reconciled is what was parsed.
 */
#pragma once

#include "project/unit.h"
#include "text/source.h"

/* Where one include directive leads. */
typedef struct {
    const WlSource *from;
    WlInclude include;
    const WlSource *to; /* NULL for a header that is not the project's */
    char *link;         /* the path as found, if that leads through a symbolic link */
    GPtrArray *absent;  /* the paths that were tried in vain */
    char *respelled;    /* the name by which clang finds it, if its own would not do */
} WlLookup;

typedef struct {
    const WlUnit *unit;
    WlSource *main;
    GPtrArray *sources;          /* of WlSource: the project's files, the main one first */
    GArray *lookups;             /* of WlLookup */
    GHashTable *library_headers; /* the names of the built-in and system headers that it reaches */
    GHashTable *refused;         /* path to GError: included files that are not source code */
    GPtrArray *include_folders, *system_folders; /* the unit's, less the provided ones */

    GHashTable *by_path, *cache, *unsaved;
} WlIncludeGraph;

/* Keeps lexed files from one graph to the next. */
GHashTable *wl_graph_cache_new(void);

/* Borrows its arguments. `unsaved` is as in WlParseRequest. Fails if the unit's file is refused. */
WlIncludeGraph *wl_graph_new(const WlUnit *unit, GHashTable *unsaved, GHashTable *cache,
                             GError **error);
void wl_graph_free(WlIncludeGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlIncludeGraph, wl_graph_free)

/* The project's file at this real path, or NULL. */
WlSource *wl_graph_find(const WlIncludeGraph *graph, const char *path);

/* Whether a name in any of the project's files begins with `prefix`. */
gboolean wl_graph_mentions(const WlIncludeGraph *graph, const char *prefix);

/* Adds a file that only the preprocessor could find, and what it includes. NULL if refused. */
WlSource *wl_graph_add(WlIncludeGraph *graph, const char *path);

/* Appends the paths where a header would be looked for in vain, and returns the one where it is. */
char *wl_graph_resolve(const WlIncludeGraph *graph, const char *includer, const WlInclude *include,
                       GPtrArray *absent);
