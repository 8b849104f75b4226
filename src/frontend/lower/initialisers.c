/* Braced lists and default values. libclang shows a list only as it was written, so the rules that
 * match items to members (brace elision, designators, defaults, conversions) are applied here. */
#include "frontend/lower/lowering.h"

/* Longer arrays are data, not launch values, and their contents are unknown. */
#define MAX_ELEMENTS 1024

typedef struct {
    const Cursors *items;
    guint next;
    gboolean lost; /* the rest of the items cannot be matched to members */
} List;

static gboolean is_list(CXCursor cursor)
{
    return cursor.kind == CXCursor_InitListExpr;
}

static gboolean is_designated(CXCursor item)
{
    return item.kind == CXCursor_UnexposedExpr && clang.getCursorType(item).kind == CXType_Void;
}

WlNodeId lower_initialiser(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    if (type_kind(lowering, type) == WL_TYPE_POINTER &&
        !(lowering->frame->flags & WL_FUNCTION_PATTERN) &&
        clang.getCursorType(expression).kind == CXType_Overload)
        return resolve_overload(lowering, expression, type);
    if (!is_list(expression) || !type)
        return value_convert(lowering, lower_expression(lowering, expression), type);
    if (!descend(lowering, expression))
        return emit_unknown(lowering, type);
    const WlNodeId node = lower_list(lowering, expression, type);
    lowering->frame->depth--;
    return node;
}

static gboolean is_aggregate(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    if (!record)
        return type_kind(lowering, type) == WL_TYPE_ARRAY;
    return record->family != FAMILY_TUPLE && !record->declares_constructor && !record->polymorphic;
}

static gint64 member_count(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    return record ? record->members->len : type_row(lowering, type)->count;
}

static Member member_at(Lowering *lowering, WlTypeId type, gint64 index)
{
    const Record *record = type_record(lowering, type);
    if (record)
        return record_member(record, index);
    const WlTypeId element = type_row(lowering, type)->element;
    const gint64 size = type_row(lowering, element)->size;
    return (Member){clang.getNullCursor(), size < 0 && index > 0 ? -1 : index * size, element};
}

/* A default member initialiser may read earlier members. They are evaluated again for it, which is
 * right only as long as they have no effects. */
Value aggregate_so_far(Lowering *lowering)
{
    const Frame *frame = lowering->frame;
    if (frame->aggregate.opaque)
        return value_unknown(lowering, frame->aggregate.type);
    const guint first = children_begin(lowering);
    for (guint i = frame->aggregate.first; i < frame->aggregate.end; i++)
        children_push(lowering, g_array_index(lowering->stack, WlNodeId, i));
    return value_from(lowering, emit(lowering, WL_NODE_AGGREGATE, frame->aggregate.type, first),
                      frame->aggregate.type);
}

WlNodeId default_member(Lowering *lowering, Member member, gboolean zeroed)
{
    const CXCursor written = member.declaration.kind == CXCursor_FieldDecl
                                 ? field_initialiser(lowering, member.declaration)
                                 : clang.getNullCursor();
    if (!cursor_exists(written))
        return default_value(lowering, member.type, zeroed);
    return with_text(lowering, lower_initialiser(lowering, written, member.type), written,
                     member.declaration);
}

/* The aggregate whose parts are being pushed. */
typedef struct {
    WlTypeId type;
    guint first, opaque;
} Building;

static Building begin_building(const Lowering *lowering, WlTypeId type)
{
    return (Building){type, children_begin(lowering), lowering->frame->opaque};
}

static void push_part(Lowering *lowering, const Building *building, Member member, WlNodeId value)
{
    if (member.offset >= 0 && member.type) {
        if (!type_is_empty(lowering, member.type) || member.declaration.kind == CXCursor_FieldDecl)
            children_push(lowering, emit_part(lowering, member.type, member.offset, value));
    } else if (member.declaration.kind != CXCursor_FieldDecl ||
               !clang.Cursor_isBitField(member.declaration)) {
        /* It lies somewhere in the object, so only the parts that follow are known. */
        children_push(lowering,
                      emit_part(lowering, building->type, 0,
                                emit_unary(lowering, WL_NODE_UNKNOWN, building->type, value)));
    }
}

static WlNodeId default_in(Lowering *lowering, const Building *building, Member member,
                           gboolean zeroed)
{
    Frame *frame = lowering->frame;
    if (!member.type)
        return emit_unknown(lowering, 0);
    const Aggregate outer = frame->aggregate;
    frame->aggregate = (Aggregate){building->type, building->first, children_begin(lowering),
                                   frame->opaque != building->opaque};
    const WlNodeId value = default_member(lowering, member, zeroed);
    frame->aggregate = outer;
    return value;
}

