#include "project/plan/dependencies.h"

#include "project/plan/slice.h"

static WlDependencies *dependencies_empty(void)
{
    static const gsize row_size = sizeof(WlDependency);
    WlDependencies *dependencies = g_new0(WlDependencies, 1);
    wl_tables_init(&dependencies->tables, &dependencies->rows, &row_size, 1);
    return dependencies;
}

static guint16 flags_of(const WlModule *module, const WlFunction *function, const WlSliceRow *slice)
{
    guint16 flags = slice->takes_values ? WL_DEPENDENCY_TAKES_VALUES : 0;
    if (function->flags & WL_FUNCTION_METHOD)
        flags |= WL_DEPENDENCY_METHOD;
    if (function->flags & WL_FUNCTION_CONSTRUCTOR)
        flags |= WL_DEPENDENCY_CONSTRUCTOR;
    if (function->flags & WL_FUNCTION_VIRTUAL)
        flags |= WL_DEPENDENCY_VIRTUAL;
    if (function->flags & WL_FUNCTION_INLINE)
        flags |= WL_DEPENDENCY_INLINE;
    if (strchr(wl_module_string(module, function->name), '<'))
        flags |= WL_DEPENDENCY_INSTANCE;
    /* One that is evaluated only looks implicit when a preamble holds it. */
    if ((function->ties & (WL_TIE_IMPLICIT | WL_TIE_EVALUATED)) == WL_TIE_IMPLICIT)
        flags |= WL_DEPENDENCY_IMPLICIT;
    return flags;
}

/* A bit for each WlDependencyKind. */
static guint kinds_of(const WlModule *module, const WlFunction *function, guint32 slice)
{
    const guint32 flags = function->flags;
    if ((flags & (WL_FUNCTION_SYSTEM | WL_FUNCTION_LAMBDA | WL_FUNCTION_PATTERN)) ||
        !(flags & WL_FUNCTION_EXTERNAL))
        return 0;
    guint kinds = 0;
    if (!function->body && (slice & WL_SLICE_USED) &&
        (flags & (WL_FUNCTION_KERNEL | WL_FUNCTION_DEVICE)))
        kinds |= 1 << WL_DEPENDENCY_DEVICE_CODE;
    else if (!function->body && (slice & WL_SLICE_FEEDS) && !(flags & WL_FUNCTION_VIRTUAL))
        kinds |= 1 << WL_DEPENDENCY_VALUE;
    /* The other users of an inline function judge their own copies of it. */
    if ((slice & WL_SLICE_LAUNCHES) && !((flags & WL_FUNCTION_INLINE) && (slice & WL_SLICE_USED)) &&
        !g_str_equal(wl_module_string(module, function->base_name), "main"))
        kinds |= 1 << WL_DEPENDENCY_CALLERS;
    if ((flags & WL_FUNCTION_KERNEL) && (slice & WL_SLICE_MAY_NEED_OPT_IN))
        kinds |= 1 << WL_DEPENDENCY_OPT_INS;
    return kinds;
}

static void add_module(WlDependencies *dependencies, const WlModule *module, guint allowed_kinds)
{
    g_autofree WlSliceRow *slice = wl_slice(module);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const guint kinds = kinds_of(module, function, slice[id].flags) & allowed_kinds;
        for (guint16 kind = 0; kinds >> kind; kind++) {
            if (!(kinds >> kind & 1))
                continue;
            const WlDependency dependency = {
                kind,
                flags_of(module, function, &slice[id]),
                wl_tables_intern(&dependencies->tables,
                                 wl_module_string(module, function->base_name)),
                {wl_tables_intern(&dependencies->tables,
                                  wl_module_string(module, function->place.file)),
                 function->place.line, function->place.column},
                slice[id].size_parameters};
            g_array_append_val(dependencies->rows, dependency);
        }
    }
}

static int compare_dependencies(gconstpointer a, gconstpointer b)
{
    const WlDependency *left = a, *right = b;
    if (left->kind != right->kind)
        return left->kind - right->kind;
    return (left->base_name > right->base_name) - (left->base_name < right->base_name);
}

static void merge_overloads(GArray *dependencies)
{
    g_array_sort(dependencies, compare_dependencies);
    WlDependency *rows = (WlDependency *)dependencies->data;
    guint count = 0;
    for (guint i = 0; i < dependencies->len; i++) {
        if (count > 0 && compare_dependencies(&rows[count - 1], &rows[i]) == 0) {
            WlDependency *merged = &rows[count - 1];
            const gboolean is_implicit = merged->flags & rows[i].flags & WL_DEPENDENCY_IMPLICIT &&
                                         merged->place.file == rows[i].place.file;
            merged->flags |= rows[i].flags;
            merged->flags &= is_implicit ? ~0 : ~WL_DEPENDENCY_IMPLICIT;
            merged->size_parameters |= rows[i].size_parameters;
        } else {
            rows[count++] = rows[i];
        }
    }
    g_array_set_size(dependencies, count);
}

WlDependencies *wl_dependencies_new(const WlTranslation *translation)
{
    WlDependencies *dependencies = dependencies_empty();
    /* A device pass may leave out the bodies of host functions that this unit does define. */
    for (guint i = 0; i < translation->modules->len; i++)
        add_module(dependencies, g_ptr_array_index(translation->modules, i),
                   i == 0 ? ~0U : 1 << WL_DEPENDENCY_DEVICE_CODE);
    merge_overloads(dependencies->rows);
    return dependencies;
}

void wl_dependencies_free(WlDependencies *dependencies)
{
    if (!dependencies)
        return;
    wl_tables_clear(&dependencies->tables);
    g_free(dependencies);
}

GBytes *wl_dependencies_save(const WlDependencies *dependencies)
{
    return wl_tables_save(&dependencies->tables);
}

WlDependencies *wl_dependencies_load(GBytes *bytes)
{
    g_autoptr(WlDependencies) dependencies = dependencies_empty();
    return wl_tables_load(&dependencies->tables, bytes) ? g_steal_pointer(&dependencies) : NULL;
}
