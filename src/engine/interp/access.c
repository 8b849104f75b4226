/* Loads and stores through addresses. Two unknown pointers are taken to point to different objects.
 */
#include "engine/interp/machine.h"
#include "resources/observe.h"

/* The longest constant table that a run-time index chooses from. */
enum {
    MAX_TABLE_ENTRIES = 64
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
        outside->untracked = m->observations != NULL;
        /* Arithmetic has hidden which object this is. */
        if (base->roles & WL_ROLE_OBJECT)
            wl_escape(m, base, WL_SIZE_UNKNOWN, FALSE, WL_ROLE_LOST);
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

static WlValue load_from_table(WlMachine *m, WlPointee at, const WlType *type)
{
    const WlLinear form = wl_linear(at.offset);
    const WlInterval inside = {-form.offset, at.object->size - type->size - form.offset};
    if (m->observations || at.object->size <= 0 || type->kind == WL_TYPE_FLOAT || !form.core)
        return (WlValue){0};
    const WlInterval index =
        wl_interval_meet(wl_range_of(m, form.core), wl_interval_unscale(inside, form.scale));
    if (wl_is_empty(index) || index.max - index.min >= MAX_TABLE_ENTRIES)
        return (WlValue){0};

    WlValue value = {0};
    for (WlWide i = index.max; i >= index.min; i--) {
        const WlValue entry = wl_memory_read(&m->heap, m->state.memory, at.object,
                                             (gint64)(i * form.scale + form.offset), type, NULL);
        if (entry.term->kind == WL_TERM_SYMBOL && entry.term->operands[0])
            return (WlValue){0};
        WlTerm *picked = wl_equal(m->terms, form.core, wl_constant(m->terms, i));
        value = value.term ? wl_value_select(m->terms, picked, entry, value, FALSE) : entry;
    }
    return value;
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
        return wl_unknown(
            m, type, at.object->kind == WL_OBJECT_OUTSIDE ? WL_ROLE_INPUT : WL_ROLE_LOST, name);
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
                       ? wl_value_select(m->terms, selector, first, second, at.choice->scale != 0)
                       : second;
    }
    if (!at.object || !m->state.path)
        return wl_unknown(m, type, WL_ROLE_LOST, NULL);

    wl_observe_access(m, at, type->size, type, node, FALSE);
    if (at.object->untracked || (m->observations && type->kind == WL_TYPE_FLOAT))
        return wl_unknown(m, type, WL_ROLE_INPUT, NULL);
    const char *name = node && !m->observations ? wl_name_of(m, node) : NULL;
    gint64 offset;
    if (fixed_offset(m, at.offset, &offset))
        return wl_memory_read(&m->heap, m->state.memory, at.object, offset, type, name);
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
        wl_observe_access(m, at, write.cell.size, write.cell.type, write.node, TRUE);
    gint64 offset;
    if (at.object->untracked)
        return;
    if (!fixed_offset(m, at.offset, &offset) || (write.cell.size < 0 && write.observed)) {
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
    const WlLinear form = wl_linear(from.offset);
    guint count;
    wl_memory_cells(m->state.memory, from.object, &count);
    if (m->observations || !form.core || count < 2 || from.object->size <= 0 || size <= 0)
        return FALSE;
    const WlInterval inside = {-form.offset, from.object->size - size - form.offset};
    const WlInterval index =
        wl_interval_meet(wl_range_of(m, form.core), wl_interval_unscale(inside, form.scale));
    if (wl_is_empty(index) || index.max - index.min >= MAX_TABLE_ENTRIES)
        return FALSE;
    WlTerm *row =
        wl_affine(m->terms, from.object->address, 1, index.max * form.scale + form.offset);
    for (WlWide i = index.max - 1; i >= index.min; i--)
        row = wl_select(m->terms, wl_equal(m->terms, form.core, wl_constant(m->terms, i)),
                        wl_affine(m->terms, from.object->address, 1, i * form.scale + form.offset),
                        row, FALSE);
    wl_copy(m, to, row, size, node);
    return TRUE;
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
    Write write = {.cell.size = size < 0 && is_whole && !m->observations ? G_MAXINT32 : size,
                   .node = node,
                   .observed = TRUE};
    if (source.object) {
        wl_observe_access(m, source, size, NULL, node, FALSE);
        if (!source.object->untracked && fixed_offset(m, source.offset, &write.source_offset))
            write.source = source.object;
        else if (copy_from_table(m, to, source, size, node))
            return;
    }
    if (!write.source)
        write.cell = wl_cell_unknown(&m->heap, 0, size, WL_ROLE_INPUT);
    write_at(m, to, write);

    const WlPointee copy = wl_pointee(m, to);
    if (source.object && copy.object && copy.object->size == size) {
        copy.object->callable = source.object->callable;
        wl_observe_copy(m, copy.object, source.object);
    }
}
