/* A memory is a trie from object ids to contents. A write copies the nodes above it, unless they
 * were made since the last snapshot. */
#include "engine/interp/memory.h"

#include "engine/interp/contents.h"
#include "engine/terms/algebra.h"

enum {
    LEVEL_BITS = 4,
    FANOUT = 1 << LEVEL_BITS,
    TOP_SHIFT = 16
};
G_STATIC_ASSERT(WL_MAX_OBJECTS == FANOUT << TOP_SHIFT);

struct WlMemory {
    guint32 epoch;
    gboolean has_lasting;   /* an object below it may be no local */
    gpointer slots[FANOUT]; /* contents at the lowest level */
};

WlObject *wl_object_new(WlHeap *heap, WlObjectKind kind, gint64 size, WlTerm *address)
{
    WlObject *object = wl_arena_new(&heap->terms->arena, WlObject, 1);
    if (!address)
        address =
            wl_symbol(heap->terms, WL_ROLE_OBJECT, (WlInterval){1 << 20, (WlWide)1 << 48}, NULL);
    *object = (WlObject){.id = heap->objects->len, .kind = kind, .size = size, .address = address};
    address->object = object;
    if (kind != WL_OBJECT_LOCAL) {
        object->reach = WL_REACH_PROJECT;
        object->escaped_from = WL_WHOLE_OFFSET;
        object->escaped_to = WL_WHOLE_OFFSET + WL_WHOLE_SIZE;
        object->is_pointed_to = kind == WL_OBJECT_OUTSIDE;
    }
    /* A global is made on demand, but has always been there. */
    if (kind == WL_OBJECT_GLOBAL)
        address->newest = 0;
    g_ptr_array_add(heap->objects, object);
    return object;
}

static WlContents *find(const WlMemory *memory, const WlObject *object)
{
    gconstpointer slot = memory;
    for (int shift = TOP_SHIFT; shift >= 0 && slot; shift -= LEVEL_BITS)
        slot = ((const WlMemory *)slot)->slots[(object->id >> shift) % FANOUT];
    return (WlContents *)slot;
}

static WlContents *contents_of(const WlMemory *memory, const WlObject *object)
{
    WlContents *contents = find(memory, object);
    return contents ? contents : object->initial;
}

static WlMemory *own_node(WlHeap *heap, WlMemory *node)
{
    if (node && node->epoch == heap->epoch)
        return node;
    WlMemory *copy = wl_arena_new(&heap->terms->arena, WlMemory, 1);
    if (node)
        *copy = *node;
    copy->epoch = heap->epoch;
    return copy;
}

static void set(WlHeap *heap, WlMemory **memory, const WlObject *object, WlContents *contents)
{
    if (find(*memory, object) == contents)
        return;
    WlMemory *node = *memory = own_node(heap, *memory);
    for (int shift = TOP_SHIFT; shift > 0; shift -= LEVEL_BITS) {
        gpointer *slot = &node->slots[(object->id >> shift) % FANOUT];
        node->has_lasting |= object->kind != WL_OBJECT_LOCAL;
        node = *slot = own_node(heap, *slot);
    }
    node->has_lasting |= object->kind != WL_OBJECT_LOCAL;
    node->slots[object->id % FANOUT] = contents;
}

WlValue wl_memory_read(WlHeap *heap, const WlMemory *memory, const WlObject *object, gint64 offset,
                       const WlType *type, const char *name)
{
    return wl_contents_read(heap, contents_of(memory, object), object, offset, type, name);
}

void wl_memory_write(WlHeap *heap, WlMemory **memory, const WlObject *object, WlCell cell)
{
    if (cell.size > 0 && !object->untracked)
        set(heap, memory, object, wl_contents_put(heap, contents_of(*memory, object), cell));
}

void wl_memory_copy(WlHeap *heap, WlMemory **memory, const WlObject *to, gint64 to_offset,
                    const WlObject *from, gint64 from_offset, gint64 size)
{
    if (to == from)
        wl_heap_snapshot(heap);
    guint count;
    const WlCell *cells = wl_memory_cells(*memory, from, &count);
    const gint64 shift = to_offset - from_offset, end = from_offset + size;
    const WlValue unwritten = {wl_affine(heap->terms, from->address, 1, -shift), NULL};
    gint64 copied_to = from_offset;
    for (const WlCell *cell = cells; count > 0 && cell->offset < end; cell++, count--) {
        const gint64 first = MAX(cell->offset, from_offset),
                     last = MIN(cell->offset + cell->size, end);
        if (first >= last)
            continue;
        WlCell copy = {first + shift, last - first, cell->type, cell->value};
        if (cell->type && copy.size != cell->size)
            copy = wl_cell_unknown(heap, copy.offset, copy.size, WL_ROLE_LOST);
        else if (!cell->type && cell->value.term)
            copy.value.term = wl_affine(heap->terms, cell->value.term, 1, -shift);
        wl_memory_write(heap, memory, to,
                        (WlCell){copied_to + shift, first - copied_to, NULL, unwritten});
        wl_memory_write(heap, memory, to, copy);
        copied_to = last;
    }
    wl_memory_write(heap, memory, to,
                    (WlCell){copied_to + shift, end - copied_to, NULL, unwritten});
}

void wl_memory_forget(WlHeap *heap, WlMemory **memory, const WlObject *object, gint64 offset,
                      gint64 size, guint32 roles)
{
    if (!object->untracked)
        wl_memory_write(heap, memory, object, wl_cell_unknown(heap, offset, size, roles));
}

void wl_memory_begin(WlHeap *heap, WlMemory **memory, const WlObject *object)
{
    if (!object->untracked)
        set(heap, memory, object, wl_contents_new(heap, 1));
}

