#include "ir/line_map.h"

struct WlLineMap {
    GHashTable *files; /* a path, to a GArray of the new lines by the old */
};

WlLineMap *wl_line_map_new(void)
{
    WlLineMap *map = g_new(WlLineMap, 1);
    map->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return map;
}

void wl_line_map_free(WlLineMap *map)
{
    g_hash_table_unref(map->files);
    g_free(map);
}

static guint follow(const WlLineMap *map, const char *file, guint line)
{
    const GArray *lines = g_hash_table_lookup(map->files, file);
    return lines && line < lines->len ? g_array_index(lines, guint32, line) : 0;
}

void wl_line_map_put(WlLineMap *map, const char *file, GArray *lines)
{
    g_hash_table_insert(map->files, g_strdup(file), lines);
}

gboolean wl_line_map_has(const WlLineMap *map, const char *file)
{
    return g_hash_table_contains(map->files, file);
}

gboolean wl_line_map_move(const WlLineMap *map, const WlTables *tables, WlPlace *place)
{
    const char *file = wl_tables_string(tables, place->file);
    if (!place->line || !wl_line_map_has(map, file))
        return TRUE;
    place->line = follow(map, file, place->line);
    return place->line != 0;
}

static gboolean moves(const GArray *lines, guint64 line)
{
    return line < lines->len && g_array_index(lines, guint32, line) != line;
}

static gboolean moves_line(gpointer path G_GNUC_UNUSED, gpointer lines, gpointer line)
{
    return moves(lines, *(const gint64 *)line);
}

static gboolean moves_quoted_line(gpointer path, gpointer lines, gpointer text)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *at = ((const GString *)text)->str, *end = at + ((const GString *)text)->len;
    while ((at = memmem(at, end - at, name, strlen(name)))) {
        at += strlen(name);
        if (*at == ':' && moves(lines, g_ascii_strtoull(at + 1, NULL, 10)))
            return TRUE;
    }
    return FALSE;
}

gboolean wl_line_map_outdates(const WlLineMap *map, const WlTables *tables)
{
    return g_hash_table_find(map->files, moves_quoted_line, tables->text) != NULL;
}

/* Each row has its one place at `offset`. */
static gboolean move_rows(const WlLineMap *map, const WlModule *module, GArray *rows, gsize offset)
{
    const gsize size = g_array_get_element_size(rows);
    WlString unmoved = 0; /* the last such file, as most places lie in the same */
    for (guint i = 0; i < rows->len; i++) {
        WlPlace *place = (WlPlace *)(rows->data + i * size + offset);
        if (!place->file || place->file == unmoved)
            continue;
        if (!wl_line_map_has(map, wl_module_string(module, place->file)))
            unmoved = place->file;
        else if (!wl_line_map_move(map, &module->tables, place))
            return FALSE;
    }
    return TRUE;
}

gboolean wl_line_map_move_module(const WlLineMap *map, WlModule *module)
{
    WL_FOR_EACH(WlNode, node, module->nodes, wl_span_all(module->nodes))
        if (node->flags & WL_NODE_LINE && node->value != 1 &&
            g_hash_table_find(map->files, moves_line, &node->value))
            return FALSE;
    return !wl_line_map_outdates(map, &module->tables) &&
           move_rows(map, module, module->variables, offsetof(WlVariable, place)) &&
           move_rows(map, module, module->functions, offsetof(WlFunction, place)) &&
           move_rows(map, module, module->nodes, offsetof(WlNode, place)) &&
           move_rows(map, module, module->gaps, offsetof(WlGap, place));
}
