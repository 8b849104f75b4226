#include "base/overlay.h"

/* Entries travel to the workers as plain bytes. No source file begins with a NUL. */
static const char link_mark[] = "\0link";

GBytes *wl_overlay_link(const char *target)
{
    GString *entry = g_string_new_len(link_mark, sizeof link_mark);
    g_string_append_c(g_string_append(entry, target ? target : ""), '\0');
    return g_string_free_to_bytes(entry);
}

/* NULL unless `entry` comes from wl_overlay_link(). */
static const char *target_of(GBytes *entry)
{
    gsize size = 0;
    const char *bytes = entry ? g_bytes_get_data(entry, &size) : NULL;
    if (size <= sizeof link_mark || bytes[size - 1] != '\0' ||
        memcmp(bytes, link_mark, sizeof link_mark) != 0)
        return NULL;
    return bytes + sizeof link_mark;
}

const char *wl_overlay_resolve(GHashTable *overlay, const char *path)
{
    const char *target = target_of(overlay ? g_hash_table_lookup(overlay, path) : NULL);
    if (!target)
        return path;
    return *target ? target : NULL;
}

GBytes *wl_overlay_text(GHashTable *overlay, const char *path)
{
    GBytes *entry = overlay ? g_hash_table_lookup(overlay, path) : NULL;
    return target_of(entry) ? NULL : entry;
}
