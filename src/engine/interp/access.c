/* Loads and stores through addresses. Two pointers that are inputs may point to different objects,
 * so they are taken to; escape.c deals with those that were lost. */
#include "engine/interp/escape.h"
#include "engine/interp/machine.h"
#include "engine/trace/usage.h"

/* The longest constant table that a run-time index chooses from. */
enum {
    MAX_TABLE_ENTRIES = 300
};

/* How surely `term` is the pointer in a sum of a pointer and offsets. */
static int base_rank(const WlTerm *term)
{
    if (term->kind != WL_TERM_SYMBOL && term->kind != WL_TERM_SELECT)
        return 0;
    const guint32 roles = term->kind == WL_TERM_SELECT
                              ? term->operands[1]->roles | term->operands[2]->roles
                              : term->roles;
    return roles & WL_ROLE_OBJECT ? 2 : (roles & WL_ROLE_POINTER) != 0;
}

WlPointee wl_pointee(WlMachine *m, WlTerm *address)
{
    if (address->object)
        return (WlPointee){address->object, wl_constant(m->terms, 0), NULL};
    const WlLinear form = wl_linear(address);
    WlTerm *base = form.core;
    if (!base || wl_is_float(base))
        return (WlPointee){.offset = address};
    for (guint i = 0; i < form.core->addend_count; i++) {
        const WlAddend *addend = &form.core->addends[i];
        if ((WlWide)addend->factor * form.scale == 1 && base_rank(addend->term) > base_rank(base))
            base = addend->term;
    }
    WlTerm *offset = base == form.core && form.scale == 1 ? wl_constant(m->terms, form.offset)
                                                          : wl_subtract(m->terms, address, base);
    if (base->kind == WL_TERM_SELECT && base_rank(base) == 2)
        return (WlPointee){.offset = offset, .choice = base};
    if (!base->object) {
        WlObject *outside = wl_object_new(&m->heap, WL_OBJECT_OUTSIDE, WL_SIZE_UNKNOWN, base);
        outside->untracked = m->trace != NULL;
        /* It may lie in a library's own storage, as an entry of a map does. */
        outside->reach = base->roles & WL_ROLE_LOST ? WL_REACH_LIBRARIES : outside->reach;
        /* Arithmetic has hidden which object this is. */
        if (base->roles & WL_ROLE_OBJECT)
            wl_escape(m, base);
        else if (base->kind != WL_TERM_SYMBOL)
            wl_mark_escaped(m, base, WL_REACH_PROJECT);
    }
    return (WlPointee){base->object, offset, NULL};
}

static WlTerm *arm_address(WlMachine *m, WlPointee choice, guint arm)
{
    return wl_add(m->terms, choice.choice->operands[arm], choice.offset);
}

/* Whether the offset is one number on this path. A kernel's must be one on any, as for the
 * compiler. */
static gboolean fixed_offset(WlMachine *m, WlTerm *term, gint64 *offset)
{
    const WlInterval range = m->observations ? term->range : wl_range_of(m, term);
    *offset = (gint64)range.min;
    return wl_is_point(range) && range.min > WL_WHOLE_OFFSET / 2 &&
           range.min < -WL_WHOLE_OFFSET / 2;
}

/* The indexes at which `size` bytes lie within a table; empty if there are too many. */
static WlInterval table_indexes(WlMachine *m, WlPointee at, gint64 size)
{
    const WlLinear form = wl_linear(at.offset);
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, at.object, &count);
    /* A vector's elements have no size but that of what was appended. */
    const gint64 end = at.object->size < 0 && at.object->kind == WL_OBJECT_LOCAL && count > 0
                           ? cells[count - 1].offset + cells[count - 1].size
                           : at.object->size;
    const WlInterval none = {1, 0};
    if ((m->trace && !(wl_is_bound(m) && at.object->read_only)) || end <= 0 || size <= 0 ||
        !form.core)
        return none;
    const WlInterval inside = {-form.offset, end - size - form.offset};
    const WlInterval index =
        wl_interval_meet(wl_range_of(m, form.core), wl_interval_unscale(inside, form.scale));
    return index.max - index.min < MAX_TABLE_ENTRIES ? index : none;
}

/* A balanced choice between the scalars at these indexes, or between their addresses if `type` is
 * NULL. Without a term if one of them was never written. */
