/* Calls that are followed. */
#include "engine/interp/idle.h"
#include "engine/models/models.h"
#include "engine/trace/usage.h"

enum {
    MAX_CALL_DEPTH = 12000,
    MAX_RECURSION = 40,
    /* For a host function that launches nothing: enough to compute a size, not to read a file. */
    HELPER_STEPS = 5000,
    MAKER_STEPS = 20000, /* for one that makes a record, which is often the configuration */
    LATE_HELPER_STEPS = 400,
    HELPER_OVERRUNS = 2,
    FOLLOWING_STEPS = 400000,
    FULL_LONG_RUNS = 3,
    /* The part of those steps after which another unit's helpers get few. */
    LATE_ELSEWHERE = 8,
    MOST_HALVINGS = 7,
    MOST_GIVEN_SCALARS = 4, /* of one argument */
};

/* Each level of a call tree that doubles would use them all, so they halve as such runs add up. */
guint64 wl_following_steps(const WlMachine *m)
{
    const guint extra_runs = MAX(m->setting->long_runs, FULL_LONG_RUNS) - FULL_LONG_RUNS;
    return FOLLOWING_STEPS >> MIN(extra_runs + m->setting->first_halvings, MOST_HALVINGS);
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
    if (!m->trace && !is_this && !wl_routine_is(routine, WL_FUNCTION_SYSTEM))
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

static guint add_given(WlMachine *m, WlValue argument, WlValue *given)
{
    const WlObject *object = argument.term->object;
    guint cell_count = 0, count = 0;
    const WlCell *cells = object ? wl_memory_cells(m->state.memory, object, &cell_count) : NULL;
    given[count++] = argument;
    for (guint i = 0; i < cell_count && count <= MOST_GIVEN_SCALARS; i++)
        if (cells[i].value.term)
            given[count++] = cells[i].value;
    return count;
}

const WlContext *wl_begin_call(WlMachine *m, const WlCall *call)
{
    WlContext *context = wl_arena_new(&m->terms->arena, WlContext, 1);
    *context = (WlContext){m->frame->context, m->frame->routine, call->callee, call->node, NULL, 0};
    m->terms->birth = context;
    if (m->trace)
        return context;
    WlValue given[64];
    for (guint i = 0;
         i < call->count && context->given_count + MOST_GIVEN_SCALARS < G_N_ELEMENTS(given); i++)
        context->given_count += add_given(m, call->arguments[i], given + context->given_count);
    context->given = memcpy(wl_arena_new(&m->terms->arena, WlValue, context->given_count), given,
                            sizeof *given * context->given_count);
    return context;
}

/* The exceptions that leave the frame go on in its caller. */
static void pass_on_throws(WlMachine *m, const WlJump *thrown)
{
    const WlState goes_on = m->state;
    for (; thrown; thrown = thrown->older) {
        wl_switch_to(m, thrown->state);
        wl_jump(m, &m->frame->jumps.throws, thrown->label);
    }
    wl_switch_to(m, goes_on);
}

static WlValue follow(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    const WlSurroundings outside = m->around;
    const guint scope = m->scope->len;
    const WlContext *context = wl_begin_call(m, call);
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
            m, i,
            i < call->count
                ? call->arguments[i]
                : wl_unknown(m, type, m->observations ? WL_ROLE_INPUT : WL_ROLE_LOST, NULL));
    }
    const WlValue result = run_body(m);
    wl_leave_scope(m, scope);
    pop_frame(m);
    m->terms->birth = m->frame->context;
    pass_on_throws(m, frame.jumps.throws);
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
    const guint64 early_steps =
        wl_following_steps(m) / (m->frame->routine->code->own ? 1 : LATE_ELSEWHERE);
    const gboolean late = m->steps > early_steps || count >= HELPER_OVERRUNS;
    const WlCheckpoint start = wl_checkpoint(m);
    const guint64 limit = wl_limit_steps(m, late                   ? LATE_HELPER_STEPS
                                            : call->result_address ? MAKER_STEPS
                                                                   : HELPER_STEPS);
    const WlValue result = follow(m, call);
    if (wl_restore_steps(m, limit) || m->exhausted)
        return result;
    /* Some object of its arguments held a function that launches, so it is no mere helper. */
    const gboolean launched = m->launches->len > start.launches;
    wl_roll_back(m, &start);
    if (launched && m->steps <= FOLLOWING_STEPS)
        return follow(m, call);
    g_hash_table_insert(overruns, (gpointer)call->callee, GUINT_TO_POINTER(count + 1));
    return wl_call_cut_short(m, call);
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

