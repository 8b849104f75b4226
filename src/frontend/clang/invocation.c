#include "frontend/clang/invocation.h"

#include "base/timer.h"
#include "frontend/clang/environment.h"
#include "frontend/clang/installation.h"
#include "frontend/clang/predefined.h"

guint wl_dialect_standard(const WlUnit *unit)
{
    const char *version = unit->standard ? strstr(unit->standard, "++") : NULL;
    if (!version || version[2] != '2')
        return 17;
    return version[3] == '0' || version[3] == 'a' ? 20 : 23;
}

const char *wl_dialect_prelude(const WlDialect *dialect)
{
    if (dialect->unit->language != WL_LANGUAGE_CUDA)
        return NULL;
    return dialect->toolkit ? WL_BUILTIN_ROOT "/toolkit/warplint_toolkit.h"
                            : WL_BUILTIN_INCLUDE "/warplint_prelude.h";
}

void wl_invocation_add(WlInvocation *invocation, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_ptr_array_add(invocation->arguments, g_strdup_vprintf(format, values));
    va_end(values);
}

static void add_words(WlInvocation *invocation, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++)
        wl_invocation_add(invocation, "%s", *word);
}

void wl_invocation_add_file(WlInvocation *invocation, const char *path, GBytes *contents)
{
    char *name = g_strdup(path);
    g_ptr_array_add(invocation->names, name);
    g_ptr_array_add(invocation->contents, g_bytes_ref(contents));
    gsize size = 0;
    const char *text = g_bytes_get_data(contents, &size);
    const struct CXUnsavedFile file = {name, size ? text : "", size};
    g_array_append_val(invocation->files, file);
}

/* The driver's own -include would load a precompiled header that lies beside the file. */
void wl_invocation_include(WlInvocation *invocation, const char *path)
{
    add_words(invocation, "-Xclang -include -Xclang");
    wl_invocation_add(invocation, "%s", path);
}

/* clang's validation goes by times and sizes; ours goes by contents (see pch/store.c). */
void wl_invocation_use_precompiled(WlInvocation *invocation, const char *path)
{
    guint at = 0;
    if (g_ptr_array_find_with_equal_func(invocation->arguments, "-include-pch", g_str_equal, &at)) {
        g_free(invocation->arguments->pdata[at + 1]);
        invocation->arguments->pdata[at + 1] = g_strdup(path);
        return;
    }
    add_words(invocation, "-Xclang -fno-validate-pch -include-pch");
    wl_invocation_add(invocation, "%s", path);
}

static gboolean configures_libraries(const char *flag)
{
    static const char *const prefixes[] = {
        "_GLIBCXX_",  "_LIBCPP_", "_FILE_OFFSET_BITS",
        "__CUDA_NO_", "CUDA_NO_", "CUDA_API_",
        "THRUST_",    "CUB_",     "CCCL_",
        "_CCCL_",     "_CG_",     "LIBCUDACXX_",
    };
    for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(flag + 2, prefixes[i]))
            return TRUE;
    }
    return FALSE;
}

static void add_macros(WlInvocation *invocation, const WlUnit *unit, gboolean of_libraries)
{
    wl_predefined_add(invocation, unit, of_libraries);
    for (guint i = 0; i < unit->macros->len; i++) {
        const char *flag = unit->macros->pdata[i];
        /* Anything else could be an option that loads a plug-in or writes a file. */
        const gboolean is_macro = (g_str_has_prefix(flag, "-D") || g_str_has_prefix(flag, "-U")) &&
                                  (g_ascii_isalpha(flag[2]) || flag[2] == '_');
        if (is_macro && configures_libraries(flag) == of_libraries)
            wl_invocation_add(invocation, "%s", flag);
    }
}

void wl_invocation_add_project_macros(WlInvocation *invocation, const WlUnit *unit)
{
    add_macros(invocation, unit, FALSE);
}

