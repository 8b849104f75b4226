#include "project/hints/cookbook.h"

#include "base/paths.h"
#include "base/tables.h"

#include <fnmatch.h>

typedef struct {
    const char *source;
    guint recipe;
} Listing;

struct WlCookbook {
    GPtrArray *recipes;
    GHashTable *listings;       /* a key, to a GArray of Listing in the order of the recipes */
    const WlRecipe *general[2]; /* for host files, and for CUDA */
};

typedef struct {
    WlFit fit;
    guint recipe;
} Match;

static gboolean compiles(const WlRecipe *recipe, gboolean cuda)
{
    return cuda ? recipe->for_cuda : recipe->for_host;
}

/* A plain source is its own key. A pattern's is the folder in which all its matches lie, or `/`. */
static char *key_of(const char *source)
{
    if (!strchr(source, '*'))
        return g_strdup(source);
    char *key = *source == '/' ? g_strndup(source, strcspn(source, "*?[\\")) : g_strdup("/");
    wl_path_climb(key);
    return key;
}

static void enter(WlCookbook *book, Listing listing)
{
    g_autofree char *key = key_of(listing.source);
    GArray *listings = g_hash_table_lookup(book->listings, key);
    if (!listings) {
        listings = g_array_new(FALSE, FALSE, sizeof listing);
        g_hash_table_insert(book->listings, g_steal_pointer(&key), listings);
    }
    g_array_append_val(listings, listing);
}

/* One that lists nothing is meant for all. */
static void offer_as_general(WlCookbook *book, const WlRecipe *recipe, gboolean cuda)
{
    const WlRecipe *held = book->general[cuda];
    if (compiles(recipe, cuda) &&
        (!held || (recipe->sources->len == 0 && held->sources->len > 0 && recipe->for_host)))
        book->general[cuda] = recipe;
}

WlCookbook *wl_cookbook_new(GPtrArray *recipes)
{
    WlCookbook *book = g_new0(WlCookbook, 1);
    book->recipes = recipes;
    book->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < recipes->len; i++) {
        const WlRecipe *recipe = g_ptr_array_index(recipes, i);
        offer_as_general(book, recipe, FALSE);
        offer_as_general(book, recipe, TRUE);
        for (guint j = 0; j < recipe->sources->len; j++)
            enter(book, (Listing){g_ptr_array_index(recipe->sources, j), i});
    }
    return book;
}

void wl_cookbook_free(WlCookbook *book)
{
    g_hash_table_unref(book->listings);
    g_ptr_array_unref(book->recipes);
    g_free(book);
}

static WlFit fit_of(const char *source, const WlUnit *unit)
{
    const char *path = *source == '/' ? unit->path : wl_path_name(unit->path);
    if (g_str_equal(source, path))
        return WL_FIT_NAMED;
    return strchr(source, '*') && fnmatch(source, path, 0) == 0 ? WL_FIT_PATTERN : WL_FIT_NONE;
}

static void improve(Match *best, const WlCookbook *book, const WlUnit *unit, const char *key)
{
    GArray *listings = g_hash_table_lookup(book->listings, key);
    if (!listings)
        return;
    WL_FOR_EACH(const Listing, listing, listings, wl_span_all(listings)) {
        const WlRecipe *recipe = g_ptr_array_index(book->recipes, listing->recipe);
        const WlFit fit = fit_of(listing->source, unit);
        if (fit == WL_FIT_NONE || !compiles(recipe, unit->language == WL_LANGUAGE_CUDA))
            continue;
        if (fit > best->fit || (fit == best->fit && listing->recipe < best->recipe))
            *best = (Match){fit, listing->recipe};
        return;
    }
}

const WlRecipe *wl_cookbook_choose(const WlCookbook *book, const WlUnit *unit, WlFit *fit)
{
    Match best = {0};
    improve(&best, book, unit, wl_path_name(unit->path));
    g_autofree char *key = g_strdup(unit->path);
    do
        improve(&best, book, unit, key);
    while (wl_path_climb(key));
    *fit = best.fit;
    if (best.fit != WL_FIT_NONE)
        return g_ptr_array_index(book->recipes, best.recipe);
    const WlRecipe *general = book->general[unit->language == WL_LANGUAGE_CUDA];
    *fit = general ? WL_FIT_GENERAL : WL_FIT_NONE;
    return general;
}
