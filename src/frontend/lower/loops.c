/* Loops, and the pragmas that unroll them. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

typedef struct {
    WlNodeId condition, step, body;
    WlNodeFlags flags;
} Loop;

/* `while (int n = f())` declares its variable anew at each test. */
static WlNodeId lower_test(Lowering *lowering, CXCursor variable, CXCursor condition)
{
    if (!cursor_exists(variable))
        return lower_condition(lowering, condition);
    const guint first = children_begin(lowering);
    push_declaration(lowering, variable);
    children_push(lowering, lower_condition(lowering, condition));
    return emit(lowering, WL_NODE_STATEMENTS, lowering->bool_type, first);
}

enum {
    INIT,
    TEST,
    STEP,
    PARTS
};

/* A bit for each of the three parts of a `for` that is there. */
static guint present_parts(Lowering *lowering, CXCursor loop, const Cursors *parts)
{
    if (parts->len == 0 || parts->len == PARTS)
        return parts->len ? 7 : 0;
    const Header header = statement_header(lowering, loop);
    if (header.semicolons == 2 && (guint)__builtin_popcount(header.filled) == parts->len)
        return header.filled;
    /* Macros spell the header, so the parts must speak for themselves. */
    guint present = 0;
    for (guint i = 0; i < parts->len; i++) {
        const CXCursor part = cursor_at(parts, i);
        if (clang.getCursorType(part).kind == CXType_Bool && !(present & 1 << TEST))
            present |= 1 << TEST;
        else
            present |=
                i == 0 && (parts->len == 2 || !cursor_is_expression(part)) ? 1 << INIT : 1 << STEP;
    }
    return present;
}

static Loop lower_for(Lowering *lowering, CXCursor statement, const Cursors *children)
{
    g_autoptr(Cursors) parts = cursors_new();
    CXCursor variable = clang.getNullCursor();
    for (guint i = 0; i + 1 < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (clang.isDeclaration(child.kind))
            variable = child;
        else
            cursors_add(parts, child);
    }
    const guint present = statement.kind == CXCursor_WhileStmt
                              ? (guint)(parts->len > 0) << TEST
                              : present_parts(lowering, statement, parts);
    Loop loop = {0};
    guint next = 0;
    if (present & 1 << INIT)
        push_plain_statement(lowering, cursor_at(parts, next++));
    if (present & 1 << TEST)
        loop.condition = lower_test(lowering, variable, cursor_at(parts, next++));
    if (present & 1 << STEP)
        loop.step = lower_expression(lowering, cursor_at(parts, next)).node;
    loop.body = lower_statement(lowering, cursor_last(children));
    return loop;
}

static Loop lower_do(Lowering *lowering, const Cursors *children)
{
    Loop loop = {.body = lower_statement(lowering, cursor_at(children, 0)),
                 .flags = WL_NODE_TEST_AFTER};
    loop.condition = lower_condition(lowering, cursor_last(children));
    return loop;
}

static WlNodeId lower_range_body(Lowering *lowering, const Cursors *children, WlVariableId variable,
                                 guint first)
{
    push_bindings(lowering, cursor_at(children, 0), variable);
    push_statement(lowering, cursor_last(children));
    return emit_statements(lowering, first);
}

static Loop lower_counted_range(Lowering *lowering, const Cursors *children, Value range)
{
    const WlTypeId counter_type = lowering->long_type;
    if (node_row(lowering, range.node)->kind != WL_NODE_VARIABLE)
        range = push_temporary(lowering, range);
    const WlVariableId counter = add_hidden_local(lowering, "", counter_type);
    push_declare(lowering, counter, emit_zero(lowering, counter_type));
    const WlNodeId index = value_read(lowering, variable_value(lowering, counter));
    const WlNodeId one = emit_leaf(lowering, WL_NODE_INTEGER, counter_type, 1);
    Loop loop = {0};
    loop.condition = emit_pair(lowering, WL_NODE_BINARY, lowering->bool_type, index,
                               sequence_length(lowering, range));
    node_set_operator(lowering, loop.condition, WL_OP_LESS);
    loop.step =
        emit_pair(lowering, WL_NODE_UPDATE, counter_type, emit_variable(lowering, counter), one);

    const guint first = children_begin(lowering);
    const WlVariableId variable = add_local(lowering, cursor_at(children, 0));
    const Value element = sequence_element(lowering, range, index);
    with_place(lowering, element.node, cursor_at(children, 1));
    push_declare(lowering, variable,
                 value_convert(lowering, element, variable_row(lowering, variable)->type));
    loop.body = lower_range_body(lowering, children, variable, first);
    return loop;
}

static void push_for_each(Lowering *lowering, CXCursor statement, const Cursors *children,
                          Value range)
{
    const WlVariableId variable = add_local(lowering, cursor_at(children, 0));
    const WlNodeId container = value_address(lowering, range);
    const WlNodeId body = lower_range_body(lowering, children, variable, children_begin(lowering));
    const WlNodeId node = emit_pair(lowering, WL_NODE_FOR_EACH, 0, container, body);
    children_push(lowering,
                  with_place(lowering, node_set_value(lowering, node, variable), statement));
}

