#include "project/database.h"

#include "index/file_kind.h"
#include "index/root.h"
#include "project/database_entries.h"
#include "project/flags.h"

#include <glob.h>

#define NAME "compile_commands.json"

/* An entry with its paths resolved. That takes a look at the disk, so it waits until needed. */
typedef struct {
    const char *file, *folder;
} Command;

struct WlDatabase {
    WlDisk *disk;
    const char *folder;
    WlDatabaseEntries *entries;
    Command *commands;   /* one for each entry */
    GHashTable *unread;  /* a file's name as it is written, to a GPtrArray of its Commands */
    GHashTable *by_file; /* a file, to its first Command among those that were read */
    /* A folder, to the shallowest Command under it: for host files, and for CUDA. */
    GHashTable *nearest[2];
    gboolean complete;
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

static const WlDatabaseEntry *entry_of(const WlDatabase *database, const Command *command)
{
    return &g_array_index(database->entries->rows, WlDatabaseEntry, command - database->commands);
}

static const char *text_of(const WlDatabase *database, WlString id)
{
    return wl_tables_string(&database->entries->tables, id);
}

static const char *written_name(const WlDatabase *database, const Command *command)
{
    return wl_path_name(text_of(database, entry_of(database, command)->file));
}

/* The first command wins, but one that reaches the file through a link of another name yields to
 * one that does not. So the winner does not depend on which names were asked for before. */
static gboolean beats(const WlDatabase *database, const Command *command, const Command *held)
{
    const char *name = wl_path_name(command->file);
    const gboolean direct = g_str_equal(written_name(database, command), name);
    return direct == g_str_equal(written_name(database, held), name) ? command < held : direct;
}

static void resolve(WlDatabase *database, Command *command)
{
    const WlDatabaseEntry *entry = entry_of(database, command);
    command->folder =
        wl_disk_real(database->disk, database->folder, text_of(database, entry->folder));
    command->file = wl_disk_real(database->disk, command->folder, text_of(database, entry->file));
    const Command *held = g_hash_table_lookup(database->by_file, command->file);
    if (!held || beats(database, command, held))
        g_hash_table_insert(database->by_file, (gpointer)command->file, command);
}

static void resolve_named(WlDatabase *database, const char *name)
{
    const GPtrArray *commands = g_hash_table_lookup(database->unread, name);
    for (guint i = 0; commands && i < commands->len; i++)
        resolve(database, g_ptr_array_index(commands, i));
    g_hash_table_remove(database->unread, name);
}

static void resolve_all(WlDatabase *database)
{
    for (guint i = 0; !database->complete && i < database->entries->rows->len; i++) {
        Command *command = &database->commands[i];
        if (!command->file)
            resolve(database, command);
        offer_to_neighbours(database, command);
    }
    database->complete = TRUE;
}

WlDatabase *wl_database_load(WlDisk *disk, const char *path, const char *cache_folder,
                             GError **error)
{
    WlDatabaseEntries *entries =
        wl_database_entries_read(disk, wl_disk_display(disk, path), cache_folder, error);
    if (!entries)
        return NULL;
    WlDatabase *database = g_new(WlDatabase, 1);
    *database = (WlDatabase){
        .disk = disk,
        .folder = wl_disk_parent(disk, path),
        .entries = entries,
        .commands = g_new0(Command, entries->rows->len),
        .unread =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .by_file = g_hash_table_new(NULL, NULL),
        .nearest = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)},
    };
    for (guint i = 0; i < entries->rows->len; i++) {
        const char *name = written_name(database, &database->commands[i]);
        GPtrArray *commands = g_hash_table_lookup(database->unread, name);
        if (!commands)
            g_hash_table_insert(database->unread, (gpointer)name, commands = g_ptr_array_new());
        g_ptr_array_add(commands, &database->commands[i]);
    }
    return database;
}

void wl_database_free(WlDatabase *database)
{
    g_hash_table_unref(database->unread);
    g_hash_table_unref(database->by_file);
    g_hash_table_unref(database->nearest[0]);
    g_hash_table_unref(database->nearest[1]);
    g_free(database->commands);
    wl_database_entries_free(database->entries);
    g_free(database);
}

static const Command *find_own(WlDatabase *database, const char *path)
{
    resolve_named(database, wl_path_name(path));
    const Command *command = g_hash_table_lookup(database->by_file, path);
    if (!command || !g_str_equal(written_name(database, command), wl_path_name(path)))
        resolve_all(database);
    return g_hash_table_lookup(database->by_file, path);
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
    const Command *own = find_own(database, wl_disk_intern(database->disk, unit->path));
    const Command *command = own ? own : find_neighbour(database, unit, root);
    g_auto(GStrv) words =
        command ? wl_database_entry_words(database->entries, entry_of(database, command)) : NULL;
    if (!words)
        return NULL;
    const WlLanguage language = unit->language;
    wl_flags_apply(unit, database->disk, command->folder, (const char *const *)words);
    if (!own)
        unit->language = language;
    return command->file;
}
