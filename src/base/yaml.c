#include "base/yaml.h"

#include "base/error.h"
#include "base/files.h"

#include <yaml.h>

enum {
    MAX_DEPTH = 32,
    MAX_MEBIBYTES = 32,
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    WlYaml *yaml;
    GHashTable *anchors;
    GError **error;
} Loader;

static void free_node(gpointer data)
{
    WlYamlNode *node = data;
    g_free(node->text);
    g_free(node->values);
    g_free(node->keys);
    g_free(node);
}

void wl_yaml_free(WlYaml *yaml)
{
    if (!yaml)
        return;
    g_ptr_array_unref(yaml->nodes);
    g_free(yaml->file);
    g_free(yaml);
}

gboolean wl_yaml_fail(const WlYamlNode *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "%s:%u: %s", node->file, node->line, cause);
    return FALSE;
}

static WlYamlNode *new_node(Loader *loader, WlYamlKind kind)
{
    WlYamlNode *node = g_new0(WlYamlNode, 1);
    node->kind = kind;
    node->file = loader->yaml->file;
    node->line = loader->event.start_mark.line + 1;
    g_ptr_array_add(loader->yaml->nodes, node);
    return node;
}

static gboolean advance(Loader *loader)
{
    yaml_event_delete(&loader->event);
    if (yaml_parser_parse(&loader->parser, &loader->event))
        return TRUE;
    const yaml_parser_t *parser = &loader->parser;
    const WlYamlNode where = {.file = loader->yaml->file, .line = parser->problem_mark.line + 1};
    return wl_yaml_fail(&where, loader->error, "not valid YAML: %s%s%s", parser->problem,
                        parser->context ? " " : "", parser->context ? parser->context : "");
}

static const WlYamlNode *load_node(Loader *loader, guint depth);

static gboolean check_keys(const WlYamlNode *map, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < map->count; i++) {
        const WlYamlNode *key = map->keys[i];
        if (!wl_yaml_expect(key, WL_YAML_SCALAR, "a key", error))
            return FALSE;
        if (!g_hash_table_add(seen, key->text))
            return wl_yaml_fail(key, error, "%s is given twice", key->text);
    }
    return TRUE;
}

static WlYamlNode *load_collection(Loader *loader, WlYamlKind kind, guint depth)
{
    WlYamlNode *node = new_node(loader, kind);
    if (depth == MAX_DEPTH) {
        wl_yaml_fail(node, loader->error, "nested more than %d deep", MAX_DEPTH);
        return NULL;
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (;;) {
        if (!advance(loader))
            return NULL;
        if (loader->event.type == YAML_SEQUENCE_END_EVENT ||
            loader->event.type == YAML_MAPPING_END_EVENT)
            break;
        const WlYamlNode *child = load_node(loader, depth + 1);
        if (!child)
            return NULL;
        const gboolean is_key = kind == WL_YAML_MAP && keys->len == values->len;
        g_ptr_array_add(is_key ? keys : values, (gpointer)child);
    }
    node->count = values->len;
    node->keys = (const WlYamlNode **)g_ptr_array_steal(keys, NULL);
    node->values = (const WlYamlNode **)g_ptr_array_steal(values, NULL);
    return kind == WL_YAML_LIST || check_keys(node, loader->error) ? node : NULL;
}

static const WlYamlNode *load_alias(Loader *loader)
{
    const char *name = (const char *)loader->event.data.alias.anchor;
    const WlYamlNode *node = g_hash_table_lookup(loader->anchors, name);
    if (!node)
        wl_yaml_fail(new_node(loader, WL_YAML_SCALAR), loader->error,
                     "*%s names no anchor; put text that starts with * in quotes", name);
    return node;
}

static const WlYamlNode *load_node(Loader *loader, guint depth)
{
    const yaml_event_t *event = &loader->event;
    g_autofree char *anchor = NULL;
    WlYamlNode *node = NULL;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        node = new_node(loader, WL_YAML_SCALAR);
        node->text = g_strdup((const char *)event->data.scalar.value);
        break;
    case YAML_SEQUENCE_START_EVENT:
        anchor = g_strdup((const char *)event->data.sequence_start.anchor);
        node = load_collection(loader, WL_YAML_LIST, depth);
        break;
    case YAML_MAPPING_START_EVENT:
        anchor = g_strdup((const char *)event->data.mapping_start.anchor);
        node = load_collection(loader, WL_YAML_MAP, depth);
        break;
    default:
        return load_alias(loader);
    }
    if (node && anchor)
        g_hash_table_insert(loader->anchors, g_steal_pointer(&anchor), node);
    return node;
}

