/* The program as the analysis sees it: one copy of each function per instantiation, with C++'s
 * sugar gone.
 *
 *  - Loads, stores and conversions are explicit, and members are byte offsets.
 *  - A reference is a pointer. `this` is a method's first parameter.
 *  - An expression of record or array type yields the address of the object that holds its value.
 *  - A lambda is a record of its captures, and its call operator is a method that reads them
 *    through `this`. A structured binding is a reference to a part of a hidden variable.
 *  - Whatever the compiler can fold (sizeof, enumerators, template arguments, constexpr variables
 *    and calls) is a constant, and the discarded arm of `if constexpr` is absent.
 *  - Whatever could not be understood is WL_NODE_UNKNOWN: never a guess, and never left out.
 *  - Trivial copies and assignments of records are WL_NODE_STORE or a plain record operand, not
 *    calls.
 *  - In host code, a local's destructor is a WL_NODE_CLEANUP. Where only a library knows which
 *    destructors run, the object is handed to a WL_NODE_UNKNOWN.
 *
 * An address (WL_NODE_VARIABLE, FIELD, INDEX, STORE, TEMPORARY) has the type of the object there.
 * Row 0 of `types`, `nodes`, `variables` and `functions` is a zeroed row that means "none". */
#pragma once

#include "base/tables.h"

typedef guint32 WlTypeId, WlNodeId, WlVariableId, WlFunctionId;

#define WL_SIZE_UNKNOWN (-1)

typedef enum {
    WL_TYPE_UNKNOWN, /* dependent, or made up by repair */
    WL_TYPE_VOID,
    WL_TYPE_BOOL,
    WL_TYPE_INTEGER, /* enumerations too */
    WL_TYPE_FLOAT,
    WL_TYPE_POINTER, /* references and pointers to functions too */
    WL_TYPE_ARRAY,
    WL_TYPE_RECORD,
} WlTypeKind;

typedef enum {
    WL_TYPE_SIGNED = 1 << 0,
    WL_TYPE_REFERENCE = 1 << 1,
    WL_TYPE_CONST = 1 << 2,
    WL_TYPE_VOLATILE = 1 << 3,
    WL_TYPE_SYSTEM = 1 << 4, /* a record of a system, toolkit or built-in header */
    WL_TYPE_UNION = 1 << 5,
    WL_TYPE_ENUM = 1 << 6,
    /* A record of one byte without members, other than a closure. A base that libclang hides may
     * yet use that byte. */
    WL_TYPE_EMPTY = 1 << 7,
} WlTypeFlags;

typedef struct {
    gint64 size;  /* WL_SIZE_UNKNOWN if incomplete, or if it rests on repair or a stand-in */
    gint64 count; /* of an array's elements; WL_SIZE_UNKNOWN for `[]` */
    guint32 align;
    guint16 kind, flags;
    WlTypeId element; /* of an array, or what a pointer points to */
    WlString name;    /* canonical, without cv: `unsigned int`, `dim3`, `CUstream_st *` */
    WlSpan fields;    /* bases first, unnamed; absent for records of namespace std */
} WlType;

typedef struct {
    gint64 offset;
    WlString name;
    WlTypeId type;
} WlField;

typedef enum {
    WL_STORAGE_LOCAL,  /* parameters too */
    WL_STORAGE_GLOBAL, /* namespace scope or a static member, `__device__` data included */
    WL_STORAGE_STATIC_LOCAL,
    WL_STORAGE_SHARED,
    WL_STORAGE_EXTERN_SHARED, /* one row per declaration, even where they redeclare one name */
    WL_STORAGE_CONSTANT,
    WL_STORAGE_BUILTIN, /* threadIdx, blockIdx, blockDim, gridDim (three 32-bit fields), warpSize */
} WlStorage;

typedef enum {
    WL_VARIABLE_PARAMETER = 1 << 0,
    WL_VARIABLE_CONST = 1 << 1,
    WL_VARIABLE_SYSTEM = 1 << 2,
    WL_VARIABLE_EXTERNAL = 1 << 3, /* other units can name it */
    WL_VARIABLE_DEFINED = 1 << 4,  /* a non-local one whose definition is in this unit */
    WL_VARIABLE_GRID_CONSTANT = 1 << 5,
    WL_VARIABLE_DEVICE = 1 << 6,   /* `__device__` or `__managed__` */
    WL_VARIABLE_INSTANCE = 1 << 7, /* of a variable template, or a class template's member */
} WlVariableFlags;

