#include "index/include_search.h"

static void add(WlDisk *disk, GPtrArray *candidates, const char *folder, const char *name)
{
    /* g_build_filename() takes a fifth of the time of finding a large project's headers. */
    const gboolean is_parted = *name == '/' || g_str_has_suffix(folder, "/");
    g_autofree char *path = g_strconcat(folder, is_parted ? "" : "/", name, NULL);
    g_ptr_array_add(candidates, (gpointer)wl_disk_intern(disk, path));
}

/* `#include_next` goes on after the folder in which its own file was found. */
static void skip_past(WlDisk *disk, GPtrArray *candidates, const char *includer)
{
    for (guint i = candidates->len; i-- > 0;) {
        if (g_strcmp0(wl_disk_non_folder(disk, NULL, candidates->pdata[i]), includer) == 0) {
            g_ptr_array_remove_range(candidates, 0, i + 1);
            return;
        }
    }
}

GPtrArray *wl_include_candidates(const WlIncludePath *search, const char *includer,
                                 const WlInclude *include)
{
    WlDisk *disk = search->disk;
    GPtrArray *candidates = g_ptr_array_new();
    if (g_path_is_absolute(include->name)) {
        /* The dot keeps the path from moving with a tree that the cache was made in. */
        add(disk, candidates, "/.", include->name);
        return candidates;
    }
    if (include->quoted && !include->next)
        add(disk, candidates, wl_disk_parent(disk, includer), include->name);
    for (guint i = 0; include->quoted && i < search->quote_folders->len; i++)
        add(disk, candidates, search->quote_folders->pdata[i], include->name);
    for (guint i = 0; i < search->include_folders->len; i++)
        add(disk, candidates, search->include_folders->pdata[i], include->name);
    if (include->next)
        skip_past(disk, candidates, includer);
    return candidates;
}

guint wl_include_find(WlDisk *disk, const GPtrArray *candidates)
{
    guint index = 0;
    while (index < candidates->len && !wl_disk_non_folder(disk, NULL, candidates->pdata[index]))
        index++;
    return index;
}

const char *wl_include_find_in_any_case(WlDisk *disk, const GPtrArray *candidates)
{
    const char *found = NULL;
    for (guint i = 0; !found && i < candidates->len; i++)
        found = wl_disk_respell(disk, candidates->pdata[i]);
    return found;
}
