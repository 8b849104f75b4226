#include "project/paths.h"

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

const char *wl_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *wl_path_below(const char *folder, const char *path)
{
    const gsize length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0)
        return NULL;
    if (path[length] == '/')
        return path + length + 1;
    return path[length] ? NULL : path + length;
}

gboolean wl_path_climb(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash || g_str_equal(path, "/"))
        return FALSE;
    slash[slash == path] = '\0';
    return TRUE;
}

static guint count_slashes(const char *text)
{
    guint count = 0;
    for (; *text; text++)
        count += *text == '/';
    return count;
}

guint wl_path_distance(const char *from, const char *to)
{
    gsize shared = 0;
    for (gsize i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    return count_slashes(from + shared) << 16 | count_slashes(to + shared);
}

int wl_path_compare(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
