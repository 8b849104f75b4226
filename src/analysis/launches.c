#include "analysis/launches.h"

#include "analysis/arch_dependence.h"
#include "facts/record.h"
#include "launch/execution.h"
#include "launch/table.h"
#include "rules/core/examine.h"

typedef struct {
    WlCaseRequest cases;
    WlRuns opt_in_runs;
    WlTargetSet all_targets;
    gboolean cut_short;
} Gathering;

static void gather_opt_ins(WlMachine *m, gconstpointer root, gpointer data)
{
    const Gathering *g = data;
    wl_collect_opt_ins(g->cases.earlier, g->cases.facts, m, root, g->all_targets);
}

/* Other units mostly opt in for kernels of their own, and following them all takes long. */
static void gather_other_opt_ins(gpointer data)
{
    WlRuns runs = ((const Gathering *)data)->opt_in_runs;
    runs.effects_elsewhere = WL_EFFECT_OPTS_IN;
    if (runs.program->code_count > 1)
        wl_run_all(&runs);
}

static void gather_launches(WlMachine *m, gconstpointer root, gpointer data)
{
    Gathering *g = data;
    g->cases.root = root;
    g->cut_short |= m->exhausted;

    wl_add_cases(&g->cases, m);
}

static GPtrArray *launches_without_cases(const Gathering *g, const WlRoutine *routine)
{
    GPtrArray *missing = g_ptr_array_new();
    for (guint i = 0; routine->launches && i < routine->launches->len; i++)
        if (!wl_launch_table_has(g->cases.table,
                                 (WlSite){routine->code->module, routine->launches->pdata[i]}))
            g_ptr_array_add(missing, routine->launches->pdata[i]);
    return missing;
}

static void gather_unreached(WlMachine *m, gconstpointer root, gpointer data)
{
    const Gathering *g = data;
    for (guint i = m->launches->len; i-- > 0;) {
        const WlMoment *at = &((const WlLaunchEvent *)m->launches->pdata[i])->at;
        if (wl_launch_table_has(g->cases.table, (WlSite){at->routine->code->module, at->node}))
            g_ptr_array_remove_index(m->launches, i);
    }
    gather_launches(m, root, data);
}

/* Every launch in the IR is listed: as one that no path leads to, or else as not analysed. */
static void list_the_rest(WlRuns runs, Gathering *g)
{
    const WlCode *code = &runs.program->codes[0];
    const gboolean cut_short = g->cut_short;
    runs.visit = gather_unreached;
    for (guint index = 0; index < runs.part->routines->len; index++) {
        const WlRoutine *routine = runs.part->routines->pdata[index];
        if (routine->code != code || !routine->launches ||
            wl_routine_is(routine, WL_FUNCTION_SYSTEM) ||
            !(runs.sides &
              (wl_routine_is(routine, WL_FUNCTION_HOST) ? WL_FUNCTION_HOST : WL_FUNCTION_KERNEL)))
            continue;
        g_autoptr(GPtrArray) missing = launches_without_cases(g, routine);
        for (WlFollowing following = WL_FOLLOW_VALUES;
             missing->len > 0 && following <= WL_FOLLOW_BLINDLY; following++) {
            g->cases.unreached = !cut_short || following == WL_FOLLOW_BLINDLY;
            g->cases.cut_short = cut_short;
            wl_run_one(&runs, routine, following);
            g->cases.unreached = g->cases.cut_short = FALSE;
            g_ptr_array_unref(missing);
            missing = launches_without_cases(g, routine);
        }
        for (guint i = 0; i < missing->len; i++)
            wl_record_not_analysed(
                g->cases.facts,
                wl_record_site(g->cases.facts, (WlSite){code->module, missing->pdata[i]}),
                "the function is too large or too tangled to follow to this launch",
                "move the launch into a smaller function");
    }
}

static gboolean takes_integer(const WlRoutine *routine)
{
    for (guint i = 0; i < routine->function->parameters.count; i++)
        if (wl_module_type(routine->code->module, wl_routine_parameter(routine, i)->type)->kind ==
            WL_TYPE_INTEGER)
            return TRUE;
    return FALSE;
}

