#include "base/memo.h"

#include <stddef.h>

enum {
    MOST_IDLE_SAVES = 3
};

/* Saved as it is, up to the end of the answer. */
typedef struct {
    WlDigest question;
    guint64 size;
    guint64 idle_saves;
    max_align_t answer[];
} Entry;

struct WlMemo {
    GHashTable *entries; /* a set of Entry */
    gboolean has_news;
};

static guint hash_entry(gconstpointer entry)
{
    return (guint)((const Entry *)entry)->question.low;
}

static gboolean are_same(gconstpointer a, gconstpointer b)
{
    return wl_digest_equal(((const Entry *)a)->question, ((const Entry *)b)->question);
}

static void add(WlMemo *memo, const Entry *head, gconstpointer answer)
{
    Entry *entry = g_malloc(sizeof *head + head->size);
    *entry = *head;
    memcpy(entry->answer, answer, head->size);
    g_hash_table_add(memo->entries, entry);
}

WlMemo *wl_memo_new(GBytes *saved)
{
    WlMemo *memo = g_new(WlMemo, 1);
    *memo = (WlMemo){g_hash_table_new_full(hash_entry, are_same, g_free, NULL), FALSE};
    gsize size = 0;
    const char *data = saved ? g_bytes_get_data(saved, &size) : NULL;
    for (gsize at = 0; size - at >= sizeof(Entry);) {
        Entry head;
        memcpy(&head, data + at, sizeof head);
        at += sizeof head;
        if (head.size > size - at)
            break;
        head.idle_saves++;
        add(memo, &head, data + at);
        at += head.size;
    }
    return memo;
}

void wl_memo_free(WlMemo *memo)
{
    g_hash_table_unref(memo->entries);
    g_free(memo);
}

gconstpointer wl_memo_find(WlMemo *memo, WlDigest question, gsize *size)
{
    Entry *entry = g_hash_table_lookup(memo->entries, &(Entry){.question = question});
    if (!entry)
        return NULL;
    entry->idle_saves = 0;
    *size = entry->size;
    return entry->answer;
}

void wl_memo_keep(WlMemo *memo, WlDigest question, gconstpointer answer, gsize size)
{
    add(memo, &(Entry){question, size, 0}, answer);
    memo->has_news = TRUE;
}

GBytes *wl_memo_save(const WlMemo *memo)
{
    if (!memo->has_news)
        return NULL;
    GString *saved = g_string_new(NULL);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, memo->entries);
    for (gpointer key; g_hash_table_iter_next(&entries, &key, NULL);) {
        const Entry *entry = key;
        if (entry->idle_saves <= MOST_IDLE_SAVES)
            g_string_append_len(saved, key, (gssize)(sizeof *entry + entry->size));
    }
    return g_string_free_to_bytes(saved);
}
