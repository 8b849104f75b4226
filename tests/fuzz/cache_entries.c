/* The input is tried as each kind of entry, and as damage to a sound one: pairs of a place and a
 * value. A checksum guards the rows of an entry, so its loader answers only for the framing. */
#include "driver/manifest.h"
#include "facts/facts.h"
#include "frontend/parse.h"
#include "fuzz.h"

static void load_as_everything(GBytes *bytes)
{
    g_autoptr(WlFacts) facts = wl_facts_load(bytes);
    g_autoptr(WlTranslation) translation = wl_translation_load(bytes);
    wl_manifest_entry_free(wl_manifest_entry_load(bytes, "/new"));
}

/* Takes `sound`. */
static void load_damaged(GBytes *sound, const guint8 *damage, gsize size)
{
    GByteArray *entry = g_bytes_unref_to_array(sound);
    for (gsize i = 0; i + 1 < size; i += 2)
        entry->data[damage[i] % entry->len] = damage[i + 1];
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(entry);
    load_as_everything(bytes);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    load_as_everything(bytes);

    g_autoptr(WlTranslation) translation = wl_translation_new("/a.cu");
    g_ptr_array_add(translation->modules, wl_module_new());
    g_autoptr(WlFacts) facts = wl_facts_new();
    g_autoptr(GArray) inputs = wl_inputs_new();
    g_array_append_vals(inputs, &(WlInput){.path = g_strdup("/a.cu"), .value = 1}, 1);
    g_autoptr(GArray) inactive = wl_inactive_codes_new();
    const WlInactiveCode code = {.path = g_strdup("/old/a.cu"), .options = g_strdup("-DA")};
    g_array_append_val(inactive, code);
    g_autoptr(WlManifestEntry) entry =
        wl_manifest_entry_new((WlManifestHead){0}, "/old", inputs, inactive);
    load_damaged(wl_manifest_entry_save(entry, (WlDigest){0}, translation), data, size);
    load_damaged(wl_translation_save(translation), data, size);
    load_damaged(wl_facts_save(facts), data, size);
    return 0;
}
