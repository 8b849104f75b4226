#include "text/suppressions.h"

#include "fuzz.h"
#include "gate/quotes.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(GHashTable) unsaved = wl_unsaved_new();
    g_hash_table_insert(unsaved, g_strdup("/a.cu"), g_bytes_new_static(data, size));
    g_autoptr(WlSources) sources = wl_sources_new();
    wl_sources_overlay(sources, unsaved);

    g_autoptr(WlSuppressions) suppressions = wl_suppressions_new(sources);
    const GArray *list = wl_suppressions_in(suppressions, "/a.cu");
    for (guint i = 0; i < list->len; i++) {
        const WlSuppression *suppression = &g_array_index(list, WlSuppression, i);
        g_assert(suppression->position.line > 0);
        g_assert(suppression->first_line <= suppression->last_line);
        g_autofree char *quote = wl_quote(sources, "/a.cu", suppression->first_line, 1);
        g_assert(g_str_is_ascii(quote));
    }
    return 0;
}
