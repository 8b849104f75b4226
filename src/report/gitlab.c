/* Findings as a GitLab Code Quality report. */
#include "report/escape.h"
#include "report/formats.h"

void wl_print_gitlab(GString *out, const WlResults *results, const WlOutput *output)
{
    static const char *const severities[] = {
        [WL_LEVEL_ADVICE] = "info",
        [WL_LEVEL_WARNING] = "major",
        [WL_LEVEL_ERROR] = "critical",
    };
    g_autoptr(GHashTable) fingerprints = wl_fingerprints(results, results->sources, output->root);
    json_t *issues = json_array();
    for (guint i = 0; i < results->findings->len; i++) {
        const WlFinding *finding = results->findings->pdata[i];
        json_t *location =
            json_pack("{so s{si}}", "path", wl_json_path(finding->where.file, output->root),
                      "lines", "begin", MAX(finding->where.line, 1));
        json_array_append_new(
            issues, json_pack("{so ss ss ss so}", "description", wl_json_text(finding->message),
                              "check_name", finding->rule, "fingerprint",
                              g_hash_table_lookup(fingerprints, finding), "severity",
                              severities[finding->level], "location", location));
    }
    wl_append_json(out, issues);
}
