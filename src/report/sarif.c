/* Findings as SARIF 2.1.0, in the form that GitHub's code scanning accepts. */
#include "base/paths.h"
#include "report/escape.h"
#include "report/formats.h"
#include "rules/core/checks.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

/* GitHub refuses a run with more. */
enum {
    MOST_RESULTS = 25000
};

typedef struct {
    const char *root;
    WlSources *sources;
    GHashTable *fingerprints;
} Sarif;

/* In a message, braces hold arguments and `[text](target)` is a link. */
static void append_message(GString *message, const char *text)
{
    g_autofree char *printable = wl_printable(text);
    for (const char *next = printable; *next; next++) {
        g_string_append_c(message, *next);
        if (*next == '{' || *next == '}')
            g_string_append_c(message, *next);
        else if (g_str_has_prefix(next, "](") || g_str_has_prefix(next, "://"))
            g_string_append_c(message, ' ');
    }
}

static json_t *message_json(const char *text)
{
    g_autoptr(GString) message = g_string_new(NULL);
    append_message(message, text);
    return json_pack("{ss}", "text", message->str);
}

static json_t *artifact_json(const Sarif *sarif, const char *file)
{
    g_autofree char *path = wl_relative_path(file, sarif->root);
    g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
    return json_pack("{ss+}", "uri", *path == '/' ? "file://" : "", uri);
}

static json_t *region_json(const WlLines *lines, WlPosition start, WlPosition end)
{
    return json_pack("{si si si si}", "startLine", MAX(start.line, 1), "startColumn",
                     wl_lines_utf16_column(lines, start), "endLine", MAX(end.line, 1), "endColumn",
                     wl_lines_utf16_column(lines, end));
}

static json_t *location_json(const Sarif *sarif, const WlLocation *where)
{
    const WlLines *lines = wl_lines_of(sarif->sources, where->file);
    const WlPosition start = wl_position_of(where);
    const WlPosition end = {start.line, wl_lines_name_end(lines, start)};
    return json_pack("{s{so so}}", "physicalLocation", "artifactLocation",
                     artifact_json(sarif, where->file), "region", region_json(lines, start, end));
}

static json_t *fix_json(const Sarif *sarif, const WlFinding *finding)
{
    json_t *changes = json_array();
    g_autoptr(GHashTable) replacements_by_file = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < finding->edits->len; i++) {
        const WlEdit *edit = finding->edits->pdata[i];
        json_t *replacements = g_hash_table_lookup(replacements_by_file, edit->where.file);
        if (!replacements) {
            replacements = json_array();
            g_hash_table_insert(replacements_by_file, edit->where.file, replacements);
            json_array_append_new(changes, json_pack("{so so}", "artifactLocation",
                                                     artifact_json(sarif, edit->where.file),
                                                     "replacements", replacements));
        }
        const WlPosition start = wl_position_of(&edit->where);
        json_t *region = region_json(wl_lines_of(sarif->sources, edit->where.file), start,
                                     wl_position_after(start, edit->old_text));
        json_array_append_new(replacements,
                              json_pack("{so s{so}}", "deletedRegion", region, "insertedContent",
                                        "text", wl_json_text(edit->new_text)));
    }
    return json_pack("[{so}]", "artifactChanges", changes);
}

static json_t *result_json(const Sarif *sarif, const WlFinding *finding)
{
    g_autoptr(GString) message = g_string_new(NULL);
    append_message(message, finding->message);
    json_t *related = json_array();
    for (guint id = 1; id <= finding->notes->len; id++) {
        const WlNote *note = finding->notes->pdata[id - 1];
        json_t *location = location_json(sarif, &note->where);
        json_object_set_new(location, "id", json_integer(id));
        json_object_set_new(location, "message", message_json(note->message));
        json_array_append_new(related, location);
        /* GitHub shows a related location only where the message links to it. */
        g_string_append_printf(message, "\n[Line %u](%u): ", note->where.line, id);
        append_message(message, note->message);
    }
    json_t *result =
        json_pack("{ss si ss s{ss} s[o] so s{ss}}", "ruleId", finding->rule, "ruleIndex",
                  wl_rule_find(finding->rule), "level", wl_level_word(finding->level), "message",
                  "text", message->str, "locations", location_json(sarif, &finding->where),
                  "relatedLocations", related, "partialFingerprints", "warplint/v1",
                  g_hash_table_lookup(sarif->fingerprints, finding));
    if (finding->edits->len)
        json_object_set_new(result, "fixes", fix_json(sarif, finding));
    return result;
}

static json_t *rules_json(void)
{
    json_t *rules = json_array();
    for (guint i = 0; i < wl_rule_count(); i++) {
        const WlRuleInfo *rule = wl_rule_at(i);
        json_array_append_new(
            rules, json_pack("{ss s{ss} s{ss} s{ss ss} s{ss}}", "id", rule->id, "shortDescription",
                             "text", rule->summary, "fullDescription", "text", rule->summary,
                             "help", "text", rule->page, "markdown", rule->page,
                             "defaultConfiguration", "level", wl_level_word(rule->level)));
    }
    return rules;
}

static json_t *notification_json(const char *level, const char *text)
{
    return json_pack("{ss so}", "level", level, "message", message_json(text));
}

static json_t *invocation_json(const WlResults *results)
{
    json_t *notifications = json_array();
    for (guint i = 0; i < results->failures->len; i++)
        json_array_append_new(notifications,
                              notification_json("error", results->failures->pdata[i]));
    if (results->findings->len > MOST_RESULTS) {
        g_autofree char *text = g_strdup_printf("only the %d gravest of %u findings are listed",
                                                MOST_RESULTS, results->findings->len);
        json_array_append_new(notifications, notification_json("warning", text));
    }
    return json_pack("{sb so}", "executionSuccessful", results->failures->len == 0,
                     "toolExecutionNotifications", notifications);
}

void wl_print_sarif(GString *out, const WlResults *results, const WlOutput *output)
{
    g_autoptr(GHashTable) fingerprints = wl_fingerprints(results, results->sources, output->root);
    g_autoptr(GPtrArray) findings = wl_findings_worst_first(results);
    const Sarif sarif = {output->root, results->sources, fingerprints};
    json_t *listed = json_array();
    for (guint i = 0; i < MIN(findings->len, MOST_RESULTS); i++)
        json_array_append_new(listed, result_json(&sarif, findings->pdata[i]));

    json_t *driver = json_pack("{ss ss so}", "name", "warplint", "semanticVersion", WL_VERSION,
                               "rules", rules_json());
    json_t *run =
        json_pack("{s{so} s[o] ss so}", "tool", "driver", driver, "invocations",
                  invocation_json(results), "columnKind", "utf16CodeUnits", "results", listed);
    wl_append_json(out,
                   json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
