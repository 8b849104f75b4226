/* Numbers that are records, such as `__half`. Their library functions have no bodies, but are known
 * to touch nothing besides their operands. So in a bound run each operand is copied to a temporary,
 * which leaves an exact access in the trace. */
#include "base/regex.h"
#include "engine/models/models.h"
#include "engine/trace/trace.h"

static gboolean is_number_record(const WlCall *call, const WlType *type)
{
    return type && type->kind == WL_TYPE_RECORD && type->size > 0 &&
           wl_regex_matches("^(__half2?|__nv_(bfloat162?|fp8\\w+)|c10::(Half|BFloat16|Float8\\w+)|"
                            "(c10|thrust|cuda::std)::complex<\\w+>)$",
                            wl_routine_string(call->callee, type->name));
}

/* The type of argument `index` if the callee takes all of it and no more; else NULL. */
static const WlType *operand_type(const WlCall *call, guint index)
{
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    if (type && type->kind == WL_TYPE_RECORD && type->size > 0)
        return type;
    const gboolean is_this = index == 0 && wl_routine_is(call->callee, WL_FUNCTION_METHOD);
    return type && (is_this || type->flags & WL_TYPE_REFERENCE) && is_number_record(call, pointee)
               ? pointee
               : NULL;
}

static gboolean is_in_memory(WlMachine *m, WlTerm *address)
{
    const WlObject *object = wl_is_float(address) ? NULL : wl_pointee(m, address).object;
    return object && object->kind != WL_OBJECT_LOCAL;
}

WlValue wl_call_with_own_operands(WlMachine *m, const WlCall *call,
                                  WlValue (*run)(WlMachine *m, const WlCall *call))
{
    if (!wl_is_bound(m) || !call->callee || !wl_routine_is(call->callee, WL_FUNCTION_SYSTEM) ||
        call->count == 0)
        return run(m, call);
    const char *name = wl_routine_string(call->callee, call->callee->function->base_name);
    const gboolean assigns = g_str_has_suffix(name, "operator="),
                   updates = strstr(name, "operator") && wl_regex_matches("r[-+*/]=$", name);
    WlCall inner = *call;
    inner.arguments = wl_arena_new(&m->terms->arena, WlValue, call->count);
    const WlType *target = NULL;
    for (guint i = 0; i < call->count; i++) {
        inner.arguments[i] = call->arguments[i];
        const WlType *type = operand_type(call, i), *pointee;
        if (!type || !is_in_memory(m, call->arguments[i].term))
            continue;
        wl_parameter_type(call, i, &pointee);
        const gboolean is_target = i == 0 && (assigns || updates);
        if (pointee && !(pointee->flags & WL_TYPE_CONST) && !is_target)
            continue;
        inner.arguments[i] = wl_plain(wl_temporary(m, type)->address);
        if (!is_target || updates)
            wl_copy(m, inner.arguments[i].term, call->arguments[i].term, type->size,
                    wl_argument_node(m, call, i));
        target = is_target ? type : target;
    }
    const WlValue result = run(m, &inner);
    if (!target)
        return result;
    wl_copy(m, call->arguments[0].term, inner.arguments[0].term, target->size,
            wl_argument_node(m, call, 0));
    return call->result_address ? result : call->arguments[0];
}
