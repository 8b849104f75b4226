/* Rows of `types`, one for each canonical type. */
#include "frontend/lower/lowering.h"

void type_details_free(TypeDetails *details)
{
    if (details->record)
        record_free(details->record);
    g_free(details);
}

static WlTypeId add_type(Lowering *lowering, WlType row, TypeDetails details)
{
    const WlTypeId id = lowering->module->types->len;
    if (!details.unqualified)
        details.unqualified = id;
    g_array_append_val(lowering->module->types, row);
    g_ptr_array_add(lowering->type_details, g_memdup2(&details, sizeof details));
    return id;
}

static WlTypeId add_basic_type(Lowering *lowering, WlTypeKind kind, const char *name, guint size)
{
    const WlType row = {
        .kind = kind,
        .name = lower_intern(lowering, name),
        .size = size,
        .align = size,
        .flags = kind == WL_TYPE_INTEGER ? WL_TYPE_SIGNED : 0,
    };
    return add_type(lowering, row, (TypeDetails){0});
}

void types_begin(Lowering *lowering)
{
    g_ptr_array_add(lowering->type_details, g_new0(TypeDetails, 1));
    /* As in GNU C, arithmetic on `void *` counts bytes. */
    lowering->void_type = add_basic_type(lowering, WL_TYPE_VOID, "void", 1);
    lowering->bool_type = add_basic_type(lowering, WL_TYPE_BOOL, "bool", 1);
    lowering->int_type = add_basic_type(lowering, WL_TYPE_INTEGER, "int", 4);
    lowering->long_type = add_basic_type(lowering, WL_TYPE_INTEGER, "long", 8);
}

static WlTypeId add_indirection(Lowering *lowering, WlTypeId element, gboolean is_reference)
{
    const WlType *target = type_row(lowering, element);
    g_autofree char *name = g_strconcat(target->flags & WL_TYPE_CONST ? "const " : "",
                                        wl_module_string(lowering->module, target->name),
                                        is_reference ? " &" : " *", NULL);
    const WlType row = {
        .kind = WL_TYPE_POINTER,
        .name = lower_intern(lowering, name),
        .size = sizeof(void *),
        .align = sizeof(void *),
        .flags = is_reference ? WL_TYPE_REFERENCE : 0,
        .element = element,
    };
    return add_type(lowering, row, (TypeDetails){0});
}

WlTypeId type_pointer(Lowering *lowering, WlTypeId element)
{
    TypeDetails *details = type_details(lowering, element);
    if (!details->pointer)
        details->pointer = add_indirection(lowering, element, FALSE);
    return details->pointer;
}

WlTypeId type_reference(Lowering *lowering, WlTypeId element)
{
    TypeDetails *details = type_details(lowering, element);
    if (!details->reference)
        details->reference = add_indirection(lowering, element, TRUE);
    return details->reference;
}

static WlTypeId add_variant(Lowering *lowering, WlTypeId type, WlTypeFlags qualifiers)
{
    const TypeDetails *original = type_details(lowering, type);
    WlType row = *type_row(lowering, type);
    row.flags |= qualifiers;
    return add_type(lowering, row,
                    (TypeDetails){.source = original->source,
                                  .unqualified = original->unqualified,

                                  .dependent = original->dependent});
}

WlTypeId type_const(Lowering *lowering, WlTypeId type)
{
    TypeDetails *details = type_details(lowering, type);
    if (!details->constant)
        details->constant = add_variant(lowering, type, WL_TYPE_CONST);
    return details->constant;
}

WlTypeId type_unbounded(Lowering *lowering, WlTypeId array)
{
    WlType row = *type_row(lowering, array);
    if (type_kind(lowering, row.element) == WL_TYPE_ARRAY)
        row.element = type_unbounded(lowering, row.element);
    row.size = row.count = WL_SIZE_UNKNOWN;
    return add_type(lowering, row, (TypeDetails){.inexact = TRUE});
}

/* libclang gives a parameter, and each use of it, the type that was written. */
WlTypeId type_decayed(Lowering *lowering, WlTypeId type)
{
    const WlType row = *type_row(lowering, type);
    if (row.kind == WL_TYPE_VOID)
        return type_pointer(lowering, type);
    if (row.kind != WL_TYPE_ARRAY)
        return type;
    return type_pointer(lowering, row.flags & WL_TYPE_CONST ? type_const(lowering, row.element)
                                                            : row.element);
}

WlTypeId type_referent(const Lowering *lowering, WlTypeId type)
{
    return type_is_reference(lowering, type) ? type_row(lowering, type)->element : type;
}

gboolean types_match(const Lowering *lowering, WlTypeId one, WlTypeId other)
{
    return type_details(lowering, one)->unqualified == type_details(lowering, other)->unqualified;
}

