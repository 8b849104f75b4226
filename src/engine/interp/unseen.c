/* Calls that are not followed: what they return is lost, and so is anything that they could write.
 */
#include "engine/interp/escape.h"
#include "engine/interp/guesses.h"
#include "engine/models/library.h"
#include "engine/models/models.h"
#include "engine/trace/usage.h"

const WlRoutine *wl_callable(WlMachine *m, WlValue argument)
{
    if (!(argument.term->roles & (WL_ROLE_OBJECT | WL_ROLE_FUNCTION)) ||
        argument.term->kind != WL_TERM_SYMBOL)
        return NULL;
    if (argument.term->roles & WL_ROLE_FUNCTION)
        return argument.term->data;
    const WlObject *object = argument.term->object;
    if (object->callable || !object->type || object->type->kind != WL_TYPE_POINTER)
        return object->callable;
    /* A reference to a pointer to a function. */
    WlTerm *held = wl_memory_read(&m->heap, m->state.memory, object, 0, object->type, NULL).term;
    return held->kind == WL_TERM_SYMBOL && held->roles & WL_ROLE_FUNCTION ? held->data : NULL;
}

WlValue wl_call_back(WlMachine *m, const WlCall *call, WlValue argument, const WlValue *arguments,
                     guint count)
{
    const WlRoutine *callee = wl_callable(m, argument);
    if (!callee || wl_routine_is(callee, WL_FUNCTION_KERNEL))
        return (WlValue){0};
    const WlModule *module = callee->code->module;
    const guint first = wl_routine_is(callee, WL_FUNCTION_LAMBDA);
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
    const WlRoutine *callee = wl_callable(m, argument);
    /* A lambda that is not followed is handed itself, as `this`. */
    if (!callee || callee == call->callee ||
        (!m->trace && !(callee->effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN))))
        return;
    const WlState not_called =
        wl_fork(m, wl_symbol(m->terms, wl_is_bound(m) ? WL_ROLE_LOST : WL_ROLE_STATUS,
                             (WlInterval){0, 1}, NULL));
    wl_call_back(m, call, argument, NULL, 0);
    wl_join(m, not_called);
}

/* What is known of a callee. */
typedef struct {
    guint traits; /* WlLibraryTraits; 0 for the project's own functions */
    WlReach keeper;
    guint32 roles; /* of what it returns and writes */
} Callee;

const WlNode *wl_argument_node(const WlMachine *m, const WlCall *call, guint index)
{
    const guint skipped = call->node->kind == WL_NODE_CONSTRUCT ? 0 : 1;
    const gboolean is_written =
        call->node->children.count == call->count + skipped && index + skipped > 0;
    const WlNode *node = is_written ? wl_child(m, call->node, index + skipped) : NULL;
    while (node && node->kind == WL_NODE_CONVERT)
        node = wl_child(m, node, 0);
    return node;
}

/* A reference leads to one object. A pointer may lead on to the members that follow, as when a
 * struct is read from a file, unless it points to a handle or a library knows it for a scalar. */
static gint64 bytes_reached(const WlMachine *m, const WlCall *call, guint index,
                            const Callee *callee)
{
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    if (type && wl_is_aggregate(type))
        return type->size;
    if (type && pointee &&
        (type->flags & WL_TYPE_REFERENCE ||
         (index == 0 && wl_routine_is(call->callee, WL_FUNCTION_METHOD))))
        return pointee->size;
    const WlNode *node = wl_argument_node(m, call, index);
    const WlType *member = node && node->kind == WL_NODE_FIELD ? wl_type_of(m, node) : NULL;
    if (!member || member->kind == WL_TYPE_ARRAY)
        return WL_SIZE_UNKNOWN;
    const gboolean is_typed =
        pointee ? pointee->kind != WL_TYPE_VOID && pointee->size == member->size : !type;
    return is_typed && (callee->traits || member->kind >= WL_TYPE_POINTER) ? member->size
                                                                           : WL_SIZE_UNKNOWN;
}

static void observe_argument(WlMachine *m, const WlCall *call, guint index, gboolean read_only)
{
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    /* A damaged function is inlined like any other; only its effects are not known. */
    const gboolean inlined =
        call->callee && wl_routine_is(call->callee, WL_FUNCTION_SYSTEM | WL_FUNCTION_DAMAGED);
    const WlPassing how = !inlined && (pointee || !type) ? WL_PASSED_AWAY
                          : read_only                    ? WL_PASSED_TO_READER
                                                         : WL_PASSED_TO_LIBRARY;
    wl_observe_passed(m, call->arguments[index].term, how, call->node, call->callee);
    wl_trace_passed(m, call->arguments[index].term, read_only, call->node);
}

