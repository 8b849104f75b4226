#include "analysis/analysis.h"

#include "analysis/declarations.h"
#include "analysis/launches.h"
#include "analysis/reuse.h"
#include "base/timer.h"
#include "facts/merge.h"
#include "facts/record.h"
#include "rules/core/examine.h"

typedef struct {
    const WlPart *part;
    WlPartFacts known;
    /* While it is being analysed. */
    WlAnalysisRequest request;
    WlKernels *kernels;
} Job;

static void run_kernels(Job *job, const WlAnalysisRequest *request, const WlViews *views)
{
    wl_facts_free(job->known.facts);
    job->known.facts = wl_facts_new();
    job->request = *request;
    job->request.matched_ranges = g_new0(gboolean, request->range_count + 1);
    job->kernels = wl_kernels_new(&job->request, views, job->known.facts, wl_examine_kernel);
    job->known.own = wl_kernels_run(job->kernels, job->part->routines);
}

static void run_launches(Job *job, const WlViews *views, const WlExternAligns *aligns)
{
    g_auto(WlTimer) timer = wl_timer_start("part");
    const WlAnalysisRequest *request = &job->request;
    WlFacts *facts = job->known.facts;
    job->known.whole = *aligns;
    wl_kernels_list(job->kernels, job->part->routines, aligns);
    wl_gather_launches(request, job->kernels, job->part, views, facts);
    for (guint i = 0; i < request->range_count; i++)
        if (request->matched_ranges[i])
            g_array_append_vals(facts->matched_ranges,
                                (WlString[]){wl_record_text(facts, request->ranges[i].pattern)}, 1);
    g_clear_pointer(&job->kernels, wl_kernels_free);
    g_free(request->matched_ranges);
}

/* One kernel's `extern` array rounds up the totals of all, so all are run before any is listed. */
static void add_parts(const WlAnalysisRequest *request, const WlViews *views, WlFacts *facts)
{
    g_autoptr(GPtrArray) parts = wl_parts_find(views);
    const WlDigest circumstances = wl_circumstances_digest(request, views);
    g_autofree Job *jobs = g_new0(Job, parts->len + 1);
    WlExternAligns aligns = {0};
    for (guint i = 0; i < parts->len; i++) {
        Job *job = &jobs[i];
        job->part = parts->pdata[i];
        if (request->memo)
            job->known = wl_part_recall(request->memo, circumstances, job->part);
        if (!job->known.facts)
            run_kernels(job, request, views);
        for (guint view = 0; view < views->count; view++)
            aligns.by_view[view] = MAX(aligns.by_view[view], job->known.own.by_view[view]);
    }
    guint32 dispatches = 0;
    for (Job *job = jobs; job < jobs + parts->len; job++) {
        if (!job->kernels && memcmp(&job->known.whole, &aligns, sizeof aligns) != 0)
            run_kernels(job, request, views);
        if (job->kernels) {
            run_launches(job, views, &aligns);
            if (request->memo)
                wl_part_remember(request->memo, circumstances, job->part, &job->known);
        }
        wl_facts_append(facts, job->known.facts, &dispatches);
        wl_facts_free(job->known.facts);
    }
    wl_facts_sort_launches(facts);
}

WlFacts *wl_analyse(const WlAnalysisRequest *request)
{
    g_auto(WlTimer) timer = wl_timer_start("analysis");
    WlFacts *facts = wl_facts_new();
    WlViews views;
    wl_views_init(&views, request);
    wl_record_declarations(&views, facts);
    add_parts(request, &views, facts);
    wl_views_clear(&views);
    return facts;
}
