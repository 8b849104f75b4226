#include "engine/terms/tracker.h"

/* A term's entry in the list of those that were computed from one of its parts. */
typedef struct Link {
    struct Link *next;
    WlTracker *user; /* NULL while it is in no list */
} Link;

struct WlTracker {
    WlInterval range, bound;
    gboolean is_current;
    Link *users;
    Link links[]; /* one for each part */
};

static WlTracker *tracker_of(WlTerms *terms, WlTerm *term)
{
    if (!term->tracker) {
        term->tracker = wl_arena_alloc(&terms->arena,
                                       sizeof(WlTracker) + wl_term_part_count(term) * sizeof(Link));
        term->tracker->bound = term->range;
    }
    return term->tracker;
}

/* Each link is followed once for each time that it was made, so this costs no more than computing
 * the ranges did. */
static void invalidate(WlTracker *tracker)
{
    tracker->is_current = FALSE;
    for (Link *link = g_steal_pointer(&tracker->users); link; link = link->next) {
        WlTracker *user = g_steal_pointer(&link->user);
        if (user->is_current)
            invalidate(user);
    }
}

WlInterval wl_set_bound(WlTerms *terms, WlTerm *term, WlInterval bound)
{
    WlTracker *tracker = tracker_of(terms, term);
    const WlInterval before = tracker->bound;
    tracker->bound = bound;
    if (tracker->is_current)
        invalidate(tracker);
    return before;
}

/* A part whose range is not current was not read, like the arm of a choice that is not taken. */
static void link_to_parts(WlTracker *tracker, const WlTerm *term)
{
    for (guint i = 0, count = wl_term_part_count(term); i < count; i++) {
        WlTracker *part = wl_term_part(term, i)->tracker;
        if (part && part->is_current && !tracker->links[i].user) {
            tracker->links[i] = (Link){part->users, tracker};
            part->users = &tracker->links[i];
        }
    }
}

G_GNUC_NO_INLINE static WlInterval compute(WlTerms *terms, WlTerm *term)
{
    WlTracker *tracker = tracker_of(terms, term);
    terms->work++;
    tracker->range = wl_interval_meet(tracker->bound, wl_term_range(term, wl_tracked_range, terms));
    tracker->is_current = TRUE;
    link_to_parts(tracker, term);
    return tracker->range;
}

WlInterval wl_tracked_range(gpointer terms, WlTerm *term)
{
    if (!term->symbols)
        return term->range;
    return term->tracker && term->tracker->is_current ? term->tracker->range : compute(terms, term);
}
