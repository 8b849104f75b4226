/* What the files of this folder share. lower.c picks the roots; functions and variables that they
 * refer to get a row at once, and a body or initialiser later, from a queue.
 *
 * libclang tells neither an expression's value category nor the kind of an implicit cast. Both are
 * inferred from below: each expression is lowered to a Value, which says whether its node is the
 * value itself or the address that holds it. */
#pragma once

#include "parse/lower.h"
#include "parse/lower/cursors.h"

/* Of statements and expressions together. Anything deeper becomes a gap. */
#define LOWER_MAX_DEPTH 1000

typedef enum {
    FORM_VALUE,
    FORM_ADDRESS,   /* a glvalue; every record and array */
    FORM_READ,      /* an address under what is probably an lvalue-to-rvalue cast */
    FORM_BIT_FIELD, /* has no address; the node has only the effects of reaching it */
} Form;

typedef struct {
    WlNodeId node;
    WlTypeId type; /* never a reference */
    Form form;
} Value;

typedef enum {
    FAMILY_PLAIN,
    FAMILY_TUPLE, /* pairs too; its members are its elements, in a layout of our own */
    FAMILY_ARRAY,
    FAMILY_INITIALIZER_LIST,
} Family;

typedef struct {
    CXCursor declaration; /* a FieldDecl; nothing for a base or a tuple's element */
    gint64 offset;        /* negative for a bit-field or a virtual base */
    WlTypeId type;        /* 0 for a base that libclang hides */
} Member;

typedef struct {
    CXCursor declaration;
    GArray *members; /* of Member, bases first */
    guint base_count;
    Family family;
    gboolean declares_constructor, defaults_constructor, polymorphic;
    gboolean trivial; /* found to have no default values */
} Record;

typedef struct {
    CXType source;
    Record *record; /* made by type_record() */
    WlTypeId unqualified, constant, pointer, reference;
    WlFunctionId call_operator; /* of a closure */
    gboolean inexact, dependent;
} TypeDetails;

typedef struct {
    CXCursor variable; /* nothing for `this` */
    Member member;
    gpointer location;
} Capture;

typedef enum {
    DIRECTIVE_OPENMP,
    DIRECTIVE_RANGE,
} DirectiveKind;

/* A pragma or comment that the AST lacks. It applies to what begins between the two offsets. */
typedef struct {
    DirectiveKind kind;
    guint first, last;
    gboolean in_macro; /* in a #define: it applies to the statement that is spelled at `first` */
    gboolean reported;
    WlFunctionId used_by;
    WlPlace place;
    char *text;
} Directive;

typedef struct {
    CXFile handle;
    WlString path;
    gboolean system;
    const char *text; /* NULL for a system header, which libclang is slow to hand over */
    gsize size;
    GArray *directives; /* made by file_directives() */
} SourceFile;

typedef struct {
    SourceFile *file; /* NULL for no place */
    guint offset;
    WlPlace place;
    gboolean in_macro; /* spelled in a macro's body */
} Position;

/* While a default member initialiser of an aggregate is lowered: the parts so far, on the stack. */
typedef struct {
    WlTypeId type;
    guint first, end;
    gboolean opaque;
} Aggregate;

/* The function or initialiser that is being lowered. */
typedef struct {
    WlFunctionId function; /* 0 in the initialiser of a global */
    CXCursor declaration;
    guint32 flags; /* WlFunctionFlags */
    WlTypeId result;
    WlVariableId self;
    const GArray *captures; /* of Capture, in a lambda */
    GHashTable *locals;     /* declaration to WlVariableId */
    Cursors *in_scope;      /* variables, for names in pragmas and comments */
    Cursors *undeclared;    /* locals that were used, but whose declarations libclang hid */
    guint32 slots, order;
    guint depth, case_labels;
    guint opaque; /* counts the nodes that are more than arithmetic on variables */
    gboolean too_deep;
    Aggregate aggregate;
} Frame;

typedef struct {
    CXCursor declaration;
    WlFunctionId function;
    WlVariableId variable;
} Work;

