#include "driver/task.h"

#include "base/paths.h"
#include "driver/delivery.h"
#include "driver/scope.h"

static void begin_round(WlTask *task, guint target_count)
{
    g_array_set_size(task->view.targets, 0);
    g_array_append_vals(task->view.targets, task->result->unit->targets->data, target_count);
    task->result->target_count = target_count;
    g_clear_pointer(&task->plan, wl_link_plan_free);
    g_clear_pointer(&task->facts, wl_facts_free);
    g_ptr_array_set_size(task->findings, 0);
    g_ptr_array_set_size(task->result->checked, 0);
}

/* With default targets a finding must hold on all of them, so the first alone can clear a unit. */
static guint first_target_count(const WlRunContext *context, const WlUnit *unit)
{
    return unit->target_origin == WL_TARGETS_DEFAULT && !context->request.all_targets
               ? 1
               : unit->targets->len;
}

void wl_task_foresee(WlRunContext *context, const WlUnit *unit)
{
    wl_translator_need(context->translator, unit, (const WlTarget *)unit->targets->data,
                       first_target_count(context, unit));
}

WlTask *wl_task_new(WlRunContext *context, const WlUnit *unit)
{
    WlTask *task = g_new(WlTask, 1);
    *task = (WlTask){.context = context,
                     .unit = unit,
                     .result = wl_results_add_unit(context->results, unit),
                     .view = *unit,
                     .linked = g_ptr_array_new(),
                     .findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free)};
    task->view.targets = g_array_new(FALSE, FALSE, sizeof(WlTarget));
    begin_round(task, first_target_count(context, unit));
    return task;
}

WlTask *wl_task_new_trial(WlTask *base, const char *options)
{
    WlRunContext *context = base->context;
    WlTask *task =
        wl_task_new(context, wl_project_unit_with(context->request.project, base->unit, options));
    task->unit = base->unit;
    task->base = base;
    task->result->options = g_strdup(options);
    return task;
}

void wl_task_free(WlTask *task)
{
    g_array_unref(task->view.targets);
    g_ptr_array_unref(task->linked);
    g_clear_pointer(&task->first_linked, g_ptr_array_unref);
    g_clear_pointer(&task->plan, wl_link_plan_free);
    wl_facts_free(task->facts);
    g_clear_pointer(&task->findings, g_ptr_array_unref);
    g_free(task->failure);
    g_queue_clear(&task->waiting_trials);
    g_free(task);
}

/* A unit that is read only for its calls and values needs no device pass. */
static gboolean is_host_only(const WlTask *task, const WlUnit *unit)
{
    return task->plan && !g_hash_table_contains(task->context->checked, unit->path) &&
           !g_hash_table_contains(task->plan->device_definers, unit->path);
}

WlTranslated *wl_task_translation(const WlTask *task, const WlUnit *unit)
{
    if (task->base)
        unit = wl_project_unit_with(task->context->request.project, unit, task->result->options);
    const GArray *targets = task->view.targets;
    return wl_translator_need(task->context->translator, unit, (const WlTarget *)targets->data,
                              is_host_only(task, unit) ? 0 : targets->len);
}

static gboolean has_refusal(const WlTask *task, const char *text)
{
    for (guint i = 0; i < task->first_linked->len; i++) {
        const WlManifestEntry *entry = ((const WlTranslated *)task->first_linked->pdata[i])->entry;
        WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints))
            if (row->kind == WL_INPUT_REFUSAL &&
                g_str_equal(wl_manifest_string(entry, row->target), text))
                return TRUE;
    }
    return FALSE;
}

const char *wl_task_refusal(const WlTask *task, const WlTranslated *translated)
{
    const WlManifestEntry *entry = translated->entry;
    if (!task->base || g_ptr_array_find(task->base->first_linked, translated, NULL))
        return NULL;
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints))
        if (row->kind == WL_INPUT_REFUSAL &&
            !has_refusal(task->base, wl_manifest_string(entry, row->target)))
            return wl_manifest_string(entry, row->target);
    return NULL;
}

/* Fills `linked`, unless there is a translation to wait for: then returns that. */
static WlTranslated *link_translations(WlTask *task, WlTranslated *own)
{
    if (!task->plan)
        task->plan = wl_link_plan_new(task->context->request.project, task->unit,
                                      own->entry->dependencies, task->context->link_scope);

    WlTranslated *pending = NULL;
    g_ptr_array_set_size(task->linked, 0);
    g_ptr_array_add(task->linked, own);
    for (guint i = 0; i < task->plan->others->len; i++) {
        WlTranslated *other = wl_task_translation(task, task->plan->others->pdata[i]);
        if (other->is_pending)
            pending = other;
        else if (!other->failure && !wl_task_refusal(task, other))
            g_ptr_array_add(task->linked, other);
    }
    return pending;
}