/* Pushes the defaults of the members from `first` up to `end`. Returns whether any has one. */
static gboolean push_defaults(Lowering *lowering, Building *building, gint64 first, gint64 end,
                              gboolean zeroed)
{
    const gboolean is_array = type_kind(lowering, building->type) == WL_TYPE_ARRAY;
    const gboolean is_union = type_row(lowering, building->type)->flags & WL_TYPE_UNION;
    gboolean any = FALSE;
    WlNodeId value = 0;
    for (gint64 i = first; i < end; i++) {
        const Member member = member_at(lowering, building->type, i);
        if (!is_array || i == first)
            value = default_in(lowering, building, member, zeroed);
        if (is_array && !value)
            break;
        any |= value != 0;
        if (is_array && end - first > MAX_ELEMENTS) {
            push_part(lowering, building, (Member){clang.getNullCursor(), -1, 0}, value);
            break;
        }
        if (value) {
            push_part(lowering, building, member, value);
        } else if (!zeroed && !(is_union && any)) {
            push_part(lowering, building, member, emit_unknown(lowering, member.type));
            building->opaque++;
        }
    }
    return any;
}

WlNodeId default_value(Lowering *lowering, WlTypeId type, gboolean zeroed)
{
    Record *record = type_details(lowering, type_details(lowering, type)->unqualified)->record;
    if (!type_is_object(lowering, type) || (record && record->trivial))
        return 0;
    if (type_family(lowering, type) == FAMILY_TUPLE)
        zeroed = TRUE;
    else if (constructs_by_default(lowering, type))
        return construct_from(lowering, type, NULL, 0);
    Building building = begin_building(lowering, type);
    if (push_defaults(lowering, &building, 0, member_count(lowering, type), zeroed) ||
        type_family(lowering, type) == FAMILY_TUPLE)
        return emit(lowering, WL_NODE_AGGREGATE, type, building.first);
    g_array_set_size(lowering->stack, building.first);
    if (record)
        record->trivial = TRUE;
    return 0;
}

static WlNodeId fill(Lowering *lowering, WlTypeId type, List *list, gboolean braced);

/* Whether `item` is the first of several that fill an aggregate whose braces are left out. */
static gboolean elides_braces(Lowering *lowering, CXCursor item, WlTypeId type)
{
    if (is_list(item) || !is_aggregate(lowering, type) || member_count(lowering, type) <= 0)
        return FALSE;
    const WlTypeId own = type_of(lowering, item);
    if (type_kind(lowering, own) == WL_TYPE_ARRAY)
        return type_kind(lowering, type) != WL_TYPE_ARRAY ||
               !type_is_arithmetic(lowering, type_row(lowering, type)->element);
    return base_offset(lowering, own, type) < 0;
}

static WlNodeId take_item(Lowering *lowering, List *list, WlTypeId type)
{
    const CXCursor item = cursor_at(list->items, list->next);
    if (elides_braces(lowering, item, type))
        return fill(lowering, type, list, FALSE);
    list->next++;
    list->lost |= !type && !is_list(item) && !type_is_object(lowering, type_of(lowering, item));
    return lower_initialiser(lowering, item, type);
}

/* The index of the member that a designator names, or of the anonymous one that holds it. */
static gint64 designated_index(Lowering *lowering, WlTypeId type, CXCursor designator)
{
    gint64 index = -1;
    if (designator.kind != CXCursor_MemberRef)
        return evaluate_integer(lowering, designator, &index) &&
                       index < member_count(lowering, type)
                   ? index
                   : -1;
    const Record *record = type_record(lowering, type);
    const CXCursor field = clang.getCursorReferenced(designator);
    for (guint i = 0; record && i < record->members->len; i++) {
        if (declaration_key(record_member(record, i).declaration) == declaration_key(field))
            return i;
    }
    return -1;
}

