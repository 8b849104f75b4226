/* One table over all files, with each launch on the target where it does worst. */
#include "base/paths.h"
#include "report/calculator.h"
#include "report/report.h"

#include <math.h>

enum {
    MOST_NOTABLE = 10,
    NOTABLE_FRAME = 64,
};

#define NOTABLE_OCCUPANCY 0.5

/* A launch, or a kernel that has none. */
typedef struct {
    char *place; /* `FILE:LINE` */
    const char *name;
    const WlTarget *target;
    const WlKernel *kernel;        /* may be NULL */
    const WlLaunchFigures *launch; /* may be NULL */
    double score;                  /* the highest comes first */
} Entry;

typedef double Scorer(const Entry *entry);

static gboolean has_occupancy(const Entry *entry)
{
    return entry->launch && entry->launch->use.threads;
}

static WlOccupancy occupancy_of(const Entry *entry)
{
    return wl_launch_occupancy(entry->launch, entry->target);
}

static double by_occupancy(const Entry *entry)
{
    return has_occupancy(entry) ? 1 - occupancy_of(entry).fraction : -1;
}

/* With the most dynamic bytes that are known. */
static gint64 shared_bytes(const Entry *entry)
{
    if (has_occupancy(entry))
        return entry->launch->use.shared;
    const WlRange dynamic = entry->launch ? entry->launch->dynamic_shared : (WlRange){0, 0};
    if (!entry->kernel || entry->kernel->static_shared < 0 || dynamic.max > G_MAXUINT32)
        return WL_UNKNOWN;
    return entry->kernel->static_shared + MAX(dynamic.max, 0);
}

static double by_shared(const Entry *entry)
{
    return (double)shared_bytes(entry);
}

static double by_local(const Entry *entry)
{
    return entry->kernel ? (double)entry->kernel->frame : WL_UNKNOWN;
}

static double by_registers(const Entry *entry)
{
    return entry->kernel ? entry->kernel->registers : WL_UNKNOWN;
}

/* A launch that cannot run comes first. Lost occupancy counts in per cent, and a frame as 10 for
 * each doubling. A small grid is often meant, so it counts less, and not at all for one thread. */
static double by_interest(const Entry *entry)
{
    if (!entry->launch)
        return 0;
    const double frame = by_local(entry) >= NOTABLE_FRAME ? 10 * log2(by_local(entry)) : 0;
    if (!has_occupancy(entry) || occupancy_of(entry).fraction > NOTABLE_OCCUPANCY)
        return frame;
    const WlOccupancy occupancy = occupancy_of(entry);
    if (occupancy.blocks_per_sm == 0)
        return G_MAXDOUBLE;
    const double weight = occupancy.limited_by != WL_LIMITED_BY_GRID ? 100
                          : entry->launch->use.threads > 1           ? 30
                                                                     : 0;
    return frame + weight * (1 - occupancy.fraction);
}

static void clear_entry(gpointer entry)
{
    g_free(((Entry *)entry)->place);
}

static void add_row(GArray *entries, const WlRows *rows, const WlRow *row, gboolean is_launch,
                    Scorer *score)
{
    Entry worst = {.score = -G_MAXDOUBLE};
    for (guint i = 0; i < rows->target_count; i++) {
        if (!wl_row_has(row, i))
            continue;
        Entry entry = {.name = wl_facts_string(rows->facts, row->name),
                       .target = &rows->targets[i]};
        entry.launch = is_launch ? &((const WlLaunchRow *)row)->on[i] : NULL;
        entry.kernel = is_launch ? entry.launch->kernel : ((const WlKernelRow *)row)->on[i];
        entry.score = score(&entry);
        if (entry.score > worst.score)
            worst = entry;
    }
    g_autofree char *file = wl_display_path(wl_facts_string(rows->facts, row->place.file));
    worst.place = g_strdup_printf("%s:%u", file, row->place.line);
    g_array_append_val(entries, worst);
}

static int highest_first(gconstpointer first, gconstpointer second)
{
    const Entry *a = first, *b = second;
    return (a->score < b->score) - (a->score > b->score);
}

