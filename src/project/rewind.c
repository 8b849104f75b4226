/* Compile commands are generated, so only today's exist. What the build files said then and say now
 * is read without running them, and the difference is taken back out of the command. */
#include "project/build_flags.h"

static WlUnit *hinted_unit(WlProject *project, const WlUnit *like, const char *root)
{
    root = wl_disk_intern(project->disk, root);
    g_auto(WlHint) hint = wl_project_hint(project, like, root);
    g_auto(WlBuildFlags) flags = wl_build_flags(
        project, root, like, hint.commands->len > 0 ? hint.commands->pdata[0] : NULL);
    return g_steal_pointer(&flags.unit);
}

static gboolean holds(GPtrArray *list, const char *item)
{
    return g_ptr_array_find_with_equal_func(list, item, g_str_equal, NULL);
}

static void rewind_list(GPtrArray *list, GPtrArray *then, GPtrArray *now)
{
    for (guint i = list->len; i-- > 0;)
        if (holds(now, list->pdata[i]) && !holds(then, list->pdata[i]))
            g_ptr_array_remove_index(list, i);
    for (guint i = 0; i < then->len; i++)
        if (!holds(now, then->pdata[i]) && !holds(list, then->pdata[i]))
            g_ptr_array_add(list, g_strdup(then->pdata[i]));
}

static gboolean has_target(const GArray *targets, const WlTarget *target)
{
    for (guint i = 0; i < targets->len; i++)
        if (g_str_equal(g_array_index(targets, WlTarget, i).name, target->name))
            return TRUE;
    return FALSE;
}

/* If the build files named no target then, the command's are as good a guess as any. */
static void rewind_targets(GArray *targets, const GArray *then, const GArray *now)
{
    const guint count = targets->len;
    for (guint i = count; then->len > 0 && i-- > 0;) {
        const WlTarget *target = &g_array_index(targets, WlTarget, i);
        if (has_target(now, target) && !has_target(then, target))
            g_array_remove_index(targets, i);
    }
    for (guint i = 0; count > 0 && i < then->len; i++) {
        const WlTarget *target = &g_array_index(then, WlTarget, i);
        if (!has_target(now, target) && !has_target(targets, target))
            g_array_append_vals(targets, target, 1);
    }
}

void wl_project_rewind_command(WlProject *project, WlUnit *unit, const char *root)
{
    g_autoptr(WlUnit) then = hinted_unit(project, unit, root);
    g_autoptr(WlUnit) now = hinted_unit(project->present, unit, root);
    rewind_list(unit->macros, then->macros, now->macros);
    rewind_list(unit->include_folders, then->include_folders, now->include_folders);
    rewind_list(unit->forced_includes, then->forced_includes, now->forced_includes);
    rewind_targets(unit->targets, then->targets, now->targets);
    if (then->max_registers != now->max_registers)
        unit->max_registers = then->max_registers;
    if (then->relocatable != now->relocatable)
        unit->relocatable = then->relocatable;
    if (then->per_thread_stream != now->per_thread_stream)
        unit->per_thread_stream = then->per_thread_stream;
}
