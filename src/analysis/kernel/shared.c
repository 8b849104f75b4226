/* Static shared memory, totalled as ptxas does: docs/hardware.md has the rules. */
#include "analysis/kernel/resources.h"
#include "analysis/record.h"

static gint by_declaration(gconstpointer a, gconstpointer b)
{
    const WlVariable *left = (*(WlUse *const *)a)->object->variable,
                     *right = (*(WlUse *const *)b)->object->variable;
    return (left->order > right->order) - (left->order < right->order);
}

/* An object that is only reached at a few constant offsets is split, and keeps the pieces that are
 * read. */
static gint64 surviving_bytes(const WlUse *use, gboolean debug)
{
    if (debug || use->is_volatile || use->used_whole)
        return use->object->size;
    if (!use->read)
        return 0;
    if (use->indexed.module || use->piece_count > WL_MAX_PIECES)
        return use->object->size;
    gint64 bytes = 0;
    for (guint i = 0; i < use->piece_count; i++)
        bytes += use->pieces[i].read ? use->pieces[i].size : 0;
    return MIN(bytes, use->object->size);
}

void wl_measure_shared(const WlMachine *m, WlFacts *facts, WlResources *resources)
{
    WlKernel *row = &resources->row;
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    for (guint i = 0; i < m->observations->uses->len; i++) {
        WlUse *use = m->observations->uses->pdata[i];
        const WlVariable *variable = use->object->variable;
        if (variable && variable->storage == WL_STORAGE_SHARED)
            g_ptr_array_add(uses, use);
        if (variable && variable->storage == WL_STORAGE_EXTERN_SHARED) {
            row->flags |= WL_KERNEL_DECLARES_EXTERN;
            if (use->read || use->written)
                resources->extern_align = MAX(resources->extern_align, MAX(variable->align, 16));
        }
    }
    g_ptr_array_sort(uses, by_declaration);

    const guint first = facts->pieces->len;
    gboolean known = TRUE;
    for (guint i = 0; i < uses->len; i++) {
        const WlUse *use = uses->pdata[i];
        const WlObject *object = use->object;
        const gint64 bytes = surviving_bytes(use, m->setting->request->device_debug);
        known &= bytes >= 0;
        if (bytes <= 0)
            continue;
        const WlPiece piece = {wl_align_up(row->static_shared, object->variable->align), bytes,
                               wl_record_place(facts, object->module, object->variable->place),
                               wl_record_string(facts, object->module, object->variable->name)};
        g_array_append_val(facts->pieces, piece);
        row->static_shared = piece.offset + bytes;
        if (use->written)
            row->sure_static_shared =
                wl_align_up(row->sure_static_shared, object->variable->align) + bytes;
        else
            resources->unwritten_shared += bytes;
    }
    row->shared = wl_rows_since(facts->pieces, first);
    if (!known)
        row->static_shared = WL_UNKNOWN;
}
