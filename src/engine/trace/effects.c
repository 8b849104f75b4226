/* What device code that is not followed does to the trace: library calls, unseen functions and
 * inline PTX. What is not recognised may synchronise any threads, and so proves nothing. */
#include "engine/trace/trace.h"

#include "base/regex.h"
#include "engine/models/library.h"
#include "engine/models/models.h"
#include "engine/terms/rewrite.h"
#include "engine/trace/usage.h"

enum {
    ALL_AXES = 7
};

static void add(WlMachine *m, WlEventKind kind, const WlNode *node)
{
    wl_trace_add(m, node, (WlEvent){.kind = kind});
}

static void read_indexes(WlMachine *m, gboolean of_thread, gboolean of_block)
{
    wl_trace_builtin(m, WL_THREAD_INDEX, of_thread ? ALL_AXES : 0);
    wl_trace_builtin(m, WL_BLOCK_INDEX, of_block ? ALL_AXES : 0);
    wl_trace_builtin(m, WL_GRID_SIZE, of_block ? ALL_AXES : 0);
}

void wl_trace_passed(WlMachine *m, WlTerm *address, gboolean read_only, const WlNode *node)
{
    if (!m->trace || wl_is_float(address) || !(address->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER)))
        return;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    wl_term_symbols(m->terms, address, WL_ROLE_OBJECT | WL_ROLE_POINTER, symbols);
    for (guint i = 0; i < symbols->len; i++) {
        const WlPointee at = wl_pointee(m, symbols->pdata[i]);
        if (at.object && at.object->kind != WL_OBJECT_LOCAL && !at.object->read_only)
            wl_trace_add(m, node,
                         (WlEvent){.kind = read_only ? WL_EVENT_READ : WL_EVENT_WRITE,
                                   .flags = WL_EVENT_UNSURE,
                                   .object = at.object,
                                   .offset = wl_unknown(m, &wl_long_type, WL_ROLE_LOST, NULL).term,
                                   .size = WL_SIZE_UNKNOWN});
    }
}

const char *wl_group_name(const WlMachine *m, const WlCall *call, guint index)
{
    /* A method of a base class is called on the group itself. */
    const WlNode *node = wl_argument_node(m, call, index);
    while (node && !node->name &&
           (node->kind == WL_NODE_FIELD || node->kind == WL_NODE_INDEX ||
            node->kind == WL_NODE_UNKNOWN) &&
           wl_child(m, node, 0))
        node = wl_child(m, node, 0);
    const WlType *type = wl_type_of(m, node);
    type = type->kind == WL_TYPE_POINTER ? wl_module_type(m->frame->module, type->element) : type;
    const char *name = wl_module_string(m->frame->module, type->name);
    return g_str_has_prefix(name, "cooperative_groups::") ? name : "";
}

guint wl_tile_size(const char *group)
{
    const char *tile = strstr(group, "thread_block_tile<");
    return tile ? (guint)g_ascii_strtoull(strchr(tile, '<') + 1, NULL, 10) : 0;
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

/* A collective keeps the storage that it was made with. One of a single byte is not used. */
static void trace_collective(WlMachine *m, const WlCall *call)
{
    WlObject *self = call->count > 0 ? call->arguments[0].term->object : NULL;
    if (wl_routine_is(call->callee, WL_FUNCTION_CONSTRUCTOR)) {
        const WlType *storage;
        wl_parameter_type(call, 1, &storage);
        if (self && call->count > 1)
            self->storage =
                storage && storage->size == 1 ? wl_constant(m->terms, 0) : call->arguments[1].term;
        return;
    }
    const WlPointee at = self && self->storage ? wl_pointee(m, self->storage) : (WlPointee){0};
    wl_trace_add(m, call->node,
                 (WlEvent){.kind = WL_EVENT_COLLECTIVE,
                           .flags = (gives_valid_count(call) ? WL_EVENT_PARTIAL : 0) |
                                    (self && self->storage ? 0 : WL_EVENT_UNSURE),
                           .object = at.object && wl_is_shared(at.object) ? at.object : NULL,
                           .offset = at.offset,
                           .callee = call->callee});
}

/* A fence makes no thread wait, unless it goes with a flag. Code for warps that ran in step uses it
 * as if it did. */
static void trace_fence(WlMachine *m, const WlNode *node)
{
    add(m, m->trace->has_signal ? WL_EVENT_UNKNOWN_SYNC : WL_EVENT_WARP_BARRIER, node);
}

static void trace_library_call(WlMachine *m, const WlCall *call)
{
    const guint traits = wl_library_traits(call->callee);
    read_indexes(m, traits & WL_LIBRARY_READS_THREAD, traits & WL_LIBRARY_READS_BLOCK);
    const char *group = traits & WL_LIBRARY_SYNCS ? wl_group_name(m, call, 0) : "";
    const guint tile = wl_tile_size(group);
    if (call->callee->function->collective_block[0] > 0)
        trace_collective(m, call);
    else if (traits & WL_LIBRARY_FENCES)
        trace_fence(m, call->node);
    else if (traits & WL_LIBRARY_SYNCS_WARP || (tile > 0 && tile <= 32) ||
             strstr(group, "coalesced_group"))
        add(m, WL_EVENT_WARP_BARRIER, call->node);
    else if (traits & (WL_LIBRARY_SYNCS | WL_LIBRARY_RUNS_PROJECT))
        add(m, WL_EVENT_UNKNOWN_SYNC, call->node);
}

void wl_trace_unseen(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    const gboolean is_library = callee && wl_routine_is(callee, WL_FUNCTION_SYSTEM);
    wl_observe_unseen(m, call, is_library);
    if (is_library) {
        trace_library_call(m, call);
        return;
    }
    const gboolean is_recursion =
        callee && callee->function->body && !wl_routine_is(callee, WL_FUNCTION_DAMAGED);
    m->trace->is_partial |= !is_recursion;
    read_indexes(m, TRUE, TRUE);
    add(m, WL_EVENT_UNKNOWN_SYNC, call->node);
}

/* The text is empty where a macro puts it together, or it is long. */
void wl_trace_assembly(WlMachine *m, const WlNode *node, const char *text)
{
    if (!m->trace)
        return;
    m->cost++;
    wl_observe_barrier(m);
    read_indexes(m, !*text || wl_regex_matches("%(tid|laneid|warpid|lanemask)", text),
                 !*text || wl_regex_matches("%n?(ctaid|cluster)|%smid", text));
    if (!*text || wl_regex_matches(
                      "\\b(m?bar(rier)?|cp|wgmma|tcgen05|st\\.shared|stmatrix|atom|red)\\b", text))
        add(m, WL_EVENT_UNKNOWN_SYNC, node);
    else if (wl_regex_matches("\\b(membar|fence)\\b", text))
        trace_fence(m, node);
    else if (strstr(text, ".sync"))
        add(m, WL_EVENT_WARP_BARRIER, node);
}
