/* The objects of local variables, and the names in the stories of values. */
#include "engine/interp/machine.h"
#include "engine/trace/usage.h"

/* In bytes. A bound run follows a few floats, to see where an unwritten value goes. */
enum {
    LONGEST_FOLLOWED_FLOATS = 32
};

static gboolean holds_only_floats(const WlModule *module, const WlType *type)
{
    while (type->kind == WL_TYPE_ARRAY)
        type = wl_module_type(module, type->element);
    return type->kind == WL_TYPE_FLOAT;
}

WlObject *wl_new_variable(WlMachine *m, WlObjectKind kind, const WlVariable *variable)
{
    const WlType *type = wl_module_type(m->frame->module, variable->type);
    WlObject *object = wl_object_new(&m->heap, kind, type->size, NULL);
    object->module = m->frame->module;
    object->variable = variable;
    object->type = type;
    /* No index of a kernel depends on a float that the compiler could know. */
    object->untracked = m->trace && holds_only_floats(object->module, type) &&
                        (m->observations || type->size > LONGEST_FOLLOWED_FLOATS);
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
    if (m->trace || !name || !*name || !place.line || wl_is_float(value.term))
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
    for (guint i = 0; count <= MOST_SCALARS && i < count && !m->trace; i++) {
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

void wl_initialise(WlMachine *m, WlObject *object, const WlNode *initialiser)
{
    wl_evaluate_into(m, initialiser, object->address, object->type);
    if (m->state.path)
        name_scalars(m, object, initialiser);
}

WlObject *wl_variable_object(WlMachine *m, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, id);
    if (variable->storage != WL_STORAGE_LOCAL)
        return wl_global_object(m, id);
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
        *slot = wl_new_variable(m, WL_OBJECT_LOCAL, variable);
    wl_memory_begin(&m->heap, &m->state.memory, *slot);
    g_ptr_array_add(m->scope, *slot);
    wl_observe_declared(m, *slot);

    const WlModule *module = m->frame->module;
    const WlType *held =
        type->flags & WL_TYPE_REFERENCE ? wl_module_type(module, type->element) : type;
    if (!m->trace && held->kind == WL_TYPE_POINTER && !m->around.stream &&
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

void wl_declare(WlMachine *m, const WlNode *declaration)
{
    const WlVariable *variable = wl_module_variable(m->frame->module, declaration->value);
    const WlNode *initialiser = wl_child(m, declaration, 0);
    if (variable->storage == WL_STORAGE_STATIC_LOCAL) {
        if (!initialiser && variable->initialiser)
            initialiser = wl_module_node(m->frame->module, variable->initialiser);
        wl_declare_static(m, declaration->value, initialiser);
    } else if (variable->storage == WL_STORAGE_LOCAL) {
        WlObject *object = wl_begin_local(m, variable);
        if (initialiser)
            wl_initialise(m, object, initialiser);
    } else if (m->trace && variable->storage == WL_STORAGE_SHARED) {
        wl_observe_declared(m, wl_variable_object(m, declaration->value));
    }
}
