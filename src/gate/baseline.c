#include "gate/baseline.h"

#include "base/error.h"
#include "base/paths.h"
#include "gate/baseline_file.h"
#include "gate/match.h"

#include <sys/stat.h>

/* A header may have more findings in units that the run left out. */
static void mark_covered(GPtrArray *records, const WlResults *results)
{
    g_autoptr(GHashTable) units = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        if (result->facts)
            g_hash_table_add(units, result->unit->path);
    }
    for (guint i = 0; i < records->len; i++) {
        WlRecord *record = records->pdata[i];
        const int rule = wl_rule_find(record->rule);
        record->is_covered = !(rule >= 0 && (results->rules_off >> rule & 1)) &&
                             (g_hash_table_contains(units, record->file) ||
                              (results->tree && wl_path_below(results->tree, record->file)));
    }
}

static GPtrArray *read_and_match(const char *path, const WlResults *results, GHashTable *known,
                                 GError **error)
{
    GPtrArray *records = wl_baseline_read(path, error);
    if (records) {
        mark_covered(records, results);
        wl_match_findings(results, records, "the baseline", known);
    }
    return records;
}

static void note_dead_entries(const char *path, const GPtrArray *records, WlResults *results)
{
    const WlRecord *first = NULL;
    guint dead = 0;
    for (guint i = 0; i < records->len; i++) {
        const WlRecord *record = records->pdata[i];
        if (record->count && record->is_covered && dead++ == 0)
            first = record;
    }
    if (!first)
        return;
    g_autofree char *file = wl_display_path(first->file);
    g_ptr_array_add(results->notes,
                    g_strdup_printf("%s: %u %s no longer found (%s%s in %s); drop %s with "
                                    "--write-baseline %s",
                                    path, dead, dead > 1 ? "entries are" : "entry is",
                                    dead > 1 ? "the first: " : "", first->rule, file,
                                    dead > 1 ? "them" : "it", path));
}

/* Such an entry hides more than one finding: any fault that this code has or gains. With `accepted`
 * NULL, all findings are. */
static void note_unchecked_code(const char *path, WlResults *results, GHashTable *accepted)
{
    const WlFinding *first = NULL;
    guint count = 0;
    for (guint i = 0; i < results->findings->len; i++) {
        const WlFinding *finding = results->findings->pdata[i];
        if (g_str_equal(finding->rule, "not-analysed") &&
            (!accepted || g_hash_table_contains(accepted, finding)) && count++ == 0)
            first = finding;
    }
    if (!first)
        return;
    g_autofree char *file = wl_display_path(first->where.file);
    g_ptr_array_add(results->notes,
                    g_strdup_printf("%s accepts not-analysed in %u place%s (%s%s:%u), so faults "
                                    "there go unseen; --no-baseline shows why, and the cure",
                                    path, count, count > 1 ? "s" : "",
                                    count > 1 ? "the first: " : "", file, first->where.line));
}

gboolean wl_baseline_match(const char *path, WlResults *results, GHashTable *known, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "%s: no such baseline; make it with --write-baseline", path);
        return FALSE;
    }
    g_autoptr(GPtrArray) records = read_and_match(path, results, known, error);
    if (!records)
        return FALSE;
    note_dead_entries(path, records, results);
    note_unchecked_code(path, results, known);
    return TRUE;
}

/* An empty file, as mktemp makes, holds nothing to lose. */
static gboolean has_contents(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_size > 0 || !S_ISREG(status.st_mode));
}

/* The entries that the run could not have found again. */
static GPtrArray *entries_to_keep(const char *path, const WlResults *results, GError **error)
{
    if (!has_contents(path))
        return g_ptr_array_new_with_free_func((GDestroyNotify)wl_record_free);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    GPtrArray *records = read_and_match(path, results, known, error);
    for (guint i = 0; records && i < records->len; i++) {
        WlRecord *record = records->pdata[i];
        if (record->is_covered)
            record->count = 0;
    }
    return records;
}

gboolean wl_baseline_write(const char *path, WlResults *results, GError **error)
{
    g_autoptr(GPtrArray) records = entries_to_keep(path, results, error);
    if (!records) {
        g_prefix_error(error, "nothing was written, as it would replace ");
        return FALSE;
    }
    g_ptr_array_extend_and_steal(records, wl_records_of(results));
    if (!wl_baseline_save(path, records, error))
        return FALSE;
    note_unchecked_code(path, results, NULL);
    return TRUE;
}
