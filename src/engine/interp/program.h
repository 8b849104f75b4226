/* Modules, linked into one call graph. */
#pragma once

#include "ir/ir.h"

typedef struct WlRoutine WlRoutine;
typedef struct WlModel WlModel;

/* What code may do, itself or through its callees. */
typedef enum {
    WL_EFFECT_LAUNCHES = 1 << 0,   /* launches a kernel */
    WL_EFFECT_OWN_LAUNCH = 1 << 1, /* by a launch in the unit's own code */
    WL_EFFECT_OPTS_IN = 1 << 2,    /* sets an attribute of a kernel */
    WL_EFFECT_CHECKS = 1 << 3,     /* reads the last error */
    WL_EFFECT_SETS_DEVICE = 1 << 4,
    WL_EFFECT_OWN_OPT_IN = 1 << 5, /* by way of the unit's own code */
} WlEffect;

/* What any code of the program does with a variable that is not local. */
typedef enum {
    WL_USE_CHANGED = 1 << 0, /* it is written, or may be through its address */
    WL_USE_ADDRESS_TAKEN = 1 << 1,
} WlVariableUse;

typedef struct WlProgram WlProgram;

/* A module, with what the program knows about it. */
typedef struct {
    const WlProgram *program;
    const WlModule *module;
    WlRoutine *routines;   /* by WlFunctionId */
    guint8 *variable_uses; /* by WlVariableId */
    guint8 *node_effects;  /* by WlNodeId, filled on demand */
    gboolean has_main, has_parallel_region;
    gboolean defines_new; /* an `operator new` of the project, which may give managed memory */
    gboolean own;         /* the unit that is being analysed */
} WlCode;

struct WlRoutine {
    WlCode *code;
    const WlFunction *function;
    WlRoutine *definition; /* itself, unless another module has the body */
    const WlModel *model;  /* stands in for a function of a library */
    GPtrArray *callers;    /* those that call it or take its address; NULL if none */
    GPtrArray *callees;
    GPtrArray *overriders; /* of a virtual method: those with its name, in its module */
    GPtrArray *launches;   /* the WlNodes of its own body that launch; NULL if none */
    guint effects;
    guint traits; /* of a library's function: its WlLibraryTraits, or 0 until they are needed */
    /* Defined in another unit and takes no values, so the analysis starts here, not at its callers.
     */
    gboolean is_entry_point;
    guint idleness; /* of idle.c */
    gboolean address_taken;
    gboolean is_bound_to_python; /* so anyone may call it, with any values */
    gboolean jumps_back;         /* by goto */
};

struct WlProgram {
    WlCode *codes; /* the first is the unit's own */
    guint code_count;
    GHashTable *definitions;        /* symbol to WlRoutine; NULL for one that is ambiguous */
    gboolean runs_code_before_main; /* a global's initialiser calls a function of the project */
};

/* Borrows the modules. */
WlProgram *wl_program_new(const WlModule *const *modules, guint count);
void wl_program_free(WlProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlProgram, wl_program_free)

/* The function that `node` names, through casts; or NULL. */
WlRoutine *wl_code_callee(const WlCode *code, const WlNode *node);

/* WlEffects of a statement or expression. */
guint wl_code_effects(WlCode *code, const WlNode *node);

/* The variable that `address` lies in, if it is reached without following a pointer; or 0. */
WlVariableId wl_root_variable(const WlModule *module, const WlNode *address);

static inline const char *wl_routine_string(const WlRoutine *routine, WlString id)
{
    return wl_module_string(routine->code->module, id);
}

static inline gboolean wl_routine_is(const WlRoutine *routine, guint32 flags)
{
    return (routine->function->flags & flags) != 0;
}

static inline const WlVariable *wl_routine_parameter(const WlRoutine *routine, guint index)
{
    const WlModule *module = routine->code->module;
    return wl_module_variable(module, wl_module_item(module, routine->function->parameters, index));
}

/* Whether other units that name `variable` can change it. */
static inline gboolean wl_is_linked(const WlVariable *variable)
{
    return variable->storage == WL_STORAGE_GLOBAL &&
           (variable->flags & (WL_VARIABLE_EXTERNAL | WL_VARIABLE_CONST | WL_VARIABLE_SYSTEM)) ==
               WL_VARIABLE_EXTERNAL;
}

static inline gboolean wl_is_aggregate(const WlType *type)
{
    return type->kind == WL_TYPE_RECORD || type->kind == WL_TYPE_ARRAY;
}
