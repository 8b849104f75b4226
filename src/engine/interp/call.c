/* Calls that are followed. */
#include "engine/models/models.h"
#include "resources/observe.h"

enum {
    MAX_CALL_DEPTH = 12000,
    MAX_RECURSION = 40,
    /* For a host function that launches nothing: enough to compute a size, not to read a file. */
    HELPER_STEPS = 5000,
    LATE_HELPER_STEPS = 400,
    HELPER_OVERRUNS = 2,
    FOLLOWING_STEPS = 400000,
    FULL_LONG_RUNS = 3,
    MOST_HALVINGS = 7,
    LEAST_SIZE = 32, /* smaller constants are mostly flags, kinds and the sizes of types */
};

/* Each level of a call tree that doubles would use them all, so they halve as such runs add up. */
guint64 wl_following_steps(const WlMachine *m)
{
    const guint extra_runs = MAX(m->setting->long_runs, FULL_LONG_RUNS) - FULL_LONG_RUNS;
    return FOLLOWING_STEPS >> MIN(extra_runs, MOST_HALVINGS);
}

static guint times_running(const WlMachine *m, const WlRoutine *routine)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(m->running, routine));
}

static void count_running(WlMachine *m, const WlRoutine *routine, int change)
{
    g_hash_table_insert(m->running, (gpointer)routine,
                        GUINT_TO_POINTER(times_running(m, routine) + change));
}

static void push_frame(WlMachine *m, WlFrame *frame, const WlRoutine *routine)
{
    *frame =
        (WlFrame){.outer = m->frame,
                  .routine = routine,
                  .module = routine->code->module,
                  .locals = wl_arena_new(&m->terms->arena, WlObject *, routine->function->slots),
                  .depth = m->frame ? m->frame->depth + 1 : 0};
    m->frame = frame;
    count_running(m, routine, 1);
}

static void pop_frame(WlMachine *m)
{
    count_running(m, m->frame->routine, -1);
    m->frame = m->frame->outer;
}

static void bind_parameter(WlMachine *m, guint index, WlValue value)
{
    const WlRoutine *routine = m->frame->routine;
    const WlVariable *parameter = wl_routine_parameter(routine, index);
    WlObject *object = wl_begin_local(m, parameter);
    if (wl_is_aggregate(object->type)) {
        wl_copy(m, object->address, value.term, object->size, NULL);
        return;
    }
    if (wl_is_float(value.term) != (object->type->kind == WL_TYPE_FLOAT))
        value = wl_unknown(m, object->type, WL_ROLE_LOST, NULL);
    const gboolean is_this =
        index == 0 && wl_routine_is(routine, WL_FUNCTION_METHOD | WL_FUNCTION_LAMBDA);
    if (!m->observations && !is_this && !wl_routine_is(routine, WL_FUNCTION_SYSTEM))
        value.origin =
            wl_origin_new(m->terms, (WlOrigin){.kind = WL_ORIGIN_ARGUMENT,
                                               .term = value.term,
                                               .sources = {value.origin},
                                               .name = wl_routine_string(routine, parameter->name),
                                               .context = m->frame->context});
    wl_store(m, object->address, object->type, value, NULL);
}

static WlValue run_body(WlMachine *m)
{
    wl_execute(m, wl_module_node(m->frame->module, m->frame->routine->function->body));
    wl_land(m, &m->frame->jumps.returns, 0);
    const WlValue result = m->state.result;
    m->state.result = (WlValue){0};
    return result;
}

static WlValue follow(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    const WlSurroundings outside = m->around;
    const guint scope = m->scope->len;
    WlContext *context = wl_arena_new(&m->terms->arena, WlContext, 1);
    *context = (WlContext){m->frame->context, m->frame->routine, callee, call->node};
    WlFrame frame;
    push_frame(m, &frame, callee);
    frame.context = context;
    frame.entry_path = m->state.path;
    frame.result_address = call->result_address;
    if (!wl_routine_is(callee, WL_FUNCTION_LAMBDA))
        m->around.stream = NULL;

    for (guint i = 0; i < callee->function->parameters.count && m->state.path; i++) {
        const WlType *type = wl_module_type(frame.module, wl_routine_parameter(callee, i)->type);
        bind_parameter(
            m, i, i < call->count ? call->arguments[i] : wl_unknown(m, type, WL_ROLE_INPUT, NULL));
    }
    const WlValue result = run_body(m);
    wl_leave_scope(m, scope);
    pop_frame(m);
    const gboolean device_per_thread = m->around.device_per_thread;
    m->around = outside;
    m->around.device_per_thread = device_per_thread;

    if (wl_routine_is(callee, WL_FUNCTION_DAMAGED) && m->state.path)
        return wl_call_unseen(m, call);
    if (call->result_address)
        return wl_plain(call->result_address);
    return result.term ? result : wl_unknown(m, call->result_type, WL_ROLE_LOST, NULL);
}

