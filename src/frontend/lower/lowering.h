/* What the files of this folder share. lower.c picks the roots; functions and variables that they
 * refer to get a row at once, and a body or initialiser later, from a queue.
 *
 * libclang tells neither an expression's value category nor the kind of an implicit cast. Both are
 * inferred from below: each expression is lowered to a Value, which says whether its node is the
 * value itself or the address that holds it. */
#pragma once

#include "frontend/lower/state.h"

/* source.c */
void source_file_free(SourceFile *file);
Position position_written(Lowering *lowering, CXSourceLocation location);
Position position_spelled(Lowering *lowering, CXSourceLocation location);
WlPlace place_of(Lowering *lowering, CXCursor cursor); /* a declaration's name, or else the start */
WlNodeId with_place(Lowering *lowering, WlNodeId node, CXCursor cursor);
gboolean begins_in_macro(Lowering *lowering, CXCursor cursor);
char *source_text(Lowering *lowering, CXCursor cursor, gsize limit); /* NULL if it has none */
gboolean operator_is_written(Lowering *lowering, CXCursor binary);
/* Gives `node` the text of `cursor`, which is a part of `owner`. May wrap it in a conversion. */
WlNodeId with_text(Lowering *lowering, WlNodeId node, CXCursor cursor, CXCursor owner);
void add_gap(Lowering *lowering, WlPlace place, const char *reason, const char *cure);

/* nodes.c: a node's children are pushed, and it takes all from `first` on. */
static inline guint children_begin(const Lowering *lowering)
{
    return lowering->stack->len;
}
void children_push(Lowering *lowering, WlNodeId node);
WlSpan children_take(Lowering *lowering, guint first);
WlNodeId emit(Lowering *lowering, WlNodeKind kind, WlTypeId type, guint first);
WlNodeId emit_leaf(Lowering *lowering, WlNodeKind kind, WlTypeId type, gint64 value);
WlNodeId emit_unary(Lowering *lowering, WlNodeKind kind, WlTypeId type, WlNodeId child);
WlNodeId emit_pair(Lowering *lowering, WlNodeKind kind, WlTypeId type, WlNodeId left,
                   WlNodeId right);
WlNodeId emit_unknown(Lowering *lowering, WlTypeId type);
WlNodeId emit_zero(Lowering *lowering, WlTypeId type);
WlNodeId emit_load(Lowering *lowering, WlTypeId type, WlNodeId address);
WlNodeId emit_field(Lowering *lowering, WlTypeId type, WlNodeId address, gint64 offset);
WlNodeId emit_index(Lowering *lowering, WlTypeId element, WlNodeId address, WlNodeId index);
WlNodeId emit_part(Lowering *lowering, WlTypeId type, gint64 offset, WlNodeId value);
WlNodeId emit_convert(Lowering *lowering, WlNodeId node, WlTypeId from, WlTypeId to);
WlNodeId node_child(const Lowering *lowering, WlNodeId node, guint index);
WlNodeId node_set_value(Lowering *lowering, WlNodeId node, gint64 value);
WlNodeId node_set_operator(Lowering *lowering, WlNodeId node, WlOperator op);
WlNodeId node_add_flags(Lowering *lowering, WlNodeId node, WlNodeFlags flags);

/* values.c */
Value *values_new(guint count);
Value value_from(const Lowering *lowering, WlNodeId node, WlTypeId type); /* of any type */
Value value_at(Lowering *lowering, WlNodeId address, WlTypeId type);      /* follows a reference */
Value value_unknown(Lowering *lowering, WlTypeId type);
WlNodeId emit_member(Lowering *lowering, WlNodeId object, Member member);
gboolean find_member(Lowering *lowering, const char *name,
                     Value *object); /* moves `object` to it */
Value value_member(Lowering *lowering, WlNodeId object, Member member);
Value value_as_base(Lowering *lowering, Value object, WlTypeId base);
WlNodeId value_read(Lowering *lowering, Value value);
WlNodeId value_address(Lowering *lowering, Value value);
WlNodeId value_convert(Lowering *lowering, Value value, WlTypeId type); /* as initialisation does */

