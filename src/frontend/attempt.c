#include "frontend/attempt.h"

#include "base/error.h"
#include "base/timer.h"
#include "frontend/archs.h"
#include "frontend/clang/installation.h"
#include "frontend/inputs.h"
#include "frontend/lower.h"
#include "frontend/pch/preamble.h"
#include "frontend/repair/gaps.h"

#include <stdlib.h>

/* Real units need three or four; what is left after these is reported. */
#define MOST_REPARSES 10
#define MANY_ERRORS 100

WlAttempt *wl_attempt_new(WlParseJob *job, WlDialect dialect)
{
    WlAttempt *attempt = g_new(WlAttempt, 1);
    dialect.library_bodies = wl_layers_need_bodies(job->graph);
    *attempt = (WlAttempt){.job = job, .dialect = dialect, .repair = wl_repair_new(job->graph)};
    return attempt;
}

void wl_attempt_drop_pass(WlAttempt *attempt)
{
    if (attempt->pass)
        clang.disposeTranslationUnit(attempt->pass->unit);
    g_clear_pointer(&attempt->pass, wl_pass_free);
    g_clear_pointer(&attempt->discarded, g_array_unref);
}

void wl_attempt_free(WlAttempt *attempt)
{
    wl_attempt_drop_pass(attempt);
    wl_repair_free(attempt->repair);
    g_free(attempt);
}

static void add_project_flags(const WlAttempt *attempt, WlInvocation *invocation)
{
    const WlParseRequest *request = attempt->job->request;
    const WlIncludeGraph *graph = attempt->job->graph;
    if (!attempt->dialect.without_openmp)
        wl_invocation_add(invocation, "-D_OPENMP=201511");
    wl_arch_define(invocation, attempt->arch, request->archs, request->arch_count);
    wl_invocation_add_project_macros(invocation, request->unit);
    for (guint i = 0; i < request->unit->quote_folders->len; i++)
        wl_invocation_add(invocation, "-iquote%s", (char *)request->unit->quote_folders->pdata[i]);
    for (guint i = 0; i < graph->include_folders->len; i++)
        wl_invocation_add(invocation, "-I%s", (char *)graph->include_folders->pdata[i]);
    for (guint i = 0; i < graph->system_folders->len; i++)
        wl_invocation_add(invocation, "-isystem%s", (char *)graph->system_folders->pdata[i]);
}

/* `store` may be NULL, and so may `errors`, which are those of the pass before. */
static WlPass *make_pass(const WlAttempt *attempt, WlPchStore *store, const GPtrArray *errors)
{
    WlIncludeGraph *graph = attempt->job->graph;
    const WlEdits *edits = attempt->repair->edits;
    g_autoptr(WlInvocation) invocation = wl_invocation_new(&attempt->dialect);
    const gboolean layered = wl_layers_apply(graph, &attempt->dialect, store, invocation);
    add_project_flags(attempt, invocation);
    wl_repair_add_sources(attempt->repair, graph, invocation);
    g_autoptr(GBytes) preamble =
        layered ? wl_preamble_apply(graph, &attempt->dialect, edits, errors, store, invocation)
                : NULL;
    wl_repair_add_declarations(attempt->repair, invocation);
    for (guint i = 0; i < graph->unit->forced_includes->len; i++)
        wl_invocation_include(invocation, graph->unit->forced_includes->pdata[i]);
    g_auto(WlTimer) timer = wl_timer_start("parse");
    CXTranslationUnit unit = wl_invocation_run(invocation, attempt->job->index, graph->main->path,
                                               NULL, CXTranslationUnit_DetailedPreprocessingRecord);
    WlPass *pass = unit ? wl_pass_new(unit, graph, edits) : NULL;
    if (pass && preamble)
        wl_preamble_complete(pass, preamble);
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

/* Shown by G_MESSAGES_DEBUG=warplint-parse. */
static void log_diagnostics(const WlAttempt *attempt)
{
    static const char domain[] = "warplint-parse";
    const GPtrArray *diagnostics = attempt->pass->diagnostics;
    g_log(domain, G_LOG_LEVEL_DEBUG, "%s: %u errors for arch %u with %s headers%s",
          attempt->dialect.unit->path, diagnostics->len, attempt->arch ? attempt->arch->number : 0,
          attempt->dialect.toolkit ? "the toolkit's" : "built-in",
          clang.Cursor_isNull(attempt->pass->preamble) ? "" : " and a preamble");
    for (guint i = 0; i < diagnostics->len; i++) {
        g_autofree char *text = wl_diagnostic_describe(diagnostics->pdata[i]);
        g_log(domain, G_LOG_LEVEL_DEBUG, "  %s", text);
    }
}

static gboolean parse_once(WlAttempt *attempt, GError **error)
{
    WlParseJob *job = attempt->job;
    g_autoptr(GPtrArray) errors =
        attempt->pass ? g_ptr_array_ref(attempt->pass->diagnostics) : NULL;
    wl_attempt_drop_pass(attempt);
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
    for (guint i = 0; i < attempt->pass->diagnostics->len; i++) {
        job->met_errors = TRUE;
        job->met_library_errors |=
            wl_diagnostic_may_lie_in_library(attempt->pass->diagnostics->pdata[i]);
    }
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

static WlModule *lower(const WlPass *pass, gboolean device_pass)
{
    g_autoptr(GHashTable) texts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *source = pass->included->pdata[i];
        g_hash_table_insert(texts, source->path, wl_edits_apply(pass->edits, source));
    }
    const CXCursor *preamble = clang.Cursor_isNull(pass->preamble) ? NULL : &pass->preamble;
    return wl_lower(pass->unit, &(WlLowerOptions){device_pass, preamble, texts});
}

/* A host file is mostly read for the calls in its own text. Once that is whole, the many errors
 * that an absent library leaves in the project's headers are not worth more parses. */
static gboolean is_repaired_enough(const WlAttempt *attempt)
{
    const WlSource *own = attempt->job->graph->main;
    if (attempt->dialect.unit->language == WL_LANGUAGE_CUDA || !attempt->repair->declares ||
        attempt->pass->diagnostics->len < MANY_ERRORS || own->tokens->len == 0)
        return FALSE;
    g_autoptr(WlDamage) damage = wl_damage_new(attempt->pass, attempt->repair);
    return !wl_damage_of(damage, &(WlTokenRange){own, 0, own->tokens->len - 1});
}

WlModule *wl_attempt_finish(WlAttempt *attempt, const WlModule *host, GError **error)
{
    for (guint round = 0; round < MOST_REPARSES; round++) {
        if (is_repaired_enough(attempt) || !wl_repair_errors(attempt->repair, attempt->pass))
            break;
        if (!wl_attempt_parse(attempt, attempt->arch, error))
            return NULL;
    }
    WlModule *module = lower(attempt->pass, host != NULL);
    wl_repair_restore(attempt->repair, module);
    g_autoptr(WlDamage) damage = wl_damage_new(attempt->pass, attempt->repair);
    wl_damage_mark(damage, module);
    g_clear_pointer(&attempt->discarded, g_array_unref);
    attempt->discarded = wl_gaps_find(damage, module, host);
    return module;
}