/* `units` holds WlRows. */
static GArray *rank(const GPtrArray *units, Scorer *score)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    g_autoptr(GHashTable) launched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < units->len; i++) {
        const WlRows *rows = units->pdata[i];
        g_hash_table_remove_all(launched);
        for (guint n = 0; n < rows->launches->len; n++) {
            const WlRow *row = rows->launches->pdata[n];
            g_hash_table_add(launched, GUINT_TO_POINTER(row->name));
            add_row(entries, rows, row, TRUE, score);
        }
        for (guint n = 0; n < rows->kernels->len; n++) {
            const WlRow *row = rows->kernels->pdata[n];
            if (!g_hash_table_contains(launched, GUINT_TO_POINTER(row->name)))
                add_row(entries, rows, row, FALSE, score);
        }
    }
    g_array_sort(entries, highest_first);
    return entries;
}

typedef enum {
    KERNEL,
    PLACE,
    BLOCK,
    GRID,
    SHARED,
    LOCAL,
    REGISTERS,
    TARGET,
    OCCUPANCY,
    COLUMN_COUNT,
} Column;

static void add_cell(WlTable *table, Column column, const Entry *entry)
{
    const WlLaunchFigures *launch = entry->launch;
    const WlFigure none = {"-"};
    const WlFigure figures[COLUMN_COUNT] = {
        [BLOCK] = launch ? wl_shape_figure(launch->block, launch->threads) : none,
        [GRID] = launch ? wl_shape_figure(launch->grid, launch->blocks) : none,
        [SHARED] = wl_size_figure(shared_bytes(entry)),
        [LOCAL] = wl_size_figure((gint64)by_local(entry)),
        [REGISTERS] = wl_size_figure((gint64)by_registers(entry)),
        [OCCUPANCY] = launch ? wl_launch_occupancy_figure(launch, entry->target) : (WlFigure){" -"},
    };
    const char *const texts[COLUMN_COUNT] = {[KERNEL] = *entry->name ? entry->name : "?",
                                             [PLACE] = entry->place,
                                             [TARGET] = entry->target->name};
    wl_table_cell(table,
                  column == OCCUPANCY && has_occupancy(entry)
                      ? wl_occupancy_style(occupancy_of(entry))
                      : WL_STYLE_PLAIN,
                  texts[column] ? texts[column] : figures[column].text);
}

/* `shown` holds Entries. */
static void print_entries(const WlPage *page, const GPtrArray *shown)
{
    static const char *const titles[COLUMN_COUNT] = {
        "Kernel", "Place", "Block", "Grid", "Shared", "Local", "Registers", "Target", "Occupancy"};
    gboolean any_registers = FALSE;
    for (guint i = 0; i < shown->len; i++)
        any_registers |= by_registers(shown->pdata[i]) >= 0;
    g_autoptr(WlTable) table = wl_table_new(1);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (column == REGISTERS && !any_registers)
            continue;
        const gboolean is_number = column >= BLOCK && column <= REGISTERS;
        wl_table_column(table, titles[column], is_number ? WL_ALIGN_RIGHT : WL_ALIGN_LEFT);
        for (guint i = 0; i < shown->len; i++)
            add_cell(table, column, shown->pdata[i]);
    }
    wl_page_table(page, table);
}

void wl_print_notable_launches(const WlPage *page, const GPtrArray *units)
{
    g_autoptr(GArray) entries = rank(units, by_interest);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    WL_FOR_EACH(Entry, entry, entries, wl_span_all(entries))
        if (entry->score > 0 && shown->len < MOST_NOTABLE && g_hash_table_add(places, entry->place))
            g_ptr_array_add(shown, entry);
    if (shown->len == 0)
        return;
    wl_page_heading(page, "Most worth a look");
    print_entries(page, shown);
}

void wl_print_sorted_rows(const WlPage *page, const GPtrArray *units, WlSortKey key)
{
    static Scorer *const scorers[] = {
        [WL_SORT_OCCUPANCY] = by_occupancy,
        [WL_SORT_SHARED] = by_shared,
        [WL_SORT_LOCAL] = by_local,
        [WL_SORT_REGISTERS] = by_registers,
    };
    g_autoptr(GArray) entries = rank(units, scorers[key]);
    /* A header's launch is listed once, however many units include it. */
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    WL_FOR_EACH(Entry, entry, entries, wl_span_all(entries))
        if (g_hash_table_add(seen, g_strjoin("\n", entry->place, entry->name, NULL)))
            g_ptr_array_add(shown, entry);
    print_entries(page, shown);
}