static void add_language(WlInvocation *invocation, const WlDialect *dialect)
{
    const WlLanguage language = dialect->unit->language;
    if (language == WL_LANGUAGE_C) {
        add_words(invocation, "-x c -std=gnu17");
        return;
    }
    if (language == WL_LANGUAGE_CUDA)
        add_words(invocation, "-x cuda --cuda-host-only -nocudainc -nocudalib -fgpu-rdc "
                              "--cuda-path=" WL_BUILTIN_ROOT " -Xclang -target-sdk-version=12.0");
    else
        add_words(invocation, "-x c++");
    wl_invocation_add(invocation, "-std=gnu++%u", dialect->standard);
    add_words(invocation, "-fno-access-control -fconstexpr-steps=33554432");
    /* Later versions mangle the types of template parameters, which nvcc does not. */
    add_words(invocation, "-fclang-abi-compat=17");
    /* With C++20's modules, a precompiled header merges the host and device forms of a function. */
    add_words(invocation, "-Xclang -fno-cxx-modules");
}

static void add_library_folders(WlInvocation *invocation, const WlDialect *dialect)
{
    if (dialect->toolkit) {
        wl_invocation_add(invocation, "-isystem%s", dialect->toolkit);
        wl_invocation_add(invocation, "-isystem%s/cccl", dialect->toolkit);
    }
    wl_invocation_add(invocation, "-isystem" WL_BUILTIN_INCLUDE);
    for (guint i = 0; i < wl_builtin_headers.count; i++) {
        const WlEmbeddedFile *file = &wl_builtin_headers.files[i];
        g_autofree char *path = g_strconcat(WL_BUILTIN_ROOT "/", file->name, NULL);
        g_autoptr(GBytes) contents = g_bytes_new_static(file->text, file->size);
        wl_invocation_add_file(invocation, path, contents);
    }
}

WlInvocation *wl_invocation_new(const WlDialect *dialect)
{
    WlInvocation *invocation = g_new(WlInvocation, 1);
    *invocation = (WlInvocation){
        .arguments = g_ptr_array_new_with_free_func(g_free),
        .files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile)),
        .names = g_ptr_array_new_with_free_func(g_free),
        .contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
    };
    add_language(invocation, dialect);
    /* -Wno-everything also lifts the errors that are only warnings elsewhere, such as narrowing. */
    add_words(invocation, "--no-default-config -Wno-everything -ferror-limit=0 -fno-spell-checking "
                          "-fbracket-depth=256 -ftemplate-depth=1024");
    wl_installation_add_options(invocation->arguments);
    add_library_folders(invocation, dialect);
    add_macros(invocation, dialect->unit, TRUE);
    return invocation;
}

void wl_invocation_free(WlInvocation *invocation)
{
    g_ptr_array_unref(invocation->arguments);
    g_array_unref(invocation->files);
    g_ptr_array_unref(invocation->names);
    g_ptr_array_unref(invocation->contents);
    g_free(invocation);
}

CXTranslationUnit wl_invocation_run(const WlInvocation *invocation, CXIndex index, const char *path,
                                    const char *text, unsigned options)
{
    g_autoptr(GArray) files = g_array_copy(invocation->files);
    if (text)
        g_array_append_vals(files, &(struct CXUnsavedFile){path, text, strlen(text)}, 1);
    CXTranslationUnit unit = NULL;
    clang.parseTranslationUnit2(index, path, (const char *const *)invocation->arguments->pdata,
                                (int)invocation->arguments->len,
                                (struct CXUnsavedFile *)files->data, files->len,
                                options | CXTranslationUnit_KeepGoing, &unit);
    return unit;
}

CXTranslationUnit wl_invocation_parse(const WlInvocation *invocation, CXIndex index,
                                      const char *path)
{
    g_auto(WlTimer) timer = wl_timer_start("parse");
    return wl_invocation_run(invocation, index, path, NULL,
                             CXTranslationUnit_DetailedPreprocessingRecord);
}
