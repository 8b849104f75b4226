/* Where the headers that are not the project's come from. Nothing is run to find out. */
#pragma once

#include "base/embedded.h"

/* The files of builtin/, which libclang sees under WL_BUILTIN_ROOT although no disk holds them. */
extern const WlEmbedded wl_builtin_headers;
#define WL_BUILTIN_ROOT "/warplint"
#define WL_BUILTIN_INCLUDE WL_BUILTIN_ROOT "/include"

/* The include folder of the installed CUDA toolkit, or NULL. */
char *wl_toolkit_find(void);

/* Whether a unit's include folder holds a toolkit, PyTorch or the C library. Such a folder is left
 * off the search path: the first two would clash with the built-in headers. */
gboolean wl_folder_is_provided(const char *folder);