static WlValue choose_entry(WlMachine *m, WlPointee at, WlInterval index, const WlType *type)
{
    const WlLinear form = wl_linear(at.offset);
    if (wl_is_point(index)) {
        const gint64 offset = (gint64)(index.min * form.scale + form.offset);
        if (!type)
            return wl_plain(wl_affine(m->terms, at.object->address, 1, offset));
        const WlValue entry =
            wl_memory_read(&m->heap, m->state.memory, at.object, offset, type, NULL);
        return entry.term->kind == WL_TERM_SYMBOL && entry.term->operands[0] ? (WlValue){0} : entry;
    }
    const WlWide middle = index.min + (index.max - index.min) / 2;
    const WlValue low = choose_entry(m, at, (WlInterval){index.min, middle}, type);
    const WlValue high =
        low.term ? choose_entry(m, at, (WlInterval){middle + 1, index.max}, type) : low;
    return high.term
               ? wl_value_select(m->terms,
                                 wl_at_least(m->terms, wl_constant(m->terms, middle), form.core),
                                 low, high, FALSE)
               : high;
}

static WlValue load_from_table(WlMachine *m, WlPointee at, const WlType *type)
{
    const WlInterval index = table_indexes(m, at, type->size);
    return wl_is_empty(index) || type->kind == WL_TYPE_FLOAT ? (WlValue){0}
                                                             : choose_entry(m, at, index, type);
}

static gboolean are_known_to_compiler(const WlCell *cells, guint count)
{
    for (guint i = 0; i < count; i++)
        if (cells[i].value.term && !wl_is_known_to_compiler(cells[i].value.term))
            return FALSE;
    return count > 0;
}

/* Reads of the same place agree until the object is written. */
static WlValue load_somewhere(WlMachine *m, WlPointee at, const WlType *type, const char *name)
{
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, at.object, &count);
    if (m->observations && wl_is_known_to_compiler(at.offset) &&
        are_known_to_compiler(cells, count))
        return wl_unknown(m, type, WL_ROLE_UNROLLED, name);
    if (count > 1 ||
        (count == 1 && (cells->type || !cells->value.term || cells->size < at.object->size)))
        return wl_unknown(m, type, WL_ROLE_LOST, name);
    WlTerm *world = count ? cells->value.term : at.object->address;
    return wl_plain(wl_unknown_at(m->terms, wl_add(m->terms, world, at.offset), type, name));
}

WlValue wl_load(WlMachine *m, WlTerm *address, const WlType *type, const WlNode *node)
{
    const WlPointee at = wl_pointee(m, address);
    if (at.choice && wl_step(m)) {
        wl_observe_choice(m, at.choice, node);
        const WlState otherwise = wl_fork(m, at.choice->operands[0]);
        const WlValue first =
            m->state.path ? wl_load(m, arm_address(m, at, 1), type, node) : (WlValue){0};
        const WlState then = wl_switch_to(m, otherwise);
        const WlValue second =
            m->state.path ? wl_load(m, arm_address(m, at, 2), type, node) : first;
        WlTerm *selector = wl_join(m, then);
        if (second.term)
            return first.term
                       ? wl_value_select(m->terms, selector, first, second, at.choice->is_soft != 0)
                       : second;
    }
    if (!at.object || !m->state.path)
        return wl_unknown(m, type, WL_ROLE_LOST, NULL);

    WlTerm *traced = wl_trace_read(m, at, type->size, type, node);
    if (traced)
        return wl_plain(traced);
    if (at.object->untracked || (m->observations && type->kind == WL_TYPE_FLOAT))
        return wl_unknown(m, type, wl_is_bound(m) ? WL_ROLE_LOST : WL_ROLE_INPUT, NULL);
    const char *name = node && !m->trace ? wl_name_of(m, node) : NULL;
    gint64 offset;
    if (fixed_offset(m, at.offset, &offset))
        return wl_note_read(
            m, at.object, wl_memory_read(&m->heap, m->state.memory, at.object, offset, type, name));
    const WlValue entry = load_from_table(m, at, type);
    return entry.term ? entry : load_somewhere(m, at, type, name);
}

/* What to write: a cell, or a copy of other bytes. */
typedef struct {
    WlCell cell;
    const WlObject *source;
    gint64 source_offset;
    const WlNode *node;
    gboolean observed;
} Write;