/* types.c */
void types_begin(Lowering *lowering);
void types_finish(Lowering *lowering);
void type_details_free(TypeDetails *details);
gint64 type_alignment(CXType type); /* 0 if it is unknown */
WlTypeId lower_type(Lowering *lowering, CXType type);
WlTypeId type_of(Lowering *lowering, CXCursor cursor);
WlTypeId type_pointer(Lowering *lowering, WlTypeId element);
WlTypeId type_reference(Lowering *lowering, WlTypeId element);
WlTypeId type_const(Lowering *lowering, WlTypeId type);
WlTypeId type_unbounded(Lowering *lowering, WlTypeId array); /* with its bounds forgotten */
WlTypeId type_decayed(Lowering *lowering, WlTypeId type);
WlTypeId type_referent(const Lowering *lowering, WlTypeId type); /* without any reference */
gboolean type_is_inexact(Lowering *lowering, WlTypeId type);
gboolean types_match(const Lowering *lowering, WlTypeId one, WlTypeId other); /* but for cv */

static inline TypeDetails *type_details(const Lowering *lowering, WlTypeId type)
{
    return g_ptr_array_index(lowering->type_details, type);
}

static inline WlTypeKind type_kind(const Lowering *lowering, WlTypeId type)
{
    return type_row(lowering, type)->kind;
}

static inline gboolean type_is_reference(const Lowering *lowering, WlTypeId type)
{
    return (type_row(lowering, type)->flags & WL_TYPE_REFERENCE) != 0;
}

static inline gboolean type_is_arithmetic(const Lowering *lowering, WlTypeId type)
{
    const WlTypeKind kind = type_kind(lowering, type);
    return kind == WL_TYPE_BOOL || kind == WL_TYPE_INTEGER || kind == WL_TYPE_FLOAT;
}

static inline gboolean type_is_scalar(const Lowering *lowering, WlTypeId type)
{
    return type_is_arithmetic(lowering, type) || type_kind(lowering, type) == WL_TYPE_POINTER;
}

static inline gboolean type_is_object(const Lowering *lowering, WlTypeId type)
{
    return type_kind(lowering, type) == WL_TYPE_RECORD ||
           type_kind(lowering, type) == WL_TYPE_ARRAY;
}

/* records.c */
void record_free(Record *record);
const Record *type_record(Lowering *lowering, WlTypeId type); /* NULL for other kinds */
Family type_family(Lowering *lowering, WlTypeId type);

Member record_find(Lowering *lowering, WlTypeId type, CXCursor field);
CXCursor field_initialiser(Lowering *lowering, CXCursor field);

static inline Member record_member(const Record *record, guint index)
{
    return g_array_index(record->members, Member, index);
}

/* bases.c */
gint64 align_up(gint64 offset, guint32 align);
CXCursor base_declaration(CXCursor specifier);
void place_bases(Lowering *lowering, Record *record);
gboolean type_is_empty(Lowering *lowering, WlTypeId type);
gint64 base_offset(Lowering *lowering, WlTypeId derived, WlTypeId base); /* negative if unknown */

/* exactness.c */
gboolean rests_on_inexact(Lowering *lowering, CXCursor cursor);
gboolean bounds_are_inexact(Lowering *lowering, CXCursor array); /* a variable or field */
gboolean has_inexact_argument(Lowering *lowering, CXCursor declaration);
gboolean is_safe_to_fold(Lowering *lowering, CXCursor expression);

/* constants.c: these return node 0 where there is no constant. */
gboolean evaluate_integer(Lowering *lowering, CXCursor expression, gint64 *value);
WlNodeId fold_plainly(Lowering *lowering, CXCursor expression, WlTypeId type); /* has no parts */
WlNodeId fold_literal(Lowering *lowering, CXCursor literal, WlTypeId type);
WlNodeId fold_expression(Lowering *lowering, CXCursor expression, WlTypeId type);
WlNodeId fold_call(Lowering *lowering, CXCursor call, CXCursor function, WlTypeId type);
gboolean is_constant_object(const Lowering *lowering, Value object);
WlNodeId fold_declaration(Lowering *lowering, CXCursor declaration, CXCursor use, WlTypeId type);
WlNodeId fold_size(Lowering *lowering, CXCursor expression, WlTypeId type);

