/* Constructions and `new`. */
#include "frontend/lower/lowering.h"

/* An instantiated class lists no members, so its constructors are gathered as they turn up. */
void note_constructor(Lowering *lowering, CXCursor constructor)
{
    Cursors *known =
        cursors_under(lowering->constructors,
                      clang.getCanonicalCursor(clang.getCursorSemanticParent(constructor)));
    constructor = clang.getCanonicalCursor(constructor);
    for (guint i = 0; i < known->len; i++) {
        if (declaration_key(cursor_at(known, i)) == declaration_key(constructor))
            return;
    }
    cursors_add(known, constructor);
}

/* 0 if the argument cannot be passed, and more for a better match. */
static int match_argument(Lowering *lowering, Value argument, CXCursor parameter)
{
    const WlTypeId type = type_referent(lowering, type_of(lowering, parameter));
    if (types_match(lowering, argument.type, type))
        return 2;
    if (type_is_arithmetic(lowering, type))
        return type_is_arithmetic(lowering, argument.type);
    const WlTypeKind from = type_kind(lowering, argument.type);
    return type_kind(lowering, type) == WL_TYPE_POINTER && from != WL_TYPE_RECORD &&
           !type_is_arithmetic(lowering, argument.type);
}

static int match_constructor(Lowering *lowering, CXCursor constructor, const Value *arguments,
                             guint count)
{
    g_autoptr(Cursors) parameters = cursor_arguments(constructor);
    if (clang.CXXMethod_isDeleted(constructor) || count > parameters->len)
        return 0;
    if (count < parameters->len &&
        !cursor_exists(clang.Cursor_getVarDeclInitializer(cursor_at(parameters, count))))
        return 0;
    int score = 1;
    for (guint i = 0; i < count; i++) {
        const int match = match_argument(lowering, arguments[i], cursor_at(parameters, i));
        if (!match)
            return 0;
        score += match;
    }
    return score;
}

/* Overload resolution, for the constructions inside a braced list, which libclang hides. */
static CXCursor find_constructor(Lowering *lowering, const Record *record, const Value *arguments,
                                 guint count)
{
    const Cursors *known = g_hash_table_lookup(
        lowering->constructors, declaration_key(clang.getCanonicalCursor(record->declaration)));
    if (cursor_exists(clang.getSpecializedCursorTemplate(record->declaration)))
        entangle(lowering);
    CXCursor best = clang.getNullCursor();
    int best_score = 0;
    for (guint i = 0; known && i < known->len; i++) {
        const int score = match_constructor(lowering, cursor_at(known, i), arguments, count);
        if (score > 0 && score >= best_score)
            best = score > best_score ? cursor_at(known, i) : clang.getNullCursor();
        best_score = MAX(best_score, score);
    }
    return best;
}

static gboolean has_template_argument(CXType type, CXType wanted)
{
    for (int i = 0; i < clang.Type_getNumTemplateArguments(type); i++)
        if (clang.getCanonicalType(clang.Type_getTemplateArgumentAsType(type, i)).data[0] ==
            clang.getCanonicalType(wanted).data[0])
            return TRUE;
    return FALSE;
}

static gboolean takes_exactly(CXCursor constructor, CXCursor model)
{
    const CXType own = clang.getCursorType(constructor), wanted = clang.getCursorType(model);
    for (int i = 0; i <= clang.Cursor_getNumArguments(model); i++)
        if (clang.getCanonicalType(clang.getArgType(own, i)).data[0] !=
            clang.getCanonicalType(clang.getArgType(wanted, i)).data[0])
            return FALSE;
    return TRUE;
}

WlTypeId find_hidden_base(Lowering *lowering, CXCursor pattern, CXCursor inherited)
{
    const CXType derived = clang.getCursorType(clang.getCursorSemanticParent(inherited));
    CXCursor best = clang.getNullCursor();
    int best_score = 0;
    const Cursors *constructors = instances_of(lowering, pattern);
    for (guint i = 0; constructors && i < constructors->len; i++) {
        const CXCursor function = cursor_at(constructors, i);
        const CXCursor owner = clang.getCursorSemanticParent(function);
        if (!takes_exactly(function, inherited) || function_is_dependent(function) ||
            declaration_key(owner) == declaration_key(best))
            continue;
        const int score = 1 + has_template_argument(clang.getCursorType(owner), derived);
        if (score >= best_score)
            best = score > best_score ? owner : clang.getNullCursor();
        best_score = MAX(best_score, score);
    }
    return cursor_exists(best) ? type_of(lowering, best) : 0;
}

