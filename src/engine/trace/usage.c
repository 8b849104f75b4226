/* The counts of branches, barriers and calls that the compiler's choices depend on. */
#include "engine/trace/usage.h"

#include "engine/models/models.h"
#include "engine/trace/costs.h"

static void clear_use(gpointer data)
{
    WlUse *use = data;
    g_clear_pointer(&use->touches, g_ptr_array_unref);
}

WlObservations *wl_observations_new(void)
{
    WlObservations *observations = g_new0(WlObservations, 1);

    observations->touches = g_array_new(FALSE, FALSE, sizeof(WlTouch));
    observations->uses = g_ptr_array_new_with_free_func(clear_use);
    observations->recursive = g_hash_table_new(NULL, NULL);

    return observations;
}

void wl_observations_free(WlObservations *observations)
{

    g_array_unref(observations->touches);
    g_ptr_array_unref(observations->uses);
    g_hash_table_unref(observations->recursive);

    g_free(observations);
}

WlObservationMark wl_observations_mark(const WlObservations *observations)
{
    if (!observations)
        return (WlObservationMark){0};
    return (WlObservationMark){observations->touches->len, observations->rolled_loops,
                               observations->extra_work};
}

void wl_observations_roll_back(WlObservations *observations, WlObservationMark mark)
{
    if (!observations)
        return;

    g_array_set_size(observations->touches, mark.touches);
    observations->rolled_loops = mark.rolled_loops;
    observations->extra_work = mark.extra_work;
}

void wl_observe_barrier(WlMachine *m)
{
    if (m->observations)
        m->observations->barriers++;
}

void wl_observe_branch(WlMachine *m)
{
    m->cost++;
    if (m->observations)
        m->observations->branches++;
}

void wl_observe_unseen(WlMachine *m, const WlCall *call, gboolean is_library)
{
    if (!m->observations)
        return;
    wl_observe_library_call(
        m, call,
        is_library ? wl_routine_string(call->callee, call->callee->function->base_name) : "");
    wl_observe_barrier(m);
}

void wl_observe_followed(WlMachine *m, const WlCall *call, gboolean recursive)
{
    for (const WlFrame *frame = m->frame; recursive && m->observations; frame = frame->outer) {
        g_hash_table_add(m->observations->recursive, (gpointer)frame->routine);
        recursive = frame->routine != call->callee;
    }
}
