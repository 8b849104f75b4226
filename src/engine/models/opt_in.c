/* cudaFuncSetAttribute. The bytes that each kernel is opted in for are an object of the machine, so
 * branches, flags and order apply to them as to any variable. */
#include "engine/models/models.h"
#include "engine/terms/rewrite.h"

/* From driver_types.h. */
enum {
    ATTRIBUTE_DYNAMIC_BYTES = 8,
    ATTRIBUTE_FIRST_CLUSTER = 10,
    ATTRIBUTE_NONPORTABLE_CLUSTER = 14
};

WlObject *wl_opt_in_object(WlMachine *m, const WlRoutine *kernel)
{
    WlObject *object = g_hash_table_lookup(m->globals, kernel);
    if (!object) {
        object = wl_object_new(&m->heap, WL_OBJECT_GLOBAL, wl_long_type.size, NULL);
        WlTerm *earlier =
            wl_symbol(m->terms, WL_ROLE_EARLIER_OPT_IN, (WlInterval){-1, G_MAXINT32}, NULL);
        WlMemory *scratch = NULL;
        wl_memory_write(&m->heap, &scratch, object,
                        (WlCell){0, object->size, &wl_long_type, wl_plain(earlier)});
        wl_memory_make_initial(&m->heap, &scratch, object);
        g_hash_table_insert(m->globals, (gpointer)kernel, object);
    }
    return object;
}

void wl_note_fallback(WlMachine *m, WlTerm *choice)
{
    for (guint i = 0; i < m->attributes->len && m->state.path; i++) {
        WlAttributeEvent *event = m->attributes->pdata[i];
        if (event->refusal && (wl_range_of(m, event->refusal).min > 0 ||
                               (choice && wl_term_contains(m->terms, choice, event->refusal))))
            event->has_fallback = TRUE;
    }
}

static WlTerm *room_for(WlMachine *m, const WlRoutine *kernel)
{
    const WlAnalysisRequest *request = m->setting->request;
    gint64 *room = wl_arena_new(&m->terms->arena, gint64, request->target_count);
    for (guint i = 0; i < request->target_count; i++)
        room[i] = request->targets[i].smem_per_block_optin -
                  m->setting->static_shared(m->setting->kernels, kernel, i);
    return wl_per_target(m, room);
}

static WlTerm *record(WlMachine *m, WlAttributeEvent event)
{
    WlAttributeEvent *copy = wl_arena_new(&m->terms->arena, WlAttributeEvent, 1);
    *copy = event;
    g_ptr_array_add(m->attributes, copy);
    if (event.allows_large_clusters)
        return wl_status(m).term;

    copy->accepted = wl_at_least(m->terms, room_for(m, event.kernel), event.bytes.term);
    copy->refusal = wl_status(m).term;
    if (event.kernel) {
        const WlState refused = wl_fork(m, copy->accepted);
        const WlOrigin call = {.kind = WL_ORIGIN_VALUE,
                               .term = event.bytes.term,
                               .site = wl_site(m, event.at.node),
                               .place = event.at.node->place};
        wl_store(m, wl_opt_in_object(m, event.kernel)->address, &wl_long_type,
                 (WlValue){event.bytes.term, wl_origin_new(m->terms, call)}, NULL);
        wl_join(m, refused);
    }
    return wl_select(m->terms, copy->accepted, wl_constant(m->terms, 0), copy->refusal, FALSE);
}

static WlTerm *set_for_each(WlMachine *m, WlAttributeEvent event, WlTerm *kernel)
{
    if (!wl_step(m))
        return wl_constant(m->terms, 0);
    if (kernel->kind != WL_TERM_SELECT) {
        event.at.path = m->state.path;
        event.kernel = kernel->kind == WL_TERM_SYMBOL && kernel->roles & WL_ROLE_FUNCTION
                           ? kernel->data
                           : NULL;
        if (event.kernel && wl_routine_is(event.kernel, WL_FUNCTION_PATTERN) &&
            !wl_routine_is(m->frame->routine, WL_FUNCTION_PATTERN))
            event.kernel = NULL;
        return record(m, event);
    }
    const WlState otherwise = wl_fork(m, kernel->operands[0]);
    WlTerm *first = set_for_each(m, event, kernel->operands[1]);
    const WlState then = wl_switch_to(m, otherwise);
    WlTerm *second = set_for_each(m, event, kernel->operands[2]);
    return wl_select(m->terms, wl_join(m, then), first, second, FALSE);
}

enum {
    KERNEL_FIRST,
    KERNEL_THIRD
};

static WlValue set_attribute(WlMachine *m, const WlCall *call, int order)
{
    if (call->count < 3 || m->trace)
        return wl_status(m);
    const guint first = order == KERNEL_FIRST;
    const WlValue kernel = call->arguments[order == KERNEL_FIRST ? 0 : 2];
    const WlInterval attribute = wl_range_of(m, call->arguments[first].term);
    WlAttributeEvent event = {.at = wl_moment(m, call->node),
                              .kernel_origin = kernel.origin,
                              .bytes = call->arguments[first + 1]};
    if (!wl_interval_within(wl_point(ATTRIBUTE_DYNAMIC_BYTES), attribute)) {
        if (attribute.min < ATTRIBUTE_FIRST_CLUSTER ||
            attribute.min > ATTRIBUTE_NONPORTABLE_CLUSTER)
            return wl_status(m);
        event.allows_large_clusters = TRUE;
    } else if (!wl_is_point(attribute) || wl_is_float(event.bytes.term)) {
        event.bytes = wl_unknown(m, &wl_int_type, WL_ROLE_LOST, NULL);
    }
    return wl_plain(set_for_each(m, event, kernel.term));
}

const WlModel wl_opt_in_models[] = {
    {"cudaFuncSetAttribute", set_attribute, KERNEL_FIRST, WL_EFFECT_OPTS_IN},
    {"cudaKernelSetAttributeForDevice", set_attribute, KERNEL_FIRST, WL_EFFECT_OPTS_IN},
    {"cuFuncSetAttribute", set_attribute, KERNEL_FIRST, WL_EFFECT_OPTS_IN},
    {"cuKernelSetAttribute", set_attribute, KERNEL_THIRD, WL_EFFECT_OPTS_IN},
    {0},
};
