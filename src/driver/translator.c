#include "driver/translator.h"

#include "base/journal.h"

struct WlTranslator {
    WlSession *session;
    const WlRunRequest *request;
    WlSources *sources;
    WlDisk *disk;
    GQueue *ready;
    GHashTable *by_unit; /* to a GPtrArray of WlTranslated */
    GPtrArray *entries;
    char *environments[2]; /* without the toolkit, and with it */
};

static void translated_free(gpointer data)
{
    WlTranslated *translated = data;
    g_clear_pointer(&translated->ir.bytes, g_bytes_unref);
    g_queue_clear(&translated->waiters);
    g_array_unref(translated->archs);
    g_free(translated->failure);
    g_free(translated);
}

WlTranslator *wl_translator_new(WlSession *session, const WlRunRequest *request, WlSources *sources,
                                GQueue *ready)
{
    WlTranslator *translator = g_new(WlTranslator, 1);
    *translator = (WlTranslator){
        .session = session,
        .request = request,
        .sources = sources,
        .disk = wl_disk_new(request->unsaved),
        .ready = ready,
        .entries = g_ptr_array_new_with_free_func((GDestroyNotify)wl_manifest_entry_free),
        .by_unit = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
    };
    return translator;
}

void wl_translator_free(WlTranslator *translator)
{
    g_hash_table_unref(translator->by_unit);
    g_ptr_array_unref(translator->entries);
    g_free(translator->environments[0]);
    g_free(translator->environments[1]);
    wl_disk_free(translator->disk);
    g_free(translator);
}

/* Takes `entry`, which may be NULL. */
static gboolean accept_entry(WlTranslated *translated, WlManifestEntry *entry)
{
    if (!entry)
        return FALSE;
    g_ptr_array_add(translated->translator->entries, entry);
    translated->entry = entry;
    translated->ir.key = wl_manifest_entry_head(entry)->ir;
    translated->ir.origin = wl_tables_string(&entry->tables, wl_manifest_entry_head(entry)->root);
    return TRUE;
}

static WlStorePolicy usual_policy(const WlTranslated *translated)
{
    return translated->translator->request->transient ? WL_STORE_IF_SAVED : WL_STORE_ALWAYS;
}

static void submit(WlTranslated *translated, WlStorePolicy policy, WlTry way);

static WlManifestQuery query_for(const WlTranslated *translated)
{
    const WlTranslator *translator = translated->translator;
    return (WlManifestQuery){translated->archs_key, translated->ir.root, translator->sources,
                             translator->disk, translated->archs->len == 0};
}

/* A worker keeps no journal, so its inputs are looked at again here. */
static void add_to_journal(const WlTranslated *translated)
{
    const WlManifestQuery query = query_for(translated);
    if (wl_journal_is_open() &&
        (translated->failure || !wl_manifest_entry_holds(translated->entry, &query)))
        wl_journal_abandon();
}

static void on_translated(gpointer data, GVariant *packed, const char *fault)
{
    WlTranslated *translated = data;
    /* Two passes at once take more memory, and clang may crash on precompiled errors. Neither
     * shortcut must change the result. */
    if (fault && (translated->way == WL_TRY_WITH_SPARE_CORE ||
                  (translated->way == WL_TRY_PLAINLY && g_str_has_prefix(fault, WL_CRASHED)))) {
        submit(translated, usual_policy(translated), WL_TRY_CAUTIOUSLY);
        return;
    }
    g_auto(WlReply) reply = packed ? wl_reply_read(packed) : (WlReply){0};
    if (fault)
        translated->failure = g_strdup_printf("%s: the parser %s", translated->unit->path, fault);
    else if (reply.kind == WL_REPLY_REFUSED)
        translated->failure = g_strdup(g_bytes_get_data(reply.first, NULL));
    else if (accept_entry(translated, wl_manifest_entry_load(reply.first, translated->ir.root)))
        translated->ir.bytes = g_steal_pointer(&reply.second);
    else
        translated->failure = g_strdup_printf("%s: the parser failed", translated->unit->path);

    add_to_journal(translated);
    translated->is_pending = FALSE;
    while (translated->waiters.length > 0)
        g_queue_push_head(translated->translator->ready, g_queue_pop_tail(&translated->waiters));
}

static void add_entry(gpointer path, gpointer text, gpointer overlay)
{
    g_hash_table_insert(overlay, path, text);
}

/* A worker gets generated headers as it does unsaved files. The result borrows its entries. */
static GHashTable *overlay_for(const WlTranslated *translated)
{
    GHashTable *parts[] = {translated->translator->request->unsaved, translated->unit->generated};
    GHashTable *overlay = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            g_hash_table_foreach(parts[i], add_entry, overlay);
    return overlay;
}

