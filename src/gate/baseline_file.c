#include "gate/baseline_file.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"

#define VERSION 1
#define MAX_BYTES (256 << 20)

static char *real_path(const char *path)
{
    g_autoptr(WlDisk) disk = wl_disk_new(NULL);
    return g_strdup(wl_disk_real(disk, NULL, path));
}

/* Where the paths of the entries start. */
static char *folder_of(const char *path)
{
    g_autofree char *real = real_path(path);
    return g_path_get_dirname(real);
}

/* NULL if it is malformed. */
static WlRecord *read_entry(json_t *entry, const char *folder, json_error_t *problem)
{
    const char *file, *rule, *function, *code, *level = "";
    json_int_t count, bytes = 0;
    int faults = 0;
    json_t *callers = NULL;
    if (json_unpack_ex(entry, problem, 0, "{s:s, s:s, s:s, s:s, s:I, s?s, s?I, s?i, s?o}", "file",
                       &file, "rule", &rule, "function", &function, "code", &code, "count", &count,
                       "level", &level, "bytes", &bytes, "faults", &faults, "callers",
                       &callers) != 0)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(file, folder);
    WlRecord *record = wl_record_new(rule, path, function, code);
    record->count = CLAMP(count, 0, G_MAXINT);
    record->bytes = MAX(bytes, 0);
    record->faults = MAX(faults, 0);
    for (WlLevel lower = 0; lower < WL_LEVEL_ERROR; lower++)
        if (g_str_equal(level, wl_level_name(lower)))
            record->level = lower;
    for (size_t i = 0; i < json_array_size(callers); i++) {
        const char *call = json_string_value(json_array_get(callers, i));
        wl_record_add_call(record, call ? call : "", NULL);
    }
    return record;
}

static GPtrArray *read_entries(json_t *entries, const char *path, GError **error)
{
    g_autofree char *folder = folder_of(path);
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)wl_record_free);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_error_t problem = {0};
        WlRecord *record = read_entry(json_array_get(entries, i), folder, &problem);
        if (!record) {
            g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: bad baseline entry: %s", path,
                        problem.text);
            return NULL;
        }
        g_ptr_array_add(records, record);
    }
    return g_steal_pointer(&records);
}

GPtrArray *wl_baseline_read(const char *path, GError **error)
{
    gsize size;
    g_autofree char *text = wl_file_read_text(path, MAX_BYTES, &size, error);
    if (!text)
        return NULL;
    json_error_t problem = {0};
    g_autoptr(json_t) document = json_loadb(text, size, 0, &problem);
    const json_int_t version = json_integer_value(json_object_get(document, "version"));
    json_t *entries = json_object_get(document, "baseline");
    if (!document)
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s:%d: not a baseline: %s", path,
                    problem.line, problem.text);
    else if (version > VERSION)
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "%s: version %lld needs a newer warplint; this one reads version %d", path,
                    version, VERSION);
    else if (version < 1 || !json_is_array(entries))
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "%s: not a baseline; make one with --write-baseline", path);
    else
        return read_entries(entries, path, error);
    return NULL;
}

static int compare_records(gconstpointer first, gconstpointer second)
{
    const WlRecord *a = *(WlRecord *const *)first, *b = *(WlRecord *const *)second;
    const int orders[] = {strcmp(a->file, b->file), strcmp(a->function, b->function),
                          strcmp(a->rule, b->rule), strcmp(a->code, b->code)};
    for (gsize i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* Without its count. The optional keys are left out where they would say nothing. */
static json_t *entry_of(const WlRecord *record, const char *folder)
{
    json_t *entry =
        json_pack("{s:o, s:s, s:s, s:s}", "file", wl_json_path(record->file, folder), "function",
                  record->function, "rule", record->rule, "code", record->code);
    const int rule = wl_rule_find(record->rule);
    if (rule >= 0 && record->level < wl_rule_at(rule)->level)
        json_object_set_new(entry, "level", json_string(wl_level_name(record->level)));
    if (record->bytes)
        json_object_set_new(entry, "bytes", json_integer(record->bytes));
    if (record->faults)
        json_object_set_new(entry, "faults", json_integer(record->faults));
    g_autoptr(json_t) callers = json_array();
    for (guint i = 0; i < record->calls->len; i++)
        json_array_append_new(callers,
                              json_string(((const WlRecordedCall *)record->calls->pdata[i])->code));
    if (record->calls->len)
        json_object_set(entry, "callers", callers);
    return entry;
}

/* Takes `entry`. One that repeats the last only raises its count. */
static void append_entry(json_t *entries, json_t *entry, guint count)
{
    json_t *last = json_array_get(entries, json_array_size(entries) - 1);
    json_t *last_count = json_object_get(last, "count");
    json_object_set(entry, "count", last_count);
    if (json_equal(entry, last)) {
        json_integer_set(last_count, json_integer_value(last_count) + count);
        json_decref(entry);
        return;
    }
    json_object_set_new(entry, "count", json_integer(count));
    json_array_append_new(entries, entry);
}

gboolean wl_baseline_save(const char *path, GPtrArray *records, GError **error)
{
    g_autofree char *real = real_path(path), *folder = folder_of(path);
    g_ptr_array_sort(records, compare_records);
    json_t *entries = json_array();
    for (guint i = 0; i < records->len; i++) {
        const WlRecord *record = records->pdata[i];
        if (record->count)
            append_entry(entries, entry_of(record, folder), record->count);
    }
    g_autoptr(json_t) document = json_pack("{s:i, s:o}", "version", VERSION, "baseline", entries);
    g_autofree char *json = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    if (g_file_set_contents(real, text, -1, error))
        return TRUE;
    g_prefix_error(error, "%s was not written: ", path);
    return FALSE;
}
