/* The C and C++ libraries, and OpenMP's. */
#include "engine/models/models.h"
#include "engine/terms/real.h"
#include "engine/trace/usage.h"

#include <math.h>

static const WlValue declined;

static gboolean takes_scalars(const WlCall *call, guint count)
{
    for (guint i = 0; i < call->count; i++) {
        const WlType *pointee, *type = wl_parameter_type(call, i, &pointee);
        type = type && type->flags & WL_TYPE_REFERENCE ? pointee : type;
        if (!type || (type->kind != WL_TYPE_INTEGER && type->kind != WL_TYPE_FLOAT))
            return FALSE;
    }
    return call->count == count;
}

/* Converted to the type of the result, as the mixed overloads of `min` do. */
static WlValue operand(WlMachine *m, const WlCall *call, guint index)
{
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    const WlValue value = wl_argument(m, call, index);
    return pointee || call->result_type->kind == WL_TYPE_POINTER
               ? value
               : wl_convert(m, value, type, call->result_type);
}

static WlValue extreme_of_list(WlMachine *m, const WlCall *call, WlTermKind kind)
{
    enum {
        LONGEST = 16
    };
    WlTerm *list = call->arguments[0].term;
    const WlValue first = wl_load(m, list, &wl_pointer_type, NULL);
    const WlTerm *count =
        wl_load(m, wl_affine(m->terms, list, 1, sizeof(gpointer)), &wl_size_type, NULL).term;
    if (!wl_is_constant(count) || count->range.min > LONGEST ||
        call->result_type->kind != WL_TYPE_INTEGER)
        return declined;
    WlValue result = declined;
    for (WlWide i = 0; i < count->range.min; i++) {
        const WlValue item =
            wl_load(m, wl_affine(m->terms, first.term, 1, i * call->result_type->size),
                    call->result_type, NULL);
        result = i ? wl_extreme(m, kind, result, item) : item;
    }
    return result;
}

static WlValue extreme(WlMachine *m, const WlCall *call, int kind)
{
    if (call->count == 1)
        return extreme_of_list(m, call, kind);
    if (!takes_scalars(call, 2))
        return declined;
    const WlValue first = operand(m, call, 0);
    return wl_result(m, call, wl_extreme(m, kind, first, operand(m, call, 1)));
}

static WlValue clamp(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!takes_scalars(call, 3))
        return declined;
    const WlValue value = wl_argument(m, call, 0);
    const WlValue raised = wl_extreme(m, WL_TERM_MAX, value, wl_argument(m, call, 1));
    return wl_result(m, call, wl_extreme(m, WL_TERM_MIN, raised, wl_argument(m, call, 2)));
}

static WlValue absolute(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!takes_scalars(call, 1) || wl_is_float(call->arguments[0].term))
        return declined;
    WlValue value = call->arguments[0];
    WlTerm *larger =
        wl_operate(m->terms, WL_TERM_MAX, value.term, wl_affine(m->terms, value.term, -1, 0));
    value.term = wl_operate(m->terms, WL_TERM_MAX, larger, wl_constant(m->terms, 0));
    return value;
}

static WlValue round_real(WlMachine *m, const WlCall *call, int up)
{
    if (!takes_scalars(call, 1))
        return declined;
    WlValue value = operand(m, call, 0);
    value.term = wl_is_float(value.term) ? wl_real_round(m->terms, value.term, up) : value.term;
    return value;
}

enum {
    SQUARE_ROOT,
    POWER,
    LOGARITHM_2,
    LOGARITHM,
    POWER_OF_2,
    ROUND
};

static WlValue fold_real(WlMachine *m, const WlCall *call, int function)
{
    double x[2] = {0};
    if (!takes_scalars(call, function == POWER ? 2 : 1) || call->result_type->kind != WL_TYPE_FLOAT)
        return declined;
    for (guint i = 0; i < call->count; i++) {
        const WlTerm *term = operand(m, call, i).term;
        if (term->kind != WL_TERM_REAL)
            return declined;
        x[i] = wl_real_value(term);
    }
    const double results[] = {
        [SQUARE_ROOT] = sqrt(x[0]), [POWER] = pow(x[0], x[1]), [LOGARITHM_2] = log2(x[0]),
        [LOGARITHM] = log(x[0]),    [POWER_OF_2] = exp2(x[0]), [ROUND] = round(x[0])};
    return (WlValue){
        wl_real_fit(m->terms, wl_real(m->terms, results[function]), call->result_type->size),
        call->arguments[0].origin};
}

