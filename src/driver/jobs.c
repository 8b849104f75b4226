#include "driver/jobs.h"

#include "driver/manifest.h"
#include "driver/packing.h"

#define TRANSLATE_FORMAT "(v@ay@a(ayay)(tt)u)"
#define TRANSLATE_TYPE "(vaya(ayay)(tt)u)"
#define QUESTION_FORMAT "(@a(tt)^aay^aay@ayubbb)"
#define ANALYSE_FORMAT "(v@aayb)"
#define REPLY_FORMAT "(u@ay@ay)"

WlDigest wl_manifest_key(const WlUnit *unit, guint64 text_hash, const char *environment)
{
    return wl_digest_of_variant(
        g_variant_new("(vt^ay)", wl_pack_unit(unit), text_hash, environment));
}

GVariant *wl_translate_job(const WlParseRequest *request, WlDigest manifest, WlStorePolicy policy)
{
    return g_variant_new(TRANSLATE_FORMAT, wl_pack_unit(request->unit),
                         wl_pack_rows(request->archs, request->arch_count * sizeof(WlArch)),
                         wl_pack_unsaved(request->unsaved), manifest.low, manifest.high, policy);
}

/* All that the facts depend on. */
static GVariant *pack_question(const WlAnalysisRequest *request, const GArray *irs)
{
    GVariantBuilder keys;
    g_variant_builder_init(&keys, G_VARIANT_TYPE("a(tt)"));
    for (guint i = 0; i < irs->len; i++) {
        const WlDigest key = g_array_index(irs, WlIr, i).key;
        g_variant_builder_add(&keys, "(tt)", key.low, key.high);
    }
    return g_variant_new(QUESTION_FORMAT, g_variant_builder_end(&keys), request->named_elsewhere,
                         request->called_elsewhere,
                         wl_pack_rows(request->targets, request->target_count * sizeof(WlTarget)),
                         request->max_registers, request->device_debug, request->relocatable,
                         request->per_thread_stream);
}

WlDigest wl_facts_key(const WlAnalysisRequest *request, const GArray *irs)
{
    return wl_digest_of_variant(pack_question(request, irs));
}

GVariant *wl_analyse_job(const WlAnalysisRequest *request, const GArray *irs, gboolean store)
{
    GVariantBuilder sent;
    g_variant_builder_init(&sent, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (guint i = 0; i < irs->len; i++)
        g_variant_builder_add_value(&sent, wl_pack_bytes(g_array_index(irs, WlIr, i).bytes));
    return g_variant_new(ANALYSE_FORMAT, pack_question(request, irs), g_variant_builder_end(&sent),
                         store);
}

WlReply wl_reply_read(GVariant *reply)
{
    guint32 kind;
    g_autoptr(GVariant) first = NULL;
    g_autoptr(GVariant) second = NULL;
    g_variant_get(reply, REPLY_FORMAT, &kind, &first, &second);
    return (WlReply){kind, wl_unpack_bytes(first), wl_unpack_bytes(second)};
}

void wl_reply_clear(WlReply *reply)
{
    g_clear_pointer(&reply->first, g_bytes_unref);
    g_clear_pointer(&reply->second, g_bytes_unref);
}

static GVariant *reply_done(GBytes *first, GBytes *second)
{
    return g_variant_new(REPLY_FORMAT, WL_REPLY_DONE, wl_pack_bytes(first), wl_pack_bytes(second));
}

static GVariant *reply_not_done(WlReplyKind kind, gconstpointer why, gsize size)
{
    return g_variant_new(REPLY_FORMAT, kind, wl_pack_rows(why, size), wl_pack_bytes(NULL));
}

static gboolean reads_unsaved(const GArray *inputs, GHashTable *unsaved)
{
    for (guint i = 0; i < inputs->len; i++) {
        if (g_hash_table_contains(unsaved, g_array_index(inputs, WlInput, i).path))
            return TRUE;
    }
    return FALSE;
}

static gboolean open_parser(WlWorkerState *state, GError **error)
{
    const char *cache = wl_cache_writable_folder(state->cache);
    g_autofree char *folder = cache ? g_build_filename(cache, "headers", NULL) : NULL;
    if (!state->parser)
        state->parser = wl_parser_new(folder, error);
    return state->parser != NULL;
}

static GVariant *translate(WlWorkerState *state, WlParseRequest request, WlDigest manifest,
                           WlStorePolicy policy)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) inputs = wl_inputs_new();
    gboolean any_arch = FALSE;
    request.holds_for_any_arch = &any_arch;
    g_clear_pointer(&state->recent, wl_translation_free);
    if (open_parser(state, &error))
        state->recent = wl_parser_translate(state->parser, &request, inputs, &error);
    if (!state->recent)
        return reply_not_done(WL_REPLY_REFUSED, error->message, strlen(error->message) + 1);

    g_autoptr(GBytes) ir = wl_translation_save(state->recent);
    state->recent_key = wl_digest_of(g_bytes_get_data(ir, NULL), g_bytes_get_size(ir));
    const WlManifestHead head = {state->recent_key,
                                 wl_digest_of(request.archs, request.arch_count * sizeof(WlArch)),
                                 any_arch};
    g_autoptr(WlDependencies) dependencies = wl_dependencies_new(state->recent);
    g_autoptr(GBytes) version = wl_manifest_entry_save(&head, inputs, dependencies);

    const gboolean fleeting = policy == WL_STORE_IF_SAVED && reads_unsaved(inputs, request.unsaved);
    const gboolean stored = !fleeting && wl_cache_put(state->cache, head.ir, ir);
    if (stored)
        wl_manifest_add(state->cache, manifest, version);
    return reply_done(version, stored && policy != WL_STORE_AND_SEND ? NULL : ir);
}

