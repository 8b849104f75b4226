#include "report/calculator.h"
#include "report/report.h"

typedef struct {
    json_t *kernels, *launches, *not_analysed;
    const WlUnitResult *result;
    const WlSelection *selection;
} Report;

static json_t *size_json(gint64 size)
{
    return size < 0 ? json_null() : json_integer(size);
}

static json_t *range_json(WlRange range)
{
    return json_pack("{so? so?}", "min",
                     range.min == -WL_UNBOUNDED ? NULL : json_integer(range.min), "max",
                     range.max == WL_UNBOUNDED ? NULL : json_integer(range.max));
}

static json_t *string_json(const Report *report, WlString id)
{
    return wl_json_text(wl_facts_string(report->result->facts, id));
}

/* Appends to `list` an object with the place, then what `rest` holds, which it takes. */
static void add_row(const Report *report, json_t *list, WlPlace place, json_t *rest)
{
    json_t *row =
        json_pack("{so so si si}", "unit", wl_json_path(report->result->unit->path, NULL), "file",
                  wl_json_path(wl_facts_string(report->result->facts, place.file), NULL), "line",
                  place.line, "column", place.column);
    json_object_update_new(row, rest);
    json_array_append_new(list, row);
}

static void add_kernel(const Report *report, const WlKernel *kernel, const WlTarget *target)
{
    add_row(report, report->kernels, kernel->place,
            json_pack("{so so so so so so so}", "name", string_json(report, kernel->name), "target",
                      wl_json_text(target->name), "static_shared", size_json(kernel->static_shared),
                      "local_memory", size_json(kernel->frame), "registers",
                      size_json(kernel->registers), "spill_stores", size_json(kernel->spill_stores),
                      "spill_loads", size_json(kernel->spill_loads)));
}

static void add_launch(const Report *report, const WlRow *row, const WlLaunchFigures *figures,
                       const WlTarget *target)
{
    json_t *launch = json_pack("{so so so so so}", "kernel", string_json(report, row->name),
                               "target", wl_json_text(target->name), "threads",
                               range_json(figures->threads), "blocks", range_json(figures->blocks),
                               "dynamic_shared", range_json(figures->dynamic_shared));
    wl_occupancy_add_json(launch, target, figures->exact ? &figures->use : NULL);
    json_object_set_new(launch, "kernel_run", json_boolean(figures->was_run));
    json_object_set_new(launch, "grid_occupancy",
                        figures->exact ? json_real(wl_launch_occupancy(figures, target).fraction)
                                       : json_null());
    add_row(report, report->launches, row->place, launch);
}

static void add_unit(const Report *report)
{
    g_autoptr(WlRows) rows = wl_rows_select(report->result, WL_MAX_TARGETS, report->selection);
    for (guint i = 0; i < rows->kernels->len; i++) {
        const WlKernelRow *row = rows->kernels->pdata[i];
        for (guint target = 0; target < rows->target_count; target++) {
            if (wl_row_has(&row->row, target))
                add_kernel(report, row->on[target], &rows->targets[target]);
        }
    }
    for (guint i = 0; i < rows->launches->len; i++) {
        const WlLaunchRow *row = rows->launches->pdata[i];
        for (guint target = 0; target < rows->target_count; target++) {
            if (wl_row_has(&row->row, target))
                add_launch(report, &row->row, &row->on[target], &rows->targets[target]);
        }
    }
    GArray *gaps = rows->facts->not_analysed;
    WL_FOR_EACH(const WlNotAnalysed, gap, gaps, wl_span_all(gaps))
        add_row(report, report->not_analysed, gap->place,
                json_pack("{so so}", "reason", string_json(report, gap->reason), "cure",
                          string_json(report, gap->cure)));
}

/* The lowest occupancy or the largest size comes first, and null comes last. */
static int compare_rows(gconstpointer first, gconstpointer second, gpointer key)
{
    const json_t *a = json_object_get(*(json_t *const *)first, key);
    const json_t *b = json_object_get(*(json_t *const *)second, key);
    if (json_is_null(a) || json_is_null(b))
        return json_is_null(a) - json_is_null(b);
    const int order = (json_number_value(a) > json_number_value(b)) -
                      (json_number_value(a) < json_number_value(b));
    return json_is_real(a) ? order : -order;
}

static void sort_rows(const Report *report)
{
    static const char *const keys[] = {
        [WL_SORT_OCCUPANCY] = "grid_occupancy",
        [WL_SORT_SHARED] = "static_shared",
        [WL_SORT_LOCAL] = "local_memory",
        [WL_SORT_REGISTERS] = "registers",
    };
    const WlSortKey sort = report->selection->sort;
    json_t *list = sort == WL_SORT_OCCUPANCY ? report->launches : report->kernels;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(rows, json_incref(json_array_get(list, i)));
    g_ptr_array_sort_with_data(rows, compare_rows, (gpointer)keys[sort]);
    for (guint i = 0; i < rows->len; i++)
        json_array_set_new(list, i, rows->pdata[i]);
}

void wl_print_report_json(GString *out, const WlResults *results, const WlSelection *selection)
{
    Report report = {json_array(), json_array(), json_array(), NULL, selection};
    for (guint i = 0; i < results->units->len; i++) {
        report.result = results->units->pdata[i];
        if (report.result->facts)
            add_unit(&report);
    }
    if (selection->sort != WL_SORT_FILE)
        sort_rows(&report);
    wl_append_json(out, json_pack("{si so so so so}", "version", 1, "kernels", report.kernels,
                                  "launches", report.launches, "not_analysed", report.not_analysed,
                                  "failures", wl_json_texts(results->failures)));
}
