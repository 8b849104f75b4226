#include "engine/interp/machine.h"

#include "engine/trace/usage.h"

const WlType wl_bool_type = {.size = 1, .kind = WL_TYPE_BOOL};
const WlType wl_int_type = {.size = 4, .kind = WL_TYPE_INTEGER, .flags = WL_TYPE_SIGNED};
const WlType wl_unsigned_type = {.size = 4, .kind = WL_TYPE_INTEGER};
const WlType wl_long_type = {.size = 8, .kind = WL_TYPE_INTEGER, .flags = WL_TYPE_SIGNED};
const WlType wl_size_type = {.size = 8, .kind = WL_TYPE_INTEGER};
const WlType wl_pointer_type = {.size = 8, .kind = WL_TYPE_POINTER};

enum {
    /* No step makes more objects than this, while unwinding included. */
    OBJECT_RESERVE = 1 << 16,
    RUN_BYTES = 320 << 20,
};

static void make_builtins(WlMachine *m)
{
    static const guint32 roles[] = {WL_ROLE_THREAD, WL_ROLE_BLOCK, WL_ROLE_BLOCK_SIZE,
                                    WL_ROLE_GRID_SIZE};
    static const gint64 largest[2][3] = {{1024, 1024, 64}, {G_MAXINT32, 65535, 65535}};
    for (guint which = 0; which < 4; which++) {
        const gboolean is_size = which >= WL_BLOCK_SIZE;
        for (guint axis = 0; axis < 3; axis++)
            m->builtins[which][axis] =
                wl_symbol(m->terms, roles[which],
                          (WlInterval){is_size, largest[which % 2][axis] - !is_size}, NULL);
    }
}

WlMachine *wl_machine_new(WlRunContext *setting, WlFollowing following, guint64 step_limit)
{
    WlMachine *m = g_new0(WlMachine, 1);
    m->setting = setting;
    m->following = following;
    m->step_limit = step_limit;
    m->terms = wl_terms_new();
    m->terms->witnesses = setting->request->memo;
    m->heap = (WlHeap){m->terms, g_ptr_array_new(), 1};
    m->state.path = &wl_path_start;
    m->globals = g_hash_table_new(NULL, NULL);
    m->running = g_hash_table_new(NULL, NULL);
    m->remainders = g_hash_table_new(NULL, NULL);
    m->products = g_hash_table_new(NULL, NULL);
    m->compared = g_hash_table_new(NULL, NULL);
    m->escaped = g_ptr_array_new();
    m->untraced = g_ptr_array_new();
    m->scope = g_ptr_array_new();
    m->launches = g_ptr_array_new();
    m->attributes = g_ptr_array_new();
    make_builtins(m);
    return m;
}

void wl_machine_free(WlMachine *m)
{
    g_clear_pointer(&m->trace, wl_trace_free);
    g_ptr_array_unref(m->attributes);
    g_ptr_array_unref(m->launches);
    g_ptr_array_unref(m->scope);
    g_ptr_array_unref(m->untraced);
    g_ptr_array_unref(m->escaped);
    g_hash_table_unref(m->compared);
    g_hash_table_unref(m->remainders);
    g_hash_table_unref(m->products);
    g_hash_table_unref(m->running);
    g_hash_table_unref(m->globals);
    g_ptr_array_unref(m->heap.objects);
    wl_terms_free(m->terms);
    g_free(m);
}

gboolean wl_step(WlMachine *m)
{
    if (++m->steps > m->step_limit || m->heap.objects->len > WL_MAX_OBJECTS - OBJECT_RESERVE ||
        m->terms->arena.used > RUN_BYTES) {
        m->exhausted = TRUE;
        m->state.path = NULL;
    }
    return m->state.path != NULL;
}

void wl_abort(WlMachine *m)
{
    if (m->following == WL_FOLLOW_BLINDLY)
        return;
    wl_trace_abort(m);
    m->aborts++;
    m->state.path = NULL;
}

WlState wl_fork(WlMachine *m, WlTerm *condition)
{
    WlState otherwise = m->state;
    if (!m->state.path)
        return otherwise;
    const WlInterval holds = wl_range_of(m, condition);
    if (wl_is_point(holds)) {
        *(holds.min ? &otherwise.path : &m->state.path) = NULL;
        return otherwise;
    }
    wl_heap_snapshot(&m->heap);
    otherwise.path = wl_path_assume(m->terms, otherwise.path, wl_not(m->terms, condition));
    m->state.path = wl_path_assume(m->terms, m->state.path, condition);
    wl_observe_branch(m);
    return otherwise;
}

WlState wl_switch_to(WlMachine *m, WlState next)
{
    const WlState was = m->state;
    m->state = next;
    return was;
}

static WlUnchecked *either_unchecked(WlMachine *m, WlUnchecked *a, WlUnchecked *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    WlUnchecked *both = wl_arena_new(&m->terms->arena, WlUnchecked, 1);
    *both = (WlUnchecked){NULL, {a, b}};
    return both;
}

