/* A report's tables. A figure has one column while the targets agree on it, and else one each. */
#include "report/calculator.h"
#include "report/report.h"

enum {
    MOST_SEPARATE_TARGETS = 3
};

typedef struct {
    WlTable *table;
    const WlRows *rows;
    const GPtrArray *shown; /* of rows, each of which starts with a WlRow */
} Filler;

typedef WlFigure Reader(gconstpointer row, guint target);

WlFigure wl_size_figure(gint64 size)
{
    return size < 0 ? (WlFigure){"?"} : wl_figure(size);
}

static WlFigure read_shared(gconstpointer row, guint target)
{
    return wl_size_figure(((const WlKernelRow *)row)->on[target]->static_shared);
}

static WlFigure read_local(gconstpointer row, guint target)
{
    return wl_size_figure(((const WlKernelRow *)row)->on[target]->frame);
}

static WlFigure read_registers(gconstpointer row, guint target)
{
    return wl_size_figure(((const WlKernelRow *)row)->on[target]->registers);
}

static WlFigure read_spills(gconstpointer row, guint target)
{
    return wl_size_figure(((const WlKernelRow *)row)->on[target]->spill_stores);
}

WlFigure wl_shape_figure(const WlRange dimensions[3], WlRange total)
{
    guint count = 3;
    while (count > 1 && dimensions[count - 1].min == 1 && dimensions[count - 1].max == 1)
        count--;
    WlFigure figure = {0};
    for (guint axis = 0; axis < count; axis++) {
        if (count == 1 || dimensions[axis].min != dimensions[axis].max)
            return wl_range_figure(total);
        const gsize used = strlen(figure.text);
        g_snprintf(figure.text + used, sizeof figure.text - used, "%s%" G_GINT64_FORMAT,
                   axis ? "x" : "", dimensions[axis].min);
    }
    return figure;
}

static WlFigure read_block(gconstpointer row, guint target)
{
    const WlLaunchFigures *figures = &((const WlLaunchRow *)row)->on[target];
    return wl_shape_figure(figures->block, figures->threads);
}

static WlFigure read_grid(gconstpointer row, guint target)
{
    const WlLaunchFigures *figures = &((const WlLaunchRow *)row)->on[target];
    return wl_shape_figure(figures->grid, figures->blocks);
}

static WlFigure read_dynamic(gconstpointer row, guint target)
{
    return wl_range_figure(((const WlLaunchRow *)row)->on[target].dynamic_shared);
}

static guint first_target(const WlRow *row)
{
    return __builtin_ctzll(row->targets);
}

static gboolean targets_agree(const Filler *filler, Reader *read)
{
    for (guint i = 0; i < filler->shown->len; i++) {
        const WlRow *row = filler->shown->pdata[i];
        const WlFigure first = read(row, first_target(row));
        for (guint target = 0; target < filler->rows->target_count; target++) {
            if (wl_row_has(row, target) && strcmp(read(row, target).text, first.text) != 0)
                return FALSE;
        }
    }
    return TRUE;
}

static void add_figure(const Filler *filler, const char *title, Reader *read)
{
    const gboolean agreed = targets_agree(filler, read);
    for (guint column = 0; column < (agreed ? 1 : filler->rows->target_count); column++) {
        g_autofree char *full =
            g_strjoin(" ", title, agreed ? NULL : filler->rows->targets[column].name, NULL);
        wl_table_column(filler->table, full, WL_ALIGN_RIGHT);
        for (guint i = 0; i < filler->shown->len; i++) {
            const WlRow *row = filler->shown->pdata[i];
            const guint target = agreed ? first_target(row) : column;
            wl_table_cell(filler->table, WL_STYLE_PLAIN,
                          wl_row_has(row, target) ? read(row, target).text : "-");
        }
    }
}

static void add_keys(const Filler *filler, const char *title)
{
    wl_table_column(filler->table, title, WL_ALIGN_LEFT);
    for (guint i = 0; i < filler->shown->len; i++) {
        const WlRow *row = filler->shown->pdata[i];
        wl_table_cell(filler->table, WL_STYLE_PLAIN,
                      row->name ? wl_facts_string(filler->rows->facts, row->name) : "?");
    }
    wl_table_column(filler->table, "Line", WL_ALIGN_RIGHT);
    for (guint i = 0; i < filler->shown->len; i++) {
        g_autofree char *line =
            g_strdup_printf("%u", ((WlRow *)filler->shown->pdata[i])->place.line);
        wl_table_cell(filler->table, WL_STYLE_PLAIN, line);
    }
}

static gboolean any_registers(const Filler *filler)
{
    for (guint i = 0; i < filler->shown->len; i++) {
        const WlKernelRow *row = filler->shown->pdata[i];
        for (guint target = 0; target < filler->rows->target_count; target++) {
            if (row->on[target] && row->on[target]->registers >= 0)
                return TRUE;
        }
    }
    return FALSE;
}

