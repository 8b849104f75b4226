/* Applies OpenMP pragmas and declared ranges to the statements and functions that they precede. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

/* Adds the directives whose reach includes `position`, in the order they are written. */
static void find_directives(Lowering *lowering, Position position, gboolean in_macro,
                            GPtrArray **found)
{
    GArray *all = position.file ? file_directives(lowering, position.file) : NULL;
    guint low = 0, high = all ? all->len : 0;
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(all, Directive, middle).last < position.offset)
            low = middle + 1;
        else
            high = middle;
    }
    for (; all && low < all->len && g_array_index(all, Directive, low).first <= position.offset;
         low++) {
        Directive *directive = &g_array_index(all, Directive, low);
        if (directive->in_macro != in_macro ||
            (!in_macro && directive->used_by == lowering->frame->function))
            continue;
        directive->used_by = lowering->frame->function;
        if (!*found)
            *found = g_ptr_array_new();
        g_ptr_array_add(*found, directive);
    }
}

void push_function_ranges(Lowering *lowering, CXCursor function)
{
    if (lowering->frame->flags & (WL_FUNCTION_LAMBDA | WL_FUNCTION_SYSTEM))
        return;
    g_autoptr(GPtrArray) found = NULL;
    const CXCursor declarations[] = {clang.getCanonicalCursor(function), function};
    for (guint i = 0; i < G_N_ELEMENTS(declarations); i++)
        find_directives(lowering,
                        position_written(lowering, clang.getCursorLocation(declarations[i])), FALSE,
                        &found);
    for (guint i = 0; found && i < found->len; i++) {
        Directive *directive = g_ptr_array_index(found, i);
        if (directive->kind == DIRECTIVE_RANGE)
            add_ranges(lowering, directive);
    }
    push_ranges(lowering);
}

static WlNodeId lower_thread_count(Lowering *lowering, const char *pragma)
{
    g_autoptr(WlRegexSearch) match =
        wl_regex_first("\\bnum_threads\\s*\\(\\s*([^()]*?)\\s*[()]", pragma);
    if (!match)
        return 0;
    g_autofree char *count = wl_regex_text(match, 1);
    gint64 number = 0;
    Value variable;
    if (written_integer(lowering, count, &number))
        return emit_leaf(lowering, WL_NODE_INTEGER, lowering->int_type, number);
    return find_path(lowering, count, &variable) && type_is_arithmetic(lowering, variable.type)
               ? value_convert(lowering, variable, lowering->int_type)
               : emit_unknown(lowering, lowering->int_type);
}

static WlNodeId wrap(Lowering *lowering, WlNodeKind kind, WlNodeId body, WlNodeId count,
                     const Directive *directive)
{
    const WlNodeId node =
        count ? emit_pair(lowering, kind, 0, body, count) : emit_unary(lowering, kind, 0, body);
    node_row(lowering, node)->place = directive->place;
    return node;
}

/* A combined construct such as `parallel master taskloop` nests in that order. */
static WlNodeId wrap_in_pragma(Lowering *lowering, WlNodeId body, const Directive *directive)
{
    static const char clauses[] = "\\b(?:cancel|cancellation\\s+point)\\s+\\w+|(?<=\\w)"
                                  "\\s*\\((?!\\s*\"?\\s*omp\\b)[^()\"]*\\)";
    g_autofree char *words = wl_regex_replace(clauses, directive->text, " ");
    if (has_word(words, "task") || has_word(words, "taskloop"))
        body = wrap(lowering, WL_NODE_TASK, body, 0, directive);
    if (has_word(words, "single") || has_word(words, "master") || has_word(words, "masked"))
        body = wrap(lowering, WL_NODE_SERIAL, body, 0, directive);
    if (!has_word(words, "parallel"))
        return body;
    const gboolean is_off =
        wl_regex_matches("\\bif\\s*\\(\\s*(parallel\\s*:\\s*)?(0|false)\\s*\\)", directive->text);
    const WlNodeId count = is_off ? emit_leaf(lowering, WL_NODE_INTEGER, lowering->int_type, 1)
                                  : lower_thread_count(lowering, directive->text);
    const WlNodeId region = wrap(lowering, WL_NODE_PARALLEL, body, count, directive);
    node_row(lowering, region)->value = has_word(words, "sections");
    return region;
}

static void push_directed(Lowering *lowering, CXCursor statement, const GPtrArray *directives)
{
    const gboolean declares = statement.kind == CXCursor_DeclStmt;
    if (declares)
        push_plain_statement(lowering, statement);
    for (guint i = 0; i < directives->len; i++) {
        Directive *directive = g_ptr_array_index(directives, i);
        if (directive->kind == DIRECTIVE_RANGE)
            add_ranges(lowering, directive);
    }
    push_ranges(lowering);
    if (declares)
        return;
    const guint first = children_begin(lowering);
    push_plain_statement(lowering, statement);
    for (guint i = directives->len; i-- > 0;) {
        const Directive *directive = g_ptr_array_index(directives, i);
        if (directive->kind == DIRECTIVE_OPENMP)
            children_push(lowering,
                          wrap_in_pragma(lowering, emit_statements(lowering, first), directive));
    }
}

void push_statement(Lowering *lowering, CXCursor statement)
{
    g_autoptr(GPtrArray) directives = NULL;
    if (!(lowering->frame->flags & WL_FUNCTION_SYSTEM)) {
        const CXSourceLocation start = cursor_start(statement);
        const Position written = position_written(lowering, start);
        find_directives(lowering, written, FALSE, &directives);
        if (written.in_macro && lowering->has_pragma_operator &&
            lowering->frame->flags & WL_FUNCTION_HOST)
            find_directives(lowering, position_spelled(lowering, start), TRUE, &directives);
    }
    if (directives)
        push_directed(lowering, statement, directives);
    else
        push_plain_statement(lowering, statement);
    if (statement.kind == CXCursor_DeclStmt)
        push_ranges(lowering);
}
