#include "analysis/roots.h"
#include "resources/kernels.h"

enum {
    /* Far more than following calls may use, so only a single huge function comes here. */
    RUN_STEPS = 2000000,
    BRIEF_HALVINGS = 3
};

static WlRunContext new_setting(const WlRuns *runs)
{
    return (WlRunContext){.request = runs->request,
                          .kernels = runs->kernels,
                          .static_shared = wl_kernels_static_shared,
                          .entered = g_hash_table_new(NULL, NULL),
                          .skipped = g_hash_table_new(NULL, NULL),
                          .dropped = g_hash_table_new(NULL, NULL),
                          .overruns = g_hash_table_new(NULL, NULL)};
}

static void clear_setting(WlRunContext *setting)
{
    g_hash_table_unref(setting->entered);
    g_hash_table_unref(setting->skipped);
    g_hash_table_unref(setting->dropped);
    g_hash_table_unref(setting->overruns);
}

static gboolean is_called_elsewhere(const WlAnalysisRequest *request, const WlRoutine *routine)
{
    const char *name = wl_routine_string(routine, routine->function->base_name);
    return request->called_elsewhere && wl_routine_is(routine, WL_FUNCTION_EXTERNAL) &&
           g_strv_contains(request->called_elsewhere, name);
}

static void run_in(const WlRuns *runs, WlRunContext *setting, const WlRoutine *routine,
                   WlFollowing following)
{
    g_autoptr(WlMachine) m = wl_machine_new(setting, following, RUN_STEPS);
    m->has_unseen_callers = routine->is_entry_point &&
                            (routine->callers || is_called_elsewhere(runs->request, routine));
    wl_run_routine(m, routine,
                   WL_ROLE_INPUT |
                       (g_hash_table_contains(setting->dropped, routine) ? WL_ROLE_CUT_SHORT : 0));
    setting->long_runs += m->steps > wl_following_steps(m);
    runs->visit(m, routine->function, runs->data);
}

void wl_run_one(const WlRuns *runs, const WlRoutine *routine, WlFollowing following)
{
    WlRunContext setting = new_setting(runs);
    run_in(runs, &setting, routine, following);
    clear_setting(&setting);
}

void wl_run_briefly(const WlRuns *runs, const GPtrArray *routines)
{
    WlRunContext setting = new_setting(runs);
    setting.first_halvings = BRIEF_HALVINGS;
    for (guint i = 0; i < routines->len; i++) {
        g_hash_table_remove_all(setting.dropped);
        run_in(runs, &setting, routines->pdata[i], WL_FOLLOW_ALL);
    }
    clear_setting(&setting);
}

static void run_initialisers(const WlRuns *runs, WlRunContext *setting)
{
    WL_FOR_EACH(const WlGlobal, global, runs->part->globals, wl_span_all(runs->part->globals)) {
        WlCode *code = global->code;
        const WlVariable *variable = wl_module_variable(code->module, global->id);
        if (code->program != runs->program || variable->storage != WL_STORAGE_GLOBAL ||
            !variable->initialiser ||
            !(wl_code_effects(code, wl_module_node(code->module, variable->initialiser)) &
              runs->effects))
            continue;
        g_autoptr(WlMachine) m = wl_machine_new(setting, WL_FOLLOW_ALL, RUN_STEPS);
        wl_run_initialiser(m, code, global->id);
        runs->visit(m, variable, runs->data);
    }
}

/* No other unit can call it, and nothing in this one does. */
static gboolean is_dead(const WlRoutine *routine)
{
    return !routine->callers &&
           !wl_routine_is(routine, WL_FUNCTION_EXTERNAL | WL_FUNCTION_METHOD | WL_FUNCTION_PATTERN |
                                       WL_FUNCTION_INLINE) &&
           routine->code->has_main;
}

static gboolean is_wanted(const WlRuns *runs, const WlRoutine *routine)
{
    const guint32 side =
        wl_routine_is(routine, WL_FUNCTION_HOST) ? WL_FUNCTION_HOST : WL_FUNCTION_KERNEL;
    const guint effects = routine->code->own ? runs->effects : runs->effects_elsewhere;
    if (runs->effects == WL_EFFECT_OPTS_IN && is_dead(routine) &&
        !(routine->effects & WL_EFFECT_LAUNCHES))
        return FALSE;
    return routine->function->body && routine->effects & effects && runs->sides & side &&
           !wl_routine_is(routine, WL_FUNCTION_SYSTEM);
}

static void mark_reachable(GHashTable *reachable, const WlRoutine *routine)
{
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, (gpointer)routine);
    while (work->len > 0) {
        routine = g_ptr_array_steal_index(work, work->len - 1);
        if (g_hash_table_add(reachable, (gpointer)routine) && routine->callees)
            g_ptr_array_extend(work, routine->callees, NULL, NULL);
    }
}

typedef enum {
    UNCALLED,
    PARTLY_FOLLOWED,
    CALLED_INDIRECTLY,
    PASSED_AS_LAMBDA, /* after those, which may make and call it */
    ONLY_RECURSIVE,
} Reason;

static gboolean is_root(const WlRuns *runs, const WlRunContext *setting, GHashTable *reachable,
                        const WlRoutine *routine, Reason reason)
{
    const gboolean entered = g_hash_table_contains(setting->entered, routine);
    switch (reason) {
    case UNCALLED:
        /* Whoever makes a lambda may call it in a way that only a run shows. */
        return (!routine->callers && !entered && !wl_routine_is(routine, WL_FUNCTION_LAMBDA)) ||
               routine->is_bound_to_python ||
               (routine->is_entry_point && routine->effects & runs->effects & WL_EFFECT_LAUNCHES) ||
               is_called_elsewhere(runs->request, routine);
    case PARTLY_FOLLOWED:
        return g_hash_table_contains(setting->skipped, routine);
    case CALLED_INDIRECTLY:
        return (!entered && routine->address_taken &&
                !wl_routine_is(routine, WL_FUNCTION_LAMBDA)) ||
               wl_routine_is(routine, WL_FUNCTION_VIRTUAL);
    case PASSED_AS_LAMBDA:
        return !entered && routine->address_taken;
    default:
        return !entered && !g_hash_table_contains(reachable, routine);
    }
}

void wl_run_all(const WlRuns *runs)
{
    WlRunContext setting = new_setting(runs);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GHashTable) reachable = g_hash_table_new(NULL, NULL);
    if (runs->sides & WL_FUNCTION_HOST)
        run_initialisers(runs, &setting);
    for (guint i = 0; i < runs->part->routines->len; i++) {
        WlRoutine *routine = runs->part->routines->pdata[i];
        if (routine->code->program == runs->program && is_wanted(runs, routine))
            g_ptr_array_add(waiting, routine);
    }
    /* A run may give an earlier reason to others, so each reason that found one starts over. */
    for (Reason reason = UNCALLED; reason <= ONLY_RECURSIVE;) {
        gboolean found = FALSE;
        for (guint i = 0; i < waiting->len; i++) {
            const WlRoutine *routine = waiting->pdata[i];
            if (!routine || !is_root(runs, &setting, reachable, routine, reason))
                continue;
            waiting->pdata[i] = NULL;
            found = TRUE;
            mark_reachable(reachable, routine);
            run_in(runs, &setting, routine, WL_FOLLOW_ALL);
        }
        reason = found && reason != UNCALLED ? PARTLY_FOLLOWED : reason + 1;
    }
    clear_setting(&setting);
}
