#include "frontend/clang/libclang.h"

#include "base/error.h"
#include "frontend/clang/installation.h"

#include <dlfcn.h>

WlLibclang clang;

gboolean wl_libclang_load(GError **error)
{
    if (clang.createIndex)
        return TRUE;
    if (!wl_installation_check(error))
        return FALSE;
    /* If it is there, the loader takes it for the libLLVM that libclang needs. */
    if (wl_installation()->small_llvm)
        dlopen(wl_installation()->small_llvm, RTLD_LAZY | RTLD_LOCAL);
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
