/* Runs statements, and the functions that a script defines. */
#include "project/hints/python/interpreter.h"

/* The variable for a function's result, under a name that no script can give one. */
#define RESULT "return"

/* A loop that waits for something outside the script would never end. */
#define MAX_WHILE_TURNS 100

typedef struct {
    WlPython *python;
    const WlPyNode *node;
    const GPtrArray *items; /* of a `for` */
    gboolean undecided;     /* a `while` whose condition was */
} Compound;

static WlFlow run(WlPython *python, const WlPyNode *node);

static void assign_name(WlPython *python, const char *name, const WlPyValue *value)
{
    const gboolean is_global =
        python->global_names && g_hash_table_contains(python->global_names, name);
    wl_scope_set(python->evaluation, is_global ? python->globals : python->variables, name, value);
}

void wl_py_assign(WlPython *python, const WlPyNode *target, const WlPyValue *value)
{
    WlEvaluation *evaluation = python->evaluation;
    if (target->kind == WL_PY_NAME) {
        assign_name(python, target->text, wl_py_marked(evaluation, value, FALSE));
    } else if (target->kind == WL_PY_LIST) {
        const GPtrArray *items = wl_py_items(evaluation, value);
        const gboolean fits = items->len == target->children->len && wl_py_all_present(items);
        for (guint i = 0; i < target->children->len; i++)
            wl_py_assign(python, wl_py_child(target, i), fits ? items->pdata[i] : &wl_py_unknown);
    } else if (target->kind == WL_PY_INDEX || target->kind == WL_PY_SLICE) {
        const WlPyValue *object = wl_py_evaluate(python, wl_py_child(target, 0));
        if (object->type == WL_PY_IS_DICT)
            wl_py_put(evaluation, object, wl_py_evaluate(python, wl_py_child(target, 1)), value);
        else
            wl_py_forget(evaluation, object);
    } else if (target->kind == WL_PY_UNARY) {
        wl_py_assign(python, wl_py_child(target, 0), &wl_py_unknown);
    }
}

/* Python extends a list in place, and Meson makes a new one. */
static void run_augment(WlPython *python, const WlPyNode *node)
{
    const WlPyValue *old = wl_py_evaluate(python, wl_py_child(node, 0));
    const WlPyValue *result =
        wl_py_operate(python, node->text, old, wl_py_evaluate(python, wl_py_child(node, 1)));
    if (old->type == WL_PY_IS_LIST && !python->is_meson)
        wl_py_set_items(python->evaluation, old, wl_py_items(python->evaluation, result));
    else
        wl_py_assign(python, wl_py_child(node, 0), result);
}

static WlAnswer test_arm(gpointer data, guint index)
{
    const Compound *compound = data;
    return wl_py_test(compound->python, wl_py_child(compound->node, 2 * index));
}

static WlFlow run_arm(gpointer data, guint index)
{
    const Compound *compound = data;
    return run(compound->python, wl_py_child(compound->node, 2 * index + 1));
}

static gboolean arm_declares_target(gpointer data, guint index)
{
    return wl_py_child(((Compound *)data)->node, 2 * index + 1)->declares_target;
}

static WlAnswer test_handler(gpointer data, guint index)
{
    return index + 1 < ((Compound *)data)->node->children->len ? WL_ANSWER_UNKNOWN : WL_ANSWER_YES;
}

static WlFlow run_child(gpointer data, guint index)
{
    const Compound *compound = data;
    return run(compound->python, wl_py_child(compound->node, index));
}

static WlAnswer test_item(gpointer data, guint index)
{
    const GPtrArray *items = ((Compound *)data)->items;
    if (index >= items->len)
        return WL_ANSWER_NO;
    return ((const WlPyValue *)items->pdata[index])->maybe ? WL_ANSWER_UNKNOWN : WL_ANSWER_YES;
}

static WlFlow run_item(gpointer data, guint index)
{
    const Compound *loop = data;
    wl_py_assign(loop->python, wl_py_child(loop->node, 0), loop->items->pdata[index]);
    return run_child(data, 2);
}

/* One undecided turn makes unknown all that the body changes. */
static WlAnswer test_while(gpointer data, guint index)
{
    Compound *loop = data;
    if (loop->undecided)
        return WL_ANSWER_NO;
    const WlAnswer truth = index < MAX_WHILE_TURNS ? test_arm(data, 0) : WL_ANSWER_UNKNOWN;
    loop->undecided = truth == WL_ANSWER_UNKNOWN;
    return truth;
}

static WlFlow run_body(gpointer data, guint index G_GNUC_UNUSED)
{
    return run_child(data, 1);
}

/* A list that an undecided arm returns must not see what the other arms add to it later. */
static WlFlow run_keyword(WlPython *python, const WlPyNode *node)
{
    WlEvaluation *evaluation = python->evaluation;
    const WlPyNode *operand = wl_py_child(node, 0);
    if (g_str_equal(node->text, "break") || g_str_equal(node->text, "continue"))
        return *node->text == 'b' ? WL_FLOW_BREAK : WL_FLOW_CONTINUE;
    evaluation->aborted |= g_str_equal(node->text, "raise");
    if (g_str_equal(node->text, "global") && python->global_names && operand) {
        g_hash_table_add(python->global_names, (gpointer)operand->text);
        for (guint i = 0; i < operand->children->len; i++)
            if (wl_py_child(operand, i))
                g_hash_table_add(python->global_names, (gpointer)wl_py_child(operand, i)->text);
    }
    if (!g_str_equal(node->text, "return"))
        return WL_FLOW_NEXT;
    const WlPyValue *value = wl_py_evaluate(python, operand);
    if (evaluation->undecided && value->type == WL_PY_IS_LIST)
        value = wl_py_list(evaluation, wl_py_items(evaluation, value));
    wl_scope_set(evaluation, python->variables, RESULT, value);
    return WL_FLOW_RETURN;
}

