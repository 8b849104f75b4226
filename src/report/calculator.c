#include "report/calculator.h"

#define LOW_OCCUPANCY 0.25

enum {
    MOST_CHARTED_TARGETS = 3,
    PERCENT_WIDTH = 5,
    /* Of block sizes that do equally well, the nearest to this is recommended. */
    USUAL_THREADS = 256,
};

/* In the order of WlLimiter. */
static const char *const limiters[] = {"warps", "registers", "shared", "blocks", "grid"};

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

WlFigure wl_occupancy_figure(WlOccupancy occupancy, WlBlockUse use)
{
    WlFigure figure = {0};
    g_strlcat(figure.text, use.registers ? "" : "≤", sizeof figure.text);
    g_strlcat(figure.text, wl_percent(occupancy.fraction).text, sizeof figure.text);
    return figure;
}

WlFigure wl_launch_occupancy_figure(const WlLaunchFigures *figures, const WlTarget *target)
{
    if (!figures->use.threads)
        return (WlFigure){" ?"};
    const WlOccupancy occupancy = wl_launch_occupancy(figures, target);
    const WlFigure percent =
        occupancy.blocks_per_sm ? wl_occupancy_figure(occupancy, figures->use) : (WlFigure){"over"};
    WlFigure figure;
    g_snprintf(figure.text, sizeof figure.text, "%2" G_GINT64_FORMAT " %*s%s %s%s",
               occupancy.blocks_per_sm, PERCENT_WIDTH - (int)wl_text_width(percent.text), "",
               percent.text, wl_limiters_figure(occupancy).text, figures->exact ? "" : "*");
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
        g_string_append_printf(advice, "%sblocks of %s %s reach %s", advice->len ? "; " : "",
                               wl_count(resized.threads, "thread").text,
                               use.registers ? "would" : "could",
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

/* `use`, or if it has no threads, with the block size that is recommended for the target. */
static WlBlockUse use_on(const WlTarget *target, WlBlockUse use)
{
    if (!use.threads) {
        use.threads = USUAL_THREADS;
        use.threads = wl_best_block_size(target, use);
    }
    return use;
}

/* Of gint64: the multiples of a warp that give as many warps as `use`. Empty if it cannot run. */
static GArray *equally_good_sizes(const WlTarget *target, WlBlockUse use)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(gint64));
    const gint64 warps = wl_occupancy(target, use).warps_per_sm;
    const gint64 largest = MIN(target->max_threads_per_block, G_MAXUINT16);
    for (use.threads = WL_WARP_SIZE; warps && use.threads <= largest; use.threads += WL_WARP_SIZE)
        if (wl_occupancy(target, use).warps_per_sm == warps)
            g_array_append_val(sizes, use.threads);
    return sizes;
}

static void add_recommendation_json(json_t *result, const WlTarget *target, WlBlockUse use)
{
    g_autoptr(GArray) sizes = equally_good_sizes(target, use);
    json_t *list = json_array();
    WL_FOR_EACH(const gint64, size, sizes, wl_span_all(sizes))
        json_array_append_new(list, json_integer(*size));
    json_object_set_new(result, "block", sizes->len ? json_integer(use.threads) : json_null());
    json_object_set_new(result, "best_blocks", list);
}

static void print_json(GString *out, const GArray *targets, WlBlockUse asked)
{
    json_t *results = json_array();
    for (guint i = 0; i < targets->len; i++) {
        const WlTarget *target = &g_array_index(targets, WlTarget, i);
        const WlBlockUse use = use_on(target, asked);
        json_t *result = json_pack("{so}", "target", wl_json_text(target->name));
        if (!asked.threads)
            add_recommendation_json(result, target, use);
        wl_occupancy_add_json(result, target, &use);
        json_array_append_new(results, result);
    }
    wl_append_json(out, json_pack("{si so}", "version", 1, "results", results));
}

