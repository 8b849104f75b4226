/* Bar charts of occupancy against one of a block's three needs. */
#include "report/calculator.h"

#include <math.h>

enum {
    ROWS = 4,
    EIGHTHS = 8,
    MARGIN = 6, /* "100% │" */
    MOST_COLUMNS = 64,
    TICK_COLUMNS = 16,
};

typedef struct {
    const char *title;
    gsize member; /* of WlBlockUse */
    gint64 largest, step;
} Axis;

typedef struct {
    const WlPage *page;
    Axis axis;
    guint columns;
    gint64 current; /* its column, or -1 if the axis does not hold it */
    long heights[MOST_COLUMNS];
} Chart;

/* The value at a column's right edge. */
static gint64 value_at(const Chart *chart, guint column)
{
    const gint64 step = chart->axis.step;
    const gint64 exact = (chart->axis.largest * (column + 1) - 1) / chart->columns + 1;
    return MIN((exact + step - 1) / step * step, chart->axis.largest);
}

static void measure(Chart *chart, const WlTarget *target, WlBlockUse use)
{
    gint64 *varied = G_STRUCT_MEMBER_P(&use, chart->axis.member);
    const gint64 current = *varied;
    const gboolean unknown = varied == &use.registers && current == 0;
    chart->current = unknown || current > chart->axis.largest
                         ? -1
                         : (MAX(current, 1) * chart->columns - 1) / chart->axis.largest;
    chart->current = MIN(chart->current, (gint64)chart->columns - 1);
    for (guint column = 0; column < chart->columns; column++) {
        *varied = column == chart->current ? current : value_at(chart, column);
        const double fraction = wl_occupancy(target, use).fraction;
        chart->heights[column] = MAX(lround(fraction * ROWS * EIGHTHS), fraction > 0);
    }
}

static void print_bars(const Chart *chart)
{
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    GString *out = chart->page->out;
    for (int row = ROWS - 1; row >= 0; row--) {
        g_string_append_printf(out, "%3d%% ┤", 100 * (row + 1) / ROWS);
        guint end = chart->columns;
        while (end > 0 && chart->heights[end - 1] <= row * EIGHTHS)
            end--;
        for (guint column = 0; column < end; column++)
            wl_append_styled(out, chart->page->output,
                             column == chart->current ? WL_STYLE_GREEN : WL_STYLE_PLAIN,
                             bars[CLAMP(chart->heights[column] - row * EIGHTHS, 0, EIGHTHS)]);
        g_string_append_c(out, '\n');
    }
}

static void print_axis(const Chart *chart)
{
    GString *out = chart->page->out;
    g_string_append_printf(out, "%*s└", MARGIN - 1, "");
    for (guint column = 0; column < chart->columns; column++) {
        if (column == chart->current)
            wl_append_styled(out, chart->page->output, WL_STYLE_GREEN, "▲");
        else
            g_string_append(out, (column + 1) % TICK_COLUMNS ? "─" : "┬");
    }
    g_string_append_printf(out, "\n%*s", MARGIN, "0");
    for (guint column = TICK_COLUMNS - 1; column < chart->columns; column += TICK_COLUMNS)
        g_string_append_printf(out, "%*s", TICK_COLUMNS, wl_figure(value_at(chart, column)).text);
    g_string_append_c(out, '\n');
}

void wl_print_occupancy_charts(const WlPage *page, const WlTarget *target, WlBlockUse use)
{
    const Axis axes[] = {
        {"threads per block", offsetof(WlBlockUse, threads), target->max_threads_per_block,
         WL_WARP_SIZE},
        {"shared bytes per block", offsetof(WlBlockUse, shared),
         MAX(target->smem_per_block_optin, 1), 1},
        {"registers per thread", offsetof(WlBlockUse, registers), target->regs_per_thread, 1},
    };
    const gboolean wide = wl_page_width(page->output) >= MARGIN + MOST_COLUMNS;
    for (guint i = 0; i < G_N_ELEMENTS(axes); i++) {
        Chart chart = {.page = page, .axis = axes[i], .columns = MOST_COLUMNS / (wide ? 1 : 2)};
        measure(&chart, target, use);
        g_autoptr(GString) title = g_string_new(NULL);
        g_string_printf(title, "%s: occupancy against %s", target->name, axes[i].title);
        if (chart.current >= 0)
            g_string_append_printf(title, " (▲ %s)",
                                   wl_figure(G_STRUCT_MEMBER(gint64, &use, axes[i].member)).text);
        wl_page_heading(page, title->str);
        print_bars(&chart);
        print_axis(&chart);
    }
}
