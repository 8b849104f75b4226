/* Which write each read of shared memory sees, with the threads of a block in step. */
#include "launch/execution.h"

enum {
    MOST_BYTES = 256 << 10,
    WIDEST_CELL_SHIFT = 3
};

struct WlSharedMemory {
    GHashTable *objects; /* a WlObject, or NULL for all the `extern` ones, to its WlCells */
    gint64 cell_count;
    WlWriter *cells;
    gboolean is_unknown; /* something out of sight may have written any of it */
};

static gconstpointer key_of(const WlObject *shared)
{
    return wl_is_extern_shared(shared) ? NULL : shared;
}

static struct WlSharedMemory *shared_memory_of(WlExecution *x)
{
    if (x->shared)
        return x->shared;
    struct WlSharedMemory *shared = x->shared = g_new0(struct WlSharedMemory, 1);
    shared->objects = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new();
    for (const WlEvent *event = x->events; event < x->events + x->event_count; event++) {
        if (!wl_is_shared_access(event))
            continue;
        WlCells *cells = g_hash_table_lookup(shared->objects, key_of(event->object));
        if (!cells) {
            const gint64 bytes =
                wl_is_extern_shared(event->object) ? x->sample->bytes : event->object->size;
            cells = g_memdup2(&(WlCells){0, CLAMP(bytes, 0, MOST_BYTES), WIDEST_CELL_SHIFT},
                              sizeof *cells);
            g_hash_table_insert(shared->objects, (gpointer)key_of(event->object), cells);
            g_ptr_array_add(in_order, cells);
        }
        const gint64 align = event->type ? event->size : event->size | 4;
        if (event->size > 0)
            cells->shift = MIN(cells->shift, (guint)__builtin_ctzll(align));
    }
    for (guint i = 0; i < in_order->len; i++) {
        WlCells *cells = in_order->pdata[i];
        cells->first = shared->cell_count;
        cells->count >>= cells->shift;
        shared->cell_count += cells->count;
    }
    shared->cells = g_new(WlWriter, shared->cell_count + 1);
    for (gint64 i = 0; i < shared->cell_count; i++)
        shared->cells[i] = (WlWriter){WL_NO_WRITER, 0};
    return shared;
}

void wl_shared_memory_free(struct WlSharedMemory *shared)
{
    g_hash_table_unref(shared->objects);
    g_free(shared->cells);
    g_free(shared);
}

WlCells wl_cells_of(WlExecution *x, const WlObject *object)
{
    const WlCells *cells = g_hash_table_lookup(shared_memory_of(x)->objects, key_of(object));
    return cells ? *cells : (WlCells){0};
}

gint64 wl_cell_count(WlExecution *x)
{
    return shared_memory_of(x)->cell_count;
}

static void forget(WlExecution *x, const WlObject *object)
{
    const WlCells cells = wl_cells_of(x, object);
    for (gint64 i = 0; i < cells.count; i++)
        x->shared->cells[cells.first + i] = (WlWriter){WL_UNKNOWN_WRITER, 0};
    x->work += (guint64)cells.count / 8;
}

static void follow_write(WlExecution *x, guint index)
{
    const WlEvent *write = &x->events[index];
    const WlActivity *activity = wl_activity_of(x, write);
    if (activity->yes + activity->maybe == 0)
        return;
    const WlCells cells = wl_cells_of(x, write->object);
    const WlOffsets offsets = wl_offsets_of(x, write);
    for (guint t = 0; t < x->threads; t++) {
        gint64 offset;
        if (activity->threads[t] == WL_NO)
            continue;
        if (write->flags & WL_EVENT_UNSURE || !wl_offset_of(&offsets, t, &offset)) {
            forget(x, write->object);
            return;
        }
        const gboolean is_sure = activity->threads[t] == WL_YES && write->kind == WL_EVENT_WRITE;
        for (gint64 i = MAX(offset >> cells.shift, 0);
             i < MIN((offset + write->size) >> cells.shift, cells.count); i++) {
            WlWriter *cell = &x->shared->cells[cells.first + i];

            *cell = (WlWriter){is_sure && cell->event != index ? index : WL_UNKNOWN_WRITER, t};
        }
    }
}

/* Of a record, only some members may be written, and that is no fault. */
static WlWriter writer_of(const WlExecution *x, WlCells cells, gint64 offset, gint64 size)
{
    const gint64 first = offset >> cells.shift, end = (offset + size) >> cells.shift;
    WlWriter writer = {WL_UNKNOWN_WRITER, 0};
    if (first < 0 || end > cells.count || first >= end)
        return writer;
    writer = x->shared->cells[cells.first + first];
    for (gint64 i = first + 1; i < end; i++)
        if (x->shared->cells[cells.first + i].event != writer.event ||
            x->shared->cells[cells.first + i].thread != writer.thread)
            writer.event = WL_UNKNOWN_WRITER;
    return writer;
}

static void follow_read(WlExecution *x, guint index)
{
    const WlEvent *read = &x->events[index];
    const WlActivity *activity = wl_activity_of(x, read);
    if (read->flags & WL_EVENT_UNSURE || activity->yes + activity->maybe == 0)
        return;
    const WlCells cells = wl_cells_of(x, read->object);
    const WlOffsets offsets = wl_offsets_of(x, read);
    WlWriter *writers = wl_arena_new(&x->machine->terms->arena, WlWriter, x->threads);
    for (guint t = 0; t < x->threads; t++) {
        gint64 offset;
        writers[t] = activity->threads[t] != WL_NO && wl_offset_of(&offsets, t, &offset)
                         ? writer_of(x, cells, offset, read->size)
                         : (WlWriter){WL_UNKNOWN_WRITER, 0};
        x->has_taint |= writers[t].event == WL_NO_WRITER;
    }
    x->writers[index] = writers;
}

static gboolean may_write_any(const WlEvent *event)
{
    return event->kind == WL_EVENT_UNKNOWN_SYNC ||
           (wl_is_access(event) && event->kind != WL_EVENT_READ &&
            event->object->kind == WL_OBJECT_OUTSIDE &&
            event->object->address->roles & (WL_ROLE_LOST | WL_ROLE_OBJECT));
}

static void follow(WlExecution *x, guint index)
{
    const WlEvent *event = &x->events[index];
    struct WlSharedMemory *shared = shared_memory_of(x);
    /* Threads that synchronise in an unknown way need not run in the order of the text. */
    shared->is_unknown |= may_write_any(event);
    if (shared->is_unknown)
        return;
    if (event->kind == WL_EVENT_COLLECTIVE && event->object)
        forget(x, event->object);
    for (gint64 i = 1; event->kind == WL_EVENT_SKIPPED_TURNS && i <= event->size; i++)
        if (wl_is_shared_access(&event[i]) && event[i].kind != WL_EVENT_READ)
            forget(x, event[i].object);
    if (wl_is_shared_access(event))
        (event->kind == WL_EVENT_READ ? follow_read : follow_write)(x, index);
}

const WlWriter *wl_writers_of(WlExecution *x, guint read)
{
    while (x->followed <= read && x->followed < x->event_count)
        follow(x, x->followed++);
    return x->writers[read];
}

void wl_follow_shared_memory(WlExecution *x)
{
    wl_writers_of(x, x->event_count);
}
