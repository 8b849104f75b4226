#include "frontend/attempt.h"

#include "base/error.h"
#include "frontend/archs.h"
#include "frontend/clang/environment.h"
#include "frontend/clang/installation.h"
#include "frontend/inputs.h"
#include "frontend/pch/preamble.h"
#include "frontend/repair/gaps.h"

#include <stdlib.h>

/* Real units need three or four; what is left after these is reported. */
#define MOST_REPARSES 10
#define MANY_ERRORS 100
#define HOPELESS_ERRORS 1000

WlAttempt *wl_attempt_new(WlParseJob *job, WlDialect dialect)
{
    WlAttempt *attempt = g_new(WlAttempt, 1);
    dialect.library_bodies = job->has_library_bodies = wl_layers_need_bodies(job->graph);
    *attempt = (WlAttempt){.job = job, .dialect = dialect, .repair = wl_repair_new(job->graph)};
    if (job->splice)
        wl_splice_hollow(job->splice, attempt->repair->edits);
    return attempt;
}

void wl_attempt_drop_pass(WlAttempt *attempt)
{
    if (attempt->pass)
        clang.disposeTranslationUnit(attempt->pass->unit);
    g_clear_pointer(&attempt->pass, wl_pass_free);
    g_clear_pointer(&attempt->discarded, g_array_unref);
    g_clear_pointer(&attempt->lowered, wl_module_free);
}

static void drop_ahead(WlAttempt *attempt)
{
    g_clear_pointer(&attempt->ahead, wl_ahead_discard);
    g_clear_pointer(&attempt->ahead_preamble, g_bytes_unref);
    if (attempt->job->spare_user == attempt)
        attempt->job->spare_user = NULL;
}

void wl_attempt_free(WlAttempt *attempt)
{
    drop_ahead(attempt);
    wl_attempt_drop_pass(attempt);
    wl_repair_free(attempt->repair);
    g_free(attempt);
}

static void add_project_flags(const WlAttempt *attempt, const WlArch *arch,
                              WlInvocation *invocation)
{
    const WlParseRequest *request = attempt->job->request;
    const WlIncludeGraph *graph = attempt->job->graph;
    if (!attempt->dialect.without_openmp)
        wl_invocation_add(invocation, "-D_OPENMP=201511");
    wl_arch_define(invocation, arch, request->archs, request->arch_count);
    wl_invocation_add_project_macros(invocation, request->unit);
    for (guint i = 0; i < request->unit->quote_folders->len; i++)
        wl_invocation_add(invocation, "-iquote%s", (char *)request->unit->quote_folders->pdata[i]);
    for (guint i = 0; i < graph->include_folders->len; i++)
        wl_invocation_add(invocation, "-I%s", (char *)graph->include_folders->pdata[i]);
    for (guint i = 0; i < graph->system_folders->len; i++)
        wl_invocation_add(invocation, "-isystem%s", (char *)graph->system_folders->pdata[i]);
}

/* `store` may be NULL, and so may `errors`, which are those of the pass before. */
static WlInvocation *prepare(const WlAttempt *attempt, const WlArch *arch, WlPchStore *store,
                             const GPtrArray *errors, GBytes **preamble)
{
    WlIncludeGraph *graph = attempt->job->graph;
    WlInvocation *invocation = wl_invocation_new(&attempt->dialect);
    const gboolean layered = wl_layers_apply(graph, &attempt->dialect, store, invocation);
    add_project_flags(attempt, arch, invocation);
    wl_repair_add_sources(attempt->repair, graph, invocation);
    const WlRepair *repair = attempt->repair;
    const WlPreambleRequest request = {
        graph,         &attempt->dialect,
        repair->edits, repair->declares ? repair->placeholders : NULL,
        errors,        !attempt->job->request->is_cautious};
    *preamble = layered ? wl_preamble_apply(&request, store, invocation) : NULL;
    if (graph->unit->language == WL_LANGUAGE_CUDA)
        wl_invocation_include(invocation, WL_FIRST_IMPLICIT);
    wl_repair_add_declarations(attempt->repair, invocation);
    for (guint i = 0; i < graph->unit->forced_includes->len; i++)
        wl_invocation_include(invocation, graph->unit->forced_includes->pdata[i]);
    return invocation;
}

static WlPass *pass_of(const WlAttempt *attempt, CXTranslationUnit unit, GBytes *preamble)
{
    WlPass *pass = unit ? wl_pass_new(unit, attempt->job->graph, attempt->repair->edits) : NULL;
    if (pass && preamble)
        wl_preamble_complete(pass, preamble);
    if (pass)
        wl_pass_sort_errors(pass);
    return pass;
}

static WlPass *make_pass(const WlAttempt *attempt, WlPchStore *store, const GPtrArray *errors)
{
    const WlParseJob *job = attempt->job;
    g_autoptr(GBytes) preamble = NULL;
    g_autoptr(WlInvocation) invocation = prepare(attempt, attempt->arch, store, errors, &preamble);
    return pass_of(attempt, wl_invocation_parse(invocation, job->index, job->graph->main->path),
                   preamble);
}

