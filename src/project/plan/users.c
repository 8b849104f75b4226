/* The units that use a symbol of another. */
#include "project/plan/planner.h"

/* Past this many users of a name with rival definitions, none is looked at. */
#define MAX_AMBIGUOUS_USERS 64

typedef struct {
    WlPlanner *planner;
    const WlCompilation *owner;
    WlSymbolKeys keys;
    guint16 flags;
    GPtrArray *candidates; /* of WlMention */
    GHashTable *ambiguous; /* those of them that have another definition as near */
    gboolean complete, owner_defines;
} Search;

static gboolean includes(const WlCompilation *source, const char *path)
{
    return g_hash_table_contains(source->closure->certain, path);
}

gboolean wl_planner_has_main(const WlPlanner *planner, const WlCompilation *source)
{
    return wl_summary_has_main(wl_index_summary(planner->index, wl_compilation_path(source)));
}

GPtrArray *wl_planner_units_of(WlPlanner *planner, const WlMention *file)
{
    const WlCompilation *own = wl_kind_is_header(file->kind)
                                   ? NULL
                                   : wl_project_compilation(planner->project, file->path, NULL);
    const gboolean alone = own && (own->has_command || wl_summary_has_main(file->summary));
    GPtrArray *units =
        alone ? g_ptr_array_new() : wl_project_includers(planner->project, file->path);
    if (own && units->len == 0)
        g_ptr_array_add(units, (gpointer)own);
    return units;
}

/* Instantiations of one template may be spread over many files, so those are no rivals. */
static void add_candidates(Search *search, WlSymbol *symbol, WlBinding *binding)
{
    const GPtrArray *definitions = binding->definitions;
    gboolean tied = FALSE;
    const gboolean has_rivals = search->owner_defines && !(search->flags & WL_DEPENDENCY_INSTANCE);
    for (guint i = 0; has_rivals && !tied && i < definitions->len; i++)
        tied =
            !includes(search->owner, ((const WlMention *)g_ptr_array_index(definitions, i))->path);
    if (tied && binding->users->len > MAX_AMBIGUOUS_USERS) {
        search->complete = FALSE;
        return;
    }
    /* Enough to tell that there are too many, even without the owner's own files. */
    const guint most = search->planner->budget->candidates + 1 + search->owner->closure->files->len;
    g_autoptr(GPtrArray) users =
        wl_symbol_nearest_users(symbol, binding, wl_compilation_path(search->owner), most);
    for (guint i = 0; i < users->len; i++) {
        const WlMention *user = g_ptr_array_index(users, i);
        if (includes(search->owner, user->path) && !wl_kind_is_header(user->kind))
            continue;
        g_ptr_array_add(search->candidates, (gpointer)user);
        if (tied)
            g_hash_table_add(search->ambiguous, (gpointer)user);
    }
}

static void add_users_of(Search *search, WlSymbol *symbol, const char *definer, GHashTable *seen)
{
    const GPtrArray *bindings = wl_symbol_bindings_of(symbol, definer);
    for (guint i = 0; bindings && i < bindings->len; i++)
        if (g_hash_table_add(seen, g_ptr_array_index(bindings, i)))
            add_candidates(search, symbol, g_ptr_array_index(bindings, i));
}

static void gather_candidates(Search *search, WlSymbol *symbol)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const GPtrArray *files = search->owner->closure->files;
    for (guint i = 0; i < files->len && !search->owner_defines; i++)
        search->owner_defines = wl_symbol_bindings_of(symbol, g_ptr_array_index(files, i)) != NULL;
    for (guint i = 0; i < files->len; i++)
        add_users_of(search, symbol, g_ptr_array_index(files, i), seen);
    if (search->owner_defines)
        return;

    /* The owner only declares it, or defines it through a macro. */
    const gboolean has_main = wl_planner_has_main(search->planner, search->owner);
    WlBinding *binding = wl_symbol_binding(symbol, wl_compilation_path(search->owner), has_main);
    if (binding->definitions->len == 0)
        add_candidates(search, symbol, binding);
    for (guint i = 0; i < MIN(binding->definitions->len, MAX_AMBIGUOUS_USERS); i++) {
        const WlMention *definition = g_ptr_array_index(binding->definitions, i);
        g_ptr_array_add(search->candidates, (gpointer)definition);
        add_users_of(search, symbol, definition->path, seen);
    }
}

/* Whether, with its headers, a unit has the name declared and has no definition of its own. */
static gboolean means_the_same(const Search *search, const WlCompilation *source)
{
    WlIndex *index = search->planner->index;
    if (source == search->owner || source->closure->is_hip ||
        includes(source, wl_compilation_path(search->owner)) ||
        (wl_planner_has_main(search->planner, source) &&
         (wl_planner_has_main(search->planner, search->owner) ||
          wl_planner_has_main(search->planner, search->planner->source))))
        return FALSE;
    guint32 flags = 0;
    wl_closure_find(source->closure, index, search->keys.name, &flags);
    if (!(flags & WL_NAME_DECLARED) ||
        (search->keys.scope && !wl_closure_find(source->closure, index, search->keys.scope, NULL)))
        return FALSE;
    if (search->flags & WL_DEPENDENCY_INSTANCE)
        return TRUE;
    wl_closure_find(source->closure, index, search->keys.definition, &flags);
    return !(flags & (search->owner_defines ? WL_NAME_PRIVATE | WL_NAME_DEFINED : WL_NAME_PRIVATE));
}

static int compare_nearness(gconstpointer a, gconstpointer b, gpointer from)
{
    const char *left = (*(const WlMention *const *)a)->path,
               *right = (*(const WlMention *const *)b)->path;
    const guint left_distance = wl_path_distance(from, left),
                right_distance = wl_path_distance(from, right);
    if (left_distance != right_distance)
        return left_distance < right_distance ? -1 : 1;
    return strcmp(left, right);
}

static void examine(Search *search, const WlMention *mention, GArray *users)
{
    g_autoptr(GPtrArray) units = wl_planner_units_of(search->planner, mention);
    for (guint i = 0; i < units->len; i++) {
        const WlUser user = {g_ptr_array_index(units, i), mention};
        if (!means_the_same(search, user.source))
            continue;
        if (g_hash_table_contains(search->ambiguous, mention))
            search->complete = wl_planner_give_up(search->planner, WL_AMBIGUOUS);
        else
            g_array_append_val(users, user);
    }
}

gboolean wl_planner_find_users(WlPlanner *planner, const WlCompilation *owner, WlSymbol *symbol,
                               guint16 dependency_flags, GArray *users)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GHashTable) ambiguous = g_hash_table_new(NULL, NULL);
    Search search = {
        planner, owner, wl_symbol_keys(symbol), dependency_flags, candidates, ambiguous,
        TRUE,    FALSE};
    gather_candidates(&search, symbol);
    g_ptr_array_sort_with_data(candidates, compare_nearness, (gpointer)wl_compilation_path(owner));
    for (guint i = 0; i < MIN(candidates->len, planner->budget->candidates); i++)
        examine(&search, g_ptr_array_index(candidates, i), users);
    if (candidates->len > planner->budget->candidates)
        return wl_planner_give_up(planner, planner->budget->reason);
    return search.complete;
}
