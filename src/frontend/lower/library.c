/* The standard library's value plumbing, and its like in libcu++ and Thrust. It is lowered by what
 * it means, because precompiled headers keep few bodies, and libclang hides a tuple's bases. */
#include "frontend/lower/lowering.h"

typedef struct {
    CXCursor call, callee, member;
    const Cursors *arguments;
    WlTypeId type;
} LibraryCall;

static gboolean is_one_of(const char *name, const char *const *names)
{
    return g_strv_contains(names, name);
}

#define IS_ONE_OF(name, ...) is_one_of(name, (const char *const[]){__VA_ARGS__, NULL})

gboolean library_has_body(const char *qualified)
{
    const char *in_library = library_name(qualified);
    const char *last = strrchr(qualified, ':');
    if (in_library)
        return g_str_has_prefix(in_library, "initializer_list::") ||
               g_str_has_prefix(in_library, "numeric_limits::");
    return g_str_has_prefix(qualified, "dim3::") ||
           g_str_has_prefix(qualified, "at::TensorAccessor::") ||
           g_str_has_prefix(qualified, "at::GenericPackedTensorAccessor::") ||
           g_str_has_prefix(qualified, "uint3::") ||
           g_str_has_prefix(qualified, "cooperative_groups::thread_block_tile::") ||
           g_str_equal(qualified, "cooperative_groups::tiled_partition") ||
           g_str_has_prefix(qualified, "__wl_assert_") ||
           (g_str_has_prefix(qualified, "make_") && !last) ||
           (last && IS_ONE_OF(last + 1, "ceil_div", "round_up", "round_down", "DivideAndRoundUp",
                              "ATenCeilDiv", "GET_BLOCKS", "warp_size"));
}

WlNodeId emit_tuple(Lowering *lowering, WlTypeId type, const Value *elements, guint count)
{
    const Record *record = type_record(lowering, type);
    const guint first = children_begin(lowering);
    for (guint i = 0; i < count; i++) {
        const Member member = record_member(record, i);
        children_push(lowering, emit_part(lowering, member.type, member.offset,
                                          value_convert(lowering, elements[i], member.type)));
    }
    return emit(lowering, WL_NODE_AGGREGATE, type, first);
}

Value lower_initializer_list(Lowering *lowering, Value array, WlTypeId type)
{
    if (type_family(lowering, type) != FAMILY_INITIALIZER_LIST)
        return value_from(lowering, emit_unary(lowering, WL_NODE_UNKNOWN, type, array.node), type);
    const WlType row = *type_row(lowering, array.type);
    const WlNodeId start = emit_part(lowering, type_pointer(lowering, row.element), 0, array.node);
    const WlNodeId length =
        emit_part(lowering, lowering->long_type, sizeof(void *),
                  emit_leaf(lowering, WL_NODE_INTEGER, lowering->long_type, row.count));
    return value_from(lowering, emit_pair(lowering, WL_NODE_AGGREGATE, type, start, length), type);
}

static WlTypeId element_type(Lowering *lowering, WlTypeId container)
{
    if (type_kind(lowering, container) == WL_TYPE_ARRAY)
        return type_row(lowering, container)->element;
    return lower_type(lowering, clang.Type_getTemplateArgumentAsType(
                                    type_details(lowering, container)->source, 0));
}

static WlNodeId emit_length(Lowering *lowering, WlTypeId array)
{
    const Record *record = type_record(lowering, array);
    const gint64 count = record ? clang.Cursor_getTemplateArgumentValue(record->declaration, 1)
                                : type_row(lowering, array)->count;
    return count < 0 ? emit_unknown(lowering, lowering->long_type)
                     : emit_leaf(lowering, WL_NODE_INTEGER, lowering->long_type, count);
}

gboolean is_sequence(Lowering *lowering, WlTypeId type)
{
    const Family family = type_family(lowering, type);
    return type_kind(lowering, type) == WL_TYPE_ARRAY || family == FAMILY_ARRAY ||
           family == FAMILY_INITIALIZER_LIST;
}