/* names.c */
/* clang names a lambda or an unnamed class by its place, which a comment above it would change.
 * That is left out, or is replaced by a number from the table `numbers`, if there is one. */
char *spell_type(CXType type, GHashTable *numbers);
char *print_declaration(CXCursor function);
char *qualified_name(CXCursor declaration);
char *function_name(CXCursor function);
char *function_symbol(CXCursor function);
const char *library_name(const char *qualified); /* without `std::` or its like; or else NULL */

/* attributes.c */
void read_function_attributes(Lowering *lowering, CXCursor function, WlFunction *row);
void read_variable_attributes(Lowering *lowering, CXCursor variable, WlVariable *row);

/* functions.c */
gboolean function_is_instance(CXCursor function);
WlFunctionId lower_function(Lowering *lowering, CXCursor function);
WlNodeId emit_function(Lowering *lowering, WlFunctionId function);
gboolean function_is_dependent(CXCursor function);
void lower_work(Lowering *lowering, Work work);

/* ties.c */
void read_ties(Lowering *lowering, CXCursor function, WlFunction *row);
void entangle(const Lowering *lowering); /* gives WL_TIE_ENTANGLED to the current function */

/* variables.c */
WlVariableId lower_global(Lowering *lowering, CXCursor variable);
/* A default member value, as if a global had it. */
void lower_field_initialiser(Lowering *lowering, CXCursor field);
WlVariableId add_parameter(Lowering *lowering, CXCursor parameter, guint slot);
WlVariableId add_hidden_local(Lowering *lowering, const char *name, WlTypeId type);
WlVariableId add_local(Lowering *lowering, CXCursor variable);
void bind_local(Lowering *lowering, CXCursor declaration, WlVariableId variable);
WlNodeId emit_variable(Lowering *lowering, WlVariableId variable);
Value variable_value(Lowering *lowering, WlVariableId variable);
Value lower_variable_use(Lowering *lowering, CXCursor variable, CXCursor use, WlTypeId type);
gboolean may_be_constant(Lowering *lowering, CXCursor variable);
guint32 declaration_order(const Lowering *lowering, CXCursor declaration);

/* declarations.c: these push statements. */
WlNodeId lower_variable_initialiser(Lowering *lowering, CXCursor variable, WlTypeId type);
void push_declare(Lowering *lowering, WlVariableId variable, WlNodeId initialiser);
void push_declaration(Lowering *lowering, CXCursor declaration);
void push_hidden_declarations(Lowering *lowering, CXCursor statement, guint position);
Value push_temporary(Lowering *lowering, Value object); /* so that it can be used many times */

/* bindings.c */
void push_bindings(Lowering *lowering, CXCursor declaration, WlVariableId whole);

/* expressions.c */
gboolean descend(Lowering *lowering, CXCursor cursor); /* if TRUE, undo it with `depth--` */
Value lower_expression(Lowering *lowering, CXCursor expression);
Value *lower_all(Lowering *lowering, const Cursors *expressions); /* the caller frees them */
WlNodeId lower_value(Lowering *lowering, CXCursor expression);
WlNodeId lower_condition(Lowering *lowering, CXCursor expression);
Value lower_opaque(Lowering *lowering, CXCursor expression, WlTypeId type);
Value lower_object(Lowering *lowering, CXCursor member); /* what precedes `.` or `->` */

/* casts.c */
Value lower_unexposed(Lowering *lowering, CXCursor expression, WlTypeId type);
Value lower_written_cast(Lowering *lowering, CXCursor expression, WlTypeId type);

/* operators.c */
Value lower_unary(Lowering *lowering, CXCursor expression, WlTypeId type);
Value lower_binary(Lowering *lowering, CXCursor expression, WlTypeId type);
Value lower_conditional(Lowering *lowering, CXCursor expression, WlTypeId type);
Value lower_subscript(Lowering *lowering, CXCursor expression, WlTypeId type);
Value lower_assignment(Lowering *lowering, CXCursor expression, CXCursor left, CXCursor right);

