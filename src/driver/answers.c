#include "driver/answers.h"

#include "facts/merge.h"
#include "ir/line_map.h"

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

static gboolean agree_from(GVariant *a, GVariant *b, gsize first)
{
    gboolean agree = TRUE;
    for (gsize i = first; agree && i < g_variant_n_children(a); i++) {
        g_autoptr(GVariant) left = g_variant_get_child_value(a, i);
        g_autoptr(GVariant) right = g_variant_get_child_value(b, i);
        agree = g_variant_equal(left, right);
    }
    return agree;
}

/* `before` and `after` are IRs of two questions, and `now` is the second, or NULL if it is lost. */
static gboolean map_lines(WlLineMap *map, const WlCache *cache, GVariant *before, GVariant *after,
                          const WlTranslation *now)
{
    if (!now || !agree_from(before, after, 2) || wl_translation_host(now)->tables.moved)
        return FALSE;
    WlDigest key;
    g_variant_get_child(before, 0, "t", &key.low);
    g_variant_get_child(before, 1, "t", &key.high);
    g_autoptr(GBytes) saved = wl_cache_get(cache, key);
    g_autoptr(WlTranslation) then = saved ? wl_translation_load(saved) : NULL;
    return then && wl_line_map_add(map, then, now);
}

static guint32 follow_line(gconstpointer map, const char *file, guint32 line)
{
    return wl_line_map_has(map, file) ? wl_line_map_follow(map, file, line) : line;
}

WlFacts *wl_answer_follow(const WlInquiry *inquiry, const char *history, WlFindIr find,
                          gpointer data)
{
    g_autoptr(GBytes) last = wl_cache_get(inquiry->cache, wl_digest_of_name("question", history));
    if (!last)
        return NULL;
    g_autoptr(GVariant) earlier = g_variant_ref_sink(
        g_variant_new_from_bytes(g_variant_get_type(inquiry->question), last, FALSE));
    g_autoptr(GVariant) before = g_variant_get_child_value(earlier, 0);
    g_autoptr(GVariant) after = g_variant_get_child_value(inquiry->question, 0);
    g_autoptr(WlLineMap) map = wl_line_map_new();
    gboolean is_same = g_variant_n_children(before) == g_variant_n_children(after) &&
                       agree_from(earlier, inquiry->question, 1);
    for (guint i = 0; is_same && i < g_variant_n_children(after); i++) {
        g_autoptr(GVariant) old = g_variant_get_child_value(before, i);
        g_autoptr(GVariant) new = g_variant_get_child_value(after, i);
        is_same =
            g_variant_equal(old, new) || map_lines(map, inquiry->cache, old, new, find(data, i));
    }
    wl_line_map_drop_unmoved(map);
    g_autoptr(WlFacts) facts =
        is_same && wl_line_map_keeps_order(map)
            ? wl_answer_find(&(WlInquiry){inquiry->cache, earlier, inquiry->root})
            : NULL;
    return facts && !facts->tables.moved && wl_facts_move_lines(facts, follow_line, map)
               ? g_steal_pointer(&facts)
               : NULL;
}

WlFacts *wl_answer_make(const WlCache *cache, WlAnalysisRequest request, const char *history)
{
    g_autoptr(GBytes) before = wl_cache_get(cache, wl_digest_of_name("memo", history));
    g_autoptr(WlMemo) memo = request.memo = wl_memo_new(before);
    WlFacts *facts = wl_analyse(&request);
    facts->source_errors = request.unit->errors;
    g_autoptr(GBytes) after = wl_memo_save(memo);
    if (after)
        wl_cache_put(cache, wl_digest_of_name("memo", history), after);
    return facts;
}

void wl_answer_keep(const WlInquiry *inquiry, const char *history, GBytes *facts)
{
    g_autoptr(GBytes) asked = g_variant_get_data_as_bytes(inquiry->question);
    cache_facts(inquiry, facts);
    wl_cache_put(inquiry->cache, wl_digest_of_name("question", history), asked);
}
