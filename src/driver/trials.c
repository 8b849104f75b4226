#include "driver/trials.h"

#include "base/paths.h"
#include "base/sort.h"
#include "driver/scope.h"
#include "project/flags.h"

/* For one unit. Each is a parse and an analysis. */
#define MAX_TRIALS 32
/* Up to so many sets of options are tried one by one; more are halved. */
#define MAX_TRIED_SINGLY 4

/* A set of options, and the inactive code that needs just that set. It borrows its strings. */
typedef struct {
    const char *options;
    GArray *places; /* of WlLocation */
    gboolean is_past_limit;
} Goal;

struct WlTrials {
    GHashTable *goals;   /* a unit's task, to a GPtrArray that owns its Goals */
    GHashTable *counts;  /* a unit's task, to how many trials it has had */
    GHashTable *batches; /* a trial, to a GPtrArray of the Goals that it is for */
};

typedef struct {
    WlTrials *trials;
    WlTask *base;
    GPtrArray *next;
} Planner;

static void goal_free(gpointer data)
{
    g_array_unref(((Goal *)data)->places);
    g_free(data);
}

WlTrials *wl_trials_new(void)
{
    WlTrials *trials = g_new(WlTrials, 1);
    *trials =
        (WlTrials){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                   g_hash_table_new(NULL, NULL),
                   g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    return trials;
}

void wl_trials_free(WlTrials *trials)
{
    g_hash_table_unref(trials->goals);
    g_hash_table_unref(trials->counts);
    g_hash_table_unref(trials->batches);
    g_free(trials);
}

/* Equal strings give the same pointer. */
static const char *intern(const WlTask *task, const WlManifestEntry *entry, WlString id)
{
    return wl_sources_intern(task->context->results->sources, wl_manifest_string(entry, id));
}

/* Of another unit, only the calls that lead to this one's launches matter. */
static gboolean is_wanted(const WlTask *task, guint index, const WlInactiveRow *row)
{
    const WlManifestEntry *entry = wl_task_entry(task, index);
    WlProject *project = task->context->request.project;
    if (!row->options || wl_is_excluded(project, wl_manifest_string(entry, row->place.file)) ||
        wl_project_decides_options(project, task->unit, wl_manifest_string(entry, row->options)))
        return FALSE;
    return row->callee ? g_hash_table_contains(task->plan->launchers,
                                               wl_manifest_string(entry, row->callee))
                       : index == 0;
}

static GPtrArray *find_goals(const WlTask *task)
{
    GPtrArray *goals = g_ptr_array_new_with_free_func(goal_free);
    g_autoptr(GHashTable) by_options = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < task->linked->len; i++) {
        const WlManifestEntry *entry = wl_task_entry(task, i);
        WL_FOR_EACH(const WlInactiveRow, row, entry->inactive, wl_span_all(entry->inactive)) {
            if (!is_wanted(task, i, row))
                continue;
            const char *options = intern(task, entry, row->options);
            Goal *goal = g_hash_table_lookup(by_options, options);
            if (!goal) {
                goal = g_new(Goal, 1);
                *goal = (Goal){options, g_array_new(FALSE, FALSE, sizeof(WlLocation)), FALSE};
                g_hash_table_insert(by_options, (gpointer)options, goal);
                g_ptr_array_add(goals, goal);
            }
            const WlLocation place = {(char *)intern(task, entry, row->place.file), row->place.line,
                                      row->place.column};
            g_array_append_val(goal->places, place);
        }
    }
    return goals;
}

static gboolean has_place(const Goal *goal, const WlLocation *where)
{
    WL_FOR_EACH(const WlLocation, place, goal->places, wl_span_all(goal->places))
        if (place->line == where->line && wl_location_compare(place, where) == 0)
            return TRUE;
    return FALSE;
}

char *wl_spell_options(const char *options)
{
    g_auto(GStrv) flags = g_strsplit(options, " ", -1);
    for (char **flag = flags; *flag; flag++) {
        char *sign = strchr(*flag, '=');
        if (sign && wl_flag_names_macro(*flag, sign + 1))
            *sign = '\0';
    }
    return g_strjoinv(" ", flags);
}

