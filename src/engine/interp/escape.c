#include "engine/interp/escape.h"

#include "engine/terms/rewrite.h"

static const guint32 ADDRESSES = WL_ROLE_OBJECT | WL_ROLE_POINTER;

/* Bytes of an object, up to but without `to`. */
typedef struct {
    gint64 from, to;
} Extent;

static const Extent WHOLE = {WL_WHOLE_OFFSET, WL_WHOLE_OFFSET + WL_WHOLE_SIZE};

/* A cell without a type is zeros, unless a term stands for its unknown contents. */
static gboolean is_known(const WlCell *cell)
{
    return cell->type || !cell->value.term;
}

static gboolean overlaps(const WlCell *cell, Extent extent)
{
    return cell->offset < extent.to && extent.from < cell->offset + cell->size;
}

static gboolean is_writable(const WlObject *object)
{
    return !object->read_only &&
           !(object->variable && object->variable->flags & WL_VARIABLE_CONST &&
             !(object->type->flags & WL_TYPE_REFERENCE));
}

/* Its pointer could not be traced, so it may be any other escaped object. */
static gboolean is_untraced(const WlObject *object)
{
    return object->kind == WL_OBJECT_OUTSIDE && object->allocation.home == WL_HOME_UNKNOWN &&
           object->address->roles & (WL_ROLE_LOST | WL_ROLE_SELECT | WL_ROLE_OBJECT);
}

static void list(WlMachine *m, WlObject *object)
{
    if (object->is_listed || object->reach == WL_REACH_NONE)
        return;
    object->is_listed = TRUE;
    g_ptr_array_add(m->escaped, object);
    if (is_untraced(object))
        g_ptr_array_add(m->untraced, object);
}

static void mark(WlMachine *m, WlObject *object, Extent extent, WlReach reach)
{
    if (reach == WL_REACH_NONE || m->trace)
        return;
    const gboolean is_first = object->reach == WL_REACH_NONE;
    object->escaped_from = is_first ? extent.from : MIN(object->escaped_from, extent.from);
    object->escaped_to = is_first ? extent.to : MAX(object->escaped_to, extent.to);
    object->reach = MAX(object->reach, reach);
    object->is_pointed_to = TRUE;
    if (object->kind != WL_OBJECT_OUTSIDE || wl_memory_has(m->state.memory, object))
        list(m, object);
}

/* Appends the objects that `term` may point to, unless this walk has met them. */
static void add_pointees(WlMachine *m, WlTerm *term, GPtrArray *objects)
{
    if (!(term->roles & ADDRESSES))
        return;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    wl_term_symbols(m->terms, term, ADDRESSES, symbols);
    for (guint i = 0; i < symbols->len; i++) {
        WlObject *object = ((WlTerm *)symbols->pdata[i])->object;
        if (object && object->visited_at != m->visit_clock) {
            object->visited_at = m->visit_clock;
            g_ptr_array_add(objects, object);
        }
    }
}

static void add_held(WlMachine *m, const WlObject *object, Extent extent, GPtrArray *objects)
{
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
    for (guint i = 0; i < count; i++)
        if (cells[i].type && overlaps(&cells[i], extent))
            add_pointees(m, cells[i].value.term, objects);
}

/* Extends `objects` by all that their pointers lead to, and marks them. */
static void mark_all_from(WlMachine *m, GPtrArray *objects, WlReach reach)
{
    for (guint i = 0; i < objects->len; i++) {
        add_held(m, objects->pdata[i], WHOLE, objects);
        mark(m, objects->pdata[i], WHOLE, reach);
    }
}

static void note_lost_copy(WlMachine *m, const WlCell *cell)
{
    WlTerm *term = cell->value.term;
    if (term && term->symbols && !m->trace)
        for (WlTerm *const *leaf = wl_term_leaves(m->terms, term); *leaf; leaf++)
            (*leaf)->has_lost_copy = TRUE;
}