/* Borrows the strings. An other that failed counts as a file that was not read, which may do any of
 * the things that it was wanted for. */
static const char **names_elsewhere(const WlTask *task, char **planned, WlDependencyKind kind)
{
    GPtrArray *names = g_ptr_array_new();
    for (char **name = planned; *name; name++)
        g_ptr_array_add(names, *name);
    if (task->linked->len <= task->plan->others->len) {
        const WlDependencies *dependencies = wl_task_entry(task, 0)->dependencies;
        WL_FOR_EACH(const WlDependency, dependency, dependencies->rows,
                    wl_span_all(dependencies->rows)) {
            if (dependency->kind == kind)
                g_ptr_array_add(names, (gpointer)wl_tables_string(&dependencies->tables,
                                                                  dependency->base_name));
        }
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

static void renew_lost(WlTask *task, GBytes *packed_key)
{
    WlDigest key;
    memcpy(&key, g_bytes_get_data(packed_key, NULL), sizeof key);
    for (guint i = 0; i < task->linked->len; i++) {
        WlTranslated *translated = task->linked->pdata[i];
        if (wl_digest_equal(translated->ir.key, key))
            wl_translated_renew(translated);
    }
}

static void on_analysed(gpointer data, GVariant *packed, const char *fault)
{
    WlTask *task = data;
    g_auto(WlReply) reply = packed ? wl_reply_read(packed) : (WlReply){0};
    if (fault)
        task->failure = g_strdup_printf("%s: the analysis %s", task->view.path, fault);
    else if (reply.kind == WL_REPLY_LOST_IR && task->losses++ < 2 * task->linked->len)
        renew_lost(task, reply.first);
    else if (reply.kind != WL_REPLY_DONE || !(task->facts = wl_facts_load(reply.first)))
        task->failure = g_strdup_printf("%s: the analysis failed", task->view.path);
    g_queue_push_head(&task->context->ready, task);
}

/* What tells this analysis from the others of a run, and stays the same when a file is edited. */
static char *name_history(const WlTask *task)
{
    const WlUnit *unit = &task->view;
    return g_strdup_printf("%s\n%s\n%s\n%u %u", unit->path, unit->variant ? unit->variant : "",
                           task->base ? task->result->options : "", unit->targets->len,
                           g_array_index(unit->targets, WlTarget, 0).arch);
}

/* Finds the facts in the cache, or asks a worker for them. */
static void seek_facts(WlTask *task)
{
    const WlUnit *unit = &task->view;
    g_autofree const char **named =
        names_elsewhere(task, task->plan->named_elsewhere, WL_DEPENDENCY_OPT_INS);
    g_autofree const char **called =
        names_elsewhere(task, task->plan->called_elsewhere, WL_DEPENDENCY_CALLERS);
    /* A configuration that cannot be read fails the unit when it is checked. */
    const WlSettings *settings =
        wl_project_settings(task->context->request.project, unit->path, NULL);
    const WlAnalysisRequest request = {
        .ranges = settings ? (const WlNamedRange *)settings->ranges->data : NULL,
        .range_count = settings ? settings->ranges->len : 0,
        .named_elsewhere = named,
        .called_elsewhere = called,
        .targets = (const WlTarget *)unit->targets->data,
        .target_count = unit->targets->len,
        .max_registers = unit->max_registers,
        .device_debug = unit->device_debug,
        .relocatable = unit->relocatable,
        .per_thread_stream = unit->per_thread_stream,
    };
    g_autoptr(GArray) irs = g_array_new(FALSE, FALSE, sizeof(WlIr));
    gboolean store = TRUE;
    for (guint i = 0; i < task->linked->len; i++) {
        const WlTranslated *translated = task->linked->pdata[i];
        WlIr ir = translated->ir;
        ir.is_host_only = is_host_only(task, translated->unit) &&
                          !wl_manifest_entry_head(translated->entry)->traits.any_arch;
        g_array_append_val(irs, ir);
        store &= !(translated->ir.bytes && task->context->request.transient);
    }

    WlSession *session = task->context->session;
    task->facts = wl_cached_facts(session->cache, &request, irs);
    wl_request_log(&task->context->request, unit->path, "%s for %u of %u targets",
                   task->facts ? "cached" : "analysing", unit->targets->len,
                   task->result->unit->targets->len);
    g_autofree char *history = task->facts ? NULL : name_history(task);
    if (!task->facts)
        wl_session_submit(session, wl_analyse_job(&request, irs, history, store), G_MAXSIZE,
                          on_analysed, task);
}

static gboolean is_suppressed(gpointer task, const char *rule, const char *file, guint line)
{
    return wl_suppressions_cover(((WlTask *)task)->context->results->suppressions, rule, file,
                                 line);
}

static void cover(gpointer data, const WlLaunch *launch, WlCoverageKind kind, char *reason)
{
    const WlTask *task = data;
    const WlPlace at = launch->place;
    WlOmission *entry = wl_omissions_add(
        task->result->checked, wl_facts_string(task->facts, at.file), at.line, at.column, reason);
    entry->kind = kind;
    entry->ordinal = launch->ordinal;
}

static void list_files(const WlTask *task)
{
    WlRunContext *context = task->context;
    g_ptr_array_set_size(task->result->files, 0);
    const WlManifestEntry *entry = wl_task_entry(task, 0);
    WL_FOR_EACH(const WlFingerprint, fingerprint, entry->fingerprints,
                wl_span_all(entry->fingerprints)) {
        const char *path = wl_tables_string(&entry->tables, fingerprint->path);
        if (fingerprint->kind == WL_INPUT_CONTENTS)
            g_ptr_array_add(task->result->files,
                            (gpointer)wl_sources_intern(context->results->sources, path));
    }
}

/* The note goes before the last one, which is the cure. */
static void name_variant(const WlTask *task)
{
    for (guint i = 0; task->view.variant && i < task->findings->len; i++) {
        WlFinding *finding = task->findings->pdata[i];
        g_autofree char *shown = wl_display_path(task->view.path);
        wl_finding_add_note(finding, finding->where.file, finding->where.line,
                            finding->where.column,
                            g_strdup_printf("as %s is compiled by %s", shown, task->view.variant));
        const guint count = finding->notes->len;
        if (count > 1)
            g_ptr_array_insert(finding->notes, (int)count - 2,
                               g_ptr_array_steal_index(finding->notes, count - 1));
    }
}

/* What a trial could not analyse fails no run, and goes into the coverage line. */
static void keep_only_news(const WlTask *task)
{
    for (guint i = task->findings->len; i-- > 0;) {
        const WlFinding *finding = task->findings->pdata[i];
        if (g_str_equal(finding->rule, "not-analysed") ||
            wl_findings_cover(task->base->findings, finding))
            g_ptr_array_remove_index(task->findings, i);
    }
}

static void check(WlTask *task)
{
    WlRunContext *context = task->context;
    list_files(task);
    if (context->request.ptxas_log)
        wl_ptxas_log_apply(context->request.ptxas_log, task->facts, task->view.targets);
    if (context->request.facts_only)
        return;

    g_autoptr(GError) error = NULL;
    const WlSettings *settings =
        wl_project_settings(context->request.project, task->view.path, &error);
    if (!settings) {
        task->failure = g_strdup(error->message);
        return;
    }
    context->results->rules_off |= ~settings->checks.enabled;
    const WlCheckRequest request = {task->facts,
                                    &task->view,
                                    &settings->checks,
                                    is_suppressed,
                                    context->results->sources,
                                    task,
                                    task->result->files,
                                    cover};
    wl_check(&request, task->findings);
    if (task->base)
        keep_only_news(task);
    name_variant(task);
}

/* What was not understood for one target needs no other to confirm it. */
static gboolean needs_all_targets(const WlTask *task)
{
    const GPtrArray *findings = task->findings;
    if (task->result->target_count == task->result->unit->targets->len)
        return FALSE;
    for (guint i = 0; i < findings->len; i++) {
        if (!g_str_equal(((const WlFinding *)findings->pdata[i])->rule, "not-analysed"))
            return TRUE;
    }
    return FALSE;
}

static gboolean waits_for_base(WlTask *task)
{
    if (!task->base || task->base->is_over)
        return FALSE;
    g_queue_push_tail(&task->base->waiting_trials, task);
    return TRUE;
}

static gboolean advance(WlTask *task)
{
    while (!task->failure) {
        WlTranslated *own = wl_task_translation(task, task->unit);
        if (own->failure) {
            task->failure = g_strdup(own->failure);
            break;
        }
        WlTranslated *pending = own->is_pending ? own : link_translations(task, own);
        if (pending) {
            g_queue_push_tail(&pending->waiters, task);
            return FALSE;
        }
        if (!task->first_linked) {
            task->first_linked = g_ptr_array_copy(task->linked, NULL, NULL);
            task->context->on_linked(task->context->data, task);
        }
        if (!task->facts)
            seek_facts(task);
        if (!task->facts || waits_for_base(task))
            return FALSE;

        check(task);
        if (needs_all_targets(task)) {
            begin_round(task, task->result->unit->targets->len);
        } else if (!task->failure) {
            wl_task_deliver(task);
            return TRUE;
        }
    }
    if (!task->base)
        g_ptr_array_add(task->context->results->failures, g_strdup(task->failure));
    return !waits_for_base(task);
}

gboolean wl_task_advance(WlTask *task)
{
    task->is_over = advance(task);
    while (task->is_over && task->waiting_trials.length > 0)
        g_queue_push_head(&task->context->ready, g_queue_pop_tail(&task->waiting_trials));
    return task->is_over;
}