/* A timing wrapper, for one, launches only through the function that it is handed. */
static gboolean may_launch_or_opt_in(WlMachine *m, const WlCall *call)
{
    guint effects = call->callee->effects;
    for (guint i = 0; i < call->count; i++) {
        const WlRoutine *handed = wl_callable(m, call->arguments[i]);
        effects |= handed && !wl_routine_is(handed, WL_FUNCTION_KERNEL) ? handed->effects : 0;
    }
    return (effects & (WL_EFFECT_LAUNCHES | WL_EFFECT_OPTS_IN)) != 0;
}

static WlValue call_routine(WlMachine *m, const WlCall *call)
{
    const WlRoutine *callee = call->callee;
    if (callee && callee->model) {
        const WlValue result = callee->model->run(m, call, callee->model->variant);
        if (result.term)
            return result;
    }
    if (wl_call_is_idle(call))
        return wl_plain(call->result_address);
    if (!callee || !callee->function->body)
        return wl_call_unseen(m, call);
    if (m->frame->depth >= MAX_CALL_DEPTH)
        return wl_call_cut_short(m, call);

    const guint running = times_running(m, callee);
    if (m->trace) {
        wl_observe_followed(m, call, running > 0);
        return running ? wl_call_unseen(m, call) : follow(m, call);
    }
    if (only_launches_its_own(call))
        return wl_call_unseen(m, call);
    if (!may_launch_or_opt_in(m, call))
        return running < MAX_RECURSION ? try_helper(m, call) : wl_call_cut_short(m, call);
    /* Recursion goes on for as long as constants steer it. */
    if (running >= (m->frame->entry_path == m->state.path ? MAX_RECURSION : 2) ||
        (m->following != WL_FOLLOW_ALL && callee->effects & WL_EFFECT_LAUNCHES))
        return wl_call_unseen(m, call);
    if (m->steps > wl_following_steps(m))
        return wl_call_cut_short(m, call);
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

static const WlRoutine *overrider_in(const WlCall *call, const WlModule *module,
                                     const WlType *class)
{
    const GPtrArray *overriders = call->callee->overriders;
    for (guint i = 0; i < overriders->len; i++) {
        const WlRoutine *overrider = overriders->pdata[i];
        const WlType *owner;
        wl_parameter_type(&(WlCall){.callee = overrider}, 0, &owner);
        if (owner && module == overrider->code->module && owner->name == class->name &&
            overrider->function->parameters.count == call->count)
            return overrider;
    }
    /* A class that does not override it has the method of its first base. */
    const WlField *base =
        class->fields.count ? wl_span_row(module->fields, class->fields, 0) : NULL;
    return base && !base->name && base->offset == 0
               ? overrider_in(call, module, wl_module_type(module, base->type))
               : NULL;
}

/* The method of the class that the object was made as; NULL if that is not known. */
static const WlRoutine *overrider_for(const WlCall *call)
{
    const WlObject *object = call->arguments[0].term->object;
    const WlRoutine *found = object && object->type && call->callee->overriders
                                 ? overrider_in(call, object->module, object->type)
                                 : NULL;
    return found && found->function->body ? found : NULL;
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

void wl_run_routine(WlMachine *m, const WlRoutine *routine, guint32 roles)
{
    m->entry = routine;
    m->starts_in_main = g_str_equal(wl_routine_string(routine, routine->function->name), "main");
    roles |= m->starts_in_main ? WL_ROLE_COMMAND_LINE : 0;
    WlFrame frame;
    push_frame(m, &frame, routine);
    for (guint i = 0; i < routine->function->parameters.count; i++) {
        const WlVariable *parameter = wl_routine_parameter(routine, i);
        WlObject *object = wl_begin_local(m, parameter);
        const char *name = wl_routine_string(routine, parameter->name);
        if (m->observations)
            wl_observe_parameter(m, object, i);
        else if (m->trace)
            m->bind_parameter(m->binding, object, i);
        else if (wl_is_aggregate(object->type))
            wl_forget(m, object->address, WL_SIZE_UNKNOWN, roles);
        else
            wl_store(m, object->address, object->type, wl_unknown(m, object->type, roles, name),
                     NULL);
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
