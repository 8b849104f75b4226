/* Flat tables of plain rows that refer to each other by index. They hold no pointers, so they cross
 * between processes and into the cache as they are. The IR and the facts are both made of them. */
#pragma once

#include <glib.h>

/* An interned string; 0 is the empty one. Equal ids within one WlTables mean equal text. */
typedef guint32 WlString;

/* `file` is an absolute, real path. Lines and byte columns start at 1; line 0 means no place. */
typedef struct {
    WlString file;
    guint32 line, column;
} WlPlace;

/* Consecutive rows of another table. */
typedef struct {
    guint32 first, count;
} WlSpan;

typedef struct {
    GString *text;
    GHashTable *ids;
    GArray **arrays;
    guint count;
    GHashTable *moved; /* NULL, or a WlString to the text that wl_tables_move() gave it */
} WlTables;

/* Fills `arrays`, which must live as long as `tables`, with an empty table for each row size. */
void wl_tables_init(WlTables *tables, GArray **arrays, const gsize *row_sizes, guint count);
void wl_tables_clear(WlTables *tables);

/* Interning may move the text, so it invalidates what wl_tables_string() returned. */
WlString wl_tables_intern(WlTables *tables, const char *text);

static inline const char *wl_tables_string(const WlTables *tables, WlString id)
{
    const char *moved =
        tables->moved ? g_hash_table_lookup(tables->moved, GUINT_TO_POINTER(id)) : NULL;
    return moved ? moved : tables->text->str + id;
}

GBytes *wl_tables_save(const WlTables *tables);

/* Fills freshly initialised tables, which are read-only afterwards. Only the framing is checked:
 * whoever stores the bytes keeps a checksum. */
gboolean wl_tables_load(WlTables *tables, GBytes *bytes);

/* Lets loaded tables, which have not moved, take more strings. */
void wl_tables_reopen(WlTables *tables);

/* Makes each path under the folder `from` read as one under `to`. For loaded tables, and once. */
void wl_tables_move(WlTables *tables, const char *from, const char *to);

gboolean wl_rows_equal(GArray *a, const GArray *b);

/* Loops over the rows of a span: WL_FOR_EACH(const WlStep, step, facts->steps, launch->calls) */
#define WL_FOR_EACH(Type, row, array, span)                                                        \
    for (Type *row = wl_span_row(array, span, 0),                                                  \
              *row##_end = wl_span_row(array, span, (span).count);                                 \
         (row) != row##_end; (row)++)

static inline gpointer wl_span_row(GArray *array, WlSpan span, guint index)
{
    return span.count ? array->data + (gsize)(span.first + index) * g_array_get_element_size(array)
                      : NULL;
}

static inline WlSpan wl_span_all(const GArray *array)
{
    return (WlSpan){0, array->len};
}