/* Every `__constant__` variable of the unit has a row, used or not. */
typedef struct {
    WlString name;
    WlPlace place; /* of the name */
    WlTypeId type;
    guint32 align; /* alignas and __align__ included */
    guint16 storage, flags;
    WlNodeId initialiser; /* of all but locals, whose WL_NODE_DECLARE holds theirs */
    guint32 order;        /* rises with the declaration's position in the preprocessed unit */
    /* A local's or parameter's index among those of its function, from 0. */
    guint32 slot;
} WlVariable;

typedef enum {
    WL_FUNCTION_KERNEL = 1 << 0,
    WL_FUNCTION_DEVICE = 1 << 1,
    WL_FUNCTION_HOST = 1 << 2,     /* also where no side is written */
    WL_FUNCTION_SYSTEM = 1 << 3,   /* of a system, toolkit or built-in header, or made by repair */
    WL_FUNCTION_EXTERNAL = 1 << 4, /* not static, and not in an anonymous namespace */
    WL_FUNCTION_INLINE = 1 << 5,   /* inline or instantiated, so other units may define it too */
    WL_FUNCTION_METHOD = 1 << 6,   /* takes `this` */
    WL_FUNCTION_CONSTRUCTOR = 1 << 7, /* its body begins by initialising every base and member */
    WL_FUNCTION_LAMBDA = 1 << 8,
    WL_FUNCTION_VIRTUAL = 1 << 9,
    WL_FUNCTION_NORETURN = 1 << 10,
    WL_FUNCTION_NOINLINE = 1 << 11,
    WL_FUNCTION_FORCEINLINE = 1 << 12,
    /* A template or generic lambda that nothing instantiates, kept because it is a kernel or holds
     * a launch; or a kernel template named with dependent arguments. Dependent parts are unknown.
     */
    WL_FUNCTION_PATTERN = 1 << 13,
    WL_FUNCTION_DAMAGED =
        1 << 14, /* an error cost part of the body, so it may do more than it shows */
    /* An instantiation that only a discarded arm of `if constexpr` names. It has no body. */
    WL_FUNCTION_DISCARDED = 1 << 15,
} WlFunctionFlags;

/* What a splice and a link plan must know of a function. The analysis has no use for these. */
typedef enum {
    WL_TIE_ROOT = 1 << 0,     /* it is lowered even if nothing uses it */
    WL_TIE_IMPLICIT = 1 << 1, /* an instantiation that a use may have caused */
    /* The compiler may read its body for a value or a type: it is constexpr, or returns `auto`. */
    WL_TIE_EVALUATED = 1 << 2,
    /* Its body defines a type, or was lowered with the help of what other bodies instantiate. */
    WL_TIE_ENTANGLED = 1 << 3,
} WlFunctionTies;

typedef struct {
    WlString name; /* qualified, with template arguments: `ns::scan<float, 256>` */
    /* Qualified, without any template arguments or inline namespaces: `std::min`, `dim3::dim3`,
     * `cub::BlockReduce::Sum`, `cooperative_groups::grid_group::sync`. */
    WlString base_name;
    /* The linker's name, without `__device_stub__`: the same in every pass and unit. */
    WlString symbol;
    guint32 signature; /* tells apart system functions, whose symbols are only their names */
    WlPlace place;     /* of the name, in the definition if there is one */
    guint32 flags, ties;
    WlTypeId result;
    WlSpan parameters; /* WlVariableIds in `lists`; present without a body too */
    guint32 slots;     /* how many parameters and locals it has */
    /* 0 if it is defined elsewhere. Of system functions only small ones have a body, such as the
     * constructors of dim3 and the accessors of std::pair, std::tuple and std::array. */
    WlNodeId body;
    guint32 order;       /* from which those of its variables count */
    WlNodeId first_node; /* see wl_function_nodes() */
    /* 0 if absent, WL_SIZE_UNKNOWN if written but not known. */
    gint32 max_threads, min_blocks, max_cluster_blocks; /* __launch_bounds__ */
    gint32 max_registers;                               /* __maxnreg__ */
    gint32 cluster[3];                                  /* __cluster_dims__, filled up with 1 */
    /* __block_size__, whose second tuple is in `cluster`. The grid of a launch then counts
     * clusters, and its block is a placeholder. */
    gint32 block_size[3];
    gint32 collective_block[3]; /* a method of a CUB block collective: the shape it was made for */
} WlFunction;

