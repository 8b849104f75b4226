#include "report/line_index.h"

struct WlLineIndex {
    WlSources *sources;
    GHashTable *files; /* path to WlLines */
};

WlLineIndex *wl_line_index_new(WlSources *sources)
{
    WlLineIndex *index = g_new(WlLineIndex, 1);
    index->sources = sources;
    index->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)wl_lines_free);
    return index;
}

void wl_line_index_free(WlLineIndex *index)
{
    g_hash_table_unref(index->files);
    g_free(index);
}

const WlLines *wl_lines_of(WlLineIndex *index, const char *file)
{
    WlLines *lines = g_hash_table_lookup(index->files, file);
    if (!lines) {
        g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
        GBytes *text = wl_sources_text(index->sources, file);
        lines = wl_lines_new(text ? text : nothing);
        g_hash_table_insert(index->files, g_strdup(file), lines);
    }
    return lines;
}