static WlFlow run_block(WlPython *python, const WlPyNode *block)
{
    if (!wl_eval_enter(python->evaluation))
        return WL_FLOW_RETURN;
    WlFlow flow = WL_FLOW_NEXT;
    for (guint i = 0; i < block->children->len && flow == WL_FLOW_NEXT; i++)
        flow = run(python, wl_py_child(block, i));
    wl_eval_leave(python->evaluation);
    return flow;
}

static void run_simple(WlPython *python, const WlPyNode *node)
{
    const guint count = node->children->len;
    if (node->kind == WL_PY_AUGMENT) {
        run_augment(python, node);
    } else if (node->kind == WL_PY_IMPORT) {
        wl_py_assign(python, wl_py_child(node, 0), wl_py_external(python, node->text));
    } else if (node->kind == WL_PY_DEF) {
        assign_name(python, node->text,
                    wl_py_new(python->evaluation, (WlPyValue){.type = WL_PY_IS_FUNCTION,
                                                              .scope = python->variables,
                                                              .definition = node}));
    } else {
        const WlPyValue *value = wl_py_evaluate(
            python, node->kind == WL_PY_ASSIGN ? wl_py_child(node, count - 1) : node);
        for (guint i = 0; node->kind == WL_PY_ASSIGN && i + 1 < count; i++)
            wl_py_assign(python, wl_py_child(node, i), value);
    }
}

static WlFlow run(WlPython *python, const WlPyNode *node)
{
    WlEvaluation *evaluation = python->evaluation;
    Compound compound = {.python = python, .node = node};
    switch (node->kind) {
    case WL_PY_BLOCK:
        return run_block(python, node);
    case WL_PY_IF:
        return wl_eval_conditional(evaluation,
                                   &(WlBranches){&compound, test_arm, run_arm, arm_declares_target},
                                   node->children->len / 2);
    case WL_PY_TRY:
        return wl_eval_conditional(evaluation,
                                   &(WlBranches){&compound, test_handler, run_child, NULL},
                                   node->children->len);
    case WL_PY_FOR:
        compound.items = wl_py_items(evaluation, wl_py_evaluate(python, wl_py_child(node, 1)));
        return wl_eval_loop(evaluation, &(WlBranches){&compound, test_item, run_item, NULL});
    case WL_PY_WHILE:
        return wl_eval_loop(evaluation, &(WlBranches){&compound, test_while, run_body, NULL});
    case WL_PY_STATEMENT:
        return run_keyword(python, node);
    default:
        run_simple(python, node);
        return WL_FLOW_NEXT;
    }
}

static void bind_parameters(WlPython *python, const WlPyNode *parameters, const WlPyCall *call)
{
    for (guint i = 0; i < parameters->children->len; i++) {
        const WlPyNode *parameter = wl_py_child(parameters, i);
        const gboolean is_given =
            i < call->arguments->len || g_hash_table_contains(call->keywords, parameter->text);
        if (parameter->kind == WL_PY_UNARY)
            wl_py_assign(python, parameter, &wl_py_unknown);
        else if (is_given)
            assign_name(python, parameter->text, wl_py_argument(call, i, parameter->text));
        else
            assign_name(python, parameter->text,
                        parameter->kind == WL_PY_KEYWORD
                            ? wl_py_evaluate(python, wl_py_child(parameter, 0))
                            : &wl_py_unknown);
    }
}

const WlPyValue *wl_py_call_function(WlPython *python, const WlPyValue *function,
                                     const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    WlScope *variables = python->variables;
    GHashTable *global_names = python->global_names;
    python->variables = wl_scope_new(evaluation, function->scope);
    python->global_names = wl_eval_table(evaluation);
    bind_parameters(python, wl_py_child(function->definition, 0), call);
    wl_scope_set(evaluation, python->variables, RESULT, &wl_py_none);
    Compound compound = {.python = python, .node = function->definition};
    wl_eval_function(evaluation, &(WlBranches){&compound, .run = run_body}, TRUE);
    const WlPyValue *result = wl_scope_get(python->variables, RESULT);
    python->variables = variables;
    python->global_names = global_names;
    return result;
}

void wl_py_begin(WlPython *python, const WlBuildRequest *request)
{
    python->evaluation = wl_evaluation_new(request, wl_py_join);
    python->globals = python->variables = wl_scope_new(python->evaluation, NULL);
    python->environment = wl_py_dict(python->evaluation);
    python->file = request->file;
    python->folder = wl_disk_parent(request->disk, request->file);
}

void wl_py_run_file(WlPython *python, const char *path)
{
    WlEvaluation *evaluation = python->evaluation;
    const char *file = python->file, *folder = python->folder;
    python->file = path;
    python->folder = wl_disk_parent(evaluation->request.disk, path);
    run(python, wl_py_parse(evaluation, wl_eval_read(evaluation, path), python->is_meson));
    python->file = file;
    python->folder = folder;
}
