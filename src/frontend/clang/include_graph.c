#include "frontend/clang/include_graph.h"

#include "base/regex.h"
#include "base/tables.h"
#include "frontend/clang/environment.h"
#include "text/guards.h"
#include "text/tokens.h"

#include <stdlib.h>

static WlSource *load(WlIncludeGraph *graph, const char *path, GError **error)
{
    GBytes *text = wl_sources_text(graph->files, path);
    /* The cache keeps no errors, so a failed read is repeated for its cause. */
    g_autoptr(GBytes) again = text ? NULL : wl_source_read(path, error);
    if (again)
        wl_sources_replace(graph->files, path, text = again);
    if (!text || !wl_source_check(path, text, error))
        return NULL;
    WlSource *source = wl_source_ref((WlSource *)wl_sources_lexed(graph->files, path));
    g_ptr_array_add(graph->sources, source);
    g_hash_table_insert(graph->by_path, source->path, source);
    return source;
}

GPtrArray *wl_graph_candidates(const WlIncludeGraph *graph, const char *includer,
                               const WlInclude *include)
{
    const WlIncludePath search = {graph->disk, graph->unit->quote_folders, graph->include_folders};
    return wl_include_candidates(&search, includer, include);
}

static char *respell_as_builtin(const char *name)
{
    g_autofree char *within = g_strdelimit(g_strconcat("include/", name, NULL), "\\", '/');
    for (guint i = 0; i < wl_builtin_headers.count; i++) {
        if (g_ascii_strcasecmp(wl_builtin_headers.files[i].name, within) == 0)
            return g_strdup(wl_builtin_headers.files[i].name + strlen("include/"));
    }
    return NULL;
}

/* `<string.h>` must not turn into a project's `String.h`. */
static gboolean is_system_header(const char *name)
{
    return !strchr(name, '.') || wl_builtin_header(name) || wl_header_is_installed(name);
}

/* PyTorch has thousands of headers, and one stand-in serves for all. */
static char *respell_as_torch(const WlSource *includer, const WlInclude *include)
{
    const gboolean of_torch = g_str_has_prefix(include->name, "ATen/") ||
                              g_str_has_prefix(include->name, "c10/") ||
                              g_str_has_prefix(include->name, "torch/");
    return of_torch && wl_token_is(includer, include->token - 1, "include")
               ? g_strdup("torch/extension.h")
               : NULL;
}

static void respell(const WlIncludeGraph *graph, WlLookup *lookup)
{
    const char *name = lookup->include.name;
    lookup->any_case = TRUE;
    lookup->found = wl_include_find_in_any_case(graph->disk, lookup->candidates);
    lookup->respelled = lookup->found ? g_strdup(lookup->found) : respell_as_builtin(name);
    if (!lookup->respelled)
        lookup->respelled = respell_as_torch(lookup->from, &lookup->include);
}

static void add_library_header(WlIncludeGraph *graph, const char *name)
{
    if (!g_hash_table_add(graph->library_headers, g_strdup(name)))
        return;
    const WlEmbeddedFile *file = wl_builtin_header(name);
    if (!file)
        return;
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->text, file->size);
    wl_sources_replace(graph->files, file->name, bytes);
    const WlSource *source = wl_sources_lexed(graph->files, file->name);
    for (guint i = 0; i < source->includes->len; i++)
        add_library_header(graph, g_array_index(source->includes, WlInclude, i).name);
}

static WlSource *add_file(WlIncludeGraph *graph, const char *spelled)
{
    const char *path = wl_disk_real(graph->disk, NULL, spelled);
    WlSource *source = wl_graph_find(graph, path);
    if (source || g_hash_table_contains(graph->refused, path))
        return source;
    GError *error = NULL;
    source = load(graph, path, &error);
    if (!source)
        g_hash_table_insert(graph->refused, g_strdup(path), error);
    return source;
}

/* clang searches the disk itself, and ends elsewhere if the overlay has removed, added or
 * redirected a file on its way. */
static gboolean overlay_diverts(const WlIncludeGraph *graph, const WlLookup *lookup)
{
    GHashTable *overlay = wl_disk_overlay(graph->disk);
    if (!overlay || g_hash_table_size(overlay) == 0)
        return FALSE;
    for (guint i = 0; i < lookup->tried; i++) {
        const char *path = lookup->candidates->pdata[i];
        if (path != lookup->found && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return TRUE;
    }
    g_autofree char *real = lookup->to ? realpath(lookup->found, NULL) : NULL;
    return lookup->to && g_strcmp0(real, lookup->to->path) != 0;
}

static void follow(WlIncludeGraph *graph, const WlSource *from, const WlInclude *include)
{
    WlLookup lookup = {.from = from,
                       .include = *include,
                       .candidates = wl_graph_candidates(graph, from->path, include)};
    lookup.include.name = g_strdup(include->name);
    lookup.tried = wl_include_find(graph->disk, lookup.candidates);
    const gboolean is_spelled = wl_token(from, include->token)->kind == WL_TOKEN_STRING;
    if (lookup.tried < lookup.candidates->len)
        lookup.found = lookup.candidates->pdata[lookup.tried++];
    else if (is_spelled && !is_system_header(include->name))
        respell(graph, &lookup);

    if (lookup.found)
        lookup.to = add_file(graph, lookup.found);
    else
        add_library_header(graph, lookup.respelled ? lookup.respelled : include->name);
    if (is_spelled && overlay_diverts(graph, &lookup)) {
        g_free(lookup.respelled);
        lookup.respelled = lookup.to ? g_strdup(lookup.to->path)
                                     : g_build_filename(WL_BUILTIN_INCLUDE, include->name, NULL);
    }
    g_array_append_val(graph->lookups, lookup);
}

/* `value` is the text of a macro that an `#include` names. */
static void follow_value(WlIncludeGraph *graph, const WlSource *from, guint token,
                         const char *value, gsize length)
{
    if (length < 3 || (value[0] != '"' && value[0] != '<'))
        return;
    g_autofree char *name = g_strndup(value + 1, length - 2);
    follow(graph, from, &(WlInclude){name, token, value[0] == '"', FALSE});
}

/* Tries every definition of the macro. A name that is pasted together is left to the parse. */
static void follow_macro(WlIncludeGraph *graph, const WlSource *from, guint token)
{
    g_autofree char *name = wl_token_text(from, token);
    g_autofree char *flag = g_strconcat("-D", name, "=", NULL);
    for (guint i = 0; i < graph->unit->macros->len; i++) {
        const char *macro = graph->unit->macros->pdata[i];
        if (g_str_has_prefix(macro, flag))
            follow_value(graph, from, token, macro + strlen(flag), strlen(macro) - strlen(flag));
    }
    for (guint i = 0; *name && i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search_definition(source, name, &offset)) != WL_NO_TOKEN;) {
            const WlToken *first = wl_token(source, at + 1);
            const WlToken *last = wl_token(source, wl_token_directive_end(source, at) - 1);
            if (first->in_directive && !first->begins_directive)
                follow_value(graph, from, token, source->text + first->offset,
                             last->offset + last->length - first->offset);
        }
    }
}

