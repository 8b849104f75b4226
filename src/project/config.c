#include "project/config.h"

#include "base/paths.h"
#include "base/regex.h"
#include "base/yaml.h"
#include "project/pattern.h"

#define VERSION 1

typedef struct {
    GPtrArray *paths;
    WlOptionLayer *layer;
} Override;

struct WlConfig {
    WlOptionLayer *base;
    GArray *overrides;
};

static gboolean set_value(WlOptionLayer *layer, WlDisk *disk, const WlKey *key, const char *name,
                          const WlYamlNode *node, GError **error)
{
    if (!wl_yaml_expect(node, WL_YAML_SCALAR, name, error))
        return FALSE;
    const char *text = node->text;
    if (wl_key_shape(key) == WL_KEY_SWITCH) {
        gboolean on = FALSE;
        if (!wl_yaml_boolean(node, name, &on, error))
            return FALSE;
        text = on ? "true" : "false";
    }
    g_autoptr(GError) cause = NULL;
    return wl_layer_set(layer, disk, key, text, &cause) ||
           wl_yaml_fail(node, error, "%s", cause->message);
}

static gboolean set_values(WlOptionLayer *layer, WlDisk *disk, const WlKey *key, const char *name,
                           const WlYamlNode *node, GError **error)
{
    /* A key whose values are all commented out. */
    if (node->kind == WL_YAML_SCALAR && !*node->text)
        return TRUE;
    if (node->kind != WL_YAML_LIST || wl_key_shape(key) != WL_KEY_LIST)
        return set_value(layer, disk, key, name, node, error);
    for (guint i = 0; i < node->count; i++)
        if (!set_value(layer, disk, key, name, node->values[i], error))
            return FALSE;
    return TRUE;
}

/* Digits may be grouped as `warplint limits` prints them, or as C++ and Python write them. */
static gboolean read_bound(const WlRegexSearch *match, guint group, gint64 *bound)
{
    g_autofree char *written = wl_regex_text(match, group);
    g_autofree char *digits = wl_regex_replace("[,_']", written, "");
    return g_ascii_string_to_signed(digits, 10, G_MININT64, G_MAXINT64, bound, NULL);
}

static gboolean read_range(WlOptionLayer *layer, const WlYamlNode *name, const WlYamlNode *value,
                           GError **error)
{
    WlConfiguredRange row = {.line = name->line};
    if (g_strlcpy(row.range.pattern, name->text, sizeof row.range.pattern) >=
        sizeof row.range.pattern)
        return wl_yaml_fail(name, error, "the name of a range may have %zu characters at most",
                            sizeof row.range.pattern - 1);
    g_autoptr(WlRegexSearch) match =
        value->text
            ? wl_regex_first("^(-?\\d[\\d,_']*)\\s*\\.\\.\\s*(-?\\d[\\d,_']*)$", value->text)
            : NULL;
    if (!match || !read_bound(match, 1, &row.range.min) || !read_bound(match, 2, &row.range.max) ||
        row.range.min > row.range.max)
        return wl_yaml_fail(
            value, error, "the range of '%s' must be LOWEST..HIGHEST, such as 1..4096", name->text);
    g_array_append_val(layer->ranges, row);
    return TRUE;
}

static gboolean read_ranges(WlOptionLayer *layer, const WlYamlNode *map, GError **error)
{
    if (!map || (map->kind == WL_YAML_SCALAR && !*map->text))
        return TRUE;
    gboolean is_valid = wl_yaml_expect(map, WL_YAML_MAP, "ranges", error);
    for (guint i = 0; is_valid && i < map->count; i++)
        is_valid = read_range(layer, map->keys[i], map->values[i], error);
    return is_valid;
}