static void give_up(const WlTask *base, const Goal *goal, const char *cause)
{
    g_autofree char *options = wl_spell_options(goal->options);
    const WlLocation *first = &g_array_index(goal->places, WlLocation, 0);
    wl_omissions_add(base->context->results->failed_options, first->file, first->line,
                     first->column,
                     g_strdup_printf("the code under %s was not checked: %s", options, cause));
    for (guint i = 0; i < base->result->inactive->len; i++) {
        WlOmission *launch = base->result->inactive->pdata[i];
        if (!has_place(goal, &launch->where))
            continue;
        g_free(launch->text);
        launch->text = g_strdup_printf("with %s, %s", options, cause);
        launch->kind = WL_COVERAGE_OPTION;
    }
}

/* Adds a goal's flags, unless one gives another value to a macro that is there. */
static gboolean join(GPtrArray *flags, const Goal *goal)
{
    g_auto(GStrv) more = g_strsplit(goal->options, " ", -1);
    for (char **flag = more; *flag; flag++)
        for (guint i = 0; i < flags->len; i++)
            if (wl_flag_names_macro(flags->pdata[i], *flag + strlen("-D")) &&
                !g_str_equal(flags->pdata[i], *flag))
                return FALSE;
    for (char **flag = more; *flag; flag++)
        g_ptr_array_add(flags, g_strdup(*flag));
    wl_sort_unique(flags, wl_path_compare);
    return TRUE;
}

/* Starts as few trials as hold the options of all the goals. */
static void try_together(const Planner *planner, Goal *const *goals, guint count)
{
    WlTrials *trials = planner->trials;
    const guint made = GPOINTER_TO_UINT(g_hash_table_lookup(trials->counts, planner->base));
    for (guint i = 0; made == MAX_TRIALS && i < count; i++)
        goals[i]->is_past_limit = TRUE;
    if (made == MAX_TRIALS || count == 0)
        return;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    GPtrArray *batch = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(join(flags, goals[i]) ? batch : rest, goals[i]);
    g_ptr_array_add(flags, NULL);
    g_autofree char *options = g_strjoinv(" ", (char **)flags->pdata);
    wl_request_log(&planner->base->context->request, planner->base->unit->path,
                   "checking again with %s", options);
    WlTask *trial = wl_task_new_trial(planner->base, options);
    g_hash_table_insert(trials->batches, trial, batch);
    g_hash_table_insert(trials->counts, (gpointer)planner->base, GUINT_TO_POINTER(made + 1));
    g_ptr_array_add(planner->next, trial);
    try_together(planner, (Goal **)rest->pdata, rest->len);
}

static void try_apart(const Planner *planner, const GPtrArray *goals)
{
    const guint size = goals->len <= MAX_TRIED_SINGLY ? 1 : (goals->len + 1) / 2;
    for (guint i = 0; i < goals->len; i += size)
        try_together(planner, (Goal **)goals->pdata + i, MIN(size, goals->len - i));
}

static gboolean has_place_in(const GPtrArray *goals, const char *file)
{
    for (guint i = 0; i < goals->len; i++) {
        GArray *places = ((const Goal *)goals->pdata[i])->places;
        WL_FOR_EACH(const WlLocation, place, places, wl_span_all(places))
            if (g_str_equal(place->file, file))
                return TRUE;
    }
    return FALSE;
}

/* Why the trial says nothing of its goals, or NULL. The caller frees it. */
static char *find_refusal(const WlTask *trial, const GPtrArray *goals)
{
    if (trial->failure)
        return g_strdup(trial->failure);
    const char *error = wl_task_refusal(trial, trial->linked->pdata[0]);
    for (guint i = 0; !error && i < trial->plan->others->len; i++) {
        const WlTranslated *other = wl_task_translation(trial, trial->plan->others->pdata[i]);
        if (!has_place_in(goals, other->unit->path))
            continue;
        if (other->failure)
            return g_strdup(other->failure);
        error = wl_task_refusal(trial, other);
    }
    return error ? g_strdup_printf("it does not parse: %s", error) : NULL;
}

/* How many of the goal's places the trial has read. */
static guint count_reached(const WlTask *trial, const Goal *goal)
{
    guint skipped = 0;
    for (guint i = 0; i < trial->linked->len; i++) {
        const WlManifestEntry *entry = wl_task_entry(trial, i);
        WL_FOR_EACH(const WlInactiveRow, row, entry->inactive, wl_span_all(entry->inactive)) {
            const WlLocation place = {(char *)wl_manifest_string(entry, row->place.file),
                                      row->place.line, row->place.column};
            skipped += (i == 0 || row->callee) && has_place(goal, &place);
        }
    }
    return goal->places->len - MIN(skipped, goal->places->len);
}

