/* Command lines of nvcc and clang. Only flags that change what the source means are taken, and only
 * as checked values, so nothing in a command can reach libclang as an option of its own. */
#pragma once

#include "base/disk.h"
#include "project/unit.h"

/* Stands in a build file's argument for text that only running the build would tell. A value that
 * holds it is dropped. */
#define WL_UNKNOWN_TEXT "\x01"

/* Applies a command's words, the compiler's name included, to `unit`. Paths start at `folder`. */
void wl_flags_apply(WlUnit *unit, WlDisk *disk, const char *folder, const char *const *words);

/* Appends `-DTEXT` or `-UTEXT` if `text` is well formed. `letter` is 'D' or 'U'. */
gboolean wl_flags_add_macro(GPtrArray *macros, char letter, const char *text);

/* `c++17` for `c++17` or `17`; NULL if it is no C++ standard. The caller frees it. */
char *wl_flags_standard(const char *text);

/* Appends the targets of a list as CMake and PyTorch spell it, passing over unknown words. */
void wl_flags_add_archs(GArray *targets, const char *list);
