#include "project/unit.h"

WlUnit *wl_unit_new(const char *path)
{
    WlUnit *unit = g_new0(WlUnit, 1);
    unit->path = g_strdup(path);
    unit->include_folders = g_ptr_array_new_with_free_func(g_free);
    unit->system_folders = g_ptr_array_new_with_free_func(g_free);
    unit->forced_includes = g_ptr_array_new_with_free_func(g_free);
    unit->quote_folders = g_ptr_array_new_with_free_func(g_free);
    unit->macros = g_ptr_array_new_with_free_func(g_free);
    unit->use_toolkit = TRUE;
    unit->targets = g_array_new(FALSE, TRUE, sizeof(WlTarget));
    return unit;
}

void wl_unit_free(WlUnit *unit)
{
    if (!unit)
        return;
    g_free(unit->path);
    g_ptr_array_unref(unit->include_folders);
    g_ptr_array_unref(unit->system_folders);
    g_ptr_array_unref(unit->forced_includes);
    g_ptr_array_unref(unit->quote_folders);
    g_ptr_array_unref(unit->macros);
    g_free(unit->standard);
    g_array_unref(unit->targets);
    g_free(unit->target_file);
    g_free(unit);
}

int wl_unit_compare(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const WlUnit *const *)a)->path, (*(const WlUnit *const *)b)->path);
}
