#include "index/root.h"
#include "project/context.h"

static void free_loaded(gpointer data)
{
    WlLoaded *loaded = data;
    if (loaded->value)
        loaded->free_value(loaded->value);
    g_clear_error(&loaded->error);
    g_free(loaded);
}

WlLoaded *wl_loaded_add(GHashTable *table, const char *path, GDestroyNotify free_value)
{
    WlLoaded *loaded = g_new0(WlLoaded, 1);
    loaded->free_value = free_value;
    g_hash_table_insert(table, (gpointer)path, loaded);
    return loaded;
}

gpointer wl_loaded_get(const WlLoaded *loaded, GError **error)
{
    if (loaded->error)
        g_propagate_error(error, g_error_copy(loaded->error));
    return loaded->value;
}

WlProject *wl_project_new(const WlOptions *options, const WlRuleCatalogue *rules,
                          const char *cache_folder, GHashTable *unsaved, GError **error)
{
    g_autoptr(WlDisk) disk = wl_disk_new(unsaved);
    WlOptionLayer *layer = wl_layer_from_options(disk, options, rules, error);
    if (!layer)
        return NULL;
    WlProject *project = g_new0(WlProject, 1);
    project->disk = g_steal_pointer(&disk);
    project->options = layer;
    project->cache_folder = g_strdup(cache_folder);
    project->keeps_fragments = options->keeps_fragments;
    project->affected = options->affected;
    project->hints = wl_hints_new(project->disk, WL_ASSUMED_TOOLKIT);
    project->older_hints = wl_hints_new(project->disk, WL_OLDER_TOOLKIT);
    project->toolkits = g_hash_table_new(NULL, NULL);
    project->known_folders = g_hash_table_new(NULL, NULL);
    g_hash_table_add(project->known_folders, (gpointer)wl_disk_working_folder(project->disk));
    project->roots = g_hash_table_new(NULL, NULL);
    project->database_paths = g_hash_table_new(NULL, NULL);
    project->indexes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)wl_index_free);
    project->configs = g_hash_table_new_full(NULL, NULL, NULL, free_loaded);
    project->settings = g_hash_table_new_full(NULL, NULL, NULL, free_loaded);
    project->databases = g_hash_table_new_full(NULL, NULL, NULL, free_loaded);
    project->sources = g_hash_table_new_full(NULL, NULL, NULL, free_loaded);
    project->includers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    project->followed = g_hash_table_new(NULL, NULL);
    return project;
}

void wl_project_free(WlProject *project)
{
    if (!project)
        return;
    GHashTable *tables[] = {project->sources,  project->databases,     project->database_paths,
                            project->settings, project->configs,       project->indexes,
                            project->roots,    project->known_folders, project->includers,
                            project->followed, project->toolkits};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    wl_hints_free(project->hints);
    wl_hints_free(project->older_hints);
    wl_layer_free(project->options);
    wl_disk_free(project->disk);
    g_free(project->cache_folder);
    g_free(project);
}

static void save_index(gpointer root G_GNUC_UNUSED, gpointer index, gpointer data G_GNUC_UNUSED)
{
    wl_index_save(index);
}

void wl_project_abandon(WlProject *project)
{
    /* So that a leak checker can still reach it. */
    static GSList *abandoned;
    abandoned = g_slist_prepend(abandoned, project);
    g_hash_table_foreach(project->indexes, save_index, NULL);
}

static void refresh_index(gpointer root G_GNUC_UNUSED, gpointer index, gpointer data G_GNUC_UNUSED)
{
    wl_index_refresh(index);
}

void wl_project_refresh(WlProject *project)
{
    g_hash_table_remove_all(project->sources);
    g_hash_table_remove_all(project->includers);
    g_hash_table_remove_all(project->followed);
    g_hash_table_foreach(project->indexes, refresh_index, NULL);
}

void wl_project_read_ahead(WlProject *project, const char *path)
{
    wl_index_read_ahead(wl_project_index(project, path));
}

void wl_project_offer_targets(WlProject *project, const GArray *targets)
{
    project->logged_targets = targets;
}

void wl_project_set_present(WlProject *project, WlProject *present)
{
    project->present = present;
}

gboolean wl_project_has_consulted(WlProject *project, const char *path)
{
    return wl_disk_was_asked(project->disk, path);
}

const char *wl_project_root(WlProject *project, const char *path)
{
    const char *folder = wl_disk_folder(project->disk, NULL, path);
    if (!folder)
        folder = wl_disk_parent(project->disk, wl_disk_real(project->disk, NULL, path));
    const char *root = g_hash_table_lookup(project->roots, folder);
    if (!root) {
        root = wl_root_find(project->disk, folder, project->known_folders);
        g_hash_table_insert(project->roots, (gpointer)folder, (gpointer)root);
    }
    return root;
}

WlIndex *wl_project_index(WlProject *project, const char *path)
{
    const char *root = wl_project_root(project, path);
    WlIndex *index = g_hash_table_lookup(project->indexes, root);
    if (!index) {
        index = wl_index_new(project->disk, root, project->cache_folder);
        g_hash_table_insert(project->indexes, (gpointer)root, index);
    }
    return index;
}