static void submit(WlTranslated *translated, WlStorePolicy policy, WlTry way)
{
    const WlTranslator *translator = translated->translator;
    g_autoptr(GHashTable) overlay = overlay_for(translated);
    const WlParseRequest request = {
        .unit = translated->unit,
        .archs = (const WlArch *)translated->archs->data,
        .arch_count = translated->archs->len,
        .unsaved = overlay,
    };
    GBytes *text = wl_sources_text(translator->sources, translated->unit->path);
    const WlTranslateOptions options = {translated->manifest, translated->history, policy, way};
    translated->way = way;
    translated->is_pending = TRUE;
    wl_request_log(translator->request, translated->unit->path, "parsing");
    wl_session_submit(translator->session, wl_translate_job(&request, translated->ir.root, options),
                      text ? g_bytes_get_size(text) : 0, on_translated, translated);
}

static GArray *archs_of(const WlUnit *unit, const WlTarget *targets, guint target_count)
{
    GArray *archs = g_array_new(FALSE, FALSE, sizeof(WlArch));
    for (guint i = 0; unit->language == WL_LANGUAGE_CUDA && i < target_count; i++) {
        const WlArch arch = {targets[i].compiled_arch, targets[i].variant};
        guint seen = 0;
        while (seen < archs->len &&
               memcmp(&g_array_index(archs, WlArch, seen), &arch, sizeof arch) != 0)
            seen++;
        if (seen == archs->len)
            g_array_append_val(archs, arch);
    }
    return archs;
}

static WlDigest key_with(WlDigest unit, WlDigest more)
{
    return wl_digest_of((WlDigest[]){unit, more}, 2 * sizeof unit);
}

static void begin(WlTranslated *translated)
{
    WlTranslator *translator = translated->translator;
    const WlUnit *unit = translated->unit;
    char **environment = &translator->environments[unit->use_toolkit != FALSE];
    if (!*environment)
        *environment = wl_parser_environment(unit->use_toolkit);
    const char *root = translated->ir.root =
        wl_movable_root(unit, wl_project_root(translator->request->project, unit->path));
    wl_sources_overlay(translator->sources, unit->generated);
    const WlDigest key = wl_unit_key(unit, root, *environment);
    translated->manifest =
        key_with(key, (WlDigest){wl_sources_hash(translator->sources, unit->path), 0});
    translated->history = key_with(key, translated->archs_key);

    const WlManifestQuery query = query_for(translated);
    WlManifestEntry *entry =
        wl_manifest_find(translator->session->cache, translated->manifest, &query);
    if (!accept_entry(translated, entry))
        submit(translated, usual_policy(translated),
               wl_pool_idle_workers(translator->session->pool) > 1 &&
                       wl_cache_has(translator->session->cache, translated->history)
                   ? WL_TRY_WITH_SPARE_CORE
                   : WL_TRY_PLAINLY);
}

WlTranslated *wl_translator_need(WlTranslator *translator, const WlUnit *unit,
                                 const WlTarget *targets, guint target_count)
{
    GPtrArray *known = g_hash_table_lookup(translator->by_unit, unit);
    if (!known) {
        known = g_ptr_array_new_with_free_func(translated_free);
        g_hash_table_insert(translator->by_unit, (gpointer)unit, known);
    }
    g_autoptr(GArray) archs = archs_of(unit, targets, target_count);
    const WlDigest archs_key = wl_digest_of(archs->data, archs->len * sizeof(WlArch));
    for (guint i = 0; i < known->len; i++) {
        WlTranslated *translated = known->pdata[i];
        if (wl_digest_equal(translated->archs_key, archs_key) ||
            (translated->entry && wl_manifest_entry_head(translated->entry)->traits.any_arch))
            return translated;
    }
    WlTranslated *translated = g_new(WlTranslated, 1);
    *translated = (WlTranslated){.unit = unit,
                                 .translator = translator,
                                 .archs = g_steal_pointer(&archs),
                                 .archs_key = archs_key};
    g_ptr_array_add(known, translated);
    begin(translated);
    return translated;
}

void wl_translator_hand_over(WlTranslator *translator, const WlUnit *guess, const WlUnit *unit)
{
    GPtrArray *known = g_hash_table_lookup(translator->by_unit, guess);
    for (guint i = 0; i < known->len; i++)
        ((WlTranslated *)known->pdata[i])->unit = unit;
    g_hash_table_steal(translator->by_unit, guess);
    g_hash_table_insert(translator->by_unit, (gpointer)unit, known);
}

void wl_translator_abandon(WlTranslator *translator, const WlUnit *guess)
{
    const GPtrArray *known = g_hash_table_lookup(translator->by_unit, guess);
    for (guint i = 0; i < known->len; i++)
        wl_pool_abort(translator->session->pool, known->pdata[i]);
    g_hash_table_remove(translator->by_unit, guess);
}

void wl_translated_renew(WlTranslated *translated)
{
    if (!translated->is_pending && !translated->failure && !translated->ir.bytes)
        submit(translated, WL_STORE_AND_SEND, WL_TRY_PLAINLY);
}
