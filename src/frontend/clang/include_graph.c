#include "frontend/clang/include_graph.h"

#include "base/overlay.h"
#include "frontend/clang/environment.h"
#include "text/tokens.h"

#include <stdlib.h>
#include <sys/stat.h>

/* A worker that has seen this many bytes of source starts afresh. */
#define CACHE_LIMIT (8 << 20)

GHashTable *wl_graph_cache_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)wl_source_unref);
}

static void trim_cache(GHashTable *cache)
{
    gsize size = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, cache);
    for (gpointer source; g_hash_table_iter_next(&iter, NULL, &source);)
        size += ((WlSource *)source)->size;
    if (size > CACHE_LIMIT)
        g_hash_table_remove_all(cache);
}

/* The cache owns the result. */
static WlSource *lex(WlIncludeGraph *graph, const char *path, GBytes *bytes, GError **error)
{
    WlSource *source = g_hash_table_lookup(graph->cache, path);
    if (source && g_bytes_equal(source->bytes, bytes))
        return source;
    source = wl_source_check(path, bytes, error) ? wl_source_new(path, bytes) : NULL;
    if (source)
        g_hash_table_replace(graph->cache, source->path, source);
    return source;
}

static WlSource *load(WlIncludeGraph *graph, const char *path, GError **error)
{
    GBytes *unsaved = wl_overlay_text(graph->unsaved, path);
    g_autoptr(GBytes) bytes = unsaved ? g_bytes_ref(unsaved) : wl_source_read(path, error);
    WlSource *source = bytes ? lex(graph, path, bytes, error) : NULL;
    if (source) {
        g_ptr_array_add(graph->sources, wl_source_ref(source));
        g_hash_table_insert(graph->by_path, source->path, source);
    }
    return source;
}

static gboolean is_on_disk(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* The real path, which need not exist; NULL if the overlay removes the file. */
static char *real_path(const WlIncludeGraph *graph, const char *spelled)
{
    g_autofree char *plain = g_canonicalize_filename(spelled, NULL);
    if (graph->unsaved && g_hash_table_contains(graph->unsaved, plain))
        return g_strdup(wl_overlay_resolve(graph->unsaved, plain));
    char *real = realpath(spelled, NULL);
    return real ? real : g_steal_pointer(&plain);
}

static gboolean exists(const WlIncludeGraph *graph, const char *spelled)
{
    g_autofree char *plain = g_canonicalize_filename(spelled, NULL);
    const char *path = wl_overlay_resolve(graph->unsaved, plain);
    return path &&
           (wl_overlay_text(graph->unsaved, path) || is_on_disk(path == plain ? spelled : path));
}

static void list_folders(const WlIncludeGraph *graph, const char *includer,
                         const WlInclude *include, GPtrArray *folders)
{
    if (g_path_is_absolute(include->name)) {
        g_ptr_array_add(folders, g_strdup("/"));
        return;
    }
    if (include->quoted)
        g_ptr_array_add(folders, g_path_get_dirname(includer));
    for (guint i = 0; include->quoted && i < graph->unit->quote_folders->len; i++)
        g_ptr_array_add(folders, g_strdup(graph->unit->quote_folders->pdata[i]));
    for (guint i = 0; i < graph->include_folders->len; i++)
        g_ptr_array_add(folders, g_strdup(graph->include_folders->pdata[i]));
}

char *wl_graph_resolve(const WlIncludeGraph *graph, const char *includer, const WlInclude *include,
                       GPtrArray *absent)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    list_folders(graph, includer, include, folders);
    for (guint i = 0; i < folders->len; i++) {
        char *path = g_build_filename(folders->pdata[i], include->name, NULL);
        if (exists(graph, path))
            return path;
        g_ptr_array_add(absent, path);
    }
    return NULL;
}

static char *entry_in_any_case(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    char *found = NULL;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strcasecmp(entry, name) == 0 && (!found || strcmp(entry, found) < 0)) {
            g_free(found);
            found = g_strdup(entry);
        }
    }
    return found;
}

