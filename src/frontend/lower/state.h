/* The state of one lowering; lowering.h has the operations on it. */
#pragma once

#include "frontend/lower.h"
#include "frontend/lower/cursors.h"

/* Of statements and expressions together. Anything deeper becomes a gap. */
#define LOWER_MAX_DEPTH 1000

#define UNKNOWN_OFFSET (-1)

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
    CXCursor declaration; /* a field, or a base's class or template; none in a tuple */
    gint64 offset;        /* negative for a bit-field or a virtual base */
    WlTypeId type;        /* 0 for a base that libclang hides */
} Member;

typedef struct {
    CXCursor declaration;
    GArray *members; /* of Member, bases first */
    guint base_count;
    Family family;
    gboolean declares_constructor, defaults_constructor, declares_destructor, polymorphic;
    gboolean trivial; /* found to have no default values */
} Record;

typedef struct {
    CXType source;
    Record *record; /* made by type_record() */
    WlTypeId unqualified, constant, pointer, reference;
    WlFunctionId call_operator; /* of a closure */
    gboolean dependent;
    gboolean settled, inexact; /* see type_is_inexact() */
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
    GPtrArray *ranges;      /* declared, and waiting for their variables */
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

/* A function stands for the launch or the kernel template at `location`. */
typedef struct {
    WlFunctionId function;
    GHashTable *set; /* `launches` or `instantiated` */
    gpointer location;
} Claim;

typedef struct {
    CXTranslationUnit unit;
    GHashTable *texts; /* see WlLowerOptions */
    WlModule *module;
    Frame *frame;
    GArray *stack; /* of WlNodeId: the children of the nodes under construction */
    GArray *queue; /* of Work */
    GPtrArray *type_details;
    WlTypeId settled_types;
    gboolean settling;
    WlTypeId void_type, bool_type, int_type, long_type;
    /* Keyed by a type, a file or a declaration. */
    GHashTable *types, *files, *macro_files, *functions, *globals, *constants, *exactness;
    GHashTable *closures, *constructors, *destructors, *callees, *launch_holders, *library_names;
    /* Keyed by a location. */
    GHashTable *positions, *literals, *loop_pragmas, *macro_calls;
    GHashTable *orders, *headers, *launches, *instantiated, *parameter_names, *unnamed_types;
    GHashTable *evaluated; /* by a function's pattern; see ties.c */
    /* Sets of ids: of nodes, and of the functions that exist only where they are used. */
    GHashTable *discarded_arms, *made_on_use;
    GHashTable
        *early_functions; /* the declarations that are listed before implicit instantiations */
    gboolean lists_implicit;
    /* Each of these lists the first so many of `unit_functions`. */
    GHashTable *getters, *instances;
    guint getters_searched, instances_searched;
    GArray *claims;    /* of Claim */
    Cursors *patterns; /* templates that may have to stand for themselves */
    Cursors *macro_definitions, *global_variables, *opting_fields, *unit_functions;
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
