#include "facts/record.h"

#include <xxhash.h>

WlString wl_record_string(WlFacts *facts, const WlModule *module, WlString id)
{
    return wl_record_text(facts, wl_module_string(module, id));
}

WlPlace wl_record_place(WlFacts *facts, const WlModule *module, WlPlace place)
{
    place.file = wl_record_string(facts, module, place.file);
    return place;
}

WlPlace wl_record_site(WlFacts *facts, WlSite site)
{
    if (!site.node)
        return (WlPlace){0};
    WlPlace place = wl_record_place(facts, site.module, site.node->place);
    for (guint i = 0; i < site.node->children.count && !place.line; i++)
        place = wl_record_site(facts,
                               (WlSite){site.module, wl_module_child(site.module, site.node, i)});
    return place;
}

WlExcerpt wl_record_excerpt(WlFacts *facts, WlSite site)
{
    if (!site.node || (site.node->flags & WL_NODE_IMPLICIT && !site.node->text))
        return (WlExcerpt){0};
    return (WlExcerpt){wl_record_site(facts, site),
                       wl_record_string(facts, site.module, site.node->text)};
}

WlSpan wl_record_story(WlFacts *facts, guint first)
{
    const WlSpan story = wl_rows_since(facts->steps, first);
    if (story.count == 0)
        return story;
    if (!facts->stories)
        facts->stories = g_hash_table_new(NULL, NULL);
    gpointer key = GSIZE_TO_POINTER(
        XXH3_64bits(wl_span_row(facts->steps, story, 0), story.count * sizeof(WlStep)));
    gpointer earlier = NULL;
    if (!g_hash_table_lookup_extended(facts->stories, key, NULL, &earlier)) {
        g_hash_table_insert(facts->stories, key, GUINT_TO_POINTER(first));
        return story;
    }
    g_array_set_size(facts->steps, first);
    return (WlSpan){GPOINTER_TO_UINT(earlier), story.count};
}

void wl_record_not_analysed(WlFacts *facts, WlPlace place, const char *reason, const char *cure)
{
    WL_FOR_EACH(const WlNotAnalysed, known, facts->not_analysed, wl_span_all(facts->not_analysed))
        if (memcmp(&known->place, &place, sizeof place) == 0)
            return;
    const WlNotAnalysed row = {place, wl_record_text(facts, reason), wl_record_text(facts, cure)};
    g_array_append_val(facts->not_analysed, row);
}
