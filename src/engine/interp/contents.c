#include "engine/interp/contents.h"

#include "engine/terms/algebra.h"

/* Past this many scalars, an object's longest array is taken for data, and is forgotten. */
enum {
    MAX_CELLS = 300
};

WlInterval wl_type_range(const WlType *type)
{
    if (type->kind == WL_TYPE_BOOL)
        return (WlInterval){0, 1};
    if (type->kind == WL_TYPE_POINTER)
        return wl_interval_of_type(56, FALSE);
    if (type->kind != WL_TYPE_INTEGER || type->size <= 0)
        return wl_interval_of_type(64, TRUE);
    return wl_interval_of_type(8 * MIN(type->size, 12), (type->flags & WL_TYPE_SIGNED) != 0);
}

/* The symbol whose call made the bytes at `address` unknown, or NULL. */
static const WlTerm *world_of(WlTerm *address)
{
    const WlTerm *core = wl_linear(address).core;
    for (guint i = 0; core && i < core->addend_count; i++)
        if (core->addends[i].term->roles & WL_ROLE_LOST)
            return core->addends[i].term;
    return core;
}

WlTerm *wl_unknown_at(WlTerms *terms, WlTerm *address, const WlType *type, const char *name)
{
    if (type->kind == WL_TYPE_FLOAT && terms->any_float)
        return terms->any_float;
    const WlTerm *core = wl_linear(address).core, *world = world_of(address);
    guint32 roles = address->roles & (WL_ROLE_LOST | WL_ROLE_KERNEL_QUERY | WL_ROLE_HARDWARE);
    if (core && core->kind == WL_TERM_SYMBOL && core->roles == WL_ROLE_ARGUMENT &&
        !core->operands[0])
        roles = WL_ROLE_ARGUMENT;
    roles =
        (roles                                                                 ? roles
         : address->roles & WL_ROLE_EXCHANGED && type->kind == WL_TYPE_POINTER ? WL_ROLE_LOST
                                                                               : WL_ROLE_INPUT) |
        (type->kind == WL_TYPE_POINTER ? WL_ROLE_POINTER : 0) |
        (address->roles & (WL_ROLE_CUT_SHORT | WL_ROLE_COMMAND_LINE));
    WlTerm *symbol = wl_symbol_of(terms, address, NULL, 0, roles, wl_type_range(type), name);
    symbol->data = (gpointer)type;
    symbol->name = symbol->name ? symbol->name : name;
    symbol->birth = world ? world->birth : NULL;
    return type->kind == WL_TYPE_FLOAT ? wl_real_of(terms, WL_REAL_OTHER, symbol, NULL, NULL)
                                       : symbol;
}

WlCell wl_cell_unknown(WlHeap *heap, gint64 offset, gint64 size, guint32 roles)
{
    return (WlCell){offset, size, NULL, {wl_symbol(heap->terms, roles, WL_EVERYTHING, NULL), NULL}};
}

WlContents *wl_contents_new(WlHeap *heap, guint capacity)
{
    WlContents *contents =
        wl_arena_alloc(&heap->terms->arena, sizeof(WlContents) + capacity * sizeof(WlCell));
    contents->epoch = heap->epoch;
    contents->capacity = capacity;
    return contents;
}

static gint64 end_of(const WlCell *cell)
{
    return cell->offset + cell->size;
}

