/* The output of `warplint targets`. */
#include "hardware/catalogue.h"
#include "hardware/occupancy.h"
#include "report/escape.h"
#include "report/listings.h"
#include "report/table.h"

static WlFigure capability_figure(const WlTarget *target)
{
    WlFigure figure;
    g_snprintf(figure.text, sizeof figure.text, "%u.%u", target->arch / 100,
               target->arch / 10 % 10);
    return figure;
}

static json_t *target_json(const WlTarget *target)
{
    json_t *object = json_pack("{so ss so?}", "name", wl_json_text(target->name), "capability",
                               capability_figure(target).text, "sms",
                               target->sms ? json_integer(target->sms) : NULL);
    guint count;
    const WlLimit *limits = wl_limits(&count);
    for (guint i = 0; i < count; i++)
        json_object_set_new(object, limits[i].name, json_integer(wl_limit_get(&limits[i], target)));
    return object;
}

static void print_limits_json(GString *out, const GArray *targets)
{
    json_t *list = json_array();
    for (guint i = 0; i < targets->len; i++)
        json_array_append_new(list, target_json(&g_array_index(targets, WlTarget, i)));
    wl_append_json(out, json_pack("{si so}", "version", 1, "targets", list));
}

void wl_print_limits(GString *out, const GArray *targets, WlFormat format, const WlOutput *output)
{
    if (format == WL_FORMAT_JSON) {
        print_limits_json(out, targets);
        return;
    }
    guint count;
    const WlLimit *limits = wl_limits(&count);
    g_autoptr(WlTable) table = wl_table_new(1);
    wl_table_column(table, "Limit", WL_ALIGN_LEFT);
    wl_table_cell(table, WL_STYLE_PLAIN, "Capability");
    wl_table_cell(table, WL_STYLE_PLAIN, "SMs");
    for (guint i = 0; i < count; i++)
        wl_table_cell(table, WL_STYLE_PLAIN, limits[i].title);
    for (guint column = 0; column < targets->len; column++) {
        const WlTarget *target = &g_array_index(targets, WlTarget, column);
        wl_table_column(table, target->name, WL_ALIGN_RIGHT);
        wl_table_cell(table, WL_STYLE_PLAIN, capability_figure(target).text);
        wl_table_cell(table, WL_STYLE_PLAIN, target->sms ? wl_figure(target->sms).text : "-");
        for (guint i = 0; i < count; i++) {
            const gint64 value = wl_limit_get(&limits[i], target);
            wl_table_cell(table, WL_STYLE_PLAIN, value ? wl_figure(value).text : "-");
        }
    }
    const WlPage page = {out, output, format == WL_FORMAT_MARKDOWN};
    wl_page_table(&page, table);
    wl_page_remark(&page, "A - is a limit that does not apply or is not known.");
}

static void print_capabilities(const WlPage *page)
{
    static const char *const titles[] = {"--arch",        "Family",        "Threads per SM",
                                         "Blocks per SM", "Shared per SM", "Shared per block"};
    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    g_autoptr(WlTable) table = wl_table_new(1);
    for (guint column = 0; column < G_N_ELEMENTS(titles); column++) {
        wl_table_column(table, titles[column], column < 2 ? WL_ALIGN_LEFT : WL_ALIGN_RIGHT);
        for (guint i = 0; i < count; i++) {
            const WlTarget *target = &capabilities[i].target;
            const char *const texts[] = {target->name, capabilities[i].family};
            const gint64 figures[] = {target->warps_per_sm * WL_WARP_SIZE, target->blocks_per_sm,
                                      target->smem_per_sm, target->smem_per_block_optin};
            wl_table_cell(table, WL_STYLE_PLAIN,
                          column < 2 ? texts[column] : wl_figure(figures[column - 2]).text);
        }
    }
    wl_page_table(page, table);
}

static void print_gpus(const WlPage *page)
{
    static const char *const titles[] = {"--gpu", "Name", "Capability", "SMs"};
    guint count;
    const WlGpu *gpus = wl_gpus(&count);
    g_autoptr(WlTable) table = wl_table_new(1);
    for (guint column = 0; column < G_N_ELEMENTS(titles); column++) {
        wl_table_column(table, titles[column], column < 2 ? WL_ALIGN_LEFT : WL_ALIGN_RIGHT);
        for (guint i = 0; i < count; i++) {
            const WlTarget *target = &gpus[i].target;
            const WlFigure capability = capability_figure(target), sms = wl_figure(target->sms);
            const char *const texts[] = {target->name, gpus[i].title, capability.text, sms.text};
            wl_table_cell(table, WL_STYLE_PLAIN, texts[column]);
        }
    }
    wl_page_table(page, table);
}

static void print_catalogue_json(GString *out)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(WlTarget));
    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    for (guint i = 0; i < count; i++)
        g_array_append_val(targets, capabilities[i].target);
    const WlGpu *gpus = wl_gpus(&count);
    for (guint i = 0; i < count; i++)
        g_array_append_val(targets, gpus[i].target);
    print_limits_json(out, targets);
}

void wl_print_catalogue(GString *out, WlFormat format, const WlOutput *output)
{
    if (format == WL_FORMAT_JSON) {
        print_catalogue_json(out);
        return;
    }
    const WlPage page = {out, output, format == WL_FORMAT_MARKDOWN};
    print_capabilities(&page);
    print_gpus(&page);
    wl_page_remark(&page, "Name targets to see all their limits: warplint targets sm_86 h100");
}
