#include "base/tables.h"

void wl_tables_init(WlTables *tables, GArray **arrays, const gsize *row_sizes, guint count)
{
    *tables = (WlTables){
        .text = g_string_new_len("", 1),
        .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .arrays = arrays,
        .count = count,
    };
    for (guint i = 0; i < count; i++)
        arrays[i] = g_array_new(FALSE, TRUE, row_sizes[i]);
}

void wl_tables_clear(WlTables *tables)
{
    g_string_free(tables->text, TRUE);
    g_hash_table_unref(tables->ids);
    g_clear_pointer(&tables->moved, g_hash_table_unref);
    for (guint i = 0; i < tables->count; i++)
        g_array_unref(tables->arrays[i]);
}

WlString wl_tables_intern(WlTables *tables, const char *text)
{
    if (!text || !*text)
        return 0;
    WlString id = GPOINTER_TO_UINT(g_hash_table_lookup(tables->ids, text));
    if (!id) {
        char *copy = g_strdup(text);
        id = tables->text->len;
        g_string_append_len(tables->text, copy, (gssize)strlen(copy) + 1);
        g_hash_table_insert(tables->ids, copy, GUINT_TO_POINTER(id));
    }
    return id;
}

static void save_section(GByteArray *out, const void *data, guint32 size)
{
    g_byte_array_append(out, (const guint8 *)&size, sizeof size);
    g_byte_array_append(out, data, size);
}

GBytes *wl_tables_save(const WlTables *tables)
{
    GByteArray *out = g_byte_array_new();
    save_section(out, tables->text->str, tables->text->len);
    for (guint i = 0; i < tables->count; i++) {
        GArray *array = tables->arrays[i];
        save_section(out, array->data, array->len * g_array_get_element_size(array));
    }
    return g_byte_array_free_to_bytes(out);
}

static const char *load_section(GBytes *bytes, gsize *position, guint32 *size)
{
    const void *header = g_bytes_get_region(bytes, sizeof *size, *position, 1);
    if (!header)
        return NULL;
    memcpy(size, header, sizeof *size);
    const char *data = g_bytes_get_region(bytes, 1, *position + sizeof *size, *size);
    *position += sizeof *size + *size;
    return data;
}

gboolean wl_tables_load(WlTables *tables, GBytes *bytes)
{
    gsize position = 0;
    guint32 size = 0;
    const char *data = load_section(bytes, &position, &size);
    if (!data || size == 0)
        return FALSE;
    g_string_overwrite_len(tables->text, 0, data, size);
    for (guint i = 0; i < tables->count; i++) {
        const guint row_size = g_array_get_element_size(tables->arrays[i]);
        data = load_section(bytes, &position, &size);
        if (!data || size % row_size != 0)
            return FALSE;
        g_array_append_vals(tables->arrays[i], data, size / row_size);
    }
    return position == g_bytes_get_size(bytes);
}

void wl_tables_reopen(WlTables *tables)
{
    for (WlString id = 1; id < tables->text->len; id += strlen(tables->text->str + id) + 1)
        g_hash_table_insert(tables->ids, g_strdup(tables->text->str + id), GUINT_TO_POINTER(id));
}

void wl_tables_move(WlTables *tables, const char *from, const char *to)
{
    if (g_str_equal(from, to))
        return;
    /* A path may also stand inside a message of clang, as in `(lambda at /src/a.cu:3:5)`. */
    g_autofree char *old_folder = g_strconcat(" ", from, "/", NULL);
    g_autofree char *new_folder = g_strconcat(" ", to, "/", NULL);
    tables->moved = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (WlString id = 0; id < tables->text->len; id += strlen(tables->text->str + id) + 1) {
        if (!strstr(tables->text->str + id, old_folder + 1))
            continue;
        g_autoptr(GString) text = g_string_append(g_string_new(" "), tables->text->str + id);
        g_string_replace(text, old_folder, new_folder, 0);
        g_hash_table_insert(tables->moved, GUINT_TO_POINTER(id), g_strdup(text->str + 1));
    }
}

gboolean wl_rows_equal(GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 ||
            memcmp(a->data, b->data, (gsize)a->len * g_array_get_element_size(a)) == 0);
}