typedef struct {
    CXTranslationUnit unit;
    GHashTable *texts; /* see WlLowerOptions */
    WlModule *module;
    Frame *frame;
    GArray *stack; /* of WlNodeId: the children of the nodes under construction */
    GArray *queue; /* of Work */
    GPtrArray *type_details;
    WlTypeId void_type, bool_type, int_type, long_type;
    /* Keyed by a type, a file or a declaration. */
    GHashTable *types, *files, *functions, *globals, *constants, *exactness;
    GHashTable *closures, *constructors, *callees, *launch_holders, *library_names;
    /* Keyed by a location. */
    GHashTable *positions, *literals, *loop_pragmas;
    GHashTable *orders, *headers, *launches, *instantiated, *parameter_names;
    Cursors *patterns; /* templates that may have to stand for themselves */
    Cursors *macro_definitions, *global_variables;
    GHashTable *macros, *pragma_macros; /* keyed by name */
    gboolean has_pragma_operator;       /* a macro may spell _Pragma */
    GPtrArray *tables;                  /* owns the hash tables */
} Lowering;

static inline WlString lower_intern(Lowering *lowering, const char *text)
{
    return wl_tables_intern(&lowering->module->tables, text);
}

/* These pointers last until the next row of their kind is added. */
static inline WlNode *node_row(const Lowering *lowering, WlNodeId id)
{
    return &g_array_index(lowering->module->nodes, WlNode, id);
}

static inline WlType *type_row(const Lowering *lowering, WlTypeId id)
{
    return &g_array_index(lowering->module->types, WlType, id);
}

static inline WlVariable *variable_row(const Lowering *lowering, WlVariableId id)
{
    return &g_array_index(lowering->module->variables, WlVariable, id);
}

static inline WlFunction *function_row(const Lowering *lowering, WlFunctionId id)
{
    return &g_array_index(lowering->module->functions, WlFunction, id);
}

static inline guint32 table_get(GHashTable *table, gconstpointer key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
}

static inline void table_set(GHashTable *table, gpointer key, guint32 value)
{
    g_hash_table_insert(table, key, GUINT_TO_POINTER(value));
}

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
WlTypeId lower_type(Lowering *lowering, CXType type);
WlTypeId type_of(Lowering *lowering, CXCursor cursor);
WlTypeId type_pointer(Lowering *lowering, WlTypeId element);
WlTypeId type_reference(Lowering *lowering, WlTypeId element);
WlTypeId type_const(Lowering *lowering, WlTypeId type);
WlTypeId type_unbounded(Lowering *lowering, WlTypeId array); /* with its bounds forgotten */
WlTypeId type_decayed(Lowering *lowering, WlTypeId type);
WlTypeId type_referent(const Lowering *lowering, WlTypeId type); /* without any reference */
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
gboolean type_is_empty(Lowering *lowering, WlTypeId type);
gint64 base_offset(Lowering *lowering, WlTypeId derived, WlTypeId base); /* negative if unknown */
Member record_find(Lowering *lowering, WlTypeId type, CXCursor field);
CXCursor field_initialiser(Lowering *lowering, CXCursor field);

static inline Member record_member(const Record *record, guint index)
{
    return g_array_index(record->members, Member, index);
}

/* constants.c: these return node 0 where there is no constant. */
gboolean evaluate_integer(Lowering *lowering, CXCursor expression, gint64 *value);
gboolean rests_on_inexact(Lowering *lowering, CXCursor cursor);
gboolean bounds_are_inexact(Lowering *lowering, CXCursor array); /* a variable or field */
WlNodeId fold_plainly(Lowering *lowering, CXCursor expression, WlTypeId type); /* has no parts */
WlNodeId fold_literal(Lowering *lowering, CXCursor literal, WlTypeId type);
WlNodeId fold_expression(Lowering *lowering, CXCursor expression, WlTypeId type);
WlNodeId fold_call(Lowering *lowering, CXCursor call, CXCursor function, WlTypeId type);
gboolean is_constant_object(const Lowering *lowering, Value object);
WlNodeId fold_declaration(Lowering *lowering, CXCursor declaration, CXCursor use, WlTypeId type);
WlNodeId fold_size(Lowering *lowering, CXCursor expression, WlTypeId type);

