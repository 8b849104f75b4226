/* Barriers, shuffles, votes, and library functions that touch memory at known places. Only a bound
 * run has a use for their results, so the general run takes them for any library call. */
#include "engine/models/models.h"
#include "engine/trace/trace.h"
#include "hardware/occupancy.h"

static const WlValue declined;

WlTerm *wl_lane_of_thread(WlMachine *m)
{
    return wl_operate(m->terms, WL_TERM_REMAINDER, wl_rank_of_thread(m),
                      wl_constant(m->terms, WL_WARP_SIZE));
}

static WlValue barrier(WlMachine *m, const WlCall *call, int kind)
{
    if (!wl_is_bound(m))
        return declined;
    WlTerm *mask =
        kind == WL_EVENT_WARP_BARRIER && call->count == 1 ? call->arguments[0].term : NULL;
    wl_trace_add(m, call->node, (WlEvent){.kind = kind, .mask = mask});
    return wl_unknown(m, call->result_type, WL_ROLE_LOST, NULL);
}

/* Each kind comes with a mask first, without one, and as a method of a tile. */
enum {
    INDEXED,
    UP,
    DOWN,
    BUTTERFLY,
    ANY,
    ALL,
    BALLOT,
    KINDS,
    MASKED = KINDS,
    OF_TILE = 2 * KINDS
};

/* The lane that a shuffle reads within its segment of `width`; its own if there is no such lane. */
static WlTerm *source_lane(WlMachine *m, int kind, WlTerm *operand, WlTerm *width)
{
    WlTerms *terms = m->terms;
    WlTerm *lane = wl_lane_of_thread(m),
           *within = wl_operate(terms, WL_TERM_REMAINDER, lane, width);
    WlTerm *first = wl_subtract(terms, lane, within), *last = wl_affine(terms, width, 1, -1);
    operand = wl_operate(terms, WL_TERM_AND, operand, wl_constant(terms, WL_WARP_SIZE - 1));
    if (kind == INDEXED)
        return wl_add(terms, first, wl_operate(terms, WL_TERM_AND, operand, last));
    if (kind == UP)
        return wl_select(terms, wl_at_least(terms, within, operand),
                         wl_subtract(terms, lane, operand), lane, FALSE);
    WlTerm *other =
        kind == DOWN ? wl_add(terms, lane, operand) : wl_operate(terms, WL_TERM_XOR, lane, operand);
    return wl_select(terms, wl_at_least(terms, wl_add(terms, first, last), other), other, lane,
                     FALSE);
}

/* What each thread gets from `lane` of its warp. */
static WlTerm *exchange(WlMachine *m, const WlCall *call, WlEvent shuffle, WlTerm *lane)
{
    WlTerms *terms = m->terms;
    WlTerm *warp_start = wl_subtract(terms, wl_rank_of_thread(m), wl_lane_of_thread(m));
    shuffle.kind = WL_EVENT_SHUFFLE;
    shuffle.source = wl_add(terms, warp_start, lane);
    wl_trace_add(m, call->node, shuffle);
    WlTerm *result = wl_trace_result(m, wl_type_range(call->result_type));
    return call->result_type->kind == WL_TYPE_FLOAT
               ? wl_real_of(terms, WL_REAL_OTHER, result, NULL, NULL)
               : result;
}

static WlValue shuffle(WlMachine *m, const WlCall *call, int variant)
{
    const guint first = variant >= MASKED;
    const guint tile = variant >= OF_TILE && wl_is_bound(m)
                           ? wl_tile_size(wl_group_name(m, call, 0))
                           : WL_WARP_SIZE;
    if (m->trace)
        m->trace->shuffles = TRUE;
    if (!wl_is_bound(m) || call->count < first + 2 || wl_is_aggregate(call->result_type) ||
        tile == 0 || tile > WL_WARP_SIZE)
        return declined;
    WlTerms *terms = m->terms;
    WlTerm *width =
        call->count > first + 2 ? call->arguments[first + 2].term : wl_constant(terms, tile);
    WlTerm *lane = source_lane(m, variant % KINDS, call->arguments[first + 1].term, width);
    const WlEvent event = {
        .flags = variant % KINDS == UP || variant % KINDS == DOWN ? WL_EVENT_SHIFTS : 0,
        .value = wl_argument(m, call, first).term,
        .mask = variant / KINDS == 1 ? call->arguments[0].term : NULL};
    return wl_plain(exchange(m, call, event, lane));
}

