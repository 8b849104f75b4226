/* Finds the callers of a unit's launching functions. A direct caller always counts, since it
 * supplies values and may guard the call. A caller further out counts only if it supplies something
 * that the analysis can use, and then the units in between count too. */
#include "project/plan/planner.h"
#include "text/mangling.h"

/* Callers in an OpenMP region are rare and say the most, so plain ones cannot crowd them out. */
#define MAX_PARALLEL_CALLERS 8

/* A function that reaches a launch of the unit. */
typedef struct {
    const char *name;
    const WlCompilation *owner;
    const WlDependency *origin; /* where the search began */
    int callee;                 /* the step that it calls, or -1 */
    guint depth;                /* how many units lie between it and the launch */
    guint32 size_parameters;    /* those that it passes on by value to the launch's sizes */
    guint16 flags;              /* WlDependencyFlags */
    gboolean is_private;
} Step;

typedef struct {
    WlPlanner *planner;
    const WlDependencies *dependencies;
    GArray *steps;
    GHashTable *seen; /* of a step's owner and name */
    guint free_files; /* linked so far without counting against a budget */
    guint free_steps;
} Search;

static Step step_at(const Search *search, int row)
{
    return g_array_index(search->steps, Step, row);
}

static gboolean is_unlimited(const Search *search, const Step *step)
{
    return search->planner->scope == WL_LINK_ALL && (step->depth == 0 || step->size_parameters);
}

static const WlLinkBudget *budget_of(const Search *search, const Step *step)
{
    return wl_link_budget(search->planner->scope, is_unlimited(search, step));
}

static void mark_elsewhere(const Search *search, const Step *step)
{
    g_hash_table_add(search->planner->called_elsewhere, (gpointer)step->name);
}

/* Callers that could pass no value are no loss to admit. */
static gboolean give_up(const Search *search, const Step *step)
{
    return (step->flags & WL_DEPENDENCY_TAKES_VALUES) &&
           wl_planner_give_up(search->planner, budget_of(search, step)->reason);
}

static void add_step(Search *search, Step step)
{
    if (!g_hash_table_add(search->seen,
                          g_strdup_printf("%d %u %s %s", step.flags, step.size_parameters,
                                          step.name, step.owner->unit->path)))
        return;
    search->free_steps += is_unlimited(search, &step);
    if (step.callee < 0 ||
        search->steps->len < search->free_steps + budget_of(search, &step)->functions) {
        g_array_append_val(search->steps, step);
    } else {
        mark_elsewhere(search, &step);
        give_up(search, &step);
    }
}

/* Adds the units from the launch outwards, so that the budget never leaves a gap between two. */
static gboolean add_path(Search *search, int row, guint limit)
{
    if (row < 0)
        return TRUE;
    const Step step = step_at(search, row);
    return add_path(search, step.callee, limit) &&
           wl_planner_add(search->planner, step.owner, limit);
}

/* Links `caller`, and the units between it and the launch. */
static gboolean link_caller(Search *search, int row, const WlCompilation *caller,
                            guint32 call_flags)
{
    WlPlanner *planner = search->planner;
    const Step step = step_at(search, row);
    const guint before = g_hash_table_size(planner->others);
    const guint limit = search->free_files + planner->budget->callers +
                        (call_flags & WL_CALL_PARALLEL ? MAX_PARALLEL_CALLERS : 0);
    const gboolean linked = add_path(search, row, limit) && wl_planner_add(planner, caller, limit);
    if (is_unlimited(search, &step))
        search->free_files += g_hash_table_size(planner->others) - before;
    return linked;
}

static gboolean tests_capability(const WlSummary *summary)
{
    return wl_summary_find(summary, wl_name_key("major")) ||
           wl_summary_find(summary, wl_name_key("cudaDevAttrComputeCapabilityMajor"));
}