static WlValue try_helper(WlMachine *m, const WlCall *call)
{
    GHashTable *overruns = m->setting->overruns;
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(overruns, call->callee));
    const gboolean late = m->steps > FOLLOWING_STEPS || count >= HELPER_OVERRUNS;
    const WlCheckpoint start = wl_checkpoint(m);
    const guint64 limit = wl_limit_steps(m, late ? LATE_HELPER_STEPS : HELPER_STEPS);
    const WlValue result = follow(m, call);
    if (wl_restore_steps(m, limit) || m->exhausted)
        return result;
    /* It was handed a function that launches, so it is no mere helper. */
    const gboolean launched = m->launches->len > start.launches;
    wl_roll_back(m, &start);
    if (launched && m->steps <= FOLLOWING_STEPS)
        return follow(m, call);
    g_hash_table_insert(overruns, (gpointer)call->callee, GUINT_TO_POINTER(count + 1));
    return wl_call_unseen(m, call);
}

/* Another unit's launches are its own affair, unless it is handed a kernel. */
static gboolean only_launches_its_own(const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    if (callee->code->own || (callee->effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OWN_LAUNCH |
                                                 WL_EFFECT_OPTS_IN)) != WL_EFFECT_LAUNCHES)
        return FALSE;
    for (guint i = 0; i < call->count; i++)
        if (call->arguments[i].term->roles & WL_ROLE_FUNCTION)
            return FALSE;
    return TRUE;
}

/* The callee gets a run of its own, which knows nothing of the numbers that it is given here. */
static WlValue drop_call(WlMachine *m, const WlCall *call)
{
    for (guint i = 0; i < call->count && call->callee->effects & WL_EFFECT_LAUNCHES; i++) {
        const WlInterval range = wl_range_of(m, call->arguments[i].term);
        if (!m->dropped_call.node && !m->observations && wl_is_point(range) &&
            range.min >= LEAST_SIZE)
            m->dropped_call = wl_site(m, call->node);
    }
    return wl_call_unseen(m, call);
}

static WlValue call_routine(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    if (callee && callee->model) {
        const WlValue result = callee->model->run(m, call, callee->model->variant);
        if (result.term)
            return result;
    }
    if (!callee || !callee->function->body)
        return wl_call_unseen(m, call);
    if (m->frame->depth >= MAX_CALL_DEPTH)
        return drop_call(m, call);

    const guint running = times_running(m, callee);
    if (m->observations) {
        wl_observe_followed(m, call, running > 0);
        return running ? wl_call_unseen(m, call) : follow(m, call);
    }
    if (only_launches_its_own(call))
        return wl_call_unseen(m, call);
    if (!(callee->effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN)))
        return running < MAX_RECURSION ? try_helper(m, call) : wl_call_unseen(m, call);
    /* Recursion goes on for as long as constants steer it. */
    if (running >= (m->frame->entry_path == m->state.path ? MAX_RECURSION : 2) ||
        (m->following != WL_FOLLOW_ALL && callee->effects & WL_EFFECT_LAUNCHES))
        return wl_call_unseen(m, call);
    if (m->steps > wl_following_steps(m))
        return drop_call(m, call);
    g_hash_table_add(m->setting->entered, (gpointer)callee);
    return follow(m, call);
}

/* Not a check, a message or an exit: those take no data. */
static gboolean does_work(const WlCall *call)
{
    guint data = 0;
    for (guint i = 0; call->callee && i < call->callee->function->parameters.count; i++) {
        const WlType *pointee, *type = wl_parameter_type(call, i, &pointee);
        data += pointee && !(type->flags & WL_TYPE_REFERENCE) && pointee->size != 1;
    }
    return data > 0 && !wl_routine_is(call->callee, WL_FUNCTION_SYSTEM | WL_FUNCTION_METHOD |
                                                        WL_FUNCTION_NORETURN);
}

