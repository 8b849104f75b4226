#include "analysis/facts.h"

WlFacts *wl_facts_new(void)
{
    static const gsize row_sizes[] = {
        sizeof(WlKernel),     sizeof(WlLaunch),       sizeof(WlCase),        sizeof(WlOptIn),
        sizeof(WlComma),      sizeof(WlConstantBank), sizeof(WlNotAnalysed), sizeof(WlStep),
        sizeof(WlPiece),      sizeof(WlSpill),        sizeof(WlAlias),       sizeof(WlMisalignment),
        sizeof(WlCollective),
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
    g_free(facts);
}

GBytes *wl_facts_save(const WlFacts *facts)
{
    return wl_tables_save(&facts->tables);
}

WlFacts *wl_facts_load(GBytes *bytes)
{
    g_autoptr(WlFacts) facts = wl_facts_new();
    return wl_tables_load(&facts->tables, bytes) ? g_steal_pointer(&facts) : NULL;
}
