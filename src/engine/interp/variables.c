/* The objects of variables, and what they hold at first. */
#include "engine/interp/machine.h"
#include "resources/observe.h"

static gboolean holds_only_floats(const WlModule *module, const WlType *type)
{
    while (type->kind == WL_TYPE_ARRAY)
        type = wl_module_type(module, type->element);
    return type->kind == WL_TYPE_FLOAT;
}

static WlObject *new_object(WlMachine *m, WlObjectKind kind, const WlVariable *variable,
                            const WlType *type)
{
    WlObject *object = wl_object_new(&m->heap, kind, type->size, NULL);
    object->module = m->frame->module;
    object->variable = variable;
    object->type = type;
    /* No index of a kernel depends on a float that the compiler could know. */
    object->untracked = m->observations && holds_only_floats(object->module, type);
    return object;
}

WlObject *wl_temporary(WlMachine *m, const WlType *type)
{
    WlObject *object = wl_object_new(&m->heap, WL_OBJECT_LOCAL, type->size, NULL);
    object->module = m->frame->module;
    object->type = type;
    return object;
}

static const WlType *type_of_variable(const WlMachine *m, const WlVariable *variable)
{
    return wl_module_type(m->frame->module, variable->type);
}

static const char *name_of_variable(const WlMachine *m, const WlVariable *variable)
{
    return wl_module_string(m->frame->module, variable->name);
}

WlValue wl_named(WlMachine *m, WlValue value, const char *name, WlPlace place,
                 const WlNode *expression)
{
    if (m->observations || !name || !*name || !place.line || wl_is_float(value.term))
        return value;
    value.origin = wl_origin_new(m->terms, (WlOrigin){.kind = WL_ORIGIN_VALUE,
                                                      .term = value.term,
                                                      .sources = {value.origin},
                                                      .name = name,
                                                      .site = wl_site(m, expression),
                                                      .place = place});
    return value;
}

const char *wl_name_of(const WlMachine *m, const WlNode *address)
{
    while (address && address->kind != WL_NODE_VARIABLE && !address->name) {
        if (address->kind != WL_NODE_FIELD && address->kind != WL_NODE_INDEX &&
            address->kind != WL_NODE_LOAD)
            return NULL;
        address = wl_child(m, address, 0);
    }
    if (!address || address->kind != WL_NODE_VARIABLE)
        return address ? wl_module_string(m->frame->module, address->name) : NULL;
    return name_of_variable(m, wl_module_variable(m->frame->module, address->value));
}

static const char *member_name(WlMachine *m, const char *record, const char *member)
{
    const gsize size = strlen(record) + strlen(member) + 2;
    char *joined = wl_arena_alloc(&m->terms->arena, size);
    g_snprintf(joined, size, "%s.%s", record, member);
    return joined;
}

const char *wl_full_name_of(WlMachine *m, const WlNode *address)
{
    const char *name = wl_name_of(m, address);
    const char *record = name && address->kind == WL_NODE_FIELD && address->name
                             ? wl_name_of(m, wl_child(m, address, 0))
                             : NULL;
    return record && *record && !g_str_equal(record, "this") ? member_name(m, record, name) : name;
}

/* The axes of a dim3 get the variable's name in their story, as a scalar does. */
static void name_scalars(WlMachine *m, const WlObject *object, const WlNode *initialiser)
{
    enum {
        MOST_SCALARS = 12
    };
    guint count;
    wl_memory_cells(m->state.memory, object, &count);
    for (guint i = 0; count <= MOST_SCALARS && i < count && !m->observations; i++) {
        WlCell cell = wl_memory_cells(m->state.memory, object, &count)[i];
        if (!cell.type)
            continue;
        const char *name = name_of_variable(m, object->variable);
        WL_FOR_EACH(const WlField, field, object->module->fields, object->type->fields) {
            if (field->offset != cell.offset || !field->name || !*name)
                continue;
            name = member_name(m, name, wl_module_string(object->module, field->name));
            break;
        }
        cell.value = wl_named(m, cell.value, name, object->variable->place,
                              wl_is_aggregate(object->type) ? NULL : initialiser);
        wl_memory_write(&m->heap, &m->state.memory, object, cell);
    }
}

static void initialise(WlMachine *m, WlObject *object, const WlNode *initialiser)
{
    wl_evaluate_into(m, initialiser, object->address, object->type);
    if (m->state.path)
        name_scalars(m, object, initialiser);
}

static void make_builtin(WlMachine *m, WlObject *object)
{
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    const char *name = name_of_variable(m, object->variable);
    WlCell cell = {0, 4, &wl_int_type, wl_number(m, 32)};
    wl_memory_write(&m->heap, &m->state.memory, object, cell);
    for (guint which = 0; which < G_N_ELEMENTS(names); which++) {
        for (guint axis = 0; axis < 3 && g_str_equal(name, names[which]); axis++) {
            cell = (WlCell){4 * axis, 4, &wl_unsigned_type, wl_plain(m->builtins[which][axis])};
            wl_memory_write(&m->heap, &m->state.memory, object, cell);
        }
    }
}

