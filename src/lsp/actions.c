/* Code actions: a finding's own fix, and comments that suppress it. */
#include "lsp/view.h"

#define IGNORE "// warplint: ignore["

/* `changes` is a WorkspaceEdit's. */
static void add_edit(const WlViewBuilder *builder, json_t *changes, const WlEdit *edit)
{
    g_autoptr(json_t) uri = wl_view_uri(builder->uris, edit->where.file);
    const char *key = json_string_value(uri);
    if (!json_object_get(changes, key))
        json_object_set_new(changes, key, json_array());
    const WlPosition start = {edit->where.line, edit->where.column};
    json_t *range =
        wl_view_range(builder, edit->where.file, start, wl_position_after(start, edit->old_text));
    json_array_append_new(
        json_object_get(changes, key),
        json_pack("{so so}", "range", range, "newText", wl_json_text(edit->new_text)));
}

/* Takes `title` and `changes`. */
static void add_action(const WlViewBuilder *builder, const WlFinding *finding, json_t *diagnostic,
                       json_t *title, json_t *changes, gboolean preferred)
{
    wl_view_add(builder->view, finding->where.file, WL_VIEW_ACTIONS,
                json_pack("{sO so ss s[O] sb s{so}}", "range", json_object_get(diagnostic, "range"),
                          "title", title, "kind", "quickfix", "diagnostics", diagnostic,
                          "isPreferred", preferred, "edit", "changes", changes));
}

static void add_fix(const WlViewBuilder *builder, const WlFinding *finding, json_t *diagnostic)
{
    json_t *changes = json_object();
    for (guint i = 0; i < finding->edits->len; i++)
        add_edit(builder, changes, finding->edits->pdata[i]);
    const WlNote *cure =
        finding->notes->len ? finding->notes->pdata[finding->notes->len - 1] : NULL;
    g_autofree char *text = wl_printable(cure ? cure->message : finding->rule);
    add_action(builder, finding, diagnostic,
               json_sprintf("%s: %s", finding->edits_are_safe ? "Fix" : "Suggestion", text),
               changes, finding->edits_are_safe);
}

static json_t *insertion(const WlViewBuilder *builder, const char *file, WlPosition position,
                         const char *text)
{
    json_t *changes = json_object();
    char nothing[] = "";
    const WlEdit edit = {{(char *)file, position.line, position.column}, nothing, (char *)text};
    add_edit(builder, changes, &edit);
    return changes;
}

/* NULL inside a macro's definition, which a line comment would cut short. */
static json_t *line_suppression(const WlViewBuilder *builder, const WlFinding *finding)
{
    const WlLocation *where = &finding->where;
    const WlLines *lines = wl_lines_of(builder->sources, where->file);
    g_autofree char *previous = wl_lines_text(lines, where->line - 1);
    if (g_str_has_suffix(previous, "\\"))
        return NULL;
    const gsize indent = strspn(previous, " \t");
    if (g_str_has_prefix(previous + indent, IGNORE)) {
        g_autofree char *id = g_strconcat(finding->rule, ",", NULL);
        return insertion(builder, where->file,
                         (WlPosition){where->line - 1, indent + strlen(IGNORE) + 1}, id);
    }
    g_autofree char *line = wl_lines_text(lines, where->line);
    g_autofree char *comment = g_strdup_printf("%.*s" IGNORE "%s]%s", (int)strspn(line, " \t"),
                                               line, finding->rule, wl_lines_ending(lines));
    return insertion(builder, where->file, (WlPosition){where->line, 1}, comment);
}

void wl_view_add_actions(const WlViewBuilder *builder, const WlFinding *finding, json_t *diagnostic)
{
    if (finding->edits->len)
        add_fix(builder, finding, diagnostic);
    if (strcmp(finding->rule, "unused-suppression") == 0)
        return;
    json_t *here = line_suppression(builder, finding);
    if (here)
        add_action(builder, finding, diagnostic, json_sprintf("Suppress %s here", finding->rule),
                   here, FALSE);
    const char *file = finding->where.file;
    g_autofree char *comment =
        g_strdup_printf("// warplint: ignore-file[%s]%s", finding->rule,
                        wl_lines_ending(wl_lines_of(builder->sources, file)));
    add_action(builder, finding, diagnostic,
               json_sprintf("Suppress %s in this file", finding->rule),
               insertion(builder, file, (WlPosition){1, 1}, comment), FALSE);
}