/* The caller's parameters that reach any of `arguments` in the call at `first`. */
static guint32 parameters_reaching(const WlSummary *summary, guint first, guint32 arguments)
{
    const WlCallEdge *calls = wl_summary_calls(summary);
    guint32 parameters = 0;
    for (guint i = first;
         arguments && i < summary->call_count && calls[i].caller == calls[first].caller; i++)
        if (calls[i].callee == calls[first].callee && calls[i].argument & arguments)
            parameters |= calls[i].parameters;
    return parameters;
}

/* Makes a step of each function of a file that calls the step at `row`. Returns the calls' flags.
 */
static guint32 follow_calls(Search *search, int row, guint32 key, const WlCompilation *source,
                            const WlSummary *summary)
{
    const Step callee = step_at(search, row);
    guint32 flags = 0;
    for (guint i = 0; i < summary->call_count; i++) {
        const WlCallEdge *call = &wl_summary_calls(summary)[i];
        const char *name = wl_summary_text(summary, call->caller);
        if (call->callee != key || call->argument)
            continue;
        flags |= call->flags;
        if (!*name || g_str_equal(name, "main"))
            continue;
        const gboolean forwards =
            (callee.flags & WL_DEPENDENCY_TAKES_VALUES) && (call->flags & WL_CALL_FORWARDS);
        add_step(search,
                 (Step){
                     .name = name,
                     .owner = source,
                     .origin = callee.origin,
                     .callee = row,
                     .depth = callee.depth + (source != callee.owner),
                     .size_parameters = parameters_reaching(summary, i, callee.size_parameters),
                     .flags = (forwards ? WL_DEPENDENCY_TAKES_VALUES : 0) |
                              (strstr(name, "::") ? WL_DEPENDENCY_METHOD : 0),
                     .is_private = call->flags & WL_CALL_FROM_PRIVATE,
                 });
    }
    return flags;
}

/* The keys of the functions in which a header calls `key`. NULL if a unit may use one of them
 * without naming it. */
static GArray *list_callers(const WlSummary *summary, guint32 key)
{
    g_autoptr(GArray) callers = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < summary->call_count; i++) {
        const WlCallEdge *call = &wl_summary_calls(summary)[i];
        if (call->callee != key || call->argument)
            continue;
        const char *name = wl_summary_text(summary, call->caller);
        if (!*name || strstr(name, "operator"))
            return NULL;
        g_array_append_vals(callers, &(guint32){wl_name_key(wl_unqualified_name(name))}, 1);
    }
    return g_steal_pointer(&callers);
}

static gboolean uses_any(const Search *search, const WlCompilation *unit, GArray *callers)
{
    WL_FOR_EACH(const guint32, caller, callers, wl_span_all(callers)) {
        guint32 flags = 0;
        wl_closure_find(unit->closure, search->planner->index, *caller, &flags);
        if (flags & (WL_NAME_CALLED | WL_NAME_MEMBER | WL_NAME_TAKEN))
            return TRUE;
    }
    return FALSE;
}

static gboolean take_user(Search *search, int row, guint32 key, const WlUser *user)
{
    const Step step = step_at(search, row);
    const WlMention *mention = user->mention;
    /* A file that only takes the function's address calls it in a way that cannot be followed. */
    if (!(mention->flags & (WL_NAME_CALLED | WL_NAME_MEMBER)) &&
        !(step.flags & WL_DEPENDENCY_CONSTRUCTOR))
        return FALSE;
    if (step.depth >= search->planner->budget->depth)
        return give_up(search, &step);
    const guint32 calls = follow_calls(search, row, key, user->source, mention->summary);
    const gboolean matters = step.depth == 0 || (step.flags & WL_DEPENDENCY_TAKES_VALUES) ||
                             (calls & WL_CALL_PARALLEL) || tests_capability(mention->summary);
    return matters && link_caller(search, row, user->source, calls);
}

