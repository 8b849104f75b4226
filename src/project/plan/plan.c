#include "project/plan/plan.h"

#include "ir/launch_apis.h"
#include "project/plan/planner.h"

/* Equally near definitions may be overloads, which the analysis tells apart by their symbols. More
 * than these are the same name in many programs. */
#define MAX_TIED 3

#define UNLIMITED (G_MAXUINT / 8)

const WlLinkBudget *wl_link_budget(WlLinkScope scope, gboolean for_sizes)
{
    static const WlLinkBudget nearest = {
        .definers = 32,
        .opt_in_files = 4,
        .callers = 12,
        .depth = 4,
        .functions = 256,
        .candidates = 64,
        .reason = "only the nearest files were read; check the folder to read more"};
    static const WlLinkBudget indirect = {
        .callers = 32,
        .depth = UNLIMITED,
        .functions = 512,
        .candidates = 64,
        .reason = "many files pass it objects through other files, and only the nearest were read"};
    static const WlLinkBudget all = {UNLIMITED, UNLIMITED, UNLIMITED, UNLIMITED,
                                     UNLIMITED, UNLIMITED, NULL};
    return scope == WL_LINK_NEAREST ? &nearest : for_sizes ? &all : &indirect;
}

gboolean wl_planner_give_up(WlPlanner *planner, const char *reason)
{
    g_hash_table_insert(planner->unfollowed, (gpointer)planner->dependency, (gpointer)reason);
    return FALSE;
}

gboolean wl_planner_add(WlPlanner *planner, const WlCompilation *source, guint limit)
{
    if (source == planner->source || g_hash_table_contains(planner->others, source))
        return TRUE;
    if (g_hash_table_size(planner->others) >= limit)
        return wl_planner_give_up(planner, planner->budget->reason);
    return g_hash_table_add(planner->others, (gpointer)source);
}

/* The nearest unit of the same program that compiles a file, or NULL. */
static const WlCompilation *nearest_unit(WlPlanner *planner, const WlMention *file,
                                         const WlDependency *dependency)
{
    const char *from = planner->source->unit->path;
    const gboolean has_main = wl_planner_has_main(planner, planner->source);
    g_autoptr(GPtrArray) units = wl_planner_units_of(planner, file);
    const WlCompilation *nearest = NULL;
    for (guint i = 0; i < units->len; i++) {
        const WlCompilation *source = g_ptr_array_index(units, i);
        if (source->closure->is_hip || (has_main && wl_planner_has_main(planner, source)) ||
            (dependency->kind == WL_DEPENDENCY_DEVICE_CODE &&
             source->unit->language != WL_LANGUAGE_CUDA))
            continue;
        if (!nearest || wl_path_distance(from, source->unit->path) <
                            wl_path_distance(from, nearest->unit->path))
            nearest = source;
    }
    return nearest;
}

static WlSymbol *symbol_of(const WlPlanner *planner, const WlDependencies *dependencies,
                           const WlDependency *dependency)
{
    return wl_symbol_get(planner->index, planner->project->disk,
                         wl_tables_string(&dependencies->tables, dependency->base_name),
                         dependency->flags & WL_DEPENDENCY_METHOD);
}

static void add_definers(WlPlanner *planner, const WlDependencies *dependencies,
                         const WlDependency *dependency)
{
    const WlCompilation *own = planner->source;
    const GPtrArray *definitions =
        wl_symbol_binding(symbol_of(planner, dependencies, dependency), own->unit->path,
                          wl_planner_has_main(planner, own))
            ->definitions;
    const gboolean is_instance = dependency->flags & WL_DEPENDENCY_INSTANCE;
    if (definitions->len > (is_instance ? planner->budget->definers / 2 : MAX_TIED)) {
        wl_planner_give_up(planner, is_instance ? planner->budget->reason : WL_AMBIGUOUS);
        return;
    }
    for (guint i = 0; i < definitions->len; i++) {
        const WlMention *definition = g_ptr_array_index(definitions, i);
        if (g_hash_table_lookup(own->closure->certain, definition->path))
            continue;
        const WlCompilation *source = nearest_unit(planner, definition, dependency);
        if (source && wl_planner_add(planner, source, planner->budget->definers) &&
            dependency->kind == WL_DEPENDENCY_DEVICE_CODE)
            g_hash_table_add(planner->device_definers, source->unit->path);
    }
}

static gboolean names_opt_in(const WlPlanner *planner, const WlCompilation *source)
{
    for (const WlLaunchApi *api = wl_launch_apis; api->name; api++)
        if (api->role == WL_API_OPT_IN &&
            wl_closure_find(source->closure, planner->index, wl_name_key(api->name), NULL))
            return TRUE;
    return FALSE;
}