/* Children are listed in brackets; one marked ? may be node 0. */
typedef enum {
    WL_NODE_NONE,

    /* Expressions. */
    WL_NODE_UNKNOWN,  /* [parts...], evaluated for their effects; any address among them escapes */
    WL_NODE_INTEGER,  /* `value`, as a bit pattern if unsigned. nullptr too. `name`, if it
                       * had one, and then `place` is where that name was given its value */
    WL_NODE_FLOAT,    /* `real` */
    WL_NODE_STRING,   /* the address of a string literal; in host code, `value` is its WlString */
    WL_NODE_VARIABLE, /* the address of variable `value`; of a reference, the slot that holds it */
    WL_NODE_FUNCTION, /* the address of function `value` */
    WL_NODE_FIELD,    /* [address] + `value` bytes; `name`. Casts to a base class too */
    WL_NODE_INDEX,    /* [address, index]: address + index * `value` (negative for `p - i`; 0 if the
                       * element's size is unknown) */
    WL_NODE_LOAD,     /* [address] of a scalar of the node's type */
    WL_NODE_STORE,    /* [address, value] of the node's type, records too; yields the address */
    /* [address, operand]: `x op= operand`, `++x`; with WL_NODE_POSTFIX, `x++`. The node has x's
     * type and yields a value. The operand has the type of the computation, but for shifts; on a
     * pointer, `value` is the stride. */
    WL_NODE_UPDATE,
    WL_NODE_UNARY,  /* [operand] */
    WL_NODE_BINARY, /* [left, right], converted to one type but for shifts. `p - q` is a subtraction
                     * that yields bytes, under a division */
    WL_NODE_AND,    /* [left, right], both bool */
    WL_NODE_OR,     /* [left, right], both bool */
    WL_NODE_SELECT, /* [condition, then, else] */
    WL_NODE_COMMA,  /* [left, right] */
    WL_NODE_CONVERT, /* [scalar] to the node's type. Between pointers, only if written as a cast */
    WL_NODE_TEMPORARY, /* [scalar]: the address of a copy, for binding to a reference */
    /* [WL_NODE_PART...]: a record or array that is zero but for the parts. Default member values
     * are parts too. A std::initializer_list is two parts: the address of an array, and its length.
     * Of a closure, `value` is the call operator (a generic one's first instantiation), or 0. */
    WL_NODE_AGGREGATE,
    WL_NODE_PART, /* [value] of the node's type, at `value` bytes */
    /* [constructor, arguments...] without `this`: a new record. A CUB collective that was given no
     * storage has the address of its own as an extra argument. */
    WL_NODE_CONSTRUCT,
    WL_NODE_NEW,  /* [initialiser?]: the address of a new object of what the type points to */
    WL_NODE_CALL, /* [callee, arguments...]: `this` first, default arguments filled in */
    /* [kernel, grid, block, bytes, stream, arguments...]: `<<<>>>`, with defaults filled in and
     * flagged WL_NODE_IMPLICIT. Its place is where the launch begins. */
    WL_NODE_LAUNCH,
    WL_NODE_STATEMENTS, /* [statements..., value]: GNU `({ ... })`, or steps that are implied */
    WL_NODE_THROW,      /* []; `value` is the WlTypeId of what is thrown, or 0 */

    /* Statements. Any expression is one too. */
    WL_NODE_BLOCK,   /* [statements...] */
    WL_NODE_DECLARE, /* [initialiser?] of variable `value`, of any storage; a trivial default
                      * constructor is no initialiser */
    WL_NODE_CLEANUP, /* [statement], which runs on every way out of the block around it */
    WL_NODE_IF,      /* [condition, then, else?]. Init statements come before it, in a block */
    /* [condition?, step?, body]. `value` is a WlUnroll or the count of `#pragma unroll N`. A
     * range-for over an array, std::array or std::initializer_list is such a loop too. */
    WL_NODE_LOOP,
    /* [address of a container, body]: any other range-for. Variable `value` is its element. */
    WL_NODE_FOR_EACH,
    WL_NODE_SWITCH, /* [value, statements...], with the labels among the statements, at this level
                     */
    WL_NODE_CASE,   /* [lowest, highest?] */
    WL_NODE_DEFAULT,
    WL_NODE_BREAK,
    WL_NODE_CONTINUE,
    WL_NODE_RETURN, /* [value?] */
    WL_NODE_GOTO,   /* to label `name` */
    WL_NODE_LABEL,  /* [] `name`; the statement that it labels follows it */
    WL_NODE_TRY, /* [body, handlers...]; a handler of one type begins by declaring its variable */
    WL_NODE_ASM, /* [addresses of the `value` outputs..., values of the inputs...]; `text` */
    /* [body, thread count?]: an OpenMP parallel region or loop. Placed on the pragma. `value` is
     * 1 if its threads run `sections`. */
    WL_NODE_PARALLEL,
    WL_NODE_SERIAL, /* [body]: OpenMP single, master or masked */
    WL_NODE_TASK,   /* [body]: an OpenMP task or taskloop, which any thread of the team may run */
    /* [address, lowest, highest]: `// warplint: range[name = lowest..highest]`. Placed on the
     * comment. It stands first in a function's body, or before the statement; if the variable is
     * declared there or later, after its declaration. `value` is the WlTypeId of the input. */
    WL_NODE_RANGE,
} WlNodeKind;

