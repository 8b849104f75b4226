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

typedef struct {
    WlLineMap *map;
    const WlModule *module;
    WlString file; /* of the last place, as most lie in the same */
    GArray *lines;
} Comparison;

static gboolean add_move(Comparison *c, WlPlace before, guint32 after)
{
    if (!before.line || !after)
        return before.line == after;
    if (!c->lines || before.file != c->file) {
        const char *path = wl_module_string(c->module, c->file = before.file);
        if (!(c->lines = g_hash_table_lookup(c->map->files, path)))
            g_hash_table_insert(c->map->files, g_strdup(path),
                                c->lines = g_array_new(FALSE, TRUE, sizeof(guint32)));
    }
    if (before.line >= c->lines->len)
        g_array_set_size(c->lines, before.line + 1);
    guint32 *known = &g_array_index(c->lines, guint32, before.line);
    *known = *known ? *known : after;
    return *known == after;
}

/* Each row has its one place at `offset`. */
static gboolean add_rows(Comparison *c, GArray *before, const GArray *after, gsize offset)
{
    const gsize size = g_array_get_element_size(before), line = offset + offsetof(WlPlace, line),
                rest = line + sizeof(guint32);
    for (guint i = 0; i < before->len; i++) {
        const char *old = before->data + i * size, *new = after->data + i *size;
        if (memcmp(old, new, line) != 0 || memcmp(old + rest, new + rest, size - rest) != 0 ||
            !add_move(c, *(const WlPlace *)(old + offset), *(const guint32 *)(new + line)))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_module(WlLineMap *map, const WlModule *before, const WlModule *after)
{
    for (guint i = 0; i < G_N_ELEMENTS(before->arrays); i++)
        if (before->arrays[i]->len != after->arrays[i]->len)
            return FALSE;
    Comparison c = {.map = map, .module = before};
    return g_string_equal(before->tables.text, after->tables.text) &&
           wl_rows_equal(before->types, after->types) &&
           wl_rows_equal(before->fields, after->fields) &&
           wl_rows_equal(before->lists, after->lists) &&
           add_rows(&c, before->variables, after->variables, offsetof(WlVariable, place)) &&
           add_rows(&c, before->functions, after->functions, offsetof(WlFunction, place)) &&
           add_rows(&c, before->nodes, after->nodes, offsetof(WlNode, place)) &&
           add_rows(&c, before->gaps, after->gaps, offsetof(WlGap, place));
}

gboolean wl_line_map_add(WlLineMap *map, const WlTranslation *before, const WlTranslation *after)
{
    gboolean is_same = g_str_equal(before->path, after->path) && before->errors == after->errors &&
                       before->modules->len == after->modules->len &&
                       wl_rows_equal(before->passes, after->passes);
    for (guint i = 0; is_same && i < before->modules->len; i++)
        is_same = add_module(map, before->modules->pdata[i], after->modules->pdata[i]);
    return is_same;
}

static gboolean is_unmoved(gpointer path G_GNUC_UNUSED, gpointer value, gpointer data G_GNUC_UNUSED)
{
    const GArray *lines = value;
    for (guint line = 0; line < lines->len; line++)
        if (g_array_index(lines, guint32, line) && g_array_index(lines, guint32, line) != line)
            return FALSE;
    return TRUE;
}

void wl_line_map_drop_unmoved(WlLineMap *map)
{
    g_hash_table_foreach_remove(map->files, is_unmoved, NULL);
}

static gboolean is_out_of_order(gpointer path G_GNUC_UNUSED, gpointer value,
                                gpointer data G_GNUC_UNUSED)
{
    GArray *lines = value;
    guint32 last = 0;
    WL_FOR_EACH(const guint32, line, lines, wl_span_all(lines)) {
        if (*line && *line <= last)
            return TRUE;
        last = MAX(last, *line);
    }
    return FALSE;
}

gboolean wl_line_map_keeps_order(const WlLineMap *map)
{
    return !g_hash_table_find(map->files, is_out_of_order, NULL);
}

static guint follow(const GArray *lines, guint line)
{
    return lines && line < lines->len ? g_array_index(lines, guint32, line) : 0;
}

guint wl_line_map_follow(const WlLineMap *map, const char *file, guint line)
{
    return follow(g_hash_table_lookup(map->files, file), line);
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
    place->line = wl_line_map_follow(map, file, place->line);
    return place->line != 0;
}

static gboolean moves(const GArray *lines, guint64 line)
{
    return line < lines->len && g_array_index(lines, guint32, line) != line;
}

static gboolean moves_line_number(const WlLineMap *map, const WlModule *module, const WlNode *node)
{
    const GArray *lines =
        g_hash_table_lookup(map->files, wl_module_string(module, node->place.file));
    return lines && moves(lines, node->value);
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
    WlString file = 0; /* of the last place, as most lie in the same */
    const GArray *lines = NULL;
    for (guint i = 0; i < rows->len; i++) {
        WlPlace *place = (WlPlace *)(rows->data + i * size + offset);
        if (!place->line)
            continue;
        if (place->file != file)
            lines = g_hash_table_lookup(map->files, wl_module_string(module, file = place->file));
        if (lines && !(place->line = follow(lines, place->line)))
            return FALSE;
    }
    return TRUE;
}

gboolean wl_line_map_move_module(const WlLineMap *map, WlModule *module)
{
    WL_FOR_EACH(WlNode, node, module->nodes, wl_span_all(module->nodes))
        if (node->flags & WL_NODE_LINE && node->value != 1 && moves_line_number(map, module, node))
            return FALSE;
    return !wl_line_map_outdates(map, &module->tables) &&
           move_rows(map, module, module->variables, offsetof(WlVariable, place)) &&
           move_rows(map, module, module->functions, offsetof(WlFunction, place)) &&
           move_rows(map, module, module->nodes, offsetof(WlNode, place)) &&
           move_rows(map, module, module->gaps, offsetof(WlGap, place));
}
