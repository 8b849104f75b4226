#include "rules/reach.h"

#include "engine/terms/rewrite.h"
#include "launch/limits.h"

gint64 wl_number_of(const WlLaunchCase *c, WlTerm *term)
{
    const WlInterval range = wl_range_in(c->alternative, term);
    return wl_is_point(range) && range.min >= 0 && range.min < G_MAXINT64 ? (gint64)range.min
                                                                          : WL_UNKNOWN;
}

WlTerm *wl_grid_of(const WlLaunchCase *c, guint axis)
{
    return wl_ideal(c->terms, c->grid[axis]);
}

const WlGuard *wl_plain_guard(const WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    return guard->count && !wl_reads_axis(c, WL_GRID_SIZE, axis) &&
                   !(guard->test->value->roles & WL_ROLE_TURN) &&
                   !(guard->count->roles & WL_ROLE_TURN)
               ? guard
               : NULL;
}

WlTerm *wl_reach_of(const WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    WlTerms *terms = c->terms;
    if (wl_equals(guard->per_block, 0))
        return wl_multiply(terms, wl_ideal(terms, c->block[axis]), guard->per_thread);
    return wl_multiply(terms, wl_grid_of(c, axis), guard->per_block);
}

static WlTerm *falls_short(const WlLaunchCase *c, guint axis)
{
    return wl_not(c->terms, wl_at_least(c->terms, wl_reach_of(c, axis), c->guards[axis].count));
}

gboolean wl_is_left_undone(WlLaunchCase *c, guint axis, gboolean is_tail)
{
    const WlGuard *guard = &c->guards[axis];
    for (guint other = 0; other < 3; other++)
        if (other != axis && c->grid[other]->symbols & guard->count->symbols &&
            !c->guards[other].count)
            return FALSE;
    return is_tail ? !wl_may_cover_the_rest(c, axis, guard->count, guard->per_block)
                   : !wl_is_one_of_several_parts(c, axis);
}

WlVerdict *wl_report_shortfall(WlLaunchCase *c, WlLevel level, guint axis, const char *message)
{
    WlVerdict *verdict = wl_verdict(c->verdicts, level, WL_AT_LAUNCH, "%s", message);
    if (!verdict)
        return NULL;
    verdict->traced = WL_OPERAND_GRID;
    if (c->guards[axis].count)
        verdict->guard = wl_place_of(c->verdicts, c->guards[axis].test->site);
    return verdict;
}

void wl_note_guard(WlLaunchCase *c, WlVerdict *verdict)
{
    if (verdict && verdict->guard.line)
        wl_verdict_note(
            c->verdicts, verdict, verdict->guard, FALSE,
            "the kernel tests its index against the count here, and no loop covers the rest");
}

const char *wl_words_for_shortfall(WlLaunchCase *c, guint axis, const WlPath *path)
{
    WlTerm *count = c->guards[axis].count;
    return wl_words(c->verdicts, "%sthe launch reaches %jd of %jd elements",
                    wl_words_for_values(c, path, falls_short(c, axis)),
                    (gint64)wl_path_range(c->terms, path, wl_reach_of(c, axis)).max,
                    (gint64)wl_path_range(c->terms, path, count).min);
}

const WlPath *wl_shortfall_near(WlLaunchCase *c, guint axis, WlTerm *also, WlWide usual)
{
    WlTerm *condition = also ? wl_both(c->terms, falls_short(c, axis), also) : falls_short(c, axis);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, condition, WL_ROLE_SYMBOLS, inputs);
    /* A block that is an input gets a usual size, if the launch falls short with that. */
    const WlPath *path = c->alternative->path, *usual_block = wl_with_usual_block(c, axis);
    const WlPath *found = wl_inputs_where(c, usual_block, condition, inputs, usual);
    return found || usual_block == path ? found
                                        : wl_inputs_where(c, path, condition, inputs, usual);
}

gboolean wl_share_inputs(const WlLaunchCase *c, guint axis)
{
    const WlGuard *guard = &c->guards[axis];
    return guard->count->symbols && (c->grid[axis]->symbols | guard->per_block->symbols) ==
                                        (guard->count->symbols | guard->per_block->symbols);
}

gboolean wl_is_reach_constant(const WlLaunchCase *c, guint axis)
{
    return wl_number_of(c, c->guards[axis].count) > 0 && wl_number_of(c, wl_reach_of(c, axis)) >= 0;
}

void wl_add_count_limit(WlLaunchCase *c, guint axis, gint64 reach)
{
    WlThreshold threshold;
    WlTerm *count = c->guards[axis].count;
    if (reach > 0 && wl_depends_on_inputs(c, count, TRUE) &&
        wl_threshold_of(c, count, reach, &threshold))
        wl_add_limit(c, &threshold, wl_words_for_threshold(c, &threshold),
                     "the last elements are skipped", WL_AT_LAUNCH);
}