void wl_print_kernel_table(const WlPage *page, const WlRows *rows, const GPtrArray *shown)
{
    g_autoptr(WlTable) table = wl_table_new(2);
    const Filler filler = {table, rows, shown};
    add_keys(&filler, "Kernel");
    add_figure(&filler, "Shared", read_shared);
    add_figure(&filler, "Local", read_local);
    if (any_registers(&filler)) {
        add_figure(&filler, "Registers", read_registers);
        add_figure(&filler, "Spilled", read_spills);
    }
    wl_page_table(page, table);
}

static WlOccupancy occupancy_of(const Filler *filler, const WlLaunchRow *row, guint target)
{
    return wl_launch_occupancy(&row->on[target], &filler->rows->targets[target]);
}

static WlFigure occupancy_figure(const Filler *filler, const WlLaunchRow *row, guint target)
{
    if (!wl_row_has(&row->row, target))
        return (WlFigure){" -"};
    return wl_launch_occupancy_figure(&row->on[target], &filler->rows->targets[target]);
}

static gboolean same_occupancies(const Filler *filler, guint target, guint other)
{
    for (guint i = 0; i < filler->shown->len; i++) {
        const WlLaunchRow *row = filler->shown->pdata[i];
        if (strcmp(occupancy_figure(filler, row, target).text,
                   occupancy_figure(filler, row, other).text) != 0)
            return FALSE;
    }
    return TRUE;
}

/* Of many targets, those that agree share a column, as `sm_86,89`; they are added to `done`. */
static void add_occupancies(const Filler *filler, guint target, WlTargetSet *done)
{
    const WlRows *rows = filler->rows;
    g_autoptr(GString) title = g_string_new(rows->targets[target].name);
    for (guint other = target + 1; other < rows->target_count; other++) {
        const char *name = rows->targets[other].name;
        if (rows->target_count > MOST_SEPARATE_TARGETS && same_occupancies(filler, target, other)) {
            const gboolean alike =
                g_str_has_prefix(title->str, "sm_") && g_str_has_prefix(name, "sm_");
            g_string_append_printf(title, ",%s", alike ? name + strlen("sm_") : name);
            *done |= (WlTargetSet)1 << other;
        }
    }
    wl_table_column(filler->table, title->str, WL_ALIGN_LEFT);
    for (guint i = 0; i < filler->shown->len; i++) {
        const WlLaunchRow *row = filler->shown->pdata[i];
        wl_table_cell(filler->table,
                      row->on[target].use.threads
                          ? wl_occupancy_style(occupancy_of(filler, row, target))
                          : WL_STYLE_PLAIN,
                      occupancy_figure(filler, row, target).text);
    }
}

/* One note for all the targets that get the same advice. */
static void add_advice(const Filler *filler, guint index)
{
    const WlLaunchRow *row = filler->shown->pdata[index];
    const WlRows *rows = filler->rows;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint target = 0; target < rows->target_count; target++)
        g_ptr_array_add(texts, wl_launch_advice(&row->on[target], &rows->targets[target]));
    for (guint target = 0; target < texts->len; target++) {
        g_autofree char *advice = g_steal_pointer(&texts->pdata[target]);
        if (!advice)
            continue;
        g_autoptr(GString) note = g_string_new(rows->targets[target].name);
        for (guint other = target + 1; other < texts->len; other++) {
            if (g_strcmp0(advice, texts->pdata[other]) == 0) {
                g_string_append_printf(note, ", %s", rows->targets[other].name);
                g_clear_pointer(&texts->pdata[other], g_free);
            }
        }
        g_string_append_printf(note, ": %s", advice);
        wl_table_note(filler->table, index, note->str);
    }
}

void wl_print_launch_table(const WlPage *page, const WlRows *rows, const GPtrArray *shown)
{
    g_autoptr(WlTable) table = wl_table_new(2);
    const Filler filler = {table, rows, shown};
    add_keys(&filler, "Launch of");
    add_figure(&filler, "Block", read_block);
    add_figure(&filler, "Grid", read_grid);
    add_figure(&filler, "Dynamic", read_dynamic);
    WlTargetSet done = 0;
    for (guint target = 0; target < rows->target_count; target++) {
        if (!(done >> target & 1))
            add_occupancies(&filler, target, &done);
    }
    for (guint i = 0; i < shown->len; i++) {
        const WlLaunchRow *row = shown->pdata[i];
        add_advice(&filler, i);
        if (!row->on[first_target(&row->row)].was_run)
            wl_table_note(table, i, WL_KERNEL_NOT_RUN);
    }
    wl_page_table(page, table);
}
