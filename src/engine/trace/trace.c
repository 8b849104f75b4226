#include "engine/trace/trace.h"

#include "engine/trace/usage.h"

WlTrace *wl_trace_new(gboolean is_bound)
{
    WlTrace *trace = g_new0(WlTrace, 1);
    trace->events = g_array_new(FALSE, FALSE, sizeof(WlEvent));
    trace->asserted = g_hash_table_new(NULL, NULL);
    trace->onwards = g_hash_table_new(NULL, NULL);
    trace->is_bound = is_bound;
    return trace;
}

void wl_trace_free(WlTrace *trace)
{
    g_array_unref(trace->events);
    g_hash_table_unref(trace->asserted);
    g_hash_table_unref(trace->onwards);
    g_free(trace);
}

/* The node if it has a place, or else its statement, or the call that entered a library. */
static WlSite own_site(const WlMachine *m, const WlNode *node)
{
    const WlFrame *frame = m->frame;
    for (; frame->outer && wl_routine_is(frame->routine, WL_FUNCTION_SYSTEM); frame = frame->outer)
        node = frame->context->call;
    /* A constant's place is where its name was given its value. */
    const gboolean is_placed = node && node->place.line && node->kind != WL_NODE_INTEGER;
    return (WlSite){frame->module, is_placed ? node : frame->statement};
}

WlEvent *wl_trace_add(WlMachine *m, const WlNode *node, WlEvent event)
{
    if (!m->trace || m->probing || !m->state.path)
        return NULL;
    event.site = own_site(m, node);
    event.path = m->state.path;
    event.loop = m->around.loop;
    event.flags |= m->trace->is_assuming ? WL_EVENT_ASSUMED : 0;
    GArray *events = m->trace->events;
    g_array_append_val(events, event);
    return &g_array_index(events, WlEvent, events->len - 1);
}

WlTerm *wl_trace_result(WlMachine *m, WlInterval range)
{
    const gboolean is_recorded = !m->probing && m->state.path;
    WlTerm *result =
        wl_symbol(m->terms, is_recorded ? WL_ROLE_EXCHANGED : WL_ROLE_LOST, range, NULL);
    if (result->kind == WL_TERM_SYMBOL && is_recorded)
        result->event = m->trace->events->len - 1;
    return result;
}

static void note_builtin_read(WlMachine *m, WlPointee at, gint64 size)
{
    const WlTerm *x = wl_memory_read(&m->heap, NULL, at.object, 0, &wl_unsigned_type, NULL).term;
    const guint axes =
        size == 4 && wl_is_constant(at.offset) ? 1U << (at.offset->range.min / 4 & 3) : 7;
    for (guint which = 0; which < 4; which++)
        if (x == m->builtins[which][0])
            wl_trace_builtin(m, which, axes);
}

/* An access of a thread's own memory is an event only if it may lie outside its object. */
static gboolean is_event(const WlMachine *m, WlPointee at, gint64 size)
{
    const WlObject *object = at.object;
    if (object->kind != WL_OBJECT_LOCAL && !object->read_only)
        return TRUE;
    const WlInterval inside = {0, object->size - size};
    return wl_is_bound(m) && object->variable && object->size > 0 &&
           object->type->kind == WL_TYPE_ARRAY && !wl_interval_within(at.offset->range, inside);
}

static WlEvent *add_access(WlMachine *m, WlEvent access, WlPointee at, const WlNode *node)
{
    access.object = at.object;
    access.offset = at.offset;
    /* A value that is read has lost the qualifier of its place. */
    const guint qualifiers = (access.type ? access.type->flags : 0) | wl_type_of(m, node)->flags;
    access.flags = (qualifiers & WL_TYPE_VOLATILE ? WL_EVENT_VOLATILE : 0) |
                   (access.size <= 0 ? WL_EVENT_UNSURE : 0);
    m->trace->has_signal |= wl_is_shared(at.object) &&
                            (access.flags & WL_EVENT_VOLATILE || access.kind == WL_EVENT_ATOMIC);
    return is_event(m, at, access.size) ? wl_trace_add(m, node, access) : NULL;
}

