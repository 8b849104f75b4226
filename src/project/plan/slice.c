/* One pass over the bodies records what each variable and each function's result depends on. A
 * search from the launches' operands then marks all that they depend on. */
#include "project/plan/slice.h"

#include "index/summary.h"
#include "ir/launch_apis.h"

/* Singly linked lists of numbers, one for each key. */
typedef struct {
    guint32 value, next;
} Link;

typedef struct {
    guint32 *heads;
    GArray *links;
} Lists;

typedef struct {
    const WlModule *module;
    WlSliceRow *rows;
    /* Nodes, variables and functions are numbered in one sequence, in this order. */
    guint32 first_variable, first_function, count;
    Lists depends;
    Lists users; /* of a function, by WlFunctionId */
    GArray *seeds;
    GArray *guards; /* pairs of a function and a condition in it */
} Slice;

static Lists lists_new(guint count)
{
    return (Lists){g_new0(guint32, count),
                   g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Link)), 1)};
}

static void lists_clear(Lists *lists)
{
    g_free(lists->heads);
    g_array_unref(lists->links);
}

static void lists_add(Lists *lists, guint32 key, guint32 value)
{
    const Link link = {value, lists->heads[key]};
    lists->heads[key] = lists->links->len;
    g_array_append_val(lists->links, link);
}

static void push(GArray *stack, guint32 value)
{
    g_array_append_val(stack, value);
}