Value sequence_element(Lowering *lowering, Value sequence, WlNodeId index)
{
    const WlTypeId element = element_type(lowering, sequence.type);
    WlNodeId start = sequence.node;
    if (type_family(lowering, sequence.type) == FAMILY_INITIALIZER_LIST)
        start = emit_load(lowering, type_pointer(lowering, element), start);
    return (Value){emit_index(lowering, element, start, index), element, FORM_ADDRESS};
}

WlNodeId sequence_length(Lowering *lowering, Value sequence)
{
    if (type_family(lowering, sequence.type) != FAMILY_INITIALIZER_LIST)
        return emit_length(lowering, sequence.type);
    return emit_load(lowering, lowering->long_type,
                     emit_field(lowering, lowering->long_type, sequence.node, sizeof(void *)));
}

static Value element_at(Lowering *lowering, Value object, gint64 index)
{
    if (type_family(lowering, object.type) == FAMILY_TUPLE)
        return value_member(lowering, object.node,
                            record_member(type_record(lowering, object.type), index));
    return sequence_element(lowering, object,
                            emit_leaf(lowering, WL_NODE_INTEGER, lowering->long_type, index));
}

static WlTypeId argument_type(Lowering *lowering, const LibraryCall *call, guint index)
{
    return type_of(lowering, cursor_at(call->arguments, index));
}

static Value argument(Lowering *lowering, const LibraryCall *call, guint index)
{
    return lower_expression(lowering, cursor_at(call->arguments, index));
}

static gboolean lower_array_method(Lowering *lowering, const LibraryCall *call, const char *name,
                                   Value *result)
{
    const gboolean has_member = cursor_exists(call->member);
    const gboolean indexes =
        IS_ONE_OF(name, "operator[]", "at") && call->arguments->len == 2U - has_member;
    const gboolean at_start = IS_ONE_OF(name, "data", "begin", "cbegin", "front");
    if (!indexes && !(call->arguments->len == !has_member &&
                      (at_start || IS_ONE_OF(name, "end", "cend", "back", "size"))))
        return FALSE;
    const Value array =
        has_member ? lower_object(lowering, call->member) : argument(lowering, call, 0);
    if (!is_sequence(lowering, array.type)) {
        *result = value_from(
            lowering, emit_unary(lowering, WL_NODE_UNKNOWN, call->type, array.node), call->type);
        return TRUE;
    }
    WlNodeId index = indexes    ? lower_value(lowering, cursor_last(call->arguments))
                     : at_start ? emit_zero(lowering, lowering->long_type)
                                : emit_length(lowering, array.type);
    if (g_str_equal(name, "size")) {
        *result = value_from(
            lowering, emit_convert(lowering, index, lowering->long_type, call->type), call->type);
        return TRUE;
    }
    if (g_str_equal(name, "back"))
        node_row(lowering, index)->value--;
    *result = sequence_element(lowering, array, index);
    with_place(lowering, result->node, call->call);
    if (!indexes && !IS_ONE_OF(name, "front", "back"))
        *result = (Value){result->node, call->type, FORM_VALUE};
    return TRUE;
}

static gboolean lower_get(Lowering *lowering, const LibraryCall *call, Value *result)
{
    const WlTypeId whole = argument_type(lowering, call, 0);
    const Family family = type_family(lowering, whole);
    if ((family != FAMILY_TUPLE && family != FAMILY_ARRAY) ||
        clang.Cursor_getTemplateArgumentKind(call->callee, 0) != CXTemplateArgumentKind_Integral)
        return FALSE;
    const gint64 index = clang.Cursor_getTemplateArgumentValue(call->callee, 0);
    if (family == FAMILY_TUPLE && index >= type_record(lowering, whole)->members->len)
        return FALSE;
    *result = element_at(lowering, argument(lowering, call, 0), index);
    return TRUE;
}

