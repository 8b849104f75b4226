/* What a kernel does as a whole: the axes it reads, the guards it tests, the libraries it calls. */
#include "resources/observe.h"

#include "engine/models/models.h"
#include "resources/costs.h"

enum {
    ALL_AXES = 7
};

static void clear_use(gpointer data)
{
    WlUse *use = data;
    g_clear_pointer(&use->touches, g_ptr_array_unref);
}

WlObservations *wl_observations_new(void)
{
    WlObservations *observations = g_new0(WlObservations, 1);
    observations->sightings = g_array_new(FALSE, FALSE, sizeof(WlSighting));
    observations->global_accesses = g_array_new(FALSE, FALSE, sizeof(WlGlobalAccess));
    observations->touches = g_array_new(FALSE, FALSE, sizeof(WlTouch));
    observations->uses = g_ptr_array_new_with_free_func(clear_use);
    observations->recursive = g_hash_table_new(NULL, NULL);
    observations->collectives = g_ptr_array_new_with_free_func(g_free);
    return observations;
}

void wl_observations_free(WlObservations *observations)
{
    g_array_unref(observations->sightings);
    g_array_unref(observations->global_accesses);
    g_array_unref(observations->touches);
    g_ptr_array_unref(observations->uses);
    g_hash_table_unref(observations->recursive);
    g_ptr_array_unref(observations->collectives);
    g_free(observations);
}

WlObservationMark wl_observations_mark(const WlObservations *observations)
{
    if (!observations)
        return (WlObservationMark){0};
    return (WlObservationMark){observations->sightings->len, observations->touches->len,
                               observations->rolled_loops, observations->extra_work};
}

void wl_observations_roll_back(WlObservations *observations, WlObservationMark mark)
{
    if (!observations)
        return;
    g_array_set_size(observations->sightings, mark.sightings);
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

static void sight(WlMachine *m, WlSightingKind kind, WlTerm *term, const WlNode *node)
{
    const WlSighting sighting = {
        .kind = kind, .site = wl_site(m, node), .path = m->state.path, .term = term};
    if (m->observations && m->state.path)
        g_array_append_val(m->observations->sightings, sighting);
}

void wl_observe_comparison(WlMachine *m, WlTerm *condition, const WlNode *node)
{
    if (condition->kind == WL_TERM_NATURAL && condition->roles & WL_ROLE_BLOCK)
        sight(m, WL_SEEN_GUARD, condition, node);
}

void wl_observe_grid_sync(WlMachine *m, const WlNode *node)
{
    sight(m, WL_SEEN_GRID_SYNC, NULL, node);
}

void wl_observe_arithmetic(WlMachine *m, WlOperator op, const WlType *type, WlTerm *a, WlTerm *b,
                           const WlNode *node)
{
    if (!m->observations || op != WL_OP_MULTIPLY || type->size != 4 ||
        m->observations->narrow_index.node)
        return;
    for (guint which = WL_BLOCK_INDEX; which <= WL_GRID_SIZE; which += 2) {
        const WlTerm *blocks = m->builtins[which][0], *other = a == blocks   ? b
                                                               : b == blocks ? a
                                                                             : NULL;
        if (other && (other == m->builtins[WL_BLOCK_SIZE][0] ||
                      (wl_is_constant(other) && other->range.min >= 32)))
            m->observations->narrow_index = wl_site(m, node);
    }
}

void wl_observe_builtin(WlMachine *m, guint which, guint axes)
{
    if (m->observations)
        m->observations->axes_read[which] |= axes;
}

void wl_observe_assembly(WlMachine *m, const char *text)
{
    m->cost++;
    wl_observe_barrier(m);
    if (strstr(text, "tid") || strstr(text, "laneid") || strstr(text, "warpid"))
        wl_observe_builtin(m, WL_THREAD_INDEX, ALL_AXES);
    if (strstr(text, "ctaid") || strstr(text, "cluster")) {
        wl_observe_builtin(m, WL_BLOCK_INDEX, ALL_AXES);
        wl_observe_builtin(m, WL_GRID_SIZE, ALL_AXES);
    }
}

/* An integer argument after the data is the number of valid threads or items. */
static gboolean gives_valid_count(const WlCall *call)
{
    for (guint i = 2; i < call->count; i++) {
        const WlType *pointee, *type = wl_parameter_type(call, i, &pointee);
        if (type && type->kind == WL_TYPE_INTEGER && (i + 1 == call->count || i == 3))
            return strstr(wl_routine_string(call->callee, call->callee->function->base_name),
                          "Reduce::") != NULL;
    }
    return FALSE;
}

static void observe_collective(WlMachine *m, const WlCall *call)
{
    GPtrArray *collectives = m->observations->collectives;
    if (wl_routine_is(call->callee, WL_FUNCTION_CONSTRUCTOR) || gives_valid_count(call))
        return;
    /* Under a test of the thread or of the block's size, it is meant for part of the block, or for
     * another. */
    for (const WlPath *path = m->state.path; path; path = path->parent)
        if (path->condition && path->condition->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK_SIZE) &&
            !(path->condition->roles & (WL_ROLE_BLOCK | WL_ROLE_TURN)))
            return;
    for (guint i = 0; i < collectives->len; i++)
        if (((const WlSighting *)collectives->pdata[i])->site.node == call->node)
            return;
    const WlSighting sighting = {.site = wl_site(m, call->node)};
    g_ptr_array_add(collectives, g_memdup2(&sighting, sizeof sighting));
}

void wl_observe_unseen(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    const char *name = callee ? wl_routine_string(callee, callee->function->base_name) : "";
    const gboolean library = callee && wl_routine_is(callee, WL_FUNCTION_SYSTEM);
    const gboolean recursion =
        callee && callee->function->body && !wl_routine_is(callee, WL_FUNCTION_DAMAGED);
    wl_observe_library_call(m, call, library ? name : "");
    wl_observe_barrier(m);
    m->observations->partial |= !library && !recursion;
    if (library && callee->function->collective_block[0] > 0)
        observe_collective(m, call);
    if (!library || strstr(name, "::") || strstr(name, "lane") || strstr(name, "shfl"))
        wl_observe_builtin(m, WL_THREAD_INDEX, ALL_AXES);
    if (!library || strstr(name, "grid") || strstr(name, "cluster")) {
        wl_observe_builtin(m, WL_BLOCK_INDEX, ALL_AXES);
        wl_observe_builtin(m, WL_GRID_SIZE, ALL_AXES);
    }
}

void wl_observe_followed(WlMachine *m, const WlCall *call, gboolean recursive)
{
    for (const WlFrame *frame = m->frame; recursive; frame = frame->outer) {
        g_hash_table_add(m->observations->recursive, (gpointer)frame->routine);
        recursive = frame->routine != call->callee;
    }
}
