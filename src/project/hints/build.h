/* What one build file, with those that it adds, would do: its compile commands, and the headers
 * that it generates. Commands are indexed by source, so a look-up costs the same however many
 * programs the build has. */
#pragma once

#include "project/unit.h"

typedef struct {
    const char *file;   /* the build file that declares it; a path of the disk's */
    const char *folder; /* where its relative paths start; a path of the disk's */
    char **words;       /* the compiler first; they may hold the marks of project/flags.h */
    gboolean for_cuda, for_host;
    gboolean optional; /* only an option that is off by default asks for it */
} WlBuildCommand;

typedef struct {
    const char *file; /* with which the reading began; a path of the disk's */
    GPtrArray *commands;
    GHashTable *by_source; /* a path or a file's name, to a GPtrArray of commands */
    GHashTable *defaults;  /* a folder, to a GPtrArray of commands for files that none lists */
    GHashTable *generated; /* the path of a header, to its GBytes */
    gboolean depends_on_toolkit; /* it asked for the toolkit's version */
    gboolean cut_short;          /* a limit ended the reading, so it has no commands */
} WlBuild;

WlBuild *wl_build_new(const char *file);
void wl_build_free(WlBuild *build);

/* Forgets all that was read, and sets `cut_short`. */
void wl_build_abandon(WlBuild *build);

/* Adds a copy of `command` with copies of `words`, and returns it. */
const WlBuildCommand *wl_build_add(WlBuild *build, WlBuildCommand command, const GPtrArray *words);

/* `source` is an absolute path, or a bare name if the build does not say where the file lies. */
void wl_build_list_source(WlBuild *build, const WlBuildCommand *command, const char *source);

/* The first default of a folder that suits a unit is the one that counts. */
void wl_build_add_default(WlBuild *build, const WlBuildCommand *command, const char *folder);

/* Fills `found` with the commands that list `source` and suit the unit's language; with optional
 * ones only if there are no others. */
void wl_build_find(const WlBuild *build, const char *source, const WlUnit *unit, GPtrArray *found);

/* NULL if there is none. */
const WlBuildCommand *wl_build_default(const WlBuild *build, const WlUnit *unit,
                                       const char *folder);
