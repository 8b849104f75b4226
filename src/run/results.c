#include "run/results.h"

static void unit_result_free(gpointer data)
{
    WlUnitResult *result = data;
    wl_facts_free(result->facts);
    g_ptr_array_unref(result->files);
    g_ptr_array_unref(result->others);
    g_free(result);
}

WlResults *wl_results_new(void)
{
    WlResults *results = g_new0(WlResults, 1);
    results->units = g_ptr_array_new_with_free_func(unit_result_free);
    results->findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    results->failures = g_ptr_array_new_with_free_func(g_free);
    results->notes = g_ptr_array_new_with_free_func(g_free);
    results->sources = wl_sources_new();
    return results;
}

void wl_results_free(WlResults *results)
{
    if (!results)
        return;
    g_ptr_array_unref(results->units);
    g_ptr_array_unref(results->findings);
    g_ptr_array_unref(results->failures);
    g_ptr_array_unref(results->notes);
    wl_sources_free(results->sources);
    g_free(results);
}

WlUnitResult *wl_results_add_unit(WlResults *results, const WlUnit *unit)
{
    WlUnitResult *result = g_new0(WlUnitResult, 1);
    result->unit = unit;
    result->target_count = unit->targets->len;
    result->files = g_ptr_array_new();
    result->others = g_ptr_array_new();
    g_ptr_array_add(results->units, result);
    return result;
}

GBytes *wl_results_source(gpointer results, const char *file)
{
    return wl_sources_text(((WlResults *)results)->sources, file);
}
