#include "lsp/workspace.h"

#include "base/files.h"
#include "index/file_kind.h"

#include <stdlib.h>

static void free_document(gpointer data)
{
    WlDocument *document = data;
    json_decref(document->view);
    json_decref(document->draft);
    g_hash_table_unref(document->inputs);
    g_free(document->path);
    g_free(document);
}

static WlDocument *add_document(WlWorkspace *workspace, const char *path)
{
    WlDocument *document = g_new(WlDocument, 1);
    *document = (WlDocument){
        .path = g_strdup(path),
        .damage = G_MAXUINT,
        .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_ptr_array_add(workspace->documents, document);
    return document;
}

WlWorkspace wl_workspace_open(WlChannel *channel)
{
    return (WlWorkspace){
        .channel = channel,
        .documents = g_ptr_array_new_with_free_func(free_document),
        .uris = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .unsaved =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref),
        .published = json_object(),
    };
}

void wl_workspace_clear(WlWorkspace *workspace)
{
    g_hash_table_unref(workspace->uris);
    g_hash_table_unref(workspace->unsaved);
    g_ptr_array_unref(workspace->documents);
    json_decref(workspace->published);
}

/* NULL unless it is a file's, which need not have been saved yet. */
static char *path_of(const json_t *identifier)
{
    const char *uri = json_string_value(json_object_get(identifier, "uri"));
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    if (real || !path)
        return real;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_canonicalize_filename(name, real_folder ? real_folder : folder);
}

WlDocument *wl_workspace_find(const WlWorkspace *workspace, const json_t *identifier)
{
    const char *uri = json_string_value(json_object_get(identifier, "uri"));
    g_autofree char *path = path_of(identifier);
    for (guint i = 0; path && i < workspace->documents->len; i++) {
        WlDocument *document = workspace->documents->pdata[i];
        if (strcmp(document->path, path) == 0 ||
            strcmp(g_hash_table_lookup(workspace->uris, document->path), uri) == 0)
            return document;
    }
    return NULL;
}

WlDocument *wl_workspace_at(const WlWorkspace *workspace, const char *path)
{
    for (guint i = 0; i < workspace->documents->len; i++) {
        WlDocument *document = workspace->documents->pdata[i];
        if (strcmp(document->path, path) == 0)
            return document;
    }
    return NULL;
}

/* Editors disagree on a name for the language, so the file's own name and text decide. */
static gboolean is_cuda(const char *path, const char *text)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    return g_str_has_suffix(name, ".cu") || g_str_has_suffix(name, ".cuh") ||
           strstr(text, "__global__") || strstr(text, "<<<");
}

/* The one that shows the effects of `document`, or NULL. */
static WlDocument *effects_of(const WlWorkspace *workspace, const WlDocument *document)
{
    for (guint i = 0; i < workspace->documents->len; i++) {
        WlDocument *other = workspace->documents->pdata[i];
        if (other->shows_effects && strcmp(other->path, document->path) == 0)
            return other;
    }
    return NULL;
}

static gboolean depends_on(const WlDocument *document, const WlDocument *changed)
{
    return strcmp(document->path, changed->path) == 0 ||
           g_hash_table_contains(document->inputs, changed->path);
}

/* Those that read `changed` come after it, and effects come last. NULL stands for any file. */
static void mark_stale(WlWorkspace *workspace, WlDocument *changed)
{
    workspace->clock += 2;
    for (guint i = 0; i < workspace->documents->len; i++) {
        WlDocument *document = workspace->documents->pdata[i];
        if (document->checked && (!changed || depends_on(document, changed)))
            document->stale =
                document->shows_effects ? 1 : workspace->clock + (document == changed);
    }
}

/* Merely opening a common header must not check every file that includes it. */
static void follow_effects_once_edited(WlWorkspace *workspace, const WlDocument *document,
                                       GBytes *text)
{
    WlDocument *effects = effects_of(workspace, document);
    if (!effects && wl_path_kind(document->path) != WL_FILE_OTHER) {
        g_autoptr(GBytes) saved = wl_file_read(document->path, WL_SOURCES_MAX_BYTES, NULL);
        if (saved && g_bytes_equal(saved, text))
            return;
        effects = add_document(workspace, document->path);
        effects->checked = effects->shows_effects = TRUE;
    }
    if (effects)
        effects->version = document->version;
}

