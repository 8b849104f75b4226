/* The layers that hold for a path, and the settings that they add up to. */
#include "project/config.h"
#include "project/context.h"
#include "project/pattern.h"

typedef struct {
    WlSettings settings;
    GPtrArray *layers, *check_macros;
} Resolved;

static void free_resolved(gpointer data)
{
    Resolved *resolved = data;
    g_ptr_array_unref(resolved->layers);
    g_ptr_array_unref(resolved->check_macros);
    g_array_unref(resolved->settings.ranges);
    g_array_unref(resolved->settings.range_lines);
    g_free(resolved);
}

/* Sets `folder` to where it stands, which for a link is not where it leads. */
static const char *find_config(WlDisk *disk, const char *path, const char **folder)
{
    *folder = wl_disk_folder(disk, NULL, path) ? path : wl_disk_parent(disk, path);
    for (; *folder; *folder = wl_disk_parent(disk, *folder)) {
        const char *file = wl_disk_file(disk, *folder, ".warplint.yaml");
        if (file || (file = wl_disk_file(disk, *folder, ".warplint.yml")))
            return file;
    }
    return NULL;
}

static void free_config(gpointer config)
{
    wl_config_free(config);
}

static const WlConfig *load_config(WlProject *project, const char *file, const char *folder,
                                   GError **error)
{
    WlLoaded *loaded = g_hash_table_lookup(project->configs, folder);
    if (!loaded) {
        loaded = wl_loaded_add(project->configs, folder, free_config);
        loaded->value =
            wl_config_load(project->disk, file, folder, project->options->rules, &loaded->error);
    }
    return wl_loaded_get(loaded, error);
}

static void choose_rules(WlCheckSettings *checks, const GPtrArray *layers, WlRuleSet advice)
{
    WlRuleSet on = 0, off = 0;
    gboolean shows_advice = FALSE;
    for (guint i = 0; i < layers->len; i++) {
        const WlOptionLayer *layer = g_ptr_array_index(layers, i);
        on |= layer->enable;
        off = (off & ~layer->enable) | layer->disable;
        if (layer->advice != WL_UNSET)
            shows_advice = layer->advice;
    }

    checks->enabled = (checks->enabled | on | (shows_advice ? advice : 0)) & ~off;
    checks->disabled = off;
    checks->promoted = on & ~off;
    checks->advice = shows_advice;
}

static void apply_layer(Resolved *resolved, const WlOptionLayer *layer, const char *path)
{
    WlSettings *settings = &resolved->settings;
    if (layer->spill_bytes != WL_UNSET)
        settings->checks.spill_bytes = layer->spill_bytes;
    if (layer->min_occupancy >= 0)
        settings->checks.min_occupancy = layer->min_occupancy;
    if (layer->fail_on != WL_UNSET)
        settings->fail_on = layer->fail_on;
    if (layer->fail_on_unchecked != WL_UNSET)
        settings->fail_on_unchecked = layer->fail_on_unchecked;
    if (layer->jobs != WL_UNSET)
        settings->jobs = layer->jobs;
    if (layer->no_cache != WL_UNSET)
        settings->no_cache = layer->no_cache;
    if (layer->format)
        settings->format = layer->format;
    if (layer->baseline)
        settings->baseline = layer->baseline;
    if (layer->ptxas_log)
        settings->ptxas_log = layer->ptxas_log;
    g_ptr_array_extend(resolved->check_macros, layer->check_macros, NULL, NULL);
    WL_FOR_EACH(const WlConfiguredRange, row, layer->ranges, wl_span_all(layer->ranges)) {
        g_array_append_vals(settings->ranges, &row->range, 1);
        g_array_append_vals(settings->range_lines, &row->line, 1);
    }
    const char *below = wl_path_below(layer->folder, path);
    settings->excluded |= wl_patterns_match(layer->exclude, below ? below : wl_path_name(path));
}

static Resolved *resolve(WlProject *project, const char *path, GError **error)
{
    const char *folder = NULL, *file = find_config(project->disk, path, &folder);
    const WlConfig *config = file ? load_config(project, file, folder, error) : NULL;
    if (file && !config)
        return NULL;

    Resolved *resolved = g_new0(Resolved, 1);
    resolved->settings = (WlSettings){.checks = project->options->rules->defaults,
                                      .ranges = g_array_new(FALSE, FALSE, sizeof(WlNamedRange)),
                                      .range_lines = g_array_new(FALSE, FALSE, sizeof(guint)),
                                      .configuration = file};
    resolved->layers = g_ptr_array_new();
    resolved->check_macros = g_ptr_array_new();
    if (config)
        wl_config_add_layers(config, path, resolved->layers);
    g_ptr_array_add(resolved->layers, project->options);
    for (guint i = 0; i < resolved->layers->len; i++)
        apply_layer(resolved, g_ptr_array_index(resolved->layers, i), path);
    choose_rules(&resolved->settings.checks, resolved->layers, project->options->rules->advice);
    g_ptr_array_add(resolved->check_macros, NULL);
    resolved->settings.checks.check_macros = (const char *const *)resolved->check_macros->pdata;
    const WlSettings *today =
        project->present ? wl_project_settings(project->present, path, NULL) : NULL;
    if (today) {
        resolved->settings.checks = today->checks;
        resolved->settings.excluded = today->excluded;
    }
    return resolved;
}

static const Resolved *look_up(WlProject *project, const char *path, GError **error)
{
    path = wl_disk_real(project->disk, NULL, path);
    WlLoaded *loaded = g_hash_table_lookup(project->settings, path);
    if (!loaded) {
        loaded = wl_loaded_add(project->settings, path, free_resolved);
        loaded->value = resolve(project, path, &loaded->error);
    }
    return wl_loaded_get(loaded, error);
}

const WlSettings *wl_project_settings(WlProject *project, const char *path, GError **error)
{
    const Resolved *resolved = look_up(project, path, error);
    return resolved ? &resolved->settings : NULL;
}

const GPtrArray *wl_project_layers(WlProject *project, const char *path, GError **error)
{
    const Resolved *resolved = look_up(project, path, error);
    return resolved ? resolved->layers : NULL;
}
