/* The callers of a unit's launching functions. A direct caller always counts: it supplies values,
 * and may guard the call. One further out counts only where something that the analysis could use
 * comes from there, and then with the units in between. */
#include "project/plan/planner.h"

/* Callers in an OpenMP region are rare and say the most, so plain ones cannot crowd them out. */
#define MAX_PARALLEL_CALLERS 8

/* A function that reaches a launch of the unit. */
typedef struct {
    const char *name;
    const WlCompilation *owner;
    int callee;    /* the step that it calls, or -1 */
    guint depth;   /* how many units lie between it and the launch */
    guint16 flags; /* WlDependencyFlags */
    gboolean is_private;
    const WlDependency *origin; /* where the search began */
} Step;

typedef struct {
    WlPlanner *planner;
    GArray *steps;
    GHashTable *seen; /* of a step's owner and name */
    guint limit;
} Search;

static Step step_at(const Search *search, int row)
{
    return g_array_index(search->steps, Step, row);
}

static void mark_elsewhere(const Search *search, const Step *step)
{
    g_hash_table_add(search->planner->called_elsewhere, (gpointer)step->name);
}

static void add_step(Search *search, Step step)
{
    if (!g_hash_table_add(search->seen, g_strdup_printf("%d %s %s", step.flags, step.name,
                                                        step.owner->unit->path)))
        return;
    if (step.callee < 0 || search->steps->len < search->planner->budget->functions) {
        g_array_append_val(search->steps, step);
        return;
    }
    mark_elsewhere(search, &step);
    if (step.flags & WL_DEPENDENCY_TAKES_VALUES)
        wl_planner_give_up(search->planner, WL_OVER_BUDGET);
}

static guint limit_for(const Search *search, guint32 call_flags)
{
    return search->limit + (call_flags & WL_CALL_PARALLEL ? MAX_PARALLEL_CALLERS : 0);
}

/* Adds the units from the launch outwards, so that the cap never leaves a gap between two. */
static gboolean add_path(Search *search, int row, guint32 call_flags)
{
    if (row < 0)
        return TRUE;
    const Step step = step_at(search, row);
    return add_path(search, step.callee, call_flags) &&
           wl_planner_add(search->planner, step.owner, limit_for(search, call_flags));
}

static gboolean tests_capability(const WlSummary *summary)
{
    return wl_summary_find(summary, wl_name_key("major")) ||
           wl_summary_find(summary, wl_name_key("cudaDevAttrComputeCapabilityMajor"));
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
        if (call->callee != key)
            continue;
        flags |= call->flags;
        const gboolean forwards =
            (callee.flags & WL_DEPENDENCY_TAKES_VALUES) && (call->flags & WL_CALL_FORWARDS);
        if (*name && !g_str_equal(name, "main"))
            add_step(search, (Step){name, source, row, callee.depth + (source != callee.owner),
                                    (forwards ? WL_DEPENDENCY_TAKES_VALUES : 0) |
                                        (strstr(name, "::") ? WL_DEPENDENCY_METHOD : 0),
                                    call->flags & WL_CALL_FROM_PRIVATE, callee.origin});
    }
    return flags;
}

static gboolean take_user(Search *search, int row, guint32 key, const WlUser *user)
{
    const Step step = step_at(search, row);
    const WlMention *mention = user->mention;
    /* One that only takes its address calls it in a way that cannot be followed. */
    if (!(mention->flags & (WL_NAME_CALLED | WL_NAME_MEMBER)) &&
        !(step.flags & WL_DEPENDENCY_CONSTRUCTOR))
        return FALSE;
    if (step.depth >= search->planner->budget->depth)
        return (step.flags & WL_DEPENDENCY_TAKES_VALUES) &&
               wl_planner_give_up(search->planner, WL_OVER_BUDGET);
    const guint32 calls = follow_calls(search, row, key, user->source, mention->summary);
    const gboolean matters = step.depth == 0 || (step.flags & WL_DEPENDENCY_TAKES_VALUES) ||
                             (calls & WL_CALL_PARALLEL) || tests_capability(mention->summary);
    return matters && add_path(search, row, calls) &&
           wl_planner_add(search->planner, user->source, limit_for(search, calls));
}

/* Within another unit, an OpenMP loop may call the function that calls out. */
static void follow_inside(Search *search, int row, guint32 key)
{
    const Step step = step_at(search, row);
    const char *path = wl_compilation_path(step.owner);
    if (follow_calls(search, row, key, step.owner, wl_index_summary(search->planner->index, path)) &
        WL_CALL_PARALLEL)
        add_path(search, row, WL_CALL_PARALLEL);
}

static void take_step(Search *search, int row)
{
    WlPlanner *planner = search->planner;
    const Step step = step_at(search, row);
    planner->dependency = step.origin;
    WlSymbol *symbol = wl_symbol_get(planner->index, planner->project->disk, step.name,
                                     step.flags & WL_DEPENDENCY_METHOD);
    const guint32 key = wl_symbol_keys(symbol).name;
    if (step.depth > 0)
        follow_inside(search, row, key);
    if (step.is_private)
        return;

    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(WlUser));
    gboolean complete = wl_planner_find_users(planner, step.owner, symbol, step.flags, users);
    for (guint i = 0; i < users->len; i++) {
        const WlUser *user = &g_array_index(users, WlUser, i);
        if (user->source != planner->source)
            complete &= take_user(search, row, key, user);
    }
    if (!complete)
        mark_elsewhere(search, &step);
}

/* The index cannot tell who calls an operator or a virtual method, and the users of a plain inline
 * function judge their own copies. */
static gboolean has_traceable_callers(const Step *step)
{
    const char *word = strstr(step->name, "operator");
    const char after = word ? word[strlen("operator")] : '\0';
    const gboolean is_operator = after && !g_ascii_isalnum(after) && !strchr("_:", after);
    return !(step->flags & WL_DEPENDENCY_VIRTUAL) && !is_operator &&
           (step->flags & (WL_DEPENDENCY_INLINE | WL_DEPENDENCY_INSTANCE)) != WL_DEPENDENCY_INLINE;
}

void wl_planner_add_callers(WlPlanner *planner, const WlDependencies *dependencies)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {planner, steps, seen,
                     g_hash_table_size(planner->others) + planner->budget->callers};
    WL_FOR_EACH(const WlDependency, dependency, dependencies->rows,
                wl_span_all(dependencies->rows)) {
        const Step step = {wl_tables_string(&dependencies->tables, dependency->base_name),
                           planner->source,
                           -1,
                           0,
                           dependency->flags,
                           FALSE,
                           dependency};
        if (dependency->kind != WL_DEPENDENCY_CALLERS)
            continue;
        if (has_traceable_callers(&step))
            add_step(&search, step);
        else
            mark_elsewhere(&search, &step);
    }
    for (guint row = 0; row < steps->len; row++)
        take_step(&search, (int)row);
}