/* See WlLowerOptions. */
static GHashTable *texts_of(const GPtrArray *sources, const WlEdits *edits)
{
    GHashTable *texts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < sources->len; i++) {
        const WlSource *source = sources->pdata[i];
        g_hash_table_insert(texts, source->path, wl_edits_apply(edits, source));
    }
    return texts;
}

void wl_attempt_look_ahead(WlAttempt *attempt)
{
    WlParseJob *job = attempt->job;
    const WlIncludeGraph *graph = job->graph;
    if (job->spare_user || !job->request->looks_ahead)
        return;
    job->spare_user = attempt;
    WlInvocation *invocation =
        prepare(attempt, job->request->archs, job->precompiled, NULL, &attempt->ahead_preamble);
    attempt->ahead_sources = graph->sources->len;
    attempt->ahead = wl_ahead_start(
        invocation, job->spare_index, graph->main->path, attempt->ahead_preamble,
        (WlLowerOptions){TRUE, .texts = texts_of(graph->sources, attempt->repair->edits),
                         .is_partial = job->splice != NULL});
    if (!attempt->ahead)
        drop_ahead(attempt);
}

/* The pass that was made ahead, if it is the one that is due. A second parse of any other kind
 * means that repair has gone on, and so outdates it. */
static WlPass *take_ahead(WlAttempt *attempt, gboolean is_first_parse)
{
    const WlParseJob *job = attempt->job;
    WlPass *pass = NULL;
    if (attempt->ahead && attempt->arch == job->request->archs &&
        attempt->ahead_sources == job->graph->sources->len)
        pass =
            pass_of(attempt, wl_ahead_finish(g_steal_pointer(&attempt->ahead), &attempt->lowered),
                    attempt->ahead_preamble);
    if (attempt->arch || !is_first_parse)
        drop_ahead(attempt);
    return pass;
}