static char *respell_in(const char *folder, const char *name)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    g_autoptr(GString) path = g_string_new(folder);
    for (char **part = parts; *part; part++) {
        g_autofree char *entry = entry_in_any_case(path->str, *part);
        if (!entry)
            return NULL;
        g_string_append_printf(path, "/%s", entry);
    }
    if (!g_file_test(path->str, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return g_strdup(path->str + strlen(folder) + 1);
}

static const WlEmbeddedFile *find_builtin(const char *name)
{
    g_autofree char *within = g_strconcat("include/", name, NULL);
    return wl_embedded_find(&wl_builtin_headers, within);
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
    return !strchr(name, '.') || find_builtin(name) || wl_header_is_installed(name);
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

static char *respell(const WlIncludeGraph *graph, const WlSource *includer,
                     const WlInclude *include)
{
    if (is_system_header(include->name))
        return NULL;
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    list_folders(graph, includer->path, include, folders);
    char *name = NULL;
    for (guint i = 0; !name && i < folders->len; i++)
        name = respell_in(folders->pdata[i], include->name);
    name = name ? name : respell_as_builtin(include->name);
    return name ? name : respell_as_torch(includer, include);
}

static void add_library_header(WlIncludeGraph *graph, const char *name)
{
    if (!g_hash_table_add(graph->library_headers, g_strdup(name)))
        return;
    const WlEmbeddedFile *file = find_builtin(name);
    if (!file)
        return;
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->text, file->size);
    const WlSource *source = lex(graph, file->name, bytes, NULL);
    for (guint i = 0; source && i < source->includes->len; i++)
        add_library_header(graph, g_array_index(source->includes, WlInclude, i).name);
}

static WlSource *add_file(WlIncludeGraph *graph, const char *spelled)
{
    g_autofree char *path = real_path(graph, spelled);
    if (!path)
        return NULL;
    WlSource *source = wl_graph_find(graph, path);
    if (source || g_hash_table_contains(graph->refused, path))
        return source;
    GError *error = NULL;
    source = load(graph, path, &error);
    if (!source)
        g_hash_table_insert(graph->refused, g_steal_pointer(&path), error);
    return source;
}

/* clang searches the disk itself. Whether it would end elsewhere, as the overlay has removed, added
 * or redirected a file on its way. `found` may be NULL. */
static gboolean overlay_diverts(const WlIncludeGraph *graph, const WlLookup *lookup,
                                const char *found)
{
    if (!graph->unsaved || g_hash_table_size(graph->unsaved) == 0)
        return FALSE;
    for (guint i = 0; i < lookup->absent->len; i++)
        if (is_on_disk(lookup->absent->pdata[i]))
            return TRUE;
    g_autofree char *real = found ? realpath(found, NULL) : NULL;
    return lookup->to && g_strcmp0(real, lookup->to->path) != 0;
}

static void follow(WlIncludeGraph *graph, const WlSource *from, const WlInclude *include)
{
    WlLookup lookup = {.from = from,
                       .include = {g_strdup(include->name), include->token, include->quoted},
                       .absent = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *path = wl_graph_resolve(graph, from->path, include, lookup.absent);
    const gboolean is_spelled = wl_token(from, include->token)->kind == WL_TOKEN_STRING;
    if (!path && is_spelled && (lookup.respelled = respell(graph, from, include))) {
        const WlInclude respelled = {lookup.respelled, include->token, include->quoted};
        path = wl_graph_resolve(graph, from->path, &respelled, lookup.absent);
    }
    if (path) {
        lookup.to = add_file(graph, path);
        g_autofree char *plain = g_canonicalize_filename(path, NULL);
        if (lookup.to && !g_str_equal(plain, lookup.to->path))
            lookup.link = g_strdup(path);
    } else {
        add_library_header(graph, lookup.respelled ? lookup.respelled : include->name);
    }
    if (is_spelled && overlay_diverts(graph, &lookup, path)) {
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
    follow(graph, from, &(WlInclude){name, token, value[0] == '"'});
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
    g_ptr_array_unref(lookup->absent);
    g_free(lookup->respelled);
    g_free(lookup->link);
    g_free(lookup->include.name);
}

WlIncludeGraph *wl_graph_new(const WlUnit *unit, GHashTable *unsaved, GHashTable *cache,
                             GError **error)
{
    trim_cache(cache);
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
        .cache = cache,
        .unsaved = unsaved,
    };
    g_array_set_clear_func(graph->lookups, clear_lookup);
    graph->main = load(graph, unit->path, error);
    if (!graph->main)
        return NULL;
    for (guint i = 0; i < unit->forced_includes->len; i++) {
        if (exists(graph, unit->forced_includes->pdata[i]))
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
    g_free(graph);
}