/* A file that takes a kernel's address may opt in for it. It is read if the call is in sight. */
static void add_opt_ins(WlPlanner *planner, const WlDependencies *dependencies,
                        const WlDependency *dependency, guint limit)
{

    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(WlUser));
    gboolean complete = wl_planner_find_users(planner, planner->source,
                                              symbol_of(planner, dependencies, dependency),
                                              dependency->flags, users);
    for (guint i = 0; i < users->len; i++) {
        const WlUser *user = &g_array_index(users, WlUser, i);
        /* The analysis sees for itself what the unit's own headers do. */
        if ((user->mention->flags & WL_NAME_TAKEN) &&
            !g_hash_table_contains(planner->source->closure->certain, user->mention->path))
            complete &=
                names_opt_in(planner, user->source) && wl_planner_add(planner, user->source, limit);
    }
    if (!complete)
        g_hash_table_add(planner->named_elsewhere,
                         (gpointer)wl_tables_string(&dependencies->tables, dependency->base_name));
}

static char **sorted_names(GHashTable *set)
{
    guint count = 0;
    g_autofree gpointer *names = g_hash_table_get_keys_as_array(set, &count);
    qsort(names, count, sizeof *names, wl_path_compare);
    return g_strdupv((char **)names);
}

static WlLinkPlan *finish(const WlPlanner *planner, const WlUnit *unit,
                          const WlDependencies *dependencies)
{
    WlLinkPlan *plan = g_new(WlLinkPlan, 1);
    *plan = (WlLinkPlan){g_ptr_array_new(),
                         sorted_names(planner->named_elsewhere),
                         sorted_names(planner->called_elsewhere),
                         g_array_new(FALSE, FALSE, sizeof(WlUnfollowed)),
                         planner->device_definers,
                         planner->launchers};
    GHashTableIter others;
    g_hash_table_iter_init(&others, planner->others);
    for (gpointer other; g_hash_table_iter_next(&others, &other, NULL);)
        g_ptr_array_add(plan->others, (gpointer)wl_variant_like(other, unit));
    g_ptr_array_sort(plan->others, wl_unit_compare);
    WL_FOR_EACH(const WlDependency, row, dependencies->rows, wl_span_all(dependencies->rows)) {
        const WlUnfollowed unfollowed = {row, g_hash_table_lookup(planner->unfollowed, row)};
        if (unfollowed.reason)
            g_array_append_val(plan->unfollowed, unfollowed);
    }
    return plan;
}

WlLinkPlan *wl_link_plan_new(WlProject *project, const WlUnit *unit,
                             const WlDependencies *dependencies, WlLinkScope scope)
{
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) called = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unfollowed = g_hash_table_new(NULL, NULL);
    WlPlanner planner = {.project = project,
                         .index = wl_project_index(project, unit->path),
                         .source = wl_project_compilation(project, unit->path, NULL),
                         .scope = scope,
                         .budget = wl_link_budget(scope, TRUE),
                         .others = others,
                         .named_elsewhere = named,
                         .called_elsewhere = called,
                         .device_definers = g_hash_table_new(g_str_hash, g_str_equal),
                         .launchers = g_hash_table_new(g_str_hash, g_str_equal),
                         .unfollowed = unfollowed};

    WL_FOR_EACH(const WlDependency, row, dependencies->rows, wl_span_all(dependencies->rows)) {
        planner.dependency = row;
        if (row->kind == WL_DEPENDENCY_DEVICE_CODE || row->kind == WL_DEPENDENCY_VALUE)
            add_definers(&planner, dependencies, row);
    }
    const guint limit = g_hash_table_size(others) + planner.budget->opt_in_files;
    WL_FOR_EACH(const WlDependency, row, dependencies->rows, wl_span_all(dependencies->rows)) {
        planner.dependency = row;
        if (row->kind == WL_DEPENDENCY_OPT_INS)
            add_opt_ins(&planner, dependencies, row, limit);
    }
    wl_planner_add_callers(&planner, dependencies);
    return finish(&planner, unit, dependencies);
}

void wl_link_plan_free(WlLinkPlan *plan)
{
    if (!plan)
        return;
    g_ptr_array_unref(plan->others);
    g_strfreev(plan->named_elsewhere);
    g_strfreev(plan->called_elsewhere);
    g_array_unref(plan->unfollowed);
    g_hash_table_unref(plan->device_definers);
    g_hash_table_unref(plan->launchers);
    g_free(plan);
}
