#include "project/plan/plan.h"

#include "ir/launch_apis.h"
#include "project/plan/planner.h"

#define MAX_DEFINERS 32
/* Equally near definitions may be overloads, which the analysis tells apart by their symbols. More
 * than these are the same name in many programs. */
#define MAX_TIED 3
#define MAX_OPT_IN_FILES 4

gboolean wl_planner_add(WlPlanner *planner, const WlCompilation *source, guint limit)
{
    if (source == planner->source || g_ptr_array_find(planner->others, source, NULL))
        return TRUE;
    if (planner->others->len >= limit)
        return FALSE;
    g_ptr_array_add(planner->others, (gpointer)source);
    return TRUE;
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
    if (definitions->len >
        (dependency->flags & WL_DEPENDENCY_INSTANCE ? MAX_DEFINERS / 2 : MAX_TIED))
        return;
    for (guint i = 0; i < definitions->len; i++) {
        const WlMention *definition = g_ptr_array_index(definitions, i);
        if (g_hash_table_lookup(own->closure->certain, definition->path))
            continue;
        const WlCompilation *source = nearest_unit(planner, definition, dependency);
        if (source)
            wl_planner_add(planner, source, MAX_DEFINERS);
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

WlLinkPlan *wl_link_plan_new(WlProject *project, const WlUnit *unit,
                             const WlDependencies *dependencies)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) called = g_hash_table_new(g_str_hash, g_str_equal);
    WlPlanner planner = {project,
                         wl_project_index(project, unit->path),
                         wl_project_compilation(project, unit->path, NULL),
                         others,
                         named,
                         called};
    WL_FOR_EACH(const WlDependency, dependency, dependencies->rows, wl_span_all(dependencies->rows))
        if (dependency->kind == WL_DEPENDENCY_DEVICE_CODE ||
            dependency->kind == WL_DEPENDENCY_VALUE)
            add_definers(&planner, dependencies, dependency);
    const guint limit = others->len + MAX_OPT_IN_FILES;
    WL_FOR_EACH(const WlDependency, dependency, dependencies->rows, wl_span_all(dependencies->rows))
        if (dependency->kind == WL_DEPENDENCY_OPT_INS)
            add_opt_ins(&planner, dependencies, dependency, limit);
    wl_planner_add_callers(&planner, dependencies);

    WlLinkPlan *plan = g_new0(WlLinkPlan, 1);
    plan->others = g_ptr_array_new();
    for (guint i = 0; i < others->len; i++)
        g_ptr_array_add(plan->others, ((const WlCompilation *)g_ptr_array_index(others, i))->unit);
    g_ptr_array_sort(plan->others, wl_unit_compare);
    plan->named_elsewhere = sorted_names(named);
    plan->called_elsewhere = sorted_names(called);
    return plan;
}

void wl_link_plan_free(WlLinkPlan *plan)
{
    if (!plan)
        return;
    g_ptr_array_unref(plan->others);
    g_strfreev(plan->named_elsewhere);
    g_strfreev(plan->called_elsewhere);
    g_free(plan);
}