static void forget_around(WlMachine *m, WlPointee at, gint64 size)
{
    const WlInterval whole = {WL_WHOLE_OFFSET, WL_WHOLE_OFFSET + WL_WHOLE_SIZE};
    WlInterval bytes = wl_interval_add(wl_range_of(m, at.offset), (WlInterval){0, size});
    /* Indexes are not negative, so what lies before an array in its record stays. */
    const WlLinear form = wl_linear(at.offset);
    if (bytes.min < 0 && form.scale > 0 && at.object->kind != WL_OBJECT_OUTSIDE &&
        at.object->type && at.object->type->kind == WL_TYPE_RECORD)
        bytes.min = MIN(form.offset, bytes.max);
    bytes = size < 0 ? whole : wl_interval_meet(bytes, whole);
    if (!wl_is_empty(bytes))
        wl_memory_forget(&m->heap, &m->state.memory, at.object, (gint64)bytes.min,
                         (gint64)(bytes.max - bytes.min), WL_ROLE_LOST);
}

/* One term that is made from all that is written. */
static WlTerm *value_written(WlMachine *m, const Write *write)
{
    enum {
        MOST_SCALARS = 8
    };
    if (!write->source)
        return write->cell.value.term ? write->cell.value.term : wl_constant(m->terms, 0);
    guint count;
    const WlCell *cells = wl_memory_cells(m->state.memory, write->source, &count);
    WlTerm *all = NULL;
    for (guint i = 0, taken = 0; i < count && taken < MOST_SCALARS; i++) {
        if (!cells[i].value.term || cells[i].offset + cells[i].size <= write->source_offset ||
            cells[i].offset >= write->source_offset + write->cell.size)
            continue;
        all = all ? wl_real_of(m->terms, WL_REAL_OTHER, all, cells[i].value.term, NULL)
                  : cells[i].value.term;
        taken++;
    }
    return all;
}

static void write_at(WlMachine *m, WlTerm *address, Write write)
{
    const WlPointee at = wl_pointee(m, address);
    if (at.choice && wl_step(m)) {
        wl_observe_choice(m, at.choice, write.node);
        const WlState otherwise = wl_fork(m, at.choice->operands[0]);
        write_at(m, arm_address(m, at, 1), write);
        const WlState then = wl_switch_to(m, otherwise);
        write_at(m, arm_address(m, at, 2), write);
        wl_join(m, then);
    }
    if (!at.object || !m->state.path || at.object->read_only)
        return;

    if (write.observed)
        wl_trace_write(m, at, write.cell.size, write.cell.type,
                       wl_is_bound(m) && at.object->kind != WL_OBJECT_LOCAL
                           ? value_written(m, &write)
                           : write.cell.value.term,
                       write.node);
    gint64 offset;
    if (at.object->untracked)
        return;
    if (write.observed)
        wl_note_write(m, at.object, write.cell.type);
    if (!fixed_offset(m, at.offset, &offset) || (write.cell.size < 0 && write.observed)) {
        if (write.cell.type)
            wl_mark_escaped(m, write.cell.value.term, WL_REACH_PROJECT);
        else if (write.source)
            wl_mark_held_escaped(m, write.source, write.source_offset, MAX(write.cell.size, 0));
        forget_around(m, at, write.cell.size);
    } else if (write.source) {
        wl_memory_copy(&m->heap, &m->state.memory, at.object, offset, write.source,
                       write.source_offset, write.cell.size);
    } else {
        write.cell.offset = write.cell.size < 0 ? WL_WHOLE_OFFSET : offset;
        write.cell.size = write.cell.size < 0 ? WL_WHOLE_SIZE : write.cell.size;
        wl_memory_write(&m->heap, &m->state.memory, at.object, write.cell);
    }
}

void wl_store(WlMachine *m, WlTerm *address, const WlType *type, WlValue value, const WlNode *node)
{
    write_at(m, address,
             (Write){.cell = {0, type->size, type, value}, .node = node, .observed = TRUE});
    wl_observe_store(m, address, value.term, node);
}

void wl_zero(WlMachine *m, WlTerm *address, gint64 size, const WlNode *node)
{
    write_at(m, address, (Write){.cell = {.size = size}, .node = node, .observed = TRUE});
}

