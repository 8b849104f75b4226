/* Where libclang and the headers of the compiler and its libraries are. A bundle has them in
 * ../lib/warplint, as seen from the program; any other build uses those that meson found. */
#pragma once

#include <glib.h>

typedef struct {
    const char *bundle; /* that folder, or NULL */
    const char *libclang;
    const char *build_folder; /* the program's; NULL in a bundle */
    const char *resources;    /* holds include/stddef.h */
    /* Both are NULL if clang is to look for the system's C and C++ libraries. */
    const char *sysroot, *cxx_headers;
} WlInstallation;

/* Lasts as long as the process. */
const WlInstallation *wl_installation(void);

/* Adds the driver options that name the headers. The array frees them. */
void wl_installation_add_options(GPtrArray *arguments);

/* Fails if libclang or its own headers are gone. */
gboolean wl_installation_check(GError **error);

/* Fails if `header`, which `file` includes and libclang did not find, is one that every C library
 * has, or with `is_cxx`, every C++ library. */
gboolean wl_installation_check_missing(const char *file, const char *header, gboolean is_cxx,
                                       GError **error);