/* What `main` passes is often one test size, and says nothing of a function's limits. */
static void look_past_main(const WlRuns *runs, Gathering *g)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint index = 0; index < runs->part->routines->len; index++) {
        const WlRoutine *caller = runs->part->routines->pdata[index];
        const gboolean is_main =
            caller->code->program == runs->program &&
            g_str_equal(wl_routine_string(caller, caller->function->name), "main");
        for (guint i = 0; is_main && caller->callees && i < caller->callees->len; i++) {
            const WlRoutine *callee = caller->callees->pdata[i];
            if (callee->effects & WL_EFFECT_OWN_LAUNCH && callee->function->body &&
                wl_routine_is(callee, WL_FUNCTION_HOST) &&
                !wl_routine_is(callee, WL_FUNCTION_SYSTEM) && takes_integer(callee) &&
                !g_ptr_array_find(entries, callee, NULL))
                g_ptr_array_add(entries, (gpointer)callee);
        }
    }
    g->cases.generalised = TRUE;
    wl_run_briefly(runs, entries);
    g->cases.generalised = FALSE;
}

/* Otherwise a launcher's own faults would come and go with the length of its callers. */
static void stand_in_for_lost_callers(const WlRuns *runs, Gathering *g)
{
    g->cases.generalised = g->cases.stands_in = TRUE;
    wl_run_briefly(runs, g->cases.cut_launchers);
    g->cases.generalised = g->cases.stands_in = FALSE;
}

void wl_gather_launches(const WlAnalysisRequest *request, WlKernels *kernels, const WlPart *part,
                        const WlViews *views, WlFacts *facts)
{
    g_autoptr(WlReplays) replays = wl_replays_new();
    g_autoptr(WlRepeats) repeats = wl_repeats_new();
    g_autoptr(WlLaunchTable) table = wl_launch_table_new(facts);
    g_autoptr(GPtrArray) cut_launchers = g_ptr_array_new();

    const WlTargetSet all = G_MAXUINT64 >> (WL_MAX_TARGETS - request->target_count);
    Gathering g = {{.facts = facts,
                    .table = table,
                    .replays = replays,
                    .repeats = repeats,
                    .cut_launchers = cut_launchers,
                    .examine = wl_examine_launch,
                    .targets = all},
                   .all_targets = all};
    g_autoptr(WlEarlierOptIns) earlier = g.cases.earlier =
        wl_earlier_opt_ins_new(request, gather_other_opt_ins, &g);
    WlRuns runs = g.opt_in_runs = (WlRuns){.request = request,
                                           .kernels = kernels,
                                           .part = part,
                                           .program = views->views[0].program,
                                           .effects = WL_EFFECT_OPTS_IN,
                                           .effects_elsewhere = WL_EFFECT_OWN_OPT_IN,
                                           .sides = WL_FUNCTION_HOST,
                                           .visit = gather_opt_ins,
                                           .data = &g};
    wl_run_all(&runs);
    runs.effects = WL_EFFECT_LAUNCHES;
    runs.effects_elsewhere = WL_EFFECT_OWN_LAUNCH;
    runs.visit = gather_launches;
    wl_run_all(&runs);
    list_the_rest(runs, &g);
    stand_in_for_lost_callers(&runs, &g);

    /* Launches from the device, in each target's own code. */
    runs.sides = WL_FUNCTION_KERNEL;
    for (guint i = 0; i < views->count; i++) {
        runs.program = views->views[i].program;
        g.cases.targets = views->views[i].targets;
        if (g.cases.targets) {
            wl_run_all(&runs);
            list_the_rest(runs, &g);
        }
    }
    runs.program = views->views[0].program;
    g.cases.targets = all;
    list_the_rest(runs, &g);

    runs.sides = WL_FUNCTION_HOST;
    look_past_main(&runs, &g);
    wl_launch_table_finish(table);
    wl_find_arch_dependence(runs, views, facts);
}
