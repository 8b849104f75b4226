/* A report's sections: one for each file of each unit, then the key to the tables. */
#include "report/report.h"

#include "base/paths.h"

/* What the key has to explain. */
typedef struct {
    gboolean rows, launches, upper_bounds, inexact;
    const char *stand_in; /* the target that is shown where none was named */
} Seen;

guint wl_shown_targets(const WlUnit *unit)
{
    return unit->target_origin == WL_TARGETS_DEFAULT ? 1 : unit->targets->len;
}

static GPtrArray *rows_in(const GPtrArray *rows, WlString file)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        if (((const WlRow *)rows->pdata[i])->place.file == file)
            g_ptr_array_add(found, rows->pdata[i]);
    }
    return found;
}

static void print_file(const WlPage *page, const WlUnit *unit, const WlRows *rows, WlString file)
{
    const WlFacts *facts = rows->facts;
    g_autofree char *path = wl_display_path(wl_facts_string(facts, file));
    g_autofree char *unit_path = wl_display_path(unit->path);
    g_autofree char *heading =
        g_strjoin(", included by ", path, strcmp(path, unit_path) == 0 ? NULL : unit_path, NULL);
    g_autofree char *whole = g_strjoin(", ", heading, unit->variant, NULL);
    wl_page_heading(page, whole);

    g_autoptr(GPtrArray) kernels = rows_in(rows->kernels, file);
    g_autoptr(GPtrArray) launches = rows_in(rows->launches, file);
    wl_print_kernel_table(page, rows, kernels);
    wl_print_launch_table(page, rows, launches);
    WL_FOR_EACH(const WlNotAnalysed, gap, facts->not_analysed, wl_span_all(facts->not_analysed)) {
        if (gap->place.file == file)
            wl_page_remark(page, "Line %u was not analysed: %s%s%s", gap->place.line,
                           wl_facts_string(facts, gap->reason), gap->cure ? "; " : "",
                           wl_facts_string(facts, gap->cure));
    }
}

static void add_file(GPtrArray *files, const WlUnit *unit, const WlFacts *facts, WlString file)
{
    const gboolean is_unit = strcmp(wl_facts_string(facts, file), unit->path) == 0;
    if (!g_ptr_array_find(files, GUINT_TO_POINTER(file), NULL))
        g_ptr_array_insert(files, is_unit ? 0 : -1, GUINT_TO_POINTER(file));
}

static void print_unit(const WlPage *page, const WlUnitResult *result, const WlRows *rows,
                       gboolean with_gaps)
{
    const WlUnit *unit = result->unit;
    const WlFacts *facts = result->facts;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < rows->kernels->len; i++)
        add_file(files, unit, facts, ((const WlRow *)rows->kernels->pdata[i])->place.file);
    for (guint i = 0; i < rows->launches->len; i++)
        add_file(files, unit, facts, ((const WlRow *)rows->launches->pdata[i])->place.file);
    WL_FOR_EACH(const WlNotAnalysed, gap, facts->not_analysed, wl_span_all(facts->not_analysed))
        if (with_gaps)
            add_file(files, unit, facts, gap->place.file);
    for (guint i = 0; i < files->len; i++)
        print_file(page, unit, rows, GPOINTER_TO_UINT(files->pdata[i]));
}

static void take_note(Seen *seen, const WlUnit *unit, const WlRows *rows)
{
    for (guint i = 0; i < rows->launches->len; i++) {
        const WlLaunchRow *launch = rows->launches->pdata[i];
        for (const WlLaunchFigures *on = launch->on; on < launch->on + rows->target_count; on++) {
            seen->upper_bounds |= on->use.threads && !on->use.registers;
            seen->inexact |= on->use.threads && !on->exact;
        }
    }
    seen->rows |= rows->kernels->len > 0 || rows->launches->len > 0;
    seen->launches |= rows->launches->len > 0;
    if (unit->target_origin == WL_TARGETS_DEFAULT)
        seen->stand_in = rows->targets[0].name;
}

static void print_key(const WlPage *page, const Seen *seen)
{
    g_autoptr(GString) key = g_string_new(
        "Shared and Dynamic are bytes per block, Local is bytes per thread, and ? is not known.");
    if (seen->launches)
        g_string_append(key, " Under each target: blocks per SM, occupancy, and what limits it.");
    if (seen->inexact)
        g_string_append(key, " A * marks a figure for the largest of several sizes.");
    if (seen->upper_bounds)
        g_string_append(
            key, " A ≤ marks an upper bound: registers may lower it, and --ptxas-log gives those.");
    if (seen->stand_in)
        g_string_append_printf(key, " No target was named, so %s is shown; see --arch.",
                               seen->stand_in);
    wl_page_remark(page, "%s", key->str);
}

void wl_print_report_tables(const WlPage *page, const WlResults *results,
                            const WlSelection *selection)
{
    Seen seen = {0};
    g_autoptr(GPtrArray) analysed = g_ptr_array_new();
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)wl_rows_free);
    for (guint i = 0; i < results->units->len; i++) {
        WlUnitResult *result = results->units->pdata[i];
        if (!result->facts)
            continue;
        WlRows *rows = wl_rows_select(result, wl_shown_targets(result->unit), selection);
        take_note(&seen, result->unit, rows);
        g_ptr_array_add(analysed, result);
        g_ptr_array_add(units, rows);
    }
    const gboolean filters = wl_selection_filters(selection);
    if (selection->sort != WL_SORT_FILE) {
        wl_print_sorted_rows(page, units, selection->sort);
    } else {
        wl_print_notable_launches(page, units);
        for (guint i = 0; i < units->len; i++)
            print_unit(page, analysed->pdata[i], units->pdata[i], !filters);
    }
    if ((filters || selection->sort != WL_SORT_FILE) && results->not_analysed)
        wl_page_remark(page, "This may leave out what lies in %s that could not be analysed.",
                       wl_count(results->not_analysed, "place").text);
    if (seen.rows)
        print_key(page, &seen);
    else if (results->failures->len == 0 && results->not_analysed == 0)
        wl_page_remark(page, "No %skernels or launches in %s.", filters ? "such " : "",
                       wl_count(results->files, "file").text);
}
