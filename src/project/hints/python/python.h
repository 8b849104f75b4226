/* An interpreter of setup.py and of meson.build, whose languages are alike enough to share one. */
#pragma once

#include "project/hints/evaluation.h"

/* Adds the commands of each extension module to the build. */
void wl_python_read(const WlBuildRequest *request);

/* Adds those of each target. */
void wl_meson_read(const WlBuildRequest *request);
