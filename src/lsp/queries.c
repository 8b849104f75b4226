#include "lsp/queries.h"

static json_t *items_in(const WlWorkspace *workspace, const char *file, const char *list,
                        const json_t *range)
{
    g_autoptr(json_t) all = wl_workspace_gather(workspace, file, list);
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(all); i++) {
        if (!range || wl_ranges_meet(json_object_get(json_array_get(all, i), "range"), range))
            json_array_append(found, json_array_get(all, i));
    }
    return found;
}

/* The only markup of a hover is emphasis and code, as the user's own text is escaped. */
static void drop_markup(json_t *contents)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = json_string_value(json_object_get(contents, "value")); *at; at++) {
        const gboolean is_escape = *at == '\\' && at[1];
        at += is_escape;
        if (is_escape || !strchr("*`", *at))
            g_string_append_c(text, *at);
    }
    g_string_replace(text, "&#8203;", "", 0);
    json_object_set_new(contents, "value", json_string(text->str));
    json_object_set_new(contents, "kind", json_string("plaintext"));
}

json_t *wl_query_hover(const WlWorkspace *workspace, const char *file, const json_t *parameters)
{
    json_t *position = json_object_get(parameters, "position");
    g_autoptr(json_t) range = json_pack("{sO? sO?}", "start", position, "end", position);
    g_autoptr(json_t) hovers = items_in(workspace, file, WL_VIEW_HOVERS, range);
    /* A launch's range runs to the end of its line, so the last one that starts before is meant. */
    json_t *hover = json_array_get(hovers, json_array_size(hovers) - 1);
    if (hover && !workspace->shows_markdown)
        drop_markup(json_object_get(hover, "contents"));
    return json_incref(hover);
}

json_t *wl_query_inlay_hints(const WlWorkspace *workspace, const char *file,
                             const json_t *parameters)
{
    json_t *hints = items_in(workspace, file, WL_VIEW_HINTS, json_object_get(parameters, "range"));
    for (size_t i = 0; i < json_array_size(hints); i++) {
        json_t *hint = json_array_get(hints, i);
        json_object_set(hint, "position", wl_json_at(hint, "range", "end", NULL));
        json_object_del(hint, "range");
    }
    return hints;
}

static gboolean wants_quick_fixes(const json_t *parameters)
{
    const json_t *kinds = wl_json_at(parameters, "context", "only", NULL);
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        if (g_strcmp0(json_string_value(json_array_get(kinds, i)), "quickfix") == 0)
            return TRUE;
    }
    return json_array_size(kinds) == 0;
}

json_t *wl_query_code_actions(const WlWorkspace *workspace, const char *file,
                              const json_t *parameters)
{
    /* The cursor may be anywhere on the finding's line. */
    g_autoptr(json_t) lines = json_pack(
        "{s{sO? si} s{sO? si}}", "start", "line",
        wl_json_at(parameters, "range", "start", "line", NULL), "character", 0, "end", "line",
        wl_json_at(parameters, "range", "end", "line", NULL), "character", G_MAXINT);
    if (!wants_quick_fixes(parameters))
        return json_array();
    json_t *actions = items_in(workspace, file, WL_VIEW_ACTIONS, lines);
    for (size_t i = 0; i < json_array_size(actions); i++)
        json_object_del(json_array_get(actions, i), "range");
    return actions;
}
