/* CMake's language: commands, arguments, variables and conditions. */
#pragma once

#include "project/hints/branches.h"

typedef struct WlCMakeVariables {
    const struct WlCMakeVariables *parent;
    GHashTable *values;
    gssize budget;
} WlCMakeVariables;

/* NULL if it is not set. */
const char *wl_cmake_get(const WlCMakeVariables *variables, const char *name);

/* Takes `value`. */
void wl_cmake_set(WlCMakeVariables *variables, const char *name, char *value);

/* Reads the command at `*text` and moves past it. Returns its name in lower case and then its
 * expanded arguments, which the caller frees; NULL at the end. */
char **wl_cmake_next_command(WlCMakeVariables *variables, const char **text);

WlAnswer wl_cmake_condition(const WlCMakeVariables *variables, char **arguments);

/* CMake's reading of a constant such as ON; unknown for other text. */
WlAnswer wl_cmake_constant(const char *text);

/* Decides the generator expressions that ask for the language; the others become empty or unknown.
 * The caller frees the result. */
char *wl_cmake_generate(const char *text);