static GVariant *serve_translate(WlWorkerState *state, GVariant *job)
{
    g_autoptr(GVariant) packed_unit = NULL;
    g_autoptr(GVariant) packed_archs = NULL;
    g_autoptr(GVariant) packed_unsaved = NULL;
    WlDigest manifest;
    guint32 policy, arch_count;
    g_variant_get(job, TRANSLATE_FORMAT, &packed_unit, &packed_archs, &packed_unsaved,
                  &manifest.low, &manifest.high, &policy);
    g_autoptr(WlUnit) unit = wl_unpack_unit(packed_unit);
    g_autofree WlArch *archs = wl_unpack_rows(packed_archs, sizeof *archs, &arch_count);
    g_autoptr(GHashTable) unsaved = wl_unpack_unsaved(packed_unsaved);
    const WlParseRequest request = {
        .unit = unit, .archs = archs, .arch_count = arch_count, .unsaved = unsaved};
    return translate(state, request, manifest, policy);
}

/* Borrowed, from `loaded` or the worker's state; NULL if the cache has lost it. */
static WlTranslation *find_ir(WlWorkerState *state, WlDigest key, GVariant *sent, GPtrArray *loaded)
{
    if (state->recent && wl_digest_equal(state->recent_key, key))
        return state->recent;
    g_autoptr(GBytes) bytes = wl_unpack_bytes(sent);
    if (!bytes)
        bytes = wl_cache_get(state->cache, key);
    WlTranslation *translation = bytes ? wl_translation_load(bytes) : NULL;
    if (translation)
        g_ptr_array_add(loaded, translation);
    return translation;
}

static GVariant *serve_analyse(WlWorkerState *state, GVariant *job)
{
    g_autoptr(GVariant) question = NULL;
    g_autoptr(GVariant) sent = NULL;
    g_autoptr(GVariant) keys = NULL;
    g_autoptr(GVariant) packed_targets = NULL;
    g_auto(GStrv) named = NULL;
    g_auto(GStrv) called = NULL;
    WlAnalysisRequest request = {0};
    gboolean store;
    g_variant_get(job, ANALYSE_FORMAT, &question, &sent, &store);
    g_variant_get(question, QUESTION_FORMAT, &keys, &named, &called, &packed_targets,
                  &request.max_registers, &request.device_debug, &request.relocatable,
                  &request.per_thread_stream);

    const guint count = g_variant_n_children(keys);
    g_assert(count > 0);
    g_autoptr(GPtrArray) loaded =
        g_ptr_array_new_with_free_func((GDestroyNotify)wl_translation_free);
    g_autofree const WlTranslation **linked = g_new0(const WlTranslation *, count + 1);
    for (guint i = 0; i < count; i++) {
        WlDigest key;
        g_variant_get_child(keys, i, "(tt)", &key.low, &key.high);
        g_autoptr(GVariant) bytes = g_variant_get_child_value(sent, i);
        if (!(linked[i] = find_ir(state, key, bytes, loaded)))
            return reply_not_done(WL_REPLY_LOST_IR, &key, sizeof key);
    }
    g_autofree WlTarget *targets =
        wl_unpack_rows(packed_targets, sizeof *targets, &request.target_count);
    request.unit = linked[0];
    request.others = linked + 1;
    request.other_count = count - 1;
    request.named_elsewhere = (const char *const *)named;
    request.called_elsewhere = (const char *const *)called;
    request.targets = targets;

    g_autoptr(WlFacts) facts = wl_analyse(&request);
    facts->source_errors = request.unit->errors;
    g_autoptr(GBytes) saved = wl_facts_save(facts);
    if (store)
        wl_cache_put(state->cache, wl_digest_of_variant(question), saved);
    return reply_done(saved, NULL);
}

GVariant *wl_serve_job(gpointer state, GVariant *job)
{
    return g_variant_is_of_type(job, G_VARIANT_TYPE(TRANSLATE_TYPE)) ? serve_translate(state, job)
                                                                     : serve_analyse(state, job);
}
