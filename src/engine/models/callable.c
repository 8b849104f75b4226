/* The library's ways of calling a function that it is given. */
#include "engine/interp/escape.h"
#include "engine/models/models.h"

static const WlValue declined;

/* A std::function holds the address of what it was made from. */
static WlValue construct_function(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlObject *source = call->count == 2 ? call->arguments[1].term->object : NULL;
    if (call->count != 2 ||
        !(call->arguments[1].term->roles & WL_ROLE_FUNCTION || (source && source->callable)))
        return declined;
    WlValue target = call->arguments[1];
    if (source) {
        target.term = wl_temporary(m, source->type)->address;
        wl_copy(m, target.term, source->address, source->size, NULL);
    }
    wl_store(m, call->arguments[0].term, &wl_pointer_type, target, NULL);
    return call->arguments[0];
}

static WlValue call_function(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    return wl_call_back(m, call, wl_load(m, call->arguments[0].term, &wl_pointer_type, NULL),
                        call->arguments + 1, call->count - 1);
}

/* Argument `index`, which the library took by reference, as `parameter` takes it. A
 * std::reference_wrapper holds the address that it stands for. */
static WlValue forward(WlMachine *m, const WlCall *call, guint index, const WlType *parameter)
{
    const WlType *given;
    wl_parameter_type(call, index, &given);
    WlValue argument = call->arguments[index];
    const gboolean is_wrapped =
        given &&
        g_str_has_prefix(wl_routine_string(call->callee, given->name), "std::reference_wrapper<");
    if (is_wrapped)
        argument = wl_load(m, argument.term, &wl_pointer_type, NULL);
    if (!parameter || !given || parameter->flags & WL_TYPE_REFERENCE || wl_is_aggregate(parameter))
        return argument;
    if (is_wrapped)
        return wl_load(m, argument.term, parameter, NULL);
    return wl_convert(m, wl_argument(m, call, index), given, parameter);
}

/* Calls argument `first` with those after it. A method takes its object first. */
static WlValue call_with_rest(WlMachine *m, const WlCall *call, guint first)
{
    const WlRoutine *callee = first < call->count ? wl_callable(m, call->arguments[first]) : NULL;
    if (!callee)
        return declined;
    const guint count = call->count - first - 1;
    const gboolean is_closure = wl_routine_is(callee, WL_FUNCTION_LAMBDA);
    WlValue *arguments = wl_arena_new(&m->terms->arena, WlValue, count);
    for (guint i = 0; i < count; i++) {
        const WlType *pointee;
        arguments[i] =
            forward(m, call, first + 1 + i,
                    wl_parameter_type(&(WlCall){.callee = callee}, i + is_closure, &pointee));
    }
    return wl_call_back(m, call, call->arguments[first], arguments, count);
}

static WlValue invoke(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlValue result = call_with_rest(m, call, 0);
    if (!result.term || !call->result_address)
        return result;
    wl_copy(m, call->result_address, result.term, call->result_type->size, NULL);
    return wl_plain(call->result_address);
}

/* std::thread and std::async. The function runs here, and may go on writing what it can reach for
 * as long as its thread lives. */
static WlValue start_thread(WlMachine *m, const WlCall *call, int first)
{
    const WlType *pointee, *type = wl_parameter_type(call, first, &pointee);
    first += type && type->flags & WL_TYPE_ENUM;
    if (!call_with_rest(m, call, first).term)
        return declined;
    for (guint i = first; i < call->count; i++)
        wl_mark_escaped(m, call->arguments[i].term, WL_REACH_PROJECT);
    if (call->result_address)
        wl_forget(m, call->result_address, call->result_type->size, WL_ROLE_LOST);
    return call->result_address ? wl_plain(call->result_address) : wl_number(m, 0);
}

static WlValue wrap_reference(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count != 1 || !call->result_address)
        return declined;
    wl_store(m, call->result_address, &wl_pointer_type, call->arguments[0], NULL);
    return wl_plain(call->result_address);
}

static WlValue call_once(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count < 2 || !wl_callable(m, call->arguments[1]))
        return declined;
    WlTerm *flag = call->arguments[0].term;
    WlTerm *is_done =
        wl_equal(m->terms, wl_load(m, flag, &wl_int_type, NULL).term, wl_constant(m->terms, 1));
    const WlState done = wl_fork(m, wl_not(m->terms, is_done));
    wl_store(m, flag, &wl_int_type, wl_number(m, 1), NULL);
    if (m->state.path)
        call_with_rest(m, call, 1);
    wl_join(m, done);
    return wl_number(m, 0);
}

const WlModel wl_callable_models[] = {
    {"function::function", construct_function, 0, 0},
    {"function::operator()", call_function, 0, 0},
    {"invoke", invoke, 0, 0},
    {"thread::thread", start_thread, 1, 0},
    {"jthread::jthread", start_thread, 1, 0},
    {"async", start_thread, 0, 0},
    {"ref", wrap_reference, 0, 0},
    {"cref", wrap_reference, 0, 0},
    {"call_once", call_once, 0, 0},
    {0},
};
