/* Follows calls from file to file, by name alone. Finding too many files only costs time. */
#include "project/context.h"

typedef struct {
    WlIndex *index;
    GPtrArray *files; /* in the order in which they were met */
    GHashTable *met;
} Reach;

static void meet(Reach *reach, const char *path)
{
    if (g_hash_table_add(reach->met, (gpointer)path))
        g_ptr_array_add(reach->files, (gpointer)path);
}

/* Of a name that many programs define, a call means the nearest definitions. */
static void meet_definitions(Reach *reach, const char *caller, guint32 key)
{
    const GArray *mentions = wl_index_mentions(reach->index, key);
    guint nearest = G_MAXUINT;
    for (guint round = 0; round < 2; round++) {
        for (guint i = 0; i < mentions->len; i++) {
            const WlMention *mention = &g_array_index(mentions, WlMention, i);
            if (!(mention->flags & WL_NAME_DEFINED))
                continue;
            const guint distance = wl_path_distance(caller, mention->path);
            nearest = MIN(nearest, distance);
            if (round == 1 && (distance == nearest || !wl_summary_has_main(mention->summary)))
                meet(reach, mention->path);
        }
    }
}

static void follow_calls(Reach *reach, const char *path)
{
    const WlSummary *summary = wl_index_summary(reach->index, path);
    for (guint i = 0; i < summary->name_count; i++) {
        const WlName *name = &wl_summary_names(summary)[i];
        if (name->flags & (WL_NAME_CALLED | WL_NAME_MEMBER | WL_NAME_TAKEN) &&
            !(name->flags & WL_NAME_PRIVATE))
            meet_definitions(reach, path, name->key);
    }
}

/* The launches of a file's kernels may stand in other files. */
static void meet_launchers(Reach *reach, const char *path)
{
    const WlSummary *summary = wl_index_summary(reach->index, path);
    for (guint i = 0; wl_summary_is_cuda(summary) && i < summary->name_count; i++) {
        const WlName *name = &wl_summary_names(summary)[i];
        const GArray *mentions =
            name->flags & WL_NAME_DEFINED ? wl_index_mentions(reach->index, name->key) : NULL;
        for (guint j = 0; mentions && j < mentions->len; j++) {
            const WlMention *mention = &g_array_index(mentions, WlMention, j);
            if (mention->flags & (WL_NAME_CALLED | WL_NAME_TAKEN) &&
                !(mention->flags & (WL_NAME_DEFINED | WL_NAME_PRIVATE)))
                meet(reach, mention->path);
        }
    }
}

GPtrArray *wl_project_reached_files(WlProject *project, const char *path)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    Reach reach = {wl_project_index(project, path), files, met};
    meet(&reach, path);
    g_autoptr(GPtrArray) includers = wl_project_includers(project, path);
    for (guint i = 0; i < includers->len; i++)
        meet(&reach, wl_compilation_path(includers->pdata[i]));

    for (guint i = 0; i < files->len; i++)
        follow_calls(&reach, files->pdata[i]);
    meet_launchers(&reach, path);

    GPtrArray *reached = g_ptr_array_new();
    for (guint i = 1; i < files->len; i++)
        if (wl_path_kind(files->pdata[i]) == WL_FILE_CUDA ||
            wl_summary_is_cuda(wl_index_summary(reach.index, files->pdata[i])))
            g_ptr_array_add(reached, files->pdata[i]);
    return reached;
}
