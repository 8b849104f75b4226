#include "base/regex.h"
#include "project/hints/python/interpreter.h"

static const WlPyValue *operand(WlPython *python, const WlPyNode *node, guint index)
{
    return wl_py_evaluate(python, wl_py_child(node, index));
}

const WlPyValue *wl_py_argument(const WlPyCall *call, guint index, const char *keyword)
{
    const WlPyValue *value =
        keyword && call->keywords ? g_hash_table_lookup(call->keywords, keyword) : NULL;
    return value                          ? value
           : index < call->arguments->len ? call->arguments->pdata[index]
                                          : &wl_py_none;
}

static const WlPyValue *evaluate_number(WlPython *python, const char *text)
{
    gint64 number = 0;
    return g_ascii_string_to_signed(text, 10, 0, G_MAXINT32, &number, NULL)
               ? wl_py_number(python->evaluation, number)
               : &wl_py_unknown;
}

static const WlPyValue *evaluate_format(WlPython *python, const WlPyNode *node)
{
    GPtrArray *parts = wl_eval_list(python->evaluation);
    for (guint i = 0; i < node->children->len; i++)
        wl_eval_append(python->evaluation, parts,
                       wl_py_text(python->evaluation, operand(python, node, i)));
    return wl_py_string(python->evaluation, wl_eval_concat(python->evaluation, parts, 0, ""));
}

static gboolean is_unary(const WlPyNode *node, const char *symbol)
{
    return node->kind == WL_PY_UNARY && g_str_equal(node->text, symbol);
}

static void add_item(WlPython *python, GPtrArray *items, const WlPyNode *node)
{
    if (is_unary(node, "*"))
        wl_eval_extend(python->evaluation, items,
                       wl_py_items(python->evaluation, operand(python, node, 0)));
    else
        wl_eval_append(python->evaluation, items, wl_py_evaluate(python, node));
}

static const WlPyValue *evaluate_list(WlPython *python, const WlPyNode *node)
{
    GPtrArray *items = wl_eval_list(python->evaluation);
    for (guint i = 0; i < node->children->len; i++)
        add_item(python, items, wl_py_child(node, i));
    return wl_py_list(python->evaluation, items);
}

static const WlPyValue *evaluate_dict(WlPython *python, const WlPyNode *node)
{
    const WlPyValue *dict = wl_py_dict(python->evaluation);
    for (guint i = 0; i < node->children->len; i += 2) {
        if (is_unary(wl_py_child(node, i), "**"))
            return &wl_py_unknown;
        const WlPyValue *key = operand(python, node, i);
        wl_py_put(python->evaluation, dict, key, operand(python, node, i + 1));
    }
    return dict;
}

static const WlPyValue *evaluate_comprehension(WlPython *python, const WlPyNode *node)
{
    WlEvaluation *evaluation = python->evaluation;
    const GPtrArray *source = wl_py_items(evaluation, operand(python, node, 2));
    GPtrArray *items = wl_eval_list(evaluation);
    WlScope *outer = python->variables;
    python->variables = wl_scope_new(evaluation, outer);
    for (guint i = 0; i < source->len && evaluation->budget > 0; i++) {
        const WlPyValue *item = source->pdata[i];
        wl_py_assign(python, wl_py_child(node, 1), item);
        const WlAnswer kept = wl_py_test(python, wl_py_child(node, 3));
        if (kept != WL_ANSWER_NO)
            wl_eval_append(evaluation, items,
                           wl_py_marked(evaluation, operand(python, node, 0),
                                        item->maybe || kept == WL_ANSWER_UNKNOWN));
    }
    python->variables = outer;
    return wl_py_list(evaluation, items);
}

static void add_keywords(WlEvaluation *evaluation, const WlPyValue *dict, GHashTable *keywords)
{
    const GPtrArray *keys = wl_py_items(evaluation, dict);
    for (guint i = 0; dict->type == WL_PY_IS_DICT && i < keys->len; i++)
        g_hash_table_insert(keywords, (gpointer)wl_py_text(evaluation, keys->pdata[i]),
                            (gpointer)wl_py_get(evaluation, dict, keys->pdata[i], &wl_py_none));
}