static guint32 pop(GArray *stack)
{
    const guint32 value = g_array_index(stack, guint32, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    return value;
}

static void push_list(GArray *stack, const Lists *lists, guint32 key)
{
    for (guint32 at = lists->heads[key]; at; at = g_array_index(lists->links, Link, at).next)
        push(stack, g_array_index(lists->links, Link, at).value);
}

static WlNodeId child_id(const Slice *slice, const WlNode *node, guint index)
{
    return index < node->children.count ? wl_module_item(slice->module, node->children, index) : 0;
}

/* The first operand, as long as it leads to the same object or to one that the object points to. */
static const WlNode *base_of(const Slice *slice, const WlNode *node)
{
    while (node && (node->kind == WL_NODE_FIELD || node->kind == WL_NODE_INDEX ||
                    node->kind == WL_NODE_LOAD || node->kind == WL_NODE_CONVERT))
        node = wl_module_child(slice->module, node, 0);
    return node;
}

static WlFunctionId function_at(const Slice *slice, const WlNode *node)
{
    node = base_of(slice, node);
    return node && node->kind == WL_NODE_FUNCTION ? (WlFunctionId)node->value : 0;
}

static void note_write(Slice *slice, const WlNode *address, guint32 source)
{
    const WlNode *base = base_of(slice, address);
    if (base && base->kind == WL_NODE_VARIABLE)
        lists_add(&slice->depends, slice->first_variable + (guint32)base->value, source);
}

/* A pointer that is passed on as it is leads to data, not to a size. */
static gboolean is_out_argument(const Slice *slice, const WlVariable *parameter,
                                const WlNode *argument)
{
    const WlType *type = wl_module_type(slice->module, parameter->type);
    const WlType *target = wl_module_type(slice->module, type->element);
    return argument && type->kind == WL_TYPE_POINTER && !(target->flags & WL_TYPE_CONST) &&
           (target->kind == WL_TYPE_INTEGER || target->kind == WL_TYPE_RECORD) &&
           (argument->kind != WL_NODE_LOAD || (type->flags & WL_TYPE_REFERENCE) ||
            target->kind == WL_TYPE_RECORD);
}

static void note_arguments(Slice *slice, const WlNode *call, WlFunctionId id)
{
    const WlModule *module = slice->module;
    const WlFunction *callee = wl_module_function(module, id);
    const guint skipped = call->kind == WL_NODE_CONSTRUCT;
    for (guint i = skipped; i < callee->parameters.count; i++) {
        const WlVariableId parameter = wl_module_item(module, callee->parameters, i);
        const WlNode *argument = wl_module_child(module, call, i + 1 - skipped);
        /* A helper that is given a kernel may launch it, or opt in for it. */
        if (wl_module_function(module, function_at(slice, argument))->flags & WL_FUNCTION_KERNEL)
            push(slice->seeds, slice->first_function + id);
        if (callee->body)
            lists_add(&slice->depends, slice->first_variable + parameter,
                      child_id(slice, call, i + 1 - skipped));
        if (is_out_argument(slice, wl_module_variable(module, parameter), argument))
            note_write(slice, argument,
                       callee->body ? slice->first_variable + parameter
                                    : slice->first_function + id);
    }
    if (skipped && callee->parameters.count > 0)
        lists_add(&slice->depends, slice->first_function + id,
                  slice->first_variable + wl_module_item(module, callee->parameters, 0));
}

static void note_call(Slice *slice, WlFunctionId function, const WlNode *call)
{
    const WlFunctionId id = function_at(slice, wl_module_child(slice->module, call, 0));
    const char *name =
        wl_module_string(slice->module, wl_module_function(slice->module, id)->base_name);
    const WlApiRole role = wl_api_role(name);
    if (role == WL_API_LAUNCH)
        slice->rows[function].flags |= WL_SLICE_LAUNCHES;
    for (guint i = 1; role != WL_API_NONE && i < call->children.count; i++)
        push(slice->seeds, child_id(slice, call, i));
    if (id)
        note_arguments(slice, call, id);
}

/* Returns how many of the first children need no visit. */
static guint note_launch(Slice *slice, WlFunctionId function, const WlNode *launch)
{
    slice->rows[function].flags |= WL_SLICE_LAUNCHES;
    for (guint i = 0; i < 4; i++)
        push(slice->seeds, child_id(slice, launch, i));
    const WlFunctionId kernel = function_at(slice, wl_module_child(slice->module, launch, 0));
    const WlNode *bytes = base_of(slice, wl_module_child(slice->module, launch, 3));
    if (!kernel || (bytes && (bytes->kind != WL_NODE_INTEGER || bytes->value != 0)))
        return 0;
    slice->rows[kernel].flags |= WL_SLICE_USED;
    lists_add(&slice->users, kernel, function);
    return 1;
}

static guint note_node(Slice *slice, WlFunctionId function, WlNodeId id)
{
    const WlNode *node = wl_module_node(slice->module, id);
    switch (node->kind) {
    case WL_NODE_FUNCTION:
        slice->rows[node->value].flags |= WL_SLICE_USED | WL_SLICE_MAY_NEED_OPT_IN;
        lists_add(&slice->users, (guint32)node->value, function);
        break;
    case WL_NODE_DECLARE:
        lists_add(&slice->depends, slice->first_variable + (guint32)node->value,
                  child_id(slice, node, 0));
        break;
    case WL_NODE_STORE:
    case WL_NODE_UPDATE:
        note_write(slice, wl_module_child(slice->module, node, 0), child_id(slice, node, 1));
        break;
    case WL_NODE_RETURN:
        lists_add(&slice->depends, slice->first_function + function, child_id(slice, node, 0));
        break;
    case WL_NODE_IF:
    case WL_NODE_SWITCH:
        push(slice->guards, function);
        push(slice->guards, child_id(slice, node, 0));
        break;
    case WL_NODE_CALL:
    case WL_NODE_CONSTRUCT:
        note_call(slice, function, node);
        break;
    case WL_NODE_LAUNCH:
        return note_launch(slice, function, node);
    default:
        break;
    }
    return 0;
}

static void read_tree(Slice *slice, WlFunctionId function, WlNodeId root, GArray *stack)
{
    push(stack, root);
    while (stack->len > 0) {
        const WlNodeId id = pop(stack);
        const WlNode *node = wl_module_node(slice->module, id);
        for (guint i = note_node(slice, function, id); i < node->children.count; i++)
            push(stack, child_id(slice, node, i));
    }
}

static void spread_launches(Slice *slice, GArray *stack)
{
    for (WlFunctionId id = 1; id < slice->module->functions->len; id++)
        if (slice->rows[id].flags & WL_SLICE_LAUNCHES)
            push_list(stack, &slice->users, id);
    while (stack->len > 0) {
        const WlFunctionId id = pop(stack);
        if (!(slice->rows[id].flags & WL_SLICE_LAUNCHES))
            push_list(stack, &slice->users, id);
        slice->rows[id].flags |= WL_SLICE_LAUNCHES;
    }
}

/* Of the conditions on the way to a launch, only predicates such as `fits(n)` are worth a parse. */
static void seed_guards(Slice *slice)
{
    while (slice->guards->len > 0) {
        const WlNode *test = wl_module_node(slice->module, pop(slice->guards));
        const WlFunctionId function = pop(slice->guards);
        while (test && (test->kind == WL_NODE_UNARY || test->kind == WL_NODE_CONVERT))
            test = wl_module_child(slice->module, test, 0);
        if (test && test->kind == WL_NODE_CALL &&
            (slice->rows[function].flags & WL_SLICE_LAUNCHES) &&
            wl_module_type(slice->module, test->type)->kind == WL_TYPE_BOOL)
            push(slice->seeds, child_id(slice, test, 0));
    }
}

static void push_operands(const Slice *slice, const WlNode *node, GArray *stack)
{
    if (node->kind == WL_NODE_VARIABLE)
        push(stack, slice->first_variable + (guint32)node->value);
    else if (node->kind == WL_NODE_FUNCTION)
        push(stack, slice->first_function + (guint32)node->value);
    for (guint i = 0; i < node->children.count; i++)
        push(stack, child_id(slice, node, i));
}

static void mark_feeders(Slice *slice)
{
    const WlModule *module = slice->module;
    g_autofree guint8 *reached = g_new0(guint8, slice->count);
    while (slice->seeds->len > 0) {
        const guint32 item = pop(slice->seeds);
        if (reached[item])
            continue;
        reached[item] = TRUE;
        push_list(slice->seeds, &slice->depends, item);
        if (item < slice->first_variable)
            push_operands(slice, wl_module_node(module, item), slice->seeds);
    }
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        if (reached[slice->first_function + id])
            slice->rows[id].flags |= WL_SLICE_FEEDS;
        const WlFunction *function = wl_module_function(module, id);
        const guint first = (function->flags & WL_FUNCTION_METHOD) != 0;
        for (guint i = 0; i < function->parameters.count; i++) {
            if (!reached[slice->first_variable + wl_module_item(module, function->parameters, i)])
                continue;
            slice->rows[id].takes_values = TRUE;
            slice->rows[id].size_parameters |= i < first ? 0 : wl_position_bit(i - first);
        }
    }
}

WlSliceRow *wl_slice(const WlModule *module)
{
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) guards = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint32));
    Slice slice = {.module = module,
                   .rows = g_new0(WlSliceRow, module->functions->len),
                   .first_variable = module->nodes->len,
                   .seeds = seeds,
                   .guards = guards};
    slice.first_function = slice.first_variable + module->variables->len;
    slice.count = slice.first_function + module->functions->len;
    slice.depends = lists_new(slice.count);
    slice.users = lists_new(module->functions->len);

    for (WlFunctionId id = 1; id < module->functions->len; id++)
        read_tree(&slice, id, wl_module_function(module, id)->body, stack);
    for (WlVariableId id = 1; id < module->variables->len; id++) {
        const WlNodeId initialiser = wl_module_variable(module, id)->initialiser;
        lists_add(&slice.depends, slice.first_variable + id, initialiser);
        read_tree(&slice, 0, initialiser, stack);
    }
    spread_launches(&slice, stack);
    seed_guards(&slice);
    mark_feeders(&slice);
    lists_clear(&slice.depends);
    lists_clear(&slice.users);
    return slice.rows;
}
