#include "driver/manifest.h"

#include "base/paths.h"
#include "driver/packing.h"

/* Enough for a few branches, each parsed for one target and for all. */
#define MAX_ENTRIES 12
#define MANIFEST_TYPE G_VARIANT_TYPE_BYTESTRING_ARRAY

static WlManifestEntry *entry_new(void)
{
    static const gsize row_sizes[] = {sizeof(WlManifestHead), sizeof(WlFingerprint),
                                      sizeof(WlInactiveRow), 1};
    WlManifestEntry *entry = g_new0(WlManifestEntry, 1);
    wl_tables_init(&entry->tables, entry->arrays, row_sizes, G_N_ELEMENTS(row_sizes));
    return entry;
}

void wl_manifest_entry_free(WlManifestEntry *entry)
{
    if (!entry)
        return;
    wl_tables_clear(&entry->tables);
    wl_dependencies_free(entry->dependencies);
    g_free(entry);
}

static void add_inactive(WlManifestEntry *entry, const WlInactiveCode *code)
{
    WlTables *tables = &entry->tables;
    WlInactiveRow row = {code->kind, code->has_obstacle, {0, code->line, code->column}, 0, 0, 0};
    row.place.file = wl_tables_intern(tables, code->path);
    row.callee = wl_tables_intern(tables, code->callee);
    row.options = wl_tables_intern(tables, code->options);
    row.reason = wl_tables_intern(tables, code->reason);
    g_array_append_val(entry->inactive, row);
}

WlManifestEntry *wl_manifest_entry_new(WlManifestHead head, const char *root, const GArray *inputs,
                                       const GArray *inactive)
{
    WlManifestEntry *entry = entry_new();
    g_autoptr(WlSources) sources = wl_sources_new();
    head.root = wl_tables_intern(&entry->tables, root);
    g_array_append_val(entry->head, head);
    for (guint i = 0; i < inputs->len; i++) {
        const WlInput *input = &g_array_index(inputs, WlInput, i);
        const WlFingerprint fingerprint = {
            input->kind == WL_INPUT_STAMP ? wl_sources_stamp(sources, input->path) : input->value,
            input->kind, wl_tables_intern(&entry->tables, input->path),
            wl_tables_intern(&entry->tables, input->target)};
        g_array_append_val(entry->fingerprints, fingerprint);
    }
    for (guint i = 0; i < inactive->len; i++)
        add_inactive(entry, &g_array_index(inactive, WlInactiveCode, i));
    return entry;
}

GBytes *wl_manifest_entry_save(WlManifestEntry *entry, WlDigest ir,
                               const WlTranslation *translation)
{
    WlManifestHead *head = &g_array_index(entry->head, WlManifestHead, 0);
    head->ir = ir;
    head->has_device_pass = translation->passes->len > 0 &&
                            g_array_index(translation->passes, WlDevicePass, 0).module != 0;
    head->has_errors = translation->errors > 0;
    g_autoptr(WlDependencies) dependencies = wl_dependencies_new(translation);
    g_autoptr(GBytes) saved = wl_dependencies_save(dependencies);
    g_array_set_size(entry->saved_dependencies, 0);
    g_array_append_vals(entry->saved_dependencies, g_bytes_get_data(saved, NULL),
                        g_bytes_get_size(saved));
    return wl_tables_save(&entry->tables);
}

WlManifestEntry *wl_manifest_entry_load(GBytes *bytes, const char *root)
{
    g_autoptr(WlManifestEntry) entry = entry_new();
    if (!wl_tables_load(&entry->tables, bytes) || entry->head->len != 1 ||
        wl_manifest_entry_head(entry)->root >= entry->tables.text->len)
        return NULL;
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints))
        if (MAX(row->path, row->target) >= entry->tables.text->len)
            return NULL;
    WL_FOR_EACH(const WlInactiveRow, row, entry->inactive, wl_span_all(entry->inactive))
        if (MAX(MAX(row->place.file, row->callee), MAX(row->options, row->reason)) >=
            entry->tables.text->len)
            return NULL;
    g_autoptr(GBytes) saved =
        g_bytes_new_static(entry->saved_dependencies->data, entry->saved_dependencies->len);
    if (!(entry->dependencies = wl_dependencies_load(saved)))
        return NULL;
    const char *origin = wl_tables_string(&entry->tables, wl_manifest_entry_head(entry)->root);
    wl_tables_move(&entry->dependencies->tables, origin, root);
    wl_tables_move(&entry->tables, origin, root);
    return g_steal_pointer(&entry);
}

static gboolean holds_a_folder_above(const GPtrArray *folders, const char *root)
{
    for (guint i = 0; i < folders->len; i++)
        if (wl_path_below(folders->pdata[i], root) && !g_str_equal(folders->pdata[i], root))
            return TRUE;
    return FALSE;
}