/* Such as a container, whose members mean nothing to the analysis. */
static gboolean is_library_class(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    return record && record->family == FAMILY_PLAIN && record->declares_constructor &&
           library_name(wl_module_string(lowering->module, type_row(lowering, type)->name));
}

gboolean constructs_by_default(Lowering *lowering, WlTypeId type)
{
    const Record *record = type_record(lowering, type);
    if (!record || !record->declares_constructor)
        return FALSE;
    if (is_library_class(lowering, type))
        return TRUE;
    const CXCursor constructor = find_constructor(lowering, record, NULL, 0);
    return cursor_exists(constructor) ? !clang.CXXMethod_isDefaulted(constructor)
                                      : !record->defaults_constructor;
}

WlNodeId construct_from(Lowering *lowering, WlTypeId type, const Value *arguments, guint count)
{
    if (count == 1 && tuples_correspond(lowering, type, arguments[0].type))
        return convert_tuple(lowering, arguments[0], type);
    if (is_tuple_of(lowering, type, count))
        return emit_tuple(lowering, type, arguments, count);
    const Record *record = type_record(lowering, type);
    const CXCursor constructor =
        record ? find_constructor(lowering, record, arguments, count) : clang.getNullCursor();
    const guint first = children_begin(lowering);
    if (!cursor_exists(constructor) || clang.CXXMethod_isDefaulted(constructor)) {
        for (guint i = 0; i < count; i++)
            children_push(lowering, arguments[i].form == FORM_ADDRESS
                                        ? arguments[i].node
                                        : value_read(lowering, arguments[i]));
        return emit(lowering, WL_NODE_UNKNOWN, type, first);
    }
    children_push(lowering, emit_function(lowering, lower_function(lowering, constructor)));
    g_autoptr(Cursors) parameters = cursor_arguments(constructor);
    for (guint i = 0; i < parameters->len; i++) {
        const CXCursor parameter = cursor_at(parameters, i);
        children_push(lowering, i < count ? value_convert(lowering, arguments[i],
                                                          type_of(lowering, parameter))
                                          : lower_default_argument(lowering, parameter));
    }
    return node_add_flags(lowering, emit(lowering, WL_NODE_CONSTRUCT, type, first),
                          WL_NODE_IMPLICIT);
}

/* A defaulted default constructor. Those of containers are called, so that they can be modelled. */
gboolean is_memberwise(Lowering *lowering, CXCursor constructor)
{
    if (constructor.kind != CXCursor_Constructor ||
        !clang.CXXConstructor_isDefaultConstructor(constructor) ||
        !clang.CXXMethod_isDefaulted(constructor))
        return FALSE;
    return !is_library_class(lowering,
                             type_of(lowering, clang.getCursorSemanticParent(constructor)));
}

WlNodeId zeroed_default(Lowering *lowering, WlTypeId type)
{
    const WlNodeId value = default_value(lowering, type, TRUE);
    return value ? value : emit_zero(lowering, type);
}

static WlNodeId lower_tuple_construction(Lowering *lowering, const Cursors *arguments,
                                         WlTypeId type)
{
    if (arguments->len == 0)
        return zeroed_default(lowering, type);
    g_autofree Value *values = lower_all(lowering, arguments);
    return arguments->len == 1 ? value_convert(lowering, values[0], type)
                               : construct_from(lowering, type, values, arguments->len);
}

/* A CUB collective that is given no storage declares its own, once for each instantiation. */
static void push_private_storage(Lowering *lowering, CXCursor call, CXCursor constructor,
                                 WlTypeId type)
{
    WlVariableId storage = table_get(lowering->globals, declaration_key(constructor));
    if (!storage) {
        Value member = value_unknown(lowering, type);
        const WlTypeId held = find_member(lowering, "temp_storage", &member) ? member.type : 0;
        const WlVariable row = {
            .name = lower_intern(lowering, "private_storage"),
            .place = place_of(lowering, call),
            .type = held,
            .align = type_row(lowering, held)->align,
            .storage = WL_STORAGE_SHARED,
            .order = lowering->frame->order,
        };
        storage = lowering->module->variables->len;
        g_array_append_val(lowering->module->variables, row);
        table_set(lowering->globals, declaration_key(constructor), storage);
    }
    children_push(lowering, emit_variable(lowering, storage));
}

