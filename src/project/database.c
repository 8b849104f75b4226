#include "project/database.h"

#include "base/error.h"
#include "project/flags.h"
#include "project/paths.h"
#include "project/root.h"

#include <glob.h>
#include <jansson.h>

#define NAME "compile_commands.json"
#define MAX_BYTES (512 << 20)

typedef struct {
    const char *file, *folder;
    const json_t *entry;
} Command;

struct WlDatabase {
    WlDisk *disk;
    json_t *json;
    GHashTable *commands; /* a file, to its first Command */
    /* A folder, to the shallowest Command under it: for host files, and for CUDA. */
    GHashTable *nearest[2];
};

static const char *find_in_build_folders(WlDisk *disk, const char *root)
{
    static const char *const patterns[] = {"/*build*/", "/out/", "/build/*/", "/out/build/*/"};
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = root; *at; at++)
        g_string_append_printf(escaped, "%s%c", *at == '/' ? "" : "\\", *at);
    const char *found = NULL;
    for (guint i = 0; !found && i < G_N_ELEMENTS(patterns); i++) {
        g_autofree char *pattern = g_strconcat(escaped->str, patterns[i], NAME, NULL);
        glob_t matches = {0};
        if (glob(pattern, 0, NULL, &matches) == 0)
            found = wl_disk_file(disk, NULL, matches.gl_pathv[0]);
        globfree(&matches);
    }
    return found;
}

const char *wl_database_find(WlDisk *disk, const char *folder, const char *root)
{
    for (; folder && wl_path_below(root, folder); folder = wl_disk_parent(disk, folder)) {
        const char *found = wl_disk_file(disk, folder, NAME);
        if (found || (found = wl_disk_file(disk, folder, "build/" NAME)))
            return found;
    }
    return wl_root_is_too_wide(disk, root) ? NULL : find_in_build_folders(disk, root);
}

static void offer_to_neighbours(WlDatabase *database, Command *command)
{
    GHashTable *nearest = database->nearest[wl_path_kind(command->file) == WL_FILE_CUDA];
    const guint depth = wl_path_distance("/", command->file);
    for (const char *folder = wl_disk_parent(database->disk, command->file); folder;
         folder = wl_disk_parent(database->disk, folder)) {
        const Command *rival = g_hash_table_lookup(nearest, folder);
        if (rival && wl_path_distance("/", rival->file) <= depth)
            return;
        g_hash_table_insert(nearest, (gpointer)folder, command);
    }
}

static gboolean add_command(WlDatabase *database, const char *own_folder, const json_t *entry)
{
    const char *file = json_string_value(json_object_get(entry, "file"));
    const char *folder = json_string_value(json_object_get(entry, "directory"));
    if (!file || !(json_is_string(json_object_get(entry, "command")) ||
                   json_is_array(json_object_get(entry, "arguments"))))
        return FALSE;
    Command command = {.folder = wl_disk_real(database->disk, own_folder, folder ? folder : "."),
                       .entry = entry};
    command.file = wl_disk_real(database->disk, command.folder, file);
    if (wl_path_kind(file) != WL_FILE_OTHER &&
        !g_hash_table_contains(database->commands, command.file)) {
        Command *kept = g_memdup2(&command, sizeof command);
        g_hash_table_insert(database->commands, (gpointer)command.file, kept);
        offer_to_neighbours(database, kept);
    }
    return TRUE;
}

static json_t *read_list(const char *path, GError **error)
{
    gsize length = 0;
    g_autofree char *bytes = wl_disk_read(path, MAX_BYTES, &length, error);
    if (!bytes)
        return NULL;
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    json_error_t cause;
    json_t *json = json_loads(text, 0, &cause);
    if (!json)
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s:%d: %s; generate it again, or remove it",
                    path, cause.line, cause.text);
    else if (!json_is_array(json))
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: not a list of compile commands", path);
    return json;
}

WlDatabase *wl_database_load(WlDisk *disk, const char *path, GError **error)
{
    g_autoptr(WlDatabase) database = g_new0(WlDatabase, 1);
    database->disk = disk;
    database->commands = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    database->nearest[0] = g_hash_table_new(NULL, NULL);
    database->nearest[1] = g_hash_table_new(NULL, NULL);
    database->json = read_list(wl_disk_display(disk, path), error);
    if (!json_is_array(database->json))
        return NULL;

    const char *folder = wl_disk_parent(disk, path);
    for (gsize i = 0; i < json_array_size(database->json); i++) {
        if (!add_command(database, folder, json_array_get(database->json, i))) {
            g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                        "%s: entry %zu needs a file, and a command or arguments",
                        wl_disk_display(disk, path), i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&database);
}

void wl_database_free(WlDatabase *database)
{
    json_decref(database->json);
    g_hash_table_unref(database->commands);
    g_hash_table_unref(database->nearest[0]);
    g_hash_table_unref(database->nearest[1]);
    g_free(database);
}

/* NULL if the command's quotes do not close. */
static char **command_words(const json_t *entry)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    char **words = NULL;
    if (!json_is_array(arguments)) {
        g_shell_parse_argv(json_string_value(json_object_get(entry, "command")), NULL, &words,
                           NULL);
        return words;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (gsize i = 0; i < json_array_size(arguments); i++)
        if (json_is_string(json_array_get(arguments, i)))
            g_strv_builder_add(builder, json_string_value(json_array_get(arguments, i)));
    return g_strv_builder_end(builder);
}

static const Command *find_neighbour(WlDatabase *database, const WlUnit *unit, const char *root)
{
    GHashTable *nearest = database->nearest[unit->language == WL_LANGUAGE_CUDA];
    const Command *command = NULL;
    for (const char *folder = wl_disk_parent(database->disk, unit->path);
         !command && folder && wl_path_below(root, folder);
         folder = wl_disk_parent(database->disk, folder))
        command = g_hash_table_lookup(nearest, folder);
    return command;
}

const char *wl_database_apply(WlDatabase *database, WlUnit *unit, const char *root)
{
    const Command *own =
        g_hash_table_lookup(database->commands, wl_disk_intern(database->disk, unit->path));
    const Command *command = own ? own : find_neighbour(database, unit, root);
    g_auto(GStrv) words = command ? command_words(command->entry) : NULL;
    if (!words)
        return NULL;
    const WlLanguage language = unit->language;
    wl_flags_apply(unit, database->disk, command->folder, (const char *const *)words);
    if (!own)
        unit->language = language;
    return command->file;
}