/* Within another unit, an OpenMP loop may call the function that calls out. */
static void follow_inside(Search *search, int row, guint32 key)
{
    const Step step = step_at(search, row);
    const WlSummary *summary =
        wl_index_summary(search->planner->index, wl_compilation_path(step.owner));
    if (follow_calls(search, row, key, step.owner, summary) & WL_CALL_PARALLEL)
        link_caller(search, row, step.owner, WL_CALL_PARALLEL);
}

/* Calls of another copy are judged when their own unit is checked, or the whole folder. */
static gboolean ignores_other_copies(const Search *search, const Step *step)
{
    return search->planner->scope == WL_LINK_NEAREST && step->flags & WL_DEPENDENCY_IMPLICIT;
}

static gboolean has_own_copy(const Search *search, const Step *step, const WlCompilation *user)
{
    const char *definer = wl_tables_string(&search->dependencies->tables, step->origin->place.file);
    return ignores_other_copies(search, step) && user->unit->language == WL_LANGUAGE_CUDA &&
           g_hash_table_lookup(user->closure->certain,
                               wl_disk_intern(search->planner->project->disk, definer));
}

static void take_step(Search *search, int row)
{
    WlPlanner *planner = search->planner;
    const Step step = step_at(search, row);
    planner->dependency = step.origin;
    planner->budget = budget_of(search, &step);
    g_hash_table_add(planner->launchers, (gpointer)wl_unqualified_name(step.name));
    WlSymbol *symbol = wl_symbol_get(planner->index, planner->project->disk, step.name,
                                     step.flags & WL_DEPENDENCY_METHOD);
    const guint32 key = wl_symbol_keys(symbol).name;
    if (step.depth > 0)
        follow_inside(search, row, key);
    if (step.is_private)
        return;

    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(WlUser));
    gboolean complete = wl_planner_find_users(planner, step.owner, symbol, step.flags, users);
    g_autoptr(GArray) callers = NULL;
    for (guint i = 0; i < users->len; i++) {
        const WlUser *user = &g_array_index(users, WlUser, i);
        const gboolean is_first = i == 0 || user[-1].mention != user->mention;
        if (is_first) {
            g_clear_pointer(&callers, g_array_unref);
            callers = list_callers(user->mention->summary, key);
        }
        /* One includer is enough to see what a header does by itself. */
        const gboolean adds_nothing =
            !is_first && callers && !uses_any(search, user->source, callers);
        if (user->source != planner->source && !adds_nothing &&
            !has_own_copy(search, &step, user->source))
            complete &= take_user(search, row, key, user);
    }
    if (!complete)
        mark_elsewhere(search, &step);
}

/* The index cannot tell who calls an operator or a virtual method, and the users of a plain inline
 * function judge their own copies. */
static gboolean has_traceable_callers(const Search *search, const Step *step)
{
    const char *word = strstr(step->name, "operator");
    const char after = word ? word[strlen("operator")] : '\0';
    const gboolean is_operator = after && !g_ascii_isalnum(after) && !strchr("_:", after);
    return !(step->flags & WL_DEPENDENCY_VIRTUAL) && !is_operator &&
           (!(step->flags & WL_DEPENDENCY_INLINE) ||
            (step->flags & WL_DEPENDENCY_INSTANCE && !ignores_other_copies(search, step)));
}

void wl_planner_add_callers(WlPlanner *planner, const WlDependencies *dependencies)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {planner, dependencies, steps, seen, g_hash_table_size(planner->others), 0};
    WL_FOR_EACH(const WlDependency, row, dependencies->rows, wl_span_all(dependencies->rows)) {
        const Step step = {.name = wl_tables_string(&dependencies->tables, row->base_name),
                           .owner = planner->source,
                           .origin = row,
                           .callee = -1,
                           .size_parameters = row->size_parameters,
                           .flags = row->flags};
        if (row->kind != WL_DEPENDENCY_CALLERS)
            continue;
        if (has_traceable_callers(&search, &step))
            add_step(&search, step);
        else
            mark_elsewhere(&search, &step);
    }
    for (guint row = 0; row < steps->len; row++)
        take_step(&search, (int)row);
}