static WlPyCall evaluate_arguments(WlPython *python, const WlPyNode *node)
{
    WlEvaluation *evaluation = python->evaluation;
    const WlPyCall call = {wl_py_child(node, 0)->text, wl_eval_list(evaluation),
                           wl_eval_table(evaluation)};
    for (guint i = 1; i < node->children->len; i++) {
        const WlPyNode *argument = wl_py_child(node, i);
        if (argument->kind == WL_PY_KEYWORD)
            g_hash_table_insert(call.keywords, (gpointer)argument->text,
                                (gpointer)operand(python, argument, 0));
        else if (is_unary(argument, "**"))
            add_keywords(evaluation, operand(python, argument, 0), call.keywords);
        else
            add_item(python, call.arguments, argument);
    }
    return call;
}

static void forget_keyword(gpointer name G_GNUC_UNUSED, gpointer value, gpointer evaluation)
{
    wl_py_forget(evaluation, value);
}

/* A call that is not understood may change the lists and dictionaries that it is given. */
static const WlPyValue *call_unknown(WlPython *python, const WlPyValue *object,
                                     const WlPyCall *call)
{
    if (python->is_meson)
        return &wl_py_unknown;
    for (guint i = 0; i < call->arguments->len; i++)
        if (call->arguments->pdata[i] != python->environment)
            wl_py_forget(python->evaluation, call->arguments->pdata[i]);
    g_hash_table_remove(call->keywords, "env");
    g_hash_table_foreach(call->keywords, forget_keyword, python->evaluation);
    if (object && object != python->environment)
        wl_py_forget(python->evaluation, object);
    return &wl_py_unknown;
}

static const WlPyValue *evaluate_call(WlPython *python, const WlPyNode *node)
{
    const WlPyNode *head = wl_py_child(node, 0);
    const WlPyValue *object = head->kind == WL_PY_ATTRIBUTE ? operand(python, head, 0) : NULL;
    const WlPyValue *callee =
        object ? wl_py_attribute(python, object, head->text) : wl_py_evaluate(python, head);
    WlPyCall call = evaluate_arguments(python, node);
    if (callee->type == WL_PY_IS_FUNCTION)
        return wl_py_call_function(python, callee, &call);
    if (callee->type == WL_PY_IS_EXTERNAL)
        call.name = strrchr(callee->text, '.') ? strrchr(callee->text, '.') + 1 : callee->text;
    const WlPyValue *result = python->call_build_function(python, &call);
    if (!result && callee->type == WL_PY_IS_EXTERNAL)
        result = wl_py_call_external(python, callee->text, &call);
    else if (!result && object)
        result = wl_py_call_method(python, object, &call);
    return result ? result : call_unknown(python, object, &call);
}

static const WlPyValue *evaluate_binary(WlPython *python, const WlPyNode *node)
{
    const WlPyValue *left = operand(python, node, 0);
    if (!g_str_equal(node->text, "and") && !g_str_equal(node->text, "or"))
        return wl_py_operate(python, node->text, left, operand(python, node, 1));
    const WlAnswer truth = wl_py_truth(python->evaluation, left),
                   decisive = wl_answer(*node->text == 'o');
    if (truth == decisive)
        return left;
    const WlPyValue *right = operand(python, node, 1);
    if (truth != WL_ANSWER_UNKNOWN)
        return right;
    return right->type == WL_PY_IS_BOOLEAN && wl_py_truth(python->evaluation, right) == decisive
               ? right
               : &wl_py_unknown;
}

static const WlPyValue *evaluate_choice(WlPython *python, const WlPyNode *node)
{
    const WlAnswer truth = wl_py_test(python, wl_py_child(node, 0));
    if (truth != WL_ANSWER_UNKNOWN)
        return operand(python, node, truth == WL_ANSWER_YES ? 1 : 2);
    const WlPyValue *first = operand(python, node, 1);
    return wl_py_join(python->evaluation, first, operand(python, node, 2));
}

