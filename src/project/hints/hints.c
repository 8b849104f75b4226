#include "project/hints/hints.h"

#include "index/file_kind.h"
#include "project/flags.h"
#include "project/hints/cmake.h"
#include "project/hints/cookbook.h"
#include "project/hints/make.h"
#include "project/hints/script.h"

struct WlHints {
    WlDisk *disk;
    GHashTable *books;  /* a build file, to its WlCookbook */
    GHashTable *scopes; /* a CMakeLists.txt, to its WlCMakeScope */
};

typedef struct {
    WlFit fit;
    const WlRecipe *recipe;
    const char *file;
} Choice;

WlHints *wl_hints_new(WlDisk *disk)
{
    WlHints *hints = g_new0(WlHints, 1);
    hints->disk = disk;
    hints->books = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)wl_cookbook_free);
    hints->scopes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)wl_cmake_scope_free);
    return hints;
}

void wl_hints_free(WlHints *hints)
{
    g_hash_table_unref(hints->books);
    g_hash_table_unref(hints->scopes);
    g_free(hints);
}

static const WlCookbook *book_of(WlHints *hints, const char *file, const char *root);

static const WlCMakeScope *outer_scope(WlHints *hints, const char *file, const char *root)
{
    for (const char *folder = wl_disk_parent(hints->disk, wl_disk_parent(hints->disk, file));
         folder && wl_path_below(root, folder); folder = wl_disk_parent(hints->disk, folder)) {
        const char *outer = wl_disk_file(hints->disk, folder, "CMakeLists.txt");
        if (outer) {
            book_of(hints, outer, root);
            return g_hash_table_lookup(hints->scopes, outer);
        }
    }
    return NULL;
}

static const WlCookbook *book_of(WlHints *hints, const char *file, const char *root)
{
    if (g_hash_table_contains(hints->books, file))
        return g_hash_table_lookup(hints->books, file);
    /* A link can make a file its own outer one, so it is entered before it is read. */
    g_hash_table_insert(hints->books, (gpointer)file, wl_cookbook_new(wl_recipes_new()));
    GPtrArray *recipes = wl_recipes_new();
    if (g_str_has_suffix(file, ".txt"))
        g_hash_table_insert(
            hints->scopes, (gpointer)file,
            wl_cmake_read(hints->disk, file, outer_scope(hints, file, root), recipes));
    else if (g_str_has_suffix(file, ".py") || g_str_has_suffix(file, ".build"))
        wl_script_read(hints->disk, file, recipes);
    else
        wl_make_read(hints->disk, file, recipes);
    WlCookbook *book = wl_cookbook_new(recipes);
    g_hash_table_insert(hints->books, (gpointer)file, book);
    return book;
}

static Choice choose_in(WlHints *hints, const char *folder, const WlUnit *unit, const char *root)
{
    Choice choice = {0};
    for (const char *const *name = wl_build_file_names; *name; name++) {
        const char *file = wl_disk_file(hints->disk, folder, *name);
        WlFit fit = WL_FIT_NONE;
        const WlRecipe *recipe =
            file ? wl_cookbook_choose(book_of(hints, file, root), unit, &fit) : NULL;
        if (fit > choice.fit)
            choice = (Choice){fit, recipe, file};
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