static WlType classify(CXType type)
{
    switch (type.kind) {
    case CXType_Void:
    case CXType_FunctionProto: /* a function is never loaded: its address stands for it */
    case CXType_FunctionNoProto:
        return (WlType){.kind = WL_TYPE_VOID};
    case CXType_Bool:
        return (WlType){.kind = WL_TYPE_BOOL};
    case CXType_Char_U ... CXType_ULongLong:
        return (WlType){.kind = WL_TYPE_INTEGER};
    case CXType_Char_S ... CXType_LongLong:
        return (WlType){.kind = WL_TYPE_INTEGER, .flags = WL_TYPE_SIGNED};
    case CXType_Float ... CXType_LongDouble:
    case CXType_Float128 ... CXType_Float16:
    case CXType_BFloat16:
        return (WlType){.kind = WL_TYPE_FLOAT};
    case CXType_Pointer:
    case CXType_MemberPointer:
    case CXType_NullPtr:
        return (WlType){.kind = WL_TYPE_POINTER};
    case CXType_LValueReference:
    case CXType_RValueReference:
        return (WlType){.kind = WL_TYPE_POINTER, .flags = WL_TYPE_REFERENCE};
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
    case CXType_DependentSizedArray:
        return (WlType){.kind = WL_TYPE_ARRAY};
    case CXType_Record:
        return (WlType){.kind = WL_TYPE_RECORD};
    case CXType_Enum: {
        WlType row = classify(
            clang.getCanonicalType(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type))));
        row.flags |= WL_TYPE_ENUM;
        return row;
    }
    default:
        return (WlType){.kind = WL_TYPE_UNKNOWN};
    }
}

/* libclang crashes when asked for the size of a placeholder, such as that of a bound method. */
static gboolean has_layout(CXType type, WlTypeKind kind)
{
    return kind > WL_TYPE_VOID || type.kind == CXType_Int128 || type.kind == CXType_UInt128 ||
           type.kind == CXType_Complex || type.kind == CXType_Vector ||
           type.kind == CXType_ExtVector || type.kind == CXType_MemberPointer ||
           type.kind == CXType_Atomic;
}

static void describe_record(CXType type, WlType *row, TypeDetails *details)
{
    const CXCursor declaration = cursor_definition(clang.getTypeDeclaration(type));
    if (cursor_is_system(declaration))
        row->flags |= WL_TYPE_SYSTEM;
    if (declaration.kind == CXCursor_UnionDecl)
        row->flags |= WL_TYPE_UNION;
    details->inexact = clang.isInvalidDeclaration(declaration) ||
                       cursor_exists(cursor_mark(declaration, WL_MARK_INEXACT)) ||
                       cursor_exists(cursor_mark(cursor_pattern(declaration), WL_MARK_INEXACT));
}

/* libclang crashes when asked about `T[]` if T is incomplete too, so the element is asked first. */
gint64 type_alignment(CXType type)
{
    const CXType element = clang.getArrayElementType(clang.getCanonicalType(type));
    if (element.kind != CXType_Invalid && type_alignment(element) == 0)
        return 0;
    return MAX(clang.Type_getAlignOf(type), 0);
}

static WlTypeId find_type(Lowering *lowering, CXType type);

static void describe(Lowering *lowering, CXType type, WlType *row, TypeDetails *details)
{
    if (row->kind == WL_TYPE_RECORD) {
        describe_record(type, row, details);
    } else if (row->kind == WL_TYPE_ARRAY) {
        row->element = find_type(lowering, clang.getArrayElementType(type));
        row->count = MAX(clang.getArraySize(type), WL_SIZE_UNKNOWN);

    } else if (row->kind == WL_TYPE_POINTER) {
        row->element = type.kind == CXType_NullPtr
                           ? lowering->void_type
                           : find_type(lowering, clang.getPointeeType(type));
    }
    row->size = WL_SIZE_UNKNOWN;
    if (row->kind == WL_TYPE_POINTER) {
        row->size = row->align = sizeof(void *);
    } else if (has_layout(type, row->kind) && !details->inexact) {
        row->size = MAX(clang.Type_getSizeOf(type), WL_SIZE_UNKNOWN);
        row->align = type_alignment(type);
    }
    details->dependent = type.kind == CXType_Dependent ||
                         (row->kind == WL_TYPE_UNKNOWN && type.kind == CXType_Unexposed);
    g_autofree char *name = spell_type(type, lowering->unnamed_types);
    row->name = lower_intern(lowering, g_str_has_prefix(name, "struct ") ? name + 7 : name);
}

static gboolean has_inexact_member(Lowering *lowering, WlTypeId type)
{
    const gboolean is_system = type_row(lowering, type)->flags & WL_TYPE_SYSTEM;
    if (is_system && clang.Type_getNumTemplateArguments(type_details(lowering, type)->source) <= 0)
        return FALSE;
    const Record *record = type_record(lowering, type);
    for (guint i = 0; i < record->members->len; i++) {
        const Member member = record_member(record, i);
        if (member.type ? type_is_inexact(lowering, member.type)
                        : has_inexact_argument(lowering, record->declaration))
            return TRUE;
        if (!is_system && type_kind(lowering, member.type) == WL_TYPE_ARRAY &&
            bounds_are_inexact(lowering, member.declaration))
            return TRUE;
    }
    return FALSE;
}

