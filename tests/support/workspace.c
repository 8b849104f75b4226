#include "workspace.h"

#include "text/sources.h"

#include <check.h>

WlWorkspace *wl_workspace_new(const char *name, ...)
{
    WlWorkspace *tree = g_new0(WlWorkspace, 1);
    wl_tree_enter();
    tree->folder = g_get_current_dir();
    tree->unsaved = wl_unsaved_new();
    tree->texts = g_ptr_array_new_with_free_func(g_free);
    va_list files;
    va_start(files, name);
    for (; name; name = va_arg(files, const char *))
        wl_tree_write(name, va_arg(files, const char *));
    va_end(files);
    return tree;
}

void wl_workspace_free(WlWorkspace *tree)
{
    wl_project_free(tree->project);
    wl_tree_leave();
    wl_options_clear(&tree->options);
    g_hash_table_unref(tree->unsaved);
    g_ptr_array_unref(tree->texts);
    g_free(tree->folder);
    g_free(tree);
}

WlProject *wl_workspace_open(WlWorkspace *tree)
{
    g_autoptr(GError) error = NULL;
    wl_project_free(tree->project);
    tree->project =
        wl_project_new(&tree->options, wl_rule_catalogue(), tree->cache, tree->unsaved, &error);
    ck_assert_msg(tree->project, "%s", error ? error->message : "");
    return tree->project;
}

const char *wl_workspace_relative(WlWorkspace *tree, char *text)
{
    g_autofree char *prefix = g_strconcat(tree->folder, "/", NULL);
    GString *relative = g_string_new(text);
    g_free(text);
    g_string_replace(relative, prefix, "", 0);
    g_string_replace(relative, tree->folder, ".", 0);
    char *kept = g_strstrip(g_string_free(relative, FALSE));
    g_ptr_array_add(tree->texts, kept);
    return kept;
}

static void append_all(GString *text, const char *prefix, const GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++)
        g_string_append_printf(text, "%s%s", prefix, (const char *)g_ptr_array_index(items, i));
}

const char *wl_workspace_discover(WlWorkspace *tree, const char *paths)
{
    g_auto(GStrv) list = g_strsplit(paths, "|", -1);
    g_autoptr(WlDiscovery) discovery =
        wl_project_discover(wl_workspace_open(tree), (const char *const *)list);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < discovery->units->len; i++)
        g_string_append_printf(text, " %s",
                               ((const WlUnit *)g_ptr_array_index(discovery->units, i))->path);
    append_all(text, " | failure ", discovery->failures);
    append_all(text, " | ", discovery->notes);
    return wl_workspace_relative(tree, g_string_free(text, FALSE));
}

static void append_targets(GString *text, const WlUnit *unit)
{
    for (guint i = 0; unit->target_origin != WL_TARGETS_DEFAULT && i < unit->targets->len; i++) {
        const WlTarget *target = &g_array_index(unit->targets, WlTarget, i);
        g_string_append_printf(text, " %s", target->name);
        if (target->compiled_arch != target->arch)
            g_string_append_printf(text, "/%u", target->compiled_arch);
    }
}

const char *wl_workspace_flags(WlWorkspace *tree, const char *path)
{
    g_autoptr(GError) error = NULL;
    const WlUnit *unit = wl_project_unit(wl_workspace_open(tree), path, &error);
    if (!unit)
        return wl_workspace_relative(tree, g_strdup(error->message));
    GString *text = g_string_new(unit->language == WL_LANGUAGE_CUDA ? "" : "host");
    append_all(text, " -I", unit->include_folders);
    append_all(text, " -iquote ", unit->quote_folders);
    append_all(text, " -isystem ", unit->system_folders);
    append_all(text, " -include ", unit->forced_includes);
    append_all(text, " ", unit->macros);
    if (unit->standard)
        g_string_append_printf(text, " -std=%s", unit->standard);
    if (unit->max_registers)
        g_string_append_printf(text, " -maxrregcount=%u", unit->max_registers);
    g_string_append(text, unit->relocatable ? " -rdc" : "");
    g_string_append(text, unit->device_debug ? " -G" : "");
    g_string_append(text, unit->per_thread_stream ? " per-thread" : "");
    g_string_append(text, unit->use_toolkit ? "" : " no-toolkit");
    append_targets(text, unit);
    return wl_workspace_relative(tree, g_string_free(text, FALSE));
}

const char *wl_workspace_reasons(WlWorkspace *tree, const char *path)
{
    WlProject *project = wl_workspace_open(tree);
    GString *text = g_string_new(NULL);
    append_all(text, "\n", wl_project_reasons(project, wl_project_unit(project, path, NULL)));
    return wl_workspace_relative(tree, g_string_free(text, FALSE));
}
