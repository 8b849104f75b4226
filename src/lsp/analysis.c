#include "lsp/analysis.h"

#include "gate/baseline.h"
#include "gate/unused.h"

struct WlLspAnalysis {
    const char *paths[2];
    WlOptions options; /* a shallow copy */
    WlProject *project;
    WlProject **kept; /* where the project belongs, if it is not the analysis' own */
    const WlSettings *settings;
    WlPtxasLog *ptxas_log;
    WlRunRequest request;
    WlRun *run;
    WlResults *results;
    GError *error;
};

static gboolean prepare(WlLspAnalysis *analysis, const WlOptions *options, GHashTable *unsaved)
{
    GError **error = &analysis->error;
    g_autofree char *cache = options->no_cache ? NULL : wl_cache_folder();
    analysis->project = analysis->kept ? *analysis->kept : NULL;
    if (analysis->project)
        wl_project_refresh(analysis->project);
    else
        analysis->project = wl_project_new(options, wl_rule_catalogue(), cache, unsaved, error);
    if (analysis->kept)
        *analysis->kept = analysis->project;
    if (analysis->project)
        analysis->settings = wl_project_settings(analysis->project, analysis->paths[0], error);
    if (!analysis->settings)
        return FALSE;
    /* Standard input is the editor's; and a log is absent until the first build. */
    const char *log = analysis->settings->ptxas_log;
    if (log && strcmp(log, "-") != 0)
        analysis->ptxas_log = wl_ptxas_log_read(log, NULL);
    wl_project_offer_targets(analysis->project, wl_ptxas_log_targets(analysis->ptxas_log));
    return TRUE;
}

WlLspAnalysis *wl_lsp_analysis_start(WlSession *session, const WlOptions *options,
                                     GHashTable *unsaved, const char *path, gboolean affected,
                                     WlProject **kept)
{
    WlLspAnalysis *analysis = g_new0(WlLspAnalysis, 1);
    analysis->paths[0] = path;
    analysis->kept = kept;
    analysis->options = *options;
    analysis->options.affected = affected;
    if (!prepare(analysis, &analysis->options, unsaved))
        return analysis;
    analysis->request = (WlRunRequest){
        .project = analysis->project,
        .paths = analysis->paths,
        .unsaved = unsaved,
        .ptxas_log = analysis->ptxas_log,
        .transient = TRUE,
    };
    analysis->run = wl_run_start(session, &analysis->request);
    return analysis;
}

WlResults *wl_lsp_analysis_wait(WlLspAnalysis *analysis, int wake)
{
    analysis->results = analysis->run ? wl_run_wait(analysis->run, wake) : wl_results_new();
    if (analysis->results && analysis->run)
        wl_report_unused_suppressions(&analysis->request, analysis->results);
    if (analysis->results && analysis->run && analysis->settings->baseline) {
        g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
        wl_baseline_match(analysis->settings->baseline, analysis->results, known, &analysis->error);
        wl_results_drop_known(analysis->results, known);
    }
    if (analysis->results && analysis->error)
        g_ptr_array_add(analysis->results->failures, g_strdup(analysis->error->message));
    return analysis->results;
}

void wl_lsp_analysis_free(WlLspAnalysis *analysis)
{
    wl_results_free(analysis->results);
    g_clear_pointer(&analysis->run, wl_run_free);
    g_clear_pointer(&analysis->ptxas_log, wl_ptxas_log_free);
    if (!analysis->kept)
        wl_project_free(analysis->project);
    g_clear_error(&analysis->error);
    g_free(analysis);
}
