/* Destructors, which matter where they write a variable or launch. Device code has no use for
 * them, since no size of a launch comes from there. */
#include "frontend/lower/lowering.h"

/* Of template arguments, as in `vector<unique_ptr<Guard>>`. */
enum {
    MAX_NESTING = 3
};

static gpointer key_of(CXCursor record)
{
    return declaration_key(clang.getCanonicalCursor(record));
}

void note_destructor(Lowering *lowering, CXCursor destructor)
{
    g_hash_table_insert(lowering->destructors, key_of(clang.getCursorSemanticParent(destructor)),
                        g_memdup2(&destructor, sizeof destructor));
}

static gboolean is_library_type(const Lowering *lowering, WlTypeId type)
{
    return (type_row(lowering, type)->flags & WL_TYPE_SYSTEM) != 0;
}

/* Whether code of the project may run when an object of this type dies. */
static gboolean has_own_cleanup(Lowering *lowering, WlTypeId type, guint depth)
{
    while (type_kind(lowering, type) == WL_TYPE_ARRAY)
        type = type_row(lowering, type)->element;
    if (type_kind(lowering, type) != WL_TYPE_RECORD || depth > MAX_NESTING)
        return FALSE;
    if (is_library_type(lowering, type)) {
        const CXType source = type_details(lowering, type)->source;
        for (int i = 0; i < clang.Type_getNumTemplateArguments(source); i++) {
            const CXType argument = clang.Type_getTemplateArgumentAsType(source, i);
            const CXCursor declaration = clang.getTypeDeclaration(argument);
            if (cursor_is_record(declaration) &&
                (record_is_closure(declaration) ||
                 has_own_cleanup(lowering, lower_type(lowering, argument), depth + 1)))
                return TRUE;
        }
        return FALSE;
    }
    const Record *record = type_record(lowering, type);
    for (guint i = 0; i < record->members->len && !record->declares_destructor; i++)
        if (has_own_cleanup(lowering, record_member(record, i).type, depth))
            return TRUE;
    return record->declares_destructor;
}

static WlNodeId emit_destruction(Lowering *lowering, WlNodeId address, WlTypeId type);

static void push_cleanup(Lowering *lowering, WlNodeId address, WlTypeId type)
{
    children_push(lowering, emit_unary(lowering, WL_NODE_CLEANUP, 0,
                                       emit_destruction(lowering, address, type)));
}

void push_member_cleanups(Lowering *lowering, WlNodeId address, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    for (guint i = 0; record && i < record->members->len; i++) {
        const Member member = record_member(record, i);
        if (has_own_cleanup(lowering, member.type, 0))
            push_cleanup(lowering, emit_member(lowering, address, member), member.type);
    }
}

static WlNodeId emit_destruction(Lowering *lowering, WlNodeId address, WlTypeId type)
{
    const Record *record = is_library_type(lowering, type) ? NULL : type_record(lowering, type);
    const guint first = children_begin(lowering);
    if (record && !record->declares_destructor) {
        push_member_cleanups(lowering, address, type);
        return emit(lowering, WL_NODE_BLOCK, 0, first);
    }
    const CXCursor *destructor =
        record ? g_hash_table_lookup(lowering->destructors, key_of(record->declaration)) : NULL;
    if (!destructor)
        return emit_unary(lowering, WL_NODE_UNKNOWN, lowering->void_type, address);
    children_push(lowering, emit_function(lowering, lower_function(lowering, *destructor)));
    children_push(lowering, address);
    return emit(lowering, WL_NODE_CALL, lowering->void_type, first);
}

static gboolean is_wanted(Lowering *lowering, WlTypeId type)
{
    const Frame *frame = lowering->frame;
    return frame->function && frame->flags & WL_FUNCTION_HOST && has_own_cleanup(lowering, type, 0);
}

void push_local_cleanup(Lowering *lowering, WlVariableId variable)
{
    const WlVariable row = *variable_row(lowering, variable);
    /* A local of the function's own result type is usually made in the caller's object. */
    if (row.storage != WL_STORAGE_LOCAL || !is_wanted(lowering, row.type) ||
        types_match(lowering, row.type, lowering->frame->result))
        return;
    const WlNodeId destruction =
        emit_destruction(lowering, emit_variable(lowering, variable), row.type);
    node_row(lowering, destruction)->place = row.place;
    children_push(lowering, emit_unary(lowering, WL_NODE_CLEANUP, 0, destruction));
}

WlNodeId emit_discarded(Lowering *lowering, Value value)
{
    const WlNodeKind kind = node_row(lowering, value.node)->kind;
    const gboolean is_temporary =
        kind == WL_NODE_CONSTRUCT || kind == WL_NODE_AGGREGATE ||
        (kind == WL_NODE_CALL &&
         !type_is_reference(lowering, node_row(lowering, value.node)->type));
    if (!is_temporary || !is_wanted(lowering, value.type))
        return value.node;
    const guint first = children_begin(lowering);
    push_cleanup(lowering, push_temporary(lowering, value).node, value.type);
    return emit(lowering, WL_NODE_BLOCK, 0, first);
}

Value lower_delete(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    g_autoptr(Cursors) operands = cursor_operands(expression);
    const WlTypeId pointer = operands->len == 1 ? type_of(lowering, cursor_at(operands, 0)) : 0;
    const WlTypeId object = type_row(lowering, pointer)->element;
    if (!is_wanted(lowering, object))
        return lower_opaque(lowering, expression, type);
    const guint first = children_begin(lowering);
    const Value held = {lower_value(lowering, cursor_at(operands, 0)), object, FORM_ADDRESS};
    const WlNodeId address = push_temporary(lowering, held).node;
    const WlNodeId destruction = emit_destruction(lowering, address, object);
    children_push(
        lowering,
        with_place(lowering, emit_pair(lowering, WL_NODE_IF, 0, address, destruction), expression));
    return value_from(lowering, emit(lowering, WL_NODE_BLOCK, type, first), type);
}