/* Through an include folder above the tree, a copy would still find the original's headers. */
const char *wl_movable_root(const WlUnit *unit, const char *root)
{
    const gboolean is_fixed = g_str_equal(root, "/") || !wl_path_below(root, unit->path) ||
                              holds_a_folder_above(unit->include_folders, root) ||
                              holds_a_folder_above(unit->quote_folders, root) ||
                              holds_a_folder_above(unit->system_folders, root);
    return is_fixed ? "" : root;
}

WlDigest wl_unit_key(const WlUnit *unit, const char *root, const char *environment)
{
    g_autoptr(GVariant) packed = g_variant_ref_sink(wl_pack_unit(unit));
    g_autoptr(GString) key = g_variant_print_string(packed, NULL, FALSE);
    g_autofree char *printed_root = g_strescape(root, NULL);
    /* The root is followed by a slash, or by the quote that ends its string. */
    for (const char *end = "/'\""; *root && *end; end++) {
        g_autofree char *found = g_strdup_printf("%s%c", printed_root, *end);
        g_string_replace(key, found, (const char[]){'\n', *end, '\0'}, 0);
    }
    g_string_append(key, environment);
    return wl_digest_of(key->str, key->len);
}

gboolean wl_fingerprint_holds(const WlManifestEntry *entry, const WlFingerprint *row,
                              const WlManifestQuery *query)
{
    const WlTables *tables = &entry->tables;
    const char *path = wl_tables_string(tables, row->path);
    const char *target = row->target ? wl_tables_string(tables, row->target) : NULL;
    switch (row->kind) {
    case WL_INPUT_CONTENTS:
    case WL_INPUT_UNREAD:
        return wl_sources_hash(query->sources, path) == row->value;
    case WL_INPUT_STAMP:
        return wl_sources_stamp(query->sources, path) == row->value;
    case WL_INPUT_LOOKUP:
        return g_strcmp0(wl_disk_non_folder(query->disk, NULL, path), target) == 0;
    case WL_INPUT_SPELLING:
        return g_strcmp0(wl_disk_respell(query->disk, path), target) == 0;
    default:
        return row->kind == WL_INPUT_MISSING || row->kind == WL_INPUT_REFUSAL;
    }
}

gboolean wl_manifest_entry_holds(const WlManifestEntry *entry, const WlManifestQuery *query)
{
    const WlManifestHead *head = wl_manifest_entry_head(entry);
    if (!head->traits.any_arch && !(query->is_for_host && head->traits.any_host) &&
        !wl_digest_equal(head->archs, query->archs))
        return FALSE;
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints))
        if (!wl_fingerprint_holds(entry, row, query))
            return FALSE;
    return TRUE;
}

/* Of GBytes, the newest first. */
static GPtrArray *read_entries(const WlCache *cache, WlDigest key)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GBytes) saved = wl_cache_get(cache, key);
    if (!saved)
        return entries;
    g_autoptr(GVariant) list = g_variant_new_from_bytes(MANIFEST_TYPE, saved, FALSE);
    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(list, i);
        g_ptr_array_add(entries, g_variant_get_data_as_bytes(entry));
    }
    return entries;
}

WlManifestEntry *wl_manifest_find(const WlCache *cache, WlDigest key, const WlManifestQuery *query)
{
    g_autoptr(GPtrArray) entries = read_entries(cache, key);
    for (guint i = 0; i < entries->len; i++) {
        g_autoptr(WlManifestEntry) entry = wl_manifest_entry_load(entries->pdata[i], query->root);
        if (entry && wl_manifest_entry_holds(entry, query))
            return g_steal_pointer(&entry);
    }
    return NULL;
}

/* Of two processes that add at once, one may lose its entry, and so makes it again next time. */
void wl_manifest_add(const WlCache *cache, WlDigest key, GBytes *entry)
{
    g_autoptr(GPtrArray) entries = read_entries(cache, key);
    g_ptr_array_insert(entries, 0, g_bytes_ref(entry));

    GVariantBuilder builder;
    g_variant_builder_init(&builder, MANIFEST_TYPE);
    for (guint i = 0; i < MIN(entries->len, MAX_ENTRIES); i++) {
        if (i == 0 || !g_bytes_equal(entries->pdata[i], entry))
            g_variant_builder_add_value(
                &builder,
                g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, entries->pdata[i], TRUE));
    }
    g_autoptr(GVariant) list = g_variant_ref_sink(g_variant_builder_end(&builder));
    g_autoptr(GBytes) saved = g_variant_get_data_as_bytes(list);
    wl_cache_put(cache, key, saved);
}