/* Of the scalars like `type`, or of all that was written if it is NULL. */
static void forget_written(WlMachine *m, const WlObject *object, Extent extent, const WlType *type,
                           guint32 roles)
{
    WlTerm *world = NULL;
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
    for (guint i = count; i-- > 0 && is_writable(object);) {
        const WlCell cell = cells[i];
        const gboolean is_alike =
            !cell.type || !type || (type->kind == cell.type->kind && type->size == cell.size);
        if (!overlaps(&cell, extent) || !is_known(&cell) || !is_alike)
            continue;
        note_lost_copy(m, &cell);
        world = world ? world : wl_cell_unknown(&m->heap, 0, 0, roles).value.term;
        wl_memory_write(&m->heap, &m->state.memory, object,
                        (WlCell){cell.offset, cell.size, NULL, wl_plain(world)});
        cells = wl_memory_cells(m->state.memory, object, &count);
    }
}

static void forget(WlMachine *m, const WlObject *object, Extent extent, guint32 roles)
{
    if (!is_writable(object))
        return;
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
    for (guint i = 0; i < count; i++)
        if (overlaps(&cells[i], extent))
            note_lost_copy(m, &cells[i]);
    wl_memory_forget(&m->heap, &m->state.memory, object, extent.from, extent.to - extent.from,
                     roles);
}

static Extent extent_of(WlPointee at, gint64 size)
{
    const WlInterval offset = at.offset->range;
    const gboolean in_array = at.object->type && at.object->type->kind == WL_TYPE_ARRAY;
    if (!wl_is_point(offset) || offset.min < 0 || offset.min > G_MAXINT32)
        return WHOLE;
    if (size >= 0)
        return size == at.object->size ? WHOLE
                                       : (Extent){(gint64)offset.min, (gint64)offset.min + size};
    return in_array || offset.min == 0 ? WHOLE : (Extent){(gint64)offset.min, WHOLE.to};
}

void wl_hand_over(WlMachine *m, WlTerm *address, WlHandover how)
{
    if (!m->state.path)
        return;
    const WlPointee at = wl_pointee(m, address);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    m->visit_clock++;
    const gboolean is_traced = at.object && !(at.object->kind == WL_OBJECT_OUTSIDE &&
                                              at.object->address->kind != WL_TERM_SYMBOL);
    const Extent extent = at.object ? extent_of(at, how.size) : WHOLE;
    if (is_traced)
        add_held(m, at.object, extent, reached);
    else
        add_pointees(m, address, reached);
    mark_all_from(m, reached, how.keeper);

    /* The libraries that keep nothing do not follow pointers either. */
    const gboolean writes_through =
        !how.read_only || how.keeper == WL_REACH_PROJECT || (at.object && at.object->callable);
    for (guint i = 0; i < reached->len && writes_through; i++) {
        if (how.read_only)
            forget_written(m, reached->pdata[i], WHOLE, NULL, how.roles);
        else
            forget(m, reached->pdata[i], WHOLE, how.roles);
    }
    if (at.object && !how.read_only) {
        mark(m, at.object, extent, how.keeper);
        forget(m, at.object, extent, how.roles);
    }
}

void wl_escape(WlMachine *m, WlTerm *address)
{
    wl_hand_over(m, address, (WlHandover){WL_SIZE_UNKNOWN, FALSE, WL_REACH_PROJECT, WL_ROLE_LOST});
}

void wl_mark_escaped(WlMachine *m, WlTerm *term, WlReach reach)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    m->visit_clock++;
    add_pointees(m, term, reached);
    mark_all_from(m, reached, reach);
}

void wl_mark_held_escaped(WlMachine *m, const WlObject *object, gint64 offset, gint64 size)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    m->visit_clock++;
    add_held(m, object, (Extent){offset, offset + size}, reached);
    mark_all_from(m, reached, WL_REACH_PROJECT);
}