/* A tile's reduction depends on every lane, as a butterfly of shuffles does. */
static WlValue reduce_tile(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const guint tile = wl_is_bound(m) ? wl_tile_size(wl_group_name(m, call, 0)) : 0;
    if (tile == 0 || tile > WL_WARP_SIZE || call->count != 3 ||
        call->result_type->kind != WL_TYPE_FLOAT)
        return declined;
    WlTerms *terms = m->terms;
    WlTerm *value = wl_argument(m, call, 1).term;
    for (guint distance = tile / 2; distance > 0; distance /= 2) {
        WlTerm *lane =
            source_lane(m, BUTTERFLY, wl_constant(terms, distance), wl_constant(terms, tile));
        value = wl_real_of(terms, WL_OP_ADD, value,
                           exchange(m, call, (WlEvent){.value = value}, lane), NULL);
    }
    return wl_plain(value);
}

static WlValue vote(WlMachine *m, const WlCall *call, int variant)
{
    const guint first = variant >= MASKED;
    if (!wl_is_bound(m) || call->count != first + 1 || wl_is_float(call->arguments[first].term))
        return declined;
    WlTerm *holds = wl_truth(m->terms, call->arguments[first].term);
    const int kind = variant % KINDS;
    wl_trace_add(m, call->node,
                 (WlEvent){.kind = WL_EVENT_BALLOT,
                           .value = kind == ALL ? wl_not(m->terms, holds) : holds,
                           .mask = first ? call->arguments[0].term : NULL});
    WlTerm *lanes = wl_trace_result(m, (WlInterval){0, G_MAXUINT32}),
           *some = wl_truth(m->terms, lanes);
    return wl_plain(kind == BALLOT ? lanes : kind == ANY ? some : wl_not(m->terms, some));
}

static WlValue store_through(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *pointee = NULL;
    if (wl_is_bound(m) && call->count == 2)
        wl_parameter_type(call, 0, &pointee);
    if (!pointee)
        return declined;
    if (wl_is_aggregate(pointee))
        wl_copy(m, call->arguments[0].term, call->arguments[1].term, pointee->size, call->node);
    else
        wl_store(m, call->arguments[0].term, pointee, call->arguments[1], call->node);
    return wl_number(m, 0);
}

/* Whatever its shape and layout, a fragment holds the element that it starts at. */
static WlValue load_fragment(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *element =
        wl_is_bound(m) && call->count > 2 ? wl_type_of(m, wl_argument_node(m, call, 1)) : NULL;
    while (element && (element->kind == WL_TYPE_POINTER || element->kind == WL_TYPE_ARRAY))
        element = wl_module_type(m->frame->module, element->element);
    if (!element || element->size <= 0 || element->size > 8)
        return declined;
    const WlValue result = wl_call_unseen(m, call);
    const WlPointee first = wl_pointee(m, call->arguments[1].term);
    if (first.object && wl_is_shared(first.object)) {
        wl_trace_read(m, first, element->size, NULL, call->node);
        wl_trace_add(m, call->node, (WlEvent){.kind = WL_EVENT_WARP_BARRIER});
    }

    return result;
}

