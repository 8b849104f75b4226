/* Static shared memory, totalled as ptxas does: docs/internals/resources.md has the rules. */
#include "facts/record.h"
#include "hardware/occupancy.h"
#include "resources/resources.h"

enum {
    /* An object that is reached at this many offsets is not split. */
    MOST_PARTS = 16,
    /* Nor is one that is copied in larger pieces. */
    LARGEST_SPLIT_COPY = 12,
};

/* A stretch of a variable that the compiler keeps. */
typedef struct {
    const WlUse *use;
    gint64 offset, size, align;
    gboolean split; /* it became a variable of its own */
    gboolean read, written;
    gboolean varies; /* it is not always given the same constant */
    const WlTouch *last_write;
} Part;

static gboolean is_instance(const WlUse *use)
{
    return use->routine &&
           strchr(wl_routine_string(use->routine, use->routine->function->name), '<');
}

/* Source order; then templates, a callee's before its kernel's; then what splitting made. */
static guint rank_of(const Part *part)
{
    const WlUse *use = part->use;
    const guint rank = is_instance(use) ? 1 + wl_routine_is(use->routine, WL_FUNCTION_KERNEL) : 0;
    return rank + 3 * part->split;
}

static gint by_position(gconstpointer a, gconstpointer b)
{
    const Part *left = a, *right = b;
    gint64 first = rank_of(left), second = rank_of(right);
    if (first == second && is_instance(left->use) && left->use->routine != right->use->routine) {
        first = left->use->object->id;
        second = right->use->object->id;
    } else if (first == second && left->use != right->use) {
        first = left->use->object->variable->order;
        second = right->use->object->variable->order;
    } else if (first == second) {
        first = left->offset;
        second = right->offset;
    }
    return (first > second) - (first < second);
}

static Part *part_at(Part *parts, guint *count, const WlTouch *touch)
{
    const gint64 offset = (gint64)touch->offset->range.min;
    for (guint i = 0; i < *count; i++)
        if (parts[i].offset == offset && parts[i].size == touch->size)
            return &parts[i];
    if (*count == MOST_PARTS - 1)
        return NULL;
    const WlObject *object = touch->object;
    parts[*count] =
        (Part){.use = object->use,
               .offset = offset,
               .size = touch->size,
               .align = offset == 0 || !touch->type ? object->variable->align : touch->size,
               .split = wl_is_aggregate(object->type)};
    return &parts[(*count)++];
}

static gboolean overlap(const Part *a, const Part *b)
{
    return a->offset < b->offset + b->size && b->offset < a->offset + a->size;
}

/* The parts of an object that is only reached at a few constant offsets; 0 for any other. */
static guint split(const WlUse *use, Part parts[MOST_PARTS])
{
    const guint whole =
        WL_TOUCH_PASSED | WL_TOUCH_INDEXED | WL_TOUCH_UNROLLED | WL_TOUCH_CAST | WL_TOUCH_VOLATILE;
    if (use->flags & whole || (use->object->type->align >= 16 && use->object->size == 16))
        return 0;
    guint count = 0;
    for (guint i = 0; i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        Part *part = part_at(parts, &count, touch);
        if (!part || (!touch->type && touch->size > LARGEST_SPLIT_COPY))
            return 0;
        const WlTouch *last = part->last_write;
        const gboolean is_forwarded =
            last && last->block == touch->block && last->barriers == touch->barriers;
        part->read |= touch->flags & WL_TOUCH_READS && !is_forwarded;
        if (touch->flags & WL_TOUCH_WRITES) {
            part->varies |= !touch->stored || !wl_is_constant(touch->stored) ||
                            (last && last->stored != touch->stored);
            part->last_write = touch;
        }
    }
    return count;
}

/* A part that is never read goes, and so does one whose value is known. */
static void keep_parts(const Part *parts, guint count, GArray *kept)
{
    for (guint i = 0; i < count; i++) {
        gboolean varies = FALSE, covered = FALSE;
        for (guint k = 0; k < count; k++) {
            varies |= overlap(&parts[i], &parts[k]) && parts[k].varies;
            covered |= overlap(&parts[i], &parts[k]) && parts[k].read &&
                       (parts[k].size > parts[i].size || (parts[k].size == parts[i].size && k < i));
        }
        Part part = parts[i];
        part.written = TRUE;
        if (part.read && varies && !covered)
            g_array_append_val(kept, part);
    }
}

