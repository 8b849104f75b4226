#pragma once

#include <glib.h>

/* Whether an #include of this spelling means a header of the C or C++ library, POSIX, a compiler or
 * the CUDA toolkit. It goes by name, so that the answer is the same on every machine. */
gboolean wl_header_is_standard(const char *spelling);