static void set_text(WlWorkspace *workspace, WlDocument *document, const json_t *identifier,
                     const json_t *text)
{
    GBytes *before = g_hash_table_lookup(workspace->unsaved, document->path);
    GBytes *after = g_bytes_new(json_string_value(text), json_string_length(text));
    const char *uri = g_hash_table_lookup(workspace->uris, document->path);
    for (guint i = 0; before && i < workspace->documents->len; i++) {
        const WlDocument *other = workspace->documents->pdata[i];
        wl_view_follow_edit(other->view, document->path, uri, before, after);
        wl_view_follow_edit(other->draft, document->path, uri, before, after);
    }
    g_hash_table_insert(workspace->unsaved, document->path, after);
    document->version = json_integer_value(json_object_get(identifier, "version"));
    document->checked |= is_cuda(document->path, json_string_value(text));
    follow_effects_once_edited(workspace, document, after);
    mark_stale(workspace, document);
}

void wl_workspace_did_open(WlWorkspace *workspace, const json_t *parameters)
{
    const json_t *item = json_object_get(parameters, "textDocument");
    const json_t *text = json_object_get(item, "text");
    g_autofree char *path = path_of(item);
    if (!path || !json_is_string(text))
        return;
    WlDocument *document = wl_workspace_find(workspace, item);
    if (!document)
        document = add_document(workspace, path);
    g_hash_table_insert(workspace->uris, document->path,
                        g_strdup(json_string_value(json_object_get(item, "uri"))));
    set_text(workspace, document, item, text);
}

void wl_workspace_did_change(WlWorkspace *workspace, const json_t *parameters)
{
    const json_t *identifier = json_object_get(parameters, "textDocument");
    const json_t *changes = json_object_get(parameters, "contentChanges");
    const json_t *last = json_array_get(changes, json_array_size(changes) - 1);
    WlDocument *document = wl_workspace_find(workspace, identifier);
    /* The server asks for whole texts. */
    if (document && json_is_string(json_object_get(last, "text")) &&
        !json_is_object(json_object_get(last, "range")))
        set_text(workspace, document, identifier, json_object_get(last, "text"));
}

void wl_workspace_did_change_outside(WlWorkspace *workspace, const json_t *parameters G_GNUC_UNUSED)
{
    mark_stale(workspace, NULL);
}

/* What is saved is judged as it is, like the file on the command line. */
void wl_workspace_did_save(WlWorkspace *workspace, const json_t *parameters)
{
    WlDocument *saved = wl_workspace_find(workspace, json_object_get(parameters, "textDocument"));
    if (!saved)
        return;
    for (guint i = 0; i < workspace->documents->len; i++) {
        WlDocument *document = workspace->documents->pdata[i];
        if (depends_on(document, saved))
            document->damage = G_MAXUINT;
    }
    mark_stale(workspace, saved);
}

void wl_workspace_did_close(WlWorkspace *workspace, const json_t *parameters)
{
    WlDocument *document =
        wl_workspace_find(workspace, json_object_get(parameters, "textDocument"));
    if (!document)
        return;
    g_ptr_array_remove(workspace->documents, effects_of(workspace, document));
    mark_stale(workspace, document);
    json_object_clear(document->view);
    json_object_clear(document->draft);
    wl_workspace_publish(workspace, document);
    g_hash_table_remove(workspace->uris, document->path);
    g_hash_table_remove(workspace->unsaved, document->path);
    g_ptr_array_remove(workspace->documents, document);
}

WlDocument *wl_workspace_stalest(const WlWorkspace *workspace)
{
    WlDocument *stalest = NULL;
    for (guint i = 0; i < workspace->documents->len; i++) {
        WlDocument *document = workspace->documents->pdata[i];
        if (document->stale > (stalest ? stalest->stale : 0))
            stalest = document;
    }
    return stalest;
}
