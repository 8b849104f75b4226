/* Statements. One in the source may push any number of nodes onto its block. */
#include "frontend/lower/lowering.h"

#define MAX_ASM_TEXT 200

static Header read_header(const Lowering *lowering, CXSourceLocation location)
{
    Header header = {0};
    int depth = 0;
    for (;;) {
        g_autofree char *token = token_next(lowering->unit, &location);
        if (!token)
            return header;
        const char mark = token[1] ? 0 : token[0];
        const int outer = depth;
        depth += (mark == '(' || mark == '[' || mark == '{') -
                 (mark == ')' || mark == ']' || mark == '}');
        if (outer > 0 && depth <= 0)
            return header;
        if (depth == 1 && mark == ';')
            header.semicolons = MIN(header.semicolons + 1, 3);
        else if (outer > 0)
            header.filled |= 1 << header.semicolons;
    }
}

/* libclang leaves out absent parts, so `for (a;;)` and `for (;;a)` have the same children. */
Header statement_header(Lowering *lowering, CXCursor statement)
{
    guint32 packed = table_get(lowering->headers, location_key(statement));
    if (!packed) {
        const Header header = read_header(lowering, clang.getCursorLocation(statement));
        packed = 1 << 16 | header.semicolons << 8 | header.filled;
        table_set(lowering->headers, location_key(statement), packed);
    }
    return (Header){packed >> 8 & 0xff, packed & 0xff};
}

WlNodeId emit_statements(Lowering *lowering, guint first)
{
    if (children_begin(lowering) != first + 1)
        return emit(lowering, WL_NODE_BLOCK, 0, first);
    const WlNodeId only = g_array_index(lowering->stack, WlNodeId, first);
    g_array_set_size(lowering->stack, first);
    return only;
}

WlNodeId lower_statement(Lowering *lowering, CXCursor statement)
{
    const guint first = children_begin(lowering);
    push_statement(lowering, statement);
    return emit_statements(lowering, first);
}

void push_block_contents(Lowering *lowering, CXCursor block)
{
    const guint scope = lowering->frame->in_scope->len;
    g_autoptr(Cursors) statements = cursor_children(block);
    for (guint i = 0; i < statements->len; i++)
        push_statement(lowering, cursor_at(statements, i));
    lowering->frame->in_scope->len = scope;
}

Value lower_statement_expression(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) blocks = cursor_children(expression);
    if (blocks->len != 1 || !lowering->frame->function)
        return value_unknown(lowering, type);
    g_autoptr(Cursors) statements = cursor_children(cursor_at(blocks, 0));
    const gboolean yields = statements->len > 0 && cursor_is_expression(cursor_last(statements));
    const guint first = children_begin(lowering);
    for (guint i = 0; i + yields < statements->len; i++)
        push_statement(lowering, cursor_at(statements, i));
    children_push(lowering, yields ? lower_value(lowering, cursor_last(statements))
                                   : emit_unknown(lowering, type));
    return value_from(lowering, emit(lowering, WL_NODE_STATEMENTS, type, first), type);
}

void push_placed(Lowering *lowering, WlNodeKind kind, guint first, CXCursor statement)
{
    children_push(lowering, with_place(lowering, emit(lowering, kind, 0, first), statement));
}

/* `if (a; b) c` and `if (a) b; else c` both have three children. */
static gboolean has_init_statement(Lowering *lowering, CXCursor statement, const CXCursor *parts,
                                   guint count)
{
    if (count == 4 || !cursor_is_expression(parts[0]))
        return TRUE;
    return count == 3 && cursor_is_expression(parts[1]) &&
           statement_header(lowering, statement).semicolons > 0;
}

static void push_if(Lowering *lowering, CXCursor statement)
{
    g_autoptr(Cursors) children = cursor_children(statement);
    const gboolean declares = children->len > 0 && clang.isDeclaration(cursor_at(children, 0).kind);
    guint next = declares;
    if (children->len < next + 2) {
        /* `if consteval`, or the remains of an error. */
        lowering->frame->flags |= WL_FUNCTION_DAMAGED;
        return;
    }
    const guint outer = children_begin(lowering);
    if (children->len > next + 2 &&
        has_init_statement(lowering, statement, children->items + next, children->len - next))
        push_plain_statement(lowering, cursor_at(children, next++));
    if (declares)
        push_declaration(lowering, cursor_at(children, 0));
    const guint first = children_begin(lowering);
    const CXCursor condition = cursor_at(children, next++);
    children_push(lowering, lower_condition(lowering, condition));
    while (next < children->len)
        children_push(lowering, lower_statement(lowering, cursor_at(children, next++)));
    push_placed(lowering, WL_NODE_IF, first, statement);
    note_discarded_arm(lowering, statement, condition,
                       g_array_index(lowering->stack, WlNodeId, first));
    if (first != outer)
        push_placed(lowering, WL_NODE_BLOCK, outer, statement);
}

static void push_return(Lowering *lowering, CXCursor statement)
{
    const WlTypeId type = lowering->frame->result;
    const guint first = children_begin(lowering);
    g_autoptr(Cursors) operands = cursor_operands(statement);
    if (operands->len > 0) {
        const CXCursor value = cursor_last(operands);
        children_push(lowering, with_text(lowering, lower_initialiser(lowering, value, type), value,
                                          statement));
    }
    children_push(lowering,
                  with_place(lowering, emit(lowering, WL_NODE_RETURN, type, first), statement));
}

static void push_try(Lowering *lowering, CXCursor statement)
{
    const guint first = children_begin(lowering);
    g_autoptr(Cursors) children = cursor_children(statement);
    for (guint i = 0; i < children->len; i++)
        children_push(lowering, lower_statement(lowering, cursor_at(children, i)));
    push_placed(lowering, WL_NODE_TRY, first, statement);
}