WlValue wl_call(WlMachine *m, const WlCall *call)
{
    if (!m->state.path)
        return wl_number(m, 0);
    if (m->attributes->len > 0 && does_work(call))
        wl_note_fallback(m, NULL);
    if (call->callee && wl_routine_is(call->callee, WL_FUNCTION_NORETURN)) {
        wl_abort(m);
        return wl_number(m, 0);
    }
    return call_routine(m, call);
}

static WlValue call_through(WlMachine *m, WlCall call, WlTerm *pointer)
{
    if (pointer->kind != WL_TERM_SELECT || !(pointer->roles & WL_ROLE_FUNCTION) || !wl_step(m)) {
        call.callee = pointer->kind == WL_TERM_SYMBOL && pointer->roles & WL_ROLE_FUNCTION
                          ? pointer->data
                          : NULL;
        return wl_call(m, &call);
    }
    const WlState otherwise = wl_fork(m, pointer->operands[0]);
    const WlValue first = call_through(m, call, pointer->operands[1]);
    const WlState then = wl_switch_to(m, otherwise);
    const WlValue second = call_through(m, call, pointer->operands[2]);
    return wl_value_select(m->terms, wl_join(m, then), first, second, FALSE);
}

/* The method of the class that the object was made as; NULL if that is not known. */
static const WlRoutine *overrider_for(const WlCall *call)
{
    const WlObject *object = call->arguments[0].term->object;
    const GPtrArray *overriders = call->callee->overriders;
    for (guint i = 0; overriders && object && object->type && i < overriders->len; i++) {
        const WlRoutine *overrider = overriders->pdata[i];
        const WlType *class;
        wl_parameter_type(&(WlCall){.callee = overrider}, 0, &class);
        if (class && object->module == overrider->code->module &&
            class->name == object->type->name &&
            overrider->function->parameters.count == call->count)
            return overrider;
    }
    return NULL;
}

WlValue wl_evaluate_call(WlMachine *m, const WlNode *node, WlTerm *address)
{
    const gboolean constructs = node->kind == WL_NODE_CONSTRUCT;
    WlCall call = {.callee = wl_code_callee(m->frame->routine->code, wl_child(m, node, 0)),
                   .node = node,
                   .count = MAX(node->children.count, 1) - !constructs,
                   .result_type = wl_type_of(m, node)};
    const WlRoutine *named = call.callee;
    WlTerm *pointer = call.callee ? NULL : wl_evaluate(m, wl_child(m, node, 0)).term;
    if (constructs || wl_is_aggregate(call.result_type))
        call.result_address = address ? address : wl_temporary(m, call.result_type)->address;

    call.arguments = wl_arena_new(&m->terms->arena, WlValue, call.count);
    if (constructs)
        call.arguments[0] = wl_plain(call.result_address);
    for (guint i = constructs; i < call.count; i++)
        call.arguments[i] = wl_evaluate(m, wl_child(m, node, i + !constructs));
    if (node->flags & WL_NODE_VIRTUAL && call.callee && call.count > 0 &&
        !(call.callee = overrider_for(&call)))
        return wl_call_unseen(m, &(WlCall){named, node, call.arguments, call.count,
                                           call.result_type, call.result_address});
    return pointer ? call_through(m, call, pointer) : wl_call(m, &call);
}

void wl_run_routine(WlMachine *m, const WlRoutine *routine)
{
    WlFrame frame;
    push_frame(m, &frame, routine);
    for (guint i = 0; i < routine->function->parameters.count; i++) {
        const WlVariable *parameter = wl_routine_parameter(routine, i);
        WlObject *object = wl_begin_local(m, parameter);
        const char *name = wl_routine_string(routine, parameter->name);
        if (m->observations)
            wl_observe_parameter(m, object, i);
        else if (wl_is_aggregate(object->type))
            wl_forget(m, object->address, WL_SIZE_UNKNOWN, WL_ROLE_INPUT);
        else
            wl_store(m, object->address, object->type,
                     wl_unknown(m, object->type, WL_ROLE_INPUT, name), NULL);
    }
    run_body(m);
    pop_frame(m);
}

void wl_run_initialiser(WlMachine *m, WlCode *code, WlVariableId id)
{
    WlFrame frame;
    push_frame(m, &frame, &code->routines[0]);
    wl_evaluate(m, wl_module_node(code->module, wl_module_variable(code->module, id)->initialiser));
    pop_frame(m);
}
