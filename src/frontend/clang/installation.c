#include "frontend/clang/installation.h"

#include "base/error.h"
#include "frontend/clang/configured.h"

static WlInstallation locate(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bundle =
        g_canonicalize_filename("../../lib/warplint", program ? program : "/");
    if (*WL_LIBCLANG_PATH && !g_file_test(bundle, G_FILE_TEST_IS_DIR)) {
        return (WlInstallation){.libclang = WL_LIBCLANG_PATH,
                                .build_folder = program ? g_path_get_dirname(program) : NULL,
                                .resources = WL_CLANG_RESOURCES,
                                .sysroot = *WL_SYSROOT ? WL_SYSROOT : NULL,
                                .cxx_headers = *WL_SYSROOT ? WL_CXX_HEADERS : NULL};
    }
    return (WlInstallation){.bundle = g_strdup(bundle),
                            .libclang = g_strconcat(bundle, "/libclang.so.13", NULL),
                            .resources = g_strconcat(bundle, "/clang", NULL),
                            .sysroot = g_strconcat(bundle, "/sysroot", NULL),
                            .cxx_headers = g_strconcat(bundle, "/c++", NULL)};
}

const WlInstallation *wl_installation(void)
{
    static WlInstallation installation;
    if (!installation.libclang)
        installation = locate();
    return &installation;
}

void wl_installation_add_options(GPtrArray *arguments)
{
    const WlInstallation *installation = wl_installation();
    g_ptr_array_add(arguments, g_strconcat("-resource-dir=", installation->resources, NULL));
    if (!installation->sysroot)
        return;
    g_ptr_array_add(arguments, g_strconcat("--sysroot=", installation->sysroot, NULL));
    static const char *const cxx_folders[] = {"", ("/" WL_CXX_TARGET), "/backward"};
    for (guint i = 0; i < G_N_ELEMENTS(cxx_folders); i++)
        g_ptr_array_add(arguments, g_strconcat("-stdlib++-isystem", installation->cxx_headers,
                                               cxx_folders[i], NULL));
    /* Libraries such as MPI, Boost and Eigen are still the machine's own. */
    static const char *const host_folders[] = {"/usr/local/include",
                                               "/usr/include/x86_64-linux-gnu", "/usr/include"};
    for (guint i = 0; i < G_N_ELEMENTS(host_folders); i++)
        g_ptr_array_add(arguments, g_strconcat("-idirafter", host_folders[i], NULL));
}

static const char *cure(const char *outside_a_bundle)
{
    return wl_installation()->bundle
               ? "install warplint again, and keep its bin and lib folders together"
               : outside_a_bundle;
}

gboolean wl_installation_check(GError **error)
{
    const WlInstallation *installation = wl_installation();
    g_autofree char *header = g_build_filename(installation->resources, "include/stddef.h", NULL);
    const gboolean has_library = g_file_test(installation->libclang, G_FILE_TEST_EXISTS);
    if (has_library && g_file_test(header, G_FILE_TEST_EXISTS))
        return TRUE;
    g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM, "%s missing (%s); %s",
                has_library ? "libclang's own headers are" : "libclang is",
                has_library ? header : installation->libclang,
                cure("install that libclang again, or use warplint's wheel or archive"));
    return FALSE;
}

gboolean wl_installation_check_missing(const char *file, const char *header, gboolean is_cxx,
                                       GError **error)
{
    static const char *const of_c[] = {"assert.h", "ctype.h",  "errno.h", "math.h", "stdio.h",
                                       "stdlib.h", "string.h", "time.h",  NULL};
    static const char *const of_cxx[] = {
        "algorithm",  "array",    "cassert",   "cfloat", "chrono",  "climits",     "cmath",
        "complex",    "cstddef",  "cstdint",   "cstdio", "cstdlib", "cstring",     "fstream",
        "functional", "iostream", "limits",    "map",    "memory",  "numeric",     "random",
        "set",        "sstream",  "stdexcept", "string", "tuple",   "type_traits", "unordered_map",
        "utility",    "vector",   NULL};
    const gboolean lacks_c = g_strv_contains(of_c, header);
    if (!lacks_c && !(is_cxx && g_strv_contains(of_cxx, header)))
        return TRUE;
    g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM,
                "%s: needs <%s>, but the %s library's headers are not installed; %s", file, header,
                lacks_c ? "C" : "C++",
                cure("install the g++ of the newest GCC here, or use warplint's wheel or archive"));
    return FALSE;
}