/* A type is no more exact than what it contains. */
gboolean type_is_inexact(Lowering *lowering, WlTypeId type)
{
    TypeDetails *details = type_details(lowering, type);
    if (details->settled)
        return details->inexact;
    details->settled = TRUE;
    if (details->unqualified != type)
        details->inexact = type_is_inexact(lowering, details->unqualified);
    else if (type_kind(lowering, type) == WL_TYPE_ARRAY)
        details->inexact |= type_is_inexact(lowering, type_row(lowering, type)->element);
    else if (type_kind(lowering, type) == WL_TYPE_RECORD && !details->inexact)
        details->inexact = has_inexact_member(lowering, type);
    if (details->inexact)
        type_row(lowering, type)->size = WL_SIZE_UNKNOWN;
    return details->inexact;
}

/* Looking into a record finds more types. A loop takes them, so that a chain of pointers from one
 * record to the next does not recurse. */
static void settle_types(Lowering *lowering)
{
    if (lowering->settling)
        return;
    lowering->settling = TRUE;
    while (lowering->settled_types < lowering->module->types->len)
        type_is_inexact(lowering, lowering->settled_types++);
    lowering->settling = FALSE;
}

static WlTypeId add_unqualified(Lowering *lowering, CXType type)
{
    switch (type.kind) {
    case CXType_Void:
        return lowering->void_type;
    case CXType_Bool:
        return lowering->bool_type;
    case CXType_Int:
        return lowering->int_type;
    case CXType_Long:
        return lowering->long_type;
    default:
        break;
    }
    WlType row = classify(type);
    TypeDetails details = {.source = type};
    describe(lowering, type, &row, &details);
    return add_type(lowering, row, details);
}

static WlTypeId add_qualified(Lowering *lowering, CXType type, CXType unqualified)
{
    const WlTypeId plain = find_type(lowering, unqualified);
    const WlTypeId id = clang.isConstQualifiedType(type) ? type_const(lowering, plain) : plain;
    return clang.isVolatileQualifiedType(type) ? add_variant(lowering, id, WL_TYPE_VOLATILE) : id;
}

static WlTypeId find_type(Lowering *lowering, CXType type)
{
    if (type.kind == CXType_Invalid)
        return 0;
    WlTypeId id = table_get(lowering->types, type.data[0]);
    if (id)
        return id;
    const CXType canonical = clang.getCanonicalType(type);
    if (canonical.data[0] != type.data[0]) {
        id = find_type(lowering, canonical);
    } else {
        const CXType unqualified = clang.getUnqualifiedType(type);
        id = unqualified.data[0] == type.data[0] ? add_unqualified(lowering, type)
                                                 : add_qualified(lowering, type, unqualified);
    }
    table_set(lowering->types, type.data[0], id);
    return id;
}

WlTypeId lower_type(Lowering *lowering, CXType type)
{
    const WlTypeId id = find_type(lowering, type);
    settle_types(lowering);
    return id;
}

WlTypeId type_of(Lowering *lowering, CXCursor cursor)
{
    return lower_type(lowering, clang.getCursorType(cursor));
}

static WlSpan add_fields(Lowering *lowering, WlTypeId type)
{
    if (g_str_has_prefix(wl_module_string(lowering->module, type_row(lowering, type)->name),
                         "std::"))
        return (WlSpan){0};
    const Record *record = type_record(lowering, type);
    GArray *fields = lowering->module->fields;
    const guint first = fields->len;
    for (guint i = 0; i < record->members->len; i++) {
        const Member member = record_member(record, i);
        if (member.offset < 0 || !member.type)
            continue;
        WlField field = {.offset = member.offset, .type = member.type};
        if (member.declaration.kind == CXCursor_FieldDecl) {
            g_autofree char *name = cursor_name(member.declaration);
            field.name = strchr(name, '(') ? 0 : lower_intern(lowering, name); /* anonymous */
        }
        g_array_append_val(fields, field);
    }
    return (WlSpan){first, fields->len - first};
}

void types_finish(Lowering *lowering)
{
    for (WlTypeId id = 1; id < lowering->module->types->len; id++) {
        const WlTypeId plain = type_details(lowering, id)->unqualified;
        if (type_kind(lowering, id) != WL_TYPE_RECORD)
            continue;
        const WlSpan fields =
            plain == id ? add_fields(lowering, id) : type_row(lowering, plain)->fields;
        type_row(lowering, id)->fields = fields;
        if (type_is_empty(lowering, id) &&
            !record_is_closure(type_record(lowering, id)->declaration))
            type_row(lowering, id)->flags |= WL_TYPE_EMPTY;
    }
}
