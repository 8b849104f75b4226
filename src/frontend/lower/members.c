/* The member initialisers that begin a constructor. */
#include "frontend/lower/lowering.h"

/* One of `: base(...), member(...)`. */
typedef struct {
    Member member;
    CXCursor value;
    gboolean used;
} Written;

static GArray *written_initialisers(Lowering *lowering, const Cursors *children, WlTypeId owner)
{
    GArray *written = g_array_new(FALSE, FALSE, sizeof(Written));
    for (guint i = 1; i < children->len; i++) {
        const CXCursor previous = cursor_at(children, i - 1);
        Written entry = {.value = cursor_at(children, i)};
        if (!cursor_is_expression(entry.value))
            continue;
        const WlTypeId type = type_of(lowering, entry.value);
        if (previous.kind == CXCursor_MemberRef)
            entry.member = record_find(lowering, owner, clang.getCursorReferenced(previous));
        else if (type_kind(lowering, type) == WL_TYPE_RECORD ||
                 lowering->frame->flags & WL_FUNCTION_PATTERN)
            entry.member =
                (Member){clang.getNullCursor(), base_offset(lowering, owner, type), type};
        else
            continue;
        g_array_append_val(written, entry);
    }
    return written;
}

static void push_member_store(Lowering *lowering, Member member, WlNodeId value, CXCursor origin)
{
    const gboolean is_field = member.declaration.kind == CXCursor_FieldDecl;
    const WlNodeId self = lower_this(lowering).node;
    WlNodeId node = value;
    if (member.offset >= 0 && (is_field || !type_is_empty(lowering, member.type))) {
        const WlNodeId address = emit_member(lowering, self, member);
        node = emit_pair(lowering, WL_NODE_STORE, member.type, address, value);
    } else if (member.offset < 0) {
        const gboolean is_bits = is_field && clang.Cursor_isBitField(member.declaration);
        node = is_bits ? value : emit_pair(lowering, WL_NODE_UNKNOWN, 0, value, self);
    }
    children_push(lowering, node == value ? node : with_place(lowering, node, origin));
}

static void push_written(Lowering *lowering, Written *entry)
{
    /* `member()` has an initialiser that is not written, and zeroes. */
    const WlNodeId value = cursor_is_default_argument(entry->value)
                               ? zeroed_default(lowering, entry->member.type)
                               : lower_initialiser(lowering, entry->value, entry->member.type);
    push_member_store(lowering, entry->member,
                      with_text(lowering, value, entry->value, lowering->frame->declaration),
                      entry->value);
    entry->used = TRUE;
}

static gboolean initialises(const Lowering *lowering, const Written *entry, Member member)
{
    if (member.declaration.kind == CXCursor_FieldDecl)
        return declaration_key(entry->member.declaration) == declaration_key(member.declaration);
    return entry->member.declaration.kind != CXCursor_FieldDecl && !entry->used &&
           (!member.type || types_match(lowering, entry->member.type, member.type));
}

/* After `using Base::Base`, a constructor has the base's name, and passes its parameters on. */
static WlNodeId unwritten_value(Lowering *lowering, Member *member)
{
    const Frame *frame = lowering->frame;
    if (!cursor_is_record(member->declaration))
        return default_member(lowering, *member, FALSE);
    g_autofree char *base = cursor_name(member->declaration);
    if (!cursor_is_named(frame->declaration, base) ||
        cursor_is_named(clang.getCursorSemanticParent(frame->declaration), base))
        return default_member(lowering, *member, FALSE);
    const WlSpan parameters = function_row(lowering, frame->function)->parameters;
    g_autofree Value *arguments = values_new(parameters.count);
    for (guint i = 1; i < parameters.count; i++)
        arguments[i] = variable_value(lowering, wl_module_item(lowering->module, parameters, i));
    if (!member->type)
        member->type = find_hidden_base(lowering, member->declaration, frame->declaration);
    if (!member->type)
        member->offset = UNKNOWN_OFFSET;
    return construct_from(lowering, member->type, arguments + 1, parameters.count - 1);
}

/* In the order of the members, whatever the written one. */
void push_member_initialisers(Lowering *lowering, const Cursors *children)
{
    const WlTypeId owner =
        type_of(lowering, clang.getCursorSemanticParent(lowering->frame->declaration));
    const Record *record = type_record(lowering, owner);
    g_autoptr(GArray) written = written_initialisers(lowering, children, owner);
    const gboolean delegates =
        written->len == 1 &&
        types_match(lowering, g_array_index(written, Written, 0).member.type, owner);
    for (guint i = 0; record && !delegates && i < record->members->len; i++) {
        Member member = record_member(record, i);
        Written *found = NULL;
        WL_FOR_EACH(Written, entry, written, wl_span_all(written)) {
            if (!found && initialises(lowering, entry, member))
                found = entry;
        }
        const WlNodeId value = found ? 0 : unwritten_value(lowering, &member);
        if (found)
            push_written(lowering, found);
        else if (value)
            push_member_store(lowering, member, value, lowering->frame->declaration);
    }
    /* Members of anonymous unions, and the constructor that this one delegates to. */
    WL_FOR_EACH(Written, entry, written, wl_span_all(written)) {
        if (!entry->used)
            push_written(lowering, entry);
    }
}