/* A generator writes the state that is its argument `index`. */
static WlValue use_random_state(WlMachine *m, const WlCall *call, int index)
{
    const WlType *state = NULL;
    if (wl_is_bound(m))
        wl_parameter_type(call, (guint)index, &state);
    const WlPointee at = state && state->size > 0 && (guint)index < call->count
                             ? wl_pointee(m, call->arguments[index].term)
                             : (WlPointee){0};
    if (at.object && wl_is_global(at.object))
        wl_trace_write(m, at, state->size, NULL, NULL, call->node);
    return declined;
}

static WlValue load_through(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!wl_is_bound(m) || call->count != 1)
        return declined;
    if (!call->result_address)
        return wl_load(m, call->arguments[0].term, call->result_type, call->node);
    wl_copy(m, call->result_address, call->arguments[0].term, call->result_type->size, call->node);
    return wl_plain(call->result_address);
}

#define TILE "cooperative_groups::__warp_group::"
#define TOOLKIT_TILE "cooperative_groups::__single_warp_thread_block_tile::"

// clang-format off
const WlModel wl_warp_models[] = {
    {"__syncthreads", barrier, WL_EVENT_BARRIER, 0},
    {"__syncthreads_count", barrier, WL_EVENT_BARRIER, 0},
    {"__syncthreads_and", barrier, WL_EVENT_BARRIER, 0},
    {"__syncthreads_or", barrier, WL_EVENT_BARRIER, 0},
    {"__syncwarp", barrier, WL_EVENT_WARP_BARRIER, 0},
    {"__shfl", shuffle, INDEXED, 0}, {"__shfl_sync", shuffle, MASKED + INDEXED, 0},
    {"__shfl_up", shuffle, UP, 0}, {"__shfl_up_sync", shuffle, MASKED + UP, 0},
    {"__shfl_down", shuffle, DOWN, 0}, {"__shfl_down_sync", shuffle, MASKED + DOWN, 0},
    {"__shfl_xor", shuffle, BUTTERFLY, 0}, {"__shfl_xor_sync", shuffle, MASKED + BUTTERFLY, 0},
    {TILE "shfl", shuffle, OF_TILE + INDEXED, 0}, {TOOLKIT_TILE "shfl", shuffle, OF_TILE + INDEXED, 0},
    {TILE "shfl_up", shuffle, OF_TILE + UP, 0}, {TOOLKIT_TILE "shfl_up", shuffle, OF_TILE + UP, 0},
    {TILE "shfl_down", shuffle, OF_TILE + DOWN, 0},
    {TOOLKIT_TILE "shfl_down", shuffle, OF_TILE + DOWN, 0},
    {TILE "shfl_xor", shuffle, OF_TILE + BUTTERFLY, 0},
    {TOOLKIT_TILE "shfl_xor", shuffle, OF_TILE + BUTTERFLY, 0},
    {"cooperative_groups::reduce", reduce_tile, 0, 0},
    {"__ballot", vote, BALLOT, 0}, {"__ballot_sync", vote, MASKED + BALLOT, 0},
    {"__any", vote, ANY, 0}, {"__any_sync", vote, MASKED + ANY, 0},
    {"__all", vote, ALL, 0}, {"__all_sync", vote, MASKED + ALL, 0},
    {"nvcuda::wmma::load_matrix_sync", load_fragment, 0, 0},
    {"curand_init", use_random_state, 3, 0}, {"curand", use_random_state, 0, 0},
    {"curand_uniform", use_random_state, 0, 0}, {"curand_normal", use_random_state, 0, 0},
    {"curand_uniform_double", use_random_state, 0, 0},
    {"curand_normal_double", use_random_state, 0, 0},
    {"__stcg", store_through, 0, 0}, {"__stcs", store_through, 0, 0},
    {"__stwb", store_through, 0, 0}, {"__stwt", store_through, 0, 0},
    {"__ldg", load_through, 0, 0}, {"__ldca", load_through, 0, 0}, {"__ldcg", load_through, 0, 0},
    {"__ldcs", load_through, 0, 0}, {"__ldlu", load_through, 0, 0}, {"__ldcv", load_through, 0, 0},
    {0},
};
// clang-format on