void wl_memory_end(WlHeap *heap, WlMemory **memory, const WlObject *object)
{
    set(heap, memory, object, NULL);
}

gboolean wl_memory_has(const WlMemory *memory, const WlObject *object)
{
    return find(memory, object) != NULL;
}

void wl_memory_make_initial(WlHeap *heap, WlMemory **memory, WlObject *object)
{
    object->initial = find(*memory, object);
    wl_memory_end(heap, memory, object);
    wl_heap_snapshot(heap);
}

void wl_memory_begin_lost(WlHeap *heap, WlObject *object)
{
    object->initial = wl_contents_put(
        heap, NULL, wl_cell_unknown(heap, WL_WHOLE_OFFSET, WL_WHOLE_SIZE, WL_ROLE_LOST));
    object->initial->epoch = 0;
}

const WlCell *wl_memory_cells(const WlMemory *memory, const WlObject *object, guint *count)
{
    const WlContents *contents = contents_of(memory, object);
    *count = contents ? contents->count : 0;
    return contents ? contents->cells : NULL;
}

typedef struct {
    WlHeap *heap;
    WlTerm *selector;
    gboolean soft;
    GArray *changes;
} Pairing;

typedef WlContents *(*PairContents)(const Pairing *, const WlObject *, WlContents *, WlContents *);

/* Calls `pair` for each object whose contents differ, and gives the memory of its results. */
static gpointer pair_up(const Pairing *p, PairContents pair, gpointer a, gpointer b, int shift,
                        guint32 id)
{
    if (a == b)
        return a;
    if (shift < 0) {
        const WlObject *object = p->heap->objects->pdata[id];
        /* A local that one side lacks was born there, and nothing can read it on the other. */
        if (object->kind == WL_OBJECT_LOCAL && (!a || !b))
            return a ? a : b;
        return pair(p, object, a ? a : object->initial, b ? b : object->initial);
    }
    const WlMemory *left = a, *right = b;
    WlMemory node = {.epoch = p->heap->epoch,
                     .has_lasting = (left && left->has_lasting) || (right && right->has_lasting)};
    /* Likewise for many at once, as after an early return. */
    if (!node.has_lasting && (!a || !b))
        return a ? a : b;
    for (guint i = 0; i < FANOUT; i++) {
        gpointer first = left ? left->slots[i] : NULL, second = right ? right->slots[i] : NULL;
        node.slots[i] = first == second
                            ? first
                            : pair_up(p, pair, first, second, shift - LEVEL_BITS, id | i << shift);
    }
    if (left && memcmp(node.slots, left->slots, sizeof node.slots) == 0)
        return a;
    return own_node(p->heap,
                    memcpy(wl_arena_new(&p->heap->terms->arena, WlMemory, 1), &node, sizeof node));
}

static WlValue side_of(const Pairing *p, const WlContents *contents, const WlObject *object,
                       const WlStretch *stretch)
{
    return wl_contents_read(p->heap, contents, object, stretch->offset, stretch->scalar->type,
                            NULL);
}

static WlContents *merge_contents(const Pairing *p, const WlObject *object, WlContents *a,
                                  WlContents *b)
{
    WlContents *merged = wl_contents_new(p->heap, MAX(a ? a->count : 0, b ? b->count : 0));
    WlSweep sweep = wl_sweep_start(a, b);
    for (WlStretch stretch; wl_sweep_next(&sweep, &stretch);) {
        WlCell cell = {
            stretch.offset, stretch.size, stretch.scalar ? stretch.scalar->type : NULL, {0}};
        /* Reading what was never written is undefined, so the side that wrote it decides. */
        const WlCell *only = !stretch.a ? stretch.b : !stretch.b ? stretch.a : NULL;
        if (object->kind == WL_OBJECT_LOCAL && only && (stretch.scalar || !only->type)) {
            cell.value = only->value;
        } else if (stretch.scalar) {
            const WlValue then = side_of(p, a, object, &stretch);
            cell.value = wl_value_select(p->heap->terms, p->selector, then,
                                         side_of(p, b, object, &stretch), p->soft);
        } else if (stretch.a && wl_stretch_agrees(&stretch)) {
            cell.value = stretch.a->value;
        } else {
            cell = wl_cell_unknown(p->heap, stretch.offset, stretch.size, WL_ROLE_LOST);
        }
        merged = wl_contents_put(p->heap, merged, cell);
    }
    return merged;
}

WlMemory *wl_memory_merge(WlHeap *heap, WlTerm *selector, WlMemory *a, WlMemory *b, gboolean soft)
{
    const Pairing pairing = {heap, selector, soft, NULL};
    return pair_up(&pairing, merge_contents, a, b, TOP_SHIFT, 0);
}

static WlContents *compare_contents(const Pairing *p, const WlObject *object, WlContents *a,
                                    WlContents *b)
{
    WlSweep sweep = wl_sweep_start(a, b);
    for (WlStretch stretch; wl_sweep_next(&sweep, &stretch);) {
        WlMemoryChange change = {.object = object, .offset = stretch.offset, .size = stretch.size};
        if (stretch.scalar) {
            change.type = stretch.scalar->type;
            change.before = side_of(p, a, object, &stretch);
            change.after = side_of(p, b, object, &stretch);
        }
        if (stretch.scalar ? change.before.term != change.after.term : !wl_stretch_agrees(&stretch))
            g_array_append_val(p->changes, change);
    }
    return a;
}

void wl_memory_compare(WlHeap *heap, WlMemory *before, WlMemory *after, GArray *changes)
{
    const Pairing pairing = {.heap = heap, .changes = changes};
    pair_up(&pairing, compare_contents, before, after, TOP_SHIFT, 0);
}
