/* Hovers and inlay hints: the report's rows, at the kernels and launches that they are about. */
#include "driver/limit_rows.h"
#include "lsp/view.h"
#include "report/calculator.h"
#include "report/report.h"

enum {
    MOST_HOVER_ROWS = 12
};

#define NO_RANGE ((WlRange){WL_UNBOUNDED, -WL_UNBOUNDED})

/* The rows of one place: its instantiations. */
typedef struct {
    const WlRows *rows;
    GPtrArray *members;
} Group;

static void include_size(WlRange *range, gint64 size)
{
    wl_range_widen(range, size < 0 ? (WlRange){0, WL_UNBOUNDED} : (WlRange){size, size});
}

static void hint_kernels(GString *text, const Group *group)
{
    WlRange shared = NO_RANGE, local = NO_RANGE;
    for (guint i = 0; i < group->members->len; i++) {
        const WlKernelRow *row = group->members->pdata[i];
        for (guint target = 0; target < group->rows->target_count; target++) {
            if (!row->on[target])
                continue;
            include_size(&shared, row->on[target]->static_shared);
            include_size(&local, row->on[target]->frame);
        }
    }
    g_string_printf(text, "%s B shared, %s B local", wl_range_figure(shared).text,
                    wl_range_figure(local).text);
}

static void hint_launches(GString *text, const Group *group)
{
    WlRange threads = NO_RANGE, blocks = NO_RANGE;
    double least = 1, most = 0;
    gboolean known = TRUE, upper_bound = FALSE;
    for (guint i = 0; i < group->members->len; i++) {
        const WlLaunchRow *row = group->members->pdata[i];
        for (guint target = 0; target < group->rows->target_count; target++) {
            if (!wl_row_has(&row->row, target))
                continue;
            const WlLaunchFigures *figures = &row->on[target];
            const WlOccupancy occupancy =
                wl_launch_occupancy(figures, &group->rows->targets[target]);
            wl_range_widen(&threads, figures->threads);
            wl_range_widen(&blocks, figures->blocks);
            least = MIN(least, occupancy.fraction);
            most = MAX(most, occupancy.fraction);
            known &= figures->exact;
            upper_bound |= !figures->use.registers;
        }
    }
    g_string_printf(text, "grid %s, block %s", wl_range_figure(blocks).text,
                    wl_range_figure(threads).text);
    if (known)
        g_string_append_printf(text, ", occupancy %s%s%s%s", upper_bound && most > 0 ? "≤ " : "",
                               least < most ? wl_percent(least).text : "", least < most ? ".." : "",
                               wl_percent(most).text);
}

static void append_size(GString *text, gint64 size, const char *noun)
{
    if (size >= 0)
        g_string_append(text, wl_count(size, noun).text);
    else
        g_string_append_printf(text, "unknown %ss", noun);
}

static void append_resources(GString *text, const WlKernel *kernel)
{
    append_size(text, kernel->static_shared, "static shared byte");
    append_size(g_string_append(text, " per block, "), kernel->frame, "local byte");
    if (kernel->registers >= 0)
        append_size(g_string_append(text, " and "), kernel->registers, "register");
    g_string_append(text, " per thread");
}

static void append_launch(GString *text, const WlLaunchFigures *figures, const WlTarget *target)
{
    g_string_append_printf(text, "grid %s, block %s, %s dynamic shared bytes",
                           wl_shape_figure(figures->grid, figures->blocks).text,
                           wl_shape_figure(figures->block, figures->threads).text,
                           wl_range_figure(figures->dynamic_shared).text);
    if (figures->kernel)
        append_resources(g_string_append(text, "\n  - "), figures->kernel);
    if (!figures->use.threads)
        return;
    const WlOccupancy occupancy = wl_launch_occupancy(figures, target);
    g_string_append_printf(
        text, "\n  - %s%s per SM, occupancy %s%s, limited by %s",
        figures->exact ? "" : "at the largest size, ",
        wl_count(occupancy.blocks_per_sm, "block").text, wl_percent(occupancy.fraction).text,
        figures->use.registers || !occupancy.blocks_per_sm ? "" : " (an upper bound)",
        wl_limiters_figure(occupancy).text);
    g_autofree char *advice = wl_launch_advice(figures, target);
    if (advice)
        g_string_append_printf(text, "\n  - %s", advice);
}