/* Whether a global still holds its initial value wherever it is read. */
static gboolean is_fixed(const WlMachine *m, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, id);
    if (variable->flags & WL_VARIABLE_CONST)
        return variable->storage != WL_STORAGE_CONSTANT || variable->initialiser;
    /* Another file may write an external one, but seldom one that stands beside `main` with a
     * value. */
    const WlCode *code = m->frame->routine->code;
    const WlNode *initialiser = wl_module_node(code->module, variable->initialiser);
    const gboolean is_private =
        !(variable->flags & WL_VARIABLE_EXTERNAL) ||
        (code->has_main && (initialiser->kind != WL_NODE_INTEGER || initialiser->value > 1));
    return is_private && !code->may_change[id] && variable->storage != WL_STORAGE_CONSTANT &&
           !(variable->flags & WL_VARIABLE_DEVICE);
}

static WlObject *make_global(WlMachine *m, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, id);
    const gboolean is_static_local = variable->storage == WL_STORAGE_STATIC_LOCAL;
    WlObject *object = new_object(m, WL_OBJECT_GLOBAL, variable, type_of_variable(m, variable));
    g_hash_table_insert(m->globals, (gpointer)variable, object);

    if (variable->storage == WL_STORAGE_BUILTIN) {
        make_builtin(m, object);
    } else if (variable->initialiser && is_fixed(m, id) && !(is_static_local && !m->observations)) {
        const WlPath *path = m->state.path;
        m->state.path = &wl_path_start;
        initialise(m, object, wl_module_node(m->frame->module, variable->initialiser));
        m->state.path = m->exhausted ? NULL : path;
    } else {
        object->untracked = m->observations != NULL;
        if (!is_static_local)
            g_ptr_array_add(m->changeable, object);
        return object;
    }
    wl_memory_make_initial(&m->heap, &m->state.memory, object);
    object->read_only = TRUE;
    return object;
}

WlObject *wl_variable_object(WlMachine *m, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, id);
    if (variable->storage != WL_STORAGE_LOCAL) {
        WlObject *object = g_hash_table_lookup(m->globals, variable);
        return object ? object : make_global(m, id);
    }
    WlObject *object = variable->slot < m->frame->routine->function->slots
                           ? m->frame->locals[variable->slot]
                           : NULL;
    return object && object->variable == variable ? object : wl_begin_local(m, variable);
}

WlObject *wl_begin_local(WlMachine *m, const WlVariable *variable)
{
    WlObject *spare = NULL;
    WlObject **slot = variable->slot < m->frame->routine->function->slots
                          ? &m->frame->locals[variable->slot]
                          : &spare;
    const WlType *type = type_of_variable(m, variable);
    if (!*slot || (*slot)->variable != variable)
        *slot = new_object(m, WL_OBJECT_LOCAL, variable, type);
    wl_memory_begin(&m->heap, &m->state.memory, *slot);
    g_ptr_array_add(m->scope, *slot);
    wl_observe_declared(m, *slot);

    const WlModule *module = m->frame->module;
    const WlType *held =
        type->flags & WL_TYPE_REFERENCE ? wl_module_type(module, type->element) : type;
    if (!m->observations && held->kind == WL_TYPE_POINTER && !m->around.stream &&
        g_str_equal(wl_module_string(module, held->name), "CUstream_st *")) {
        m->around.stream = *slot;
        m->around.stream_module = module;
    }
    return *slot;
}

void wl_leave_scope(WlMachine *m, guint length)
{
    for (guint i = length; i < m->scope->len; i++) {
        const WlObject *object = m->scope->pdata[i];
        if (m->state.path)
            wl_memory_end(&m->heap, &m->state.memory, object);
        if (object == m->around.stream)
            m->around.stream = NULL;
    }
    g_ptr_array_set_size(m->scope, (gint)MIN(length, m->scope->len));
}

/* A run is the first to enter its function, for flags; a counter may have any value by then. */
static void declare_static(WlMachine *m, WlVariableId id, const WlNode *initialiser)
{
    WlObject *object = wl_variable_object(m, id);
    if (m->observations || wl_memory_has(m->state.memory, object))
        return;
    wl_zero(m, object->address, object->size, NULL);
    if (initialiser)
        initialise(m, object, initialiser);
    if (object->type->kind == WL_TYPE_INTEGER && m->frame->routine->code->counts[id] &&
        m->state.path) {
        WlTerm *first = wl_symbol(m->terms, WL_ROLE_INPUT, (WlInterval){0, 1}, NULL);
        const WlValue initial = wl_load(m, object->address, object->type, NULL);
        const WlValue later = wl_unknown(m, object->type, WL_ROLE_LOST, NULL);
        wl_store(m, object->address, object->type,
                 wl_value_select(m->terms, first, initial, later, TRUE), NULL);
    }
}

void wl_declare(WlMachine *m, const WlNode *declaration)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, declaration->value);
    const WlNode *initialiser = wl_child(m, declaration, 0);
    if (variable->storage == WL_STORAGE_STATIC_LOCAL) {
        if (!initialiser && variable->initialiser)
            initialiser = wl_module_node(m->frame->module, variable->initialiser);
        declare_static(m, declaration->value, initialiser);
    } else if (variable->storage == WL_STORAGE_LOCAL) {
        WlObject *object = wl_begin_local(m, variable);
        if (initialiser)
            initialise(m, object, initialiser);
    } else if (m->observations && variable->storage == WL_STORAGE_SHARED) {
        wl_observe_declared(m, wl_variable_object(m, declaration->value));
    }
}