/* TRUE if the callee may write through it. */
static gboolean pass_argument(WlMachine *m, const WlCall *call, guint index, const Callee *callee)
{
    WlTerm *argument = call->arguments[index].term;
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    const gboolean is_number = type && !pointee && !wl_is_aggregate(type);
    if (wl_is_float(argument) ||
        !(argument->roles &
          (is_number ? WL_ROLE_OBJECT : WL_ROLE_OBJECT | WL_ROLE_POINTER | WL_ROLE_FUNCTION)) ||
        (is_number && m->trace))
        return FALSE;
    const gboolean read_only = type && !is_number && (!pointee || pointee->flags & WL_TYPE_CONST);
    maybe_call_back(m, call, call->arguments[index]);
    if (m->trace)
        observe_argument(m, call, index, read_only);
    else if (!callee->traits || callee->traits & WL_LIBRARY_RESIZES)
        wl_expose_tensors(m, argument);
    /* A library only holds on to what it is given to build or change an object with. */
    const gboolean is_query = callee->traits && index == 0 && read_only &&
                              wl_routine_is(call->callee, WL_FUNCTION_METHOD);
    wl_hand_over(m, argument,
                 (WlHandover){bytes_reached(m, call, index, callee), read_only,
                              is_query ? WL_REACH_NONE : callee->keeper, callee->roles});
    return !read_only;
}

/* The state of what `argument` points to, so that a query of an unchanged object gives the same
 * answer. */
static WlTerm *version_of(WlMachine *m, WlTerm *argument)
{
    const WlObject *object =
        !wl_is_float(argument) && argument->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER)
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

static WlTerm *question_of(WlMachine *m, const WlCall *call)
{
    WlTerm *question = NULL;
    for (guint i = 0; i < call->count; i++)
        question = wl_symbol_of(m->terms, version_of(m, call->arguments[i].term), question, 1,
                                WL_ROLE_INPUT, WL_EVERYTHING, NULL);
    return question;
}

static guint tag_of(const WlCall *call)
{
    return g_str_hash(wl_routine_string(call->callee, call->callee->function->name));
}

/* A small record, such as the sum of two halves, depends on the arguments as a scalar would. */
static void derive_record(WlMachine *m, const WlCall *call)
{
    const WlObject *result = call->result_address->object;
    WlTerm *question = question_of(m, call);
    if (!result || result->kind != WL_OBJECT_LOCAL || call->result_type->size > 4 || !m->state.path)
        return;
    WlTerm *bytes =
        wl_symbol_of(m->terms, question, question, tag_of(call), WL_ROLE_LOST, WL_EVERYTHING, NULL);
    wl_memory_write(&m->heap, &m->state.memory, result,
                    (WlCell){0, call->result_type->size, NULL, wl_plain(bytes)});
}

static WlValue result_of(WlMachine *m, const WlCall *call, guint32 roles, gboolean is_query)
{
    const WlType *type = call->result_type;
    const char *name =
        call->callee ? wl_routine_string(call->callee, call->callee->function->base_name) : NULL;
    if (call->result_address) {
        wl_forget(m, call->result_address, type->size, roles);
        if (is_query && wl_is_bound(m))
            derive_record(m, call);
        return wl_plain(call->result_address);
    }
    if (!is_query || type->kind == WL_TYPE_VOID)
        return wl_unknown(m, type, roles, name);
    if (!m->trace && call->node->kind == WL_NODE_CALL)
        name = wl_name_of_call(m, call);
    WlTerm *question = question_of(m, call);
    roles |= type->kind == WL_TYPE_POINTER ? WL_ROLE_POINTER : 0;
    WlTerm *answer =
        wl_symbol_of(m->terms, question, question, tag_of(call), roles, wl_type_range(type), name);
    return wl_plain(type->kind == WL_TYPE_FLOAT
                        ? wl_real_of(m->terms, WL_REAL_OTHER, answer, NULL, NULL)
                        : answer);
}

static Callee describe_callee(const WlMachine *m, const WlCall *call)
{
    const guint traits = wl_library_traits(call->callee);
    Callee callee = {traits, WL_REACH_PROJECT, WL_ROLE_LOST};
    if (traits & WL_LIBRARY_KEEPS_NOTHING || (traits && m->trace))
        callee.keeper = WL_REACH_NONE;
    else if (traits && !(traits & WL_LIBRARY_RUNS_PROJECT))
        callee.keeper = WL_REACH_LIBRARIES;
    if (traits & WL_LIBRARY_SOURCE || m->observations)
        callee.roles =
            WL_ROLE_INPUT | (traits & WL_LIBRARY_READS_COMMAND_LINE ? WL_ROLE_COMMAND_LINE : 0);
    return callee;
}

