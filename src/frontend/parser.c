/* Chooses a unit's dialect, cheapest first, and makes its passes in it. */
#include "frontend/parse.h"

#include "frontend/archs.h"
#include "frontend/attempt.h"
#include "frontend/clang/environment.h"
#include "frontend/inactive/inactive.h"
#include "frontend/inputs.h"
#include "frontend/repair/losses.h"

struct WlParser {
    CXIndex index;
    WlPchStore *precompiled;
    WlSources *sources;
};

WlParser *wl_parser_new(const char *cache_folder, GError **error)
{
    if (!wl_libclang_load(error))
        return NULL;
    WlParser *parser = g_new(WlParser, 1);
    parser->index = clang.createIndex(TRUE, FALSE);
    /* After a crash nothing in the process can be trusted, and whoever started it reports that. */
    clang.toggleCrashRecovery(FALSE);
    /* A worker's standard output leads nowhere. */
    g_log_writer_default_set_use_stderr(TRUE);
    parser->precompiled = wl_pch_store_new(parser->index, cache_folder);
    parser->sources = wl_sources_new();
    return parser;
}

void wl_parser_free(WlParser *parser)
{
    wl_pch_store_free(parser->precompiled);
    wl_sources_free(parser->sources);
    clang.disposeIndex(parser->index);
    g_free(parser);
}

