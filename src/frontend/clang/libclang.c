#include "frontend/clang/libclang.h"

#include "base/error.h"
#include "frontend/clang/installation.h"

#include <dlfcn.h>
#include <stdint.h>
#include <sys/stat.h>

WlLibclang clang;

/* If the build left one, the loader takes it for the libLLVM that libclang needs. One that was
 * linked for another libclang has another name. */
static void load_small_llvm(const WlInstallation *installation)
{
    struct stat libclang;
    if (!installation->build_folder || stat(installation->libclang, &libclang) != 0)
        return;
    g_autofree char *path =
        g_strdup_printf("%s/libLLVM-%jd-%jd.so", installation->build_folder,
                        (intmax_t)libclang.st_size, (intmax_t)libclang.st_mtime);
    dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

gboolean wl_libclang_load(GError **error)
{
    if (clang.createIndex)
        return TRUE;
    if (!wl_installation_check(error))
        return FALSE;
    load_small_llvm(wl_installation());
    void *library = dlopen(wl_installation()->libclang, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM, "cannot load libclang: %s", dlerror());
        return FALSE;
    }
#define WL_CLANG(name) clang.name = dlsym(library, "clang_" #name);
#include "frontend/clang/libclang_functions.h"
#undef WL_CLANG
    return TRUE;
}

char *wl_clang_take_string(CXString string)
{
    const char *text = clang.getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang.disposeString(string);
    return copy;
}
