#include "hardware/catalogue.h"

#include "base/embedded.h"

#include <math.h>

extern const WlEmbedded wl_hardware_tables;

#define LIMIT(column, title, least) {#column, title, offsetof(WlTarget, column), least}

static const WlLimit limits[] = {
    LIMIT(max_threads_per_block, "Threads per block", 1),
    {"block_x", "Block x", offsetof(WlTarget, block[0]), 1},
    {"block_y", "Block y", offsetof(WlTarget, block[1]), 1},
    {"block_z", "Block z", offsetof(WlTarget, block[2]), 1},
    {"grid_x", "Grid x", offsetof(WlTarget, grid[0]), 1},
    {"grid_y", "Grid y", offsetof(WlTarget, grid[1]), 1},
    {"grid_z", "Grid z", offsetof(WlTarget, grid[2]), 1},
    LIMIT(warps_per_sm, "Warps per SM", 1),
    LIMIT(blocks_per_sm, "Blocks per SM", 1),
    LIMIT(regs_per_sm, "Registers per SM", 1),
    LIMIT(regs_per_block, "Registers per block", 1),
    LIMIT(regs_per_thread, "Registers per thread", 1),
    LIMIT(reg_alloc_unit, "Register allocation unit", 1),
    LIMIT(warp_alloc_granularity, "Warp allocation unit", 1),
    LIMIT(smem_per_sm, "Shared bytes per SM", 0),
    LIMIT(smem_per_block_static, "Shared bytes per block", 0),
    LIMIT(smem_per_block_optin, "Shared bytes per block, with an opt-in", 0),
    LIMIT(smem_per_block_static_a_target, "Static shared bytes on an `a` target", 0),
    LIMIT(smem_reserved_per_block, "Shared bytes reserved per block", 0),
    LIMIT(smem_alloc_unit, "Shared allocation unit", 1),
    LIMIT(local_per_thread, "Local bytes per thread", 0),
    LIMIT(constant_bytes, "Constant bytes", 0),
    LIMIT(param_bytes, "Parameter bytes", 0),
    LIMIT(cluster_portable, "Blocks per cluster", 0),
    LIMIT(cluster_nonportable, "Blocks per non-portable cluster", 0),
    LIMIT(concurrent_kernels, "Concurrent kernels", 0),
};

const WlLimit *wl_limits(guint *count)
{
    *count = G_N_ELEMENTS(limits);
    return limits;
}

gint64 wl_limit_get(const WlLimit *limit, const WlTarget *target)
{
    return G_STRUCT_MEMBER(gint64, target, limit->offset);
}

void wl_limit_set(const WlLimit *limit, WlTarget *target, gint64 value)
{
    G_STRUCT_MEMBER(gint64, target, limit->offset) = value;
}

void wl_target_rename(WlTarget *target, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    memset(target->name, 0, sizeof target->name);
    g_vsnprintf(target->name, sizeof target->name, format, arguments);
    va_end(arguments);
}

typedef struct {
    GStrv columns, cells;
} Row;

static const char *cell(Row row, const char *column)
{
    guint i = 0;
    while (row.columns[i] && strcmp(row.columns[i], column) != 0)
        i++;
    g_assert(row.columns[i]);
    return row.cells[i];
}

/* `-` and `?` read as 0. */
static gint64 number(Row row, const char *column)
{
    return g_ascii_strtoll(cell(row, column), NULL, 10);
}

static guint32 arch_of(Row row)
{
    return lround(g_ascii_strtod(cell(row, "cc"), NULL) * 100);
}

static GArray *load_table(const char *name, gsize row_size, void (*fill)(gpointer, Row))
{
    GArray *table = g_array_new(FALSE, TRUE, row_size);
    g_auto(GStrv) lines = g_strsplit(wl_embedded_find(&wl_hardware_tables, name)->text, "\n", -1);
    g_auto(GStrv) columns = g_strsplit(lines[0], "\t", -1);
    for (guint i = 1; lines[i] && *lines[i]; i++) {
        g_auto(GStrv) cells = g_strsplit(lines[i], "\t", -1);
        g_assert(g_strv_length(cells) == g_strv_length(columns));
        g_array_set_size(table, i);
        fill(table->data + (i - 1) * row_size, (Row){columns, cells});
    }
    return table;
}

static void fill_capability(gpointer data, Row row)
{
    WlCapability *capability = data;
    WlTarget *target = &capability->target;
    capability->family = g_intern_string(cell(row, "family"));
    target->arch = target->compiled_arch = arch_of(row);
    wl_target_rename(target, "sm_%u", target->arch / 10);
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++)
        wl_limit_set(&limits[i], target, number(row, limits[i].name));
    target->regs_allocated_per_block = strcmp(cell(row, "reg_alloc_granularity"), "block") == 0;
}

static void fill_gpu(gpointer data, Row row)
{
    WlGpu *gpu = data;
    gpu->title = g_intern_string(cell(row, "name"));
    gpu->target = wl_capability_find(arch_of(row))->target;
    gpu->target.sms = number(row, "sms");
    wl_target_rename(&gpu->target, "%s", cell(row, "id"));
}

const WlCapability *wl_capabilities(guint *count)
{
    static GArray *table;
    if (g_once_init_enter(&table))
        g_once_init_leave(&table,
                          load_table("capabilities.tsv", sizeof(WlCapability), fill_capability));
    *count = table->len;
    return (const WlCapability *)table->data;
}

const WlGpu *wl_gpus(guint *count)
{
    static GArray *table;
    if (g_once_init_enter(&table))
        g_once_init_leave(&table, load_table("gpus.tsv", sizeof(WlGpu), fill_gpu));
    *count = table->len;
    return (const WlGpu *)table->data;
}

const WlCapability *wl_capability_find(guint32 arch)
{
    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    for (guint i = 0; i < count; i++) {
        if (capabilities[i].target.arch == arch)
            return &capabilities[i];
    }
    return NULL;
}
