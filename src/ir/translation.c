#include "ir/translation.h"

/* The path, the passes, each module's tables and the count of errors. */
#define SAVED_TYPE G_VARIANT_TYPE("(aya(uuu)aayu)")

WlTranslation *wl_translation_new(const char *path)
{
    WlTranslation *translation = g_new(WlTranslation, 1);
    *translation = (WlTranslation){
        .path = g_strdup(path),
        .modules = g_ptr_array_new_with_free_func((GDestroyNotify)wl_module_free),
        .passes = g_array_new(FALSE, FALSE, sizeof(WlDevicePass)),
    };
    return translation;
}

void wl_translation_free(WlTranslation *translation)
{
    if (!translation)
        return;
    g_free(translation->path);
    g_ptr_array_unref(translation->modules);
    g_array_unref(translation->passes);
    g_free(translation);
}

const WlModule *wl_translation_host(const WlTranslation *translation)
{
    return g_ptr_array_index(translation->modules, 0);
}

const WlModule *wl_translation_device(const WlTranslation *translation, WlArch arch)
{
    WL_FOR_EACH(const WlDevicePass, pass, translation->passes, wl_span_all(translation->passes)) {
        if (pass->arch.number == arch.number && pass->arch.variant == arch.variant)
            return g_ptr_array_index(translation->modules, pass->module);
    }
    return wl_translation_host(translation);
}

GBytes *wl_translation_save(const WlTranslation *translation)
{
    GVariantBuilder modules;
    g_variant_builder_init(&modules, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (guint i = 0; i < translation->modules->len; i++) {
        const WlModule *module = g_ptr_array_index(translation->modules, i);
        g_autoptr(GBytes) tables = wl_tables_save(&module->tables);
        g_variant_builder_add_value(
            &modules, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, tables, TRUE));
    }
    GVariant *passes = g_variant_new_fixed_array(G_VARIANT_TYPE("(uuu)"), translation->passes->data,
                                                 translation->passes->len, sizeof(WlDevicePass));
    g_autoptr(GVariant) saved = g_variant_ref_sink(g_variant_new(
        "(^ay@a(uuu)aayu)", translation->path, passes, &modules, translation->errors));
    return g_variant_get_data_as_bytes(saved);
}

static gboolean load_modules(WlTranslation *translation, GVariant *modules)
{
    for (gsize i = 0; i < g_variant_n_children(modules); i++) {
        g_autoptr(GVariant) saved = g_variant_get_child_value(modules, i);
        g_autoptr(GBytes) tables = g_variant_get_data_as_bytes(saved);
        WlModule *module = wl_module_load(tables);
        if (!module)
            return FALSE;
        g_ptr_array_add(translation->modules, module);
    }
    return translation->modules->len > 0;
}

static gboolean load_passes(WlTranslation *translation, GVariant *passes)
{
    gsize count = 0;
    const WlDevicePass *rows = g_variant_get_fixed_array(passes, &count, sizeof *rows);
    for (gsize i = 0; i < count; i++) {
        if (rows[i].module >= translation->modules->len)
            return FALSE;
    }
    g_array_append_vals(translation->passes, rows, count);
    return TRUE;
}

WlTranslation *wl_translation_load(GBytes *bytes)
{
    g_autoptr(GVariant) saved =
        g_variant_ref_sink(g_variant_new_from_bytes(SAVED_TYPE, bytes, FALSE));
    g_autoptr(GVariant) path = g_variant_get_child_value(saved, 0);
    g_autoptr(GVariant) passes = g_variant_get_child_value(saved, 1);
    g_autoptr(GVariant) modules = g_variant_get_child_value(saved, 2);
    g_autoptr(WlTranslation) translation = wl_translation_new(g_variant_get_bytestring(path));
    g_variant_get_child(saved, 3, "u", &translation->errors);
    if (!load_modules(translation, modules) || !load_passes(translation, passes))
        return NULL;
    return g_steal_pointer(&translation);
}

void wl_translation_move(WlTranslation *translation, const char *from, const char *to)
{
    for (guint i = 0; i < translation->modules->len; i++)
        wl_tables_move(&((WlModule *)translation->modules->pdata[i])->tables, from, to);
    char *old = translation->path;
    translation->path = g_strconcat(to, old + strlen(from), NULL);
    g_free(old);
}