/* calls.c */
Value lower_call(Lowering *lowering, CXCursor call, WlTypeId type);

WlNodeId lower_default_argument(Lowering *lowering, CXCursor parameter);
void push_arguments(Lowering *lowering, CXCursor call, CXCursor callee, const Cursors *arguments,
                    gboolean keep_text);
void push_indirect_arguments(Lowering *lowering, CXCursor call, CXCursor callee,
                             const Cursors *arguments, gboolean keep_text);
CXCursor callee_name(CXCursor callee);
CXCursor named_function(CXCursor name);
/* `kernel` is the name that a launch gives, or else a null cursor. */
WlNodeId place_call(Lowering *lowering, WlNodeId node, CXCursor call, CXCursor kernel);

/* launches.c */
gboolean is_configuration(Lowering *lowering, CXCursor cursor);
gboolean holds_launch(Lowering *lowering, CXCursor function); /* or an opt-in for one */
gboolean holds_new_launch(Lowering *lowering, CXCursor pattern);
/* FALSE for a launch in a pattern that an instantiation has shown already. */
gboolean claim_launch(Lowering *lowering, CXCursor call);
gboolean is_launch_call(Lowering *lowering, CXCursor callee);
Value lower_launch(Lowering *lowering, CXCursor launch, CXCursor kernel, CXCursor configuration);

/* library.c */
/* Returns FALSE, having done nothing, for a function that it does not know. */
gboolean lower_library_call(Lowering *lowering, CXCursor call, CXCursor callee, CXCursor member,
                            const Cursors *arguments, Value *result);
gboolean library_has_body(const char *qualified);
WlNodeId emit_tuple(Lowering *lowering, WlTypeId type, const Value *elements, guint count);
Value lower_initializer_list(Lowering *lowering, Value array, WlTypeId type);
WlNodeId convert_tuple(Lowering *lowering, Value source, WlTypeId type);
gboolean is_tuple_of(Lowering *lowering, WlTypeId type, guint count);
gboolean tuples_correspond(Lowering *lowering, WlTypeId one, WlTypeId other);
/* An array, a std::array or a std::initializer_list. */
gboolean is_sequence(Lowering *lowering, WlTypeId type);
Value sequence_element(Lowering *lowering, Value sequence, WlNodeId index);
WlNodeId sequence_length(Lowering *lowering, Value sequence);

/* initialisers.c */
WlNodeId lower_initialiser(Lowering *lowering, CXCursor expression, WlTypeId type);
WlNodeId lower_list(Lowering *lowering, CXCursor list, WlTypeId type);
/* What `T x;` or, if `zeroed`, `T x{};` holds. Node 0 for nothing, or all zeros, respectively. */
WlNodeId default_value(Lowering *lowering, WlTypeId type, gboolean zeroed);
WlNodeId default_member(Lowering *lowering, Member member, gboolean zeroed);
Value aggregate_so_far(Lowering *lowering);

/* constructors.c */
Value lower_construction(Lowering *lowering, CXCursor call, CXCursor constructor, WlTypeId type);
/* The instantiation of `pattern` that the constructor `inherited` comes from: the only one that has
 * such a constructor, or the only one of those that is given the derived class. Otherwise 0. */
WlTypeId find_hidden_base(Lowering *lowering, CXCursor pattern, CXCursor inherited);
WlNodeId construct_from(Lowering *lowering, WlTypeId type, const Value *arguments, guint count);
void note_constructor(Lowering *lowering, CXCursor constructor);
gboolean is_memberwise(Lowering *lowering, CXCursor constructor);
gboolean constructs_by_default(Lowering *lowering, WlTypeId type);
WlNodeId zeroed_default(Lowering *lowering, WlTypeId type);
Value lower_new(Lowering *lowering, CXCursor expression, WlTypeId type);

/* destructors.c */