static gboolean is_given_code(WlMachine *m, const WlCall *call)
{
    for (guint i = 0; i < call->count; i++) {
        const WlRoutine *given = wl_callable(m, call->arguments[i]);
        if (given &&
            !wl_routine_is(given, WL_FUNCTION_SYSTEM | WL_FUNCTION_KERNEL | WL_FUNCTION_DEVICE))
            return TRUE;
    }
    return FALSE;
}

/* What a function of the project may do besides writing memory. */
static void assume_effects(WlMachine *m, const WlRoutine *callee)
{
    const gboolean seen =
        callee && callee->function->body && !wl_routine_is(callee, WL_FUNCTION_DAMAGED);
    const char *name = callee ? wl_routine_string(callee, callee->function->base_name) : NULL;
    if (m->state.unchecked && (seen ? (callee->effects & WL_EFFECT_CHECKS) != 0
                                    : wl_name_suggests(name, WL_GUESS_CHECKS_ERROR)))
        wl_mark_checked(m);
    if (seen ? (callee->effects & WL_EFFECT_SETS_DEVICE) != 0
             : wl_name_suggests(name, WL_GUESS_SETS_DEVICE)) {
        m->selects_device = TRUE;
        m->around.device_per_thread |= m->around.region.node != NULL;
    }
    if (seen && m->following == WL_FOLLOW_ALL && !m->probing &&
        callee->effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN))
        g_hash_table_add(m->setting->skipped, (gpointer)callee);
}

/* An error code says nothing of any size, unless the library was asked about a kernel. */
static gboolean returns_status(const WlCall *call, const Callee *callee)
{
    for (guint i = 0; i < call->count; i++)
        if (call->arguments[i].term->roles & WL_ROLE_FUNCTION)
            return FALSE;
    return call->result_type->flags & WL_TYPE_ENUM && callee->traits & WL_LIBRARY_GIVES_STATUS;
}

static void write_elsewhere(WlMachine *m, const WlCall *call, const Callee *callee,
                            gboolean runs_project)
{
    const guint32 roles = WL_ROLE_LOST | (callee->roles & WL_ROLE_CUT_SHORT);
    if (!callee->traits)
        assume_effects(m, call->callee);
    if (runs_project)
        wl_forget_escaped(m, WL_REACH_PROJECT, roles);
    else if (callee->keeper != WL_REACH_NONE || callee->traits & WL_LIBRARY_WAITS)
        wl_forget_escaped(m, WL_REACH_LIBRARIES, roles);
    const char *name =
        call->callee ? wl_routine_string(call->callee, call->callee->function->base_name) : "";
    if (runs_project || strstr(name, "::"))
        wl_may_throw(m);
}

static WlValue call_unfollowed(WlMachine *m, const WlCall *call, Callee callee)
{
    const gboolean runs_project =
        !m->trace && (callee.keeper == WL_REACH_PROJECT || is_given_code(m, call));
    wl_begin_call(m, call);
    gboolean writes = FALSE;
    for (guint i = 0; i < call->count && m->state.path; i++)
        writes |= pass_argument(m, call, i, &callee);
    if (m->trace)
        wl_trace_unseen(m, call);
    const gboolean is_query =
        !m->observations && call->callee && !writes && call->count > 0 &&
        !(m->trace && (!callee.traits || callee.traits & WL_LIBRARY_READS_THREAD));
    const WlValue result = !m->trace && returns_status(call, &callee)
                               ? wl_unknown(m, call->result_type, WL_ROLE_STATUS, NULL)
                               : result_of(m, call, callee.roles, is_query);
    m->terms->birth = m->frame->context;
    if (m->trace)
        return result;
    if (m->around.loop && writes &&
        (!callee.traits || (callee.traits & WL_LIBRARY_GIVES_STATUS && call->count > 2)))
        m->around.loop->does_more = TRUE;
    write_elsewhere(m, call, &callee, runs_project);
    return result;
}

static WlValue call_as_described(WlMachine *m, const WlCall *call)
{
    return call_unfollowed(m, call, describe_callee(m, call));
}

WlValue wl_call_unseen(WlMachine *m, const WlCall *call)
{
    return wl_call_with_own_operands(m, call, call_as_described);
}

WlValue wl_call_cut_short(WlMachine *m, const WlCall *call)
{
    Callee callee = describe_callee(m, call);
    callee.roles |= WL_ROLE_CUT_SHORT;
    if (!m->trace && !m->probing)
        g_hash_table_add(m->setting->dropped, (gpointer)call->callee);
    return call_unfollowed(m, call, callee);
}
