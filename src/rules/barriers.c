/* Barriers that only some threads of a block wait at. */

#include "launch/execution.h"
#include "rules/core/rule.h"

static gboolean is_barrier(const WlEvent *event)
{
    return event->kind == WL_EVENT_BARRIER || (event->kind == WL_EVENT_COLLECTIVE && event->object);
}

/* The first thread that surely does `later`, and whose answer to `barrier` is `answer`; or -1. */
static int thread_at(const WlExecution *x, const WlActivity *later, const WlActivity *barrier,
                     WlAnswer answer)
{
    for (guint t = 0; t < x->threads; t++)
        if (later->threads[t] == WL_YES && barrier->threads[t] == answer)
            return (int)t;
    return -1;
}

static void report(WlExecution *x, const WlEvent *barrier, guint waiter, const WlEvent *other,
                   guint passer)
{
    WlVerdicts *verdicts = x->c->verdicts;
    const WlPlace there = wl_place_of(verdicts, other->site);
    const char *deed =
        wl_words(verdicts, "%s %s", wl_words_for_thread(x, passer, FALSE),
                 is_barrier(other)
                     ? "waits at another"
                     : wl_words(verdicts, "passes it by and %s '%s'", wl_words_for_access(other),
                                wl_words_for_object(x, other->object)));
    WlVerdict *verdict =
        wl_verdict(verdicts, WL_LEVEL_WARNING, barrier->site,
                   "%s%s waits at this %s, while %s at " WL_NOTED_LINE, wl_words_for_setting(x),
                   wl_words_for_thread(x, waiter, FALSE),
                   barrier->kind == WL_EVENT_BARRIER ? "barrier" : "collective", deed);
    wl_verdict_note(verdicts, verdict, there, FALSE, "%s here", deed);
    wl_verdict_cure(verdicts, verdict,
                    "move the barrier out of the condition, so that every thread of the block "
                    "reaches the same one");
}

/* Threads that skip it and only finish work of their own are as good as those that return. */
static gboolean examine_barrier(WlExecution *x, const WlEvent *barrier)
{
    const WlActivity *waiting = wl_activity_of(x, barrier);
    if (!waiting->yes || waiting->yes + waiting->maybe == x->threads)
        return FALSE;
    for (const WlEvent *next = barrier + 1; next < x->events + x->event_count; next++) {
        if (!is_barrier(next) && !(wl_is_access(next) && next->object->kind != WL_OBJECT_LOCAL &&
                                   !(next->flags & WL_EVENT_UNSURE)))
            continue;
        const WlActivity *later = wl_activity_of(x, next);
        const int passer = later->yes ? thread_at(x, later, waiting, WL_NO) : -1;
        const int both = passer >= 0 ? thread_at(x, later, waiting, WL_YES) : -1;
        if (passer < 0 || (both < 0 && !is_barrier(next)))
            continue;
        /* The compiler may well keep one copy of a function that two arms call. */
        if (next->site.node == barrier->site.node && both < 0)
            return FALSE;
        if (both < 0)
            report(x, next, (guint)passer, barrier, (guint)wl_first_thread(x, barrier));
        else
            report(x, barrier, (guint)both, next, (guint)passer);
        return TRUE;
    }
    return FALSE;
}

static gboolean find_divergence(WlExecution *x, G_GNUC_UNUSED gpointer data)
{
    enum {
        MOST_EXAMINED = 24
    };
    g_autoptr(GHashTable) divergent = g_hash_table_new(NULL, NULL);
    guint examined = 0;
    const WlActivity *reported = NULL;
    WL_FOR_EACH_EVENT(event, x) {
        if (!is_barrier(event) || g_hash_table_contains(divergent, event->site.node) ||
            wl_activity_of(x, event)->yes == x->threads || ++examined > MOST_EXAMINED)
            continue;
        /* Barriers under one condition have one cause. */
        const WlActivity *waiting = wl_activity_of(x, event);
        if ((reported && memcmp(reported->threads, waiting->threads, x->threads) == 0) ||
            examine_barrier(x, event)) {
            g_hash_table_add(divergent, (gpointer)event->site.node);
            reported = waiting;
        }
    }
    return FALSE;
}

static void examine(WlLaunchCase *c)
{
    if (c->summary->threads_interact)
        wl_each_ordinary_block(c, find_divergence, NULL);
}

const WlRule wl_rule_barrier_divergence = {
    .id = "barrier-divergence",
    .level = WL_LEVEL_WARNING,
    .examine = examine,
    .runs_kernel = TRUE,
    .replaces = WL_ONLY(shared_race) | WL_ONLY(shared_uninitialised),
};