static gboolean read_layer(WlOptionLayer *layer, WlDisk *disk, const WlYamlNode *map,
                           gboolean is_override, GError **error)
{
    static const char *const file_keys[] = {"version", "overrides", "ranges", NULL};
    static const char *const override_keys[] = {"paths", "ranges", NULL};
    const char *const *own_keys = is_override ? override_keys : file_keys;
    for (guint i = 0; i < map->count; i++) {
        const char *name = map->keys[i]->text;
        if (g_strv_contains(own_keys, name))
            continue;
        g_autoptr(GError) cause = NULL;
        const WlKey *key = wl_key_find(name, own_keys, &cause);
        if (!key)
            return wl_yaml_fail(map->keys[i], error, "%s", cause->message);
        if (is_override && wl_key_is_global(key))
            return wl_yaml_fail(map->keys[i], error,
                                "%s cannot differ by path; move it to the top level", name);
        if (!set_values(layer, disk, key, name, map->values[i], error))
            return FALSE;
    }
    return read_ranges(layer, wl_yaml_get(map, "ranges"), error);
}

static gboolean read_override(WlConfig *config, WlDisk *disk, const WlYamlNode *map, GError **error)
{
    const Override override = {g_ptr_array_new_with_free_func(g_free),
                               wl_layer_new(config->base->folder, config->base->rules)};
    g_array_append_val(config->overrides, override);
    if (!wl_yaml_expect(map, WL_YAML_MAP, "an override", error) ||
        !read_layer(override.layer, disk, map, TRUE, error))
        return FALSE;
    const WlYamlNode *paths = wl_yaml_get(map, "paths");
    if (!paths)
        return wl_yaml_fail(map, error, "an override needs paths: the files that it holds for");
    g_auto(GStrv) patterns = wl_yaml_strings(paths, "paths", error);
    for (char **pattern = patterns; pattern && *pattern; pattern++)
        g_ptr_array_add(override.paths, g_strdup(*pattern));
    return patterns != NULL;
}

static gboolean read_overrides(WlConfig *config, WlDisk *disk, const WlYamlNode *list,
                               GError **error)
{
    if (!list || (list->kind == WL_YAML_SCALAR && !*list->text))
        return TRUE;
    if (!wl_yaml_expect(list, WL_YAML_LIST, "overrides", error))
        return FALSE;
    for (guint i = 0; i < list->count; i++)
        if (!read_override(config, disk, list->values[i], error))
            return FALSE;
    return TRUE;
}

static gboolean check_version(const WlYamlNode *node, GError **error)
{
    gint64 version = VERSION;
    if (node && !wl_yaml_integer(node, "version", 1, G_MAXINT, &version, error))
        return FALSE;
    return version == VERSION ||
           wl_yaml_fail(node, error, "version %s needs a newer warplint; this one reads version %d",
                        node->text, VERSION);
}

static void clear_override(gpointer data)
{
    const Override *override = data;
    g_ptr_array_unref(override->paths);
    wl_layer_free(override->layer);
}

WlConfig *wl_config_load(WlDisk *disk, const char *path, const char *folder,
                         const WlRuleCatalogue *rules, GError **error)
{
    WlConfig *config = g_new0(WlConfig, 1);
    config->base = wl_layer_new(folder, rules);
    config->overrides = g_array_new(FALSE, FALSE, sizeof(Override));
    g_array_set_clear_func(config->overrides, clear_override);

    g_autoptr(WlYaml) yaml = wl_yaml_load(disk, wl_disk_display(disk, path), error);
    if (!yaml || !wl_yaml_expect(yaml->root, WL_YAML_MAP, "the configuration", error) ||
        !check_version(wl_yaml_get(yaml->root, "version"), error) ||
        !read_layer(config->base, disk, yaml->root, FALSE, error) ||
        !read_overrides(config, disk, wl_yaml_get(yaml->root, "overrides"), error)) {
        wl_config_free(config);
        return NULL;
    }
    return config;
}

void wl_config_free(WlConfig *config)
{
    wl_layer_free(config->base);
    g_array_unref(config->overrides);
    g_free(config);
}

void wl_config_add_layers(const WlConfig *config, const char *path, GPtrArray *layers)
{
    g_ptr_array_add(layers, config->base);
    for (guint i = 0; i < config->overrides->len; i++) {
        const Override *override = &g_array_index(config->overrides, Override, i);
        if (wl_patterns_match(override->paths, wl_path_below(config->base->folder, path)))
            g_ptr_array_add(layers, override->layer);
    }
}
