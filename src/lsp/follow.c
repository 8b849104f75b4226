/* Moving a view's places along with an edit, which is taken to be all that lies between the two
 * texts' common start and common end. */
#include "lsp/view.h"

typedef struct {
    json_int_t line, character;
} Point;

typedef struct {
    Point start, old_end, new_end;
    const char *uri;
} Edit;

static Point point_at(GBytes *text, gsize offset)
{
    g_autofree char *before = offset ? g_strndup(g_bytes_get_data(text, NULL), offset) : NULL;
    g_autoptr(WlLines) lines = wl_lines_new(text);
    const WlPosition position = wl_position_after((WlPosition){1, 1}, before ? before : "");
    return (Point){position.line - 1, wl_lines_utf16_column(lines, position) - 1};
}

static Edit edit_between(GBytes *before, GBytes *after, const char *uri)
{
    gsize old_end, new_end, start = 0;
    const char *old = g_bytes_get_data(before, &old_end), *new = g_bytes_get_data(after, &new_end);
    while (start < old_end && start < new_end && old[start] == new[start])
        start++;
    /* A new line often begins like the one that it pushes down, which must move all the same. */
    while (start > 0 && old[start - 1] != '\n')
        start--;
    while (old_end > start && new_end > start && old[old_end - 1] == new[new_end - 1]) {
        old_end--;
        new_end--;
    }
    return (Edit){point_at(before, start), point_at(before, old_end), point_at(after, new_end),
                  uri};
}

static void move_position(json_t *position, const Edit *edit)
{
    json_t *line = json_object_get(position, "line");
    json_t *character = json_object_get(position, "character");
    Point point = {json_integer_value(line), json_integer_value(character)};
    if (point.line == edit->old_end.line && point.character >= edit->old_end.character)
        point = (Point){edit->new_end.line,
                        point.character + edit->new_end.character - edit->old_end.character};
    else if (point.line > edit->old_end.line)
        point.line += edit->new_end.line - edit->old_end.line;
    else if (point.line >= edit->start.line)
        point.line = MIN(point.line, edit->new_end.line);
    json_integer_set(line, point.line);
    json_integer_set(character, point.character);
}

static void move_range(const json_t *holder, const Edit *edit)
{
    move_position(wl_json_at(holder, "range", "start", NULL), edit);
    move_position(wl_json_at(holder, "range", "end", NULL), edit);
}

static void move_item(const json_t *item, gboolean in_edited_file, const Edit *edit)
{
    if (in_edited_file)
        move_range(item, edit);
    const json_t *related = json_object_get(item, "relatedInformation");
    for (size_t i = 0; i < json_array_size(related); i++) {
        const json_t *location = json_object_get(json_array_get(related, i), "location");
        if (strcmp(json_string_value(json_object_get(location, "uri")), edit->uri) == 0)
            move_range(location, edit);
    }
}

void wl_view_follow_edit(json_t *view, const char *file, const char *uri, GBytes *before,
                         GBytes *after)
{
    if (json_object_size(view) == 0 || g_bytes_equal(before, after))
        return;
    const Edit edit = edit_between(before, after, uri);
    const char *path, *name;
    json_t *lists, *list;
    json_object_foreach(view, path, lists) {
        json_object_del(lists, WL_VIEW_ACTIONS);
        json_object_foreach(lists, name, list) {
            for (size_t i = 0; i < json_array_size(list); i++)
                move_item(json_array_get(list, i), strcmp(path, file) == 0, &edit);
        }
    }
}