static gboolean is_absent(const WlYamlNode *node)
{
    return node->kind == WL_YAML_SCALAR && !*node->text;
}

static gboolean load_stream(Loader *loader)
{
    const WlYamlNode *empty = loader->yaml->root = new_node(loader, WL_YAML_MAP);
    while (advance(loader)) {
        if (loader->event.type == YAML_STREAM_END_EVENT)
            return TRUE;
        if (loader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const WlYamlNode *root = advance(loader) ? load_node(loader, 0) : NULL;
        if (!root)
            return FALSE;
        if (is_absent(root))
            continue;
        if (loader->yaml->root != empty)
            return wl_yaml_fail(root, loader->error, "a second document; remove the --- before it");
        loader->yaml->root = root;
    }
    return FALSE;
}

/* Comments are often in another encoding, which libyaml would refuse. */
static char *read_text(WlDisk *disk, const char *path, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes =
        wl_disk_read_text(disk, path, (gsize)MAX_MEBIBYTES << 20, &size, error);
    if (!bytes)
        return NULL;
    if (strlen(bytes) == size)
        return g_utf8_make_valid(bytes, (gssize)size);
    g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: UTF-16 or binary; save it as UTF-8", path);
    return NULL;
}

WlYaml *wl_yaml_load(WlDisk *disk, const char *path, GError **error)
{
    g_autofree char *text = read_text(disk, path, error);
    if (!text)
        return NULL;
    g_autoptr(WlYaml) yaml = g_new0(WlYaml, 1);
    yaml->file = g_strdup(path);
    yaml->nodes = g_ptr_array_new_with_free_func(free_node);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Loader loader = {.yaml = yaml, .anchors = anchors, .error = error};
    yaml_parser_initialize(&loader.parser);
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text, strlen(text));
    const gboolean loaded = load_stream(&loader);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return loaded ? g_steal_pointer(&yaml) : NULL;
}

gboolean wl_yaml_expect(const WlYamlNode *node, WlYamlKind kind, const char *what, GError **error)
{
    static const char *const kinds[] = {"a single value", "a list", "a map of keys to values"};
    return node->kind == kind || wl_yaml_fail(node, error, "%s must be %s", what, kinds[kind]);
}

gboolean wl_yaml_integer(const WlYamlNode *node, const char *what, gint64 min, gint64 max,
                         gint64 *value, GError **error)
{
    if (node->text && g_ascii_string_to_signed(node->text, 10, min, max, value, NULL))
        return TRUE;
    return wl_yaml_fail(node, error,
                        "%s must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT,
                        what, min, max);
}

gboolean wl_yaml_boolean(const WlYamlNode *node, const char *what, gboolean *value, GError **error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (guint i = 0; node->text && i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(node->text, words[i]) == 0) {
            *value = i % 2;
            return TRUE;
        }
    }
    return wl_yaml_fail(node, error, "%s must be true or false", what);
}

GStrv wl_yaml_strings(const WlYamlNode *node, const char *what, GError **error)
{
    const gboolean is_list = node->kind == WL_YAML_LIST;
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (guint i = 0; i < (is_list ? node->count : !is_absent(node)); i++) {
        const WlYamlNode *item = is_list ? node->values[i] : node;
        if (item->kind != WL_YAML_SCALAR) {
            wl_yaml_fail(item, error, "%s must be a value or a list of values", what);
            return NULL;
        }
        g_strv_builder_add(texts, item->text);
    }
    return g_strv_builder_end(texts);
}

const WlYamlNode *wl_yaml_get(const WlYamlNode *map, const char *key)
{
    for (guint i = 0; map->kind == WL_YAML_MAP && i < map->count; i++) {
        if (strcmp(map->keys[i]->text, key) == 0)
            return map->values[i];
    }
    return NULL;
}
