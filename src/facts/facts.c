#include "facts/facts.h"

WlFacts *wl_facts_new(void)
{
    static const gsize row_sizes[] = {
        sizeof(WlKernel),      sizeof(WlLaunch),       sizeof(WlCase),        sizeof(WlOptIn),
        sizeof(WlComma),       sizeof(WlConstantBank), sizeof(WlNotAnalysed), sizeof(WlStep),
        sizeof(WlPiece),       sizeof(WlSpill),        sizeof(WlCollective),  sizeof(WlVerdict),
        sizeof(WlVerdictNote), sizeof(WlInputLimit),   sizeof(WlString),
    };
    WlFacts *facts = g_new0(WlFacts, 1);
    G_STATIC_ASSERT(G_N_ELEMENTS(row_sizes) == G_N_ELEMENTS(facts->arrays));
    wl_tables_init(&facts->tables, facts->arrays, row_sizes, G_N_ELEMENTS(row_sizes));
    return facts;
}

void wl_facts_free(WlFacts *facts)
{
    if (!facts)
        return;
    wl_tables_clear(&facts->tables);
    g_clear_pointer(&facts->stories, g_hash_table_unref);
    g_free(facts);
}

GBytes *wl_facts_save(const WlFacts *facts)
{
    GByteArray *out = g_bytes_unref_to_array(wl_tables_save(&facts->tables));
    g_byte_array_append(out, (const guint8 *)&facts->source_errors, sizeof facts->source_errors);
    return g_byte_array_free_to_bytes(out);
}

WlFacts *wl_facts_load(GBytes *bytes)
{
    g_autoptr(WlFacts) facts = wl_facts_new();
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size < sizeof facts->source_errors)
        return NULL;
    size -= sizeof facts->source_errors;
    memcpy(&facts->source_errors, data + size, sizeof facts->source_errors);
    g_autoptr(GBytes) tables = g_bytes_new_from_bytes(bytes, 0, size);
    return wl_tables_load(&facts->tables, tables) ? g_steal_pointer(&facts) : NULL;
}
