/* Pages of headings, tables and remarks, as aligned text or as Markdown. All text that is given to
 * them is escaped. */
#pragma once

#include "report/style.h"

typedef struct {
    GString *out;
    const WlOutput *output;
    gboolean markdown;
} WlPage;

/* Each starts with an empty line, unless the page is empty. */
void wl_page_heading(const WlPage *page, const char *text);
void wl_page_remark(const WlPage *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef enum {
    WL_ALIGN_LEFT,
    WL_ALIGN_RIGHT,
    WL_ALIGN_PROSE, /* only for the last column: wrapped to the room that is left */
} WlAlign;

/* A table that is too wide for the page goes on below, in bands that repeat its `key_columns`. A
 * cell of the first column that is too long gets a line of its own. */
typedef struct WlTable WlTable;

WlTable *wl_table_new(guint key_columns);
void wl_table_free(WlTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlTable, wl_table_free)

/* Tables are filled a column at a time, from the top. */
void wl_table_column(WlTable *table, const char *title, WlAlign align);
void wl_table_cell(WlTable *table, const char *style, const char *text);

/* A line under a row, which counts from 0. */
void wl_table_note(WlTable *table, guint row, const char *text);

/* A table without rows prints nothing. */
void wl_page_table(const WlPage *page, const WlTable *table);
