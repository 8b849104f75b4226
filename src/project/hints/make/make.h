/* An interpreter of GNU Make's language. */
#pragma once

#include "project/hints/evaluation.h"

/* Adds a command to the build for each run of a compiler in a Makefile's recipes. */
void wl_make_read(const WlBuildRequest *request);
