/* From the paths that the user names to the units that are checked. */
#include "index/root.h"
#include "ir/launch_apis.h"
#include "project/context.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    WlProject *project;
    WlDiscovery *discovery;
    GHashTable *chosen;  /* of WlUnit */
    GHashTable *covered; /* files that a chosen unit may include */
    GHashTable *hip;     /* files that a HIP file may include */
    GHashTable *said;    /* the lines of the failures and notes */
} Search;

/* Takes `line`. */
static void say(Search *search, GPtrArray *lines, char *line)
{
    if (g_hash_table_contains(search->said, line)) {
        g_free(line);
        return;
    }
    g_hash_table_add(search->said, line);
    g_ptr_array_add(lines, line);
}

static void say_of(Search *search, GPtrArray *lines, const char *path, const char *text)
{
    say(search, lines,
        g_strdup_printf("%s: %s", wl_disk_display(search->project->disk, path), text));
}

/* FALSE too if its configuration is at fault, which is then reported. */
static gboolean is_wanted(Search *search, const char *path)
{
    g_autoptr(GError) error = NULL;
    const WlSettings *settings = wl_project_settings(search->project, path, &error);
    if (!settings)
        say(search, search->discovery->failures, g_strdup(error->message));
    return settings && !settings->excluded;
}

static const WlCompilation *load(Search *search, const char *path)
{
    g_autoptr(GError) error = NULL;
    const WlCompilation *source =
        is_wanted(search, path) ? wl_project_compilation(search->project, path, &error) : NULL;
    if (error)
        say(search, search->discovery->failures, g_strdup(error->message));
    return source;
}

static const WlSummary *summary_of(const Search *search, const char *path)
{
    return wl_index_summary(wl_project_index(search->project, path), path);
}

static gboolean may_launch(const Search *search, const char *path)
{
    const WlSummary *summary = summary_of(search, path);
    return wl_summary_is_cuda(summary) || wl_summary_find(summary, wl_name_key(WL_HIP_LAUNCH));
}

static void skip_hip(Search *search, const WlCompilation *source)
{
    say_of(search, search->discovery->notes, wl_compilation_path(source),
           "skipped: it is HIP, not CUDA");
    for (guint i = 0; i < source->closure->files->len; i++) {
        char *path = source->closure->files->pdata[i];
        if (g_hash_table_add(search->hip, path) && may_launch(search, path))
            g_ptr_array_add(search->discovery->hip_files, path);
    }
}

static void choose(Search *search, const WlCompilation *source)
{
    const GPtrArray *files = source->closure->files;
    for (guint i = 0; i < files->len; i++)
        g_hash_table_add(search->covered, g_ptr_array_index(files, i));
    if (source->closure->is_hip)
        skip_hip(search, source);
    else
        g_hash_table_add(search->chosen, source->unit);
    for (guint i = 0; source->notes && !source->closure->is_hip && i < source->notes->len; i++)
        say(search, search->discovery->notes, g_strdup(source->notes->pdata[i]));
    if (source->next)
        choose(search, source->next);
}

static gboolean stands_alone(const Search *search, const WlCompilation *source)
{
    return source->has_command ||
           wl_summary_has_main(summary_of(search, wl_compilation_path(source)));
}

static gboolean is_usable(Search *search, const WlCompilation *source)
{
    return source->unit->language == WL_LANGUAGE_CUDA &&
           is_wanted(search, wl_compilation_path(source));
}

/* The CUDA units that include a file, less those that are only part of another of them. */
static GPtrArray *outermost_includers(Search *search, const char *path)
{
    g_autoptr(GPtrArray) all = wl_project_includers(search->project, path);
    g_autoptr(GHashTable) inner = g_hash_table_new(NULL, NULL);
    GPtrArray *outermost = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const WlCompilation *source = g_ptr_array_index(all, i);
        const GPtrArray *files = source->closure->files;
        if (!is_usable(search, source) || g_hash_table_contains(inner, wl_compilation_path(source)))
            continue;
        for (guint j = 1; j < files->len; j++)
            if (g_hash_table_lookup(source->closure->certain, g_ptr_array_index(files, j)))
                g_hash_table_add(inner, g_ptr_array_index(files, j));
    }
    for (guint i = 0; i < all->len; i++) {
        const WlCompilation *source = g_ptr_array_index(all, i);
        if (is_usable(search, source) &&
            (!g_hash_table_contains(inner, wl_compilation_path(source)) ||
             stands_alone(search, source)))
            g_ptr_array_add(outermost, (gpointer)source);
    }
    return outermost;
}

