#include "engine/interp/machine.h"
#include "engine/terms/rewrite.h"

static void escape_through(WlMachine *m, WlObject *object, guint32 roles);

static void escape_all_in(WlMachine *m, WlTerm *term, guint32 roles)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    wl_term_symbols(m->terms, term, WL_ROLE_OBJECT | WL_ROLE_POINTER, symbols);
    for (guint i = 0; i < symbols->len; i++) {
        WlObject *object = ((WlTerm *)symbols->pdata[i])->object;
        if (!object || object->visited_at == m->visit_clock)
            continue;
        escape_through(m, object, roles);
        const gboolean is_const = object->variable && object->variable->flags & WL_VARIABLE_CONST &&
                                  !(object->type->flags & WL_TYPE_REFERENCE);
        if (!is_const)
            wl_forget(m, object->address, WL_SIZE_UNKNOWN, roles);
    }
}

static void escape_through(WlMachine *m, WlObject *object, guint32 roles)
{
    object->visited_at = m->visit_clock;
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
    for (guint i = 0; i < count; i++)
        if (cells[i].type && cells[i].value.term->roles & (WL_ROLE_OBJECT | WL_ROLE_POINTER))
            escape_all_in(m, cells[i].value.term, roles);
}

void wl_escape(WlMachine *m, WlTerm *address, gint64 size, gboolean read_only, guint32 roles)
{
    if (!m->state.path)
        return;
    const WlPointee at = wl_pointee(m, address);
    m->visit_clock++;
    if (!at.object ||
        (at.object->kind == WL_OBJECT_OUTSIDE && at.object->address->roles & WL_ROLE_OBJECT)) {
        if (!read_only)
            escape_all_in(m, address, roles);
        return;
    }
    /* A pointer to one member gives no way to the others. */
    const gboolean member = size >= 0 && wl_is_constant(at.offset) && at.object->size != size &&
                            (!at.object->type || at.object->type->kind == WL_TYPE_RECORD);
    if ((!member || size > (gint64)sizeof(gpointer)) && (!read_only || at.object->callable))
        escape_through(m, at.object, roles);
    if (!read_only)
        wl_forget(m, member ? address : at.object->address, member ? size : WL_SIZE_UNKNOWN, roles);
}

/* One that was only read keeps its symbol, so that two tests of it still agree. */
static void forget_if_written(WlMachine *m, const WlObject *object, guint32 roles)
{
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
    if (count > 1 || (count == 1 && cells->type))
        wl_escape(m, object->address, WL_SIZE_UNKNOWN, FALSE, roles);
}

void wl_forget_globals(WlMachine *m)
{
    for (guint i = 0; i < m->changeable->len && m->state.path; i++)
        forget_if_written(m, m->changeable->pdata[i], WL_ROLE_LOST);
}

/* A record that came from outside has no cells for its members, so every word may be a pointer. */
static void list_pointers_in(WlMachine *m, const WlObject *argument, GPtrArray *pointers)
{
    enum {
        MOST_BYTES = 512
    };
    const gboolean may_hold_one =
        argument && argument->type &&
        (argument->type->kind == WL_TYPE_POINTER || wl_is_aggregate(argument->type));
    for (gint64 end = wl_pointer_type.size; may_hold_one && end <= MIN(argument->size, MOST_BYTES);
         end += wl_pointer_type.size) {
        const WlValue word = wl_memory_read(&m->heap, m->state.memory, argument,
                                            end - wl_pointer_type.size, &wl_pointer_type, NULL);
        wl_term_symbols(m->terms, word.term, WL_ROLE_OBJECT | WL_ROLE_POINTER, pointers);
    }
}

void wl_escape_to_kernel(WlMachine *m, const WlValue *arguments, guint count)
{
    g_autoptr(GPtrArray) pointers = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        list_pointers_in(m, arguments[i].term->object, pointers);
    for (guint i = 0; i < pointers->len; i++) {
        const WlObject *object = ((WlTerm *)pointers->pdata[i])->object;
        if (object)
            forget_if_written(m, object, WL_ROLE_INPUT);
    }
    for (guint i = 0; i < m->changeable->len; i++) {
        const WlObject *object = m->changeable->pdata[i];
        if (object->variable->flags & WL_VARIABLE_DEVICE)
            forget_if_written(m, object, WL_ROLE_INPUT);
    }
}
