#include "project/database_entries.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/files.h"
#include "index/file_kind.h"

#include <jansson.h>

#define MAX_BYTES (512 << 20)
#define MIN_CACHED_BYTES (64 << 10)

static WlDatabaseEntries *entries_new(void)
{
    static const gsize row_sizes[] = {sizeof(WlDatabaseEntry), sizeof(WlString)};
    WlDatabaseEntries *entries = g_new0(WlDatabaseEntries, 1);
    wl_tables_init(&entries->tables, entries->all, row_sizes, G_N_ELEMENTS(row_sizes));
    return entries;
}

void wl_database_entries_free(WlDatabaseEntries *entries)
{
    wl_tables_clear(&entries->tables);
    g_free(entries);
}

static WlSpan add_arguments(WlDatabaseEntries *entries, const json_t *arguments)
{
    const guint first = entries->arguments->len;
    for (gsize i = 0; i < json_array_size(arguments); i++) {
        const char *text = json_string_value(json_array_get(arguments, i));
        if (text)
            g_array_append_vals(entries->arguments,
                                &(WlString){wl_tables_intern(&entries->tables, text)}, 1);
    }
    return (WlSpan){first, entries->arguments->len - first};
}

static gboolean add_entry(WlDatabaseEntries *entries, const json_t *object)
{
    const char *file = json_string_value(json_object_get(object, "file"));
    const char *folder = json_string_value(json_object_get(object, "directory"));
    const char *command = json_string_value(json_object_get(object, "command"));
    const json_t *arguments = json_object_get(object, "arguments");
    if (!file || !(command || json_is_array(arguments)))
        return FALSE;
    if (wl_path_kind(file) == WL_FILE_OTHER)
        return TRUE;
    WlDatabaseEntry entry = {0};
    entry.file = wl_tables_intern(&entries->tables, file);
    entry.folder = wl_tables_intern(&entries->tables, folder ? folder : ".");
    if (json_is_array(arguments))
        entry.arguments = add_arguments(entries, arguments);
    else
        entry.command = wl_tables_intern(&entries->tables, command);
    g_array_append_val(entries->rows, entry);
    return TRUE;
}

static WlDatabaseEntries *flatten(const char *path, const json_t *list, GError **error)
{
    if (!json_is_array(list)) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: not a list of compile commands", path);
        return NULL;
    }
    g_autoptr(WlDatabaseEntries) entries = entries_new();
    for (gsize i = 0; i < json_array_size(list); i++) {
        if (!add_entry(entries, json_array_get(list, i))) {
            g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                        "%s: entry %zu needs a file, and a command or arguments", path, i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&entries);
}

static WlDatabaseEntries *parse(const char *path, const char *bytes, gsize length, GError **error)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    json_error_t cause;
    json_t *json = json_loads(text, 0, &cause);
    if (!json) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s:%d: %s; generate it again, or remove it",
                    path, cause.line, cause.text);
        return NULL;
    }
    WlDatabaseEntries *entries = flatten(path, json, error);
    json_decref(json);
    return entries;
}

static WlDatabaseEntries *recall(const WlCache *cache, WlDigest key)
{
    g_autoptr(GBytes) saved = wl_cache_get(cache, key);
    g_autoptr(WlDatabaseEntries) entries = entries_new();
    return saved && wl_tables_load(&entries->tables, saved) ? g_steal_pointer(&entries) : NULL;
}

WlDatabaseEntries *wl_database_entries_read(WlDisk *disk, const char *path,
                                            const char *cache_folder, GError **error)
{
    gsize length = 0;
    g_autofree char *text = wl_disk_read_text(disk, path, MAX_BYTES, &length, error);
    if (!text)
        return NULL;
    if (!cache_folder || length < MIN_CACHED_BYTES)
        return parse(path, text, length, error);

    g_autoptr(WlCache) cache = wl_cache_new(cache_folder);
    const WlDigest key = wl_digest_of(text, length);
    WlDatabaseEntries *entries = recall(cache, key);
    if (!entries && (entries = parse(path, text, length, error))) {
        g_autoptr(GBytes) saved = wl_tables_save(&entries->tables);
        wl_cache_prepare(cache);
        wl_cache_put(cache, key, saved);
    }
    return entries;
}

GStrv wl_database_entry_words(const WlDatabaseEntries *entries, const WlDatabaseEntry *entry)
{
    if (entry->command) {
        GStrv words = NULL;
        g_shell_parse_argv(wl_tables_string(&entries->tables, entry->command), NULL, &words, NULL);
        return words;
    }
    if (entry->arguments.count == 0)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    WL_FOR_EACH(const WlString, argument, entries->arguments, entry->arguments)
        g_strv_builder_add(builder, wl_tables_string(&entries->tables, *argument));
    return g_strv_builder_end(builder);
}