/* Most escaped objects have ended, or hold only what an earlier call has left unknown. */
static gboolean holds_anything_known(const WlMachine *m, const WlObject *object)
{
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, object, &count);
    for (guint i = 0; i < count; i++)
        if (is_known(&cells[i]))
            return TRUE;
    return FALSE;
}

void wl_forget_escaped(WlMachine *m, WlReach reach, guint32 roles)
{
    m->unseen_calls[reach]++;
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    m->visit_clock++;
    /* The list grows by what the escaped objects point to. */
    for (guint i = 0; i < m->escaped->len && m->state.path; i++) {
        const WlObject *object = m->escaped->pdata[i];
        const Extent extent = {object->escaped_from, object->escaped_to};
        if (object->reach < reach || !holds_anything_known(m, object))
            continue;
        add_held(m, object, extent, reached);
        mark_all_from(m, reached, reach);
        for (guint k = 0; k < reached->len; k++)
            forget_written(m, reached->pdata[k], WHOLE, NULL, roles);
        g_ptr_array_set_size(reached, 0);
        forget_written(m, object, extent, NULL, roles);
    }
    m->steps += m->escaped->len / 64;
}

/* A record that came from outside has no cells for its members, so every word may be a pointer. */
static void add_pointers_in(WlMachine *m, const WlObject *argument, GPtrArray *objects)
{
    enum {
        MOST_BYTES = 512
    };
    const gint64 word = wl_pointer_type.size;
    const gboolean may_hold_one =
        argument && argument->type &&
        (argument->type->kind == WL_TYPE_POINTER || wl_is_aggregate(argument->type));
    for (gint64 end = word; may_hold_one && end <= MIN(argument->size, MOST_BYTES); end += word)
        add_pointees(
            m,
            wl_memory_read(&m->heap, m->state.memory, argument, end - word, &wl_pointer_type, NULL)
                .term,
            objects);
}

void wl_hand_to_kernel(WlMachine *m, const WlValue *arguments, guint count)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    m->visit_clock++;
    for (guint i = 0; i < count; i++)
        add_pointers_in(m, arguments[i].term->object, reached);
    mark_all_from(m, reached, WL_REACH_LIBRARIES);
    wl_forget_escaped(m, WL_REACH_LIBRARIES, WL_ROLE_LOST);
}

void wl_note_write(WlMachine *m, WlObject *object, const WlType *type)
{
    if (object->reach == WL_REACH_NONE || m->trace)
        return;
    list(m, object);
    if (!object->is_pointed_to || (type && type->kind == WL_TYPE_FLOAT))
        return;
    const GPtrArray *aliases = is_untraced(object) ? m->escaped : m->untraced;
    for (guint i = 0; i < aliases->len; i++) {
        const WlObject *other = aliases->pdata[i];
        if (other != object && other->is_pointed_to)
            forget_written(m, other, (Extent){other->escaped_from, other->escaped_to}, type,
                           WL_ROLE_LOST);
    }
    m->steps += aliases->len / 64;
}

WlValue wl_note_read(WlMachine *m, const WlObject *object, WlValue value)
{
    if (object->reach == WL_REACH_NONE || m->trace)
        return value;
    const guint32 now =
        1 + m->unseen_calls[WL_REACH_PROJECT] +
        (object->reach == WL_REACH_LIBRARIES ? m->unseen_calls[WL_REACH_LIBRARIES] : 0);
    WlTerm *term = value.term;
    const gboolean is_unwritten =
        term->kind == WL_TERM_SYMBOL && term->operands[0] && !value.origin;
    if (is_unwritten && !term->first_read)
        term->first_read = now;
    /* A read-only object with a reach is a global that only another file could change. */
    if (object->read_only ? now > 1 || !m->starts_in_main : is_unwritten && term->first_read != now)
        value.origin = wl_origin_mark(m->terms, value.origin, WL_FROM_STALE_READ);
    return value;
}
