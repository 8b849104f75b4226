#include "driver/packing.h"

#include "text/sources.h"

/* Paths and macros need not be UTF-8, so all text travels as byte strings. */
#define UNIT_FORMAT "(^ayu@aay@aay@aay@aay@aay^ayuubbbbbb)"

GVariant *wl_pack_bytes(GBytes *bytes)
{
    return bytes ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE)
                 : g_variant_new_array(G_VARIANT_TYPE_BYTE, NULL, 0);
}

GBytes *wl_unpack_bytes(GVariant *packed)
{
    return g_variant_get_size(packed) ? g_variant_get_data_as_bytes(packed) : NULL;
}

GVariant *wl_pack_rows(gconstpointer rows, gsize size)
{
    return size ? g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, rows, size, 1)
                : wl_pack_bytes(NULL);
}

gpointer wl_unpack_rows(GVariant *packed, gsize row_size, guint *count)
{
    *count = g_variant_get_size(packed) / row_size;
    return g_memdup2(g_variant_get_data(packed), g_variant_get_size(packed));
}

static GVariant *pack_strings(const GPtrArray *strings)
{
    return g_variant_new_bytestring_array((const char *const *)strings->pdata, strings->len);
}

static void unpack_strings(GPtrArray *strings, GVariant *packed)
{
    g_autofree char **vector = g_variant_dup_bytestring_array(packed, NULL);
    for (char **string = vector; *string; string++)
        g_ptr_array_add(strings, *string);
    g_variant_unref(packed);
}

GVariant *wl_pack_unit(const WlUnit *unit)
{
    return g_variant_new(UNIT_FORMAT, unit->path, unit->language,
                         pack_strings(unit->include_folders), pack_strings(unit->system_folders),
                         pack_strings(unit->quote_folders), pack_strings(unit->forced_includes),
                         pack_strings(unit->macros), unit->standard ? unit->standard : "",
                         unit->compiler, unit->toolkit, unit->relaxed_constexpr,
                         unit->lacks_extended_lambda, unit->use_toolkit, unit->relocatable,
                         unit->device_debug, unit->per_thread_stream);
}

WlUnit *wl_unpack_unit(GVariant *packed)
{
    WlUnit *unit = wl_unit_new("");
    GVariant *include_folders, *system_folders, *quote_folders, *forced_includes, *macros;
    g_free(unit->path);
    g_variant_get(packed, UNIT_FORMAT, &unit->path, &unit->language, &include_folders,
                  &system_folders, &quote_folders, &forced_includes, &macros, &unit->standard,
                  &unit->compiler, &unit->toolkit, &unit->relaxed_constexpr,
                  &unit->lacks_extended_lambda, &unit->use_toolkit, &unit->relocatable,
                  &unit->device_debug, &unit->per_thread_stream);
    unpack_strings(unit->include_folders, include_folders);
    unpack_strings(unit->system_folders, system_folders);
    unpack_strings(unit->quote_folders, quote_folders);
    unpack_strings(unit->forced_includes, forced_includes);
    unpack_strings(unit->macros, macros);
    if (!*unit->standard)
        g_clear_pointer(&unit->standard, g_free);
    return unit;
}

static void pack_unsaved_file(gpointer path, gpointer text, gpointer builder)
{
    g_variant_builder_add(builder, "(^ay@ay)", path, wl_pack_bytes(text));
}

GVariant *wl_pack_unsaved(GHashTable *unsaved)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a(ayay)"));
    if (unsaved)
        g_hash_table_foreach(unsaved, pack_unsaved_file, &builder);
    return g_variant_builder_end(&builder);
}

GHashTable *wl_unpack_unsaved(GVariant *packed)
{
    GHashTable *unsaved = wl_unsaved_new();
    for (gsize i = 0; i < g_variant_n_children(packed); i++) {
        char *path;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(packed, i, "(^ay@ay)", &path, &text);
        GBytes *bytes = wl_unpack_bytes(text);
        g_hash_table_insert(unsaved, path, bytes ? bytes : g_bytes_new_static("", 0));
    }
    return unsaved;
}
