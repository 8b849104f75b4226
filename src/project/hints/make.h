#pragma once

#include "project/hints/recipe.h"

/* Appends a WlRecipe for each command of a Makefile that compiles. */
void wl_make_read(WlDisk *disk, const char *path, GPtrArray *recipes);