static gboolean has_diagnostic(const WlAttempt *attempt, gboolean (*test)(const WlDiagnostic *))
{
    for (guint i = 0; i < attempt->pass->diagnostics->len; i++) {
        if (test(attempt->pass->diagnostics->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

/* Goes on in another dialect if the host pass has fewer errors there. */
static gboolean try_dialect(WlAttempt **attempt, WlDialect dialect, GError **error)
{
    g_autoptr(WlAttempt) other = wl_attempt_new((*attempt)->job, dialect);
    if (!wl_attempt_parse(other, NULL, error))
        return FALSE;
    if (other->pass->diagnostics->len < (*attempt)->pass->diagnostics->len) {
        wl_attempt_free(*attempt);
        *attempt = g_steal_pointer(&other);
    }
    return TRUE;
}

static WlAttempt *parse_host(WlParseJob *job, const char *toolkit, GError **error)
{
    const WlUnit *unit = job->request->unit;
    g_autoptr(WlAttempt) attempt =
        wl_attempt_new(job, (WlDialect){.unit = unit,
                                        .standard = wl_dialect_standard(unit),
                                        .toolkit = toolkit,
                                        .breadth = WL_BREADTH_NAMED});
    if (!wl_attempt_parse(attempt, NULL, error))
        return NULL;
    if (attempt->pass->diagnostics->len > 0 && !unit->standard &&
        wl_layers_need_newer_standard(job->graph)) {
        WlDialect dialect = attempt->dialect;
        dialect.standard = 20;
        if (!try_dialect(&attempt, dialect, error))
            return NULL;
    }
    /* Whether the build uses OpenMP is not known, and code for it may have rotted. */
    if (attempt->pass->diagnostics->len > 0 && wl_graph_mentions(job->graph, "_OPENMP")) {
        WlDialect dialect = attempt->dialect;
        dialect.without_openmp = TRUE;
        if (!try_dialect(&attempt, dialect, error))
            return NULL;
    }
    const gboolean lacks_stl = has_diagnostic(attempt, wl_diagnostic_concerns_std);
    if (lacks_stl || has_diagnostic(attempt, wl_diagnostic_is_collision)) {
        WlDialect dialect = attempt->dialect;
        dialect.breadth = lacks_stl ? WL_BREADTH_STL : WL_BREADTH_PRELUDE;
        if (!try_dialect(&attempt, dialect, error))
            return NULL;
    }
    return g_steal_pointer(&attempt);
}

static gboolean add_device_passes(WlAttempt *attempt, WlTranslation *translation,
                                  gboolean archs_matter, GArray *inactive, GError **error)
{
    const WlParseRequest *request = attempt->job->request;
    g_autoptr(GHashTable) modules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < request->arch_count; i++) {
        WlDevicePass pass = {request->archs[i], 0};
        g_autofree char *signature =
            archs_matter ? wl_arch_signature(attempt->job->graph, pass.arch) : NULL;
        if (signature)
            pass.module = GPOINTER_TO_UINT(g_hash_table_lookup(modules, signature));
        if (signature && !pass.module) {
            if (!wl_attempt_parse(attempt, &request->archs[i], error))
                return FALSE;
            WlModule *module = wl_attempt_finish(attempt, wl_translation_host(translation), error);
            if (!module)
                return FALSE;
            wl_inactive_drop_read(attempt->pass, inactive);
            pass.module = translation->modules->len;
            g_ptr_array_add(translation->modules, module);
            g_hash_table_insert(modules, g_steal_pointer(&signature),
                                GUINT_TO_POINTER(pass.module));
        }
        g_array_append_val(translation->passes, pass);
    }
    return TRUE;
}

/* What one choice of headers leaves unread. */
typedef struct {
    GArray *errors; /* of WlInput: the headers that the host pass lacked, and its refusals */
    GArray *inactive;
} Unread;

static void unread_clear(Unread *unread)
{
    g_array_unref(unread->errors);
    g_array_unref(unread->inactive);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unread, unread_clear)

static void move_rows(GArray *to, GArray *from)
{
    gsize count = 0;
    g_autofree gpointer rows = g_array_steal(from, &count);
    g_array_append_vals(to, rows, count);
}

static void note_unread(const WlAttempt *attempt, const WlModule *host, const Unread *unread)
{
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new();
    g_ptr_array_extend(diagnostics, attempt->repair->dropped, NULL, NULL);
    g_ptr_array_extend(diagnostics, attempt->pass->diagnostics, NULL, NULL);
    wl_inputs_add_refusals(unread->errors, diagnostics);
    wl_inputs_add_missing(unread->errors, attempt->pass);
    if (attempt->job->request->inactive)
        wl_inactive_find(attempt->pass, host, unread->inactive);
}

static WlTranslation *translate(WlParseJob *job, const char *toolkit, const Unread *unread,
                                GError **error)
{
    g_autoptr(WlAttempt) attempt = parse_host(job, toolkit, error);
    if (!attempt)
        return NULL;
    g_autoptr(WlTranslation) translation = wl_translation_new(job->request->unit->path);
    translation->errors = attempt->pass->diagnostics->len;
    WlModule *host = wl_attempt_finish(attempt, NULL, error);
    if (!host)
        return NULL;
    g_ptr_array_add(translation->modules, host);
    note_unread(attempt, host, unread);
    const gboolean archs_matter = wl_archs_matter(attempt->pass);
    if (job->request->holds_for_any_arch)
        *job->request->holds_for_any_arch = !archs_matter;
    return add_device_passes(attempt, translation, archs_matter, unread->inactive, error)
               ? g_steal_pointer(&translation)
               : NULL;
}

WlTranslation *wl_parser_translate(WlParser *parser, const WlParseRequest *request, GArray *inputs,
                                   GError **error)
{
    g_autoptr(WlIncludeGraph) graph =
        wl_graph_new(request->unit, request->unsaved, parser->sources, error);
    if (!graph)
        return NULL;
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    WlParseJob job = {parser->index, parser->precompiled, request, graph, inputs, listed, FALSE,
                      FALSE};
    g_auto(Unread) unread = {wl_inputs_new(), wl_inactive_codes_new()};
    g_autoptr(WlTranslation) built_in = translate(&job, NULL, &unread, error);
    const gboolean curable = !job.met_errors || job.met_library_errors;
    const guint losses = built_in && curable ? wl_losses_count(built_in) : 0;
    g_autofree char *toolkit =
        losses > 0 && request->unit->use_toolkit && request->unit->language == WL_LANGUAGE_CUDA
            ? wl_toolkit_find()
            : NULL;
    g_auto(Unread) still_unread = {wl_inputs_new(), wl_inactive_codes_new()};
    g_autoptr(WlTranslation) real = toolkit ? translate(&job, toolkit, &still_unread, NULL) : NULL;
    const gboolean real_is_better = real && wl_losses_count(real) < losses;

    move_rows(inputs, (real_is_better ? still_unread : unread).errors);
    if (request->inactive) {
        move_rows(request->inactive, (real_is_better ? still_unread : unread).inactive);
        wl_inputs_add_unread(inputs, listed, graph);
    }
    return real_is_better ? g_steal_pointer(&real) : g_steal_pointer(&built_in);
}
