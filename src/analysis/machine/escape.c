#include "analysis/machine/machine.h"
#include "analysis/values/rewrite.h"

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

void wl_forget_globals(WlMachine *m)
{
    for (guint i = 0; i < m->changeable->len && m->state.path; i++) {
        const WlObject *object = m->changeable->pdata[i];
        guint count;
        const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
        /* One that was only read keeps its symbol, so that two tests of it still agree. */
        if (count > 1 || (count == 1 && cells->type))
            wl_escape(m, object->address, WL_SIZE_UNKNOWN, FALSE, WL_ROLE_LOST);
    }
}