static WlValue leading_zeros(WlMachine *m, const WlCall *call, int bits)
{
    if (!takes_scalars(call, 1))
        return declined;
    const WlInterval range = wl_range_of(m, call->arguments[0].term);
    if (range.min <= 0 || range.max > G_MAXUINT64)
        return wl_plain(wl_symbol(m->terms, WL_ROLE_LOST, (WlInterval){0, bits}, NULL));
    const WlInterval zeros = {bits - (int)g_bit_storage((gulong)range.max),
                              bits - (int)g_bit_storage((gulong)range.min)};
    return (WlValue){wl_symbol(m->terms, WL_ROLE_LOST, zeros, NULL), call->arguments[0].origin};
}

enum {
    BIT_CEIL,
    BIT_FLOOR,
    BIT_WIDTH
};

/* A chain of choices, so that a bounded argument gives a bounded result. */
static WlValue power_of_two(WlMachine *m, const WlCall *call, int which)
{
    if (!takes_scalars(call, 1))
        return declined;
    WlValue value = call->arguments[0];
    const WlInterval range = wl_range_of(m, value.term);
    WlTerm *result = NULL;
    for (int bit = (int)g_bit_storage((gulong)CLAMP(range.max, 0, G_MAXINT64)); bit >= 0; bit--) {
        const WlWide power = (WlWide)1 << bit;
        WlTerm *answer = wl_constant(m->terms, which == BIT_CEIL    ? power
                                               : which == BIT_FLOOR ? power / 2
                                                                    : bit);
        WlTerm *fits =
            wl_at_least(m->terms, wl_constant(m->terms, power - (which != BIT_CEIL)), value.term);
        result = result ? wl_select(m->terms, fits, answer, result, !wl_is_constant(fits)) : answer;
    }
    value.term = result;
    return value;
}

static WlValue divide_up(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!takes_scalars(call, 2) || call->result_type->kind != WL_TYPE_INTEGER)
        return declined;
    const WlType *type = call->result_type;
    const WlValue dividend = wl_argument(m, call, 0), divisor = wl_argument(m, call, 1);
    const WlValue padding = wl_binary(m, WL_OP_SUBTRACT, type, divisor, wl_number(m, 1), NULL);
    return wl_binary(m, WL_OP_DIVIDE, type, wl_binary(m, WL_OP_ADD, type, dividend, padding, NULL),
                     divisor, NULL);
}

static WlValue multiply(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!takes_scalars(call, 2))
        return declined;
    return wl_binary(m, WL_OP_MULTIPLY, call->result_type, call->arguments[0], call->arguments[1],
                     call->node);
}

static WlValue multiply_high(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!takes_scalars(call, 2) || m->observations)
        return declined;
    WlTerm *product = wl_multiply(m->terms, call->arguments[0].term, call->arguments[1].term);
    return wl_plain(wl_operate(m->terms, WL_TERM_SHIFT_RIGHT, product, wl_constant(m->terms, 32)));
}

static WlValue first_set_bit(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (!takes_scalars(call, 1) || !wl_is_constant(call->arguments[0].term))
        return declined;
    return wl_number(m, __builtin_ffs((int)call->arguments[0].term->range.min));
}

static WlValue pass_through(G_GNUC_UNUSED WlMachine *m, const WlCall *call, int count)
{
    return call->count == (guint)count && !call->result_address ? call->arguments[0] : declined;
}

static WlValue assume(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count == 1 && !wl_is_float(call->arguments[0].term))
        wl_fork(m, wl_truth(m->terms, call->arguments[0].term));
    return wl_number(m, 0);
}

static WlValue stop(WlMachine *m, G_GNUC_UNUSED const WlCall *call, G_GNUC_UNUSED int variant)
{
    wl_abort(m);
    return wl_number(m, 0);
}

