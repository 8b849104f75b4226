/* Takes into a unit what its build file says, and tells what could not be taken. */
#pragma once

#include "project/context.h"
#include "project/flags.h"

/* One command of a build file, as it would compile a unit. */
typedef struct {
    WlProject *project;
    const char *root, *file;
    WlUnit *unit;
    WlFlagsReport *report;
} WlBuildFlags;

/* The build files' commands for a unit. Their generated headers are on the disk afterwards. */
WlHint wl_project_hint(WlProject *project, const WlUnit *unit, const char *root);

/* `like` gives the file and its language. With no `command`, there are no flags and no `file`. */
WlBuildFlags wl_build_flags(WlProject *project, const char *root, const WlUnit *like,
                            const WlBuildCommand *command);
void wl_build_flags_clear(WlBuildFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlBuildFlags, wl_build_flags_clear)

/* All but macros and targets. */
void wl_build_flags_take(const WlBuildFlags *flags, WlCompilation *source);

/* Only the folders that hold generated headers, for a command whose build folder is gone. */
void wl_build_flags_take_generated(const WlBuildFlags *flags, WlCompilation *source);

/* Needs the source's closure. */
void wl_build_flags_take_macros(const WlBuildFlags *flags, WlCompilation *source);

/* Notes the targets that the build may have beside the unit's. */
void wl_build_flags_note_targets(const WlBuildFlags *flags, const WlHint *hint,
                                 WlCompilation *source);