static gboolean lower_make_tuple(Lowering *lowering, const LibraryCall *call, Value *result)
{
    if (!is_tuple_of(lowering, call->type, call->arguments->len))
        return FALSE;
    g_autofree Value *elements = lower_all(lowering, call->arguments);
    *result = value_from(lowering, emit_tuple(lowering, call->type, elements, call->arguments->len),
                         call->type);
    return TRUE;
}

gboolean is_tuple_of(Lowering *lowering, WlTypeId type, guint count)
{
    return type_family(lowering, type) == FAMILY_TUPLE &&
           type_record(lowering, type)->members->len == count;
}

gboolean tuples_correspond(Lowering *lowering, WlTypeId one, WlTypeId other)
{
    return type_family(lowering, one) == FAMILY_TUPLE &&
           is_tuple_of(lowering, other, type_record(lowering, one)->members->len);
}

WlNodeId convert_tuple(Lowering *lowering, Value source, WlTypeId type)
{
    const guint first = children_begin(lowering);
    const guint count = type_record(lowering, type)->members->len;
    source = push_temporary(lowering, source);
    g_autofree Value *elements = values_new(count);
    for (guint i = 0; i < count; i++)
        elements[i] = element_at(lowering, source, i);
    children_push(lowering, emit_tuple(lowering, type, elements, count));
    return emit(lowering, WL_NODE_STATEMENTS, type, first);
}

static void push_store(Lowering *lowering, const LibraryCall *call, Value target, Value source)
{
    /* std::ignore takes anything. */
    if (type_is_empty(lowering, target.type))
        return;
    const WlNodeId store = emit_pair(lowering, WL_NODE_STORE, target.type, target.node,
                                     value_convert(lowering, source, target.type));
    children_push(lowering, with_place(lowering, store, call->call));
}

/* Element by element, as std::tie(a, b) = f() assigns through references. */
static gboolean lower_tuple_assignment(Lowering *lowering, const LibraryCall *call, Value *result)
{
    if (call->arguments->len != 2 || !tuples_correspond(lowering, argument_type(lowering, call, 0),
                                                        argument_type(lowering, call, 1)))
        return FALSE;
    const guint first = children_begin(lowering);
    const Value source = push_temporary(lowering, argument(lowering, call, 1));
    const Value target = push_temporary(lowering, argument(lowering, call, 0));
    for (guint i = 0; i < type_record(lowering, target.type)->members->len; i++) {
        const Value element = element_at(lowering, target, i);
        push_store(lowering, call, element, element_at(lowering, source, i));
    }
    children_push(lowering, target.node);
    *result =
        value_from(lowering, emit(lowering, WL_NODE_STATEMENTS, target.type, first), target.type);
    return TRUE;
}

static gboolean lower_swap(Lowering *lowering, const LibraryCall *call, Value *result)
{
    const WlTypeId type = argument_type(lowering, call, 0);
    if (!lowering->frame->function || type_row(lowering, type)->size <= 0)
        return FALSE;
    const guint first = children_begin(lowering);
    const Value one = push_temporary(lowering, argument(lowering, call, 0));
    const Value other = push_temporary(lowering, argument(lowering, call, 1));
    const WlVariableId saved = add_hidden_local(lowering, "", type);
    push_declare(lowering, saved, value_read(lowering, one));
    push_store(lowering, call, one, other);
    push_store(lowering, call, other, variable_value(lowering, saved));
    children_push(lowering, emit_zero(lowering, lowering->int_type));
    *result =
        value_from(lowering, emit(lowering, WL_NODE_STATEMENTS, call->type, first), call->type);
    return TRUE;
}

static gboolean lower_make_pointer(Lowering *lowering, const LibraryCall *call, Value *result)
{
    const WlTypeId object = element_type(lowering, call->type);
    const guint count = call->arguments->len;
    if (type_kind(lowering, object) != WL_TYPE_RECORD ||
        type_row(lowering, object)->flags & WL_TYPE_SYSTEM)
        return FALSE;
    g_autofree Value *values = lower_all(lowering, call->arguments);
    const WlNodeId initialiser = count == 0 ? zeroed_default(lowering, object)
                                            : construct_from(lowering, object, values, count);
    const WlTypeId pointer = type_pointer(lowering, object);
    const WlNodeId part =
        emit_part(lowering, pointer, 0, emit_unary(lowering, WL_NODE_NEW, pointer, initialiser));
    *result =
        value_from(lowering, emit_unary(lowering, WL_NODE_AGGREGATE, call->type, part), call->type);
    return TRUE;
}

