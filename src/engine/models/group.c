/* Cooperative groups, in terms of the built-in variables. */
#include "engine/models/models.h"
#include "engine/trace/usage.h"
#include "hardware/occupancy.h"

static WlTerm *builtin(WlMachine *m, guint which, guint axis)
{
    wl_trace_builtin(m, which, 1U << axis);
    return m->builtins[which][axis];
}

/* Of the threads of a block, or the blocks of the grid. */
static WlTerm *count_of(WlMachine *m, guint size)
{
    WlTerm *area = wl_multiply(m->terms, builtin(m, size, 0), builtin(m, size, 1));
    return wl_multiply(m->terms, area, builtin(m, size, 2));
}

static WlTerm *rank_of(WlMachine *m, guint index)
{
    WlTerm *rank = builtin(m, index, 2);
    for (int axis = 1; axis >= 0; axis--) {
        rank = wl_multiply(m->terms, rank, m->builtins[index + WL_BLOCK_SIZE][axis]);
        rank = wl_add(m->terms, rank, builtin(m, index, axis));
    }
    return rank;
}

WlTerm *wl_rank_of_thread(WlMachine *m)
{
    return rank_of(m, WL_THREAD_INDEX);
}

static WlValue count(WlMachine *m, G_GNUC_UNUSED const WlCall *call, int size)
{
    return wl_plain(count_of(m, size));
}

static WlValue rank(WlMachine *m, G_GNUC_UNUSED const WlCall *call, int index)
{
    return wl_plain(rank_of(m, index));
}

static WlValue threads_in_grid(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                               G_GNUC_UNUSED int variant)
{
    WlTerm *blocks = count_of(m, WL_GRID_SIZE);
    return wl_plain(wl_multiply(m->terms, blocks, count_of(m, WL_BLOCK_SIZE)));
}

static WlValue rank_in_grid(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                            G_GNUC_UNUSED int variant)
{
    WlTerm *block = rank_of(m, WL_BLOCK_INDEX);
    WlTerm *first = wl_multiply(m->terms, block, count_of(m, WL_BLOCK_SIZE));
    return wl_plain(wl_add(m->terms, first, rank_of(m, WL_THREAD_INDEX)));
}

static WlValue axes(WlMachine *m, const WlCall *call, int which)
{
    for (guint axis = 0; axis < 3 && call->result_address; axis++)
        wl_store(m, wl_affine(m->terms, call->result_address, 1, 4 * axis), &wl_unsigned_type,
                 wl_plain(builtin(m, which, axis)), NULL);
    return wl_plain(call->result_address);
}

/* A method, or the free function that takes any group. */
static WlValue synchronise(WlMachine *m, const WlCall *call, int kind)
{
    const char *group = wl_group_name(m, call, 0);
    const guint tile = wl_tile_size(group);
    if (kind == WL_EVENT_UNKNOWN_SYNC && g_str_has_suffix(group, "::grid_group"))
        kind = WL_EVENT_GRID_SYNC;
    else if (kind == WL_EVENT_UNKNOWN_SYNC && g_str_has_suffix(group, "::thread_block"))
        kind = WL_EVENT_BARRIER;
    else if ((tile > 0 && tile <= WL_WARP_SIZE) || g_str_has_suffix(group, "::coalesced_group"))
        kind = WL_EVENT_WARP_BARRIER;
    wl_observe_barrier(m);
    wl_trace_add(m, call->node, (WlEvent){.kind = kind});
    if (kind == WL_EVENT_GRID_SYNC)
        wl_trace_add(m, call->node, (WlEvent){.kind = WL_EVENT_UNKNOWN_SYNC});
    return wl_unknown(m, call->result_type, WL_ROLE_LOST, NULL);
}

static WlValue is_valid(WlMachine *m, G_GNUC_UNUSED const WlCall *call, G_GNUC_UNUSED int variant)
{
    return wl_is_bound(m) ? wl_number(m, m->trace->is_cooperative) : (WlValue){0};
}

static WlValue make_group(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    return wl_unknown(m, call->result_type, WL_ROLE_INPUT, NULL);
}

#define GROUPS "cooperative_groups::"

const WlModel wl_group_models[] = {
    {GROUPS "this_thread_block", make_group, 0, 0},
    {GROUPS "this_grid", make_group, 0, 0},
    {GROUPS "sync", synchronise, WL_EVENT_UNKNOWN_SYNC, 0},
    {GROUPS "thread_group::sync", synchronise, WL_EVENT_UNKNOWN_SYNC, 0},
    {GROUPS "thread_block::sync", synchronise, WL_EVENT_BARRIER, 0},
    {GROUPS "thread_block::size", count, WL_BLOCK_SIZE, 0},
    {GROUPS "thread_block::num_threads", count, WL_BLOCK_SIZE, 0},
    {GROUPS "thread_block::thread_rank", rank, WL_THREAD_INDEX, 0},
    {GROUPS "thread_block::thread_index", axes, WL_THREAD_INDEX, 0},
    {GROUPS "thread_block::group_index", axes, WL_BLOCK_INDEX, 0},
    {GROUPS "thread_block::group_dim", axes, WL_BLOCK_SIZE, 0},
    {GROUPS "thread_block::dim_threads", axes, WL_BLOCK_SIZE, 0},
    {GROUPS "grid_group::sync", synchronise, WL_EVENT_GRID_SYNC, 0},
    {GROUPS "grid_group::barrier_arrive", synchronise, WL_EVENT_GRID_SYNC, 0},
    {GROUPS "grid_group::is_valid", is_valid, 0, 0},
    {GROUPS "grid_group::size", threads_in_grid, 0, 0},
    {GROUPS "grid_group::num_threads", threads_in_grid, 0, 0},
    {GROUPS "grid_group::thread_rank", rank_in_grid, 0, 0},
    {GROUPS "grid_group::num_blocks", count, WL_GRID_SIZE, 0},
    {GROUPS "grid_group::block_rank", rank, WL_BLOCK_INDEX, 0},

    {0},
};
