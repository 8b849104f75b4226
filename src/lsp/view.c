#include "lsp/view.h"

json_t *wl_view_list(const json_t *view, const char *file, const char *list)
{
    return wl_json_at(view, file, list, NULL);
}

void wl_view_add(json_t *view, const char *file, const char *list, json_t *item)
{
    /* A path need not be UTF-8. */
    if (!json_object_get(view, file))
        json_object_set_new_nocheck(view, file, json_object());
    if (!wl_view_list(view, file, list))
        json_object_set_new(json_object_get(view, file), list, json_array());
    json_array_append_new(wl_view_list(view, file, list), item);
}

static json_t *position_json(const WlLines *lines, WlPosition position)
{
    return json_pack("{si si}", "line", MAX(position.line, 1) - 1, "character",
                     wl_lines_utf16_column(lines, position) - 1);
}

json_t *wl_view_range(const WlViewBuilder *builder, const char *file, WlPosition start,
                      WlPosition end)
{
    const WlLines *lines = wl_lines_of(builder->sources, file);
    return json_pack("{so so}", "start", position_json(lines, start), "end",
                     position_json(lines, end));
}

json_t *wl_view_uri(GHashTable *uris, const char *file)
{
    const char *known = g_hash_table_lookup(uris, file);
    g_autofree char *made = known ? NULL : g_filename_to_uri(file, NULL, NULL);
    return json_string(known ? known : made ? made : "file:///");
}

static json_t *location_json(const WlViewBuilder *builder, const WlLocation *where)
{
    const WlPosition start = {where->line, where->column};
    const guint end = wl_lines_name_end(wl_lines_of(builder->sources, where->file), start);
    return json_pack("{so so}", "uri", wl_view_uri(builder->uris, where->file), "range",
                     wl_view_range(builder, where->file, start, (WlPosition){start.line, end}));
}

static json_t *diagnostic_json(const WlViewBuilder *builder, const WlLocation *where, WlLevel level,
                               const char *code, const char *message)
{
    static const int severities[] = {
        [WL_LEVEL_ERROR] = 1,
        [WL_LEVEL_WARNING] = 2,
        [WL_LEVEL_ADVICE] = 3,
    };
    g_autoptr(json_t) location = location_json(builder, where);
    return json_pack("{sO si ss ss so}", "range", json_object_get(location, "range"), "severity",
                     severities[level], "source", "warplint", "code", code, "message",
                     wl_json_text(message));
}

static void add_finding(const WlViewBuilder *builder, const WlFinding *finding)
{
    g_autoptr(GString) message = g_string_new(NULL);
    wl_append_printable(message, finding->message);
    json_t *related = json_array();
    for (guint i = 0; i < finding->notes->len; i++) {
        const WlNote *note = finding->notes->pdata[i];
        g_autofree char *text = wl_printable(note->message);
        json_array_append_new(related,
                              json_pack("{so ss}", "location", location_json(builder, &note->where),
                                        "message", text));
        /* Not every editor shows related information, and the cure should not be missed. */
        if (i == finding->notes->len - 1)
            g_string_append_printf(message, "\n%s", text);
    }
    json_t *diagnostic =
        diagnostic_json(builder, &finding->where, finding->level, finding->rule, message->str);
    json_object_set_new(diagnostic, "relatedInformation", related);
    wl_view_add(builder->view, finding->where.file, WL_VIEW_DIAGNOSTICS, diagnostic);
    wl_view_add_actions(builder, finding, diagnostic);
}

json_t *wl_view_new(const WlResults *results, const char *document, GHashTable *uris,
                    gboolean with_figures)
{
    const WlViewBuilder builder = {json_object(), results->sources, uris};
    for (guint i = 0; i < results->findings->len; i++)
        add_finding(&builder, results->findings->pdata[i]);
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        if (result->facts && with_figures && !result->options)
            wl_view_add_figures(&builder, result);
    }
    for (guint i = 0; i < results->failures->len; i++) {
        g_autofree char *cause = wl_printable(results->failures->pdata[i]);
        const WlLocation top = {(char *)document, 1, 1};
        wl_view_add(builder.view, document, WL_VIEW_DIAGNOSTICS,
                    diagnostic_json(&builder, &top, WL_LEVEL_WARNING, "not-checked", cause));
    }
    return builder.view;
}

static json_int_t part_of(const json_t *position, const char *part)
{
    return json_integer_value(json_object_get(position, part));
}

static gboolean is_before(const json_t *a, const json_t *b)
{
    const char *part = part_of(a, "line") != part_of(b, "line") ? "line" : "character";
    return part_of(a, part) < part_of(b, part);
}

gboolean wl_ranges_meet(const json_t *a, const json_t *b)
{
    return !is_before(json_object_get(a, "end"), json_object_get(b, "start")) &&
           !is_before(json_object_get(b, "end"), json_object_get(a, "start"));
}
