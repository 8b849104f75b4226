#include "lsp/effects.h"

#include "index/file_kind.h"

gboolean wl_unit_links(const WlUnitResult *result, const char *path)
{
    for (guint i = 0; i < result->others->len; i++)
        if (g_str_equal(((const WlUnit *)result->others->pdata[i])->path, path))
            return TRUE;
    return FALSE;
}

/* The files of the units that read `path`, and if `or_link`, of those that link it. */
static GHashTable *files_near(const WlResults *results, const char *path, gboolean or_link)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        const gboolean is_near =
            g_ptr_array_find_with_equal_func(result->files, path, g_str_equal, NULL) ||
            (or_link && wl_unit_links(result, path));
        for (guint n = 0; is_near && n < result->files->len; n++)
            g_hash_table_add(files, result->files->pdata[n]);
    }
    return files;
}

static gboolean has_note_in(const WlFinding *finding, const char *path)
{
    for (guint i = 0; i < finding->notes->len; i++)
        if (g_str_equal(((const WlNote *)finding->notes->pdata[i])->where.file, path))
            return TRUE;
    for (guint i = 0; i < finding->by_caller->len; i++)
        if (has_note_in(finding->by_caller->pdata[i], path))
            return TRUE;
    return FALSE;
}

/* A header's macro leaves no note, and may reach a launch through a host file that includes it. So
 * all that a plain header affects is kept. */
void wl_keep_effects(WlResults *results, const char *path, gboolean is_checked)
{
    g_ptr_array_set_size(results->failures, 0);
    if (!is_checked && wl_kind_is_header(wl_path_kind(path)))
        return;
    g_autoptr(GHashTable) near = files_near(results, path, !is_checked);
    for (guint i = results->findings->len; i-- > 0;) {
        const WlFinding *finding = results->findings->pdata[i];
        const gboolean is_near = g_hash_table_contains(near, finding->where.file);
        if (is_checked ? is_near || !has_note_in(finding, path) : !is_near)
            g_ptr_array_remove_index(results->findings, i);
    }
}