/* CUB's collectives that work by shuffles or in place take a storage that is one unused byte. */
static gboolean is_empty_storage(const WlObject *object)
{
    const WlType *type = object->type;
    while (type->kind == WL_TYPE_ARRAY)
        type = wl_module_type(object->module, type->element);
    return type->kind == WL_TYPE_RECORD && type->size == 1 &&
           g_str_has_suffix(wl_module_string(object->module, type->name), "::TempStorage");
}

static void keep(const WlUse *use, gboolean debug, GArray *kept)
{
    const WlObject *object = use->object;
    if (!debug && is_empty_storage(object))
        return;
    Part parts[MOST_PARTS];
    const guint count = debug ? 0 : split(use, parts);
    keep_parts(parts, count, kept);
    const Part whole = {.use = use,
                        .size = object->size,
                        .align = debug ? 1 : object->variable->align,
                        .written = debug || use->flags & WL_TOUCH_WRITES};
    if (count == 0 && (debug || use->flags & (WL_TOUCH_READS | WL_TOUCH_VOLATILE)))
        g_array_append_val(kept, whole);
}

/* One row for each variable. */
static void list_part(WlFacts *facts, const Part *part, gboolean continues, gint64 offset)
{
    const WlObject *object = part->use->object;
    if (continues) {
        g_array_index(facts->pieces, WlPiece, facts->pieces->len - 1).bytes += part->size;
        return;
    }
    const WlPiece piece = {offset, part->size,
                           wl_record_place(facts, object->module, object->variable->place),
                           wl_record_string(facts, object->module, object->variable->name)};
    g_array_append_val(facts->pieces, piece);
}

static void lay_out(WlFacts *facts, GArray *parts, WlKernel *row)
{
    const guint first = facts->pieces->len;
    gboolean known = TRUE;
    const WlObject *last = NULL;
    g_array_sort(parts, by_position);
    WL_FOR_EACH(const Part, part, parts, wl_span_all(parts)) {
        known &= part->size >= 0;
        if (part->size <= 0)
            continue;
        const gint64 offset = wl_align_up(row->static_shared, part->align);
        list_part(facts, part, part->use->object == last, offset);
        last = part->use->object;
        row->static_shared = offset + part->size;
        if (part->written)
            row->sure_static_shared =
                wl_align_up(row->sure_static_shared, part->align) + part->size;
    }
    row->shared = wl_rows_since(facts->pieces, first);
    if (!known)
        row->static_shared = WL_UNKNOWN;
}

/* From sm_100 on, parts stay where their variable was, and only what is written is kept. */
static gint64 total_on_newer_targets(GArray *parts)
{
    WL_FOR_EACH(Part, part, parts, wl_span_all(parts))
        part->split = FALSE;
    g_array_sort(parts, by_position);
    gint64 total = 0;
    WL_FOR_EACH(const Part, part, parts, wl_span_all(parts))
        if (part->written && part->size > 0)
            total = wl_align_up(total, part->align) + part->size;
    return total;
}

/* What cooperative groups need before sm_80, after which the driver reserves it. Their header
 * decides that, and is precompiled for all targets at once. */
static gint64 tile_memory_bytes(const WlObject *object)
{
    enum {
        BARRIER_BYTES = 32,
        BYTES_PER_WARP = 8,
        DEFAULT_THREADS = 1024
    };
    static const char name[] = "::block_tile_memory<";
    const char *found = strstr(wl_module_string(object->module, object->type->name), name);
    if (!found || !(object->type->flags & WL_TYPE_SYSTEM))
        return 0;
    const gint64 threads = g_ascii_strtoll(found + strlen(name), NULL, 10);
    return BARRIER_BYTES + (threads ? threads : DEFAULT_THREADS) / WL_WARP_SIZE * BYTES_PER_WARP;
}

void wl_measure_shared(const WlMachine *m, WlFacts *facts, WlResources *resources)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint i = 0; i < m->observations->uses->len; i++) {
        const WlUse *use = m->observations->uses->pdata[i];
        const WlVariable *variable = use->object->variable;
        if (variable && variable->storage == WL_STORAGE_SHARED && use->touches)
            keep(use, m->setting->request->device_debug, parts);
        else if (variable && variable->storage == WL_STORAGE_SHARED)
            resources->tile_memory += tile_memory_bytes(use->object);
        if (variable && variable->storage == WL_STORAGE_EXTERN_SHARED) {
            resources->row.flags |= WL_KERNEL_DECLARES_EXTERN;
            if (use->flags & (WL_TOUCH_READS | WL_TOUCH_WRITES))
                resources->extern_align = MAX(resources->extern_align, MAX(variable->align, 16));
        }
    }
    lay_out(facts, parts, &resources->row);
    resources->newer_shared = total_on_newer_targets(parts);
}
