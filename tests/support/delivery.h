/* For tests of the ways in which warplint reaches its users. All need the fixture of tree.h. */
#pragma once

#include "tree.h"

/* Makes ../project a git repository of the checkout as it is now, committed or not. */
void wl_publish_project(void);

/* Installs the build under ../usr. */
void wl_install_project(void);

/* Writes fill.cu, which launches a block of THREADS, and sizes.h, which defines that. */
void wl_write_program(guint threads);

/* The finding, as wl_expect() takes it, if the threads are too many. */
#define WL_PROGRAM_FAULT "fill.cu:5:block-limit"