static void push_handler(Lowering *lowering, CXCursor handler)
{
    g_autoptr(Cursors) children = cursor_children(handler);
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (child.kind == CXCursor_VarDecl) {
            const WlVariableId caught = add_local(lowering, child);
            push_declare(lowering, caught,
                         emit_unknown(lowering, variable_row(lowering, caught)->type));
        } else {
            push_statement(lowering, child);
        }
    }
}

/* The instructions of an `asm` in a macro's body, as one literal, with a clobber that it may have.
 * NULL if the macro puts them together from its arguments. */
static char *asm_text_in_macro(Lowering *lowering, CXCursor statement)
{
    CXSourceLocation location = cursor_start(statement);
    g_autoptr(GString) text = g_string_new("\"");
    gboolean is_open = FALSE;
    for (guint i = 0; text->len < MAX_ASM_TEXT && (is_open || i < 4); i++) {
        g_autofree char *spelt = token_next(lowering->unit, &location);
        const char *token = spelt ? spelt + strspn(spelt, "\\\r\n \t") : "";
        if (!is_open)
            is_open = *token == '(';
        else if (*token == '"' && strlen(token) >= 2)
            g_string_append_len(text, token + 1, (gssize)strlen(token) - 2);
        else
            return *token == ':' || *token == ')' ? g_strconcat(text->str, "\":\"memory\"", NULL)
                                                  : NULL;
    }
    return NULL;
}

/* Outputs come first, and are the operands that are not read. */
static void push_asm(Lowering *lowering, CXCursor statement)
{
    const guint first = children_begin(lowering);
    g_autoptr(Cursors) operands = cursor_operands(statement);
    guint outputs = 0;
    for (guint i = 0; i < operands->len; i++) {
        const Value operand = lower_expression(lowering, cursor_at(operands, i));
        const gboolean is_output = outputs == i && operand.form == FORM_ADDRESS;
        outputs += is_output;
        children_push(lowering, is_output ? operand.node : value_read(lowering, operand));
    }
    const WlNodeId node = with_place(lowering, emit(lowering, WL_NODE_ASM, 0, first), statement);
    g_autofree char *text = begins_in_macro(lowering, statement)
                                ? asm_text_in_macro(lowering, statement)
                                : source_text(lowering, statement, MAX_ASM_TEXT);
    node_row(lowering, node)->text = lower_intern(lowering, text);
    children_push(lowering, node_set_value(lowering, node, outputs));
}

void push_named(Lowering *lowering, WlNodeKind kind, CXCursor statement, CXCursor label)
{
    g_autofree char *name = cursor_name(label);
    const WlNodeId node = with_place(lowering, emit_leaf(lowering, kind, 0, 0), statement);
    node_row(lowering, node)->name = lower_intern(lowering, name);
    children_push(lowering, node);
}

static void push_expression(Lowering *lowering, CXCursor expression)
{
    const WlNodeId node = emit_discarded(lowering, lower_expression(lowering, expression));
    const WlNode *row = node_row(lowering, node);
    if (row->kind != WL_NODE_INTEGER && row->kind != WL_NODE_VARIABLE)
        children_push(lowering, row->place.line ? node : with_place(lowering, node, expression));
}

static void push_by_kind(Lowering *lowering, CXCursor statement)
{
    const guint first = children_begin(lowering);
    switch (statement.kind) {
    case CXCursor_CompoundStmt:
        push_block_contents(lowering, statement);
        push_placed(lowering, WL_NODE_BLOCK, first, statement);
        break;
    case CXCursor_DeclStmt: {
        g_autoptr(Cursors) declarations = cursor_children(statement);
        for (guint i = 0; i < declarations->len; i++)
            push_declaration(lowering, cursor_at(declarations, i));
        break;
    }
    case CXCursor_IfStmt:
        push_if(lowering, statement);
        break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CXXForRangeStmt:
        push_loop(lowering, statement, WL_UNROLL_UNSPECIFIED);
        break;
    case CXCursor_UnexposedStmt:
        push_attributed(lowering, statement);
        break;
    case CXCursor_SwitchStmt:
        push_switch(lowering, statement);
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        push_labels(lowering, statement);
        break;
    case CXCursor_GotoStmt:
        push_named(lowering, WL_NODE_GOTO, statement, clang.getCursorReferenced(statement));
        break;
    case CXCursor_BreakStmt:
        push_placed(lowering, WL_NODE_BREAK, first, statement);
        break;
    case CXCursor_ContinueStmt:
        push_placed(lowering, WL_NODE_CONTINUE, first, statement);
        break;
    case CXCursor_ReturnStmt:
        push_return(lowering, statement);
        break;
    case CXCursor_CXXTryStmt:
        push_try(lowering, statement);
        break;
    case CXCursor_CXXCatchStmt:
        push_handler(lowering, statement);
        break;
    case CXCursor_GCCAsmStmt:
        push_asm(lowering, statement);
        break;
    case CXCursor_NullStmt:
        break;
    default:
        lowering->frame->flags |= WL_FUNCTION_DAMAGED;
        children_push(lowering,
                      with_place(lowering, lower_opaque(lowering, statement, 0).node, statement));
    }
}

void push_plain_statement(Lowering *lowering, CXCursor statement)
{
    if (cursor_is_expression(statement)) {
        push_expression(lowering, statement);
    } else if (descend(lowering, statement)) {
        push_by_kind(lowering, statement);
        lowering->frame->depth--;
    } else {
        children_push(lowering, emit_unknown(lowering, 0));
    }
}
