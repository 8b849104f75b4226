#include "report/table.h"

#include "report/escape.h"

enum {
    GAP = 2,
    NOTE_INDENT = 4,
    LEAST_FIRST_WIDTH = 26,
};

typedef struct {
    char *text;
    const char *style;
} Cell;

typedef struct {
    WlAlign align;
    guint width;
    GArray *cells; /* the title, then the rows */
} Column;

struct WlTable {
    guint key_columns;
    GArray *columns;
    GHashTable *notes; /* from the index of a row's cells to a GPtrArray of texts */
};

static void start_block(const WlPage *page)
{
    if (page->out->len)
        g_string_append_c(page->out, '\n');
}

static void print_prose(const WlPage *page, const char *style, const char *text)
{
    g_autofree char *printable = wl_printable(text);
    if (page->markdown) {
        wl_append_markdown(page->out, printable);
        g_string_append_c(page->out, '\n');
    } else {
        wl_append_wrapped(page->out, page->output, style, 0, printable);
    }
}

void wl_page_heading(const WlPage *page, const char *text)
{
    start_block(page);
    g_string_append(page->out, page->markdown ? "### " : "");
    print_prose(page, WL_STYLE_BOLD, text);
}

void wl_page_remark(const WlPage *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    start_block(page);
    print_prose(page, WL_STYLE_PLAIN, text);
}

static void clear_cell(gpointer cell)
{
    g_free(((Cell *)cell)->text);
}

static void clear_column(gpointer column)
{
    g_array_unref(((Column *)column)->cells);
}

WlTable *wl_table_new(guint key_columns)
{
    WlTable *table = g_new(WlTable, 1);
    *table = (WlTable){key_columns, g_array_new(FALSE, FALSE, sizeof(Column)),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    g_array_set_clear_func(table->columns, clear_column);
    return table;
}

void wl_table_free(WlTable *table)
{
    g_array_unref(table->columns);
    g_hash_table_unref(table->notes);
    g_free(table);
}

static Column *column_at(const WlTable *table, guint index)
{
    return &g_array_index(table->columns, Column, index);
}

static const Cell *cell_at(const WlTable *table, guint column, guint line)
{
    return &g_array_index(column_at(table, column)->cells, Cell, line);
}

static const GPtrArray *notes_at(const WlTable *table, guint line)
{
    return g_hash_table_lookup(table->notes, GUINT_TO_POINTER(line));
}

void wl_table_column(WlTable *table, const char *title, WlAlign align)
{
    const Column column = {align, 0, g_array_new(FALSE, FALSE, sizeof(Cell))};
    g_array_set_clear_func(column.cells, clear_cell);
    g_array_append_val(table->columns, column);
    wl_table_cell(table, WL_STYLE_DIM, title);
}

void wl_table_cell(WlTable *table, const char *style, const char *text)
{
    Column *column = column_at(table, table->columns->len - 1);
    const Cell cell = {wl_printable(text), style};
    g_array_append_val(column->cells, cell);
    if (column->align != WL_ALIGN_PROSE)
        column->width = MAX(column->width, wl_text_width(cell.text));
}

void wl_table_note(WlTable *table, guint row, const char *text)
{
    gpointer line = GUINT_TO_POINTER(row + 1);
    if (!notes_at(table, row + 1))
        g_hash_table_insert(table->notes, line, g_ptr_array_new_with_free_func(g_free));
    g_ptr_array_add(g_hash_table_lookup(table->notes, line), wl_printable(text));
}

static void print_markdown_line(GString *out, const WlTable *table, guint line)
{
    for (guint i = 0; i < table->columns->len; i++) {
        const char *text = cell_at(table, i, line)->text;
        g_string_append(out, "| ");
        wl_append_markdown(out, text + strspn(text, " "));
        g_string_append_c(out, ' ');
    }
    if (g_hash_table_size(table->notes)) {
        const GPtrArray *notes = notes_at(table, line);
        g_string_append(out, line == 0 ? "| Notes" : "| ");
        for (guint i = 0; notes && i < notes->len; i++)
            wl_append_markdown(g_string_append(out, i ? "<br>" : ""), notes->pdata[i]);
        g_string_append_c(out, ' ');
    }
    g_string_append(out, "|\n");
}

static void print_markdown(const WlPage *page, const WlTable *table)
{
    start_block(page);
    print_markdown_line(page->out, table, 0);
    for (guint i = 0; i < table->columns->len; i++)
        g_string_append(page->out, column_at(table, i)->align == WL_ALIGN_RIGHT ? "|--:" : "|---");
    g_string_append(page->out, g_hash_table_size(table->notes) ? "|---|\n" : "|\n");
    for (guint line = 1; line < column_at(table, 0)->cells->len; line++)
        print_markdown_line(page->out, table, line);
}

/* The key columns, and those from `first` up to `end`. */
typedef struct {
    guint first, end;
    guint first_width;
} Band;

static Band band_from(const WlTable *table, guint first, guint page_width)
{
    const guint natural = column_at(table, 0)->width, least = MIN(natural, LEAST_FIRST_WIDTH);
    guint used = least, end = 1;
    for (; end < table->columns->len; end++) {
        const guint width = GAP + column_at(table, end)->width;
        if (end > first && used + width > page_width)
            break;
        if (end < table->key_columns || end >= first)
            used += width;
    }
    return (Band){first, end, MIN(natural, least + page_width - MIN(used, page_width))};
}

static void print_text_line(const WlPage *page, const WlTable *table, Band band, guint line)
{
    GString *out = page->out;
    guint position = 0, printed = 0;
    for (guint i = 0; i < band.end; i++) {
        if (i >= table->key_columns && i < band.first)
            continue;
        const Column *column = column_at(table, i);
        const Cell *cell = cell_at(table, i, line);
        const guint room = i ? column->width : band.first_width, width = wl_text_width(cell->text);
        const guint start = position + (column->align == WL_ALIGN_RIGHT ? room - width : 0);
        position += room + GAP;
        if (column->align == WL_ALIGN_PROSE) {
            const gsize line_end = out->len;
            wl_append_wrapped(out, page->output, cell->style, start, cell->text);
            g_string_erase(out, (gssize)line_end, printed);
            return;
        }
        if (width > room) {
            wl_append_wrapped(out, page->output, cell->style, 0, cell->text);
        } else if (width) {
            wl_append_repeated(out, " ", start - printed);
            wl_append_styled(out, page->output, cell->style, cell->text);
            printed = start + width;
        }
    }
    g_string_append_c(out, '\n');
}

static void print_text(const WlPage *page, const WlTable *table)
{
    Band band = {.end = table->key_columns};
    do {
        band = band_from(table, band.end, wl_page_width(page->output));
        start_block(page);
        for (guint line = 0; line < column_at(table, 0)->cells->len; line++) {
            print_text_line(page, table, band, line);
            const GPtrArray *notes = band.end == table->columns->len ? notes_at(table, line) : NULL;
            for (guint i = 0; notes && i < notes->len; i++)
                wl_append_wrapped(page->out, page->output, WL_STYLE_CYAN, NOTE_INDENT,
                                  notes->pdata[i]);
        }
    } while (band.end < table->columns->len);
}

void wl_page_table(const WlPage *page, const WlTable *table)
{
    if (column_at(table, 0)->cells->len > 1)
        (page->markdown ? print_markdown : print_text)(page, table);
}
