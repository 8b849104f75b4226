#include "project/hints/hints.h"

#include "project/flags.h"
#include "project/hints/cmake.h"
#include "project/hints/make.h"
#include "project/hints/script.h"
#include "project/paths.h"

#include <fnmatch.h>

struct WlHints {
    WlDisk *disk;
    GHashTable *recipes; /* a build file, to its WlRecipes */
    GHashTable *scopes;  /* a CMakeLists.txt, to its WlCMakeScope */
};

typedef enum {
    FIT_NONE,
    FIT_GENERAL,
    FIT_PATTERN,
    FIT_NAMED,
} Fit;

typedef struct {
    Fit fit;
    const WlRecipe *recipe;
    const char *file;
} Choice;

WlHints *wl_hints_new(WlDisk *disk)
{
    WlHints *hints = g_new0(WlHints, 1);
    hints->disk = disk;
    hints->recipes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    hints->scopes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)wl_cmake_scope_free);
    return hints;
}

void wl_hints_free(WlHints *hints)
{
    g_hash_table_unref(hints->recipes);
    g_hash_table_unref(hints->scopes);
    g_free(hints);
}

static const GPtrArray *recipes_of(WlHints *hints, const char *file, const char *root);

static const WlCMakeScope *outer_scope(WlHints *hints, const char *file, const char *root)
{
    for (const char *folder = wl_disk_parent(hints->disk, wl_disk_parent(hints->disk, file));
         folder && wl_path_below(root, folder); folder = wl_disk_parent(hints->disk, folder)) {
        const char *outer = wl_disk_file(hints->disk, folder, "CMakeLists.txt");
        if (outer) {
            recipes_of(hints, outer, root);
            return g_hash_table_lookup(hints->scopes, outer);
        }
    }
    return NULL;
}

static const GPtrArray *recipes_of(WlHints *hints, const char *file, const char *root)
{
    GPtrArray *recipes = g_hash_table_lookup(hints->recipes, file);
    if (recipes)
        return recipes;
    recipes = wl_recipes_new();
    g_hash_table_insert(hints->recipes, (gpointer)file, recipes);
    if (g_str_has_suffix(file, ".txt"))
        g_hash_table_insert(
            hints->scopes, (gpointer)file,
            wl_cmake_read(hints->disk, file, outer_scope(hints, file, root), recipes));
    else if (g_str_has_suffix(file, ".py") || g_str_has_suffix(file, ".build"))
        wl_script_read(hints->disk, file, recipes);
    else
        wl_make_read(hints->disk, file, recipes);
    return recipes;
}

static Fit fit_of(const WlRecipe *recipe, const WlUnit *unit)
{
    if (!(unit->language == WL_LANGUAGE_CUDA ? recipe->for_cuda : recipe->for_host))
        return FIT_NONE;
    /* A header, or a source that it does not list, is most likely compiled as the others are. */
    Fit fit = FIT_GENERAL;
    for (guint i = 0; i < recipe->sources->len; i++) {
        const char *source = g_ptr_array_index(recipe->sources, i);
        const char *path = *source == '/' ? unit->path : wl_path_name(unit->path);
        if (g_str_equal(source, path))
            return FIT_NAMED;
        if (strchr(source, '*') && fnmatch(source, path, 0) == 0)
            fit = FIT_PATTERN;
    }
    return fit;
}

/* Of those that do not list the unit, one that lists nothing is meant for all. */
static gboolean is_better(Fit fit, const WlRecipe *recipe, const char *file, const Choice *choice)
{
    if (fit != choice->fit || fit != FIT_GENERAL)
        return fit > choice->fit;
    return file == choice->file && recipe->sources->len == 0 && choice->recipe->sources->len > 0 &&
           recipe->for_host;
}

static Choice choose_in(WlHints *hints, const char *folder, const WlUnit *unit, const char *root)
{
    static const char *const names[] = {"setup.py",    "CMakeLists.txt", "meson.build",
                                        "GNUmakefile", "makefile",       "Makefile"};
    Choice choice = {0};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *file = wl_disk_file(hints->disk, folder, names[i]);
        const GPtrArray *recipes = file ? recipes_of(hints, file, root) : NULL;
        for (guint j = 0; recipes && j < recipes->len; j++) {
            const WlRecipe *recipe = g_ptr_array_index(recipes, j);
            const Fit fit = fit_of(recipe, unit);
            if (is_better(fit, recipe, file, &choice))
                choice = (Choice){fit, recipe, file};
        }
    }
    return choice;
}

const char *wl_hints_apply(WlHints *hints, WlUnit *unit, const char *root)
{
    for (const char *folder = wl_disk_parent(hints->disk, unit->path);
         folder && wl_path_below(root, folder); folder = wl_disk_parent(hints->disk, folder)) {
        const Choice choice = choose_in(hints, folder, unit, root);
        if (!choice.recipe)
            continue;
        const GPtrArray *words = choice.recipe->words;
        g_autofree const char **command = g_new0(const char *, words->len + 1);
        memcpy(command, words->pdata, words->len * sizeof *command);
        wl_flags_apply(unit, hints->disk, folder, command);
        return choice.file;
    }
    return NULL;
}
