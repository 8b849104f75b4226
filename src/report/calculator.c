#include "report/calculator.h"

#define LOW_OCCUPANCY 0.25

enum {
    MOST_CHARTED_TARGETS = 3
};

/* In the order of WlLimiter. */
static const char *const limiters[] = {"warps", "registers", "shared", "blocks"};

WlFigure wl_limiters_figure(WlOccupancy occupancy)
{
    WlFigure figure = {0};
    for (guint i = 0; i < G_N_ELEMENTS(limiters); i++) {
        if (occupancy.limited_by & 1U << i) {
            g_strlcat(figure.text, *figure.text ? "+" : "", sizeof figure.text);
            g_strlcat(figure.text, limiters[i], sizeof figure.text);
        }
    }
    return figure;
}

const char *wl_occupancy_style(WlOccupancy occupancy)
{
    if (occupancy.blocks_per_sm == 0)
        return WL_STYLE_RED;
    return occupancy.fraction < LOW_OCCUPANCY ? WL_STYLE_YELLOW : WL_STYLE_PLAIN;
}

static void advise_cut(GString *advice, const WlTarget *target, WlBlockUse use)
{
    const WlBlockUse cut = wl_use_for_one_more_block(target, use);
    if (cut.shared < use.shared)
        g_string_append_printf(advice, "%s less", wl_count(use.shared - cut.shared, "byte").text);
    if (cut.registers < use.registers)
        g_string_append_printf(advice, "%s%s less", advice->len ? " and " : "",
                               wl_count(use.registers - cut.registers, "register").text);
    if (advice->len)
        g_string_append_printf(advice, " gives %s per SM",
                               wl_count(wl_occupancy(target, cut).blocks_per_sm, "block").text);
}

char *wl_occupancy_advice(const WlTarget *target, WlBlockUse use)
{
    GString *advice = g_string_new(NULL);
    advise_cut(advice, target, use);
    WlBlockUse resized = use;
    resized.threads = wl_best_block_size(target, use);
    if (resized.threads != use.threads)
        g_string_append_printf(advice, "%sblocks of %s would reach %s", advice->len ? "; " : "",
                               wl_count(resized.threads, "thread").text,
                               wl_percent(wl_occupancy(target, resized).fraction).text);
    return g_string_free(advice, advice->len == 0);
}

char *wl_launch_advice(const WlLaunchFigures *figures, const WlTarget *target)
{
    const gint64 per_sm = wl_occupancy(target, figures->use).blocks_per_sm;
    if (!figures->use.threads || figures->blocks.max <= per_sm * MAX(target->sms, 1))
        return NULL;
    return wl_occupancy_advice(target, figures->use);
}

void wl_occupancy_add_json(json_t *object, const WlTarget *target, const WlBlockUse *use)
{
    const WlOccupancy occupancy = use ? wl_occupancy(target, *use) : (WlOccupancy){0};
    g_autofree char *advice = use ? wl_occupancy_advice(target, *use) : NULL;
    json_t *limited_by = json_array();
    for (guint i = 0; i < G_N_ELEMENTS(limiters); i++) {
        if (occupancy.limited_by & 1U << i)
            json_array_append_new(limited_by, json_string(limiters[i]));
    }
    json_object_update_new(
        object,
        json_pack("{so? so? so? so so? ss?}", "blocks_per_sm",
                  use ? json_integer(occupancy.blocks_per_sm) : NULL, "warps_per_sm",
                  use ? json_integer(occupancy.warps_per_sm) : NULL, "occupancy",
                  use ? json_real(occupancy.fraction) : NULL, "limited_by", limited_by,
                  "upper_bound", use ? json_boolean(use->registers == 0) : NULL, "advice", advice));
}

static void print_json(GString *out, const GArray *targets, WlBlockUse use)
{
    json_t *results = json_array();
    for (guint i = 0; i < targets->len; i++) {
        const WlTarget *target = &g_array_index(targets, WlTarget, i);
        json_t *result = json_pack("{so}", "target", wl_json_text(target->name));
        wl_occupancy_add_json(result, target, &use);
        json_array_append_new(results, result);
    }
    wl_append_json(out, json_pack("{si so}", "version", 1, "results", results));
}

static void print_table(const WlPage *page, const GArray *targets, WlBlockUse use)
{
    static const char *const titles[] = {"Target", "Blocks per SM", "Warps per SM", "Occupancy",
                                         "Limited by"};
    g_autoptr(WlTable) table = wl_table_new(1);
    for (guint column = 0; column < G_N_ELEMENTS(titles); column++) {
        const gboolean is_text = column == 0 || column == G_N_ELEMENTS(titles) - 1;
        wl_table_column(table, titles[column], is_text ? WL_ALIGN_LEFT : WL_ALIGN_RIGHT);
        for (guint i = 0; i < targets->len; i++) {
            const WlTarget *target = &g_array_index(targets, WlTarget, i);
            const WlOccupancy occupancy = wl_occupancy(target, use);
            const WlFigure figures[] = {
                wl_figure(occupancy.blocks_per_sm),
                wl_figure(occupancy.warps_per_sm),
                occupancy.blocks_per_sm ? wl_percent(occupancy.fraction) : (WlFigure){"cannot run"},
                wl_limiters_figure(occupancy),
            };
            wl_table_cell(table, wl_occupancy_style(occupancy),
                          column ? figures[column - 1].text : target->name);
        }
    }
    for (guint i = 0; i < targets->len; i++) {
        g_autofree char *advice = wl_occupancy_advice(&g_array_index(targets, WlTarget, i), use);
        if (advice)
            wl_table_note(table, i, advice);
    }
    wl_page_table(page, table);
}

void wl_print_calculation(GString *out, const WlUnit *unit, WlBlockUse use, WlFormat format,
                          const WlOutput *output)
{
    const GArray *targets = unit->targets;
    if (format == WL_FORMAT_JSON) {
        print_json(out, targets, use);
        return;
    }
    const WlPage page = {out, output, format == WL_FORMAT_MARKDOWN};
    g_autofree char *heading =
        g_strdup_printf("%s and %s per block%s%s%s", wl_count(use.threads, "thread").text,
                        wl_count(use.shared, "shared byte").text, use.registers ? ", " : "",
                        use.registers ? wl_count(use.registers, "register").text : "",
                        use.registers ? " per thread" : "");
    wl_page_heading(&page, heading);
    print_table(&page, targets, use);
    if (!use.registers)
        wl_page_remark(&page, "Without --registers, each figure is an upper bound.");
    if (unit->target_origin != WL_TARGETS_OPTIONS) {
        g_autofree char *origin = wl_describe_targets(unit);
        wl_page_remark(&page, "Targets: %s.", origin);
    }
    const guint charted = targets->len <= MOST_CHARTED_TARGETS ? targets->len : 1;
    for (guint i = 0; i < charted && !page.markdown; i++)
        wl_print_occupancy_charts(&page, &g_array_index(targets, WlTarget, i), use);
}
