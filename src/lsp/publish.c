/* Which diagnostics the editor is shown. Half-typed code loses findings and gains others, so an
 * analysis of code that is more broken than before replaces nothing: it becomes a draft. */
#include "lsp/effects.h"
#include "lsp/workspace.h"

static guint damage_of(const WlResults *results)
{
    guint damage = 0;
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        if (!result->facts)
            return G_MAXUINT;
        damage += result->facts->source_errors;
    }
    return damage;
}

static void note_inputs(WlDocument *document, const WlResults *results)
{
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        for (guint n = 0; n < result->files->len; n++)
            g_hash_table_add(document->inputs, g_strdup(result->files->pdata[n]));
        for (guint n = 0; n < result->others->len; n++)
            g_hash_table_add(document->inputs,
                             g_strdup(((const WlUnit *)result->others->pdata[n])->path));
    }
}

/* An open file that has just gained a caller has new figures too. */
static void refresh_new_callees(WlWorkspace *workspace, const char *caller,
                                const WlResults *results)
{
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        WlDocument *callee = wl_workspace_at(workspace, result->unit->path);
        if (callee && callee->checked && !g_hash_table_contains(callee->inputs, caller) &&
            wl_unit_links(result, caller))
            callee->stale = MAX(callee->stale, workspace->clock);
    }
}

void wl_workspace_accept(WlWorkspace *workspace, WlDocument *document, WlResults *results)
{
    if (document->shows_effects) {
        wl_keep_effects(results, document->path,
                        wl_workspace_at(workspace, document->path)->checked);
        refresh_new_callees(workspace, document->path, results);
    }
    json_t *view = wl_view_new(results, document->path, workspace->uris, !document->shows_effects);
    const guint damage = damage_of(results);
    g_clear_pointer(&document->draft, json_decref);
    if (damage > document->damage) {
        document->draft = view;
    } else {
        json_decref(document->view);
        document->view = view;
        document->damage = damage;
        document->draft_shown = FALSE;
        g_hash_table_remove_all(document->inputs);
    }
    note_inputs(document, results);
    document->stale = 0;
    wl_workspace_publish(workspace, document->shows_effects ? NULL : document);
}

gboolean wl_workspace_has_drafts(const WlWorkspace *workspace)
{
    for (guint i = 0; i < workspace->documents->len; i++) {
        const WlDocument *document = workspace->documents->pdata[i];
        if (document->draft && !document->draft_shown)
            return TRUE;
    }
    return FALSE;
}

void wl_workspace_show_drafts(WlWorkspace *workspace)
{
    for (guint i = 0; i < workspace->documents->len; i++) {
        WlDocument *document = workspace->documents->pdata[i];
        document->draft_shown = document->draft != NULL;
    }
    wl_workspace_publish(workspace, NULL);
}

/* Several units may say the same about a header, in other words. */
static void gather_from(json_t *gathered, GHashTable *seen, const json_t *list)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        g_autoptr(json_t) identity =
            json_pack("[O O? O?]", wl_json_at(item, "range", "start", NULL),
                      json_object_get(item, "code"), json_object_get(item, "title"));
        char *key = json_dumps(identity, JSON_COMPACT);
        if (!g_hash_table_contains(seen, key))
            json_array_append_new(gathered, json_deep_copy(item));
        g_ptr_array_add(keys, key);
    }
    for (guint i = 0; i < keys->len; i++)
        g_hash_table_add(seen, keys->pdata[i]);
}

static const json_t *shown_draft(const WlDocument *document)
{
    return document->draft_shown ? document->draft : NULL;
}

json_t *wl_workspace_gather(const WlWorkspace *workspace, const char *file, const char *list)
{
    json_t *gathered = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* First those that are up to date, so that their wording wins. */
    for (int stale = FALSE; stale <= TRUE; stale++) {
        for (guint i = 0; i < workspace->documents->len; i++) {
            const WlDocument *document = workspace->documents->pdata[i];
            if ((document->stale > 0) != stale)
                continue;
            gather_from(gathered, seen, wl_view_list(document->view, file, list));
            gather_from(gathered, seen, wl_view_list(shown_draft(document), file, list));
        }
    }
    return gathered;
}

static void publish_file(WlWorkspace *workspace, const char *file, gboolean always)
{
    g_autoptr(json_t) diagnostics = wl_workspace_gather(workspace, file, WL_VIEW_DIAGNOSTICS);
    const json_t *before = json_object_get(workspace->published, file);
    if (!always && (before ? json_equal(before, diagnostics) : json_array_size(diagnostics) == 0))
        return;
    json_t *parameters =
        json_pack("{so sO}", "uri", wl_view_uri(workspace->uris, file), "diagnostics", diagnostics);
    for (guint i = 0; i < workspace->documents->len; i++) {
        const WlDocument *document = workspace->documents->pdata[i];
        if (strcmp(document->path, file) == 0)
            json_object_set_new(parameters, "version", json_integer(document->version));
    }
    wl_channel_notify(workspace->channel, "textDocument/publishDiagnostics", parameters);
    if (json_array_size(diagnostics))
        json_object_set_nocheck(workspace->published, file, diagnostics);
    else
        json_object_del(workspace->published, file);
}

static void add_keys(json_t *set, const json_t *object)
{
    for (void *entry = json_object_iter((json_t *)object); entry;
         entry = json_object_iter_next((json_t *)object, entry))
        json_object_set_new_nocheck(set, json_object_iter_key(entry), json_true());
}

void wl_workspace_publish(WlWorkspace *workspace, const WlDocument *always)
{
    g_autoptr(json_t) files = json_object();
    add_keys(files, workspace->published);
    for (guint i = 0; i < workspace->documents->len; i++) {
        const WlDocument *document = workspace->documents->pdata[i];
        add_keys(files, document->view);
        add_keys(files, shown_draft(document));
    }
    /* A stale document is published with its own analysis, and never with its old findings under
     * its new version. */
    for (guint i = 0; i < workspace->documents->len; i++) {
        const WlDocument *document = workspace->documents->pdata[i];
        if ((document->stale && !document->shows_effects) || document == always)
            json_object_del(files, document->path);
    }
    const char *file;
    json_t *unused;
    json_object_foreach(files, file, unused)
        publish_file(workspace, file, FALSE);
    if (always)
        publish_file(workspace, always->path, TRUE);
}
