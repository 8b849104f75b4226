/* Between the forms of a Value, and to the type that something is initialised as. */
#include "frontend/lower/lowering.h"

Value *values_new(guint count)
{
    return g_new(Value, count);
}

Value value_from(const Lowering *lowering, WlNodeId node, WlTypeId type)
{
    const gboolean is_address = type_is_reference(lowering, type) || type_is_object(lowering, type);
    return (Value){node, type_referent(lowering, type), is_address ? FORM_ADDRESS : FORM_VALUE};
}

Value value_at(Lowering *lowering, WlNodeId address, WlTypeId type)
{
    if (type_is_reference(lowering, type))
        return value_from(lowering, emit_load(lowering, type, address), type);
    return (Value){address, type, FORM_ADDRESS};
}

Value value_unknown(Lowering *lowering, WlTypeId type)
{
    return value_from(lowering, emit_unknown(lowering, type), type);
}

/* The address of an object that lies somewhere in or around `object`. */
static Value value_near(Lowering *lowering, WlNodeId object, WlTypeId type)
{
    type = type_referent(lowering, type);
    const WlTypeId pointer = type_pointer(lowering, type);
    return (Value){emit_unary(lowering, WL_NODE_UNKNOWN, pointer, object), type, FORM_ADDRESS};
}

WlNodeId emit_member(Lowering *lowering, WlNodeId object, Member member)
{
    const WlNodeId address = emit_field(lowering, member.type, object, member.offset);
    if (member.declaration.kind == CXCursor_FieldDecl) {
        g_autofree char *name = cursor_name(member.declaration);
        node_row(lowering, address)->name = lower_intern(lowering, name);
    }
    return address;
}

Value value_member(Lowering *lowering, WlNodeId object, Member member)
{
    const gboolean is_field = member.declaration.kind == CXCursor_FieldDecl;
    if (member.offset < 0) {
        return is_field && clang.Cursor_isBitField(member.declaration)
                   ? (Value){object, member.type, FORM_BIT_FIELD}
                   : value_near(lowering, object, member.type);
    }
    return value_at(lowering, emit_member(lowering, object, member), member.type);
}

gboolean find_member(Lowering *lowering, const char *name, Value *object)
{
    if (type_kind(lowering, object->type) == WL_TYPE_POINTER) {
        const WlNodeId address = value_read(lowering, *object);
        *object = (Value){address, type_row(lowering, object->type)->element, FORM_ADDRESS};
    }
    const Record *record = type_record(lowering, object->type);
    for (guint i = 0; record && i < record->members->len; i++) {
        const Member member = record_member(record, i);
        const gboolean is_base = i < record->base_count;
        if (!is_base && !cursor_is_named(member.declaration, name))
            continue;
        Value part = value_member(lowering, object->node, member);
        if (!is_base || find_member(lowering, name, &part)) {
            *object = part;
            return TRUE;
        }
    }
    return FALSE;
}

/* Casts down as well as up. */
Value value_as_base(Lowering *lowering, Value object, WlTypeId base)
{
    if (types_match(lowering, object.type, base))
        return (Value){object.node, base, FORM_ADDRESS};
    gint64 offset = base_offset(lowering, object.type, base);
    if (offset < 0) {
        offset = -base_offset(lowering, base, object.type);
        if (offset > 0)
            return value_near(lowering, object.node, base);
    }
    return (Value){emit_field(lowering, base, object.node, offset), base, FORM_ADDRESS};
}

WlNodeId value_read(Lowering *lowering, Value value)
{
    if (value.form == FORM_BIT_FIELD)
        return emit_pair(lowering, WL_NODE_STATEMENTS, value.type, value.node,
                         emit_unknown(lowering, value.type));
    if (value.form == FORM_VALUE || type_is_object(lowering, value.type) ||
        type_kind(lowering, value.type) == WL_TYPE_VOID)
        return value.node;
    return emit_load(lowering, value.type, value.node);
}

WlNodeId value_address(Lowering *lowering, Value value)
{
    if (value.form == FORM_ADDRESS || value.form == FORM_READ ||
        type_kind(lowering, value.type) == WL_TYPE_VOID)
        return value.node;
    const WlNode node = *node_row(lowering, value.node);
    if (node.kind == WL_NODE_UPDATE && !(node.flags & WL_NODE_POSTFIX)) {
        /* `++x` and `x += y` are lvalues, but their node yields the value. */
        const WlNodeId target = node_child(lowering, value.node, 0);
        if (node_row(lowering, target)->kind != WL_NODE_VARIABLE)
            return emit_pair(lowering, WL_NODE_STATEMENTS, value.type, value.node,
                             emit_unknown(lowering, type_pointer(lowering, value.type)));
        return emit_pair(lowering, WL_NODE_STATEMENTS, type_pointer(lowering, value.type),
                         value.node, target);
    }
    return emit_unary(lowering, WL_NODE_TEMPORARY, value.type, value_read(lowering, value));
}

static WlNodeId bind_reference(Lowering *lowering, Value value, WlTypeId referent)
{
    if (type_kind(lowering, referent) == WL_TYPE_RECORD)
        return value_convert(lowering, value, referent);
    const gboolean needs_copy =
        type_is_scalar(lowering, referent) && !types_match(lowering, value.type, referent) &&
        (type_is_arithmetic(lowering, referent) || type_is_object(lowering, value.type));
    if (needs_copy)
        value = value_from(lowering, value_convert(lowering, value, referent), referent);
    return value_address(lowering, value);
}

WlNodeId value_convert(Lowering *lowering, Value value, WlTypeId type)
{
    const WlTypeKind kind = type_kind(lowering, type), from = type_kind(lowering, value.type);
    if (type_is_reference(lowering, type))
        return bind_reference(lowering, value, type_referent(lowering, type));
    if (kind == WL_TYPE_UNKNOWN || kind == WL_TYPE_VOID || types_match(lowering, value.type, type))
        return value_read(lowering, value);
    if (kind == WL_TYPE_RECORD) {
        if (from == WL_TYPE_RECORD && base_offset(lowering, value.type, type) >= 0)
            return value_as_base(lowering, value, type).node;
        return construct_from(lowering, type, &value, 1);
    }
    /* Arrays and functions decay; a string may fill an array of another length. */
    if (from == WL_TYPE_ARRAY || from == WL_TYPE_VOID) {
        const WlTypeId pointer = type_pointer(lowering, lowering->void_type);
        return kind == WL_TYPE_ARRAY ? value.node
                                     : emit_convert(lowering, value.node, pointer, type);
    }
    return emit_convert(lowering, value_read(lowering, value), value.type, type);
}
