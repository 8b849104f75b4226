/* The members of records. */
#include "frontend/lower/lowering.h"

void record_free(Record *record)
{
    g_array_unref(record->members);
    g_free(record);
}

static void add_member(Record *record, CXCursor declaration, WlTypeId type, gint64 offset)
{
    const Member member = {declaration, offset, type};
    g_array_append_val(record->members, member);
}

static Family family_of(CXCursor declaration)
{
    g_autofree char *qualified = qualified_name(declaration);
    const char *name = library_name(qualified);
    if (!name)
        return FAMILY_PLAIN;
    if (g_str_equal(name, "pair") || g_str_equal(name, "tuple"))
        return FAMILY_TUPLE;
    if (g_str_equal(name, "initializer_list"))
        return FAMILY_INITIALIZER_LIST;
    return g_str_equal(name, "array") ? FAMILY_ARRAY : FAMILY_PLAIN;
}

/* Elements in order, as in a struct. That is a pair's real layout, and fits in a tuple's size. */
static gboolean add_tuple_elements(Lowering *lowering, Record *record, WlTypeId type)
{
    const CXType source = type_details(lowering, type)->source;
    gint64 end = 0;
    for (int i = 0; i < clang.Type_getNumTemplateArguments(source); i++) {
        const WlTypeId element =
            lower_type(lowering, clang.Type_getTemplateArgumentAsType(source, i));
        const WlType *row = type_row(lowering, element);
        const gint64 offset = align_up(end, row->align);
        end = offset + row->size;
        if (row->size <= 0 || end > type_row(lowering, type)->size) {
            g_array_set_size(record->members, 0);
            return FALSE;
        }
        add_member(record, clang.getNullCursor(), element, offset);
    }
    return TRUE;
}

static gboolean has_members(const Cursors *children)
{
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = cursor_at(children, i);
        if (clang.isDeclaration(child.kind) || child.kind == CXCursor_CXXBaseSpecifier)
            return TRUE;
    }
    return FALSE;
}

static void read_definition(Lowering *lowering, Record *record)
{
    /* An instantiation lists no members; an explicit specialisation lists its own. */
    g_autoptr(Cursors) children = cursor_children(record->declaration);
    const CXCursor pattern = cursor_pattern(record->declaration);
    const gboolean lists_members = has_members(children);
    g_autoptr(Cursors) members =
        lists_members ? g_steal_pointer(&children) : cursor_children(pattern);
    for (guint i = 0; i < members->len; i++) {
        const CXCursor child = cursor_at(members, i);
        if (child.kind == CXCursor_CXXBaseSpecifier) {
            const WlTypeId base = type_of(lowering, child);
            const gboolean known = type_kind(lowering, base) == WL_TYPE_RECORD;
            add_member(record, base_declaration(child), known ? base : 0,
                       clang.isVirtualBase(child) ? UNKNOWN_OFFSET : 0);
            record->polymorphic |= clang.isVirtualBase(child);
        } else if (cursor_is_function(child)) {
            record->polymorphic |= clang.CXXMethod_isVirtual(child);
            if (child.kind == CXCursor_Constructor ||
                clang.getTemplateCursorKind(child) == CXCursor_Constructor)
                record->declares_constructor |=
                    !clang.CXXMethod_isDefaulted(child) && !clang.CXXMethod_isDeleted(child);
            record->defaults_constructor |= clang.CXXConstructor_isDefaultConstructor(child) &&
                                            clang.CXXMethod_isDefaulted(child);
            record->declares_destructor |=
                child.kind == CXCursor_Destructor && !clang.CXXMethod_isDefaulted(child);
            if (lists_members && child.kind == CXCursor_Constructor)
                note_constructor(lowering, child);
            if (lists_members && child.kind == CXCursor_Destructor)
                note_destructor(lowering, child);
        }
    }
    record->base_count = record->members->len;
}