static void follow_from(WlIncludeGraph *graph, guint first)
{
    for (guint i = first; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        for (guint k = 0; k < source->includes->len; k++)
            follow(graph, source, &g_array_index(source->includes, WlInclude, k));
        for (guint k = 0; k < source->computed->len; k++)
            follow_macro(graph, source, g_array_index(source->computed, guint, k));
    }
}

WlSource *wl_graph_add(WlIncludeGraph *graph, const char *path)
{
    const guint known = graph->sources->len;
    WlSource *source = add_file(graph, path);
    follow_from(graph, known);
    return source;
}

WlSource *wl_graph_find(const WlIncludeGraph *graph, const char *path)
{
    return g_hash_table_lookup(graph->by_path, path);
}

gboolean wl_graph_mentions(const WlIncludeGraph *graph, const char *prefix)
{
    for (guint i = 0; i < graph->sources->len; i++) {
        guint offset = 0;
        if (wl_token_search(graph->sources->pdata[i], prefix, &offset) != WL_NO_TOKEN)
            return TRUE;
    }
    return FALSE;
}

static GPtrArray *searched_folders(GPtrArray *folders)
{
    GPtrArray *searched = g_ptr_array_new();
    for (guint i = 0; i < folders->len; i++) {
        if (!wl_folder_is_provided(folders->pdata[i]))
            g_ptr_array_add(searched, folders->pdata[i]);
    }
    return searched;
}

static void clear_lookup(gpointer data)
{
    WlLookup *lookup = data;
    g_ptr_array_unref(lookup->candidates);
    g_free(lookup->respelled);

    g_free(lookup->include.name);
}

WlIncludeGraph *wl_graph_new(const WlUnit *unit, GHashTable *unsaved, WlSources *files,
                             GError **error)
{
    wl_sources_refresh(files);
    wl_sources_overlay(files, unsaved);
    g_autoptr(WlIncludeGraph) graph = g_new(WlIncludeGraph, 1);
    *graph = (WlIncludeGraph){
        .unit = unit,
        .sources = g_ptr_array_new_with_free_func((GDestroyNotify)wl_source_unref),
        .lookups = g_array_new(FALSE, FALSE, sizeof(WlLookup)),
        .library_headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .refused =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_error_free),
        .include_folders = searched_folders(unit->include_folders),
        .system_folders = searched_folders(unit->system_folders),
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .files = files,
        .disk = wl_disk_new(unsaved),
    };
    g_array_set_clear_func(graph->lookups, clear_lookup);
    graph->main = load(graph, unit->path, error);
    if (!graph->main)
        return NULL;
    for (guint i = 0; i < unit->forced_includes->len; i++) {
        if (wl_disk_non_folder(graph->disk, NULL, unit->forced_includes->pdata[i]))
            add_file(graph, unit->forced_includes->pdata[i]);
    }
    follow_from(graph, 0);
    return g_steal_pointer(&graph);
}

void wl_graph_free(WlIncludeGraph *graph)
{
    g_array_unref(graph->lookups);
    g_hash_table_unref(graph->by_path);
    g_ptr_array_unref(graph->sources);
    g_hash_table_unref(graph->library_headers);
    g_hash_table_unref(graph->refused);
    g_ptr_array_unref(graph->include_folders);
    g_ptr_array_unref(graph->system_folders);
    wl_disk_free(graph->disk);
    g_free(graph);
}

static gboolean is_certain(const WlIncludeGraph *graph, const WlLookup *lookup, GHashTable *tried)
{
    if (g_hash_table_contains(tried, lookup->from) ||
        wl_token_is_conditional(lookup->from, lookup->include.token, graph->unit->macros))
        return FALSE;
    g_hash_table_add(tried, (gpointer)lookup->from);
    WL_FOR_EACH(const WlLookup, outer, graph->lookups, wl_span_all(graph->lookups))
        if (outer->to == lookup->from && is_certain(graph, outer, tried))
            return TRUE;
    return lookup->from == graph->main;
}

gboolean wl_graph_needs_real_cccl(const WlIncludeGraph *graph)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups)) {
        const char *name = lookup->include.name;
        if (!lookup->found && !lookup->respelled && wl_regex_matches("^(cub|thrust|cuda)/", name) &&
            !wl_builtin_header(name) && is_certain(graph, lookup, tried))
            return TRUE;
    }
    return FALSE;
}
