#include "engine/trace/costs.h"

#include "engine/models/models.h"
#include "engine/trace/usage.h"
#include "facts/record.h"

enum {
    DIVISION_COST = 4,
    /* What lets ptxas keep the reduction of one angle in registers, though not of two. */
    FIRST_ANGLE_WORK = 130,
};

typedef struct {
    const char *name;
    guint cost[2];  /* for float and for double */
    gboolean turns; /* it reduces a large angle in an array */
} MathFunction;

static const MathFunction math_functions[] = {
    {"exp", {12, 40}, FALSE},   {"exp10", {12, 40}, FALSE}, {"expm1", {25, 50}, FALSE},
    {"log", {25, 70}, FALSE},   {"log2", {25, 70}, FALSE},  {"log10", {25, 70}, FALSE},
    {"log1p", {30, 80}, FALSE}, {"pow", {70, 70}, FALSE},   {"tanh", {20, 60}, FALSE},
    {"erf", {25, 70}, FALSE},   {"atan", {30, 50}, FALSE},  {"atan2", {50, 70}, FALSE},
    {"asin", {25, 70}, FALSE},  {"acos", {25, 70}, FALSE},  {"sin", {100, 50}, TRUE},
    {"cos", {100, 50}, TRUE},   {"tan", {100, 60}, TRUE},   {"sincos", {110, 60}, TRUE},
};

void wl_count_access(WlMachine *m, const WlObject *object, gint64 size)
{
    if (object->kind == WL_OBJECT_LOCAL) {
        m->cost += object->type && object->type->kind == WL_TYPE_ARRAY;
    } else if (!object->read_only) {
        const gint64 words = CLAMP(size / 4, 1, 256);
        m->cost += (guint64)(words + 3) / 4;
        /* ptxas weighs memory more than arithmetic. */
        m->observations->extra_work += 2 * (double)words;
    }
}

static const MathFunction *math_function(const char *name)
{
    name += g_str_has_prefix(name, "std::") ? strlen("std::") : 0;
    for (guint i = 0; i < G_N_ELEMENTS(math_functions); i++) {
        const char *known = math_functions[i].name;
        if (*known != *name || !g_str_has_prefix(name, known))
            continue;
        const char *suffix = name + strlen(known);
        if (!*suffix || g_str_equal(suffix, "f"))
            return &math_functions[i];
    }
    return NULL;
}

static gboolean is_literal(const WlMachine *m, const WlNode *node)
{
    if (!node || node->kind == WL_NODE_INTEGER || node->kind == WL_NODE_FLOAT)
        return TRUE;
    return (node->kind == WL_NODE_CONVERT || node->kind == WL_NODE_UNARY ||
            node->kind == WL_NODE_BINARY) &&
           is_literal(m, wl_child(m, node, 0)) && is_literal(m, wl_child(m, node, 1));
}

void wl_count_operation(WlMachine *m, WlOperator op, const WlTerm *right, const WlNode *node)
{
    const gboolean divides =
        (op == WL_OP_DIVIDE || op == WL_OP_REMAINDER) && !wl_is_constant(right);
    m->cost += divides ? DIVISION_COST : 1;
    if (m->observations && divides && wl_is_float(right))
        m->observations->took_slow_path |= !node || !is_literal(m, wl_child(m, node, 1));
}

/* A float's angle is reduced in place. A double's is, by a function that is not inlined. */
static void reduce_angle(WlMachine *m, const WlCall *call, gboolean is_double)
{
    static const WlType words = {.size = 28, .align = 4, .kind = WL_TYPE_RECORD},
                        long_words = {.size = 40, .align = 8, .kind = WL_TYPE_RECORD};
    WlObservations *seen = m->observations;
    if (is_double) {
        wl_observe_scratch(m, call, &long_words, WL_TOUCH_ESCAPES | WL_TOUCH_CALLED);
        return;
    }
    wl_observe_scratch(m, call, &words,
                       WL_TOUCH_INDEXED | (seen->took_slow_path ? WL_TOUCH_NO_SELECTS : 0));
    if (!seen->reduced_angle || seen->reduced_angle == call->node)
        seen->extra_work += FIRST_ANGLE_WORK;
    seen->reduced_angle = seen->reduced_angle ? seen->reduced_angle : call->node;
}

/* Sobol generators pick a direction vector from their state at run time. */
static void observe_generator(WlMachine *m, const WlCall *call)
{
    const WlType *state;
    if (wl_parameter_type(call, 0, &state) && state && call->count > 0 &&
        strstr(wl_routine_string(call->callee, state->name), "Sobol"))
        wl_observe_passed(m, call->arguments[0].term, WL_PASSED_AWAY, call->node, call->callee);
}

void wl_observe_library_call(WlMachine *m, const WlCall *call, const char *name)
{
    const MathFunction *function = math_function(name);
    m->observations->took_slow_path |= strstr(name, "sqrt") && !strstr(name, "rsqrt");
    if (g_str_has_prefix(name, "curand"))
        observe_generator(m, call);
    if (!function || is_literal(m, wl_child(m, call->node, 1))) {
        m->cost++;
        return;
    }
    const WlType *pointee, *type = wl_parameter_type(call, 0, &pointee);
    const gboolean is_double = !type || type->kind != WL_TYPE_FLOAT || type->size == 8;
    m->cost += function->cost[is_double];
    if (function->turns)
        reduce_angle(m, call, is_double);
}

/* printf takes its values in a buffer, each promoted and aligned. */
void wl_observe_print(WlMachine *m, const WlCall *call)
{
    if (!m->observations)
        return;
    WlType *buffer = wl_arena_new(&m->terms->arena, WlType, 1);
    *buffer = (WlType){.kind = WL_TYPE_RECORD, .align = 8};
    for (guint i = 1; i < call->count; i++) {
        const WlNode *argument = wl_child(m, call->node, i + 1);
        const WlType *type = wl_type_of(m, argument);
        const gint64 size = type->size <= 4 && type->kind <= WL_TYPE_INTEGER ? 4 : 8;
        buffer->size = wl_align_up(buffer->size, size) + size;
        wl_observe_passed(m, call->arguments[i].term, WL_PASSED_AWAY, call->node, call->callee);
    }
    wl_observe_scratch(m, call, buffer, WL_TOUCH_ESCAPES);
}
