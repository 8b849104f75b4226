/* `// warplint: range[name = lowest..highest]`. A range waits until its variable is declared. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

typedef struct {
    Directive *comment;
    char *path;
    gint64 lowest, highest;
} Range;

static void free_range(gpointer data)
{
    Range *range = data;
    g_free(range->path);
    g_free(range);
}

static void report(Lowering *lowering, Directive *comment)
{
    if (comment->reported || lowering->frame->flags & WL_FUNCTION_PATTERN)
        return;
    comment->reported = TRUE;
    add_gap(lowering, comment->place, "this declared range cannot be applied",
            "write range[name = lowest..highest], with an integer variable that is in scope");
}

void add_ranges(Lowering *lowering, Directive *comment)
{
    Frame *frame = lowering->frame;
    static const char syntax[] = "(?:range\\[|,)\\s*(\\w+(?:(?:\\.|->)\\w+)*)\\s*=\\s*"
                                 "(-?[\\w']+)\\s*\\.\\.\\s*(-?[\\w']+)\\s*(?=[],])";
    g_autoptr(WlRegexSearch) match = wl_regex_first(syntax, comment->text);
    if (!match)
        report(lowering, comment);
    for (gboolean found = match != NULL; found; found = wl_regex_next(match)) {
        g_autofree char *lowest = wl_regex_text(match, 2), *highest = wl_regex_text(match, 3);
        Range range = {.comment = comment};
        if (!written_integer(lowering, lowest, &range.lowest) ||
            !written_integer(lowering, highest, &range.highest) || range.lowest > range.highest) {
            report(lowering, comment);
            continue;
        }
        range.path = wl_regex_text(match, 1);
        if (!frame->ranges)
            frame->ranges = g_ptr_array_new_with_free_func(free_range);
        g_ptr_array_add(frame->ranges, g_memdup2(&range, sizeof range));
    }
}

static gboolean push_range(Lowering *lowering, const Range *range)
{
    Value input;
    if (!find_path(lowering, range->path, &input) || input.form != FORM_ADDRESS ||
        type_kind(lowering, input.type) != WL_TYPE_INTEGER)
        return FALSE;
    const guint first = children_begin(lowering);
    children_push(lowering, input.node);
    children_push(lowering,
                  emit_leaf(lowering, WL_NODE_INTEGER, lowering->long_type, range->lowest));
    children_push(lowering,
                  emit_leaf(lowering, WL_NODE_INTEGER, lowering->long_type, range->highest));
    const WlNodeId node = emit(lowering, WL_NODE_RANGE, input.type, first);
    node_row(lowering, node)->place = range->comment->place;
    children_push(lowering, node_set_value(lowering, node, input.type));
    return TRUE;
}

void push_ranges(Lowering *lowering)
{
    GPtrArray *ranges = lowering->frame->ranges;
    for (guint i = 0; ranges && i < ranges->len;) {
        if (push_range(lowering, g_ptr_array_index(ranges, i)))
            g_ptr_array_remove_index(ranges, i);
        else
            i++;
    }
}

void finish_ranges(Lowering *lowering)
{
    g_autoptr(GPtrArray) ranges = g_steal_pointer(&lowering->frame->ranges);
    for (guint i = 0; ranges && i < ranges->len; i++)
        report(lowering, ((Range *)g_ptr_array_index(ranges, i))->comment);
}
