#include "project/hints/build.h"

static void free_command(gpointer data)
{
    WlBuildCommand *command = data;
    g_strfreev(command->words);
    g_free(command);
}

static GHashTable *new_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

WlBuild *wl_build_new(const char *file)
{
    WlBuild *build = g_new0(WlBuild, 1);
    build->file = file;
    build->commands = g_ptr_array_new_with_free_func(free_command);
    build->by_source = new_table((GDestroyNotify)g_ptr_array_unref);
    build->defaults = new_table((GDestroyNotify)g_ptr_array_unref);
    build->generated = new_table((GDestroyNotify)g_bytes_unref);
    return build;
}

void wl_build_free(WlBuild *build)
{
    g_hash_table_unref(build->by_source);
    g_hash_table_unref(build->defaults);
    g_hash_table_unref(build->generated);
    g_ptr_array_unref(build->commands);
    g_free(build);
}

void wl_build_abandon(WlBuild *build)
{
    g_hash_table_remove_all(build->by_source);
    g_hash_table_remove_all(build->defaults);
    g_hash_table_remove_all(build->generated);
    g_ptr_array_set_size(build->commands, 0);
    build->cut_short = TRUE;
}

const WlBuildCommand *wl_build_add(WlBuild *build, WlBuildCommand command, const GPtrArray *words)
{
    command.words = g_new0(char *, words->len + 1);
    for (guint i = 0; i < words->len; i++)
        command.words[i] = g_strdup(words->pdata[i]);
    WlBuildCommand *copy = g_memdup2(&command, sizeof command);
    g_ptr_array_add(build->commands, copy);
    return copy;
}

static void enter(GHashTable *table, const char *key, const WlBuildCommand *command)
{
    GPtrArray *commands = g_hash_table_lookup(table, key);
    if (!commands)
        g_hash_table_insert(table, g_strdup(key), commands = g_ptr_array_new());
    if (commands->len == 0 || commands->pdata[commands->len - 1] != command)
        g_ptr_array_add(commands, (gpointer)command);
}

void wl_build_list_source(WlBuild *build, const WlBuildCommand *command, const char *source)
{
    enter(build->by_source, source, command);
}

void wl_build_add_default(WlBuild *build, const WlBuildCommand *command, const char *folder)
{
    enter(build->defaults, folder, command);
}

static gboolean suits(const WlBuildCommand *command, const WlUnit *unit)
{
    return unit->language == WL_LANGUAGE_CUDA ? command->for_cuda : command->for_host;
}

static void select_commands(const GPtrArray *commands, const WlUnit *unit, GPtrArray *found)
{
    for (gboolean optional = FALSE; commands && optional <= TRUE && found->len == 0; optional++) {
        for (guint i = 0; i < commands->len; i++) {
            const WlBuildCommand *command = commands->pdata[i];
            if (command->optional == optional && suits(command, unit))
                g_ptr_array_add(found, (gpointer)command);
        }
    }
}

void wl_build_find(const WlBuild *build, const char *source, const WlUnit *unit, GPtrArray *found)
{
    select_commands(g_hash_table_lookup(build->by_source, source), unit, found);
}

const WlBuildCommand *wl_build_default(const WlBuild *build, const WlUnit *unit, const char *folder)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    select_commands(g_hash_table_lookup(build->defaults, folder), unit, found);
    return found->len > 0 ? found->pdata[0] : NULL;
}
