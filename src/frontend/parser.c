/* Chooses a unit's dialect, cheapest first, and makes its passes in it. */
#include "frontend/parse.h"

#include "frontend/archs.h"
#include "frontend/attempt.h"
#include "frontend/clang/environment.h"
#include "frontend/inactive/inactive.h"
#include "frontend/inputs.h"
#include "frontend/repair/losses.h"
#include "index/file_kind.h"
#include "text/guards.h"

struct WlParser {
    CXIndex index, spare_index;
    WlPchStore *precompiled;
    WlSources *sources;
};

WlParser *wl_parser_new(const char *cache_folder, GError **error)
{
    if (!wl_libclang_load(error))
        return NULL;
    WlParser *parser = g_new(WlParser, 1);
    parser->index = clang.createIndex(TRUE, FALSE);
    parser->spare_index = clang.createIndex(TRUE, FALSE);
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
    clang.disposeIndex(parser->spare_index);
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

/* A conditional may test a macro that a header derives from `_OPENMP`. */
static gboolean may_test_openmp(WlTokenRef place)
{
    const WlSource *source = place.source;
    return source &&
           (!wl_kind_is_header(wl_path_kind(source->path)) ||
            wl_token_search(source, "_OPENMP", &(guint){0}) != WL_NO_TOKEN) &&
           wl_token_is_conditional(source, place.token, NULL);
}

/* An error in text that never tests for OpenMP is not worth a second parse. */
static gboolean may_concern_openmp(const WlDiagnostic *diagnostic)
{
    return diagnostic->error.in_library || may_test_openmp(diagnostic->error.used) ||
           may_test_openmp(diagnostic->error.spelled);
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
    if (job->request->expects_no_errors)
        wl_attempt_look_ahead(attempt);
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
    if (has_diagnostic(attempt, may_concern_openmp) && wl_graph_mentions(job->graph, "_OPENMP")) {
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

/* What one choice of headers gives, and what it leaves unread. */
typedef struct {
    WlTranslation *translation; /* NULL if it failed, or was not tried */
    GArray *errors; /* of WlInput: the headers that the host pass lacked, and its refusals */
    GArray *inactive;
    gboolean errs_in_library; /* the host pass did, even after repair */
    gboolean was_tried, archs_matter, is_left_damaged;
    gboolean has_device_calls; /* that were inactive on the host */
    /* Between the host pass and the others. */
    WlAttempt *attempt;
    gboolean *needs_pass; /* by arch */
} Outcome;

static Outcome outcome_new(void)
{
    return (Outcome){.errors = wl_inputs_new(), .inactive = wl_inactive_codes_new()};
}

static void outcome_clear(Outcome *outcome)
{
    g_clear_pointer(&outcome->translation, wl_translation_free);
    g_clear_pointer(&outcome->attempt, wl_attempt_free);
    g_free(outcome->needs_pass);
    g_array_unref(outcome->errors);
    g_array_unref(outcome->inactive);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

static gboolean is_in_library(const WlDiagnostic *diagnostic)
{
    return diagnostic->error.in_library;
}

static void move_rows(GArray *to, GArray *from)
{
    gsize count = 0;
    g_autofree gpointer rows = g_array_steal(from, &count);
    g_array_append_vals(to, rows, count);
}

static void note_unread(const WlAttempt *attempt, const WlModule *host, Outcome *outcome)
{
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new();
    g_ptr_array_extend(diagnostics, attempt->repair->dropped, NULL, NULL);
    g_ptr_array_extend(diagnostics, attempt->pass->diagnostics, NULL, NULL);
    wl_inputs_add_refusals(outcome->errors, diagnostics);
    wl_inputs_add_missing(outcome->errors, attempt->pass);
    outcome->errs_in_library = has_diagnostic(attempt, is_in_library);
    if (attempt->job->request->inactive)
        wl_inactive_find(attempt->pass, host, attempt->discarded, outcome->inactive);
}

/* Takes `first`, which may be NULL. */
static void translate_host(WlParseJob *job, WlAttempt *first, Outcome *outcome, GError **error)
{
    const WlParseRequest *request = job->request;
    outcome->was_tried = TRUE;
    g_autoptr(WlAttempt) attempt = first;
    const guint errors = attempt ? attempt->pass->diagnostics->len : 0;
    WlModule *host = attempt ? wl_attempt_finish(attempt, NULL, error) : NULL;
    if (!host)
        return;
    outcome->translation = wl_translation_new(request->unit->path);
    outcome->translation->errors = errors;
    g_ptr_array_add(outcome->translation->modules, host);
    note_unread(attempt, host, outcome);
    outcome->is_left_damaged = attempt->has_given_up;
    outcome->archs_matter = wl_archs_matter(attempt->pass);
    outcome->needs_pass = g_new(gboolean, request->arch_count + 1);
    for (guint i = 0; i < request->arch_count; i++)
        outcome->needs_pass[i] =
            outcome->archs_matter && !wl_arch_reads_as_host(attempt->pass, request->archs[i]);
    wl_attempt_drop_pass(attempt);
    outcome->attempt = g_steal_pointer(&attempt);
}

static gboolean add_device_passes(WlAttempt *attempt, Outcome *outcome, GError **error)
{
    const WlParseRequest *request = attempt->job->request;
    WlTranslation *translation = outcome->translation;
    g_autoptr(GHashTable) modules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < request->arch_count; i++) {
        WlDevicePass pass = {request->archs[i], 0};
        g_autofree char *signature =
            outcome->needs_pass[i] ? wl_arch_signature(attempt->job->graph, pass.arch) : NULL;
        if (signature)
            pass.module = GPOINTER_TO_UINT(g_hash_table_lookup(modules, signature));
        if (signature && !pass.module) {
            if (request->on_device_pass)
                request->on_device_pass();
            if (!wl_attempt_parse(attempt, &request->archs[i], error))
                return FALSE;
            WlModule *module = wl_attempt_finish(attempt, wl_translation_host(translation), error);
            if (!module)
                return FALSE;
            outcome->has_device_calls |= wl_inactive_drop_read(attempt->pass, outcome->inactive);
            pass.module = translation->modules->len;
            g_ptr_array_add(translation->modules, module);
            g_hash_table_insert(modules, g_steal_pointer(&signature),
                                GUINT_TO_POINTER(pass.module));
        }
        g_array_append_val(translation->passes, pass);
    }
    return TRUE;
}

static void translate_device(Outcome *outcome, GError **error)
{
    g_autoptr(WlAttempt) attempt = g_steal_pointer(&outcome->attempt);
    if (attempt && !add_device_passes(attempt, outcome, error))
        g_clear_pointer(&outcome->translation, wl_translation_free);
}

static char *find_toolkit(const WlUnit *unit)
{
    return unit->use_toolkit && unit->language == WL_LANGUAGE_CUDA ? wl_toolkit_find() : NULL;
}

static guint losses_of(const Outcome *outcome)
{
    return outcome->translation ? wl_losses_count(outcome->translation) : G_MAXUINT;
}

static gboolean may_be_cured(const WlParseJob *job, const Outcome *built_in)
{
    return built_in->translation && losses_of(built_in) > 0 &&
           (!job->met_errors || wl_cures_may_exist(job->cures) ||
            wl_losses_include_sizes(built_in->translation));
}

/* `built_in` is what it must improve on, or NULL. */
static void try_toolkit(WlParseJob *job, const Outcome *built_in, Outcome *real)
{
    g_autofree char *toolkit = real->was_tried || (built_in && !may_be_cured(job, built_in))
                                   ? NULL
                                   : find_toolkit(job->request->unit);
    g_autoptr(WlAttempt) attempt = toolkit ? parse_host(job, toolkit, NULL) : NULL;
    /* Its first errors may show that it would fare no better. */
    if (toolkit && (!attempt || !built_in || may_be_cured(job, built_in))) {
        translate_host(job, g_steal_pointer(&attempt), real, NULL);
        translate_device(real, NULL);
    }
}

/* The built-in headers are quicker, unless they lack templates: repair then takes many parses, and
 * still loses more than the toolkit's would. Returns the better of the two. */
static Outcome *choose_headers(WlParseJob *job, Outcome *built_in, Outcome *real, GError **error)
{
    if (wl_graph_needs_real_cccl(job->graph))
        try_toolkit(job, NULL, real);
    if (real->translation && (!real->errs_in_library || losses_of(real) == 0))
        return real;

    translate_host(job, parse_host(job, NULL, error), built_in, error);
    /* Device passes could only add to the losses, so they wait until they may still win. */
    try_toolkit(job, built_in, real);
    if (built_in->translation && losses_of(real) < losses_of(built_in))
        return real;
    translate_device(built_in, error);
    try_toolkit(job, built_in, real);
    return built_in->translation && losses_of(real) < losses_of(built_in) ? real : built_in;
}

/* Makes the base's passes over the hollowed text. A loss would have had other headers tried. */
static Outcome *splice_base(WlParseJob *job, Outcome *built_in, Outcome *real)
{
    const WlParseBase *base = job->request->base;
    g_autoptr(WlSplice) splice = job->splice = wl_splice_new(base, job->graph);
    if (splice && wl_graph_needs_real_cccl(job->graph))
        try_toolkit(job, NULL, real);
    if (splice && !real->was_tried) {
        translate_host(job, parse_host(job, NULL, NULL), built_in, NULL);
        translate_device(built_in, NULL);
    }
    Outcome *outcome = real->was_tried ? real : built_in;
    job->splice = NULL;
    return outcome->translation && wl_splice_fits(splice, outcome->translation) &&
                   job->has_library_bodies == base->traits.has_library_bodies &&
                   (outcome == real || losses_of(outcome) == 0)
               ? outcome
               : NULL;
}

static WlTranslation *translate(WlParseJob job, gboolean splices, GError **error)
{
    const WlParseRequest *request = job.request;
    g_autoptr(GHashTable) listed = job.listed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(WlCures) cures = job.cures = wl_cures_new();
    g_auto(Outcome) built_in = outcome_new();
    g_auto(Outcome) real = outcome_new();
    Outcome *chosen = splices ? splice_base(&job, &built_in, &real)
                              : choose_headers(&job, &built_in, &real, error);
    if (!chosen)
        return NULL;

    /* Losses in a device pass may have swayed the choice of headers. */
    const gboolean was_clear =
        chosen == &real ? !built_in.was_tried : !real.was_tried && losses_of(chosen) == 0;
    const gboolean is_base = !splices && was_clear && !job.met_errors;
    if (request->traits)
        *request->traits =
            (WlParseTraits){!chosen->archs_matter, was_clear && !chosen->has_device_calls,
                            chosen->is_left_damaged, is_base, job.has_library_bodies};
    move_rows(job.inputs, chosen->errors);
    if (request->inactive) {
        move_rows(request->inactive, chosen->inactive);
        wl_inputs_add_unread(job.inputs, listed, job.graph);
    }
    return g_steal_pointer(&chosen->translation);
}

WlTranslation *wl_parser_translate(WlParser *parser, const WlParseRequest *request, GArray *inputs,
                                   GError **error)
{
    g_autoptr(WlIncludeGraph) graph =
        wl_graph_new(request->unit, request->unsaved, parser->sources, error);
    if (!graph)
        return NULL;
    const WlParseJob job = {.index = parser->index,
                            .spare_index = parser->spare_index,
                            .precompiled = parser->precompiled,
                            .request = request,
                            .graph = graph,
                            .inputs = inputs};
    const guint known_inputs = inputs->len;
    WlTranslation *spliced = request->base ? translate(job, TRUE, NULL) : NULL;
    if (request->base)
        g_log(WL_PARSE_LOG, G_LOG_LEVEL_DEBUG, "%s: %s", graph->main->path,
              spliced ? "spliced" : "not spliced");
    if (spliced)
        return spliced;
    g_array_set_size(inputs, known_inputs);
    return translate(job, FALSE, error);
}