static void append_limits(GString *text, const Group *group)
{
    const WlLaunchRow *launch = group->members->pdata[0];
    if (!launch->on[__builtin_ctzll(launch->row.targets)].was_run)
        g_string_append(text, "\nNote: " WL_KERNEL_NOT_RUN ".\n");
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(WlLimitRow));
    wl_add_limits_of_launch(limits, group->rows->facts, launch->row.place);
    for (guint i = 0; i < MIN(limits->len, MOST_HOVER_ROWS); i++) {
        const WlLimitRow *limit = &g_array_index(limits, WlLimitRow, i);
        g_autofree char *effect = wl_limit_effect(limit);
        g_autofree char *line = g_strdup_printf("%s: %s", limit->condition, effect);
        wl_append_markdown(g_string_append(text, i ? "- " : "\n**Fails when**\n- "), line);
        g_string_append_c(text, '\n');
    }
}

static json_t *hover_contents(const Group *group, gboolean of_launches)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const WlRows *rows = group->rows;
    for (guint i = 0; i < MIN(group->members->len, MOST_HOVER_ROWS); i++) {
        const WlRow *row = group->members->pdata[i];
        g_string_append(text, i ? "\n**" : "**");
        wl_append_markdown(text, row->name ? wl_facts_string(rows->facts, row->name) : "?");
        g_string_append(text, "**\n");
        for (guint target = 0; target < rows->target_count; target++) {
            if (!wl_row_has(row, target))
                continue;
            wl_append_markdown(g_string_append(text, "- "), rows->targets[target].name);
            g_string_append(text, ": ");
            if (of_launches)
                append_launch(text, &((const WlLaunchRow *)row)->on[target],
                              &rows->targets[target]);
            else
                append_resources(text, ((const WlKernelRow *)row)->on[target]);
            g_string_append_c(text, '\n');
        }
    }
    if (group->members->len > MOST_HOVER_ROWS)
        g_string_append_printf(text, "\n`warplint report` lists %u more.\n",
                               group->members->len - MOST_HOVER_ROWS);
    if (of_launches)
        append_limits(text, group);
    return json_pack("{ss ss}", "kind", "markdown", "value", text->str);
}

static void add_group(const WlViewBuilder *builder, const Group *group, gboolean of_launches)
{
    const WlPlace place = ((const WlRow *)group->members->pdata[0])->place;
    const char *file = wl_facts_string(group->rows->facts, place.file);
    if (!g_hash_table_contains(builder->uris, file))
        return;
    const WlLines *lines = wl_lines_of(builder->sources, file);
    g_autofree char *line = wl_lines_text(lines, place.line);
    const WlPosition start = {place.line, place.column}, line_end = {place.line, strlen(line) + 1};
    const WlPosition name_end = {place.line, wl_lines_name_end(lines, start)};
    wl_view_add(builder->view, file, WL_VIEW_HOVERS,
                json_pack("{so so}", "range",
                          wl_view_range(builder, file, start, of_launches ? line_end : name_end),
                          "contents", hover_contents(group, of_launches)));

    g_autoptr(GString) label = g_string_new(NULL);
    (of_launches ? hint_launches : hint_kernels)(label, group);
    wl_view_add(builder->view, file, WL_VIEW_HINTS,
                json_pack("{so ss sb}", "range", wl_view_range(builder, file, line_end, line_end),
                          "label", label->str, "paddingLeft", TRUE));
}

static gboolean is_at(const WlRow *row, WlPlace place)
{
    return memcmp(&row->place, &place, sizeof place) == 0;
}

static void add_rows(const WlViewBuilder *builder, const WlRows *rows, const GPtrArray *list)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++) {
        const WlRow *row = list->pdata[i];
        g_ptr_array_add(members, list->pdata[i]);
        if (i + 1 < list->len && is_at(list->pdata[i + 1], row->place))
            continue;
        add_group(builder, &(Group){rows, members}, list == rows->launches);
        g_ptr_array_set_size(members, 0);
    }
}

void wl_view_add_figures(const WlViewBuilder *builder, const WlUnitResult *result)
{
    g_autoptr(WlRows) rows = wl_rows_new(result, wl_shown_targets(result->unit));
    add_rows(builder, rows, rows->kernels);
    add_rows(builder, rows, rows->launches);
}
