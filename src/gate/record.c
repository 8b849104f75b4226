#include "gate/record.h"

#include "gate/quotes.h"

static void free_call(gpointer data)
{
    WlRecordedCall *call = data;
    g_free(call->code);
    g_free(call->message);
    g_free(call);
}

WlRecord *wl_record_new(const char *rule, const char *file, const char *function, const char *code)
{
    WlRecord *record = g_new(WlRecord, 1);
    *record = (WlRecord){
        .rule = g_strdup(rule),
        .file = g_utf8_make_valid(file, -1),
        .function = g_utf8_make_valid(function ? function : "", -1),
        .code = g_strdup(code),
        .level = WL_LEVEL_ERROR,
        .calls = g_ptr_array_new_with_free_func(free_call),
        .count = 1,
    };
    return record;
}

void wl_record_free(WlRecord *record)
{
    g_free(record->rule);
    g_free(record->file);
    g_free(record->function);
    g_free(record->code);
    g_free(record->message);
    g_ptr_array_unref(record->calls);
    g_clear_pointer(&record->targets, g_ptr_array_unref);
    g_free(record);
}

void wl_record_add_call(WlRecord *record, const char *code, const char *message)
{
    WlRecordedCall *call = g_new(WlRecordedCall, 1);
    *call = (WlRecordedCall){g_strdup(code), g_strdup(message)};
    g_ptr_array_add(record->calls, call);
}

static WlRecord *record_of(const WlFinding *finding, WlSources *sources)
{
    g_autofree char *code = wl_quote_finding(sources, finding);
    WlRecord *record = wl_record_new(finding->rule, finding->where.file, finding->function, code);
    record->level = finding->level;
    record->bytes = finding->bytes;
    record->message = g_strdup(finding->message);
    record->is_covered = TRUE;
    if (finding->passes_elsewhere)
        record->targets = g_ptr_array_ref(finding->targets);
    for (guint i = 0; i < finding->notes->len; i++)
        record->faults += ((const WlNote *)finding->notes->pdata[i])->fault;
    for (guint i = 0; i < finding->by_caller->len; i++) {
        const WlFinding *wording = finding->by_caller->pdata[i];
        const WlLocation *at = &wording->caller;
        g_autofree char *call = wl_quote(sources, at->file, at->line, at->column);
        wl_record_add_call(record, call, wording->message);
    }
    return record;
}

GPtrArray *wl_records_of(const WlResults *results)
{
    GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)wl_record_free);
    for (guint i = 0; i < results->findings->len; i++)
        g_ptr_array_add(records, record_of(results->findings->pdata[i], results->sources));
    return records;
}
