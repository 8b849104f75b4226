#include "base/paths.h"

#include <stdlib.h>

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

char *wl_relative_path(const char *path, const char *folder)
{
    /* Unlike $PWD, this has no links in it, and neither have our paths. */
    g_autofree char *working = folder ? NULL : realpath(".", NULL);
    if (!folder && !(folder = working))
        return g_strdup(path);
    if (strcmp(folder, "/") == 0)
        return g_strdup(path + (*path == '/'));

    gsize common = 0;
    for (gsize i = 0; path[i] && (i == 0 || path[i - 1] == folder[i - 1]); i++) {
        if (path[i] == '/' && (folder[i] == '/' || !folder[i]))
            common = i;
    }
    if (common == 0)
        return g_strdup(path);
    GString *relative = g_string_new(NULL);
    for (const char *rest = folder + common; *rest; rest++) {
        if (*rest == '/')
            g_string_append(relative, "../");
    }
    return g_string_free(g_string_append(relative, path + common + 1), FALSE);
}

char *wl_display_path(const char *path)
{
    return wl_relative_path(path, NULL);
}
