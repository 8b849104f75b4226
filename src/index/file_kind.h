/* What a file's name says of it. */
#pragma once

#include "base/paths.h"

typedef enum {
    WL_FILE_OTHER,
    WL_FILE_CUDA,
    WL_FILE_CXX,
    WL_FILE_C,
    WL_FILE_CUDA_HEADER,
    WL_FILE_HEADER,
} WlFileKind;

/* By the extension, in any letter case but for `.C`, which is C++. */
WlFileKind wl_path_kind(const char *path);

static inline gboolean wl_kind_is_header(WlFileKind kind)
{
    return kind == WL_FILE_CUDA_HEADER || kind == WL_FILE_HEADER;
}

/* The build files that flags are read from, the most trusted first; NULL ends them. */
extern const char *const wl_build_file_names[];
