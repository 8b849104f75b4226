#include "project/hints/hints.h"

#include "base/paths.h"
#include "index/file_kind.h"
#include "project/hints/cmake/cmake.h"
#include "project/hints/make/make.h"
#include "project/hints/python/python.h"

#define CMAKE_LISTS "CMakeLists.txt"

typedef struct {
    WlBuild *build;
    WlCMake *cmake; /* NULL for any other kind of file */
} Reading;

struct WlHints {
    WlDisk *disk;
    guint toolkit;
    GHashTable *readings; /* by build file */
};

static void free_reading(gpointer data)
{
    Reading *reading = data;
    g_clear_pointer(&reading->cmake, wl_cmake_free);
    wl_build_free(reading->build);
    g_free(reading);
}

WlHints *wl_hints_new(WlDisk *disk, guint toolkit)
{
    WlHints *hints = g_new(WlHints, 1);
    *hints = (WlHints){disk, toolkit, g_hash_table_new_full(NULL, NULL, NULL, free_reading)};
    return hints;
}

void wl_hints_free(WlHints *hints)
{
    g_hash_table_unref(hints->readings);
    g_free(hints);
}

/* `name` is the one that it was found under, since the file may be a link. `outer` is the reading
 * of the nearest CMakeLists.txt above, or NULL. */
static const Reading *read_once(WlHints *hints, const char *name, const char *file,
                                const char *root, const WlCMake *outer)
{
    const gboolean is_cmake = g_str_equal(name, CMAKE_LISTS);
    const WlCMake *adder =
        is_cmake ? wl_cmake_reading_of(outer, wl_disk_parent(hints->disk, file)) : NULL;
    Reading *reading = g_hash_table_lookup(hints->readings, adder ? wl_cmake_file(adder) : file);
    if (reading)
        return reading;
    reading = g_new0(Reading, 1);
    reading->build = wl_build_new(file);
    const WlBuildRequest request = {hints->disk, root, file, hints->toolkit, reading->build};
    if (is_cmake)
        reading->cmake = wl_cmake_read(&request, outer);
    else if (g_str_equal(name, "setup.py"))
        wl_python_read(&request);
    else if (g_str_equal(name, "meson.build"))
        wl_meson_read(&request);
    else
        wl_make_read(&request);
    g_hash_table_insert(hints->readings, (gpointer)file, reading);
    return reading;
}

/* Appends the builds from the top of the tree down to `folder`, and returns the last CMake reading.
 */
static const WlCMake *list_candidates(WlHints *hints, const char *folder, const char *root,
                                      GPtrArray *candidates)
{
    if (!folder || !wl_path_below(root, folder))
        return NULL;
    const WlCMake *cmake =
        list_candidates(hints, wl_disk_parent(hints->disk, folder), root, candidates);
    for (const char *const *name = wl_build_file_names; *name; name++) {
        const char *file = wl_disk_file(hints->disk, folder, *name);
        const Reading *reading = file ? read_once(hints, *name, file, root, cmake) : NULL;
        if (reading)
            g_ptr_array_add(candidates, reading->build);
        if (reading && reading->cmake)
            cmake = reading->cmake;
    }
    return cmake;
}

static const WlBuild *find_listing(GPtrArray *candidates, const WlUnit *unit, gboolean by_name,
                                   GPtrArray *commands)
{
    for (guint i = 0; i < candidates->len; i++) {
        const WlBuild *build = candidates->pdata[i];
        wl_build_find(build, by_name ? wl_path_name(unit->path) : unit->path, unit, commands);
        if (commands->len > 0)
            return build;
    }
    return NULL;
}

/* Where several builds have a default for one folder, the outermost wins here too. */
static const WlBuild *find_default(WlHints *hints, GPtrArray *candidates, const WlUnit *unit,
                                   const char *root, GPtrArray *commands)
{
    for (const char *folder = wl_disk_parent(hints->disk, unit->path);
         folder && wl_path_below(root, folder); folder = wl_disk_parent(hints->disk, folder)) {
        for (guint i = 0; i < candidates->len; i++) {
            const WlBuild *build = candidates->pdata[i];
            const WlBuildCommand *command = wl_build_default(build, unit, folder);
            if (command) {
                g_ptr_array_add(commands, (gpointer)command);
                return build;
            }
        }
    }
    return NULL;
}

WlHint wl_hints_find(WlHints *hints, const WlUnit *unit, const char *root)
{
    GPtrArray *candidates = g_ptr_array_new();
    list_candidates(hints, wl_disk_parent(hints->disk, unit->path), root, candidates);
    WlHint hint = {g_ptr_array_new(), candidates, FALSE};
    const WlBuild *build = find_listing(candidates, unit, FALSE, hint.commands);
    if (!build && !(build = find_listing(candidates, unit, TRUE, hint.commands)))
        build = find_default(hints, candidates, unit, root, hint.commands);
    hint.depends_on_toolkit = build && build->depends_on_toolkit;
    return hint;
}

void wl_hint_clear(WlHint *hint)
{
    g_clear_pointer(&hint->commands, g_ptr_array_unref);
    g_clear_pointer(&hint->builds, g_ptr_array_unref);
}
