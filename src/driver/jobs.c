#include "driver/jobs.h"

#include "base/overlay.h"
#include "base/paths.h"
#include "driver/answers.h"
#include "driver/manifest.h"
#include "driver/packing.h"
#include "driver/relocation.h"
#include "driver/worker.h"

#define TRANSLATE_FORMAT "(v^ay@ay@a(ayay)(tt)(tt)uu)"
#define TRANSLATE_TYPE "(vayaya(ayay)(tt)(tt)uu)"
#define QUESTION_FORMAT "(@a(ttayayb)^aay^aay@ay@ayubbb)"
#define IR_FORMAT "(tt^ay^ayb)"
#define ANALYSE_FORMAT "(v^ay@aay^ayb)"
#define REPLY_FORMAT "(u@ay@ay)"

GVariant *wl_translate_job(const WlParseRequest *request, const char *root,
                           WlTranslateOptions options)
{
    return g_variant_new(TRANSLATE_FORMAT, wl_pack_unit(request->unit), root,
                         wl_pack_rows(request->archs, request->arch_count * sizeof(WlArch)),
                         wl_pack_unsaved(request->unsaved), options.manifest.low,
                         options.manifest.high, options.history.low, options.history.high,
                         options.policy, options.way);
}

static const char *root_of(const GArray *irs)
{
    return g_array_index(irs, WlIr, 0).root;
}

/* All that the facts depend on. An IR's root is relative to the unit's wherever it can be, so that
 * the question stays the same when the tree moves. */
static GVariant *pack_question(const WlAnalysisRequest *request, const GArray *irs)
{
    GVariantBuilder keys;
    g_variant_builder_init(&keys, G_VARIANT_TYPE("a(ttayayb)"));
    for (guint i = 0; i < irs->len; i++) {
        const WlIr *ir = &g_array_index(irs, WlIr, i);
        const char *below =
            *root_of(irs) && *ir->root ? wl_path_below(root_of(irs), ir->root) : NULL;
        /* An IR that cannot move ties the facts to this tree. */
        g_variant_builder_add(&keys, IR_FORMAT, ir->key.low, ir->key.high, ir->origin,
                              below       ? below
                              : *ir->root ? ir->root
                                          : root_of(irs),
                              ir->is_host_only);
    }
    return g_variant_new(QUESTION_FORMAT, g_variant_builder_end(&keys), request->named_elsewhere,
                         request->called_elsewhere,
                         wl_pack_rows(request->targets, request->target_count * sizeof(WlTarget)),
                         wl_pack_rows(request->ranges, request->range_count * sizeof(WlNamedRange)),
                         request->max_registers, request->device_debug, request->relocatable,
                         request->per_thread_stream);
}

WlFacts *wl_cached_facts(const WlCache *cache, const WlAnalysisRequest *request, const GArray *irs)
{
    g_autoptr(GVariant) question = g_variant_ref_sink(pack_question(request, irs));
    return wl_answer_find(&(WlInquiry){cache, question, root_of(irs)});
}

