#include "index/wants.h"

#include "index/slice.h"

static WlWants *wants_empty(void)
{
    static const gsize row_size = sizeof(WlWant);
    WlWants *wants = g_new0(WlWants, 1);
    wl_tables_init(&wants->tables, &wants->rows, &row_size, 1);
    return wants;
}

static guint16 flags_of(const WlModule *module, const WlFunction *function, guint8 slice)
{
    guint16 flags = slice & WL_SLICE_TAKES_VALUES ? WL_WANT_TAKES_VALUES : 0;
    if (function->flags & WL_FUNCTION_METHOD)
        flags |= WL_WANT_METHOD;
    if (function->flags & WL_FUNCTION_CONSTRUCTOR)
        flags |= WL_WANT_CONSTRUCTOR;
    if (function->flags & WL_FUNCTION_VIRTUAL)
        flags |= WL_WANT_VIRTUAL;
    if (function->flags & WL_FUNCTION_INLINE)
        flags |= WL_WANT_INLINE;
    if (strchr(wl_module_string(module, function->name), '<'))
        flags |= WL_WANT_INSTANCE;
    return flags;
}

/* A bit for each WlWantKind. */
static guint kinds_of(const WlModule *module, const WlFunction *function, guint8 slice)
{
    const guint32 flags = function->flags;
    if ((flags & (WL_FUNCTION_SYSTEM | WL_FUNCTION_LAMBDA | WL_FUNCTION_PATTERN)) ||
        !(flags & WL_FUNCTION_EXTERNAL))
        return 0;
    guint kinds = 0;
    if (!function->body && (slice & WL_SLICE_USED) &&
        (flags & (WL_FUNCTION_KERNEL | WL_FUNCTION_DEVICE)))
        kinds |= 1 << WL_WANT_DEVICE_CODE;
    else if (!function->body && (slice & WL_SLICE_FEEDS) && !(flags & WL_FUNCTION_VIRTUAL))
        kinds |= 1 << WL_WANT_VALUE;
    /* The other users of an inline function judge their own copies of it. */
    if ((slice & WL_SLICE_LAUNCHES) && !((flags & WL_FUNCTION_INLINE) && (slice & WL_SLICE_USED)) &&
        !g_str_equal(wl_module_string(module, function->base_name), "main"))
        kinds |= 1 << WL_WANT_CALLERS;
    if ((flags & WL_FUNCTION_KERNEL) && (slice & WL_SLICE_MAY_NEED_OPT_IN))
        kinds |= 1 << WL_WANT_OPT_INS;
    return kinds;
}

static void add_module(WlWants *wants, const WlModule *module, guint allowed_kinds)
{
    g_autofree guint8 *slice = wl_slice(module);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const guint kinds = kinds_of(module, function, slice[id]) & allowed_kinds;
        for (guint16 kind = 0; kinds >> kind; kind++) {
            if (!(kinds >> kind & 1))
                continue;
            const WlWant want = {
                kind, flags_of(module, function, slice[id]),
                wl_tables_intern(&wants->tables, wl_module_string(module, function->base_name))};
            g_array_append_val(wants->rows, want);
        }
    }
}

static int compare_wants(gconstpointer a, gconstpointer b)
{
    const WlWant *left = a, *right = b;
    if (left->kind != right->kind)
        return left->kind - right->kind;
    return (left->base_name > right->base_name) - (left->base_name < right->base_name);
}

static void merge_overloads(GArray *wants)
{
    g_array_sort(wants, compare_wants);
    WlWant *rows = (WlWant *)wants->data;
    guint count = 0;
    for (guint i = 0; i < wants->len; i++) {
        if (count > 0 && compare_wants(&rows[count - 1], &rows[i]) == 0)
            rows[count - 1].flags |= rows[i].flags;
        else
            rows[count++] = rows[i];
    }
    g_array_set_size(wants, count);
}

WlWants *wl_wants_new(const WlTranslation *translation)
{
    WlWants *wants = wants_empty();
    /* A device pass may leave out the bodies of host functions that this unit does define. */
    for (guint i = 0; i < translation->modules->len; i++)
        add_module(wants, g_ptr_array_index(translation->modules, i),
                   i == 0 ? ~0U : 1 << WL_WANT_DEVICE_CODE);
    merge_overloads(wants->rows);
    return wants;
}

void wl_wants_free(WlWants *wants)
{
    if (!wants)
        return;
    wl_tables_clear(&wants->tables);
    g_free(wants);
}

GBytes *wl_wants_save(const WlWants *wants)
{
    return wl_tables_save(&wants->tables);
}

WlWants *wl_wants_load(GBytes *bytes)
{
    g_autoptr(WlWants) wants = wants_empty();
    return wl_tables_load(&wants->tables, bytes) ? g_steal_pointer(&wants) : NULL;
}
