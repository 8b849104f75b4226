/* From the touches of a run to what each object's use comes to. */
#include "resources/resources.h"

const WlTouch *wl_first_touch(const WlUse *use, guint flags)
{
    for (guint i = 0; use->flags & flags && i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        if (touch->flags & flags)
            return touch;
    }
    return NULL;
}

/* The compiler reads `if (j == i) a[i]` as `a[j]` before it unrolls the loop over `i`. */
static void index_by_matches(WlUse *use)
{
    const WlTouch *first = NULL;
    for (guint i = 0; i < use->touches->len; i++) {
        WlTouch *touch = use->touches->pdata[i];
        if (!(touch->flags & WL_TOUCH_MATCHED))
            continue;
        if (first && first->site.node == touch->site.node && first->matched == touch->matched &&
            first->offset != touch->offset) {
            touch->flags |= WL_TOUCH_INDEXED;
            use->flags |= WL_TOUCH_INDEXED;
        } else if (!first || !(use->flags & WL_TOUCH_INDEXED)) {
            first = touch;
        }
    }
}

static gboolean is_dead_read(GHashTable *dead_reads, const WlTouch *touch)
{
    if (!wl_is_shared(touch->object) ||
        (touch->flags & (WL_TOUCH_READS | WL_TOUCH_PASSED | WL_TOUCH_VOLATILE)) != WL_TOUCH_READS)
        return FALSE;
    GHashTable *dead = g_hash_table_lookup(dead_reads, touch->routine);
    if (!dead) {
        dead = wl_dead_reads(touch->routine);
        g_hash_table_insert(dead_reads, (gpointer)touch->routine, dead);
    }
    return g_hash_table_contains(dead, touch->site.node);
}

void wl_tally_uses(WlMachine *m)
{
    const WlObservations *seen = m->observations;
    g_autoptr(GHashTable) dead_reads =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    WL_FOR_EACH(WlTouch, touch, seen->touches, wl_span_all(seen->touches)) {
        WlUse *use = touch->object->use;
        if (!m->setting->request->device_debug && is_dead_read(dead_reads, touch))
            continue;
        if (!use->touches)
            use->touches = g_ptr_array_new();
        g_ptr_array_add(use->touches, touch);
        use->flags |= touch->flags;
    }
    for (guint i = 0; i < seen->uses->len; i++) {
        WlUse *use = seen->uses->pdata[i];
        if (use->flags & WL_TOUCH_MATCHED)
            index_by_matches(use);
    }
}
