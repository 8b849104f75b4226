/* An interpreter of CMakeLists.txt files. */
#pragma once

#include "project/hints/evaluation.h"

/* The variables, functions and targets that a reading left, which a later one may start from. */
typedef struct WlCMake WlCMake;

/* Reads a CMakeLists.txt with the folders that it adds. `outer` is the reading of the nearest one
 * above it, or NULL; it must outlive the result. Unless the file is a project of its own, it is
 * read as if that one had added it last. */
WlCMake *wl_cmake_read(const WlBuildRequest *request, const WlCMake *outer);
void wl_cmake_free(WlCMake *cmake);

/* The reading that added `folder`: this one, one that it started from, or NULL. */
const WlCMake *wl_cmake_reading_of(const WlCMake *cmake, const char *folder);

/* The CMakeLists.txt with which it began. */
const char *wl_cmake_file(const WlCMake *cmake);
