#include "ir/ir.h"

static WlModule *module_without_rows(void)
{
    static const gsize row_sizes[] = {
        sizeof(WlType), sizeof(WlField), sizeof(WlVariable), sizeof(WlFunction),
        sizeof(WlNode), sizeof(guint32), sizeof(WlGap),
    };
    WlModule *module = g_new0(WlModule, 1);
    G_STATIC_ASSERT(G_N_ELEMENTS(row_sizes) == G_N_ELEMENTS(module->arrays));
    wl_tables_init(&module->tables, module->arrays, row_sizes, G_N_ELEMENTS(row_sizes));
    return module;
}

WlModule *wl_module_new(void)
{
    WlModule *module = module_without_rows();
    g_array_set_size(module->types, 1);
    g_array_set_size(module->variables, 1);
    g_array_set_size(module->functions, 1);
    g_array_set_size(module->nodes, 1);
    return module;
}

WlModule *wl_module_load(GBytes *bytes)
{
    g_autoptr(WlModule) module = module_without_rows();
    return wl_tables_load(&module->tables, bytes) ? g_steal_pointer(&module) : NULL;
}

void wl_module_free(WlModule *module)
{
    if (!module)
        return;
    wl_tables_clear(&module->tables);
    g_free(module);
}
