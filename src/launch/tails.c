/* What else in a program may do the work that one grid leaves. */

#include "launch/launch.h"

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"

/* It is told where this grid ends. */
static gboolean starts_after(const WlLaunchCase *c, const WlLaunchEvent *other, guint axis)
{
    WlTerm *blocks = wl_unwrapped(c->event->grid[axis].term);
    for (guint i = 0; i < other->argument_count && !wl_is_constant(blocks); i++) {
        WlTerm *argument = wl_launch_argument(other, i).term;
        /* The count of blocks alone is that of the partial results of a reduction. */
        if (argument && wl_unwrapped(argument) != blocks &&
            wl_term_contains(c->terms, argument, blocks))
            return TRUE;
    }
    return FALSE;
}

/* The same kernel, told to start elsewhere in the same data. */
static gboolean takes_other_part(const WlLaunchCase *c, const WlLaunchEvent *other)
{
    gboolean moves = FALSE;
    if (other->kernel.term != c->event->kernel.term ||
        other->argument_count != c->event->argument_count)
        return FALSE;
    for (guint i = 0; i < other->argument_count; i++) {
        WlTerm *own = wl_launch_argument(c->event, i).term,
               *its = wl_launch_argument(other, i).term;
        if (!own || !its || own == its || wl_is_float(own) || wl_is_float(its))
            continue;
        const gboolean is_pointer = own->roles & (WL_ROLE_POINTER | WL_ROLE_OBJECT);
        if (is_pointer && wl_pointee(c->machine, own).object != wl_pointee(c->machine, its).object)
            return FALSE;
        moves |= is_pointer || wl_equals(own, 0) || wl_equals(its, 0);
    }
    return moves;
}

static gboolean is_tail_launch(const WlLaunchCase *c, const WlLaunchEvent *other, guint axis)
{
    return other->at.context == c->event->at.context &&
           (starts_after(c, other, axis) || takes_other_part(c, other) ||
            (wl_equals(other->grid[0].term, 1) && !wl_equals(c->event->grid[0].term, 1) &&
             (other->kernel.term == c->event->kernel.term ||
              other->block[0].term->symbols & c->grid[0]->symbols)));
}

static gboolean has_tail_launch(const WlLaunchCase *c, guint axis)
{
    enum {
        NEIGHBOURS = 3
    };
    const GPtrArray *launches = c->machine->launches;
    guint own = 0;
    g_ptr_array_find((GPtrArray *)launches, c->event, &own);
    for (guint i = MAX(own, NEIGHBOURS) - NEIGHBOURS; i < MIN(own + NEIGHBOURS + 1, launches->len);
         i++)
        if (i != own && is_tail_launch(c, launches->pdata[i], axis))
            return TRUE;
    return FALSE;
}

/* A program that works out where the grid ends, or what is left over, has thought of the rest. */
static gboolean finds_the_end(const WlLaunchCase *c, WlTerm *count, WlTerm *end)
{
    GHashTableIter terms;
    gpointer term;
    g_hash_table_iter_init(&terms, c->machine->remainders);
    while (g_hash_table_iter_next(&terms, &term, NULL))
        if (((WlTerm *)term)->symbols == count->symbols && wl_plain_integer(c, term) == count)
            return TRUE;
    g_hash_table_iter_init(&terms, c->machine->products);
    while (g_hash_table_iter_next(&terms, &term, NULL))
        if (((WlTerm *)term)->symbols == end->symbols && wl_plain_integer(c, term) == end)
            return TRUE;
    return FALSE;
}

gboolean wl_is_one_of_several_parts(WlLaunchCase *c, guint axis)
{
    for (guint i = 0; i < c->event->argument_count && c->event->around.loop; i++)
        if (wl_is_from(wl_launch_argument(c->event, i), WL_FROM_COUNTER))
            return TRUE;
    return has_tail_launch(c, axis);
}

gboolean wl_may_cover_the_rest(WlLaunchCase *c, guint axis, WlTerm *count, WlTerm *per_block)
{
    return wl_is_one_of_several_parts(c, axis) ||
           finds_the_end(c, count,
                         wl_multiply(c->terms, wl_ideal(c->terms, c->grid[axis]), per_block));
}
