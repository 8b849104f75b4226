/* The inside of the Python interpreter. Values never change: the items of a list or a dictionary
 * are variables of a scope, so that they are undone and joined as the others are. */
#pragma once

#include "project/hints/branches.h"
#include "project/hints/files.h"
#include "project/hints/python/syntax.h"

typedef enum {
    WL_PY_IS_UNKNOWN,
    WL_PY_IS_NONE,
    WL_PY_IS_BOOLEAN,  /* `number` */
    WL_PY_IS_NUMBER,   /* `number` */
    WL_PY_IS_STRING,   /* `text`, which may hold unknown parts; paths are strings too */
    WL_PY_IS_VERSION,  /* `text` */
    WL_PY_IS_LIST,     /* `scope` */
    WL_PY_IS_DICT,     /* `scope`; its items are its keys */
    WL_PY_IS_ITEMS,    /* `items`: what the scope of a list or a dictionary holds */
    WL_PY_IS_FUNCTION, /* `definition`, and the `scope` around it */
    WL_PY_IS_EXTERNAL, /* `text` is the dotted name of a built-in, a module or something in one */
} WlPyType;

typedef struct {
    WlPyType type;
    gboolean maybe; /* an item that may be absent */
    gint64 number;
    const char *text;
    WlScope *scope;
    const GPtrArray *items;
    const WlPyNode *definition;
} WlPyValue;

typedef struct {
    const char *name; /* the last part of the callee's */
    GPtrArray *arguments;
    GHashTable *keywords;
} WlPyCall;

typedef struct WlPython {
    WlEvaluation *evaluation;
    const char *file, *folder;
    WlScope *globals, *variables;
    GHashTable *global_names; /* that the running function declared global, or NULL */
    const WlPyValue *environment;
    gboolean is_meson;
    /* The calls that only this kind of build file has. NULL for any other. */
    const WlPyValue *(*call_build_function)(struct WlPython *python, const WlPyCall *call);
    gpointer data; /* of that function */
} WlPython;

extern const WlPyValue wl_py_unknown, wl_py_none;

static inline gboolean wl_py_is_number(const WlPyValue *value)
{
    return value->type == WL_PY_IS_NUMBER || value->type == WL_PY_IS_BOOLEAN;
}

/* The text of a string with no unknown part, or NULL. */
static inline const char *wl_py_known_text(const WlPyValue *value)
{
    return value->type == WL_PY_IS_STRING && wl_text_is_known(value->text) ? value->text : NULL;
}

/* values.c */

const WlPyValue *wl_py_new(WlEvaluation *evaluation, WlPyValue value);
const WlPyValue *wl_py_string(WlEvaluation *evaluation, const char *text);
const WlPyValue *wl_py_number(WlEvaluation *evaluation, gint64 number);
const WlPyValue *wl_py_boolean(WlAnswer truth);
const WlPyValue *wl_py_list(WlEvaluation *evaluation, const GPtrArray *items);
const WlPyValue *wl_py_strings(WlEvaluation *evaluation, const GPtrArray *texts);
const WlPyValue *wl_py_dict(WlEvaluation *evaluation);

/* `value` as an item that may be absent, or as one that is there. */
const WlPyValue *wl_py_marked(WlEvaluation *evaluation, const WlPyValue *value, gboolean maybe);

/* What a loop over it would meet; one unknown item that may be absent, if that is not known. */
const GPtrArray *wl_py_items(WlEvaluation *evaluation, const WlPyValue *value);
gboolean wl_py_all_present(const GPtrArray *items);
void wl_py_set_items(WlEvaluation *evaluation, const WlPyValue *list, const GPtrArray *items);
const GPtrArray *wl_py_concat(WlEvaluation *evaluation, const GPtrArray *a, const GPtrArray *b);

WlAnswer wl_py_contains(WlEvaluation *evaluation, const WlPyValue *container,
                        const WlPyValue *value);

/* `fallback` if the dictionary lacks the key. */
const WlPyValue *wl_py_get(WlEvaluation *evaluation, const WlPyValue *dict, const WlPyValue *key,
                           const WlPyValue *fallback);
void wl_py_put(WlEvaluation *evaluation, const WlPyValue *dict, const WlPyValue *key,
               const WlPyValue *value);

/* For a list or a dictionary that something not understood may have changed. */
void wl_py_forget(WlEvaluation *evaluation, const WlPyValue *value);

gconstpointer wl_py_join(WlEvaluation *evaluation, gconstpointer a, gconstpointer b);
WlAnswer wl_py_truth(WlEvaluation *evaluation, const WlPyValue *value);
WlAnswer wl_py_equal(WlEvaluation *evaluation, const WlPyValue *a, const WlPyValue *b);

/* As str() gives it. */
const char *wl_py_text(WlEvaluation *evaluation, const WlPyValue *value);

/* Appends the texts of a value and of all the lists in it, each after `prefix`. */
void wl_py_flatten(WlEvaluation *evaluation, const WlPyValue *value, const char *prefix,
                   GPtrArray *words);

/* operators.c */

const WlPyValue *wl_py_operate(WlPython *python, const char *symbol, const WlPyValue *a,
                               const WlPyValue *b);
const WlPyValue *wl_py_index(WlPython *python, const WlPyValue *object, const WlPyValue *index);
const WlPyValue *wl_py_slice(WlPython *python, const WlPyValue *object, const WlPyValue *start,
                             const WlPyValue *stop);

/* `text` with each match of `field` replaced by an argument: the one that its group names or
 * numbers, or else the next. */
const WlPyValue *wl_py_format(WlPython *python, const char *text, const char *field,
                              const WlPyCall *call);

/* interpreter.c and expressions.c */

/* The caller frees `python->evaluation`. */
void wl_py_begin(WlPython *python, const WlBuildRequest *request);
void wl_py_run_file(WlPython *python, const char *path);
const WlPyValue *wl_py_evaluate(WlPython *python, const WlPyNode *node);
WlAnswer wl_py_test(WlPython *python, const WlPyNode *condition);
void wl_py_assign(WlPython *python, const WlPyNode *target, const WlPyValue *value);
const WlPyValue *wl_py_call_function(WlPython *python, const WlPyValue *function,
                                     const WlPyCall *call);

/* The argument at `index` or under `keyword`, which may be NULL; None if there is none. */
const WlPyValue *wl_py_argument(const WlPyCall *call, guint index, const char *keyword);

/* library.c and methods.c. The calls return NULL for what is not understood. */

/* What a dotted name stands for. */
const WlPyValue *wl_py_external(WlPython *python, const char *name);
const WlPyValue *wl_py_attribute(WlPython *python, const WlPyValue *object, const char *name);
const WlPyValue *wl_py_call_external(WlPython *python, const char *name, const WlPyCall *call);
const WlPyValue *wl_py_call_method(WlPython *python, const WlPyValue *object, const WlPyCall *call);

/* An environment variable, or `fallback`. */
const WlPyValue *wl_py_getenv(WlPython *python, const WlPyValue *name, const WlPyValue *fallback);

const WlPyValue *wl_py_glob(WlPython *python, const char *pattern);
const char *wl_py_join_paths(WlPython *python, const char *folder, const char *path);
