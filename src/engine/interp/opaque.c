/* Calls that are not followed: anything that the callee could reach becomes unknown. */
#include "engine/models/models.h"
#include "resources/observe.h"

/* A constant from this size on may be what the callee is asked to approve. */
enum {
    SIZE_WORTH_CHECKING = 256
};

static const WlRoutine *callable_of(WlMachine *m, WlValue *argument)
{
    if (!(argument->term->roles & (WL_ROLE_OBJECT | WL_ROLE_FUNCTION)) ||
        argument->term->kind != WL_TERM_SYMBOL)
        return NULL;
    if (argument->term->roles & WL_ROLE_FUNCTION)
        return argument->term->data;
    const WlObject *object = argument->term->object;
    if (object->callable || object->size != sizeof(gpointer) || !object->type ||
        object->type->kind != WL_TYPE_POINTER)
        return object->callable;
    /* A reference to a pointer to a function. */
    WlTerm *held =
        wl_memory_read(&m->heap, m->state.memory, object, 0, &wl_pointer_type, NULL).term;
    return held->kind == WL_TERM_SYMBOL && held->roles & WL_ROLE_FUNCTION ? held->data : NULL;
}

WlValue wl_call_back(WlMachine *m, const WlCall *call, WlValue argument, const WlValue *arguments,
                     guint count)
{
    const WlRoutine *callee = callable_of(m, &argument);
    if (!callee || wl_routine_is(callee, WL_FUNCTION_KERNEL))
        return (WlValue){0};
    const WlModule *module = callee->code->module;
    const guint first = wl_routine_is(callee, WL_FUNCTION_METHOD);
    WlCall inner = {callee,
                    call->node,
                    wl_arena_new(&m->terms->arena, WlValue, count + 1),
                    count + first,
                    wl_module_type(module, callee->function->result),
                    NULL};
    if (wl_is_aggregate(inner.result_type))
        inner.result_address = wl_temporary(m, inner.result_type)->address;
    inner.arguments[0] = argument;
    for (guint i = 0; i < count; i++)
        inner.arguments[first + i] = arguments[i];
    return wl_call(m, &inner);
}

/* The callee may call it, any number of times. */
static void maybe_call_back(WlMachine *m, const WlCall *call, WlValue argument)
{
    const WlRoutine *callee = callable_of(m, &argument);
    /* A lambda that is not followed is handed itself, as `this`. */
    if (!callee || callee == call->callee ||
        (!m->observations && !(callee->effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN))))
        return;
    const WlState not_called =
        wl_fork(m, wl_symbol(m->terms, WL_ROLE_STATUS, (WlInterval){0, 1}, NULL));
    wl_call_back(m, call, argument, NULL, 0);
    wl_join(m, not_called);
}

/* TRUE if the callee may write through it. */
static gboolean pass_argument(WlMachine *m, const WlCall *call, guint index, guint32 roles)
{
    WlTerm *argument = call->arguments[index].term;
    if (!(argument->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER | WL_ROLE_FUNCTION)))
        return FALSE;
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    if (type && !pointee && !wl_is_aggregate(type))
        return FALSE;
    const gboolean read_only = type && (!pointee || pointee->flags & WL_TYPE_CONST);
    const gboolean library = call->callee && wl_routine_is(call->callee, WL_FUNCTION_SYSTEM);
    maybe_call_back(m, call, call->arguments[index]);
    if (m->observations) {
        /* A damaged function is inlined like any other; only its effects are not known. */
        const gboolean inlined =
            library || (call->callee && wl_routine_is(call->callee, WL_FUNCTION_DAMAGED));
        const WlPassing how = !inlined && pointee ? WL_PASSED_AWAY
                              : read_only         ? WL_PASSED_TO_READER
                                                  : WL_PASSED_TO_LIBRARY;
        wl_observe_passed(m, argument, !type && !inlined ? WL_PASSED_AWAY : how, call->node,
                          call->callee);
    }
    wl_escape(m, argument, pointee ? pointee->size : WL_SIZE_UNKNOWN, read_only, roles);
    return !read_only;
}

/* The state of what `argument` points to, so that a query of an unchanged object gives the same
 * answer. */
