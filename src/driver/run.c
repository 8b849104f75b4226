#include "driver/task.h"

#include "base/paths.h"
#include "base/sort.h"
#include "driver/coverage.h"
#include "driver/head_start.h"
#include "driver/scope.h"
#include "driver/trials.h"

#define MAX_KERNEL_NOTES 20

struct WlRun {
    WlRunContext context;
    GPtrArray *tasks;
    WlDiscovery *discovery;
    WlTrials *trials;
    guint done;
    gboolean has_waited;
};

typedef struct {
    WlTask *task;
    gsize size;
} Sized;

static int compare_largest_first(gconstpointer first, gconstpointer second)
{
    const Sized *a = first, *b = second;
    return (a->size < b->size) - (a->size > b->size);
}

static void log_reasons(const WlRunRequest *request, const WlUnit *unit)
{
    const GPtrArray *reasons = request->log ? wl_project_reasons(request->project, unit) : NULL;
    for (guint i = 0; reasons && i < reasons->len; i++)
        wl_request_log(request, unit->path, "%s", (const char *)reasons->pdata[i]);
}

/* The largest start first, so that the run does not end with one worker busy and the rest idle. */
static void queue_tasks(WlRun *run, const GPtrArray *units)
{
    WlRunContext *context = &run->context;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(Sized));
    for (guint i = 0; i < units->len; i++) {
        const WlUnit *unit = units->pdata[i];
        GBytes *text = wl_sources_text(context->results->sources, unit->path);
        const Sized sized = {wl_task_new(context, unit), text ? g_bytes_get_size(text) : 0};
        g_ptr_array_add(run->tasks, sized.task);
        g_hash_table_add(context->checked, unit->path);
        g_array_append_val(order, sized);
        log_reasons(&context->request, unit);
    }
    g_array_sort(order, compare_largest_first);
    for (guint i = 0; i < order->len; i++)
        g_queue_push_tail(&context->ready, g_array_index(order, Sized, i).task);
}

static gpointer copy_line(gconstpointer line, gpointer data G_GNUC_UNUSED)
{
    return g_strdup(line);
}

static WlLinkScope link_scope_of(const char *const *paths)
{
    gboolean has_folder = !paths || !*paths;
    for (; !has_folder && *paths; paths++)
        has_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
    return has_folder ? WL_LINK_ALL : WL_LINK_NEAREST;
}

static void add_trials(WlRun *run, WlTask *task, void (*plan)(WlTrials *, WlTask *, GPtrArray *))
{
    const guint known = run->tasks->len;
    plan(run->trials, task, run->tasks);
    for (guint i = known; i < run->tasks->len; i++)
        g_queue_push_head(&run->context.ready, run->tasks->pdata[i]);
}

/* A report shows the units as they are built. */
static void on_linked(gpointer run, WlTask *task)
{
    if (!task->base && !task->context->request.facts_only)
        add_trials(run, task, wl_trials_begin);
}

WlRun *wl_run_start(WlSession *session, const WlRunRequest *request)
{
    wl_session_foresee(session, request->paths);
    WlRun *run = g_new0(WlRun, 1);
    WlResults *results = wl_results_new();
    wl_sources_overlay(results->sources, request->unsaved);
    WlRunContext *context = &run->context;
    *context = (WlRunContext){.session = session,
                              .request = *request,
                              .results = results,
                              .link_scope = link_scope_of(request->paths),
                              .checked = g_hash_table_new(g_str_hash, g_str_equal),
                              .on_linked = on_linked,
                              .data = run};
    context->translator =
        wl_translator_new(session, &context->request, results->sources, &context->ready);
    run->tasks = g_ptr_array_new_with_free_func((GDestroyNotify)wl_task_free);
    run->trials = wl_trials_new();

    wl_take_head_start(context);
    const WlDiscovery *discovery = run->discovery =
        wl_project_discover(request->project, request->paths);
    g_ptr_array_extend(results->failures, discovery->failures, copy_line, NULL);
    g_ptr_array_extend(results->notes, discovery->notes, copy_line, NULL);
    queue_tasks(run, discovery->units);
    return run;
}

void wl_run_free(WlRun *run)
{
    if (!run)
        return;
    wl_pool_cancel(run->context.session->pool);
    g_queue_clear(&run->context.ready);
    g_hash_table_unref(run->context.checked);
    g_ptr_array_unref(run->tasks);
    wl_discovery_free(run->discovery);
    wl_trials_free(run->trials);
    wl_translator_free(run->context.translator);
    wl_results_free(run->context.results);
    g_free(run);
}

static char *find_whole_tree(const WlRunRequest *request)
{
    static const char *const here[] = {".", NULL};
    const char *const *paths = request->paths && *request->paths ? request->paths : here;
    for (; *paths; paths++) {
        g_autofree char *real = realpath(*paths, NULL);
        if (real && g_file_test(real, G_FILE_TEST_IS_DIR) &&
            g_str_equal(real, wl_project_root(request->project, real)))
            return g_steal_pointer(&real);
    }
    return NULL;
}

