/* The inside of a WlProject, which src/project and src/index share. All paths are the disk's. */
#pragma once

#include "index/index.h"
#include "project/hints/hints.h"
#include "project/includes.h"
#include "project/layer.h"

struct WlProject {
    WlDisk *disk;
    WlOptionLayer *options;
    char *cache_folder;
    gboolean keeps_fragments, affected;
    WlHints *hints, *older_hints; /* as for the assumed toolkit, and for the release before it */
    const GArray *logged_targets;
    WlProject *present;        /* if this is an earlier revision, the project as it is now */
    GHashTable *known_folders; /* the working folder, and those that were named */
    /* Each by a path. */
    GHashTable *roots, *indexes, *configs, *settings, *database_paths, *databases, *sources,
        *includers, *toolkits;
    GHashTable *followed; /* the names and WlCompilations that `includers` has taken in */
};

/* A unit, and how it came to be. */
typedef struct WlCompilation {
    WlUnit *unit;
    WlClosure *closure;
    GPtrArray *reasons;
    GPtrArray *notes; /* what its commands hold that was not taken; on the first variant */
    struct WlCompilation *next; /* another way in which the file is compiled, or NULL */
    GHashTable *with_options;   /* NULL, or added -D flags, to a copy of the unit with them */
    gboolean has_command;       /* of its own, in a compile database */
} WlCompilation;

/* Frees its later variants too. */
void wl_compilation_free(WlCompilation *source);

/* Appends to its reasons or its notes. */
void wl_add_line(GPtrArray *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Chains the WlCompilations of one file's commands, which it takes, and returns the first. Those
 * that differ only in their targets become one. */
WlCompilation *wl_variants_merge(WlProject *project, GPtrArray *all);

/* The variant of its file that a unit of the project is. */
WlCompilation *wl_project_variant(WlProject *project, const WlUnit *unit);

/* The variant that most likely belongs to the same program as `unit`. */
const WlUnit *wl_variant_like(const WlCompilation *source, const WlUnit *unit);

/* Those of `macros`, flags or bare names, that the source's files or the values of the others name.
 * The caller frees the array, which borrows them. */
GPtrArray *wl_named_macros(WlProject *project, const WlCompilation *source,
                           const GPtrArray *macros);

static inline const char *wl_compilation_path(const WlCompilation *source)
{
    return g_ptr_array_index(source->closure->files, 0);
}

/* The outcome of loading a file that many units ask for. */
typedef struct {
    gpointer value;
    GDestroyNotify free_value;
    GError *error;
} WlLoaded;

/* Adds an empty one to `table`, which must be one of the project's. */
WlLoaded *wl_loaded_add(GHashTable *table, const char *path, GDestroyNotify free_value);

/* Its value, or NULL with a copy of its error. */
gpointer wl_loaded_get(const WlLoaded *loaded, GError **error);

/* The index of the tree that holds a file. */
WlIndex *wl_project_index(WlProject *project, const char *path);

/* Of WlOptionLayer, the weakest first; the project owns it. */
const GPtrArray *wl_project_layers(WlProject *project, const char *path, GError **error);

const WlCompilation *wl_project_compilation(WlProject *project, const char *path, GError **error);

/* In an earlier revision, turns the flags that `unit` has from today's compile command into those
 * that it had then, as far as the build files of both revisions tell. */
void wl_project_rewind_command(WlProject *project, WlUnit *unit, const char *root);

/* The paths of the files that hold a kernel or a launch, and that the code of a file or of its
 * includers may reach by calls, or that call it. The caller frees the array. */
GPtrArray *wl_project_reached_files(WlProject *project, const char *path);

/* The WlCompilations, other than headers, that include a file, by path. The caller frees the array.
 */
GPtrArray *wl_project_includers(WlProject *project, const char *path);
