/* How one file is compiled: its compile command or else its build file, under the user's settings,
 * with the include folders that are still missing found in the tree. */
#include "project/build_flags.h"
#include "project/database.h"
#include "project/toolkit.h"

typedef struct {
    WlProject *project;
    const char *path, *root;
    WlIndex *index;
    const GPtrArray *layers;
    WlUnit *bare;         /* the file and its language */
    const char *database; /* NULL if there is none */
    WlDatabaseCommands commands;
    WlHint hint;           /* its `commands` are NULL until the build files are asked */
    WlCompilation *source; /* of the command in hand */
} Builder;

void wl_compilation_free(WlCompilation *source)
{
    g_clear_pointer(&source->next, wl_compilation_free);
    wl_unit_free(source->unit);
    g_clear_pointer(&source->with_options, g_hash_table_unref);
    g_clear_pointer(&source->closure, wl_closure_free);
    g_ptr_array_unref(source->reasons);
    g_clear_pointer(&source->notes, g_ptr_array_unref);
    g_free(source);
}

void wl_add_line(GPtrArray *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(lines, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static const char *shown(const Builder *builder, const char *path)
{
    return wl_disk_display(builder->project->disk, path);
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
    return wl_database_find(project->disk, wl_disk_parent(project->disk, builder->path),
                            builder->root, project->database_paths);
}

static void free_database(gpointer database)
{
    wl_database_free(database);
}

static gboolean ask_database(Builder *builder, GError **error)
{
    WlProject *project = builder->project;
    const char *path = builder->database = find_database(builder);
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
    builder->commands = wl_database_commands(loaded->value, builder->bare, builder->root);
    return TRUE;
}

static const GPtrArray *ask_build_files(Builder *builder)
{
    if (!builder->hint.commands)
        builder->hint = wl_project_hint(builder->project, builder->bare, builder->root);
    return builder->hint.commands;
}

static guint toolkit_version(WlProject *project, const char *folder)
{
    gpointer version = NULL;
    if (!g_hash_table_lookup_extended(project->toolkits, folder, NULL, &version))
        g_hash_table_insert(project->toolkits, (gpointer)folder,
                            version = GUINT_TO_POINTER(wl_toolkit_version(folder)));
    return GPOINTER_TO_UINT(version);
}

static void take_command(const Builder *builder, const WlCommandLine *line)
{
    WlCompilation *source = builder->source;
    const char *database = shown(builder, builder->database),
               *lender = shown(builder, builder->commands.lender);
    if (!line->words) {
        wl_add_line(source->notes,
                    "%s: the command for %s is empty or has a quote that does not close, so its "
                    "flags are missing",
                    database, lender);
        return;
    }
    g_autoptr(WlFlagsReport) report = wl_flags_apply(source->unit, builder->project->disk, line);
    source->has_command = builder->commands.lender == builder->path;
    if (!source->has_command)
        source->unit->language = builder->bare->language;
    if (builder->project->present)
        wl_project_rewind_command(builder->project, source->unit, builder->root);
    if (report->toolkit)
        source->unit->toolkit = toolkit_version(builder->project, report->toolkit);
    wl_add_line(source->reasons, "flags of the command for %s in %s", lender, database);
    if (builder->commands.old_root)
        wl_add_line(source->reasons, "%s was made under %s, which is taken for this tree", database,
                    builder->commands.old_root);
    for (guint i = 0; i < report->unread->len; i++)
        wl_add_line(source->notes, "%s: flags are missing: %s", database,
                    (const char *)report->unread->pdata[i]);
}

/* As after a clean, or in a fresh clone that is given a database. */
static gboolean may_lack_build_folder(const Builder *builder)
{
    const GPtrArray *folders = builder->source->unit->include_folders;
    for (guint i = 0; i < folders->len; i++)
        if (!wl_disk_folder(builder->project->disk, NULL, folders->pdata[i]))
            return TRUE;
    return builder->commands.old_root != NULL;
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
    if (targets->len > 0 && origin >= unit->target_origin)
        wl_unit_set_targets(unit, targets, origin, file);
}

static void choose_targets(const Builder *builder, const WlBuildFlags *built)
{
    WlUnit *unit = builder->source->unit;
    const char *configuration =
        wl_project_settings(builder->project, builder->path, NULL)->configuration;
    offer_targets(unit, unit->targets, WL_TARGETS_COMPILE_COMMAND, builder->database);
    if (builder->project->logged_targets)
        offer_targets(unit, builder->project->logged_targets, WL_TARGETS_BUILD_LOG, NULL);
    offer_targets(unit, built->unit->targets, WL_TARGETS_BUILD_FILE, built->file);
    for (guint i = 0; i + 1 < builder->layers->len; i++) {
        const WlOptionLayer *layer = g_ptr_array_index(builder->layers, i);
        offer_targets(unit, layer->targets, WL_TARGETS_CONFIGURATION, configuration);
    }
    offer_targets(unit, builder->project->options->targets, WL_TARGETS_OPTIONS, NULL);
    if (unit->targets->len == 0)
        wl_targets_add_defaults(unit->targets);
    wl_toolkit_limit(unit->toolkit, unit->targets);
    if (built->file && unit->target_origin <= WL_TARGETS_BUILD_FILE)
        wl_build_flags_note_targets(built, &builder->hint, builder->source);
}

static void explain_targets(const Builder *builder, const WlCompilation *source)
{
    const WlUnit *unit = source->unit;
    if (unit->toolkit)
        wl_add_line(source->reasons, "CUDA %u.%u: the toolkit of its compiler",
                    unit->toolkit / 1000, unit->toolkit % 1000 / 10);
    if (unit->target_origin == WL_TARGETS_DEFAULT) {
        wl_add_line(source->reasons,
                    "targets: every capability from 7.5 on, since nothing names one");
        return;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < unit->targets->len; i++)
        g_string_append_printf(names, " %s", g_array_index(unit->targets, WlTarget, i).name);
    const char *origin =
        unit->target_origin == WL_TARGETS_OPTIONS ? "the options" : "the build log";
    wl_add_line(source->reasons, "targets%s: from %s", names->str,
                unit->target_file ? shown(builder, unit->target_file) : origin);
}

static void resolve_includes(const Builder *builder)
{
    WlCompilation *source = builder->source;
    WlUnit *unit = source->unit;
    const WlIncludeSearch search = {builder->project->disk, builder->index, source->has_command,
                                    source->reasons};
    source->closure = wl_includes_resolve(unit, &search);
    for (guint i = 0; i < source->closure->files->len; i++) {
        const char *path = source->closure->files->pdata[i];
        GBytes *text = wl_disk_generated(builder->project->disk, path);
        if (!text)
            continue;
        if (!unit->generated)
            unit->generated = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(unit->generated, (gpointer)path, text);
        wl_add_line(source->reasons, "%s: as the build would write it", shown(builder, path));
    }
}

/* From the database's `line` if there is one, and else from the build file's command `index`. */
static WlCompilation *compile(Builder *builder, const WlCommandLine *line, guint index)
{
    WlCompilation *source = builder->source = g_new(WlCompilation, 1);
    *source = (WlCompilation){.unit = wl_unit_new(builder->path),
                              .reasons = g_ptr_array_new_with_free_func(g_free),
                              .notes = g_ptr_array_new_with_free_func(g_free)};
    WlUnit *unit = source->unit;
    unit->language = builder->bare->language;
    if (line)
        take_command(builder, line);
    else if (builder->database)
        wl_add_line(source->reasons, "%s has no command for it, or for a file like it",
                    shown(builder, builder->database));
    const GPtrArray *commands =
        unit->targets->len == 0 || may_lack_build_folder(builder) ? ask_build_files(builder) : NULL;
    g_auto(WlBuildFlags) built =
        wl_build_flags(builder->project, builder->root, builder->bare,
                       commands && index < commands->len ? commands->pdata[index] : NULL);
    if (built.file)
        (line ? wl_build_flags_take_generated : wl_build_flags_take)(&built, source);
    for (guint i = 0; i < builder->layers->len; i++)
        apply_layer(unit, g_ptr_array_index(builder->layers, i));
    if (unit->language == WL_LANGUAGE_C)
        g_clear_pointer(&unit->standard, g_free);
    resolve_includes(builder);
    if (built.file && !line)
        wl_build_flags_take_macros(&built, source);
    choose_targets(builder, &built);
    return source;
}

static void note_unread_builds(const Builder *builder, const WlCompilation *source)
{
    if (builder->commands.is_foreign)
        wl_add_line(source->notes,
                    "%s: has no command for any file of this tree, so it is not used",
                    shown(builder, builder->database));
    for (guint i = 0; builder->hint.builds && i < builder->hint.builds->len; i++) {
        const WlBuild *build = builder->hint.builds->pdata[i];
        if (build->cut_short)
            wl_add_line(
                source->notes,
                "%s: cannot be read, or is too large or too deeply nested to follow, so its flags "
                "and targets are missing; give them with -p, or with -D and --arch",
                shown(builder, build->file));
    }
}

static WlCompilation *compile_each(Builder *builder)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; builder->commands.lender && i < builder->commands.lines->len; i++)
        g_ptr_array_add(
            all, compile(builder, &g_array_index(builder->commands.lines, WlCommandLine, i), 0));
    for (guint i = 0; !builder->commands.lender && i < MAX(ask_build_files(builder)->len, 1); i++)
        g_ptr_array_add(all, compile(builder, NULL, i));
    WlCompilation *first = wl_variants_merge(builder->project, all);
    note_unread_builds(builder, first);
    for (const WlCompilation *source = first; source; source = source->next)
        explain_targets(builder, source);
    return first;
}

static WlCompilation *source_new(WlProject *project, const char *path, GError **error)
{
    const GPtrArray *layers = wl_project_layers(project, path, error);
    if (!layers)
        return NULL;
    g_autoptr(WlUnit) bare = wl_unit_new(path);
    Builder builder = {.project = project,
                       .path = path,
                       .root = wl_project_root(project, path),
                       .index = wl_project_index(project, path),
                       .layers = layers,
                       .bare = bare};
    bare->language = language_of(&builder);
    WlCompilation *source = ask_database(&builder, error) ? compile_each(&builder) : NULL;
    wl_database_commands_clear(&builder.commands);
    wl_hint_clear(&builder.hint);
    return source;
}

const WlCompilation *wl_project_compilation(WlProject *project, const char *path, GError **error)
{
    path = wl_disk_real(project->disk, NULL, path);
    WlLoaded *loaded = g_hash_table_lookup(project->sources, path);
    if (!loaded) {
        loaded = wl_loaded_add(project->sources, path, (GDestroyNotify)wl_compilation_free);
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
    return wl_project_variant(project, unit)->reasons;
}
