/* The members of records. libclang gives the offsets of fields, but not of bases, and hides the
 * bases of an instantiated template; those follow here from the pattern and the Itanium ABI. */
#include "parse/lower/lowering.h"

#define UNKNOWN_OFFSET (-1)

void record_free(Record *record)
{
    g_array_unref(record->members);
    g_free(record);
}

static gint64 align_up(gint64 offset, guint32 align)
{
    return align ? (offset + align - 1) / align * align : offset;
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
            add_member(record, clang.getNullCursor(), known ? base : 0,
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
            if (lists_members && child.kind == CXCursor_Constructor)
                note_constructor(lowering, child);
        }
    }
    record->base_count = record->members->len;
}

gboolean type_is_empty(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    if (!record || type_row(lowering, type)->size != 1 || record->members->len > record->base_count)
        return FALSE;
    for (guint i = 0; i < record->base_count; i++) {
        const WlTypeId base = record_member(record, i).type;
        if (base && !type_is_empty(lowering, base))
            return FALSE;
    }
    return TRUE;
}

/* Later bases may lie in the tail padding of one that is not plain old data. */
static gint64 data_size(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    if (clang.isPODType(type_details(lowering, type)->source) || record->members->len == 0)
        return type_row(lowering, type)->size;
    const guint last = record->members->len - 1;
    const Member member = record_member(record, last);
    if (member.offset < 0 || !member.type)
        return UNKNOWN_OFFSET;
    const gint64 size = last < record->base_count ? data_size(lowering, member.type)
                                                  : type_row(lowering, member.type)->size;
    return size < 0 ? UNKNOWN_OFFSET : member.offset + size;
}

static void place_bases(Lowering *lowering, Record *record)
{
    const WlSpan bases = {0, record->base_count};
    const Member *primary = NULL;
    WL_FOR_EACH(const Member, base, record->members, bases) {
        if (!primary && base->type && base->offset == 0 &&
            type_record(lowering, base->type)->polymorphic)
            primary = base;
    }
    gint64 end = primary ? data_size(lowering, primary->type)
                         : (record->polymorphic ? (gint64)sizeof(void *) : 0);
    record->polymorphic |= primary != NULL;
    WL_FOR_EACH(Member, base, record->members, bases) {
        if (base == primary || base->offset < 0 || type_is_empty(lowering, base->type))
            continue;
        if (!base->type) {
            base->offset = end == 0 ? 0 : UNKNOWN_OFFSET;
            end = UNKNOWN_OFFSET;
        } else if (end < 0) {
            base->offset = UNKNOWN_OFFSET;
        } else {
            base->offset = align_up(end, type_row(lowering, base->type)->align);
            const gint64 size = data_size(lowering, base->type);
            end = size < 0 ? UNKNOWN_OFFSET : base->offset + size;
        }
    }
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

/* A hidden base at offset 0 either is `base` or derives from it. In the second case, `base` lies at
 * 0 too if each step up has one base only, or if there is no room for it elsewhere. */
static gboolean begins_with(Lowering *lowering, WlTypeId derived, WlTypeId base)
{
    const Record *record = type_record(lowering, derived);
    const gint64 room = record->members->len > record->base_count
                            ? record_member(record, record->base_count).offset
                            : type_row(lowering, derived)->size;
    const gint64 size = type_row(lowering, base)->size;
    if (type_is_empty(lowering, base))
        return TRUE;
    return record->base_count == 1 && size <= type_row(lowering, derived)->size &&
           room - size < (gint64)MAX(type_row(lowering, derived)->align, 1);
}

gint64 base_offset(Lowering *lowering, WlTypeId derived, WlTypeId base)
{
    if (types_match(lowering, derived, base))
        return 0;
    const Record *record = type_record(lowering, derived);
    if (!record || !type_record(lowering, base))
        return UNKNOWN_OFFSET;
    gboolean hidden_at_start = FALSE;
    for (guint i = 0; i < record->base_count; i++) {
        const Member member = record_member(record, i);
        const gint64 inner =
            member.type ? base_offset(lowering, member.type, base) : UNKNOWN_OFFSET;
        if (inner >= 0)
            return member.offset < 0 ? UNKNOWN_OFFSET : member.offset + inner;
        hidden_at_start |= !member.type && member.offset == 0;
    }
    return hidden_at_start && begins_with(lowering, derived, base) ? 0 : UNKNOWN_OFFSET;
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
