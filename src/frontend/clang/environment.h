/* Where the headers that are not the project's come from. Nothing is run to find out. */
#pragma once

#include "base/embedded.h"

/* The files of builtin/, which libclang sees under WL_BUILTIN_ROOT although no disk holds them. */
extern const WlEmbedded wl_builtin_headers;

/* By its name in an `#include`; NULL if it is not built in. */
const WlEmbeddedFile *wl_builtin_header(const char *name);
#define WL_BUILTIN_ROOT "/warplint"
#define WL_BUILTIN_INCLUDE WL_BUILTIN_ROOT "/include"
#define WL_FIRST_IMPLICIT WL_BUILTIN_INCLUDE "/warplint_first_implicit.h"

/* The include folder of the installed CUDA toolkit, or NULL. */
char *wl_toolkit_find(void);

/* Whether a header is the toolkit's: by its folder, or since `toolkit`, which may be NULL, has it.
 */
gboolean wl_header_is_toolkits(const char *name, const char *toolkit);

/* Whether a unit's include folder holds a toolkit, PyTorch or the C library. Such a folder is left
 * off the search path: the first two would clash with the built-in headers. */
gboolean wl_folder_is_provided(const char *folder);

/* Whether a header belongs to the system, the compiler or `toolkit`, which may be NULL. Nobody
 * edits those, so their size and time stand for their contents. */
gboolean wl_path_is_installed(const char *path, const char *toolkit);

/* Whether the C library, or another of the system's, has a header of this name. */
gboolean wl_header_is_installed(const char *name);

/* A line with a file's path, size and time; empty if there is no such file. */
char *wl_file_describe(const char *path);
