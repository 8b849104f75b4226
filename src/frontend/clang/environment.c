#include "frontend/clang/environment.h"

#include "frontend/clang/installation.h"
#include "frontend/parse.h"

#include <glob.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

#define TOOLKIT_MARK "crt/host_defines.h"

static gboolean holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static char *toolkit_under(const char *root)
{
    static const char *const folders[] = {"include", "targets/x86_64-linux/include",
                                          "targets/sbsa-linux/include"};
    for (guint i = 0; root && g_path_is_absolute(root) && i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(root, folders[i], NULL);
        if (holds(folder, TOOLKIT_MARK) && holds(folder, "cuda_runtime.h"))
            return realpath(folder, NULL);
    }
    return NULL;
}

static char *root_of_nvcc(void)
{
    g_autofree char *program = g_find_program_in_path("nvcc");
    g_autofree char *real = program ? realpath(program, NULL) : NULL;
    return real ? g_canonicalize_filename("../..", real) : NULL;
}

char *wl_toolkit_find(void)
{
    g_autofree char *beside_nvcc = root_of_nvcc();
    const char *const roots[] = {g_getenv("CUDA_HOME"), g_getenv("CUDA_PATH"), beside_nvcc,
                                 "/usr/local/cuda", "/opt/cuda"};
    char *folder = NULL;
    for (guint i = 0; !folder && i < G_N_ELEMENTS(roots); i++)
        folder = toolkit_under(roots[i]);
    return folder;
}

const WlEmbeddedFile *wl_builtin_header(const char *name)
{
    g_autofree char *within = g_strconcat("include/", name, NULL);
    return wl_embedded_find(&wl_builtin_headers, within);
}

gboolean wl_header_is_toolkits(const char *name, const char *toolkit)
{
    static const char *const folders[] = {
        "cooperative_groups/", "crt/", "cub/", "cuda/", "nv/", "thrust/"};
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++)
        if (g_str_has_prefix(name, folders[i]))
            return TRUE;
    return toolkit && holds(toolkit, name);
}

gboolean wl_folder_is_provided(const char *folder)
{
    static const char *const marks[] = {TOOLKIT_MARK, ("../" TOOLKIT_MARK), "ATen/Functions.h",
                                        "../../../../ATen/Functions.h", "stdc-predef.h"};
    for (guint i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (holds(folder, marks[i]))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_under(const char *path, const char *folder)
{
    return folder && g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

gboolean wl_path_is_installed(const char *path, const char *toolkit)
{
    g_autofree char *plain = g_canonicalize_filename(path, "/");
    const WlInstallation *installation = wl_installation();
    /* clang reaches the C++ library by a path that climbs out of /lib, which is often a link. */
    g_autofree char *real = realpath(path, NULL);
    return is_under(real ? real : plain, "/usr/include") ||
           is_under(plain, installation->resources) || is_under(plain, installation->sysroot) ||
           is_under(plain, installation->cxx_headers) || is_under(plain, toolkit) ||
           strstr(plain, "/include/c++/");
}

gboolean wl_header_is_installed(const char *name)
{
    const char *sysroot = wl_installation()->sysroot;
    g_autofree char *path = g_build_filename("/usr/include", name, NULL);
    return holds("/", path) || (sysroot && holds(sysroot, path));
}

/* Package managers keep a file's time, so this is the same on every machine of one image. */
char *wl_file_describe(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return g_strdup("");
    return g_strdup_printf("%s %jd %jd\n", path, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtime);
}

static void describe_file(GString *text, const char *path)
{
    g_autofree char *line = wl_file_describe(path);
    g_string_append(text, line);
}

/* pip gives files the time of their installation, so a bundle's list of versions stands for them.
 */
static void describe_installation(GString *text)
{
    const WlInstallation *installation = wl_installation();
    if (!installation->bundle) {
        describe_file(text, installation->libclang);
        g_string_append(text, installation->cxx_headers ? installation->cxx_headers : "");
        return;
    }
    g_autofree char *path = g_build_filename(installation->bundle, "packages.txt", NULL);
    g_autofree char *packages = NULL;
    g_file_get_contents(path, &packages, NULL, NULL);
    g_string_append_printf(text, "%s\n%s", path, packages ? packages : "");
}

char *wl_parser_environment(gboolean use_toolkit)
{
    GString *text = g_string_new(wl_builtin_headers.digest);
    describe_installation(text);
    describe_file(text, "/usr/include/stdlib.h");
    glob_t libraries = {0};
    glob("/usr/include/c++/*/vector", 0, NULL, &libraries);
    for (gsize i = 0; i < libraries.gl_pathc; i++)
        describe_file(text, libraries.gl_pathv[i]);
    globfree(&libraries);

    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    for (guint i = 0; i < G_N_ELEMENTS(variables); i++) {
        if (g_getenv(variables[i]))
            g_string_append_printf(text, "%s=%s\n", variables[i], g_getenv(variables[i]));
    }

    g_autofree char *toolkit = use_toolkit ? wl_toolkit_find() : NULL;
    if (toolkit) {
        g_autofree char *header = g_build_filename(toolkit, "cuda_runtime_api.h", NULL);
        describe_file(text, header);
        /* Its time changes when a library such as cuDNN is added. */
        describe_file(text, toolkit);
    }
    return g_string_free(text, FALSE);
}
