/* In CUDA, clang ends every parse by loading each function that a precompiled header defines, to
 * see whether it calls into the wrong side. That takes longer than parsing a small file, and
 * warplint has no use for those errors. libclang has no option against it, so the list is hidden in
 * the file. */
#pragma once

#include <glib.h>

/* Changes the precompiled header in place. FALSE if it holds no such list, and is left as it was.
 */
gboolean wl_pch_hide_deferred_checks(const char *path);
