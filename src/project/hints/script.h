#pragma once

#include "project/hints/recipe.h"

/* Appends a WlRecipe for each extension of a setup.py, or each target of a meson.build. */
void wl_script_read(WlDisk *disk, const char *path, GPtrArray *recipes);