static WlValue swap(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    const WlType *type;
    if (call->count != 2 || !wl_parameter_type(call, 0, &type) || !type || type->size <= 0)
        return declined;
    const WlObject *spare = wl_temporary(m, type);
    wl_copy(m, spare->address, call->arguments[0].term, type->size, call->node);
    wl_copy(m, call->arguments[0].term, call->arguments[1].term, type->size, call->node);
    wl_copy(m, call->arguments[1].term, spare->address, type->size, call->node);
    return wl_number(m, 0);
}

enum {
    COPY,
    FILL
};

static WlValue write_bytes(WlMachine *m, const WlCall *call, int how)
{
    if (call->count != 3)
        return declined;
    WlTerm *to = call->arguments[0].term, *source = call->arguments[1].term,
           *size = call->arguments[2].term;
    if (!wl_is_constant(size) || size->range.min > G_MAXINT32 ||
        (how == FILL && !wl_equals(source, 0))) {
        if (!wl_is_constant(size))
            wl_observe_passed(m, wl_add(m->terms, to, how == COPY ? source : size), WL_PASSED_AWAY,
                              call->node, call->callee);
        return declined;
    }
    if (how == COPY)
        wl_copy(m, to, source, (gint64)size->range.min, call->node);
    else
        wl_zero(m, to, (gint64)size->range.min, call->node);
    return call->arguments[0];
}

/* Variadic, but it writes through none of its arguments. */
static WlValue print(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    wl_observe_print(m, call);
    return wl_unknown(m, call->result_type, WL_ROLE_STATUS, NULL);
}

/* An access like any other, of a value that other threads change. */
static WlValue atomic(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count == 0 || call->result_type->size <= 0 || wl_is_aggregate(call->result_type))
        return declined;
    WlTerm *address = call->arguments[0].term;
    const guint32 roles = m->observations ? WL_ROLE_INPUT : WL_ROLE_LOST;
    if (m->trace)
        m->trace->atomic_operand = call->arguments[call->count - 1].term;
    wl_load(m, address, call->result_type, call->node);
    wl_store(m, address, call->result_type, wl_unknown(m, call->result_type, roles, NULL),
             call->node);
    if (m->trace)
        m->trace->atomic_operand = NULL;
    return wl_unknown(m, call->result_type, roles, NULL);
}

static WlValue host_thread(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                           G_GNUC_UNUSED int variant)
{
    return wl_plain(wl_symbol_of(m->terms, NULL, NULL, -1, WL_ROLE_HOST_THREAD,
                                 (WlInterval){0, G_MAXINT32 - 1}, NULL));
}

static WlValue construct_dim3(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count != 4)
        return declined;
    for (guint axis = 0; axis < 3; axis++) {
        WlValue value = call->arguments[1 + axis];
        if (axis == 0 && wl_dim3_comma(m->frame->routine->code, call->node))
            value.origin = wl_origin_mark(m->terms, value.origin, WL_FROM_COMMA);
        wl_store(m, wl_affine(m->terms, call->arguments[0].term, 1, 4 * axis), &wl_unsigned_type,
                 value, NULL);
    }
    return call->arguments[0];
}

const WlNode *wl_dim3_comma(const WlCode *code, const WlNode *construction)
{
    const WlModule *module = code->module;
    const WlNode *first = wl_module_child(module, construction, 1);
    while (first && first->kind == WL_NODE_CONVERT)
        first = wl_module_child(module, first, 0);
    if (construction->kind != WL_NODE_CONSTRUCT || !first || first->kind != WL_NODE_COMMA)
        return NULL;
    const WlRoutine *callee = wl_code_callee(code, wl_module_child(module, construction, 0));
    const WlNode *left = wl_module_child(module, first, 0);
    const WlTypeKind kind = wl_module_type(module, left ? left->type : 0)->kind;
    const gboolean for_its_effect =
        kind == WL_TYPE_VOID || left->kind == WL_NODE_STORE || left->kind == WL_NODE_UPDATE;
    return callee && callee->model && callee->model->run == construct_dim3 && !for_its_effect
               ? first
               : NULL;
}

