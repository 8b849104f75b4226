/* The layout of a stack frame. Objects that are never alive together share a slot. */
#include "facts/record.h"
#include "resources/resources.h"

enum {
    WIDEST_ACCESS = 16,
    FRAME_ALIGN = 8
};

typedef struct {
    const WlUse *use;
    gint64 size, align;
    guint from, to; /* times */
    guint level;
    guint order; /* of declaration */
} Lifetime;

typedef struct {
    gint64 size, align;
    guint order;
    GPtrArray *tenants; /* of Lifetime */
} Slot;

guint wl_call_level(const WlMachine *m, const WlContext *context)
{
    const gboolean debug = m->setting->request->device_debug;
    guint level = 0;
    for (; context; context = context->outer)
        level += wl_routine_is(context->callee, WL_FUNCTION_NOINLINE) ||
                 context->callee->code != context->caller->code ||
                 (debug && !wl_routine_is(context->callee, WL_FUNCTION_FORCEINLINE));
    return level;
}

/* An array is aligned further where that lets wider accesses cover it. */
static gint64 alignment_of(const WlObject *object, gboolean debug)
{
    const gint64 declared = object->variable ? object->variable->align : object->type->align;
    if (debug || object->type->kind != WL_TYPE_ARRAY)
        return declared;
    return MAX(declared, MIN(object->size & -object->size, WIDEST_ACCESS));
}

static Lifetime lifetime_of(const WlUse *use)
{
    Lifetime life = {.use = use, .size = use->object->size, .from = G_MAXUINT};
    for (guint i = 0; i < use->touches->len; i++) {
        const WlTouch *touch = use->touches->pdata[i];
        life.from = MIN(life.from, touch->from);
        life.to = MAX(life.to, touch->to);
    }
    return life;
}

static gboolean is_within(const WlContext *inner, const WlContext *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

/* The compiler tells lifetimes apart by branches and by inlined calls, not by statements or
 * scopes. An address that escapes may be used until its function returns. */
static void widen(const GArray *touches, Lifetime *life)
{
    const WlTouch *all = (const WlTouch *)touches->data;
    const WlContext *context = life->use->context;
    const gboolean escapes = (life->use->flags & WL_TOUCH_ESCAPES) != 0;
    if (!life->use->object->variable)
        return;
    while (life->from > 0 && all[life->from - 1].block == all[life->from].block &&
           is_within(all[life->from - 1].context, context))
        life->from--;
    while (life->to + 1 < touches->len &&
           (escapes || all[life->to + 1].block == all[life->to].block) &&
           is_within(all[life->to + 1].context, context))
        life->to++;
}

static gboolean has_room(const Slot *slot, const Lifetime *life)
{
    for (guint i = slot->tenants->len; i-- > 0;) {
        const Lifetime *tenant = slot->tenants->pdata[i];
        if (tenant->from <= life->to && life->from <= tenant->to)
            return FALSE;
    }
    return TRUE;
}

static gint largest_first(gconstpointer a, gconstpointer b)
{
    const Lifetime *left = a, *right = b;
    return (left->size < right->size) - (left->size > right->size);
}

static gint by_order(gconstpointer a, gconstpointer b)
{
    const Slot *left = a, *right = b;
    return (left->order > right->order) - (left->order < right->order);
}

/* Appends the frame of the functions at `level` to one of `size` bytes. */
static gint64 add_level(GArray *lives, guint level, gint64 size)
{
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    gint64 align = 1;
    WL_FOR_EACH(Lifetime, life, lives, wl_span_all(lives)) {
        if (life->level != level)
            continue;
        guint i = 0;
        while (i < slots->len && !has_room(&g_array_index(slots, Slot, i), life))
            i++;
        if (i == slots->len)
            g_array_append_vals(slots, &(Slot){life->size, 1, life->order, g_ptr_array_new()}, 1);
        Slot *slot = &g_array_index(slots, Slot, i);
        g_ptr_array_add(slot->tenants, life);
        /* The kernel's own arrays are merged before they are aligned further. */
        if (slot->tenants->len == 1 || life->use->context || !life->use->object->variable)
            slot->align = MAX(slot->align, life->align);
        align = MAX(align, slot->align);
    }
    g_array_sort(slots, by_order);
    size = wl_align_up(size, align);
    WL_FOR_EACH(Slot, slot, slots, wl_span_all(slots)) {
        size = wl_align_up(size, slot->align) + slot->size;
        g_ptr_array_unref(slot->tenants);
    }
    return wl_align_up(size, align);
}

gint64 wl_lay_out_frame(const WlMachine *m, const GPtrArray *uses)
{
    g_autoptr(GArray) lives = g_array_new(FALSE, FALSE, sizeof(Lifetime));
    const gboolean debug = m->setting->request->device_debug;
    guint levels = 0;
    for (guint i = 0; i < uses->len; i++) {
        const WlUse *use = uses->pdata[i];
        Lifetime life = lifetime_of(use);
        life.align = alignment_of(use->object, debug);
        widen(m->observations->touches, &life);
        /* A debug build shares no slots between variables. */
        if (debug && use->object->variable) {
            life.from = 0;
            life.to = G_MAXUINT;
        }
        life.level = wl_call_level(m, use->context);
        life.level += use->flags & WL_TOUCH_CALLED ||
                      (debug && use->flags & WL_TOUCH_INDEXED && !use->object->variable);
        /* An inlined function's locals come before its caller's. */
        life.order = use->context || !use->object->variable ? uses->len - i : uses->len + i;
        levels = MAX(levels, life.level + 1);
        g_array_append_val(lives, life);
    }
    g_array_sort(lives, largest_first);
    gint64 size = 0;
    /* With relocatable code or -G, ptxas lists each function's frame apart. */
    if (debug || m->setting->request->relocatable)
        levels = MIN(levels, 1);
    for (guint level = 0; level < levels; level++)
        size = add_level(lives, level, size);
    return wl_align_up(size, FRAME_ALIGN);
}

static gint by_start(gconstpointer a, gconstpointer b)
{
    const Lifetime *left = a, *right = b;
    return (left->from > right->from) - (left->from < right->from);
}

gint64 wl_peak_bytes(const GPtrArray *uses, const WlUse **largest)
{
    g_autoptr(GArray) lives = g_array_new(FALSE, FALSE, sizeof(Lifetime));
    for (guint i = 0; i < uses->len; i++) {
        const Lifetime life = lifetime_of(uses->pdata[i]);
        g_array_append_val(lives, life);
    }
    g_array_sort(lives, by_start);
    g_autoptr(GPtrArray) alive = g_ptr_array_new();
    gint64 peak = 0;
    WL_FOR_EACH(Lifetime, born, lives, wl_span_all(lives)) {
        const Lifetime *biggest = born;
        gint64 bytes = 0;
        g_ptr_array_add(alive, born);
        for (guint i = alive->len; i-- > 0;) {
            const Lifetime *life = alive->pdata[i];
            if (life->to < born->from) {
                g_ptr_array_remove_index_fast(alive, i);
                continue;
            }
            bytes += life->size;
            biggest = life->size > biggest->size ? life : biggest;
        }
        if (bytes > peak)
            *largest = biggest->use;
        peak = MAX(peak, bytes);
    }
    return peak;
}