/* names.c */
char *qualified_name(CXCursor declaration);
char *function_name(CXCursor function);
char *function_symbol(CXCursor function);
const char *library_name(const char *qualified); /* without `std::` or its like; or else NULL */

/* attributes.c */
void read_function_attributes(Lowering *lowering, CXCursor function, WlFunction *row);
void read_variable_attributes(Lowering *lowering, CXCursor variable, WlVariable *row);

/* functions.c */
WlFunctionId lower_function(Lowering *lowering, CXCursor function);
WlNodeId emit_function(Lowering *lowering, WlFunctionId function);
gboolean function_is_dependent(CXCursor function);
void lower_work(Lowering *lowering, Work work);

/* variables.c */
WlVariableId lower_global(Lowering *lowering, CXCursor variable);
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
void push_bindings(Lowering *lowering, CXCursor declaration, WlVariableId whole);
void push_hidden_declarations(Lowering *lowering, CXCursor statement, guint position);
Value push_temporary(Lowering *lowering, Value object); /* so that it can be used many times */

/* expressions.c */
gboolean descend(Lowering *lowering, CXCursor cursor); /* if TRUE, undo it with `depth--` */
Value lower_expression(Lowering *lowering, CXCursor expression);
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
WlNodeId lower_argument(Lowering *lowering, CXCursor argument, CXCursor parameter);
WlNodeId lower_default_argument(Lowering *lowering, CXCursor parameter);
void push_arguments(Lowering *lowering, CXCursor call, CXCursor callee, const Cursors *arguments,
                    gboolean keep_text);
void push_indirect_arguments(Lowering *lowering, CXCursor call, CXCursor callee,
                             const Cursors *arguments, gboolean keep_text);
CXCursor callee_name(CXCursor callee);
CXCursor named_function(CXCursor name);
WlNodeId place_call(Lowering *lowering, WlNodeId node, CXCursor call);

/* launches.c */
gboolean is_configuration(Lowering *lowering, CXCursor cursor);
gboolean holds_launch(Lowering *lowering, CXCursor function);
gboolean holds_new_launch(Lowering *lowering, CXCursor pattern);
/* FALSE for a launch in a pattern that an instantiation has shown already. */
gboolean claim_launch(Lowering *lowering, CXCursor call);
gboolean is_launch_call(Lowering *lowering, CXCursor callee);
Value lower_launch(Lowering *lowering, CXCursor launch, CXCursor kernel, CXCursor configuration);

/* library.c: these return FALSE, having done nothing, for what they do not know. */
gboolean lower_library_call(Lowering *lowering, CXCursor call, CXCursor callee, CXCursor member,
                            const Cursors *arguments, Value *result);
gboolean library_has_body(const char *qualified);
WlNodeId emit_tuple(Lowering *lowering, WlTypeId type, const Value *elements, guint count);
Value lower_initializer_list(Lowering *lowering, Value array, WlTypeId type);
WlNodeId convert_tuple(Lowering *lowering, Value source, WlTypeId type);
gboolean is_tuple_of(Lowering *lowering, WlTypeId type, guint count);
gboolean tuples_correspond(Lowering *lowering, WlTypeId one, WlTypeId other);
gboolean is_sequence(Lowering *lowering,
                     WlTypeId type); /* an array, std::array or initializer_list */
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
WlNodeId construct_from(Lowering *lowering, WlTypeId type, const Value *arguments, guint count);
void note_constructor(Lowering *lowering, CXCursor constructor);
gboolean is_memberwise(Lowering *lowering, CXCursor constructor);
gboolean constructs_by_default(Lowering *lowering, WlTypeId type);
void push_member_initialisers(Lowering *lowering, const Cursors *children);
Value lower_new(Lowering *lowering, CXCursor expression, WlTypeId type);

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

/* pragmas.c */
void push_statement(Lowering *lowering, CXCursor statement);
void push_function_ranges(Lowering *lowering, CXCursor function);

/* lookup.c */
gboolean find_path(Lowering *lowering, const char *path, Value *value); /* `a`, `a.b`, `a->b` */
/* A number, or the name of a macro, template parameter or constant. */
gboolean written_integer(Lowering *lowering, const char *text, gint64 *value);