GVariant *wl_analyse_job(const WlAnalysisRequest *request, const GArray *irs, const char *history,
                         gboolean store)
{
    GVariantBuilder sent;
    g_variant_builder_init(&sent, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (guint i = 0; i < irs->len; i++)
        g_variant_builder_add_value(&sent, wl_pack_bytes(g_array_index(irs, WlIr, i).bytes));
    return g_variant_new(ANALYSE_FORMAT, pack_question(request, irs), root_of(irs),
                         g_variant_builder_end(&sent), history, store);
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

static gboolean reads_unsaved(const WlManifestEntry *entry, GHashTable *unsaved)
{
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints))
        if (g_hash_table_contains(unsaved, wl_manifest_string(entry, row->path)))
            return TRUE;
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

/* Sets `state->recent`, and gives its entry. */
static WlManifestEntry *parse(WlWorkerState *state, WlParseRequest request, const char *root,
                              GError **error)
{
    g_autoptr(GArray) inputs = wl_inputs_new();
    g_autoptr(GArray) inactive = request.inactive = wl_inactive_codes_new();
    WlParseTraits traits = {0};
    request.traits = &traits;
    if (open_parser(state, error))
        state->recent = wl_parser_translate(state->parser, &request, inputs, error);
    const WlManifestHead head = {
        .archs = wl_digest_of(request.archs, request.arch_count * sizeof(WlArch)),
        .traits = traits};
    return state->recent ? wl_manifest_entry_new(head, root, inputs, inactive) : NULL;
}

/* The same, without a parse if the last translation only has to move. */
static WlManifestEntry *renew(WlWorkerState *state, WlParseRequest request, WlManifestQuery query,
                              WlTranslateOptions options, GError **error)
{
    g_autoptr(GBytes) saved = wl_cache_get(state->cache, options.history);
    g_autoptr(WlManifestEntry) last = saved ? wl_manifest_entry_load(saved, query.root) : NULL;
    if (last && (state->recent = wl_relocate(state->cache, last, &query)))
        return g_steal_pointer(&last);
    request.looks_ahead = last && options.way == WL_TRY_WITH_SPARE_CORE &&
                          wl_manifest_entry_head(last)->has_device_pass;
    request.is_cautious = options.way == WL_TRY_CAUTIOUSLY;
    request.expects_no_errors = last && !wl_manifest_entry_head(last)->has_errors;
    if (last && !last->tables.moved && wl_manifest_entry_head(last)->traits.is_base)
        wl_base_keep(state->cache, options.history, saved);
    g_autoptr(WlBase) base =
        wl_base_find(state->cache, &state->bases, options.history, request.unit->path, &query);
    request.base = base ? &base->parse : NULL;
    return parse(state, request, query.root, error);
}

static GVariant *translate(WlWorkerState *state, WlParseRequest request, const char *root,
                           WlTranslateOptions options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(WlSources) sources = wl_sources_new();
    g_autoptr(WlDisk) disk = wl_disk_new(request.unsaved);
    wl_sources_overlay(sources, request.unsaved);
    g_clear_pointer(&state->recent, wl_translation_free);
    g_autoptr(WlManifestEntry) entry =
        renew(state, request, (WlManifestQuery){.root = root, .sources = sources, .disk = disk},
              options, &error);
    if (!entry)
        return reply_not_done(WL_REPLY_REFUSED, error->message, strlen(error->message) + 1);

    g_autoptr(GBytes) ir = wl_translation_save(state->recent);
    state->recent_key = wl_digest_of(g_bytes_get_data(ir, NULL), g_bytes_get_size(ir));
    g_autoptr(GBytes) saved = wl_manifest_entry_save(entry, state->recent_key, state->recent);
    const gboolean fleeting =
        options.policy == WL_STORE_IF_SAVED && reads_unsaved(entry, request.unsaved);
    const gboolean stored = !fleeting && wl_cache_put(state->cache, state->recent_key, ir);
    if (stored) {
        wl_manifest_add(state->cache, options.manifest, saved);
        wl_cache_put(state->cache, options.history, saved);
        wl_keep_texts(state->cache, entry, sources);
    }
    const WlParseTraits traits = wl_manifest_entry_head(entry)->traits;
    GBytes *text = fleeting ? wl_overlay_text(request.unsaved, request.unit->path) : NULL;
    if (text && traits.is_base)
        wl_base_hold(&state->bases, options.history, saved, (WlParseBase){ir, text, traits});
    return reply_done(saved, stored && options.policy != WL_STORE_AND_SEND ? NULL : ir);
}

static GVariant *serve_translate(WlWorkerState *state, GVariant *job)
{
    g_autoptr(GVariant) packed_unit = NULL;
    g_autoptr(GVariant) packed_archs = NULL;
    g_autoptr(GVariant) packed_unsaved = NULL;
    g_autofree char *root = NULL;
    WlTranslateOptions options;
    guint32 arch_count;
    g_variant_get(job, TRANSLATE_FORMAT, &packed_unit, &root, &packed_archs, &packed_unsaved,
                  &options.manifest.low, &options.manifest.high, &options.history.low,
                  &options.history.high, &options.policy, &options.way);
    g_autoptr(WlUnit) unit = wl_unpack_unit(packed_unit);
    g_autofree WlArch *archs = wl_unpack_rows(packed_archs, sizeof *archs, &arch_count);
    g_autoptr(GHashTable) unsaved = wl_unpack_unsaved(packed_unsaved);
    const WlParseRequest request = {.unit = unit,
                                    .archs = archs,
                                    .arch_count = arch_count,
                                    .unsaved = unsaved,
                                    .on_device_pass = wl_worker_begin_stage};
    return translate(state, request, root, options);
}

/* Borrowed, from `loaded` or the worker's state; NULL if the cache has lost it. */
static WlTranslation *find_ir(WlWorkerState *state, const WlIr *ir, GPtrArray *loaded)
{
    const gboolean moves = *ir->origin && !g_str_equal(ir->origin, ir->root);
    if (state->recent && wl_digest_equal(state->recent_key, ir->key) && !moves)
        return state->recent;
    g_autoptr(GBytes) bytes =
        ir->bytes ? g_bytes_ref(ir->bytes) : wl_cache_get(state->cache, ir->key);
    WlTranslation *translation = bytes ? wl_translation_load(bytes) : NULL;
    if (translation && moves)
        wl_translation_move(translation, ir->origin, ir->root);
    if (translation)
        g_ptr_array_add(loaded, translation);
    return translation;
}

/* The IRs of a question, each loaded when it is first needed. */
typedef struct {
    WlWorkerState *state;
    GVariant *keys, *sent;
    const char *root;
    GPtrArray *loaded;
    const WlTranslation **found;
    gboolean *is_host_only;
    WlDigest last_key; /* of the last that was looked for */
} Irs;

static const WlTranslation *unpack_ir(gpointer data, guint index)
{
    Irs *irs = data;
    if (irs->found[index])
        return irs->found[index];
    g_autofree char *origin = NULL;
    g_autofree char *place = NULL;
    g_variant_get_child(irs->keys, index, IR_FORMAT, &irs->last_key.low, &irs->last_key.high,
                        &origin, &place, &irs->is_host_only[index]);
    g_autofree char *own_root =
        *place == '/' ? g_strdup(place) : g_build_filename(irs->root, place, NULL);
    g_autoptr(GVariant) packed = g_variant_get_child_value(irs->sent, index);
    g_autoptr(GBytes) bytes = wl_unpack_bytes(packed);
    return irs->found[index] = find_ir(
               irs->state, &(WlIr){irs->last_key, bytes, origin, .root = own_root}, irs->loaded);
}

/* NULL if an IR is lost. */
static WlFacts *analyse(GVariant *question, Irs *irs, const char *history)
{
    const guint count = g_variant_n_children(irs->keys);
    for (guint i = 0; i < count; i++)
        if (!unpack_ir(irs, i))
            return NULL;
    g_autoptr(GVariant) packed_targets = NULL;
    g_autoptr(GVariant) packed_ranges = NULL;
    g_auto(GStrv) named = NULL;
    g_auto(GStrv) called = NULL;
    WlAnalysisRequest request = {0};
    g_variant_get(question, QUESTION_FORMAT, NULL, &named, &called, &packed_targets, &packed_ranges,
                  &request.max_registers, &request.device_debug, &request.relocatable,
                  &request.per_thread_stream);
    g_autofree WlTarget *targets =
        wl_unpack_rows(packed_targets, sizeof *targets, &request.target_count);
    g_autofree WlNamedRange *ranges =
        wl_unpack_rows(packed_ranges, sizeof *ranges, &request.range_count);
    request.ranges = ranges;
    request.unit = irs->found[0];
    request.others = irs->found + 1;
    request.is_host_only = irs->is_host_only + 1;
    request.other_count = count - 1;
    request.named_elsewhere = (const char *const *)named;
    request.called_elsewhere = (const char *const *)called;
    request.targets = targets;
    return wl_answer_make(irs->state->cache, request, history);
}

static GVariant *serve_analyse(WlWorkerState *state, GVariant *job)
{
    g_autoptr(GVariant) question = NULL;
    g_autoptr(GVariant) sent = NULL;
    g_autofree char *root = NULL;
    g_autofree char *history = NULL;
    gboolean store;
    g_variant_get(job, ANALYSE_FORMAT, &question, &root, &sent, &history, &store);
    g_autoptr(GVariant) keys = g_variant_get_child_value(question, 0);
    const guint count = g_variant_n_children(keys);
    g_assert(count > 0);
    g_autoptr(GPtrArray) loaded =
        g_ptr_array_new_with_free_func((GDestroyNotify)wl_translation_free);
    g_autofree const WlTranslation **found = g_new0(const WlTranslation *, count + 1);
    g_autofree gboolean *is_host_only = g_new0(gboolean, count);
    Irs irs = {state, keys, sent, root, loaded, found, .is_host_only = is_host_only};

    const WlInquiry inquiry = {state->cache, question, root};
    g_autoptr(WlFacts) facts = wl_answer_follow(&inquiry, history, unpack_ir, &irs);
    if (!facts && !(facts = analyse(question, &irs, history)))
        return reply_not_done(WL_REPLY_LOST_IR, &irs.last_key, sizeof irs.last_key);
    g_autoptr(GBytes) saved = wl_facts_save(facts);
    if (store)
        wl_answer_keep(&inquiry, history, saved);
    return reply_done(saved, NULL);
}

GVariant *wl_serve_job(gpointer state, GVariant *job)
{
    if (!job) {
        open_parser(state, NULL);
        return NULL;
    }
    return g_variant_is_of_type(job, G_VARIANT_TYPE(TRANSLATE_TYPE)) ? serve_translate(state, job)
                                                                     : serve_analyse(state, job);
}
