/* Finds the sources that include a file. The index knows only the last part of each included path,
 * so every source that may match has its includes resolved, and is listed under the files that it
 * really reaches. No name or source is looked at twice. */
#include "project/context.h"

static int compare_compilations(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const WlCompilation *const *)a)->unit->path,
                  (*(const WlCompilation *const *)b)->unit->path);
}

static void enter(WlProject *project, const WlCompilation *source)
{
    const GPtrArray *files = source->closure->files;
    for (guint i = 1; i < files->len; i++) {
        GPtrArray *includers = g_hash_table_lookup(project->includers, g_ptr_array_index(files, i));
        if (!includers)
            g_hash_table_insert(project->includers, g_ptr_array_index(files, i),
                                includers = g_ptr_array_new());
        g_ptr_array_add(includers, (gpointer)source);
    }
}

/* Appends to `pending` the files that include one of this name, unless they were met before. */
static void follow_name(WlProject *project, WlIndex *index, const char *name, GQueue *pending)
{
    const GArray *mentions = wl_index_mentions(index, wl_name_key(name));
    if (!g_hash_table_add(project->followed, (gpointer)mentions))
        return;
    for (guint i = 0; i < mentions->len; i++) {
        const WlMention *mention = &g_array_index(mentions, WlMention, i);
        if (!(mention->flags & WL_NAME_INCLUDED))
            continue;
        g_queue_push_tail(pending, (gpointer)mention->path);
        const WlCompilation *source = wl_kind_is_header(mention->kind)
                                          ? NULL
                                          : wl_project_compilation(project, mention->path, NULL);
        if (source && g_hash_table_add(project->followed, (gpointer)source))
            enter(project, source);
    }
}

GPtrArray *wl_project_includers(WlProject *project, const char *path)
{
    WlIndex *index = wl_project_index(project, path);
    GQueue pending = G_QUEUE_INIT;
    for (const char *file = path; file; file = g_queue_pop_head(&pending))
        follow_name(project, index, wl_path_name(file), &pending);

    GPtrArray *includers = g_ptr_array_new();
    GPtrArray *known = g_hash_table_lookup(project->includers, path);
    if (known)
        g_ptr_array_extend(includers, known, NULL, NULL);
    g_ptr_array_sort(includers, compare_compilations);
    return includers;
}