static WlNodeId lower_constructor_call(Lowering *lowering, CXCursor call, CXCursor constructor,
                                       const Cursors *arguments, WlTypeId type)
{
    const guint first = children_begin(lowering);
    const WlFunctionId id = lower_function(lowering, constructor);
    children_push(lowering, emit_function(lowering, id));
    if (arguments->len == 0 && function_row(lowering, id)->collective_block[0])
        push_private_storage(lowering, call, constructor, type);
    const gboolean is_dim3 =
        g_str_equal(wl_module_string(lowering->module, type_row(lowering, type)->name), "dim3");
    const gboolean is_implicit =
        arguments->len > 0 && clang.equalRanges(clang.getCursorExtent(call),
                                                clang.getCursorExtent(cursor_at(arguments, 0)));
    /* An argument that a macro's body spells has the extent of the whole construction. */
    push_arguments(lowering, is_implicit ? clang.getNullCursor() : call, constructor, arguments,
                   is_dim3 && !(is_implicit && begins_in_macro(lowering, call)));
    const WlNodeId node =
        with_place(lowering, emit(lowering, WL_NODE_CONSTRUCT, type, first), call);
    return node_add_flags(lowering, node, is_implicit ? WL_NODE_IMPLICIT : 0);
}

Value lower_construction(Lowering *lowering, CXCursor call, CXCursor constructor, WlTypeId type)
{
    g_autoptr(Cursors) arguments = cursor_arguments(call);
    const gboolean is_named = constructor.kind == CXCursor_Constructor;
    const gboolean is_plain =
        !is_named || (arguments->len > 0 ? clang.CXXMethod_isDefaulted(constructor) != 0
                                         : is_memberwise(lowering, constructor));
    WlNodeId node = 0;
    if (!type_is_object(lowering, type) || (!is_named && arguments->len == 0))
        return lower_opaque(lowering, call, type);
    if (type_family(lowering, type) == FAMILY_TUPLE)
        node = lower_tuple_construction(lowering, arguments, type);
    else if (type_kind(lowering, type) == WL_TYPE_ARRAY || (is_plain && arguments->len == 0))
        node = zeroed_default(lowering, type);
    else if (is_plain)
        node = lower_initialiser(lowering, cursor_at(arguments, 0), type);
    else
        node = lower_constructor_call(lowering, call, constructor, arguments, type);
    return value_from(lowering, node, type);
}

static WlNodeId lower_new_initialiser(Lowering *lowering, CXCursor initialiser, WlTypeId type)
{
    /* `new T` and `new T()` look alike, so neither is taken to zero anything. */
    if (initialiser.kind == CXCursor_CallExpr &&
        is_memberwise(lowering, clang.getCursorReferenced(initialiser)))
        return default_value(lowering, type, FALSE);
    return lower_initialiser(lowering, initialiser, type);
}

/* The children are the placement, any template arguments, the length and the initialiser. */
Value lower_new(Lowering *lowering, CXCursor expression, WlTypeId type)
{
    const WlTypeId object = type_row(lowering, type)->element;
    g_autoptr(Cursors) operands = cursor_operands(expression);
    if (type_kind(lowering, type) != WL_TYPE_POINTER)
        return lower_opaque(lowering, expression, type);
    const guint first = children_begin(lowering);
    if (operands->len > 0) {
        const CXCursor last = cursor_last(operands);
        const WlType *row = type_row(lowering, object);
        const gboolean may_be_length = row->kind == WL_TYPE_INTEGER && row->size == sizeof(gsize);
        const gboolean is_placed =
            operands->len > 1 &&
            (row->kind != WL_TYPE_RECORD ||
             !type_is_arithmetic(lowering, type_of(lowering, cursor_at(operands, 0))));
        const gboolean initialises =
            !may_be_length && types_match(lowering, type_of(lowering, last), object);
        if (is_placed || (!initialises && (operands->len > 1 ||
                                           !type_is_arithmetic(lowering, type_of(lowering, last)))))
            return lower_opaque(lowering, expression, type);
        const WlNodeId value = initialises ? lower_new_initialiser(lowering, last, object) : 0;
        if (value)
            children_push(lowering, value);
    }
    return (Value){with_place(lowering, emit(lowering, WL_NODE_NEW, type, first), expression), type,
                   FORM_VALUE};
}
