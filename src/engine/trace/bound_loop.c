/* A loop in a bound run turns for as long as that is cheap. Of a longer one, the first turns show
 * a missing barrier, and the last shows how far its indexes go. */
#include "engine/interp/loop.h"
#include "engine/trace/trace.h"

enum {
    LEAST_TURNS = 2,
    LOOP_STEPS = 2500,   /* for all its turns, if their number can be predicted */
    SEARCH_STEPS = 6000, /* and if not, as in a tree that halves */
    PATIENT_STEPS = 20000,
};

/* How far the furthest thread is from failing the test. */
static WlTerm *margin_of(const WlMachine *m, const WlTerm *test)
{
    while (test->kind == WL_TERM_BOTH)
        test = test->operands[0];
    if (m->margin && test->kind != WL_TERM_NATURAL)
        return m->margin;
    return test->kind == WL_TERM_NATURAL ? wl_constant(m->terms, test->operands[0]->range.max)
                                         : NULL;
}

static gboolean depends_on_data(const WlTerm *test)
{
    return (test->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_THREAD) != 0;
}

/* TRUE if every thread has left the loop. */
static gboolean run_first_turns(WlMachine *m, const WlNode *loop, gboolean *waits_for_data)
{
    const guint64 first_step = m->steps,
                  loop_steps = m->trace->mode == WL_RUN_PATIENTLY ? PATIENT_STEPS : LOOP_STEPS;
    WlTerm *margins[3] = {0};
    for (guint64 turn = 0; m->state.path; turn++) {
        const WlCheckpoint before = wl_checkpoint(m);
        m->margin = NULL;
        WlTerm *goes_on = wl_loop_test(m, loop);
        if (wl_range_of(m, goes_on).max == 0)
            break;
        if (turn < G_N_ELEMENTS(margins))
            margins[turn] = margin_of(m, goes_on);
        const WlPath *path = m->state.path;
        *waits_for_data =
            depends_on_data(goes_on) || (turn > 0 && !margins[0] && path && path->condition &&
                                         depends_on_data(path->condition));
        const guint64 spent = m->steps - first_step, turns = wl_loop_predict_turns(margins);
        if (*waits_for_data ? turn >= (m->trace->mode == WL_RUN_ONWARDS ? LEAST_TURNS : 1)
                            : turn >= LEAST_TURNS && (turns ? spent / turn * turns > loop_steps
                                                            : spent > SEARCH_STEPS)) {
            wl_roll_back(m, &before);
            return FALSE;
        }
        wl_loop_turn(m, loop, goes_on);
    }
    return TRUE;
}

/* A loop that polls memory waits for another thread. */
static gboolean may_order(const WlEvent *event, gboolean waits_for_data)
{
    if (wl_is_access(event))
        return waits_for_data &&
               (event->kind == WL_EVENT_ATOMIC || event->flags & WL_EVENT_VOLATILE);
    return event->kind <= WL_EVENT_BALLOT || event->flags & WL_EVENT_ORDERS;
}

void wl_run_bound_loop(WlMachine *m, const WlNode *loop, WlLoopRun *run)
{
    gboolean waits_for_data = loop->kind == WL_NODE_FOR_EACH;
    if (!m->probing && !waits_for_data && run_first_turns(m, loop, &waits_for_data))
        return;
    GArray *events = m->trace->events;
    const guint first = events->len;
    const WlJump *returns = m->frame->jumps.returns;
    const gboolean is_recorded =
        wl_trace_add(m, loop, (WlEvent){.kind = WL_EVENT_SKIPPED_TURNS}) != NULL;
    run->rolled |= !m->probing;
    wl_run_any_turn(m, loop, WL_ROLE_TURN);
    if (!is_recorded)
        return;
    m->trace->is_assuming |= returns != m->frame->jumps.returns;
    WlEvent *skipped = &g_array_index(events, WlEvent, first);
    skipped->size = events->len - first - 1;
    for (guint i = first + 1; i < events->len; i++)
        skipped->flags |=
            may_order(wl_trace_event(m->trace, i), waits_for_data) ? WL_EVENT_ORDERS : 0;
}
