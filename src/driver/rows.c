#include "driver/rows.h"

#include "rules/core/usage.h"

static const WlRange anything = {-WL_UNBOUNDED, WL_UNBOUNDED};

typedef struct {
    WlPlace place;
    WlString name, symbol;
} Key;

typedef struct {
    WlRows *rows;
    GHashTable *found; /* from the GBytes of a Key to its row */
} Builder;

static gpointer row_for(Builder *builder, GPtrArray *rows, Key key, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(&key, sizeof key);
    WlRow *row = g_hash_table_lookup(builder->found, bytes);
    if (!row) {
        row = g_malloc0(size);
        *row = (WlRow){.place = key.place, .name = key.name};
        g_ptr_array_add(rows, row);
        g_hash_table_insert(builder->found, g_bytes_ref(bytes), row);
    }
    return row;
}

static void add_kernel(Builder *builder, const WlKernel *kernel)
{
    const guint count = builder->rows->target_count;
    for (guint target = 0; target < count; target++) {
        if (!(kernel->targets >> target & 1))
            continue;
        WlKernelRow *row = row_for(builder, builder->rows->kernels,
                                   (Key){kernel->place, kernel->name, kernel->symbol},
                                   sizeof *row + count * sizeof *row->on);
        row->row.targets |= (WlTargetSet)1 << target;
        row->on[target] = kernel;
    }
}

static WlLaunchFigures figures_of(const WlFacts *facts, const WlCase *way, const WlTarget *target)
{
    const WlKernel *kernel = wl_facts_kernel(facts, way->kernel);
    WlLaunchFigures figures = {
        .threads = way->threads.range,
        .blocks = way->blocks,
        .dynamic_shared = way->dynamic_shared.range,
        .kernel = kernel,
        .was_run = (way->flags & WL_CASE_KERNEL_RUN) != 0,
    };
    for (guint axis = 0; axis < 3; axis++) {
        figures.block[axis] = way->block[axis].range;
        figures.grid[axis] = way->grid[axis].range;
    }
    const WlRange threads = figures.threads, bytes = figures.dynamic_shared;
    if (!kernel || kernel->static_shared < 0 || threads.max < 1 || bytes.max < 0 ||
        bytes.max > G_MAXUINT32)
        return figures;

    const gint64 fixed = wl_likely_fixed_shared(kernel, target);
    const WlBlockUse largest = {threads.max, MAX(kernel->registers, 0), fixed + bytes.max};
    const WlBlockUse smallest = {MAX(threads.min, 1), largest.registers, fixed + MAX(bytes.min, 0)};
    const WlOccupancy at_largest = wl_occupancy(target, largest);
    const WlOccupancy at_smallest = wl_occupancy(target, smallest);
    figures.exact = at_largest.blocks_per_sm == at_smallest.blocks_per_sm &&
                    at_largest.warps_per_sm == at_smallest.warps_per_sm;
    if (figures.exact || at_largest.blocks_per_sm > 0)
        figures.use = largest;
    return figures;
}

void wl_range_widen(WlRange *range, WlRange other)
{
    *range = (WlRange){MIN(range->min, other.min), MAX(range->max, other.max)};
}

static void join(WlLaunchFigures *joined, const WlLaunchFigures *other, const WlTarget *target)
{
    wl_range_widen(&joined->threads, other->threads);
    wl_range_widen(&joined->blocks, other->blocks);
    wl_range_widen(&joined->dynamic_shared, other->dynamic_shared);
    for (guint axis = 0; axis < 3; axis++) {
        wl_range_widen(&joined->block[axis], other->block[axis]);
        wl_range_widen(&joined->grid[axis], other->grid[axis]);
    }
    joined->was_run |= other->was_run;
    joined->exact = joined->exact && other->exact;
    if (joined->use.threads &&
        (!other->use.threads || wl_occupancy(target, other->use).warps_per_sm <
                                    wl_occupancy(target, joined->use).warps_per_sm))
        joined->use = other->use;
}

static void add_figures(Builder *builder, Key key, guint target, const WlLaunchFigures *figures)
{
    const WlRows *rows = builder->rows;
    WlLaunchRow *row =
        row_for(builder, rows->launches, key, sizeof *row + rows->target_count * sizeof *row->on);
    if (wl_row_has(&row->row, target))
        join(&row->on[target], figures, &rows->targets[target]);
    else
        row->on[target] = *figures;
    row->row.targets |= (WlTargetSet)1 << target;
}

static void add_launch(Builder *builder, const WlLaunch *launch)
{
    const WlRows *rows = builder->rows;
    gboolean listed = FALSE;
    WL_FOR_EACH(const WlCase, way, rows->facts->cases, launch->cases) {
        for (guint target = 0; target < rows->target_count; target++) {
            if (way->flags & (WL_CASE_SAMPLE | WL_CASE_GENERALISED) ||
                !(way->targets >> target & 1))
                continue;
            const WlLaunchFigures figures = figures_of(rows->facts, way, &rows->targets[target]);
            add_figures(builder, (Key){launch->written, way->kernel_name, 0}, target, &figures);
            listed = TRUE;
        }
    }
    const WlLaunchFigures unknown = {
        .threads = anything,
        .blocks = anything,
        .dynamic_shared = anything,
        .block = {anything, anything, anything},
        .grid = {anything, anything, anything},
    };
    for (guint target = 0; !listed && target < rows->target_count; target++)
        add_figures(builder, (Key){launch->written, launch->kernel.text, 0}, target, &unknown);
}

static gint compare_rows(gconstpointer first, gconstpointer second, gpointer facts)
{
    const WlRow *a = *(WlRow *const *)first, *b = *(WlRow *const *)second;
    if (a->place.file != b->place.file)
        return strcmp(wl_facts_string(facts, a->place.file), wl_facts_string(facts, b->place.file));
    if (a->place.line != b->place.line)
        return a->place.line < b->place.line ? -1 : 1;
    if (a->place.column != b->place.column)
        return a->place.column < b->place.column ? -1 : 1;
    return strverscmp(wl_facts_string(facts, a->name), wl_facts_string(facts, b->name));
}

WlRows *wl_rows_new(const WlUnitResult *result, guint most_targets)
{
    const WlFacts *facts = result->facts;
    WlRows *rows = g_new(WlRows, 1);
    *rows = (WlRows){
        .facts = facts,
        .targets = (const WlTarget *)result->unit->targets->data,
        .target_count = MIN(result->target_count, most_targets),
        .kernels = g_ptr_array_new_with_free_func(g_free),
        .launches = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GHashTable) found =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Builder builder = {rows, found};
    WL_FOR_EACH(const WlKernel, kernel, facts->kernels, wl_span_all(facts->kernels)) {
        if (!(kernel->flags & (WL_KERNEL_FOREIGN | WL_KERNEL_PATTERN)))
            add_kernel(&builder, kernel);
    }
    g_hash_table_remove_all(found);
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches))
        add_launch(&builder, launch);
    g_ptr_array_sort_with_data(rows->kernels, compare_rows, result->facts);
    g_ptr_array_sort_with_data(rows->launches, compare_rows, result->facts);
    return rows;
}

void wl_rows_free(WlRows *rows)
{
    if (!rows)
        return;
    g_ptr_array_unref(rows->kernels);
    g_ptr_array_unref(rows->launches);
    g_free(rows);
}