/* Whether it uses a name that only `includer` declares, and so cannot be parsed alone. */
static gboolean leans_on(const Search *search, const WlCompilation *source,
                         const WlCompilation *includer)
{
    WlIndex *index = wl_project_index(search->project, wl_compilation_path(source));
    const WlSummary *summary = summary_of(search, wl_compilation_path(source));
    for (guint i = 0; i < summary->name_count; i++) {
        const WlName *name = &wl_summary_names(summary)[i];
        guint32 own = 0, outer = 0;
        if (!(name->flags & (WL_NAME_CALLED | WL_NAME_TAKEN)) || (name->flags & WL_NAME_LOCAL))
            continue;
        wl_closure_find(source->closure, index, name->key, &own);
        if (!(own & WL_NAME_DECLARED))
            wl_closure_find(includer->closure, index, name->key, &outer);
        if (outer & WL_NAME_DECLARED)
            return TRUE;
    }
    return FALSE;
}

/* A source that another includes is checked there. It is a unit too if an #if may keep it out, or
 * if it was named and needs nothing of the other. */
static void add_source(Search *search, const WlCompilation *source, gboolean named)
{
    gboolean is_unit = TRUE;
    g_autoptr(GPtrArray) includers = stands_alone(search, source)
                                         ? g_ptr_array_new()
                                         : outermost_includers(search, wl_compilation_path(source));
    for (guint i = 0; i < includers->len; i++) {
        const WlCompilation *includer = g_ptr_array_index(includers, i);
        const gboolean certain =
            g_hash_table_lookup(includer->closure->certain, wl_compilation_path(source)) != NULL;
        if (includer->closure->is_hip && !named)
            say_of(search, search->discovery->notes, wl_compilation_path(source),
                   "skipped: it is HIP, not CUDA");
        choose(search, includer);
        if ((certain && !named) || leans_on(search, source, includer))
            is_unit = FALSE;
    }
    if (is_unit || (named && search->project->keeps_fragments))
        choose(search, source);
}

static void add_header(Search *search, const char *path, gboolean named)
{
    if (!is_wanted(search, path))
        return;
    g_autoptr(GPtrArray) includers = outermost_includers(search, path);
    for (guint i = 0; i < includers->len; i++)
        choose(search, g_ptr_array_index(includers, i));
    if (includers->len > 0)
        return;
    if (!named || wl_path_kind(path) == WL_FILE_CUDA_HEADER ||
        wl_summary_is_cuda(summary_of(search, path))) {
        const WlCompilation *source = load(search, path);
        if (source)
            choose(search, source);
    } else if (!search->project->affected) {
        say_of(search, search->discovery->notes, path, "skipped: no CUDA file includes it");
    }
}

static void add_file(Search *search, const char *spelling, const char *path)
{
    const WlFileKind kind = wl_path_kind(spelling);
    if (wl_kind_is_header(kind)) {
        add_header(search, path, TRUE);
        return;
    }
    const WlCompilation *source = load(search, path);
    if (!source)
        return;
    if (kind == WL_FILE_OTHER ? wl_summary_is_cuda(summary_of(search, path))
                              : source->unit->language == WL_LANGUAGE_CUDA)
        add_source(search, source, TRUE);
    else if (!search->project->affected)
        say_of(search, search->discovery->notes, path, "skipped: it is not CUDA source");
}

/* Those that another such header includes wait until it is known whether that one covers them. */
static void add_lone_headers(Search *search, const GArray *files)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_autoptr(GHashTable) inner = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < files->len; i++) {
        const WlListedFile *file = &g_array_index(files, WlListedFile, i);
        if (file->kind != WL_FILE_CUDA_HEADER || g_hash_table_contains(search->covered, file->path))
            continue;
        const WlCompilation *source = load(search, file->path);
        for (guint j = 1; source && j < source->closure->files->len; j++)
            g_hash_table_add(inner, g_ptr_array_index(source->closure->files, j));
        g_ptr_array_add(headers, (gpointer)file->path);
    }
    for (guint round = 0; round < 2; round++) {
        for (guint i = 0; i < headers->len; i++) {
            const char *path = g_ptr_array_index(headers, i);
            if (!g_hash_table_contains(search->covered, path) &&
                (round || !g_hash_table_contains(inner, path)))
                add_header(search, path, FALSE);
        }
    }
}

/* A compile command may make a .cpp file CUDA. */
static gboolean may_be_unit(const Search *search, const WlListedFile *file)
{
    return file->kind == WL_FILE_CUDA ||
           (file->kind == WL_FILE_CXX && wl_summary_is_cuda(summary_of(search, file->path)));
}

