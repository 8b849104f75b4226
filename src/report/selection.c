#include "report/selection.h"

#include "base/regex.h"

static gboolean name_fits(const WlRows *rows, const WlRow *row, const WlSelection *selection)
{
    return !selection->kernel ||
           wl_regex_matches(selection->kernel, wl_facts_string(rows->facts, row->name));
}

static gboolean frame_fits(const WlKernel *kernel, const WlSelection *selection)
{
    return selection->min_local == 0 || (kernel && kernel->frame >= selection->min_local);
}

static gboolean launch_fits(const WlRows *rows, const WlLaunchRow *launch,
                            const WlSelection *selection)
{
    for (guint i = 0; i < rows->target_count; i++) {
        const WlLaunchFigures *on = &launch->on[i];
        if (wl_row_has(&launch->row, i) && frame_fits(on->kernel, selection) &&
            (selection->max_occupancy == 0 ||
             (on->use.threads &&
              wl_launch_occupancy(on, &rows->targets[i]).fraction <= selection->max_occupancy)))
            return name_fits(rows, &launch->row, selection);
    }
    return FALSE;
}

/* A kernel has an occupancy only through its launches, whose names are in the set `launched`. */
static gboolean kernel_fits(const WlRows *rows, const WlKernelRow *kernel, GHashTable *launched,
                            const WlSelection *selection)
{
    if (selection->max_occupancy > 0)
        return g_hash_table_contains(launched, GUINT_TO_POINTER(kernel->row.name));
    for (guint i = 0; i < rows->target_count; i++)
        if (frame_fits(kernel->on[i], selection))
            return name_fits(rows, &kernel->row, selection);
    return FALSE;
}

WlRows *wl_rows_select(const WlUnitResult *result, guint most_targets, const WlSelection *selection)
{
    WlRows *rows = wl_rows_new(result, most_targets);
    g_autoptr(GHashTable) launched = g_hash_table_new(NULL, NULL);
    for (guint i = rows->launches->len; i-- > 0;) {
        const WlLaunchRow *launch = rows->launches->pdata[i];
        if (launch_fits(rows, launch, selection))
            g_hash_table_add(launched, GUINT_TO_POINTER(launch->row.name));
        else
            g_ptr_array_remove_index(rows->launches, i);
    }
    for (guint i = rows->kernels->len; i-- > 0;)
        if (!kernel_fits(rows, rows->kernels->pdata[i], launched, selection))
            g_ptr_array_remove_index(rows->kernels, i);
    return rows;
}
