/* Where base classes lie. libclang does not say, so it follows here from the Itanium ABI. Of a base
 * that depends on a template's parameter, it hides even the type; only its template is known. */
#include "frontend/lower/lowering.h"

/* A template may derive from itself. */
#define MAX_GENERATIONS 8

gint64 align_up(gint64 offset, guint32 align)
{
    return align ? (offset + align - 1) / align * align : offset;
}

CXCursor base_declaration(CXCursor specifier)
{
    return cursor_definition(clang.getTypeDeclaration(clang.getCursorType(specifier)));
}

/* Follows single inheritance up from a template, for as long as `*pattern` is not `wanted`.
 * Returns whether a class on the way has a virtual method. */
static gboolean climb(CXCursor *pattern, CXCursor wanted)
{
    gboolean polymorphic = FALSE;
    for (guint i = 0; i < MAX_GENERATIONS && cursor_is_record(*pattern) &&
                      declaration_key(*pattern) != declaration_key(wanted);
         i++) {
        g_autoptr(Cursors) members = cursor_children(*pattern);
        guint bases = 0;
        for (guint j = 0; j < members->len; j++) {
            const CXCursor member = cursor_at(members, j);
            polymorphic |= cursor_is_function(member) && clang.CXXMethod_isVirtual(member);
            if (member.kind == CXCursor_CXXBaseSpecifier) {
                bases += 1 + clang.isVirtualBase(member);
                *pattern = base_declaration(member);
            }
        }
        if (bases != 1)
            *pattern = clang.getNullCursor();
    }
    return polymorphic;
}

static gboolean is_polymorphic(Lowering *lowering, Member base)
{
    return base.type ? type_record(lowering, base.type)->polymorphic
                     : climb(&base.declaration, clang.getNullCursor());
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
    if (!record)
        return UNKNOWN_OFFSET;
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

void place_bases(Lowering *lowering, Record *record)
{
    const WlSpan bases = {0, record->base_count};
    const Member *primary = NULL;
    WL_FOR_EACH(const Member, base, record->members, bases) {
        if (!primary && base->offset == 0 && is_polymorphic(lowering, *base))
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

/* A hidden base at offset 0 either is `base` or derives from it. In the second case, `base` lies at
 * 0 too if each step up has one base only, or if there is no room for it elsewhere. */
static gboolean begins_with(Lowering *lowering, WlTypeId derived, CXCursor hidden, WlTypeId base)
{
    const Record *record = type_record(lowering, derived);
    const Record *wanted = type_record(lowering, base);
    const CXCursor pattern = cursor_pattern(wanted->declaration);
    const gboolean gains_table = climb(&hidden, pattern) && !wanted->polymorphic;
    if (declaration_key(hidden) == declaration_key(pattern))
        return !gains_table;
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
    const Member *hidden = NULL;
    for (guint i = 0; i < record->base_count; i++) {
        const Member member = record_member(record, i);
        const gint64 inner =
            member.type ? base_offset(lowering, member.type, base) : UNKNOWN_OFFSET;
        if (inner >= 0)
            return member.offset < 0 ? UNKNOWN_OFFSET : member.offset + inner;
        if (!member.type && member.offset == 0)
            hidden = &g_array_index(record->members, Member, i);
    }
    return hidden && begins_with(lowering, derived, hidden->declaration, base) ? 0 : UNKNOWN_OFFSET;
}
