#pragma once

#include "project/hints/recipe.h"

/* The variables, flags and targets of one folder. */
typedef struct WlCMakeScope WlCMakeScope;

/* Reads a CMakeLists.txt as if `parent`, which may be NULL and must outlive the result, had added
 * its folder last. Appends a WlRecipe for each target that it makes or changes, and for the folder.
 */
WlCMakeScope *wl_cmake_read(WlDisk *disk, const char *path, const WlCMakeScope *parent,
                            GPtrArray *recipes);
void wl_cmake_scope_free(WlCMakeScope *scope);