static void push_loop_node(Lowering *lowering, CXCursor statement, Loop loop, gint64 unroll)
{
    const guint first = children_begin(lowering);
    children_push(lowering, loop.condition);
    children_push(lowering, loop.step);
    children_push(lowering, loop.body);
    const WlNodeId node = node_set_value(lowering, emit(lowering, WL_NODE_LOOP, 0, first), unroll);
    children_push(lowering,
                  with_place(lowering, node_add_flags(lowering, node, loop.flags), statement));
}

void push_loop(Lowering *lowering, CXCursor loop, gint64 unroll)
{
    g_autoptr(Cursors) children = cursor_children(loop);
    const gboolean is_range = loop.kind == CXCursor_CXXForRangeStmt;
    if (children->len < (is_range ? 3U : loop.kind == CXCursor_DoStmt ? 2U : 1U)) {
        lowering->frame->flags |= WL_FUNCTION_DAMAGED;
        return;
    }
    const guint first = children_begin(lowering);
    if (is_range) {
        const Value range = lower_expression(lowering, cursor_at(children, 1));
        if (is_sequence(lowering, range.type))
            push_loop_node(lowering, loop, lower_counted_range(lowering, children, range), unroll);
        else
            push_for_each(lowering, loop, children, range);
        push_hidden_declarations(lowering, loop, first);
    } else {
        push_loop_node(lowering, loop,
                       loop.kind == CXCursor_DoStmt ? lower_do(lowering, children)
                                                    : lower_for(lowering, loop, children),
                       unroll);
    }
    if (children_begin(lowering) > first + 1)
        push_placed(lowering, WL_NODE_BLOCK, first, loop);
}

/* The rest of the line that `location` is spelled on, which for _Pragma is its string. */
static char *pragma_text(Lowering *lowering, CXSourceLocation location)
{
    GString *text = g_string_new(NULL);
    unsigned first_line = 0, line = 0;
    for (guint i = 0; i < 12; i++) {
        g_autofree char *token = token_next(lowering->unit, &location);
        clang.getSpellingLocation(location, NULL, &line, NULL, NULL);
        if (!token || (i > 0 && line != first_line))
            break;
        first_line = line;
        g_string_append_printf(text, "%s ", token);
    }
    return g_string_free(text, FALSE);
}

/* A macro such as PRAGMA(unroll 4) spells only a part of the pragma; its use has the rest. */
static char *loop_pragma(Lowering *lowering, CXCursor statement)
{
    const CXSourceLocation location = clang.getCursorLocation(statement);
    g_autofree char *spelled = pragma_text(lowering, location);
    const Position written = position_written(lowering, location);
    if (!written.in_macro || !written.file->text || strstr(spelled, "unroll"))
        return g_steal_pointer(&spelled);
    g_autofree char *use = g_strndup(written.file->text + written.offset,
                                     MIN(written.file->size - written.offset, 80));
    use[strcspn(use, ")\n")] = '\0';
    return g_strconcat("_Pragma ", use, NULL);
}

static gint64 unroll_count(Lowering *lowering, CXCursor statement)
{
    char *text = g_hash_table_lookup(lowering->loop_pragmas, location_key(statement));
    if (!text) {
        text = loop_pragma(lowering, statement);
        g_hash_table_insert(lowering->loop_pragmas, location_key(statement), text);
    }
    if (g_str_equal(text, "# pragma unroll "))
        return WL_UNROLL_FULL;
    g_autoptr(WlRegexSearch) match =
        wl_regex_first("(no)?unroll(?:_count)?\\b[ (]*(?:(\\w+)[ )]*(?:\"|$))?", text);
    /* A loop's pragma that macros hide altogether is taken to be the usual one. */
    if (!match)
        return g_str_has_prefix(text, "_Pragma") ? WL_UNROLL_FULL : WL_UNROLL_UNSPECIFIED;
    g_autofree char *count = wl_regex_text(match, 2);
    gint64 value = 0;
    if (wl_regex_has(match, 1) || g_str_equal(count, "disable"))
        return 1;
    return *count && written_integer(lowering, count, &value) && value > 0 ? value : WL_UNROLL_FULL;
}

/* A statement with attributes, among which clang counts `#pragma unroll`. */
void push_attributed(Lowering *lowering, CXCursor statement)
{
    g_autoptr(Cursors) children = cursor_children(statement);
    if (children->len == 0)
        return;
    const CXCursor inner = cursor_last(children);
    if (inner.kind == CXCursor_ForStmt || inner.kind == CXCursor_WhileStmt ||
        inner.kind == CXCursor_DoStmt || inner.kind == CXCursor_CXXForRangeStmt)
        push_loop(lowering, inner, unroll_count(lowering, statement));
    else
        push_plain_statement(lowering, inner);
}
