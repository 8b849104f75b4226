/* Findings as JSON, for scripts. */
#include "report/escape.h"
#include "report/formats.h"

static json_t *with_place(json_t *object, const WlLocation *where)
{
    json_object_update_new(object, json_pack("{so si si}", "file", wl_json_path(where->file, NULL),
                                             "line", where->line, "column", where->column));
    return object;
}

static json_t *finding_json(const WlFinding *finding)
{
    json_t *targets = wl_json_texts(finding->targets), *notes = json_array(), *edits = json_array();
    for (guint i = 0; i < finding->notes->len; i++) {
        const WlNote *note = finding->notes->pdata[i];
        json_t *object = with_place(json_object(), &note->where);
        json_object_set_new(object, "message", wl_json_text(note->message));
        if (note->fault)
            json_object_set_new(object, "fault", json_true());
        json_array_append_new(notes, object);
    }
    for (guint i = 0; i < finding->edits->len; i++) {
        const WlEdit *edit = finding->edits->pdata[i];
        json_t *object = with_place(json_object(), &edit->where);
        json_object_set_new(object, "old_text", wl_json_text(edit->old_text));
        json_object_set_new(object, "new_text", wl_json_text(edit->new_text));
        json_array_append_new(edits, object);
    }
    json_t *object =
        json_pack("{ss ss}", "rule", finding->rule, "level", wl_level_name(finding->level));
    json_object_update_new(with_place(object, &finding->where),
                           json_pack("{so so so so}", "message", wl_json_text(finding->message),
                                     "targets", targets, "notes", notes, "edits", edits));
    if (finding->edits->len)
        json_object_set_new(object, "edits_are_safe", json_boolean(finding->edits_are_safe));
    return object;
}

void wl_print_json(GString *out, const WlResults *results, const WlOutput *output G_GNUC_UNUSED)
{
    json_t *findings = json_array(), *failures = wl_json_texts(results->failures);
    for (guint i = 0; i < results->findings->len; i++)
        json_array_append_new(findings, finding_json(results->findings->pdata[i]));
    json_t *summary =
        json_pack("{si si si si}", "files", results->files, "kernels", results->kernels, "launches",
                  results->launches, "not_analysed", results->not_analysed);
    wl_append_json(out,
                   json_pack("{si so so so so}", "version", 1, "findings", findings, "failures",
                             failures, "summary", summary, "coverage", wl_coverage_json(results)));
}