/* What is not understood makes the variables that it names unknown. */
static const WlPyValue *evaluate_opaque(WlPython *python, const WlPyNode *node)
{
    for (guint i = 0; i < node->children->len; i++) {
        const char *name = wl_py_child(node, i)->text;
        const WlPyValue *value = wl_scope_get(python->variables, name);
        if (value && (value->type == WL_PY_IS_LIST || value->type == WL_PY_IS_DICT))
            wl_py_forget(python->evaluation, value);
        else if (value && value->type != WL_PY_IS_EXTERNAL && value->type != WL_PY_IS_FUNCTION)
            wl_scope_set(python->evaluation, python->variables, name, &wl_py_unknown);
    }
    return &wl_py_unknown;
}

static const WlPyValue *evaluate_subscript(WlPython *python, const WlPyNode *node)
{
    const WlPyValue *object = operand(python, node, 0), *index = operand(python, node, 1);
    return node->kind == WL_PY_INDEX ? wl_py_index(python, object, index)
                                     : wl_py_slice(python, object, index, operand(python, node, 2));
}

static const WlPyValue *evaluate(WlPython *python, const WlPyNode *node)
{
    const WlPyValue *value = NULL;
    switch (node->kind) {
    case WL_PY_NAME:
        value = wl_scope_get(python->variables, node->text);
        return value ? value : wl_py_external(python, node->text);
    case WL_PY_NUMBER:
        return evaluate_number(python, node->text);
    case WL_PY_STRING:
        return wl_py_string(python->evaluation, node->text);
    case WL_PY_FORMAT:
        return evaluate_format(python, node);
    case WL_PY_LIST:
        return evaluate_list(python, node);
    case WL_PY_DICT:
        return evaluate_dict(python, node);
    case WL_PY_COMPREHENSION:
        return evaluate_comprehension(python, node);
    case WL_PY_CALL:
        return evaluate_call(python, node);
    case WL_PY_ATTRIBUTE:
        return wl_py_attribute(python, operand(python, node, 0), node->text);
    case WL_PY_INDEX:
    case WL_PY_SLICE:
        return evaluate_subscript(python, node);
    case WL_PY_UNARY:
        if (is_unary(node, "not"))
            return wl_py_boolean(wl_answer_not(wl_py_test(python, wl_py_child(node, 0))));
        return wl_py_operate(python, node->text, wl_py_boolean(WL_ANSWER_NO),
                             operand(python, node, 0));
    case WL_PY_BINARY:
        return evaluate_binary(python, node);
    case WL_PY_CHOICE:
        return evaluate_choice(python, node);
    default:
        return evaluate_opaque(python, node);
    }
}

const WlPyValue *wl_py_evaluate(WlPython *python, const WlPyNode *node)
{
    if (!node)
        return &wl_py_none;
    if (!wl_eval_enter(python->evaluation))
        return &wl_py_unknown;
    const WlPyValue *value = wl_py_marked(python->evaluation, evaluate(python, node), FALSE);
    wl_eval_leave(python->evaluation);
    return value;
}

/* In a build for CUDA, a switch for it is on, and one for another vendor is off. */
WlAnswer wl_py_test(WlPython *python, const WlPyNode *condition)
{
    if (!condition || (condition->kind == WL_PY_NAME && wl_is_cuda_switch(condition->text)))
        return WL_ANSWER_YES;
    const WlAnswer truth = wl_py_truth(python->evaluation, wl_py_evaluate(python, condition));
    const char *name =
        condition->kind == WL_PY_CALL ? wl_py_child(condition, 0)->text : condition->text;
    return truth == WL_ANSWER_UNKNOWN && wl_regex_matches("(?i)(^|_)(rocm|hip)(_|\\z)", name)
               ? WL_ANSWER_NO
               : truth;
}