/* Adds one note for the list. `label` begins each of its lines in --verbose. */
static void admit(const WlRunContext *context, GPtrArray *omissions, const char *label,
                  char *(*describe)(const GPtrArray *))
{
    wl_omissions_sort(omissions);
    for (guint i = 0; i < omissions->len; i++) {
        const WlOmission *omission = omissions->pdata[i];
        wl_request_log(&context->request, omission->where.file, "line %u: %s%s",
                       omission->where.line, label, omission->text);
    }
    if (omissions->len > 0)
        g_ptr_array_add(context->results->notes, describe(omissions));
}

/* Each kernel gets a note of its own, as long as they are few enough to read. */
static void admit_unlogged_kernels(const WlRunContext *context, GPtrArray *kernels)
{
    wl_omissions_sort(kernels);
    while (kernels->len > 1 && context->results->notes->len < MAX_KERNEL_NOTES) {
        g_autoptr(GPtrArray) first = wl_omissions_new();
        g_ptr_array_add(first, g_ptr_array_steal_index(kernels, 0));
        admit(context, first, "", wl_describe_first);
    }
    admit(context, kernels, "", wl_describe_first);
}

static gboolean read_alike(const WlOmission *a, const WlOmission *b)
{
    return wl_location_compare(&a->where, &b->where) == 0 && a->kind == b->kind &&
           g_strcmp0(a->text, b->text) == 0;
}

/* What is no launch has been listed with its note. One macro may make many launches. */
static void log_coverage(const WlRunContext *context)
{
    const GPtrArray *coverage = context->results->coverage;
    for (guint i = 0, count; context->request.log && i < coverage->len; i += count) {
        const WlOmission *launch = coverage->pdata[i];
        count = 1;
        while (i + count < coverage->len && read_alike(launch, coverage->pdata[i + count]))
            count++;
        g_autofree char *times = g_strdup_printf(" (%u launches)", count);
        if (launch->text && launch->kind < WL_COVERAGE_MISSING_HEADER)
            wl_request_log(&context->request, launch->where.file, "line %u: %s: %s%s",
                           launch->where.line, wl_coverage_names[launch->kind], launch->text,
                           count > 1 ? times : "");
    }
}

static WlResults *conclude(WlRun *run)
{
    WlRunContext *context = &run->context;
    WlResults *results = context->results;
    for (guint i = 0; i < run->tasks->len; i++) {
        WlTask *task = run->tasks->pdata[i];
        if (!task->base)
            g_ptr_array_extend_and_steal(results->findings, g_steal_pointer(&task->findings));
    }
    wl_trials_add_findings(run->tasks, results->findings);
    wl_results_sort(results);
    /* Workers finish in any order, and a fault of the machine is the same for each unit. */
    wl_sort_unique(results->failures, wl_path_compare);
    wl_sort_unique(results->notes, wl_path_compare);
    results->tree = results->failures->len ? NULL : find_whole_tree(&context->request);
    wl_drop_excluded(context->request.project, results->findings);
    wl_findings_merge(results->findings);
    wl_results_count(results);
    admit(context, results->cut_short, "", wl_describe_first);
    admit(context, results->missing_headers, "not found: ", wl_describe_missing_headers);
    admit(context, results->failed_options, "", wl_describe_first);
    admit_unlogged_kernels(context, results->unlogged_kernels);
    if (!context->request.facts_only)
        wl_coverage_gather(results, context->request.project, run->discovery);
    log_coverage(context);
    wl_session_tidy(context->session);
    return g_steal_pointer(&context->results);
}

static void finish_task(WlRun *run, WlTask *task)
{
    run->done++;
    if (task->base)
        add_trials(run, task, wl_trials_follow);
}

/* TRUE if `wake` can be read. While the first file is parsed, its plan's index is got ready. */
static gboolean let_workers_run(WlRun *run, int wake)
{
    const WlRunContext *context = &run->context;
    const gboolean is_idle = context->ready.length == 0;
    const gboolean woken = wl_pool_step(context->session->pool, wake, is_idle && run->has_waited);
    if (is_idle && !run->has_waited && !woken)
        wl_project_read_ahead(context->request.project,
                              ((WlTask *)run->tasks->pdata[0])->unit->path);
    run->has_waited |= is_idle;
    return woken;
}

WlResults *wl_run_wait(WlRun *run, int wake)
{
    WlRunContext *context = &run->context;
    while (run->done < run->tasks->len) {
        WlTask *task = g_queue_pop_head(&context->ready);
        if (task && wl_task_advance(task))
            finish_task(run, task);
        if (context->request.progress)
            context->request.progress(context->request.data, run->done, run->tasks->len);
        if (run->done < run->tasks->len && let_workers_run(run, wake))
            return NULL;
    }
    return conclude(run);
}
