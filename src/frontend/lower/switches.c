/* Switches and labels. */
#include "frontend/lower/lowering.h"

/* Each label holds the next as its child; a loop keeps long runs of them off the stack. */
void push_labels(Lowering *lowering, CXCursor label)
{
    while (label.kind == CXCursor_CaseStmt || label.kind == CXCursor_DefaultStmt ||
           label.kind == CXCursor_LabelStmt) {
        g_autoptr(Cursors) children = cursor_children(label);
        const guint first = children_begin(lowering);
        for (guint i = 0; i + 1 < children->len; i++) {
            const CXCursor bound = cursor_at(children, i);
            WlNodeId value = lower_value(lowering, bound);
            if (node_row(lowering, value)->kind != WL_NODE_INTEGER) {
                const WlNodeId folded = fold_expression(lowering, bound, type_of(lowering, bound));
                value = folded ? folded : value;
            }
            children_push(lowering, value);
        }
        if (label.kind == CXCursor_LabelStmt) {
            push_named(lowering, WL_NODE_LABEL, label, label);
        } else {
            push_placed(lowering, label.kind == CXCursor_CaseStmt ? WL_NODE_CASE : WL_NODE_DEFAULT,
                        first, label);
            lowering->frame->case_labels++;
        }
        if (children->len == 0)
            return;
        label = cursor_last(children);
    }
    push_statement(lowering, label);
}

static guint count_labels(const Lowering *lowering, WlNodeId id)
{
    const WlNode *node = node_row(lowering, id);
    guint count = node->kind == WL_NODE_CASE || node->kind == WL_NODE_DEFAULT;
    for (guint i = 0; node->kind == WL_NODE_BLOCK && i < node->children.count; i++)
        count += count_labels(lowering, node_child(lowering, id, i));
    return count;
}

/* Opens the blocks that hold labels, so that all stand at the level of the switch. */
static void push_flattened(Lowering *lowering, WlNodeId id)
{
    const WlNode node = *node_row(lowering, id);
    if (node.kind != WL_NODE_BLOCK || count_labels(lowering, id) == 0) {
        children_push(lowering, id);
        return;
    }
    for (guint i = 0; i < node.children.count; i++)
        push_flattened(lowering, node_child(lowering, id, i));
}

/* An init statement that is an expression stays hidden, and may have changed what is tested. */
static WlNodeId distrust(Lowering *lowering, WlNodeId value)
{
    const WlNode node = *node_row(lowering, value);
    lowering->frame->flags |= WL_FUNCTION_DAMAGED;
    return emit_unary(lowering, WL_NODE_UNKNOWN, node.type,
                      node.kind == WL_NODE_LOAD ? node_child(lowering, value, 0) : value);
}

void push_switch(Lowering *lowering, CXCursor statement)
{
    Frame *frame = lowering->frame;
    g_autoptr(Cursors) children = cursor_children(statement);
    if (children->len < 2) {
        frame->flags |= WL_FUNCTION_DAMAGED;
        return;
    }
    const guint outer = children_begin(lowering);
    push_declaration(lowering, cursor_at(children, 0));
    WlNodeId value = lower_value(lowering, cursor_at(children, children->len - 2));
    const guint outer_labels = frame->case_labels;
    frame->case_labels = 0;
    const WlNodeId body = lower_statement(lowering, cursor_last(children));
    /* A label inside a loop or a branch, as in Duff's device, cannot be reached from here. */
    if (count_labels(lowering, body) != frame->case_labels)
        frame->flags |= WL_FUNCTION_DAMAGED;
    frame->case_labels = outer_labels;

    const Header header = statement_header(lowering, statement);
    if (header.semicolons > 0 && header.filled & 1) {
        const guint before = children_begin(lowering);
        push_hidden_declarations(lowering, statement, outer);
        if (children_begin(lowering) == before)
            value = distrust(lowering, value);
    }
    const guint first = children_begin(lowering);
    children_push(lowering, value);
    push_flattened(lowering, body);
    push_placed(lowering, WL_NODE_SWITCH, first, statement);
    if (first != outer)
        push_placed(lowering, WL_NODE_BLOCK, outer, statement);
}
