/* Globals and statics, and what they hold when a run first meets them. */
#include "engine/interp/escape.h"
#include "engine/trace/trace.h"
#include "engine/trace/usage.h"
#include "hardware/occupancy.h"

static void make_builtin(WlMachine *m, WlObject *object)
{
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    const char *name = wl_module_string(object->module, object->variable->name);
    WlCell cell = {0, 4, &wl_int_type, wl_number(m, WL_WARP_SIZE)};
    wl_memory_write(&m->heap, &m->state.memory, object, cell);
    for (guint which = 0; which < G_N_ELEMENTS(names); which++) {
        for (guint axis = 0; axis < 3 && g_str_equal(name, names[which]); axis++) {
            cell = (WlCell){4 * axis, 4, &wl_unsigned_type, wl_plain(m->builtins[which][axis])};
            wl_memory_write(&m->heap, &m->state.memory, object, cell);
        }
    }
}

typedef enum {
    START_UNKNOWN,
    START_CONSTANT,  /* nothing can change it */
    START_UNCHANGED, /* nothing in sight changes it, but another file could */
    START_INITIAL,   /* it has its first value now, and may change later */
} Start;

/* Nothing has run yet that could have written a global. */
static gboolean is_program_start(const WlMachine *m)
{
    return m->starts_in_main && m->unseen_calls[WL_REACH_PROJECT] == 0 &&
           !m->frame->routine->code->program->runs_code_before_main;
}

static Start start_of(const WlMachine *m, WlVariableId id)
{
    const WlCode *code = m->frame->routine->code;
    const WlVariable *variable = wl_module_variable(code->module, id);
    if (!variable->initialiser || (variable->storage == WL_STORAGE_STATIC_LOCAL && !m->trace))
        return START_UNKNOWN;
    if (variable->flags & WL_VARIABLE_CONST)
        return START_CONSTANT;
    if (variable->storage == WL_STORAGE_CONSTANT || variable->flags & WL_VARIABLE_DEVICE)
        return START_UNKNOWN;
    const gboolean changes = code->variable_uses[id] & WL_USE_CHANGED;
    if (!changes && !(variable->flags & WL_VARIABLE_EXTERNAL))
        return START_CONSTANT;
    if (m->trace || !code->has_main)
        return START_UNKNOWN;
    if (changes)
        return is_program_start(m) ? START_INITIAL : START_UNKNOWN;
    /* A 0 or a 1 that nothing in sight changes is a default that another file replaces. */
    const WlNode *initialiser = wl_module_node(code->module, variable->initialiser);
    return initialiser->kind != WL_NODE_INTEGER || initialiser->value > 1 ? START_UNCHANGED
                                                                          : START_UNKNOWN;
}

static void give_first_value(WlMachine *m, WlObject *object)
{
    const WlPath *path = m->state.path;
    const guint events = m->trace ? m->trace->events->len : 0;
    m->state.path = &wl_path_start;
    if (object->variable->storage == WL_STORAGE_BUILTIN)
        make_builtin(m, object);
    else
        wl_initialise(m, object, wl_module_node(object->module, object->variable->initialiser));
    m->state.path = m->exhausted ? NULL : path;
    /* The loader writes it, and no thread does. */
    if (m->trace)
        g_array_set_size(m->trace->events, events);
    wl_memory_make_initial(&m->heap, &m->state.memory, object);
}

static void begin_global(WlMachine *m, WlVariableId id, WlObject *object)
{
    const WlVariable *variable = object->variable;
    const guint uses = m->frame->routine->code->variable_uses[id];
    const Start start = variable->storage == WL_STORAGE_BUILTIN ? START_CONSTANT : start_of(m, id);
    object->is_pointed_to = uses & WL_USE_ADDRESS_TAKEN;
    if (start == START_CONSTANT ||
        (variable->storage == WL_STORAGE_STATIC_LOCAL && !(uses & WL_USE_CHANGED)))
        object->reach = WL_REACH_NONE;
    else if (variable->flags & WL_VARIABLE_DEVICE)
        object->reach = WL_REACH_LIBRARIES;

    if (start != START_UNKNOWN) {
        give_first_value(m, object);
        object->read_only = start != START_INITIAL;
    } else if (m->trace) {
        object->untracked = TRUE;
    } else if (variable->storage == WL_STORAGE_STATIC_LOCAL) {
        wl_memory_begin_lost(&m->heap, object);
    }
}

WlObject *wl_global_object(WlMachine *m, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, id);
    WlObject *object = g_hash_table_lookup(m->globals, variable);
    if (object)
        return object;
    /* Every unit that names an external variable means the same one. */
    gconstpointer key =
        wl_is_linked(variable) && !m->trace
            ? (gconstpointer)g_intern_string(wl_module_string(m->frame->module, variable->name))
            : variable;
    object = g_hash_table_lookup(m->globals, key);
    const gboolean is_new = !object;
    if (is_new)
        object = wl_new_variable(m, WL_OBJECT_GLOBAL, variable);
    g_hash_table_insert(m->globals, (gpointer)key, object);
    g_hash_table_insert(m->globals, (gpointer)variable, object);
    if (is_new)
        begin_global(m, id, object);
    return object;
}

/* A static that changes has its first value in the function's first call, and any in later ones. */
void wl_declare_static(WlMachine *m, WlVariableId id, const WlNode *initialiser)
{
    WlObject *object = wl_global_object(m, id);
    if (m->trace || wl_memory_has(m->state.memory, object))
        return;
    const gboolean is_first =
        object->reach == WL_REACH_NONE ||
        (is_program_start(m) && !m->probing && !(m->around.loop && m->around.loop->rolled));
    WlTerm *first_call = is_first ? wl_constant(m->terms, 1)
                                  : wl_symbol_of(m->terms, NULL, NULL,
                                                 (gint64)(gintptr)m->frame->routine->function->body,
                                                 WL_ROLE_FIRST_CALL, (WlInterval){0, 1}, NULL);
    const WlState later = wl_fork(m, first_call);
    if (wl_is_aggregate(object->type))
        wl_zero(m, object->address, object->size, NULL);
    else
        wl_store(m, object->address, object->type,
                 wl_convert(m, wl_number(m, 0), &wl_int_type, object->type), NULL);
    if (initialiser)
        wl_initialise(m, object, initialiser);
    wl_join(m, later);
}
