#include "gate/match.h"

#include "gate/likeness.h"

typedef struct {
    const WlResults *results;
    GPtrArray *earlier, *present; /* of WlRecord; the latter in the order of the findings */
    const char *origin;
    GHashTable *known;
} Matching;

/* A size has to grow by half, so that tuning an accepted array does not fail a commit. */
static gboolean has_grown(const WlRecord *old, const WlRecord *now)
{
    return old->bytes > 0 && now->bytes - old->bytes > old->bytes / 2;
}

/* A finding that held on every target says nothing new about one that is added. */
static gboolean has_spread(const WlRecord *old, const WlFinding *finding)
{
    for (guint i = 0; old->targets && i < finding->targets->len; i++)
        if (!g_ptr_array_find_with_equal_func(old->targets, finding->targets->pdata[i], g_str_equal,
                                              NULL))
            return TRUE;
    return FALSE;
}

static char *call_code(const WlRecordedCall *call)
{
    return g_strdup(call->code);
}

static char *call_shape(const WlRecordedCall *call)
{
    return wl_code_shape(call->code);
}

static char *call_figures(const WlRecordedCall *call)
{
    return call->message ? wl_message_figures(call->message) : NULL;
}

/* Removes from both lists the WlRecordedCalls that have the same key, one for one. */
static void pair_calls(GPtrArray *olds, GPtrArray *news, char *(*key_of)(const WlRecordedCall *))
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < olds->len; i++)
        g_ptr_array_add(keys, key_of(olds->pdata[i]));
    for (guint i = 0; i < news->len;) {
        g_autofree char *key = key_of(news->pdata[i]);
        guint at = 0;
        while (at < keys->len && g_strcmp0(keys->pdata[at], key) != 0)
            at++;
        if (!key || at == keys->len) {
            i++;
            continue;
        }
        g_ptr_array_remove_index(keys, at);
        g_ptr_array_remove_index(olds, at);
        g_ptr_array_remove_index(news, i);
    }
}

/* The index of the first call that is new, or -1. A record without calls failed for any caller. */
static int find_new_call(const WlRecord *old, const WlRecord *now)
{
    if (old->calls->len == 0)
        return -1;
    g_autoptr(GPtrArray) olds = g_ptr_array_new(), news = g_ptr_array_new();
    g_ptr_array_extend(olds, old->calls, NULL, NULL);
    g_ptr_array_extend(news, now->calls, NULL, NULL);
    pair_calls(olds, news, call_code);
    pair_calls(olds, news, call_shape);
    pair_calls(olds, news, call_figures);
    guint index = 0;
    return news->len && g_ptr_array_find(now->calls, news->pdata[0], &index) ? (int)index : -1;
}

static gboolean is_worse(const WlRecord *old, const WlRecord *now, const WlFinding *finding)
{
    return now->level > old->level || (old->faults > 0 && now->faults > old->faults) ||
           has_grown(old, now) || has_spread(old, finding) || find_new_call(old, now) >= 0;
}

static void show_what_is_new(const Matching *matching, const WlRecord *old, const WlRecord *now,
                             WlFinding *finding)
{
    const int call = find_new_call(old, now);
    if (call >= 0) {
        const WlFinding *wording = finding->by_caller->pdata[call];
        g_free(finding->message);
        finding->message = g_strdup(wording->message);
        g_ptr_array_unref(finding->notes);
        finding->notes = g_ptr_array_ref(wording->notes);
    }
    if (!has_grown(old, now))
        return;
    const WlLocation *at = &finding->where;
    wl_finding_add_note(finding, at->file, at->line, at->column,
                        g_strdup_printf("this has grown from %" G_GINT64_FORMAT " bytes in %s",
                                        old->bytes, matching->origin));
    /* The cure stays last. */
    g_ptr_array_insert(finding->notes, 0,
                       g_ptr_array_steal_index(finding->notes, finding->notes->len - 1));
}

static char *key_of(const WlLikeness *likeness, const WlRecord *record)
{
    g_autofree char *key = record->count ? likeness->key(record) : NULL;
    return key ? g_strjoin("\n", record->rule, key, NULL) : NULL;
}

/* From each key to a GQueue of the earlier records that have it. */
static GHashTable *group_earlier(const Matching *matching, const WlLikeness *likeness)
{
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < matching->earlier->len; i++) {
        g_autofree char *key = key_of(likeness, matching->earlier->pdata[i]);
        if (!key)
            continue;
        if (!g_hash_table_contains(groups, key))
            g_hash_table_insert(groups, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(groups, key), matching->earlier->pdata[i]);
    }
    return groups;
}

static void pair_finding(const Matching *matching, guint index, const WlLikeness *likeness,
                         GQueue *alike, gboolean may_be_worse)
{
    WlRecord *now = matching->present->pdata[index];
    WlFinding *finding = matching->results->findings->pdata[index];
    for (GList *link = alike->head; link; link = link->next) {
        WlRecord *old = link->data;
        const gboolean worse = is_worse(old, now, finding);
        if ((worse && !may_be_worse) ||
            (likeness->allows && !likeness->allows(old, now, matching->results)))
            continue;
        now->count = 0;
        if (--old->count == 0)
            g_queue_delete_link(alike, link);
        if (worse)
            show_what_is_new(matching, old, now, finding);
        else
            g_hash_table_add(matching->known, finding);
        return;
    }
}

/* Of several that are alike, those that are no worse are paired first. */
static void pair_by(const Matching *matching, const WlLikeness *likeness)
{
    g_autoptr(GHashTable) groups = group_earlier(matching, likeness);
    for (gboolean may_be_worse = FALSE; may_be_worse <= TRUE; may_be_worse++) {
        for (guint i = 0; i < matching->present->len; i++) {
            g_autofree char *key = key_of(likeness, matching->present->pdata[i]);
            GQueue *alike = key ? g_hash_table_lookup(groups, key) : NULL;
            if (alike)
                pair_finding(matching, i, likeness, alike, may_be_worse);
        }
    }
}

void wl_match_findings(const WlResults *results, GPtrArray *earlier, const char *origin,
                       GHashTable *known)
{
    g_autoptr(GPtrArray) present = wl_records_of(results);
    const Matching matching = {results, earlier, present, origin, known};
    for (const WlLikeness *likeness = wl_likenesses; likeness->key; likeness++)
        pair_by(&matching, likeness);
}