/* NULL if there are none. */
static char *describe_alternatives(const WlTarget *target, WlBlockUse use)
{
    g_autoptr(GArray) sizes = equally_good_sizes(target, use);
    GString *text = g_string_new(NULL);
    WL_FOR_EACH(const gint64, size, sizes, wl_span_all(sizes))
        if (*size != use.threads)
            g_string_append_printf(text, "%s%" G_GINT64_FORMAT,
                                   text->len ? ", " : "as good: ", *size);
    return g_string_free(text, text->len == 0);
}

typedef enum {
    TARGET,
    BEST_BLOCK,
    BLOCKS,
    WARPS,
    OCCUPANCY,
    LIMITERS,
    COLUMN_COUNT,
} Column;

static void add_cell(WlTable *table, Column column, const WlTarget *target, WlBlockUse use)
{
    const WlOccupancy occupancy = wl_occupancy(target, use);
    const gboolean runs = occupancy.blocks_per_sm > 0;
    const WlFigure figures[COLUMN_COUNT] = {
        [BEST_BLOCK] = runs ? wl_figure(use.threads) : (WlFigure){"none"},
        [BLOCKS] = wl_figure(occupancy.blocks_per_sm),
        [WARPS] = wl_figure(occupancy.warps_per_sm),
        [OCCUPANCY] = runs ? wl_occupancy_figure(occupancy, use) : (WlFigure){"cannot run"},
        [LIMITERS] = wl_limiters_figure(occupancy),
    };
    wl_table_cell(table, wl_occupancy_style(occupancy),
                  column == TARGET ? target->name : figures[column].text);
}

static void print_table(const WlPage *page, const GArray *targets, WlBlockUse asked)
{
    static const char *const titles[COLUMN_COUNT] = {"Target",       "Best block", "Blocks per SM",
                                                     "Warps per SM", "Occupancy",  "Limited by"};
    const WlTarget *all = (const WlTarget *)targets->data;
    g_autoptr(WlTable) table = wl_table_new(1);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (column == BEST_BLOCK && asked.threads)
            continue;
        const gboolean is_text = column == TARGET || column == LIMITERS;
        wl_table_column(table, titles[column], is_text ? WL_ALIGN_LEFT : WL_ALIGN_RIGHT);
        for (guint i = 0; i < targets->len; i++)
            add_cell(table, column, &all[i], use_on(&all[i], asked));
    }
    for (guint i = 0; i < targets->len; i++) {
        const WlBlockUse use = use_on(&all[i], asked);
        g_autofree char *others = asked.threads ? NULL : describe_alternatives(&all[i], use);
        g_autofree char *advice = wl_occupancy_advice(&all[i], use);
        if (others)
            wl_table_note(table, i, others);
        if (advice)
            wl_table_note(table, i, advice);
    }
    wl_page_table(page, table);
}

static void print_heading(const WlPage *page, WlBlockUse use)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    if (use.threads)
        g_string_printf(heading, "%s and ", wl_count(use.threads, "thread").text);
    else
        g_string_assign(heading, "The best block sizes for ");
    g_string_append_printf(heading, "%s per block", wl_count(use.shared, "shared byte").text);
    if (use.registers)
        g_string_append_printf(heading, ", %s per thread",
                               wl_count(use.registers, "register").text);
    wl_page_heading(page, heading->str);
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
    print_heading(&page, use);
    print_table(&page, targets, use);
    if (!use.registers)
        wl_page_remark(&page, "Without --registers, each figure is an upper bound.");
    if (unit->target_origin != WL_TARGETS_OPTIONS) {
        g_autofree char *origin = wl_describe_targets(unit);
        wl_page_remark(&page, "Targets: %s.", origin);
    }
    const guint charted = targets->len <= MOST_CHARTED_TARGETS ? targets->len : 1;
    for (guint i = 0; i < charted && !page.markdown; i++) {
        const WlTarget *target = &g_array_index(targets, WlTarget, i);
        wl_print_occupancy_charts(&page, target, use_on(target, use));
    }
}