static void add_listing(Search *search, const WlListing *listing)
{
    for (guint i = 0; i < listing->notes->len; i++)
        say(search, search->discovery->notes, g_strdup(g_ptr_array_index(listing->notes, i)));
    for (guint i = 0; i < listing->obstacles->len; i++) {
        const WlObstacle *obstacle = &g_array_index(listing->obstacles, WlObstacle, i);
        if (is_wanted(search, obstacle->path))
            say_of(search, search->discovery->failures, obstacle->path, obstacle->cause);
    }
    for (guint i = 0; i < listing->files->len; i++) {
        const WlListedFile *file = &g_array_index(listing->files, WlListedFile, i);
        const WlCompilation *source = may_be_unit(search, file) ? load(search, file->path) : NULL;
        if (source && (file->kind == WL_FILE_CUDA || source->has_command))
            add_source(search, source, FALSE);
    }
    add_lone_headers(search, listing->files);
    for (guint i = 0; i < listing->files->len; i++) {
        const WlListedFile *file = &g_array_index(listing->files, WlListedFile, i);
        if (file->kind != WL_FILE_OTHER && !g_hash_table_contains(search->hip, file->path) &&
            is_wanted(search, file->path) && may_launch(search, file->path))
            g_ptr_array_add(search->discovery->cuda_files, (gpointer)file->path);
    }
}

static void add_folder(Search *search, const char *folder)
{
    WlDisk *disk = search->project->disk;
    const char *root = wl_project_root(search->project, folder);
    is_wanted(search, folder);
    if (folder == root && !wl_root_is_too_wide(disk, root)) {
        add_listing(search, wl_index_listing(wl_project_index(search->project, folder)));
        return;
    }
    g_autoptr(WlListing) listing =
        wl_walk(disk, folder, wl_root_is_checkout(disk, root) ? root : NULL, TRUE);
    add_listing(search, listing);
}

/* Any file that is no source may be included by a build file, and so change any unit's flags. */
static void add_affected(Search *search, const char *spelling, const char *path)
{
    if (wl_path_kind(spelling) == WL_FILE_OTHER) {
        const char *root = wl_project_root(search->project, path);
        if (g_hash_table_add(search->covered, (gpointer)root))
            add_folder(search, root);
        return;
    }
    g_autoptr(GPtrArray) reached = wl_project_reached_files(search->project, path);
    add_file(search, spelling, path);
    for (guint i = 0; i < reached->len; i++)
        if (!g_hash_table_contains(search->covered, reached->pdata[i]))
            add_file(search, reached->pdata[i], reached->pdata[i]);
}

static void add_path(Search *search, const char *spelling)
{
    WlDisk *disk = search->project->disk;
    const char *path = wl_disk_real(disk, NULL, spelling);
    if (*spelling && wl_disk_folder(disk, NULL, spelling))
        add_folder(search, path);
    else if (!wl_disk_unsaved(disk, path) && access(spelling, R_OK) != 0)
        say(search, search->discovery->failures,
            g_strdup_printf("%s: %s", spelling, g_strerror(errno)));
    else if (!wl_disk_file(disk, NULL, spelling))
        say(search, search->discovery->failures,
            g_strdup_printf("%s: not a regular file", spelling));
    else if (search->project->affected)
        add_affected(search, spelling, path);
    else
        add_file(search, spelling, path);
}

WlDiscovery *wl_project_discover(WlProject *project, const char *const *paths)
{
    static const char *const working_folder[] = {".", NULL};
    if (!paths || !*paths)
        paths = working_folder;
    for (const char *const *path = paths; *path; path++)
        g_hash_table_add(project->known_folders,
                         (gpointer)wl_disk_real(project->disk, NULL, *path));

    WlDiscovery *discovery = g_new0(WlDiscovery, 1);
    discovery->units = g_ptr_array_new();
    discovery->failures = g_ptr_array_new_with_free_func(g_free);
    discovery->notes = g_ptr_array_new_with_free_func(g_free);
    discovery->cuda_files = g_ptr_array_new();
    discovery->hip_files = g_ptr_array_new();
    g_autoptr(GHashTable) hip = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {project, discovery, chosen, covered, hip, said};
    for (; *paths; paths++)
        add_path(&search, *paths);

    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, chosen);
    for (gpointer unit = NULL; g_hash_table_iter_next(&iterator, &unit, NULL);)
        g_ptr_array_add(discovery->units, unit);
    g_ptr_array_sort(discovery->units, wl_unit_compare);
    return discovery;
}

const WlUnit *wl_project_likely_unit(WlProject *project, const char *named)
{
    const char *path =
        wl_path_kind(named) == WL_FILE_CUDA ? wl_disk_file(project->disk, NULL, named) : NULL;
    const WlSettings *settings = path ? wl_project_settings(project, path, NULL) : NULL;
    const WlCompilation *source =
        settings && !settings->excluded ? wl_project_compilation(project, path, NULL) : NULL;
    return source && !source->closure->is_hip ? source->unit : NULL;
}

void wl_discovery_free(WlDiscovery *discovery)
{
    if (!discovery)
        return;
    g_ptr_array_unref(discovery->units);
    g_ptr_array_unref(discovery->failures);
    g_ptr_array_unref(discovery->notes);
    g_ptr_array_unref(discovery->cuda_files);
    g_ptr_array_unref(discovery->hip_files);
    g_free(discovery);
}