// clang-format off
const WlModel wl_standard_models[] = {
    {"min", extreme, WL_TERM_MIN, 0}, {"umin", extreme, WL_TERM_MIN, 0}, {"llmin", extreme, WL_TERM_MIN, 0},
    {"fmin", extreme, WL_TERM_MIN, 0}, {"fminf", extreme, WL_TERM_MIN, 0},
    {"max", extreme, WL_TERM_MAX, 0}, {"umax", extreme, WL_TERM_MAX, 0}, {"llmax", extreme, WL_TERM_MAX, 0},
    {"fmax", extreme, WL_TERM_MAX, 0}, {"fmaxf", extreme, WL_TERM_MAX, 0},
    {"clamp", clamp, 0, 0}, {"abs", absolute, 0, 0}, {"labs", absolute, 0, 0},
    {"ceil", round_real, TRUE, 0}, {"ceilf", round_real, TRUE, 0},
    {"floor", round_real, FALSE, 0}, {"floorf", round_real, FALSE, 0},
    {"sqrt", fold_real, SQUARE_ROOT, 0}, {"sqrtf", fold_real, SQUARE_ROOT, 0},
    {"pow", fold_real, POWER, 0}, {"powf", fold_real, POWER, 0},
    {"log2", fold_real, LOGARITHM_2, 0}, {"log2f", fold_real, LOGARITHM_2, 0},
    {"log", fold_real, LOGARITHM, 0}, {"logf", fold_real, LOGARITHM, 0},
    {"exp2", fold_real, POWER_OF_2, 0}, {"exp2f", fold_real, POWER_OF_2, 0},
    {"__builtin_clz", leading_zeros, 32, 0}, {"__clz", leading_zeros, 32, 0},
    {"__builtin_clzl", leading_zeros, 64, 0}, {"__builtin_clzll", leading_zeros, 64, 0},
    {"round", fold_real, ROUND, 0}, {"roundf", fold_real, ROUND, 0},
    {"bit_ceil", power_of_two, BIT_CEIL, 0}, {"bit_floor", power_of_two, BIT_FLOOR, 0},
    {"bit_width", power_of_two, BIT_WIDTH, 0},
    {"ceil_div", divide_up, 0, 0}, {"at::ceil_div", divide_up, 0, 0},
    {"__umulhi", multiply_high, 0, 0}, {"__ffs", first_set_bit, 0, 0},
    {"__mul24", multiply, 0, 0}, {"__umul24", multiply, 0, 0},
    {"move", pass_through, 1, 0}, {"forward", pass_through, 1, 0}, {"addressof", pass_through, 1, 0},
    {"__builtin_expect", pass_through, 2, 0}, {"__builtin_assume_aligned", pass_through, 2, 0},
    {"__builtin_assume", assume, 0, 0},
    {"__assert_fail", stop, 0, 0}, {"__trap", stop, 0, 0}, {"__builtin_trap", stop, 0, 0},
    {"__builtin_unreachable", stop, 0, 0}, {"abort", stop, 0, 0}, {"exit", stop, 0, 0},
    {"swap", swap, 0, 0},
    {"memcpy", write_bytes, COPY, 0}, {"__builtin_memcpy", write_bytes, COPY, 0},
    {"memset", write_bytes, FILL, 0}, {"__builtin_memset", write_bytes, FILL, 0},
    {"printf", print, 0, 0}, {"fprintf", print, 0, 0},
    {"atomicAdd", atomic, 0, 0}, {"atomicSub", atomic, 0, 0}, {"atomicMin", atomic, 0, 0},
    {"atomicMax", atomic, 0, 0}, {"atomicInc", atomic, 0, 0}, {"atomicDec", atomic, 0, 0},
    {"atomicAnd", atomic, 0, 0}, {"atomicOr", atomic, 0, 0}, {"atomicXor", atomic, 0, 0},
    {"atomicExch", atomic, 0, 0}, {"atomicCAS", atomic, 0, 0}, {"atomicAdd_block", atomic, 0, 0},
    {"omp_get_thread_num", host_thread, 0, 0},
    {"dim3::dim3", construct_dim3, 0, 0},
    {0},
};
// clang-format on
