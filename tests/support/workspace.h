/* A folder of tree.h with a WlProject on it, for tests of src/project and src/index. */
#pragma once

#include "project/project.h"
#include "rules/core/checks.h"
#include "tree.h"

typedef struct {
    char *folder; /* the working folder while the tree lives */
    WlOptions options;
    const char *cache;
    GHashTable *unsaved;
    WlProject *project;
    GPtrArray *texts;
} WlWorkspace;

/* From pairs of a file's name and its text. */
#define WL_WORKSPACE(...) wl_workspace_new(__VA_ARGS__, NULL)
WlWorkspace *wl_workspace_new(const char *name, ...) G_GNUC_NULL_TERMINATED;
void wl_workspace_free(WlWorkspace *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlWorkspace, wl_workspace_free)

/* A new project, which sees the files and options as they are now. */
WlProject *wl_workspace_open(WlWorkspace *tree);

/* Takes `text`, and returns it without the tree's folder. The tree owns what these return. */
const char *wl_workspace_relative(WlWorkspace *tree, char *text);

/* The units of `paths`, which are parted by `|`, then ` | ` and each failure or note. */
const char *wl_workspace_discover(WlWorkspace *tree, const char *paths);

/* A unit as a command line, with its targets last unless they are the default; or the error. */
const char *wl_workspace_flags(WlWorkspace *tree, const char *path);
const char *wl_workspace_reasons(WlWorkspace *tree, const char *path);