typedef enum {
    WL_OP_ADD,
    WL_OP_SUBTRACT,
    WL_OP_MULTIPLY,
    WL_OP_DIVIDE,
    WL_OP_REMAINDER,
    WL_OP_SHIFT_LEFT,
    WL_OP_SHIFT_RIGHT,
    WL_OP_BIT_AND,
    WL_OP_BIT_OR,
    WL_OP_BIT_XOR,
    WL_OP_LESS,
    WL_OP_LESS_EQUAL,
    WL_OP_GREATER,
    WL_OP_GREATER_EQUAL,
    WL_OP_EQUAL,
    WL_OP_NOT_EQUAL,
    WL_OP_NEGATE,
    WL_OP_COMPLEMENT,
    WL_OP_NOT,
} WlOperator;

typedef enum {
    WL_UNROLL_UNSPECIFIED = 0,
    WL_UNROLL_FULL = -1, /* a bare `#pragma unroll`, or one whose count cannot be told */
} WlUnroll;

typedef enum {
    WL_NODE_POSTFIX = 1 << 0,
    WL_NODE_TEST_AFTER = 1 << 1, /* do ... while */
    WL_NODE_IMPLICIT = 1 << 2,   /* not written: a default argument, an implicit conversion */
    /* A launch or call that begins in a macro's body. Its `value` tells it from the others that
     * the macro writes at that place. */
    WL_NODE_IN_MACRO = 1 << 3,
    WL_NODE_VIRTUAL = 1 << 4, /* a call whose callee depends on the object */
    WL_NODE_LITERAL = 1 << 5, /* an integer that is written in digits */
    /* An integer that `__LINE__` gave, in the file of its `place`. As an argument beside a string
     * literal it is only for a message, and is 1, so that moving the call does not change what the
     * program computes. */
    WL_NODE_LINE = 1 << 6,
} WlNodeFlags;

