#include "driver/manifest.h"

#include "frontend/parse.h"

/* Enough for a few branches, each parsed for one target and for all. */
#define MAX_VERSIONS 12

#define MANIFEST_TYPE G_VARIANT_TYPE_BYTESTRING_ARRAY

static WlManifestEntry *version_new(void)
{
    static const gsize row_sizes[] = {sizeof(WlManifestHead), sizeof(WlFingerprint), 1};
    WlManifestEntry *version = g_new0(WlManifestEntry, 1);
    wl_tables_init(&version->tables, version->arrays, row_sizes, G_N_ELEMENTS(row_sizes));
    return version;
}

void wl_manifest_entry_free(WlManifestEntry *version)
{
    if (!version)
        return;
    wl_tables_clear(&version->tables);
    g_free(version);
}

GBytes *wl_manifest_entry_save(const WlManifestHead *head, const GArray *inputs,
                               const WlDependencies *dependencies)
{
    g_autoptr(WlManifestEntry) version = version_new();
    g_autoptr(WlSources) sources = wl_sources_new();
    g_array_append_vals(version->head, head, 1);
    for (guint i = 0; i < inputs->len; i++) {
        const WlInput *input = &g_array_index(inputs, WlInput, i);
        WlFingerprint fingerprint = {.path = wl_tables_intern(&version->tables, input->path)};
        fingerprint.kind =
            input->absent || input->system ? WL_FINGERPRINT_STAMP : WL_FINGERPRINT_CONTENTS;
        if (!input->absent)
            fingerprint.value =
                input->system ? wl_sources_stamp(sources, input->path) : input->hash;
        g_array_append_val(version->fingerprints, fingerprint);
    }
    g_autoptr(GBytes) saved = wl_dependencies_save(dependencies);
    g_array_append_vals(version->dependencies, g_bytes_get_data(saved, NULL),
                        g_bytes_get_size(saved));
    return wl_tables_save(&version->tables);
}

WlManifestEntry *wl_manifest_entry_load(GBytes *bytes)
{
    g_autoptr(WlManifestEntry) version = version_new();
    if (!wl_tables_load(&version->tables, bytes) || version->head->len != 1)
        return NULL;
    WL_FOR_EACH(const WlFingerprint, fingerprint, version->fingerprints,
                wl_span_all(version->fingerprints)) {
        if (fingerprint->path >= version->tables.text->len)
            return NULL;
    }
    return g_steal_pointer(&version);
}

WlDependencies *wl_manifest_entry_dependencies(const WlManifestEntry *version)
{
    g_autoptr(GBytes) bytes =
        g_bytes_new_static(version->dependencies->data, version->dependencies->len);
    return wl_dependencies_load(bytes);
}

static gboolean holds(const WlManifestEntry *version, WlDigest archs, WlSources *sources)
{
    const WlManifestHead *head = wl_manifest_entry_head(version);
    if (!head->any_arch && !wl_digest_equal(head->archs, archs))
        return FALSE;
    WL_FOR_EACH(const WlFingerprint, fingerprint, version->fingerprints,
                wl_span_all(version->fingerprints)) {
        const char *path = wl_tables_string(&version->tables, fingerprint->path);
        const guint64 now = fingerprint->kind == WL_FINGERPRINT_CONTENTS
                                ? wl_sources_hash(sources, path)
                                : wl_sources_stamp(sources, path);
        if (now != fingerprint->value)
            return FALSE;
    }
    return TRUE;
}

/* Of GBytes, the newest first. */
static GPtrArray *read_versions(const WlCache *cache, WlDigest key)
{
    GPtrArray *versions = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GBytes) entry = wl_cache_get(cache, key);
    if (!entry)
        return versions;
    g_autoptr(GVariant) list = g_variant_new_from_bytes(MANIFEST_TYPE, entry, FALSE);
    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) version = g_variant_get_child_value(list, i);
        g_ptr_array_add(versions, g_variant_get_data_as_bytes(version));
    }
    return versions;
}

WlManifestEntry *wl_manifest_find(const WlCache *cache, WlDigest key, WlDigest archs,
                                  WlSources *sources)
{
    g_autoptr(GPtrArray) versions = read_versions(cache, key);
    for (guint i = 0; i < versions->len; i++) {
        g_autoptr(WlManifestEntry) version = wl_manifest_entry_load(versions->pdata[i]);
        if (version && holds(version, archs, sources))
            return g_steal_pointer(&version);
    }
    return NULL;
}

/* Of two processes that add at once, one may lose its version, and so makes it again next time. */
void wl_manifest_add(const WlCache *cache, WlDigest key, GBytes *version)
{
    g_autoptr(GPtrArray) versions = read_versions(cache, key);
    g_ptr_array_insert(versions, 0, g_bytes_ref(version));

    GVariantBuilder builder;
    g_variant_builder_init(&builder, MANIFEST_TYPE);
    for (guint i = 0; i < MIN(versions->len, MAX_VERSIONS); i++) {
        if (i == 0 || !g_bytes_equal(versions->pdata[i], version))
            g_variant_builder_add_value(
                &builder,
                g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, versions->pdata[i], TRUE));
    }
    g_autoptr(GVariant) list = g_variant_ref_sink(g_variant_builder_end(&builder));
    g_autoptr(GBytes) entry = g_variant_get_data_as_bytes(list);
    wl_cache_put(cache, key, entry);
}
