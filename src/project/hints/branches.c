#include "project/hints/branches.h"

struct WlScope {
    const WlScope *parent;
    const WlEvaluation *owner;
    GHashTable *values;
    guint birth;
};

/* In the journal, the value before a change; in an outcome, the value after it. */
typedef struct {
    WlScope *scope;
    const char *name;
    gconstpointer value;
} Change;

/* A place where paths part, and the states in which they meet again. */
typedef struct WlFork {
    WlEvaluation *evaluation;
    guint start; /* in the journal */
    guint birth;
    GPtrArray *outcomes;  /* of sets of Change; NULL if there are none */
    gboolean is_complete; /* every path has jumped here, so the present state is that of none */
} Fork;

WlScope *wl_scope_new(WlEvaluation *evaluation, const WlScope *parent)
{
    WlScope *scope = wl_eval_alloc(evaluation, sizeof *scope);
    *scope = (WlScope){parent, evaluation, wl_eval_table(evaluation), evaluation->clock++};
    return scope;
}

gconstpointer wl_scope_get(const WlScope *scope, const char *name)
{
    gpointer value = NULL;
    while (scope && !g_hash_table_lookup_extended(scope->values, name, NULL, &value))
        scope = scope->parent;
    return value;
}

static GArray *journal_of(WlEvaluation *evaluation)
{
    if (!evaluation->journal)
        evaluation->journal = g_array_new(FALSE, FALSE, sizeof(Change));
    return evaluation->journal;
}

void wl_scope_set(WlEvaluation *evaluation, WlScope *scope, const char *name, gconstpointer value)
{
    if (scope->owner != evaluation)
        return;
    const Change change = {scope, name, wl_scope_get(scope, name)};
    wl_eval_spend(evaluation, 2 * sizeof change);
    g_array_append_vals(journal_of(evaluation), &change, 1);
    g_hash_table_insert(scope->values, (gpointer)name, (gpointer)value);
}

static guint hash_change(gconstpointer data)
{
    const Change *change = data;
    return g_str_hash(change->name) ^ change->scope->birth;
}

static gboolean change_one_variable(gconstpointer first, gconstpointer second)
{
    const Change *a = first, *b = second;
    return a->scope == b->scope && g_str_equal(a->name, b->name);
}

static GHashTable *new_outcome(void)
{
    return g_hash_table_new_full(hash_change, change_one_variable, g_free, NULL);
}

static Fork open_fork(WlEvaluation *evaluation)
{
    return (Fork){evaluation, journal_of(evaluation)->len, evaluation->clock++, NULL, FALSE};
}

/* Keeps the present state as one in which the paths may meet. */
static void record(Fork *fork)
{
    const GArray *journal = fork->evaluation->journal;
    GHashTable *outcome = new_outcome();
    for (guint i = fork->start; i < journal->len && wl_eval_spend(fork->evaluation, 32); i++) {
        Change change = g_array_index(journal, Change, i);
        change.value = wl_scope_get(change.scope, change.name);
        if (change.scope->birth < fork->birth)
            g_hash_table_add(outcome, g_memdup2(&change, sizeof change));
    }
    if (!fork->outcomes)
        fork->outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_ptr_array_add(fork->outcomes, outcome);
}

static void undo(const Fork *fork)
{
    GArray *journal = fork->evaluation->journal;
    for (guint i = journal->len; i-- > fork->start;) {
        const Change *change = &g_array_index(journal, Change, i);
        if (change->scope->birth < fork->birth)
            g_hash_table_insert(change->scope->values, (gpointer)change->name,
                                (gpointer)change->value);
    }
    g_array_set_size(journal, fork->start);
}

static gconstpointer join_outcomes(const Fork *fork, const Change *variable)
{
    WlEvaluation *evaluation = fork->evaluation;
    gconstpointer joined = NULL;
    for (guint i = 0; i < fork->outcomes->len && wl_eval_spend(evaluation, 16); i++) {
        const Change *change = g_hash_table_lookup(fork->outcomes->pdata[i], variable);
        gconstpointer value =
            change ? change->value : wl_scope_get(variable->scope, variable->name);
        joined = i == 0 || joined == value ? value : evaluation->join(evaluation, joined, value);
    }
    return joined;
}

/* Goes from the state at the fork to the join of its outcomes. */
static void close_fork(Fork *fork)
{
    g_autoptr(GHashTable) joined = new_outcome();
    GHashTableIter changes;
    for (guint i = 0; fork->outcomes && i < fork->outcomes->len; i++) {
        g_hash_table_iter_init(&changes, fork->outcomes->pdata[i]);
        for (const Change *change; g_hash_table_iter_next(&changes, (gpointer *)&change, NULL);) {
            if (g_hash_table_contains(joined, change))
                continue;
            const Change result = {change->scope, change->name, join_outcomes(fork, change)};
            g_hash_table_add(joined, g_memdup2(&result, sizeof result));
        }
    }
    g_hash_table_iter_init(&changes, joined);
    for (const Change *change; g_hash_table_iter_next(&changes, (gpointer *)&change, NULL);)
        wl_scope_set(fork->evaluation, change->scope, change->name, change->value);
    g_clear_pointer(&fork->outcomes, g_ptr_array_unref);
}

