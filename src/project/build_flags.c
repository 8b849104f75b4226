#include "project/build_flags.h"

#include "project/toolkit.h"

static void add_generated(gpointer path, gpointer text, gpointer disk)
{
    wl_disk_add_generated(disk, path, text);
}

WlHint wl_project_hint(WlProject *project, const WlUnit *unit, const char *root)
{
    const WlHint hint = wl_hints_find(project->hints, unit, root);
    for (guint i = 0; i < hint.builds->len; i++)
        g_hash_table_foreach(((const WlBuild *)hint.builds->pdata[i])->generated, add_generated,
                             project->disk);
    return hint;
}

WlBuildFlags wl_build_flags(WlProject *project, const char *root, const WlUnit *like,
                            const WlBuildCommand *command)
{
    WlUnit *unit = wl_unit_new(like->path);
    unit->language = like->language;
    const WlCommandLine line =
        command ? (WlCommandLine){command->folder, (const char *const *)command->words, NULL}
                : (WlCommandLine){root, (const char *const[]){NULL}, NULL};
    return (WlBuildFlags){project, root, command ? command->file : NULL, unit,
                          wl_flags_apply(unit, project->disk, &line)};
}

void wl_build_flags_clear(WlBuildFlags *flags)
{
    wl_unit_free(flags->unit);
    g_clear_pointer(&flags->report, wl_flags_report_free);
}

static const char *shown(const WlBuildFlags *flags, const char *path)
{
    return wl_disk_display(flags->project->disk, path);
}

static void take_folders(const WlBuildFlags *flags, const GPtrArray *folders,
                         gboolean only_generated, WlCompilation *source)
{
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        const gboolean own =
            wl_path_below(flags->root, folder) || !g_str_has_prefix(folder, "/usr/");
        GPtrArray *list = own ? source->unit->include_folders : source->unit->system_folders;
        if (!wl_disk_folder(flags->project->disk, NULL, folder) ||
            (only_generated && g_file_test(folder, G_FILE_TEST_EXISTS)) ||
            g_ptr_array_find_with_equal_func(list, folder, g_str_equal, NULL))
            continue;
        g_ptr_array_add(list, g_strdup(folder));
        wl_add_line(source->reasons, "-I %s: from %s", shown(flags, folder),
                    shown(flags, flags->file));
    }
}

void wl_build_flags_take_generated(const WlBuildFlags *flags, WlCompilation *source)
{
    take_folders(flags, flags->unit->include_folders, TRUE, source);
}

/* -G is left out: build files mostly hold it for a debug build that is not the one that ships. The
 * toolkit counts only if its path has a version, since that is the same on every machine. */
void wl_build_flags_take(const WlBuildFlags *flags, WlCompilation *source)
{
    WlUnit *unit = source->unit, *built = flags->unit;
    const char *file = shown(flags, flags->file);
    take_folders(flags, built->include_folders, FALSE, source);
    take_folders(flags, built->system_folders, FALSE, source);
    for (guint i = 0; i < built->forced_includes->len; i++)
        g_ptr_array_add(unit->forced_includes, g_strdup(built->forced_includes->pdata[i]));
    unit->relocatable = built->relocatable;
    unit->relaxed_constexpr = built->relaxed_constexpr;
    unit->compiler = built->compiler;
    if ((unit->standard = g_strdup(built->standard)))
        wl_add_line(source->reasons, "-std=%s: from %s", unit->standard, file);
    if ((unit->max_registers = built->max_registers))
        wl_add_line(source->reasons, "-maxrregcount=%u: from %s", unit->max_registers, file);
    if ((unit->per_thread_stream = built->per_thread_stream))
        wl_add_line(source->reasons, "--default-stream per-thread: from %s", file);
    if (flags->report->compiler_path)
        unit->toolkit = wl_toolkit_version_by_name(flags->report->compiler_path);
}

/* Macros that the unit never names would only keep it from sharing precompiled headers. The others
 * go first, so that the user's own win. */
void wl_build_flags_take_macros(const WlBuildFlags *flags, WlCompilation *source)
{
    g_autoptr(GPtrArray) open = wl_named_macros(flags->project, source, flags->report->open_macros);
    for (guint i = 0; i < open->len; i++)
        if (!wl_unit_sets_macro(source->unit, open->pdata[i]))
            wl_add_line(source->notes,
                        "%s: only a build would tell the value of %s, so it is left undefined; set "
                        "it with -D",
                        shown(flags, flags->file), (const char *)open->pdata[i]);
    g_autoptr(GPtrArray) macros = wl_named_macros(flags->project, source, flags->unit->macros);
    for (guint i = 0; i < macros->len; i++) {
        g_ptr_array_insert(source->unit->macros, (int)i, g_strdup(macros->pdata[i]));
        wl_add_line(source->reasons, "%s: from %s", (const char *)macros->pdata[i],
                    shown(flags, flags->file));
    }
}

static int compare_targets(gconstpointer a, gconstpointer b)
{
    return (int)((const WlTarget *)a)->arch - (int)((const WlTarget *)b)->arch;
}

/* The names of those of `targets` whose capability the unit is not checked for. Sorts them. */
static char *left_out(GArray *targets, const WlUnit *unit)
{
    g_array_sort(targets, compare_targets);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < targets->len; i++) {
        const WlTarget *target = &g_array_index(targets, WlTarget, i);
        gboolean checked = FALSE;
        for (guint k = 0; k < unit->targets->len && unit->target_origin != WL_TARGETS_DEFAULT; k++)
            checked |= g_array_index(unit->targets, WlTarget, k).arch == target->arch;
        if (!checked)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", target->name);
    }
    return g_string_free(names, FALSE);
}

static void note_older_toolkit(const WlBuildFlags *flags, WlCompilation *source)
{
    g_auto(WlHint) hint = wl_hints_find(flags->project->older_hints, source->unit, flags->root);
    g_auto(WlBuildFlags) older =
        wl_build_flags(flags->project, flags->root, source->unit,
                       hint.commands->len ? hint.commands->pdata[0] : NULL);
    g_autofree char *names = left_out(older.unit->targets, source->unit);
    if (*names)
        wl_add_line(source->notes,
                    "%s: read as for CUDA %d, which leaves out %s; name the targets with --arch",
                    shown(flags, flags->file), WL_ASSUMED_TOOLKIT / 1000, names);
}

void wl_build_flags_note_targets(const WlBuildFlags *flags, const WlHint *hint,
                                 WlCompilation *source)
{
    const char *file = shown(flags, flags->file);
    g_autofree char *names = left_out(flags->report->possible_targets, source->unit);
    if (*names)
        wl_add_line(source->notes,
                    "%s: left out %s, which it builds for under a condition that only a build "
                    "would decide; name the targets with --arch",
                    file, names);
    else if (flags->report->unknown_targets && flags->unit->targets->len > 0)
        wl_add_line(
            source->notes,
            "%s: left out targets that only a build would tell; name the targets with --arch",
            file);
    if (hint->depends_on_toolkit && flags->unit->targets->len > 0)
        note_older_toolkit(flags, source);
}