void note_destructor(Lowering *lowering, CXCursor destructor);
void push_local_cleanup(Lowering *lowering, WlVariableId variable);
void push_member_cleanups(Lowering *lowering, WlNodeId address, WlTypeId type);
WlNodeId emit_discarded(Lowering *lowering, Value value); /* a temporary dies at once */
Value lower_delete(Lowering *lowering, CXCursor expression, WlTypeId type);

/* overloads.c */
WlNodeId resolve_overload(Lowering *lowering, CXCursor name, WlTypeId pointer);

/* members.c */
void push_member_initialisers(Lowering *lowering, const Cursors *children);

/* instances.c */
/* What was made from a function template, or the constructors of what was made from a class
 * template. May be NULL. */
const Cursors *instances_of(Lowering *lowering, CXCursor pattern);

/* lambdas.c */
gboolean record_is_closure(CXCursor record);
const GArray *closure_captures(Lowering *lowering, CXCursor closure);
void note_lambda_pattern(Lowering *lowering, CXCursor lambda);
void lower_generic_lambdas(Lowering *lowering, const Cursors *functions);
void name_call_operators(Lowering *lowering);
void note_call_operator(Lowering *lowering, CXCursor method, WlFunctionId id);
Value lower_lambda(Lowering *lowering, CXCursor lambda, WlTypeId type);
Value lower_lambda_conversion(Lowering *lowering, CXCursor member, WlTypeId type);
gboolean lower_capture_use(Lowering *lowering, CXCursor variable, Value *value);
Value lower_this(Lowering *lowering); /* the object, not the pointer */

/* roots.c */
/* The first `precompiled` of the unit's functions, or of its variables, are the preamble's. */
void add_function_roots(Lowering *lowering, guint precompiled, const WlLowerOptions *options);
void add_variable_roots(Lowering *lowering, guint precompiled, const WlLowerOptions *options);

/* statements.c */
void push_block_contents(Lowering *lowering, CXCursor block);
void push_plain_statement(Lowering *lowering, CXCursor statement); /* ignores directives */
WlNodeId lower_statement(Lowering *lowering, CXCursor statement);
void push_placed(Lowering *lowering, WlNodeKind kind, guint first, CXCursor statement);
void push_named(Lowering *lowering, WlNodeKind kind, CXCursor statement, CXCursor label);
WlNodeId emit_statements(Lowering *lowering, guint first); /* a block, unless there is just one */
Value lower_statement_expression(Lowering *lowering, CXCursor expression, WlTypeId type);

/* Of the parentheses after `if`, `for` or `switch`. */
typedef struct {
    guint8 semicolons;
    guint8 filled; /* a bit for each part that is not empty */
} Header;
Header statement_header(Lowering *lowering, CXCursor statement);

/* loops.c and switches.c */
void push_loop(Lowering *lowering, CXCursor loop, gint64 unroll);
void push_attributed(Lowering *lowering, CXCursor statement);
void push_switch(Lowering *lowering, CXCursor statement);
void push_labels(Lowering *lowering, CXCursor label);

/* directives.c */
gboolean has_word(const char *text, const char *word);
void find_pragma_macros(Lowering *lowering);
GArray *file_directives(Lowering *lowering, SourceFile *file);

/* discarded.c */
void note_discarded_arm(Lowering *lowering, CXCursor statement, CXCursor condition,
                        WlNodeId branch);
/* TRUE if no other function has made the same claim. */
gboolean claim(Lowering *lowering, Claim made);
void drop_discarded_instantiations(Lowering *lowering);

/* pragmas.c */
void push_statement(Lowering *lowering, CXCursor statement);
void push_function_ranges(Lowering *lowering, CXCursor function);

/* ranges.c */
void add_ranges(Lowering *lowering, Directive *comment);
void push_ranges(Lowering *lowering); /* those added whose variables are in scope by now */
void finish_ranges(Lowering *lowering);

/* lookup.c */
gboolean find_path(Lowering *lowering, const char *path, Value *value); /* `a`, `a.b`, `a->b` */
/* A number, or the name of a macro, template parameter or constant. */
gboolean written_integer(Lowering *lowering, const char *text, gint64 *value);
