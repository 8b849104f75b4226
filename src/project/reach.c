/* Follows calls from file to file, by the names in the token index. */
#include "project/context.h"

typedef struct {
    WlProject *project;
    WlIndex *index;
    GPtrArray *files; /* in the order in which they were met */
    GHashTable *met;
} Reach;

static void meet(Reach *reach, const char *path)
{
    if (g_hash_table_add(reach->met, (gpointer)path))
        g_ptr_array_add(reach->files, (gpointer)path);
}

static const WlClosure *closure_of(const Reach *reach, const char *path)
{
    const WlCompilation *source = wl_project_compilation(reach->project, path, NULL);
    return source ? source->closure : NULL;
}

/* Another in the same folder may be an overload. One as near in another folder is a rival. */
static gboolean is_nearest_definition(const Reach *reach, const char *caller, const char *definer,
                                      guint32 key)
{
    const GArray *mentions = wl_index_mentions(reach->index, key);
    for (guint i = 0; i < mentions->len; i++) {
        const WlMention *other = &g_array_index(mentions, WlMention, i);
        if (other->flags & WL_NAME_DEFINED && wl_path_distance(definer, other->path) > 0 &&
            wl_path_distance(caller, other->path) <= wl_path_distance(caller, definer))
            return FALSE;
    }
    return TRUE;
}

/* A tree may hold many programs that define the same name. A use means the definitions that include
 * the header from which it has the name; or else, if it sees only a declaration, the nearest. */
static gboolean means_definition(const Reach *reach, const char *caller, const char *definer,
                                 guint32 key)
{
    const WlClosure *closure = closure_of(reach, caller);
    guint32 flags = 0;
    if (!closure || !wl_closure_find(closure, reach->index, key, &flags) ||
        !(flags & WL_NAME_DECLARED))
        return FALSE;
    if (wl_summary_has_main(wl_index_summary(reach->index, caller)) &&
        wl_summary_has_main(wl_index_summary(reach->index, definer)))
        return FALSE;
    if (!(flags & (WL_NAME_DEFINED | WL_NAME_PRIVATE)) &&
        !wl_kind_is_header(wl_path_kind(definer)) &&
        is_nearest_definition(reach, caller, definer, key))
        return TRUE;
    const WlClosure *theirs = closure_of(reach, definer);
    for (guint i = 1; theirs && i < theirs->files->len; i++) {
        const char *header = theirs->files->pdata[i];
        if (g_hash_table_contains(closure->certain, header) &&
            wl_summary_has(wl_index_summary(reach->index, header), key, WL_NAME_DECLARED))
            return TRUE;
    }
    return FALSE;
}

enum {
    USED = WL_NAME_CALLED | WL_NAME_MEMBER | WL_NAME_TAKEN
};

/* Meets the files that define what `path` uses, or if not `forwards`, that use what it defines. */
static void follow_names(Reach *reach, const char *path, gboolean forwards)
{
    const WlSummary *summary = wl_index_summary(reach->index, path);
    for (guint i = 0; i < summary->name_count; i++) {
        const WlName *name = &wl_summary_names(summary)[i];
        if (!(name->flags & (forwards ? USED : WL_NAME_DEFINED)))
            continue;
        const GArray *mentions = wl_index_mentions(reach->index, name->key);
        for (guint n = 0; n < mentions->len; n++) {
            const WlMention *other = &g_array_index(mentions, WlMention, n);
            if (other->flags & (forwards ? WL_NAME_DEFINED : USED) &&
                !g_hash_table_contains(reach->met, other->path) &&
                means_definition(reach, forwards ? path : other->path,
                                 forwards ? other->path : path, name->key))
                meet(reach, other->path);
        }
    }
}

GPtrArray *wl_project_reached_files(WlProject *project, const char *path)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    Reach reach = {project, wl_project_index(project, path), files, met};
    meet(&reach, path);
    g_autoptr(GPtrArray) includers = wl_project_includers(project, path);
    for (guint i = 0; i < includers->len; i++)
        meet(&reach, wl_compilation_path(includers->pdata[i]));
    for (guint i = 0; i < files->len; i++)
        follow_names(&reach, files->pdata[i], TRUE);
    /* A kernel, or a function that gives a size, may serve launches in other files. */
    follow_names(&reach, path, FALSE);

    GPtrArray *reached = g_ptr_array_new();
    for (guint i = 1; i < files->len; i++)
        if (wl_path_kind(files->pdata[i]) == WL_FILE_CUDA ||
            wl_summary_is_cuda(wl_index_summary(reach.index, files->pdata[i])))
            g_ptr_array_add(reached, files->pdata[i]);
    return reached;
}
