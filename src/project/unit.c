#include "project/unit.h"

#include "project/flags.h"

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

static gpointer copy_string(gconstpointer text, gpointer data G_GNUC_UNUSED)
{
    return g_strdup(text);
}

WlUnit *wl_unit_copy(const WlUnit *unit)
{
    WlUnit *copy = g_memdup2(unit, sizeof *unit);
    char **strings[] = {&copy->path, &copy->standard, &copy->variant, &copy->target_file};
    for (guint i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = g_strdup(*strings[i]);
    GPtrArray **lists[] = {&copy->include_folders, &copy->system_folders, &copy->forced_includes,
                           &copy->quote_folders, &copy->macros};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_ptr_array_copy(*lists[i], copy_string, NULL);
    copy->generated = unit->generated ? g_hash_table_ref(unit->generated) : NULL;
    copy->targets = g_array_copy(unit->targets);
    return copy;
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
    g_free(unit->variant);
    g_clear_pointer(&unit->generated, g_hash_table_unref);
    g_array_unref(unit->targets);
    g_free(unit->target_file);
    g_free(unit);
}

void wl_unit_set_targets(WlUnit *unit, const GArray *targets, WlTargetOrigin origin,
                         const char *file)
{
    if (targets != unit->targets)
        g_array_append_vals(g_array_set_size(unit->targets, 0), targets->data, targets->len);
    unit->target_origin = origin;
    g_free(unit->target_file);
    unit->target_file = g_strdup(file);
}

void wl_unit_merge_target(GArray *targets, const WlTarget *target)
{
    for (guint i = 0; i < targets->len; i++)
        if (g_str_equal(g_array_index(targets, WlTarget, i).name, target->name))
            return;
    wl_targets_add(targets, target, NULL);
}

gboolean wl_unit_sets_macro(const WlUnit *unit, const char *text)
{
    for (guint i = 0; i < unit->macros->len; i++)
        if (wl_flag_names_macro(unit->macros->pdata[i], text))
            return TRUE;
    return FALSE;
}

int wl_unit_compare(gconstpointer a, gconstpointer b)
{
    const WlUnit *first = *(const WlUnit *const *)a, *second = *(const WlUnit *const *)b;
    const int order = strcmp(first->path, second->path);
    return order ? order : g_strcmp0(first->variant, second->variant);
}