void wl_forget(WlMachine *m, WlTerm *address, gint64 size, guint32 roles)
{
    write_at(m, address, (Write){.cell = wl_cell_unknown(&m->heap, 0, size, roles)});
}

static void copy_from_choice(WlMachine *m, WlTerm *to, WlPointee from, gint64 size,
                             const WlNode *node)
{
    const WlState otherwise = wl_fork(m, from.choice->operands[0]);
    wl_copy(m, to, arm_address(m, from, 1), size, node);
    const WlState then = wl_switch_to(m, otherwise);
    wl_copy(m, to, arm_address(m, from, 2), size, node);
    wl_join(m, then);
}

/* A row of a table of records, picked at run time. */
static gboolean copy_from_table(WlMachine *m, WlTerm *to, WlPointee from, gint64 size,
                                const WlNode *node)
{
    const WlInterval index = table_indexes(m, from, size);
    guint count;
    wl_memory_cells(m->state.memory, from.object, &count);
    if (count < 2 || wl_is_empty(index))
        return FALSE;
    wl_copy(m, to, choose_entry(m, from, index, NULL).term, size, node);
    return TRUE;
}

static gboolean is_input(const WlMachine *m, const WlObject *object)
{
    return object && object->kind == WL_OBJECT_OUTSIDE && !object->initial &&
           !(object->address->roles & WL_ROLE_LOST) && !wl_memory_has(m->state.memory, object);
}

void wl_copy(WlMachine *m, WlTerm *to, WlTerm *from, gint64 size, const WlNode *node)
{
    if (!wl_step(m) || to == from)
        return;
    const WlPointee source = wl_pointee(m, from);
    if (source.choice) {
        copy_from_choice(m, to, source, size, node);
        return;
    }
    /* A record whose size is not exact, such as cudaDeviceProp, still has its members. */
    const gboolean is_whole = to->object && from->object &&
                              ((const WlObject *)to->object)->size < 0 && source.object->size < 0 &&
                              source.object->kind != WL_OBJECT_OUTSIDE;
    Write write = {.cell.size = size < 0 && is_whole && !m->trace ? G_MAXINT32 : size,
                   .node = node,
                   .observed = TRUE};
    WlTerm *traced = source.object ? wl_trace_read(m, source, size, NULL, node) : NULL;
    if (source.object && !traced) {
        if (!source.object->untracked && fixed_offset(m, source.offset, &write.source_offset))
            write.source = source.object;
        else if (copy_from_table(m, to, source, size, node))
            return;
    }
    /* A run of bytes lies in its world at the offset that it has in its object. */
    const WlTerm *shift = traced ? wl_pointee(m, to).offset : NULL;
    if (traced)
        write.cell.value.term = wl_is_constant(shift) && !(traced->roles & WL_ROLE_EXCHANGED) &&
                                        wl_pointee(m, to).object &&
                                        wl_pointee(m, to).object->kind == WL_OBJECT_LOCAL
                                    ? wl_affine(m->terms, traced, 1, -shift->range.min)
                                    : traced;
    else if (!write.source)
        write.cell = wl_cell_unknown(&m->heap, 0, size,
                                     m->observations || is_input(m, source.object) ? WL_ROLE_INPUT
                                                                                   : WL_ROLE_LOST);
    write_at(m, to, write);

    const WlPointee copy = wl_pointee(m, to);
    if (source.object && copy.object && copy.object->size == size) {
        copy.object->callable = source.object->callable;
        wl_observe_copy(m, copy.object, source.object);
    }
}

WlObject *wl_new_buffer(WlMachine *m)
{
    WlTerm *address = wl_symbol(m->terms, WL_ROLE_INPUT | WL_ROLE_POINTER,
                                (WlInterval){4096, (WlWide)1 << 48}, NULL);
    WlObject *object = wl_pointee(m, address).object;
    g_assert(object);
    return object;
}

WlObject *wl_allocate(WlMachine *m, WlHome home, WlValue bytes, const WlNode *node,
                      const char *allocator)
{
    WlObject *object = wl_new_buffer(m);
    object->allocation = (WlAllocation){home, bytes, wl_site(m, node), allocator};
    object->reach = home == WL_HOME_HOST ? WL_REACH_NONE : WL_REACH_LIBRARIES;
    wl_memory_begin_lost(&m->heap, object);
    return object;
}