typedef struct {
    guint8 kind, op;
    guint16 flags;
    WlTypeId type;
    WlSpan children; /* WlNodeIds in `lists` */
    union {
        gint64 value;
        double real;
    };
    /* Where it begins: where it is written if in a macro's argument, where the macro is used if in
     * its body. Set on statements, calls, launches, stores, updates, indexes, written casts and
     * whatever has `text`; other nodes may lack it. */
    WlPlace place;
    WlString name;
    /* The exact bytes of the source from `place` on, where no part of the node's own syntax comes
     * from a macro's body. Kept, in host code and up to 200 bytes, for initialisers, assigned and
     * returned values, arguments of launches (the kernel and the four operands too) and of
     * constructors of dim3, comma expressions, and divisions and their operands. A conversion or
     * constructor that is not written shares the text of its operand. */
    WlString text;
} WlNode;

/* The table in which a node's `value` is an id. */
typedef enum {
    WL_REFERENT_NONE,
    WL_REFERENT_STRING,
    WL_REFERENT_VARIABLE,
    WL_REFERENT_FUNCTION,
    WL_REFERENT_TYPE,
} WlReferent;

static inline WlReferent wl_node_referent(const WlNode *node)
{
    switch (node->kind) {
    case WL_NODE_STRING:
        return WL_REFERENT_STRING;
    case WL_NODE_VARIABLE:
    case WL_NODE_DECLARE:
    case WL_NODE_FOR_EACH:
        return WL_REFERENT_VARIABLE;
    case WL_NODE_FUNCTION:
    case WL_NODE_AGGREGATE:
        return WL_REFERENT_FUNCTION;
    case WL_NODE_THROW:
    case WL_NODE_RANGE:
        return WL_REFERENT_TYPE;
    default:
        return WL_REFERENT_NONE;
    }
}

/* The rows of `nodes` that were made for its body, with any that the body then did not use. */
static inline WlSpan wl_function_nodes(const WlFunction *function)
{
    return (WlSpan){function->first_node,
                    function->body ? function->body + 1 - function->first_node : 0};
}

static inline gboolean wl_variable_is_shared(const WlVariable *variable)
{
    return variable->storage == WL_STORAGE_SHARED || variable->storage == WL_STORAGE_EXTERN_SHARED;
}

/* Whether a body that declares it would be the only one to have it. */
static inline gboolean wl_variable_may_be_private(const WlVariable *variable)
{
    return variable->storage != WL_STORAGE_GLOBAL && variable->storage != WL_STORAGE_CONSTANT;
}

/* A launch or kernel in active text that the IR lacks. */
typedef struct {
    WlPlace place;
    WlString reason, cure;
} WlGap;

/* One pass over one unit. */
typedef struct {
    WlTables tables;
    union {
        struct {
            GArray *types, *fields, *variables, *functions, *nodes;
            GArray *lists; /* of guint32 */
            GArray *gaps;
        };
        GArray *arrays[7];
    };
} WlModule;

/* A node, with the module that its ids refer to. */
typedef struct {
    const WlModule *module;
    const WlNode *node; /* may be NULL */
} WlSite;

WlModule *wl_module_new(void);

/* From what wl_tables_save() wrote; NULL if `bytes` are anything else. */
WlModule *wl_module_load(GBytes *bytes);

void wl_module_free(WlModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlModule, wl_module_free)

static inline const char *wl_module_string(const WlModule *module, WlString id)
{
    return wl_tables_string(&module->tables, id);
}

static inline const WlType *wl_module_type(const WlModule *module, WlTypeId id)
{
    return &g_array_index(module->types, WlType, id);
}

static inline const WlVariable *wl_module_variable(const WlModule *module, WlVariableId id)
{
    return &g_array_index(module->variables, WlVariable, id);
}

static inline const WlFunction *wl_module_function(const WlModule *module, WlFunctionId id)
{
    return &g_array_index(module->functions, WlFunction, id);
}

static inline const WlNode *wl_module_node(const WlModule *module, WlNodeId id)
{
    return &g_array_index(module->nodes, WlNode, id);
}

static inline guint32 wl_module_item(const WlModule *module, WlSpan list, guint index)
{
    return g_array_index(module->lists, guint32, list.first + index);
}

/* NULL for a child that is absent. */
static inline const WlNode *wl_module_child(const WlModule *module, const WlNode *node, guint index)
{
    const WlNodeId id =
        index < node->children.count ? wl_module_item(module, node->children, index) : 0;
    return id ? wl_module_node(module, id) : NULL;
}