WlTerm *wl_trace_read(WlMachine *m, WlPointee at, gint64 size, const WlType *type,
                      const WlNode *node)
{
    if (!m->trace)
        return NULL;
    wl_observe_access(m, at, size, type, node, FALSE);
    const WlObject *object = at.object;
    if (object->variable && object->variable->storage == WL_STORAGE_BUILTIN) {
        if (!m->trace->is_bound)
            note_builtin_read(m, at, size);
        return NULL;
    }
    if (m->trace->atomic_operand)
        return NULL;
    add_access(m, (WlEvent){.kind = WL_EVENT_READ, .size = size, .type = type}, at, node);
    if (!m->trace->is_bound || object->kind == WL_OBJECT_LOCAL || object->read_only)
        return NULL;

    WlTerm *address = wl_add(m->terms, object->address, at.offset);
    if (!wl_is_shared(object))
        return type ? wl_unknown_at(m->terms, address, type, NULL) : address;
    WlTerm *result = wl_trace_result(m, type ? wl_type_range(type) : WL_EVERYTHING);
    /* It may point anywhere, even into shared memory. */
    if (type && type->kind == WL_TYPE_POINTER)
        return wl_unknown(m, type, WL_ROLE_LOST, NULL).term;
    return type && type->kind == WL_TYPE_FLOAT
               ? wl_real_of(m->terms, WL_REAL_OTHER, result, NULL, NULL)
               : result;
}

void wl_trace_write(WlMachine *m, WlPointee at, gint64 size, const WlType *type, WlTerm *value,
                    const WlNode *node)
{
    if (!m->trace)
        return;
    wl_observe_access(m, at, size, type, node, TRUE);
    WlTerm *operand = m->trace->atomic_operand;
    add_access(m,
               (WlEvent){.kind = operand ? WL_EVENT_ATOMIC : WL_EVENT_WRITE,
                         .size = size,
                         .type = type,
                         .value = operand ? operand : value},
               at, node);
}

void wl_trace_cast(WlMachine *m, WlTerm *address, const WlNode *cast)
{
    if (!m->trace || !(address->roles & WL_ROLE_OBJECT) || !m->state.path || wl_is_float(address))
        return;
    const WlPointee at = wl_pointee(m, address);
    if (!at.object || !wl_is_shared(at.object))
        return;
    wl_observe_cast(m, at.object, cast);
    const WlType *type = wl_module_type(m->frame->module, wl_type_of(m, cast)->element);
    if (type->align > 1 && wl_known_factor(at.offset) % type->align != 0)
        wl_trace_add(
            m, cast,
            (WlEvent){
                .kind = WL_EVENT_CAST, .object = at.object, .offset = at.offset, .type = type});
}

void wl_trace_comparison(WlMachine *m, WlTerm *condition, const WlNode *node)
{
    const gboolean tests_index =
        condition->roles & WL_ROLE_BLOCK ||
        (condition->roles & WL_ROLE_THREAD && condition->roles & (WL_ROLE_ARGUMENT | WL_ROLE_TURN));
    if (m->trace && !m->trace->is_bound && condition->kind == WL_TERM_NATURAL && tests_index)
        wl_trace_add(m, node, (WlEvent){.kind = WL_EVENT_GUARD, .value = condition});
}

void wl_trace_widening(WlMachine *m, WlTerm *value, const WlType *type, const WlNode *node)
{
    if (m->trace && !m->trace->is_bound && type->kind == WL_TYPE_INTEGER && type->size == 4 &&
        value->kind != WL_TERM_SYMBOL &&
        value->roles & (WL_ROLE_BLOCK | WL_ROLE_ARGUMENT | WL_ROLE_GRID_SIZE) &&
        (value->range.max > G_MAXINT32 || value->roles & WL_ROLE_WRAP))
        wl_trace_add(m, node,
                     (WlEvent){.kind = WL_EVENT_WIDENING,
                               .flags = node ? WL_EVENT_ADDRESS : 0,
                               .value = value,
                               .type = type});
}

void wl_trace_builtin(WlMachine *m, guint which, guint axes)
{
    if (m->trace)
        m->trace->axes_read[which] |= axes;
}

void wl_trace_abort(WlMachine *m)
{
    const WlPath *path = m->state.path;
    if (wl_is_bound(m) && path && path->condition)
        g_hash_table_add(m->trace->asserted, wl_not(m->terms, path->condition));
}

void wl_trace_exit(WlMachine *m)
{
    const WlPath *path = m->state.path;
    if (wl_is_bound(m) && m->trace->mode == WL_RUN_ONWARDS && path->condition)
        g_hash_table_add(m->trace->onwards, wl_not(m->terms, path->condition));
}