static void discard(WlTask *trial)
{
    g_ptr_array_set_size(trial->findings, 0);
    g_ptr_array_remove(trial->context->results->units, g_steal_pointer(&trial->result));
}

static void follow_single(const Planner *planner, WlTask *trial, const GPtrArray *batch)
{
    const Goal *goal = batch->pdata[0];
    g_autofree char *refusal = find_refusal(trial, batch);
    if (refusal)
        give_up(planner->base, goal, refusal);
    if (refusal || count_reached(trial, goal) == 0)
        discard(trial);
}

static void follow_batch(const Planner *planner, WlTask *trial, const GPtrArray *batch)
{
    g_autofree char *refusal = find_refusal(trial, batch);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    for (guint i = 0; !refusal && i < batch->len; i++) {
        Goal *goal = batch->pdata[i];
        g_ptr_array_add(count_reached(trial, goal) == goal->places->len ? reached : missed, goal);
    }
    if (reached->len == 0 || trial->findings->len > 0) {
        discard(trial);
        try_apart(planner, reached->len > 0 ? reached : batch);
    }
    if (reached->len > 0)
        try_together(planner, (Goal **)missed->pdata, missed->len);
}

void wl_trials_begin(WlTrials *trials, WlTask *base, GPtrArray *next)
{
    GPtrArray *goals = find_goals(base);
    g_hash_table_insert(trials->goals, base, goals);
    try_together(&(Planner){trials, base, next}, (Goal **)goals->pdata, goals->len);
}

static void admit_limit(const WlTrials *trials, const WlTask *base)
{
    const GPtrArray *goals = g_hash_table_lookup(trials->goals, base);
    for (guint i = 0; i < goals->len; i++) {
        Goal *goal = goals->pdata[i];
        if (goal->is_past_limit)
            give_up(base, goal,
                    "its file is past the limit of " G_STRINGIFY(MAX_TRIALS) " sets of options");
        goal->is_past_limit = FALSE;
    }
}

void wl_trials_follow(WlTrials *trials, WlTask *trial, GPtrArray *next)
{
    const Planner planner = {trials, trial->base, next};
    const GPtrArray *batch = g_hash_table_lookup(trials->batches, trial);
    if (trial->base->failure) {
        discard(trial);
        return;
    }
    (batch->len == 1 ? follow_single : follow_batch)(&planner, trial, batch);
    admit_limit(trials, trial->base);
}

/* An edit that suits one configuration may harm another. */
static void name_options(WlFinding *finding, const char *options)
{
    g_autofree char *message = finding->message;
    finding->message = g_strdup_printf("%s (with %s)", message, options);
    finding->edits_are_safe = FALSE;
    for (guint i = 0; i < finding->by_caller->len; i++)
        name_options(finding->by_caller->pdata[i], options);
}

static int compare_fewest_options_first(gconstpointer first, gconstpointer second)
{
    const WlUnitResult *a = (*(WlTask *const *)first)->result,
                       *b = (*(WlTask *const *)second)->result;
    int order = (int)strlen(a->options) - (int)strlen(b->options);
    order = order ? order : strcmp(a->options, b->options);
    return order ? order : wl_unit_compare(&a->unit, &b->unit);
}

void wl_trials_add_findings(const GPtrArray *tasks, GPtrArray *findings)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new();
    for (guint i = 0; i < tasks->len; i++) {
        WlTask *task = tasks->pdata[i];
        if (task->base && task->findings->len > 0)
            g_ptr_array_add(trials, task);
    }
    g_ptr_array_sort(trials, compare_fewest_options_first);
    for (guint i = 0; i < trials->len; i++) {
        WlTask *trial = trials->pdata[i];
        g_autofree char *options = wl_spell_options(trial->result->options);
        for (guint k = trial->findings->len; k-- > 0;) {
            if (wl_findings_cover(findings, trial->findings->pdata[k]))
                g_ptr_array_remove_index(trial->findings, k);
            else
                name_options(trial->findings->pdata[k], options);
        }
        g_ptr_array_extend_and_steal(findings, g_steal_pointer(&trial->findings));
    }
}
