#include "driver/results.h"

#include <xxhash.h>

static void unit_result_free(gpointer data)
{
    WlUnitResult *result = data;
    wl_facts_free(result->facts);
    g_ptr_array_unref(result->files);
    g_ptr_array_unref(result->others);
    g_ptr_array_unref(result->checked);
    g_ptr_array_unref(result->inactive);
    g_free(result->options);
    g_free(result);
}

WlResults *wl_results_new(void)
{
    WlResults *results = g_new0(WlResults, 1);
    results->units = g_ptr_array_new_with_free_func(unit_result_free);
    results->findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    results->failures = g_ptr_array_new_with_free_func(g_free);
    results->notes = g_ptr_array_new_with_free_func(g_free);
    results->cut_short = wl_omissions_new();
    results->missing_headers = wl_omissions_new();
    results->unlogged_kernels = wl_omissions_new();
    results->failed_options = wl_omissions_new();
    results->coverage = wl_omissions_new();
    results->sources = wl_sources_new();
    results->suppressions = wl_suppressions_new(results->sources);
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
    g_ptr_array_unref(results->cut_short);
    g_ptr_array_unref(results->missing_headers);
    g_ptr_array_unref(results->unlogged_kernels);
    g_ptr_array_unref(results->failed_options);
    g_ptr_array_unref(results->coverage);
    wl_suppressions_free(results->suppressions);
    wl_sources_free(results->sources);
    g_free(results->tree);
    g_free(results);
}

WlUnitResult *wl_results_add_unit(WlResults *results, const WlUnit *unit)
{
    WlUnitResult *result = g_new0(WlUnitResult, 1);
    result->unit = unit;
    result->target_count = unit->targets->len;
    result->files = g_ptr_array_new();
    result->others = g_ptr_array_new();
    result->checked = wl_omissions_new();
    result->inactive = wl_omissions_new();
    g_ptr_array_add(results->units, result);
    return result;
}

static int compare_units(gconstpointer first, gconstpointer second)
{
    const WlUnitResult *a = *(WlUnitResult *const *)first, *b = *(WlUnitResult *const *)second;
    const int order = wl_unit_compare(&a->unit, &b->unit);
    return order ? order : g_strcmp0(a->options, b->options);
}

void wl_results_sort(WlResults *results)
{
    g_ptr_array_sort(results->units, compare_units);
}

GBytes *wl_results_source(gpointer results, const char *file)
{
    return wl_sources_text(((WlResults *)results)->sources, file);
}

static void note_seen(GHashTable *seen, const WlFacts *facts, WlPlace place, WlString name,
                      guint ordinal)
{
    const char *file = wl_facts_string(facts, place.file), *text = wl_facts_string(facts, name);
    const guint64 position = (guint64)place.line << 32 | place.column;
    const guint64 hash =
        ordinal + XXH3_64bits_withSeed(text, strlen(text),
                                       XXH3_64bits_withSeed(file, strlen(file), position));
    g_hash_table_add(seen, GSIZE_TO_POINTER(hash));
}

void wl_results_count(WlResults *results)
{
    g_autoptr(GHashTable) kernels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) launches = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) gaps = g_hash_table_new(NULL, NULL);

    results->files = 0;
    const char *counted = NULL; /* the variants of a file follow each other */
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        const WlFacts *facts = result->facts;
        if (!facts)
            continue;
        results->files += g_strcmp0(result->unit->path, counted) != 0;
        counted = result->unit->path;
        WL_FOR_EACH(const WlKernel, kernel, facts->kernels, wl_span_all(facts->kernels)) {
            if (!(kernel->flags & WL_KERNEL_FOREIGN))
                note_seen(kernels, facts, kernel->place, kernel->name, 0);
        }
        WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches))
            note_seen(launches, facts, launch->place, 0, launch->ordinal);
        WL_FOR_EACH(const WlNotAnalysed, gap, facts->not_analysed, wl_span_all(facts->not_analysed))
            if (!result->options)
                note_seen(gaps, facts, gap->place, 0, 0);
    }
    results->kernels = g_hash_table_size(kernels);
    results->launches = g_hash_table_size(launches);
    results->not_analysed = g_hash_table_size(gaps);
}

void wl_results_drop_known(WlResults *results, GHashTable *known)
{
    for (guint i = results->findings->len; i-- > 0;) {
        if (g_hash_table_contains(known, results->findings->pdata[i])) {
            g_ptr_array_remove_index(results->findings, i);
            results->known++;
        }
    }
}
