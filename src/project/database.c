#include "project/database.h"

#include "base/journal.h"
#include "index/file_kind.h"
#include "index/root.h"
#include "project/database_moves.h"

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
    GHashTable *by_file; /* a file, to a GPtrArray of its Commands among those that were read */
    /* A folder, to the shallowest Command under it: for host files, and for CUDA. */
    GHashTable *nearest[2];
    WlMove moves[WL_MAX_MOVES + 1];
    gboolean complete, is_foreign;
};

static const char *find_in_build_folders(WlDisk *disk, const char *root)
{
    static const char *const patterns[] = {"/*build*/", "/out/", "/build/*/", "/out/build/*/"};
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = root; *at; at++)
        g_string_append_printf(escaped, "%s%c", *at == '/' ? "" : "\\", *at);
    const char *found = NULL;
    for (guint i = 0; !found && i < G_N_ELEMENTS(patterns); i++) {
        g_autofree char *pattern = g_strconcat(escaped->str, patterns[i], NULL);
        g_autofree char *listed =
            g_strdup_printf("%s%.*s", root, (int)strcspn(patterns[i], "*"), patterns[i]);
        wl_journal_add(WL_SAW_FOLDER, listed);
        glob_t matches = {0};
        glob(pattern, 0, NULL, &matches);
        for (gsize k = 0; !found && k < matches.gl_pathc; k++)
            found = wl_disk_file(disk, matches.gl_pathv[k], NAME);
        globfree(&matches);
    }
    return found;
}

const char *wl_database_find(WlDisk *disk, const char *folder, const char *root, GHashTable *known)
{
    gpointer answer = NULL;
    if (!folder || !wl_path_below(root, folder))
        return wl_root_is_too_wide(disk, root) ? NULL : find_in_build_folders(disk, root);
    if (g_hash_table_lookup_extended(known, folder, NULL, &answer))
        return answer;
    const char *found = wl_disk_file(disk, folder, NAME);
    if (!found && !(found = wl_disk_file(disk, folder, "build/" NAME)))
        found = wl_database_find(disk, wl_disk_parent(disk, folder), root, known);
    g_hash_table_insert(known, (gpointer)folder, (gpointer)found);
    return found;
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

static const char *real_path(const WlDatabase *database, const char *folder, WlString written)
{
    g_autofree char *moved = wl_moved_path(database->moves, text_of(database, written));
    return wl_disk_real(database->disk, folder, moved);
}

static void resolve(WlDatabase *database, Command *command)
{
    if (command->file)
        return;
    const WlDatabaseEntry *entry = entry_of(database, command);
    command->folder = real_path(database, database->folder, entry->folder);
    command->file = real_path(database, command->folder, entry->file);
    GPtrArray *commands = g_hash_table_lookup(database->by_file, command->file);
    if (!commands)
        g_hash_table_insert(database->by_file, (gpointer)command->file,
                            commands = g_ptr_array_new());
    g_ptr_array_add(commands, command);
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
    for (guint i = 0; i < database->entries->rows->len; i++) {
        resolve(database, &database->commands[i]);
        offer_to_neighbours(database, &database->commands[i]);
    }
}

static gboolean has_file_under(const WlDatabase *database, const char *root)
{
    for (guint i = 0; i < database->entries->rows->len; i++) {
        const char *file = database->commands[i].file;
        if (wl_path_below(root, file) && wl_disk_file(database->disk, NULL, file))
            return TRUE;
    }
    return FALSE;
}

/* Resolves every entry, and again if they turn out to be of the tree under another path. */
static void complete(WlDatabase *database, const char *root)
{
    if (database->complete)
        return;
    database->complete = TRUE;
    resolve_all(database);
    if (database->entries->rows->len == 0 || has_file_under(database, root))
        return;
    database->is_foreign = !wl_database_find_moves(database->disk, database->entries,
                                                   database->folder, root, database->moves);
    if (database->is_foreign)
        return;
    memset(database->commands, 0, database->entries->rows->len * sizeof(Command));
    g_hash_table_remove_all(database->by_file);
    g_hash_table_remove_all(database->nearest[0]);
    g_hash_table_remove_all(database->nearest[1]);
    resolve_all(database);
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
        .by_file = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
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

static int compare_commands(gconstpointer a, gconstpointer b)
{
    const Command *first = *(const Command *const *)a, *second = *(const Command *const *)b;
    return (first > second) - (first < second);
}

static void select_commands(const WlDatabase *database, const char *path, gboolean direct,
                            GPtrArray *found)
{
    const GPtrArray *commands = g_hash_table_lookup(database->by_file, path);
    for (guint i = 0; commands && i < commands->len; i++)
        if (direct == g_str_equal(written_name(database, commands->pdata[i]), wl_path_name(path)))
            g_ptr_array_add(found, commands->pdata[i]);
    g_ptr_array_sort(found, compare_commands);
}

/* Commands that reach the file through a link of another name count only if there are no others. So
 * the answer does not depend on which names were asked for before. */
static GPtrArray *find_own(WlDatabase *database, const char *path, const char *root)
{
    GPtrArray *found = g_ptr_array_new();
    resolve_named(database, wl_path_name(path));
    if (!g_hash_table_contains(database->by_file, path))
        complete(database, root);
    select_commands(database, path, TRUE, found);
    if (found->len == 0) {
        complete(database, root);
        select_commands(database, path, FALSE, found);
    }
    return found;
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

WlDatabaseCommands wl_database_commands(WlDatabase *database, const WlUnit *unit, const char *root)
{
    g_autoptr(GPtrArray) commands =
        find_own(database, wl_disk_intern(database->disk, unit->path), root);
    const Command *neighbour = commands->len == 0 ? find_neighbour(database, unit, root) : NULL;
    if (neighbour)
        g_ptr_array_add(commands, (gpointer)neighbour);
    WlDatabaseCommands found = {.lines = g_array_new(FALSE, FALSE, sizeof(WlCommandLine)),
                                .old_root = database->moves[0].from,
                                .is_foreign = database->is_foreign};
    for (guint i = 0; i < commands->len; i++) {
        const Command *command = commands->pdata[i];
        const WlCommandLine line = {command->folder,
                                    (const char *const *)wl_database_entry_words(
                                        database->entries, entry_of(database, command)),
                                    database->moves};
        g_array_append_val(found.lines, line);
        found.lender = command->file;
    }
    return found;
}

void wl_database_commands_clear(WlDatabaseCommands *commands)
{
    for (guint i = 0; commands->lines && i < commands->lines->len; i++)
        g_strfreev((char **)g_array_index(commands->lines, WlCommandLine, i).words);
    g_clear_pointer(&commands->lines, g_array_unref);
}
