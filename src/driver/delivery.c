#include "driver/delivery.h"

static WlOmission *omit(GPtrArray *omissions, const WlTables *tables, WlPlace place, char *text)
{
    return wl_omissions_add(omissions, wl_tables_string(tables, place.file), place.line,
                            place.column, text);
}

static void record_unfollowed(const WlTask *task)
{
    static const char *const sought[] = {
        [WL_DEPENDENCY_DEVICE_CODE] = "the definition of",
        [WL_DEPENDENCY_VALUE] = "the definition of",
        [WL_DEPENDENCY_CALLERS] = "the callers of",
        [WL_DEPENDENCY_OPT_INS] = "the opt-ins for",
    };
    const WlTables *tables = &wl_task_entry(task, 0)->dependencies->tables;
    GArray *unfollowed = task->plan->unfollowed;
    WL_FOR_EACH(const WlUnfollowed, row, unfollowed, wl_span_all(unfollowed))
        omit(task->context->results->cut_short, tables, row->dependency->place,
             g_strdup_printf("the search for %s '%s' was cut short: %s",
                             sought[row->dependency->kind],
                             wl_tables_string(tables, row->dependency->base_name), row->reason));
}

static void record_missing_headers(const WlTask *task)
{
    const WlManifestEntry *entry = wl_task_entry(task, 0);
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints))
        if (row->kind == WL_INPUT_MISSING)
            omit(task->context->results->missing_headers, &entry->tables,
                 (WlPlace){row->path, row->value, 1},
                 g_strdup(wl_manifest_string(entry, row->target)));
}

static void record_inactive_launches(const WlTask *task)
{
    const WlManifestEntry *entry = wl_task_entry(task, 0);
    WL_FOR_EACH(const WlInactiveRow, row, entry->inactive, wl_span_all(entry->inactive)) {
        if (row->kind != WL_INACTIVE_LAUNCH)
            continue;
        WlOmission *launch = omit(task->result->inactive, &entry->tables, row->place,
                                  g_strdup(wl_manifest_string(entry, row->reason)));
        launch->kind = row->has_obstacle ? WL_COVERAGE_OPTION : WL_COVERAGE_INACTIVE;
    }
}

static void record_unlogged_kernels(const WlTask *task)
{
    const WlPtxasLog *log = task->context->request.ptxas_log;
    const WlFacts *facts = task->facts;
    WL_FOR_EACH(const WlKernel, kernel, facts->kernels, wl_span_all(facts->kernels)) {
        char *reason = log ? wl_ptxas_log_explain(log, facts, kernel, task->view.targets) : NULL;
        if (reason)
            omit(task->context->results->unlogged_kernels, &facts->tables, kernel->place, reason);
    }
}

static void record_others(const WlTask *task)
{
    WlRunContext *context = task->context;
    for (guint i = 0; i < task->plan->others->len; i++) {
        const WlTranslated *other = wl_task_translation(task, task->plan->others->pdata[i]);
        g_ptr_array_add(task->result->others, (gpointer)other->unit);
        if (!other->failure && wl_manifest_entry_head(other->entry)->traits.is_left_damaged)
            wl_omissions_add(context->results->cut_short, other->unit->path, 1, 1,
                             g_strdup("its calls of launchers may have been missed, since too much "
                                      "of it rests on missing headers; pass -I"));
        if (!other->failure)
            wl_request_log(&context->request, task->view.path, "linked with %s", other->unit->path);
        else if (!task->base)
            g_ptr_array_add(
                context->results->notes,
                g_strdup_printf("%s (so other files are checked without its kernels and calls)",
                                other->failure));
    }
}

/* The headers and the log of a build that nobody asked for are not missed. */
void wl_task_deliver(WlTask *task)
{
    record_others(task);
    record_unfollowed(task);
    record_inactive_launches(task);
    if (!task->base) {
        record_missing_headers(task);
        record_unlogged_kernels(task);
    }
    task->result->facts = g_steal_pointer(&task->facts);
}
