#include "frontend/clang/predefined.h"

#include "text/tokens.h"

/* It takes the place of a name's two underscores, so columns stay as they are. */
#define RENAMED "_W"

/* GCC 12.2, which every toolkit from 12.1 on accepts. */
static const char *const gcc_version[] = {"GNUC__=12", "GNUG__=12", "GNUC_MINOR__=2",
                                          "GNUC_PATCHLEVEL__=0"};

void wl_predefined_add(WlInvocation *invocation, const WlUnit *unit, gboolean of_libraries)
{
    if (of_libraries) {
        if (unit->toolkit && unit->toolkit != WL_ASSUMED_TOOLKIT)
            wl_invocation_add(invocation, "-D__WL_TOOLKIT=%u", unit->toolkit);
        return;
    }
    for (guint i = 0; i < G_N_ELEMENTS(gcc_version); i++)
        wl_invocation_add(invocation, "-D" RENAMED "%s", gcc_version[i]);
    if (unit->language != WL_LANGUAGE_CUDA)
        return;
    if (unit->device_debug)
        wl_invocation_add(invocation, "-D__CUDACC_DEBUG__");
    if (unit->relocatable)
        wl_invocation_add(invocation, "-D__CUDACC_RDC__");
    if (unit->relaxed_constexpr)
        wl_invocation_add(invocation, "-D__CUDACC_RELAXED_CONSTEXPR__");
    if (unit->per_thread_stream)
        wl_invocation_add(invocation, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
}

/* Each of `names` begins with `prefix`. */
static void rename_all(WlEdits *edits, const WlSource *source, const char *prefix,
                       const char *names)
{
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, prefix, &offset)) != WL_NO_TOKEN;) {
        if (!wl_token_among(source, at, names))
            continue;
        g_autofree char *name = wl_token_text(source, at);
        memcpy(name, RENAMED, sizeof RENAMED - 1);
        wl_edits_replace(edits, source, at, at, name);
    }
}

void wl_predefined_rename(WlEdits *edits, const WlUnit *unit, const WlSource *source)
{
    if (unit->compiler == WL_COMPILER_CLANG) {
        rename_all(edits, source, "__NVCC__", "__NVCC__");
        rename_all(edits, source, "__CUDACC_VER_",
                   "__CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __CUDACC_VER_BUILD__");
    } else {
        rename_all(edits, source, "__CUDA__", "__CUDA__");
        rename_all(edits, source, "__NVPTX__", "__NVPTX__");
    }
    if (unit->lacks_extended_lambda)
        rename_all(edits, source, "__CUDACC_EXTENDED_LAMBDA__", "__CUDACC_EXTENDED_LAMBDA__");
    if (unit->compiler != WL_COMPILER_NVCC_WITH_GCC)
        return;
    rename_all(edits, source, "__clang",
               "__clang__ __clang_major__ __clang_minor__ __clang_patchlevel__ __clang_version__");
    rename_all(edits, source, "__llvm__", "__llvm__");
    rename_all(edits, source, "__GNU", "__GNUC__ __GNUG__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__");
}
