#include "report/input_limits.h"

#include "base/paths.h"
#include "report/escape.h"
#include "report/style.h"

static gboolean starts_function(GArray *rows, const WlLimitRow *row)
{
    return row == (const WlLimitRow *)rows->data || !g_str_equal(row->function, row[-1].function) ||
           !g_str_equal(row->entry.file, row[-1].entry.file);
}

static void print_markdown(const WlPage *page, GArray *rows)
{
    static const char *const titles[] = {"Function", "Fails when", "Because"};
    g_autoptr(WlTable) table = wl_table_new(1);
    for (guint column = 0; column < G_N_ELEMENTS(titles); column++) {
        wl_table_column(table, titles[column], WL_ALIGN_LEFT);
        WL_FOR_EACH(const WlLimitRow, row, rows, wl_span_all(rows)) {
            g_autofree char *path = wl_display_path(row->entry.file);
            g_autofree char *text =
                column == 2   ? wl_limit_effect(row)
                : column == 1 ? g_strdup(row->condition)
                              : g_strdup_printf("%s (%s:%u)", row->function, path, row->entry.line);
            wl_table_cell(table, WL_STYLE_PLAIN, text);
        }
    }
    wl_page_table(page, table);
}

/* Names of functions are long, so each has a line of its own. */
static void print_text(const WlPage *page, GArray *rows)
{
    enum {
        CONDITION_WIDTH = 44
    };
    WL_FOR_EACH(const WlLimitRow, row, rows, wl_span_all(rows)) {
        if (starts_function(rows, row)) {
            g_autofree char *path = wl_display_path(row->entry.file);
            g_autofree char *heading =
                g_strdup_printf("%s (%s:%u)", row->function, path, row->entry.line);
            g_autofree char *printable = wl_printable(heading);
            wl_append_styled(page->out, page->output, WL_STYLE_BOLD, printable);
            g_string_append_c(page->out, '\n');
        }
        g_autofree char *effect = wl_limit_effect(row);
        g_autofree char *line =
            g_strdup_printf("  %-*s  %s", CONDITION_WIDTH, row->condition, effect);
        wl_append_printable(page->out, line);
        g_string_append_c(page->out, '\n');
    }
}

void wl_print_limit_table(const WlPage *page, GArray *rows)
{
    if (rows->len == 0)
        wl_page_remark(page, "No limits were found within the inputs that are allowed.");
    else
        (page->markdown ? print_markdown : print_text)(page, rows);
}

static json_t *place_json(const WlLocation *where)
{
    return where->file ? json_pack("{so si si}", "file", wl_json_path(where->file, NULL), "line",
                                   where->line, "column", where->column)
                       : json_null();
}

static json_t *row_json(const WlLimitRow *row)
{
    json_t *inputs = json_array();
    g_auto(GStrv) names = g_strsplit(row->inputs, "\n", -1);
    for (char **name = names; *name; name++)
        json_array_append_new(inputs, wl_json_text(*name));
    return json_pack(
        "{so so si ss so so? so so so sb so so}", "function", wl_json_text(row->function), "file",
        wl_json_path(row->entry.file, NULL), "line", row->entry.line, "rule", row->rule, "inputs",
        inputs, "fails_from", row->fails_from == WL_UNKNOWN ? NULL : json_integer(row->fails_from),
        "quantity", wl_json_text(row->quantity), "condition", wl_json_text(row->condition),
        "effect", wl_json_text(row->effect), "empty_input", row->is_empty_input, "launch",
        place_json(&row->launch), "cause", place_json(&row->cause));
}

void wl_print_limit_json(GString *out, GArray *rows, const WlResults *results)
{
    json_t *limits = json_array();
    WL_FOR_EACH(const WlLimitRow, row, rows, wl_span_all(rows))
        json_array_append_new(limits, row_json(row));
    wl_append_json(out, json_pack("{si so so}", "version", 1, "limits", limits, "failures",
                                  wl_json_texts(results->failures)));
}