WlTerm *wl_join(WlMachine *m, WlState other)
{
    WlState *state = &m->state;
    if (!other.path || !state->path || m->exhausted) {
        const gboolean only_other = other.path && !m->exhausted;
        if (only_other)
            *state = other;
        return wl_constant(m->terms, only_other);
    }
    WlTerm *selector;
    state->path = wl_path_join(m->terms, other.path, state->path, &selector);
    state->memory = wl_memory_merge(&m->heap, selector, other.memory, state->memory, m->soft);
    state->unchecked = either_unchecked(m, other.unchecked, state->unchecked);
    if (other.result.term)
        state->result = state->result.term ? wl_value_select(m->terms, selector, other.result,
                                                             state->result, m->soft)
                                           : other.result;
    return selector;
}

void wl_jump(WlMachine *m, WlJump **list, WlString label)
{
    if (!m->state.path)
        return;
    if (m->trace &&
        (list == &m->frame->jumps.breaks || (list == &m->frame->jumps.returns && !m->frame->outer)))
        wl_trace_exit(m);
    WlJump *jump = wl_arena_new(&m->terms->arena, WlJump, 1);
    *jump = (WlJump){m->state, label, *list};
    *list = jump;
    m->state.path = NULL;
    m->state.result = (WlValue){0};
}

/* The newest first: those parted last, so their conditions cancel as they merge. A checkpoint may
 * hold the list, so what stays is copied. */
void wl_land(WlMachine *m, WlJump **list, WlString label)
{
    const WlJump *jump = *list;
    for (*list = NULL; jump; jump = jump->older) {
        if (jump->label == label) {
            wl_join(m, jump->state);
            continue;
        }
        m->steps++;
        *list = wl_arena_new(&m->terms->arena, WlJump, 1);
        **list = (WlJump){jump->state, jump->label, NULL};
        list = &(*list)->older;
    }
}

/* Merges the next `count` states as a balanced tree, so that the choices do not nest deeply. */
static void land_some(WlMachine *m, const WlJump **next, guint count)
{
    if (count == 1) {
        m->state = (*next)->state;
        *next = (*next)->older;
        return;
    }
    land_some(m, next, count / 2);
    const WlState first = m->state;
    land_some(m, next, count - count / 2);
    wl_join(m, first);
}

void wl_land_evenly(WlMachine *m, WlJump **list)
{
    wl_jump(m, list, 0);
    const WlJump *next = g_steal_pointer(list);
    guint count = 0;
    for (const WlJump *jump = next; jump; jump = jump->older)
        count++;
    if (count > 0)
        land_some(m, &next, count);
}

WlCheckpoint wl_checkpoint(WlMachine *m)
{
    wl_heap_snapshot(&m->heap);
    return (WlCheckpoint){m->state,
                          m->frame->jumps,
                          m->around,
                          m->launches->len,
                          m->attributes->len,
                          m->scope->len,
                          m->trace ? m->trace->events->len : 0,
                          wl_observations_mark(m->observations),
                          m->cost};
}

void wl_roll_back(WlMachine *m, const WlCheckpoint *checkpoint)
{
    wl_heap_snapshot(&m->heap);
    m->state = checkpoint->state;
    m->frame->jumps = checkpoint->jumps;
    m->around = checkpoint->around;
    m->cost = checkpoint->cost;
    g_ptr_array_set_size(m->launches, (gint)checkpoint->launches);
    g_ptr_array_set_size(m->attributes, (gint)checkpoint->attributes);
    g_ptr_array_set_size(m->scope, (gint)checkpoint->scope);
    if (m->trace)
        g_array_set_size(m->trace->events, checkpoint->events);
    wl_observations_roll_back(m->observations, checkpoint->observations);
}

guint64 wl_limit_steps(WlMachine *m, guint64 steps)
{
    const guint64 limit = m->step_limit;
    m->step_limit = MIN(limit, m->steps + steps);
    return limit;
}

gboolean wl_restore_steps(WlMachine *m, guint64 limit)
{
    const gboolean enough = !m->exhausted;
    m->step_limit = limit;
    m->exhausted = m->steps > limit;
    return enough;
}

WlValue wl_unknown(WlMachine *m, const WlType *type, guint32 roles, const char *name)
{
    if (type->kind == WL_TYPE_FLOAT)
        return wl_plain(wl_real_unknown(m->terms, roles));
    if (type->kind == WL_TYPE_VOID)
        return wl_number(m, 0);
    if (wl_is_aggregate(type)) {
        const WlObject *object = wl_temporary(m, type);
        if (m->state.path)
            wl_forget(m, object->address, WL_SIZE_UNKNOWN, roles);
        return wl_plain(object->address);
    }
    roles |= type->kind == WL_TYPE_POINTER ? WL_ROLE_POINTER : 0;
    return wl_plain(wl_symbol(m->terms, roles, wl_type_range(type), name));
}