static void add_fields(Lowering *lowering, Record *record, CXType source)
{
    g_autoptr(Cursors) fields = cursor_fields(source);
    for (guint i = 0; i < fields->len; i++) {
        const CXCursor field = cursor_at(fields, i);
        const gboolean is_bits = clang.Cursor_isBitField(field);
        const gint64 bits = is_bits ? UNKNOWN_OFFSET : clang.Cursor_getOffsetOfField(field);
        if (!is_bits || !cursor_is_named(field, ""))
            add_member(record, field, type_of(lowering, field),
                       bits < 0 ? UNKNOWN_OFFSET : bits / 8);
    }
}

const Record *type_record(Lowering *lowering, WlTypeId type)
{
    if (type_kind(lowering, type) != WL_TYPE_RECORD)
        return NULL;
    type = type_details(lowering, type)->unqualified;
    TypeDetails *details = type_details(lowering, type);
    if (details->record)
        return details->record;
    Record *record = details->record = g_new0(Record, 1);
    record->declaration = cursor_definition(clang.getTypeDeclaration(details->source));
    record->members = g_array_new(FALSE, FALSE, sizeof(Member));
    if (type_row(lowering, type)->flags & WL_TYPE_SYSTEM)
        record->family = family_of(record->declaration);
    if (record->family == FAMILY_TUPLE) {
        if (add_tuple_elements(lowering, record, type))
            return record;
        record->family = FAMILY_PLAIN;
    }
    if (clang.isCursorDefinition(record->declaration)) {
        read_definition(lowering, record);
        place_bases(lowering, record);
        add_fields(lowering, record, details->source);
    }
    return record;
}

Family type_family(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    return record ? record->family : FAMILY_PLAIN;
}

static gint64 add_offsets(gint64 one, gint64 other)
{
    return one < 0 || other < 0 ? UNKNOWN_OFFSET : one + other;
}

/* Where an object of type `inner` lies in one of type `outer`: a base, or an anonymous member. */
static gint64 owner_offset(Lowering *lowering, WlTypeId outer, WlTypeId inner)
{
    const Record *record = type_record(lowering, inner);
    if (!record || types_match(lowering, outer, inner) ||
        !clang.Cursor_isAnonymousRecordDecl(record->declaration))
        return base_offset(lowering, outer, inner);
    const WlTypeId parent = type_of(lowering, clang.getCursorSemanticParent(record->declaration));
    const Record *holder = type_record(lowering, parent);
    for (guint i = 0; holder && i < holder->members->len; i++) {
        const Member member = record_member(holder, i);
        if (types_match(lowering, member.type, inner))
            return add_offsets(owner_offset(lowering, outer, parent), member.offset);
    }
    return UNKNOWN_OFFSET;
}

Member record_find(Lowering *lowering, WlTypeId type, CXCursor field)
{
    Member found = {field, UNKNOWN_OFFSET, type_of(lowering, field)};
    const Record *record = type_record(lowering, type);
    if (record && record->family == FAMILY_TUPLE && record->members->len == 2) {
        found.offset = record_member(record, cursor_is_named(field, "second")).offset;
        return found;
    }
    const WlTypeId owner = type_of(lowering, clang.getCursorSemanticParent(field));
    record = type_record(lowering, owner);
    for (guint i = 0; record && i < record->members->len; i++) {
        const Member *member = &g_array_index(record->members, Member, i);
        if (declaration_key(member->declaration) == declaration_key(field)) {
            found.offset = add_offsets(owner_offset(lowering, type, owner), member->offset);
            break;
        }
    }
    return found;
}

/* Array bounds, bit widths and template arguments are children too. */
CXCursor field_initialiser(Lowering *lowering, CXCursor field)
{
    g_autoptr(Cursors) operands = cursor_operands(field);
    if (operands->len == 0 || clang.Cursor_isBitField(field))
        return clang.getNullCursor();
    const CXCursor last = cursor_last(operands);
    const WlTypeId type = type_referent(lowering, type_of(lowering, field));
    const WlTypeId own = type_of(lowering, last);
    const gboolean fits =
        type_is_object(lowering, type)
            ? type_kind(lowering, own) == type_kind(lowering, type)
            : clang.getCursorExtent(last).end_int_data == clang.getCursorExtent(field).end_int_data;
    return fits ? last : clang.getNullCursor();
}