/* The first cell that ends after `offset`. */
static guint first_reaching(const WlContents *contents, gint64 offset)
{
    guint low = 0, high = contents ? contents->count : 0;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (end_of(&contents->cells[middle]) > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static WlCell remnant(WlHeap *heap, const WlCell *cell, gint64 offset, gint64 end)
{
    if (cell->type)
        return wl_cell_unknown(heap, offset, end - offset, WL_ROLE_LOST);
    return (WlCell){offset, end - offset, NULL, cell->value};
}

/* One unknown run in place of the longest stretch of cells of one size, or else of all. */
static WlCell cover_longest_array(WlHeap *heap, const WlContents *contents)
{
    guint best = 0, best_length = 0;
    for (guint first = 0, end = 0; first < contents->count; first = end) {
        while (end < contents->count && contents->cells[end].size == contents->cells[first].size &&
               (end == first || !contents->cells[end].type == !contents->cells[first].type) &&
               (!contents->cells[end].type ||
                contents->cells[end].type->kind == contents->cells[first].type->kind))
            end++;
        best = end - first > best_length ? first : best;
        best_length = MAX(end - first, best_length);
    }
    const guint32 roles = WL_ROLE_LOST | WL_ROLE_CUT_SHORT;
    if (best_length < MAX_CELLS / 4)
        return wl_cell_unknown(heap, WL_WHOLE_OFFSET, WL_WHOLE_SIZE, roles);
    const gint64 start = contents->cells[best].offset;
    return wl_cell_unknown(heap, start, end_of(&contents->cells[best + best_length - 1]) - start,
                           roles);
}

WlContents *wl_contents_put(WlHeap *heap, WlContents *contents, WlCell cell)
{
    static WlContents none;
    WlContents *old = contents ? contents : &none;
    const guint first = first_reaching(old, cell.offset);
    guint last = first;
    while (last < old->count && old->cells[last].offset < end_of(&cell))
        last++;

    WlCell pieces[3];
    guint piece_count = 0;
    if (first < last && old->cells[first].offset < cell.offset)
        pieces[piece_count++] =
            remnant(heap, &old->cells[first], old->cells[first].offset, cell.offset);
    pieces[piece_count++] = cell;
    if (first < last && end_of(&old->cells[last - 1]) > end_of(&cell))
        pieces[piece_count++] =
            remnant(heap, &old->cells[last - 1], end_of(&cell), end_of(&old->cells[last - 1]));

    const guint kept_after = old->count - last, count = first + piece_count + kept_after;

    if (!contents || old->epoch != heap->epoch || count > old->capacity) {
        contents = wl_contents_new(heap, count > old->count && old->count > 0 ? 2 * count : count);
        memcpy(contents->cells, old->cells, first * sizeof(WlCell));
    }
    memmove(&contents->cells[first + piece_count], &old->cells[last], kept_after * sizeof(WlCell));
    memcpy(&contents->cells[first], pieces, piece_count * sizeof(WlCell));
    contents->count = count;
    return count > MAX_CELLS ? wl_contents_put(heap, contents, cover_longest_array(heap, contents))
                             : contents;
}

static WlValue reinterpret(WlTerms *terms, const WlCell *cell, gint64 offset, const WlType *type)
{
    WlValue value = cell->value;
    const gboolean same_bytes = cell->type && cell->offset == offset && cell->size == type->size;
    if (!same_bytes || wl_is_float(value.term) != (type->kind == WL_TYPE_FLOAT))
        return (WlValue){type->kind == WL_TYPE_FLOAT
                             ? wl_real_unknown(terms, WL_ROLE_LOST)
                             : wl_symbol(terms, WL_ROLE_LOST, wl_type_range(type), NULL),
                         NULL};
    if (type->kind == WL_TYPE_INTEGER && (type->flags ^ cell->type->flags) & WL_TYPE_SIGNED)
        value.term =
            wl_wrap(terms, value.term, 8 * MIN(type->size, 12), type->flags & WL_TYPE_SIGNED);
    return value;
}

WlValue wl_contents_read(WlHeap *heap, const WlContents *contents, const WlObject *object,
                         gint64 offset, const WlType *type, const char *name)
{
    WlTerms *terms = heap->terms;
    const guint index = first_reaching(contents, offset);
    const WlCell *cell = contents && index < contents->count ? &contents->cells[index] : NULL;
    const gint64 end = offset + MAX(type->size, 1);
    if (!cell || cell->offset >= end)
        return (WlValue){
            wl_unknown_at(terms, wl_affine(terms, object->address, 1, offset), type, name), NULL};
    if (cell->type || cell->offset > offset || end_of(cell) < end)
        return reinterpret(terms, cell, offset, type);
    if (!cell->value.term)
        return (WlValue){type->kind == WL_TYPE_FLOAT ? wl_real(terms, 0) : wl_constant(terms, 0),
                         NULL};
    return (WlValue){
        wl_unknown_at(terms, wl_affine(terms, cell->value.term, 1, offset), type, name), NULL};
}

WlSweep wl_sweep_start(const WlContents *a, const WlContents *b)
{
    return (WlSweep){.a = a, .b = b, .position = G_MININT64};
}

static const WlCell *next_cell(const WlContents *contents, guint *next, gint64 position)
{
    while (contents && *next < contents->count && end_of(&contents->cells[*next]) <= position)
        (*next)++;
    return contents && *next < contents->count ? &contents->cells[*next] : NULL;
}

gboolean wl_sweep_next(WlSweep *sweep, WlStretch *stretch)
{
    const WlCell *cells[] = {next_cell(sweep->a, &sweep->next_a, sweep->position),
                             next_cell(sweep->b, &sweep->next_b, sweep->position)};
    if (!cells[0] && !cells[1])
        return FALSE;
    gint64 start = G_MAXINT64, end = G_MAXINT64;
    for (guint i = 0; i < 2; i++)
        start = cells[i] ? MIN(start, MAX(cells[i]->offset, sweep->position)) : start;

    const WlCell *scalar = NULL;
    for (guint i = 0; i < 2; i++) {
        if (!cells[i])
            continue;
        const gboolean later = cells[i]->offset > start;
        end = MIN(end, later ? cells[i]->offset : end_of(cells[i]));
        if (!scalar && cells[i]->type && cells[i]->offset == start)
            scalar = cells[i];
        if (later)
            cells[i] = NULL;
    }
    sweep->position = scalar ? end_of(scalar) : end;
    *stretch = (WlStretch){start, sweep->position - start, cells[0], cells[1], scalar};
    return TRUE;
}

gboolean wl_stretch_agrees(const WlStretch *stretch)
{
    const WlCell *a = stretch->a, *b = stretch->b;
    return a && b && !a->type && !b->type && a->value.term == b->value.term;
}
