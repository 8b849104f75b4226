/* What the name of a macro says about who defines it. Names only choose which options are tried,
 * and no finding rests on them. */
#pragma once

#include <glib.h>

/* Whether the compiler or a library of a CUDA build on Linux may define it. */
gboolean wl_macro_is_predefined(const char *name);

/* Whether a CUDA build may pass it with -D. Macros of compilers, of platforms and of other vendors
 * are no such options, and nor are those that stand for `#if 0`. */
gboolean wl_macro_may_be_option(const char *name);

/* Whether it reads as on or off, like `USE_MPI`. */
gboolean wl_macro_is_switch(const char *name);