/* `.a = x`, `[2] = x` or `.a.b = x`. Returns the index of the outermost member, or -1. */
static gint64 take_designated(Lowering *lowering, const Building *building, List *list,
                              gint64 *defaulted)
{
    g_autoptr(Cursors) path = cursor_children(cursor_at(list->items, list->next++));
    Member target = {clang.getNullCursor(), 0, building->type};
    gint64 outermost = -1;
    for (guint i = 0; i + 1 < path->len; i++) {
        const gint64 index = type_is_object(lowering, target.type)
                                 ? designated_index(lowering, target.type, cursor_at(path, i))
                                 : -1;
        if (index < 0)
            return -1;
        const Member inner = member_at(lowering, target.type, index);
        target = (Member){inner.declaration, inner.offset < 0 ? -1 : target.offset + inner.offset,
                          inner.type};
        outermost = i == 0 ? index : outermost;
    }
    if (outermost < 0 || elides_braces(lowering, cursor_last(path), target.type))
        return -1;
    /* Members that are skipped, or filled only in part, get their defaults first. */
    Building outer = *building;
    if (!(type_row(lowering, building->type)->flags & WL_TYPE_UNION))
        push_defaults(lowering, &outer, *defaulted, outermost + (path->len > 2), TRUE);
    *defaulted = MAX(*defaulted, outermost + 1);
    push_part(lowering, building, target,
              lower_initialiser(lowering, cursor_last(path), target.type));
    const gboolean continues =
        list->next < list->items->len && !is_designated(cursor_at(list->items, list->next));
    return path->len > 2 && continues ? -1 : outermost;
}

static WlNodeId fill(Lowering *lowering, WlTypeId type, List *list, gboolean braced)
{
    Building building = begin_building(lowering, type);
    const gboolean is_union = type_row(lowering, type)->flags & WL_TYPE_UNION;
    const gint64 count = member_count(lowering, type);
    gint64 next = 0, defaulted = 0;
    while (list->next < list->items->len && !list->lost) {
        if (is_designated(cursor_at(list->items, list->next))) {
            if (!braced)
                break;
            next = take_designated(lowering, &building, list, &defaulted) + 1;
            list->lost |= next == 0;
        } else if (next < (is_union ? MIN(count, 1) : count)) {
            const Member member = member_at(lowering, type, next++);
            push_part(lowering, &building, member, take_item(lowering, list, member.type));
            defaulted = MAX(defaulted, next);
        } else {
            break;
        }
    }
    if (!is_union || defaulted == 0)
        push_defaults(lowering, &building, defaulted, count, TRUE);
    return emit(lowering, WL_NODE_AGGREGATE, type, building.first);
}

static WlNodeId lower_constructed_list(Lowering *lowering, const Cursors *items, WlTypeId type)
{
    const gboolean is_tuple = is_tuple_of(lowering, type, items->len);
    g_autofree Value *values = values_new(items->len);
    for (guint i = 0; i < items->len; i++) {
        const WlTypeId wanted = is_tuple ? record_member(type_record(lowering, type), i).type : 0;
        values[i] =
            wanted ? value_from(lowering, lower_initialiser(lowering, cursor_at(items, i), wanted),
                                wanted)
                   : lower_expression(lowering, cursor_at(items, i));
    }
    return construct_from(lowering, type, values, items->len);
}

WlNodeId lower_list(Lowering *lowering, CXCursor list, WlTypeId type)
{
    g_autoptr(Cursors) items = cursor_operands(list);
    const WlTypeId target = type_referent(lowering, type);
    const WlTypeKind kind = type_kind(lowering, target);
    if (kind == WL_TYPE_UNKNOWN || kind == WL_TYPE_VOID)
        return lower_opaque(lowering, list, type).node;
    if (items->len == 0) {
        const WlNodeId value = default_value(lowering, target, TRUE);
        return value_convert(
            lowering, value_from(lowering, value ? value : emit_zero(lowering, target), target),
            type);
    }
    const CXCursor first = cursor_at(items, 0);
    const gboolean is_string = first.kind == CXCursor_StringLiteral && kind == WL_TYPE_ARRAY &&
                               type_is_arithmetic(lowering, type_row(lowering, target)->element);
    if (!type_is_object(lowering, target) || is_string ||
        (items->len == 1 && !is_list(first) &&
         types_match(lowering, type_of(lowering, first), target)))
        return lower_initialiser(lowering, first, type);
    if (!is_aggregate(lowering, target))
        return lower_constructed_list(lowering, items, target);
    if (items->len > MAX_ELEMENTS && kind == WL_TYPE_ARRAY &&
        type_is_arithmetic(lowering, type_row(lowering, target)->element))
        return emit_unknown(lowering, target);
    List state = {.items = items};
    const WlNodeId node = fill(lowering, target, &state, TRUE);
    return state.lost || state.next < items->len ? lower_opaque(lowering, list, target).node : node;
}