/* An arm that jumps away meets the others where it lands, and one that aborts never does. */
static WlFlow run_arm(Fork *fork, const WlBranches *arms, guint index)
{
    WlEvaluation *evaluation = fork->evaluation;
    const gboolean aborted = evaluation->aborted;
    evaluation->aborted = FALSE;
    evaluation->undecided++;
    const WlFlow flow = arms->run(arms->data, index);
    Fork *meeting = flow == WL_FLOW_NEXT ? fork : evaluation->jump_targets[flow];
    if (meeting && !evaluation->aborted && !meeting->is_complete)
        record(meeting);
    if (meeting)
        meeting->is_complete = FALSE;
    evaluation->undecided--;
    evaluation->aborted = aborted;
    undo(fork);
    return flow;
}

void wl_eval_optional(WlEvaluation *evaluation, const WlBranches *arms, guint index)
{
    Fork *targets[WL_FLOW_COUNT];
    memcpy(targets, evaluation->jump_targets, sizeof targets);
    memset(evaluation->jump_targets, 0, sizeof targets);
    Fork fork = open_fork(evaluation);
    evaluation->optional++;
    run_arm(&fork, arms, index);
    evaluation->optional--;
    g_clear_pointer(&fork.outcomes, g_ptr_array_unref);
    memcpy(evaluation->jump_targets, targets, sizeof targets);
}

/* Arm `first` is undecided. */
static WlFlow run_each_arm(WlEvaluation *evaluation, const WlBranches *arms, guint first,
                           guint count)
{
    Fork fork = open_fork(evaluation);
    WlFlow shortest = run_arm(&fork, arms, first);
    WlAnswer taken = WL_ANSWER_UNKNOWN;
    for (guint i = first + 1; i < count && taken != WL_ANSWER_YES; i++) {
        taken = arms->test(arms->data, i);
        const WlFlow flow = taken == WL_ANSWER_NO ? shortest : run_arm(&fork, arms, i);
        shortest = MIN(shortest, flow);
    }
    if (taken != WL_ANSWER_YES) {
        record(&fork);
        shortest = WL_FLOW_NEXT;
    }
    if (!fork.outcomes && evaluation->jump_targets[shortest] &&
        evaluation->jump_targets[shortest]->outcomes)
        evaluation->jump_targets[shortest]->is_complete = TRUE;
    close_fork(&fork);
    return shortest;
}

WlFlow wl_eval_undecided(WlEvaluation *evaluation, const WlBranches *arms, guint index)
{
    return run_each_arm(evaluation, arms, index, index + 1);
}

static void run_if_it_declares(WlEvaluation *evaluation, const WlBranches *arms, guint index)
{
    if (arms->declares_target && arms->declares_target(arms->data, index))
        wl_eval_optional(evaluation, arms, index);
}

WlFlow wl_eval_conditional(WlEvaluation *evaluation, const WlBranches *arms, guint count)
{
    for (guint i = 0; i < count; i++) {
        const WlAnswer taken = arms->test(arms->data, i);
        if (taken == WL_ANSWER_UNKNOWN)
            return run_each_arm(evaluation, arms, i, count);
        if (taken == WL_ANSWER_NO) {
            run_if_it_declares(evaluation, arms, i);
            continue;
        }
        for (guint later = i + 1; later < count; later++)
            run_if_it_declares(evaluation, arms, later);
        return arms->run(arms->data, i);
    }
    return WL_FLOW_NEXT;
}

/* Joins the present state with those of the paths that jumped here. */
static void land(Fork *fork)
{
    if (!fork->outcomes)
        return;
    if (!fork->is_complete)
        record(fork);
    undo(fork);
    close_fork(fork);
}

static WlFlow run_turn(WlEvaluation *evaluation, const WlBranches *turns, guint index,
                       WlAnswer happens)
{
    Fork fork = open_fork(evaluation), *outer = evaluation->jump_targets[WL_FLOW_CONTINUE];
    evaluation->jump_targets[WL_FLOW_CONTINUE] = &fork;
    const WlFlow flow = happens == WL_ANSWER_YES ? turns->run(turns->data, index)
                                                 : wl_eval_undecided(evaluation, turns, index);
    evaluation->jump_targets[WL_FLOW_CONTINUE] = outer;
    land(&fork);
    return flow;
}

WlFlow wl_eval_loop(WlEvaluation *evaluation, const WlBranches *turns)
{
    Fork fork = open_fork(evaluation), *outer = evaluation->jump_targets[WL_FLOW_BREAK];
    evaluation->jump_targets[WL_FLOW_BREAK] = &fork;
    WlFlow flow = WL_FLOW_NEXT;
    WlAnswer happens;
    for (guint i = 0; flow < WL_FLOW_BREAK && wl_eval_spend(evaluation, 64) &&
                      (happens = turns->test(turns->data, i)) != WL_ANSWER_NO;
         i++)
        flow = run_turn(evaluation, turns, i, happens);
    evaluation->jump_targets[WL_FLOW_BREAK] = outer;
    land(&fork);
    return flow == WL_FLOW_RETURN ? flow : WL_FLOW_NEXT;
}

void wl_eval_function(WlEvaluation *evaluation, const WlBranches *body, gboolean joins_returns)
{
    Fork fork = open_fork(evaluation), *targets[WL_FLOW_COUNT];
    memcpy(targets, evaluation->jump_targets, sizeof targets);
    memset(evaluation->jump_targets, 0, sizeof targets);
    evaluation->jump_targets[WL_FLOW_RETURN] = joins_returns ? &fork : NULL;
    body->run(body->data, 0);
    memcpy(evaluation->jump_targets, targets, sizeof targets);
    land(&fork);
}

gsize wl_common_words(const char *a, const char *b, const char *separators)
{
    gsize length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    /* strchr() also finds the NUL at the end of a text. */
    while (length > 0 && !(strchr(separators, a[length]) && strchr(separators, b[length])))
        length--;
    return length;
}
