#include "project/pattern.h"

#include <fnmatch.h>

/* Matches name by name. Only the last `**` is ever retried, which is enough and keeps it quick. A
 * pattern that ends early has matched a folder above the path. */
static gboolean match_names(char **parts, char **names, gboolean anchored, gboolean folders_only)
{
    char **retry_parts = anchored ? NULL : parts, **retry_names = names;
    while (*parts) {
        if (!**parts || g_str_equal(*parts, ".")) {
            parts++;
        } else if (g_str_equal(*parts, "**")) {
            retry_parts = ++parts;
            retry_names = names;
            folders_only |= !*parts;
        } else if (*names && fnmatch(*parts, *names, 0) == 0) {
            parts++;
            names++;
        } else if (retry_parts && *retry_names) {
            parts = retry_parts;
            names = ++retry_names;
        } else {
            return FALSE;
        }
    }
    return *names || !folders_only;
}

static gboolean matches(const char *pattern, char **names)
{
    const char *slash = strchr(pattern, '/');
    g_auto(GStrv) parts = g_strsplit(pattern, "/", -1);
    return *pattern && match_names(parts, names, slash && slash[1], g_str_has_suffix(pattern, "/"));
}

gboolean wl_patterns_match(const GPtrArray *patterns, const char *relative_path)
{
    if (patterns->len == 0)
        return FALSE;
    g_auto(GStrv) names = g_strsplit(relative_path, "/", -1);
    gboolean matched = FALSE;
    for (guint i = 0; i < patterns->len; i++) {
        const char *pattern = g_ptr_array_index(patterns, i);
        const gboolean negated = *pattern == '!';
        if (matches(pattern + negated, names))
            matched = !negated;
    }
    return matched;
}
