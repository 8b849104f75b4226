#include "driver/answers.h"

/* The entry is the root that the facts were made in, with its NUL, and then the facts. */
static void cache_facts(const WlInquiry *inquiry, GBytes *facts)
{
    GString *text = g_string_new_len(inquiry->root, (gssize)strlen(inquiry->root) + 1);
    g_string_append_len(text, g_bytes_get_data(facts, NULL), (gssize)g_bytes_get_size(facts));
    g_autoptr(GBytes) entry = g_string_free_to_bytes(text);
    wl_cache_put(inquiry->cache, wl_digest_of_variant(inquiry->question), entry);
}

WlFacts *wl_answer_find(const WlInquiry *inquiry)
{
    g_autoptr(GBytes) entry = wl_cache_get(inquiry->cache, wl_digest_of_variant(inquiry->question));
    if (!entry)
        return NULL;
    const char *origin = g_bytes_get_data(entry, NULL);
    const gsize start = strlen(origin) + 1;
    g_autoptr(GBytes) saved = g_bytes_new_from_bytes(entry, start, g_bytes_get_size(entry) - start);
    WlFacts *facts = wl_facts_load(saved);
    if (facts)
        wl_tables_move(&facts->tables, origin, inquiry->root);
    return facts;
}

GBytes *wl_answer_make(const WlInquiry *inquiry, WlAnalysisRequest request, const char *history,
                       gboolean store)
{
    /* An edit leaves most of what the analysis of a file works out as it was. */
    const WlDigest key = wl_digest_of_variant(g_variant_new("(s^ay)", "memo", history));
    g_autoptr(GBytes) before = wl_cache_get(inquiry->cache, key);
    g_autoptr(WlMemo) memo = request.memo = wl_memo_new(before);
    g_autoptr(WlFacts) facts = wl_analyse(&request);
    facts->source_errors = request.unit->errors;
    g_autoptr(GBytes) after = wl_memo_save(memo);
    if (after)
        wl_cache_put(inquiry->cache, key, after);
    GBytes *saved = wl_facts_save(facts);
    if (store)
        cache_facts(inquiry, saved);
    return saved;
}
