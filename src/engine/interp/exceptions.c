/* Exceptions, and the destructors that run on the way out of a block. */
#include "engine/interp/machine.h"

/* Later calls of one `try` would add states, but seldom other values. */
enum {
    MOST_THROW_POINTS = 12
};

static WlString label_of(const WlMachine *m, WlTypeId id)
{
    const WlModule *module = m->frame->module;
    const WlType *type = wl_module_type(module, id);
    type = type->flags & WL_TYPE_REFERENCE ? wl_module_type(module, type->element) : type;
    return type->name ? g_str_hash(wl_module_string(module, type->name)) : 0;
}

void wl_throw(WlMachine *m, const WlNode *node)
{
    if (m->try_depth == 0 || m->following == WL_FOLLOW_BLINDLY)
        wl_abort(m);
    else
        wl_jump(m, &m->frame->jumps.throws, label_of(m, node->value));
}

static WlTerm *free_choice(WlMachine *m)
{
    return wl_symbol(m->terms, WL_ROLE_STATUS, (WlInterval){0, 1}, NULL);
}

void wl_may_throw(WlMachine *m)
{
    if (m->try_depth == 0 || m->probing || !m->state.path || m->throw_points++ >= MOST_THROW_POINTS)
        return;
    const WlState goes_on = wl_fork(m, free_choice(m));
    wl_jump(m, &m->frame->jumps.throws, 0);
    wl_switch_to(m, goes_on);
}

/* The condition that `handler` takes an exception with this label. */
static WlTerm *catches(WlMachine *m, const WlNode *handler, WlString thrown)
{
    const WlNode *first = handler;
    while (first && first->kind == WL_NODE_BLOCK)
        first = wl_child(m, first, 0);
    const WlNode *value = first && first->kind == WL_NODE_DECLARE ? wl_child(m, first, 0) : NULL;
    if (!value || value->kind != WL_NODE_UNKNOWN ||
        (thrown && label_of(m, first->type) == thrown) ||
        label_of(m, first->type) == g_str_hash("std::exception"))
        return wl_constant(m->terms, 1);
    /* The bases of library classes are not known, so neither is the answer. */
    static const WlNode unknown = {.kind = WL_NODE_UNKNOWN};
    const WlType *type = wl_type_of(m, first);
    const gboolean takes_class = type->flags & WL_TYPE_REFERENCE || type->kind == WL_TYPE_RECORD;
    return thrown || !takes_class ? wl_evaluate(m, &unknown).term : free_choice(m);
}

/* Makes the states that `handler` catches current, and gives the list of the others. */
static WlJump *enter_handler(WlMachine *m, const WlNode *handler, const WlJump *thrown)
{
    WlJump *caught = NULL, *uncaught = NULL;
    for (; thrown; thrown = thrown->older) {
        wl_switch_to(m, thrown->state);
        const WlState passes = wl_fork(m, wl_truth(m->terms, catches(m, handler, thrown->label)));
        wl_jump(m, &caught, 0);
        wl_switch_to(m, passes);
        wl_jump(m, &uncaught, thrown->label);
    }
    wl_land(m, &caught, 0);
    return uncaught;
}

void wl_execute_try(WlMachine *m, const WlNode *node)
{
    WlJumps *jumps = &m->frame->jumps;
    WlJump *outer = g_steal_pointer(&jumps->throws), *finished = NULL;
    const guint first_attribute = m->attributes->len, outer_points = m->throw_points;
    m->try_depth++;
    m->throw_points = 0;
    if (m->following == WL_FOLLOW_BLINDLY)
        wl_may_throw(m);
    wl_execute(m, wl_child(m, node, 0));
    m->try_depth--;
    m->throw_points = outer_points;
    wl_jump(m, &finished, 0);

    const WlJump *thrown = jumps->throws;
    jumps->throws = outer;
    for (guint i = 1; i < node->children.count; i++) {
        const WlNode *handler = wl_child(m, node, i);
        /* A handler that launches is the fallback for the opt-ins of the body. */
        for (guint k = first_attribute; k < m->attributes->len && wl_may_launch(m, handler); k++)
            ((WlAttributeEvent *)m->attributes->pdata[k])->has_fallback = TRUE;
        thrown = enter_handler(m, handler, thrown);
        wl_execute(m, handler);
        wl_jump(m, &finished, 0);
    }
    for (; thrown && m->try_depth > 0; thrown = thrown->older) {
        wl_switch_to(m, thrown->state);
        wl_jump(m, &jumps->throws, thrown->label);
    }
    wl_land(m, &finished, 0);
}

static void run_cleanup(WlMachine *m, const WlNode *cleanup)
{
    const WlValue result = m->state.result;
    const guint try_depth = m->try_depth;
    m->state.result = (WlValue){0};
    m->try_depth = 0;
    wl_execute(m, wl_child(m, cleanup, 0));
    m->try_depth = try_depth;
    m->state.result = result;
}

/* A checkpoint may hold the list, so the states that change are new entries. */
static void clean_up_jumps(WlMachine *m, const WlNode *cleanup, WlJump **list, WlJump *before)
{
    WlJump *cleaned = NULL, **end = &cleaned;
    for (const WlJump *jump = *list; jump && jump != before; jump = jump->older) {
        wl_switch_to(m, jump->state);
        run_cleanup(m, cleanup);
        wl_jump(m, end, jump->label);
        end = *end ? &(*end)->older : end;
    }
    *end = before;
    *list = cleaned;
}

void wl_clean_up(WlMachine *m, const WlNode *cleanup, const WlJumps *before)
{
    WlJumps *jumps = &m->frame->jumps;
    run_cleanup(m, cleanup);
    const WlState goes_on = m->state;
    clean_up_jumps(m, cleanup, &jumps->returns, before->returns);
    clean_up_jumps(m, cleanup, &jumps->breaks, before->breaks);
    clean_up_jumps(m, cleanup, &jumps->continues, before->continues);
    clean_up_jumps(m, cleanup, &jumps->throws, before->throws);
    /* A label copies the list of those that still wait, so only an empty one tells which are new.
     */
    if (!before->gotos)
        clean_up_jumps(m, cleanup, &jumps->gotos, NULL);
    wl_switch_to(m, goes_on);
    m->state.path = m->exhausted ? NULL : m->state.path;
}
