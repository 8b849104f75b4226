#include "index/file_kind.h"

const char *const wl_build_file_names[] = {
    "setup.py", "CMakeLists.txt", "meson.build", "GNUmakefile", "makefile", "Makefile", NULL};

WlFileKind wl_path_kind(const char *path)
{
    static const struct {
        const char *extension;
        WlFileKind kind;
    } kinds[] = {
        {"cu", WL_FILE_CUDA},    {"cuh", WL_FILE_CUDA_HEADER}, {"h", WL_FILE_HEADER},
        {"cpp", WL_FILE_CXX},    {"hpp", WL_FILE_HEADER},      {"c", WL_FILE_C},
        {"cc", WL_FILE_CXX},     {"cxx", WL_FILE_CXX},         {"c++", WL_FILE_CXX},
        {"hh", WL_FILE_HEADER},  {"hxx", WL_FILE_HEADER},      {"h++", WL_FILE_HEADER},
        {"inl", WL_FILE_HEADER}, {"inc", WL_FILE_HEADER},      {"ipp", WL_FILE_HEADER},
        {"tpp", WL_FILE_HEADER}, {"tcc", WL_FILE_HEADER},      {"hcu", WL_FILE_CUDA_HEADER},
    };
    const char *dot = strrchr(wl_path_name(path), '.');
    if (!dot)
        return WL_FILE_OTHER;
    if (g_str_equal(dot, ".C"))
        return WL_FILE_CXX;
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_ascii_strcasecmp(dot + 1, kinds[i].extension) == 0)
            return kinds[i].kind;
    return WL_FILE_OTHER;
}