/* A smart pointer begins with the address of its object, unless a deleter comes first. */
static gboolean lower_owned(Lowering *lowering, const LibraryCall *call, const char *name,
                            Value *result)
{
    const gboolean dereferences = g_str_has_suffix(name, "*");
    const WlTypeId owner = type_of(lowering, clang.getCursorSemanticParent(call->callee));
    if (g_str_has_prefix(name, "unique_ptr") && type_row(lowering, owner)->size != sizeof(void *))
        return FALSE;
    const Value object = cursor_exists(call->member) ? lower_object(lowering, call->member)
                                                     : argument(lowering, call, 0);
    const WlTypeId pointer = dereferences ? type_pointer(lowering, call->type) : call->type;
    *result = (Value){emit_load(lowering, pointer, object.node), call->type,
                      dereferences ? FORM_ADDRESS : FORM_VALUE};
    return TRUE;
}

static gboolean lower_by_name(Lowering *lowering, const LibraryCall *call, const char *name,
                              Value *result)
{
    const guint count = call->arguments->len;
    if (count == 1 && IS_ONE_OF(name, "move", "forward", "as_const", "addressof")) {
        const Value object = argument(lowering, call, 0);
        const gboolean is_pointer = g_str_equal(name, "addressof");
        *result = (Value){value_address(lowering, object), is_pointer ? call->type : object.type,
                          is_pointer ? FORM_VALUE : FORM_ADDRESS};
        return TRUE;
    }
    if (count == 1 && g_str_equal(name, "get"))
        return lower_get(lowering, call, result);
    if (count == 2 && g_str_equal(name, "swap"))
        return lower_swap(lowering, call, result);
    if (IS_ONE_OF(name, "make_pair", "make_tuple", "tie", "forward_as_tuple"))
        return lower_make_tuple(lowering, call, result);
    if (count == 1 && IS_ONE_OF(name, "begin", "cbegin", "end", "cend", "data") &&
        is_sequence(lowering, argument_type(lowering, call, 0)) &&
        type_family(lowering, argument_type(lowering, call, 0)) != FAMILY_INITIALIZER_LIST)
        return lower_array_method(lowering, call, name, result);
    if (IS_ONE_OF(name, "make_unique", "make_shared"))
        return lower_make_pointer(lowering, call, result);
    if (IS_ONE_OF(name, "unique_ptr::operator->", "unique_ptr::operator*", "unique_ptr::get",
                  "__shared_ptr_access::operator->", "__shared_ptr_access::operator*",
                  "__shared_ptr::get"))
        return lower_owned(lowering, call, name, result);
    if (IS_ONE_OF(name, "tuple::operator=", "pair::operator="))
        return lower_tuple_assignment(lowering, call, result);
    return g_str_has_prefix(name, "array::") &&
           lower_array_method(lowering, call, name + strlen("array::"), result);
}

gboolean lower_library_call(Lowering *lowering, CXCursor call, CXCursor callee, CXCursor member,
                            const Cursors *arguments, Value *result)
{
    char *qualified = g_hash_table_lookup(lowering->library_names, declaration_key(callee));
    if (!qualified) {
        qualified = qualified_name(callee);
        g_hash_table_insert(lowering->library_names, declaration_key(callee), qualified);
    }
    if (g_str_equal(qualified, "__builtin_expect") && arguments->len == 2) {
        *result = lower_expression(lowering, cursor_at(arguments, 0));
        return TRUE;
    }
    const char *name = library_name(qualified);
    const LibraryCall details = {call, callee, member, arguments, type_of(lowering, call)};
    return name && lower_by_name(lowering, &details, name, result);
}