static WlTerm *version_of(WlMachine *m, WlTerm *argument)
{
    const WlObject *object = argument->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER)
                                 ? wl_pointee(m, argument).object
                                 : NULL;
    guint count = 0;
    const WlCell *cells = object ? wl_memory_cells(m->state.memory, object, &count) : NULL;
    for (guint i = 0; i < count; i++)
        if (cells[i].value.term)
            argument = wl_symbol_of(m->terms, argument, cells[i].value.term, 0, WL_ROLE_INPUT,
                                    WL_EVERYTHING, NULL);
    return argument;
}

static WlValue result_of(WlMachine *m, const WlCall *call, guint32 roles, gboolean is_query)
{
    const WlType *type = call->result_type;
    const char *name =
        call->callee ? wl_routine_string(call->callee, call->callee->function->base_name) : NULL;
    if (call->result_address) {
        wl_forget(m, call->result_address, type->size, roles);
        return wl_plain(call->result_address);
    }
    if (!is_query || type->kind == WL_TYPE_FLOAT || type->kind == WL_TYPE_VOID)
        return wl_unknown(m, type, roles, name);
    WlTerm *question = NULL;
    for (guint i = 0; i < call->count; i++) {
        if (wl_is_float(call->arguments[i].term))
            return wl_unknown(m, type, roles, name);
        question = wl_symbol_of(m->terms, version_of(m, call->arguments[i].term), question, 1,
                                WL_ROLE_INPUT, WL_EVERYTHING, NULL);
    }
    roles |= type->kind == WL_TYPE_POINTER ? WL_ROLE_POINTER : 0;
    return wl_plain(
        wl_symbol_of(m->terms, question, question,
                     g_str_hash(wl_routine_string(call->callee, call->callee->function->name)),
                     roles, wl_type_range(type), name));
}

static guint32 roles_of_result(const WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    if (callee && wl_routine_is(callee, WL_FUNCTION_SYSTEM))
        return WL_ROLE_INPUT;
    guint32 roles = callee && callee->function->body ? WL_ROLE_LOST : WL_ROLE_INPUT;
    for (guint i = 0; i < call->count; i++) {
        WlTerm *argument = call->arguments[i].term;
        const WlInterval range = wl_range_of(m, argument);
        if (argument->roles & (WL_ROLE_FUNCTION | WL_ROLE_DECLARED) ||
            (range.min >= SIZE_WORTH_CHECKING &&
             !(argument->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER))))
            roles |= WL_ROLE_VETO;
    }
    return roles;
}

static void assume_effects(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    if (callee && wl_routine_is(callee, WL_FUNCTION_SYSTEM))
        return;
    const gboolean seen =
        callee && callee->function->body && !wl_routine_is(callee, WL_FUNCTION_DAMAGED);
    g_autofree char *name =
        g_ascii_strdown(callee ? wl_routine_string(callee, callee->function->base_name) : "", -1);
    if (seen ? callee->effects & WL_EFFECT_CHECKS : strstr(name, "check") || strstr(name, "error"))
        wl_mark_checked(m);
    if (m->around.region.node && (seen ? callee->effects & WL_EFFECT_SETS_DEVICE
                                       : strstr(name, "device") || strstr(name, "gpu")))
        m->around.device_per_thread = TRUE;
    if (seen && m->following == WL_FOLLOW_ALL && !m->probing &&
        callee->effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN))
        g_hash_table_add(m->setting->skipped, (gpointer)callee);
    wl_forget_globals(m);
}

static gboolean returns_status(const WlMachine *m, const WlCall *call)
{
    const char *type =
        wl_module_string(m->frame->module, call->node->type ? wl_type_of(m, call->node)->name : 0);
    return call->result_type->flags & WL_TYPE_ENUM &&
           (strstr(type, "Error") || strstr(type, "Status") || strstr(type, "esult"));
}

WlValue wl_call_unseen(WlMachine *m, const WlCall *call)
{
    const guint32 roles = roles_of_result(m, call);
    gboolean writes = FALSE;
    for (guint i = 0; i < call->count && m->state.path; i++)
        writes |= pass_argument(m, call, i, roles & ~WL_ROLE_VETO);
    if (m->observations) {
        wl_observe_unseen(m, call);
        return result_of(m, call, WL_ROLE_INPUT, FALSE);
    }
    assume_effects(m, call);
    if (returns_status(m, call) && !(roles & WL_ROLE_VETO))
        return wl_unknown(m, call->result_type, WL_ROLE_STATUS, NULL);
    return result_of(m, call, roles, call->callee && !writes && call->count > 0);
}
