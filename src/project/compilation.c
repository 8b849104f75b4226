/* How one file is compiled: its compile command or else its build file, under the user's settings,
 * with the include folders that are still missing found in the tree. */
#include "index/marks.h"
#include "project/context.h"
#include "project/database.h"

typedef struct {
    WlProject *project;
    const char *path, *root;
    WlIndex *index;
    const GPtrArray *layers;
    WlCompilation *source;
    const char *database, *build_file; /* those that had something to say, or NULL */
    WlUnit *hinted;                    /* what the build file says */
} Builder;

static void free_source(gpointer data)
{
    WlCompilation *source = data;
    wl_unit_free(source->unit);
    g_clear_pointer(&source->closure, wl_closure_free);
    g_ptr_array_unref(source->reasons);
    g_free(source);
}

static const char *shown(const Builder *builder, const char *path)
{
    return wl_disk_display(builder->project->disk, path);
}

G_GNUC_PRINTF(2, 3) static void explain(const Builder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(builder->source->reasons, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static WlLanguage language_of(const Builder *builder)
{
    const WlFileKind kind = wl_path_kind(builder->path);
    if ((kind != WL_FILE_CXX && kind != WL_FILE_C) ||
        wl_summary_is_cuda(wl_index_summary(builder->index, builder->path)))
        return WL_LANGUAGE_CUDA;
    return kind == WL_FILE_C ? WL_LANGUAGE_C : WL_LANGUAGE_CXX;
}

static const char *find_database(const Builder *builder)
{
    for (guint i = builder->layers->len; i-- > 0;) {
        const WlOptionLayer *layer = g_ptr_array_index(builder->layers, i);
        if (layer->compile_commands)
            return layer->compile_commands;
    }
    WlProject *project = builder->project;
    gpointer folder = (gpointer)wl_disk_parent(project->disk, builder->path), found = NULL;
    if (!g_hash_table_lookup_extended(project->database_paths, folder, NULL, &found)) {
        found = (gpointer)wl_database_find(project->disk, folder, builder->root);
        g_hash_table_insert(project->database_paths, folder, found);
    }
    return found;
}

static void free_database(gpointer database)
{
    wl_database_free(database);
}

static gboolean apply_database(Builder *builder, GError **error)
{
    WlProject *project = builder->project;
    const char *path = find_database(builder);
    if (!path)
        return TRUE;
    WlLoaded *loaded = g_hash_table_lookup(project->databases, path);
    if (!loaded) {
        loaded = wl_loaded_add(project->databases, path, free_database);
        loaded->value =
            wl_database_load(project->disk, path, project->cache_folder, &loaded->error);
    }
    if (!wl_loaded_get(loaded, error))
        return FALSE;
    const char *lender = wl_database_apply(loaded->value, builder->source->unit, builder->root);
    if (lender && project->present)
        wl_project_rewind_command(project, builder->source->unit, builder->root);
    builder->source->has_command = lender == builder->path;
    builder->database = lender ? path : NULL;
    if (lender)
        explain(builder, "flags of the command for %s in %s", shown(builder, lender),
                shown(builder, path));
    else
        explain(builder, "%s has no command for it, or for a file like it", shown(builder, path));
    return TRUE;
}

static void take_hinted_folders(const Builder *builder, const GPtrArray *folders)
{
    WlUnit *unit = builder->source->unit;
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = g_ptr_array_index(folders, i);
        const gboolean own =
            wl_path_below(builder->root, folder) || !g_str_has_prefix(folder, "/usr/");
        GPtrArray *list = own ? unit->include_folders : unit->system_folders;
        if (!wl_disk_folder(builder->project->disk, NULL, folder) ||
            g_ptr_array_find_with_equal_func(list, folder, g_str_equal, NULL))
            continue;
        g_ptr_array_add(list, g_strdup(folder));
        explain(builder, "-I %s: from %s", shown(builder, folder),
                shown(builder, builder->build_file));
    }
}

/* -G is left out: build files mostly hold it for a debug build that is not the one that ships. */
static void take_hints(const Builder *builder)
{
    WlUnit *unit = builder->source->unit, *hinted = builder->hinted;
    const char *file = shown(builder, builder->build_file);
    take_hinted_folders(builder, hinted->include_folders);
    take_hinted_folders(builder, hinted->system_folders);
    for (guint i = 0; i < hinted->forced_includes->len; i++)
        g_ptr_array_add(unit->forced_includes,
                        g_strdup(g_ptr_array_index(hinted->forced_includes, i)));
    unit->relocatable = hinted->relocatable;
    if ((unit->standard = g_strdup(hinted->standard)))
        explain(builder, "-std=%s: from %s", unit->standard, file);
    if ((unit->max_registers = hinted->max_registers))
        explain(builder, "-maxrregcount=%u: from %s", unit->max_registers, file);
    if ((unit->per_thread_stream = hinted->per_thread_stream))
        explain(builder, "--default-stream per-thread: from %s", file);
}

/* The names in the macros' own values. */
static WlSummary *summarise_values(const GPtrArray *macros)
{
    g_autoptr(GString) values = g_string_new(NULL);
    for (guint i = 0; i < macros->len; i++) {
        const char *value = strchr(g_ptr_array_index(macros, i), '=');
        g_string_append_printf(values, "%s\n", value ? value : "");
    }
    return wl_summary_new(values->str, values->len);
}

/* Macros that the unit never names would only keep it from sharing precompiled headers. They go
 * first, so that the user's own win. */
static void take_needed_macros(const Builder *builder)
{
    const GPtrArray *macros = builder->hinted->macros;
    g_autofree WlSummary *values = summarise_values(macros);
    int count = 0;
    for (guint i = 0; i < macros->len; i++) {
        const char *macro = g_ptr_array_index(macros, i);
        const guint32 key = wl_word_hash(macro + 2, strcspn(macro + 2, "=("));
        if (!wl_summary_find(values, key) &&
            !wl_closure_find(builder->source->closure, builder->index, key, NULL))
            continue;
        g_ptr_array_insert(builder->source->unit->macros, count++, g_strdup(macro));
        explain(builder, "%s: from %s", macro, shown(builder, builder->build_file));
    }
}

static void apply_layer(WlUnit *unit, const WlOptionLayer *layer)
{
    for (guint i = 0; i < layer->include_folders->len; i++)
        g_ptr_array_insert(unit->include_folders, (int)i,
                           g_strdup(g_ptr_array_index(layer->include_folders, i)));
    for (guint i = 0; i < layer->macros->len; i++) {
        const char *macro = g_ptr_array_index(layer->macros, i);
        g_ptr_array_add(unit->macros, g_strdup(macro));
        unit->per_thread_stream |= g_str_has_prefix(macro, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
    }
    if (layer->standard) {
        g_free(unit->standard);
        unit->standard = g_strdup(layer->standard);
    }
    if (layer->max_registers != WL_UNSET)
        unit->max_registers = layer->max_registers;
    if (layer->per_thread_stream != WL_UNSET)
        unit->per_thread_stream = layer->per_thread_stream;
    if (layer->no_toolkit != WL_UNSET)
        unit->use_toolkit = !layer->no_toolkit;
}

static void offer_targets(WlUnit *unit, const GArray *targets, WlTargetOrigin origin,
                          const char *file)
{
    if (targets->len == 0 || origin < unit->target_origin)
        return;
    if (targets != unit->targets)
        g_array_append_vals(g_array_set_size(unit->targets, 0), targets->data, targets->len);
    unit->target_origin = origin;
    g_free(unit->target_file);
    unit->target_file = g_strdup(file);
}

static void choose_targets(const Builder *builder)
{
    WlUnit *unit = builder->source->unit;
    const char *configuration =
        wl_project_settings(builder->project, builder->path, NULL)->configuration;
    offer_targets(unit, unit->targets, WL_TARGETS_COMPILE_COMMAND, builder->database);
    if (builder->project->logged_targets)
        offer_targets(unit, builder->project->logged_targets, WL_TARGETS_BUILD_LOG, NULL);
    offer_targets(unit, builder->hinted->targets, WL_TARGETS_BUILD_FILE, builder->build_file);
    for (guint i = 0; i + 1 < builder->layers->len; i++) {
        const WlOptionLayer *layer = g_ptr_array_index(builder->layers, i);
        offer_targets(unit, layer->targets, WL_TARGETS_CONFIGURATION, configuration);
    }
    offer_targets(unit, builder->project->options->targets, WL_TARGETS_OPTIONS, NULL);
    if (unit->targets->len == 0) {
        wl_targets_add_defaults(unit->targets);
        explain(builder, "targets: every capability from 7.5 on, since nothing names one");
        return;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < unit->targets->len; i++)
        g_string_append_printf(names, " %s", g_array_index(unit->targets, WlTarget, i).name);
    const char *origin =
        unit->target_origin == WL_TARGETS_OPTIONS ? "the options" : "the build log";
    explain(builder, "targets%s: from %s", names->str,
            unit->target_file ? shown(builder, unit->target_file) : origin);
}

static gboolean build(Builder *builder, GError **error)
{
    WlCompilation *source = builder->source;
    WlUnit *unit = source->unit;
    unit->language = builder->hinted->language = language_of(builder);
    if (!apply_database(builder, error))
        return FALSE;
    if (unit->targets->len == 0)
        builder->build_file =
            wl_hints_apply(builder->project->hints, builder->hinted, builder->root);
    const gboolean follows_hints = builder->build_file && !builder->database;
    if (follows_hints)
        take_hints(builder);
    for (guint i = 0; i < builder->layers->len; i++)
        apply_layer(unit, g_ptr_array_index(builder->layers, i));
    if (unit->language == WL_LANGUAGE_C)
        g_clear_pointer(&unit->standard, g_free);

    const WlIncludeSearch search = {builder->project->disk, builder->index, source->has_command,
                                    source->reasons};
    source->closure = wl_includes_resolve(unit, &search);
    if (follows_hints)
        take_needed_macros(builder);
    choose_targets(builder);
    return TRUE;
}

static WlCompilation *source_new(WlProject *project, const char *path, GError **error)
{
    const GPtrArray *layers = wl_project_layers(project, path, error);
    if (!layers)
        return NULL;
    WlCompilation *source = g_new0(WlCompilation, 1);
    source->unit = wl_unit_new(path);
    source->reasons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(WlUnit) hinted = wl_unit_new(path);
    Builder builder = {.project = project,
                       .path = path,
                       .root = wl_project_root(project, path),
                       .index = wl_project_index(project, path),
                       .layers = layers,
                       .source = source,
                       .hinted = hinted};
    if (!build(&builder, error))
        g_clear_pointer(&source, free_source);
    return source;
}

const WlCompilation *wl_project_compilation(WlProject *project, const char *path, GError **error)
{
    path = wl_disk_real(project->disk, NULL, path);
    WlLoaded *loaded = g_hash_table_lookup(project->sources, path);
    if (!loaded) {
        loaded = wl_loaded_add(project->sources, path, free_source);
        loaded->value = source_new(project, path, &loaded->error);
    }
    return wl_loaded_get(loaded, error);
}

const WlUnit *wl_project_unit(WlProject *project, const char *path, GError **error)
{
    const WlCompilation *source = wl_project_compilation(project, path, error);
    return source ? source->unit : NULL;
}

const GPtrArray *wl_project_reasons(WlProject *project, const WlUnit *unit)
{
    return wl_project_compilation(project, unit->path, NULL)->reasons;
}