static gboolean check_limits(const WlPass *pass, GError **error)
{
    static const struct {
        WlSays kind;
        const char *meaning;
    } limits[] = {
        {WL_SAYS_DEEP_BRACKETS, "nests brackets deeper than the limit of 256"},
        {WL_SAYS_DEEP_INCLUDES, "nests #include deeper than the limit of 200"},
        {WL_SAYS_DEEP_TEMPLATES, "nests template instantiations deeper than the limit of 1024"},
    };
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = pass->diagnostics->pdata[i];
        for (guint k = 0; k < G_N_ELEMENTS(limits); k++) {
            if (wl_diagnostic_says(diagnostic, limits[k].kind)) {
                g_set_error(error, WL_ERROR, WL_ERROR_LIMIT, "%s: %s", pass->graph->main->path,
                            limits[k].meaning);
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean check_included_files(const WlPass *pass, GError **error)
{
    GHashTable *refused = pass->graph->refused;
    for (guint i = 0; g_hash_table_size(refused) > 0 && i < pass->other_files->len; i++) {
        g_autofree char *path = realpath(pass->other_files->pdata[i], NULL);
        const GError *cause = path ? g_hash_table_lookup(refused, path) : NULL;
        if (cause) {
            g_set_error(error, cause->domain, cause->code, "%s: includes %s",
                        pass->graph->main->path, cause->message);
            return FALSE;
        }
    }
    return TRUE;
}

/* Repair would hide a missing standard library, or blame the project's code for it. */
static gboolean check_standard_headers(const WlPass *pass, GError **error)
{
    const gboolean is_cxx = pass->graph->unit->language != WL_LANGUAGE_C;
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        if (!wl_diagnostic_says(pass->diagnostics->pdata[i], WL_SAYS_MISSING_HEADER))
            continue;
        g_autofree char *header = wl_diagnostic_subject(pass->diagnostics->pdata[i]);
        if (!wl_installation_check_missing(pass->graph->main->path, header, is_cxx, error))
            return FALSE;
    }
    return TRUE;
}

static void log_diagnostics(const WlAttempt *attempt)
{
    const GPtrArray *diagnostics = attempt->pass->diagnostics;
    g_log(WL_PARSE_LOG, G_LOG_LEVEL_DEBUG, "%s: %u errors for arch %u with %s headers%s%s",
          attempt->dialect.unit->path, diagnostics->len, attempt->arch ? attempt->arch->number : 0,
          attempt->dialect.toolkit ? "the toolkit's" : "built-in",
          attempt->pass->preamble.roots ? " and a preamble" : "",
          attempt->job->splice ? ", hollowed" : "");
    for (guint i = 0; i < diagnostics->len; i++) {
        g_autofree char *text = wl_diagnostic_describe(diagnostics->pdata[i]);
        g_log(WL_PARSE_LOG, G_LOG_LEVEL_DEBUG, "  %s", text);
    }
}

static gboolean parse_once(WlAttempt *attempt, GError **error)
{
    WlParseJob *job = attempt->job;
    g_autoptr(GPtrArray) errors =
        attempt->pass ? g_ptr_array_ref(attempt->pass->diagnostics) : NULL;
    wl_attempt_drop_pass(attempt);
    attempt->pass = take_ahead(attempt, errors == NULL);
    if (!attempt->pass)
        attempt->pass = make_pass(attempt, job->precompiled, errors);
    if (!attempt->pass) {
        /* A precompiled header may have been pruned or damaged since it was checked. */
        wl_pch_distrust(job->precompiled);
        attempt->pass = make_pass(attempt, NULL, NULL);
    }
    if (!attempt->pass) {
        g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM, "%s: libclang could not parse it",
                    job->graph->main->path);
        return FALSE;
    }
    log_diagnostics(attempt);
    if (job->splice && attempt->pass->diagnostics->len > 0)
        return FALSE;
    job->met_errors |= attempt->pass->diagnostics->len > 0;
    wl_cures_add(job->cures, attempt->pass->diagnostics, attempt->dialect.toolkit != NULL,
                 attempt->repair->declares);
    wl_inputs_add_pass(job->inputs, job->listed, attempt->pass, attempt->dialect.toolkit);
    return check_included_files(attempt->pass, error) && check_limits(attempt->pass, error) &&
           check_standard_headers(attempt->pass, error);
}

gboolean wl_attempt_parse(WlAttempt *attempt, const WlArch *arch, GError **error)
{
    if (arch != attempt->arch)
        wl_attempt_drop_pass(attempt);
    attempt->arch = arch;
    WlIncludeGraph *graph = attempt->job->graph;
    for (guint round = 0;; round++) {
        const guint known = graph->sources->len;
        if (!parse_once(attempt, error))
            return FALSE;
        if (round == MOST_REPARSES)
            return TRUE;
        const gboolean found_files = graph->sources->len > known && attempt->pass->diagnostics->len;
        if (!wl_repair_dialect(attempt->repair, attempt->pass) && !found_files)
            return TRUE;
    }
}

static WlModule *lower(const WlAttempt *attempt, gboolean device_pass)
{
    const WlPass *pass = attempt->pass;
    g_autoptr(GHashTable) texts = texts_of(pass->included, pass->edits);
    return wl_lower(pass->unit, &(WlLowerOptions){device_pass, pass->preamble, texts,
                                                  attempt->job->splice != NULL});
}

static gboolean is_host_file(const WlAttempt *attempt)
{
    return attempt->dialect.unit->language != WL_LANGUAGE_CUDA &&
           attempt->job->graph->main->tokens->len > 0;
}

static gboolean is_own_text_whole(const WlDamage *damage)
{
    const WlSource *own = damage->pass->graph->main;
    return !wl_damage_of(damage, &(WlTokenRange){own, 0, own->tokens->len - 1});
}

/* A host file is mostly read for the calls in its own text. Once that is whole, the many errors
 * that an absent library leaves in the project's headers are not worth more parses. Where a round
 * of repair leaves a thousand, it would take all the rounds, so repair gives up. */
static gboolean is_repaired_enough(WlAttempt *attempt, const WlDamage *damage)
{
    const guint errors = attempt->pass->diagnostics->len;
    if (!attempt->repair->declares || errors < MANY_ERRORS)
        return FALSE;
    return is_own_text_whole(damage) || (attempt->has_given_up = errors >= HOPELESS_ERRORS);
}

/* Errors in a header's functions cost a host file nothing unless it uses those. Keeps the lowered
 * pass if so. */
static gboolean is_unharmed(WlAttempt *attempt, const WlDamage *damage)
{
    if (!wl_damage_is_within_functions(damage) || !is_own_text_whole(damage))
        return FALSE;
    g_autoptr(WlModule) module = lower(attempt, FALSE);
    if (wl_damage_mark(damage, module) > 0)
        return FALSE;
    attempt->lowered = g_steal_pointer(&module);
    return TRUE;
}

WlModule *wl_attempt_finish(WlAttempt *attempt, const WlModule *host, GError **error)
{
    g_autoptr(WlDamage) damage = NULL;
    for (guint round = 0; round < MOST_REPARSES && attempt->pass->diagnostics->len > 0; round++) {
        damage = is_host_file(attempt) ? wl_damage_new(attempt->pass, attempt->repair) : NULL;
        if (damage && (is_repaired_enough(attempt, damage) || is_unharmed(attempt, damage)))
            break;
        g_clear_pointer(&damage, wl_damage_free);
        if (!wl_repair_errors(attempt->repair, attempt->pass))
            break;
        if (!wl_attempt_parse(attempt, attempt->arch, error))
            return NULL;
    }
    if (!host)
        wl_attempt_look_ahead(attempt);
    WlModule *module =
        attempt->lowered ? g_steal_pointer(&attempt->lowered) : lower(attempt, host != NULL);
    wl_repair_restore(attempt->repair, module);
    if (attempt->job->splice) {
        g_autoptr(WlModule) partial = module;
        if (!(module = wl_splice_complete(attempt->job->splice, partial)))
            return NULL;
    }
    if (!damage) {
        wl_repair_excuse(attempt->repair, module);
        damage = wl_damage_new(attempt->pass, attempt->repair);
    }
    wl_damage_mark(damage, module);
    g_clear_pointer(&attempt->discarded, g_array_unref);
    attempt->discarded = wl_gaps_find(damage, module, host);
    return module;
}
