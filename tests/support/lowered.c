#include "lowered.h"

#include "ir/dump.h"

#include <check.h>

#define ANY G_MAXUINT

/* The least and the most children; kinds that are left out have none. */
static const guint arities[WL_NODE_RANGE + 1][2] = {
    [WL_NODE_UNKNOWN] = {0, ANY}, [WL_NODE_FIELD] = {1, 1},       [WL_NODE_INDEX] = {2, 2},
    [WL_NODE_LOAD] = {1, 1},      [WL_NODE_STORE] = {2, 2},       [WL_NODE_UPDATE] = {2, 2},
    [WL_NODE_UNARY] = {1, 1},     [WL_NODE_BINARY] = {2, 2},      [WL_NODE_AND] = {2, 2},
    [WL_NODE_OR] = {2, 2},        [WL_NODE_SELECT] = {3, 3},      [WL_NODE_COMMA] = {2, 2},
    [WL_NODE_CONVERT] = {1, 1},   [WL_NODE_TEMPORARY] = {1, 1},   [WL_NODE_AGGREGATE] = {0, ANY},
    [WL_NODE_PART] = {1, 1},      [WL_NODE_CONSTRUCT] = {1, ANY}, [WL_NODE_NEW] = {0, 1},
    [WL_NODE_CALL] = {1, ANY},    [WL_NODE_LAUNCH] = {5, ANY},    [WL_NODE_STATEMENTS] = {1, ANY},
    [WL_NODE_BLOCK] = {0, ANY},   [WL_NODE_DECLARE] = {0, 1},     [WL_NODE_IF] = {2, 3},
    [WL_NODE_LOOP] = {3, 3},      [WL_NODE_FOR_EACH] = {2, 2},    [WL_NODE_SWITCH] = {1, ANY},
    [WL_NODE_CASE] = {1, 2},      [WL_NODE_RETURN] = {0, 1},      [WL_NODE_TRY] = {1, ANY},
    [WL_NODE_ASM] = {0, ANY},     [WL_NODE_PARALLEL] = {1, 2},    [WL_NODE_SERIAL] = {1, 1},
    [WL_NODE_TASK] = {1, 1},      [WL_NODE_RANGE] = {3, 3},
};

static gboolean has_all_arguments(const WlModule *module, const WlNode *call)
{
    const WlNode *callee = wl_module_child(module, call, 0);
    return callee->kind != WL_NODE_FUNCTION ||
           call->children.count - (call->kind == WL_NODE_CALL) >=
               wl_module_function(module, callee->value)->parameters.count;
}

static const char *own_fault(const WlModule *module, const WlNode *node, guint slots)
{
    const WlTypeKind type = wl_module_type(module, node->type)->kind;
    if (node->children.count < arities[node->kind][0] ||
        node->children.count > arities[node->kind][1])
        return "the wrong number of children";
    if (node->kind == WL_NODE_VARIABLE || node->kind == WL_NODE_DECLARE) {
        const WlVariable *variable = wl_module_variable(module, node->value);
        if (variable->storage == WL_STORAGE_LOCAL && variable->slot >= slots)
            return "a local of another function";
    }
    if ((node->kind == WL_NODE_LOAD || node->kind == WL_NODE_CONVERT ||
         node->kind == WL_NODE_TEMPORARY) &&
        (type == WL_TYPE_RECORD || type == WL_TYPE_ARRAY || type == WL_TYPE_VOID))
        return "a type that is no scalar";
    if ((node->kind == WL_NODE_CALL || node->kind == WL_NODE_CONSTRUCT) &&
        !has_all_arguments(module, node))
        return "too few arguments";
    return NULL;
}

static char *node_fault(const WlModule *module, WlNodeId id, guint slots)
{
    const WlNode *node = wl_module_node(module, id);
    const char *fault = own_fault(module, node, slots);
    for (guint i = 0; !fault && i < node->children.count; i++) {
        const WlNodeId child = wl_module_item(module, node->children, i);
        if (child >= id || (child == 0 && (node->kind != WL_NODE_LOOP || i == 2)))
            fault = "a missing child";
        char *below = child && !fault ? node_fault(module, child, slots) : NULL;
        if (below)
            return below;
    }
    g_autofree char *text = fault ? wl_node_dump(module, id) : NULL;
    return fault ? g_strdup_printf("%s: %s", fault, text) : NULL;
}

char *wl_module_fault(const WlModule *module)
{
    char *fault = NULL;
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        if (!fault && function->body)
            fault = node_fault(module, function->body, function->slots);
    }
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables)) {
        if (!fault && variable->initialiser && variable->storage != WL_STORAGE_STATIC_LOCAL)
            fault = node_fault(module, variable->initialiser, 0);
    }
    return fault;
}

WlTrial *wl_lowered(const char *name, const char *source)
{
    const gboolean is_c = g_str_has_suffix(name, ".c");
    g_autofree char *text =
        g_strconcat(is_c ? "\n" : "__global__ void k(int);\n", source, "\n", NULL);
    WlTrial *trial = wl_trial_new(name, text);
    trial->unit->language = is_c ? WL_LANGUAGE_C : WL_LANGUAGE_CUDA;
    trial->unit->standard = is_c ? NULL : g_strdup("c++20");
    const gboolean translated = wl_trial_translate(trial);
    ck_assert_msg(translated, "%s", trial->error ? trial->error->message : "");
    g_autofree char *fault = wl_module_fault(wl_translation_host(trial->translation));
    ck_assert_msg(!fault, "%s", fault);
    return trial;
}

const WlFunction *wl_lowered_function(const WlTrial *trial, const char *name)
{
    const WlModule *module = wl_translation_host(trial->translation);
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        if (g_str_equal(wl_module_string(module, function->name), name))
            return function;
    }
    ck_abort_msg("no function %s", name);
    return NULL;
}

const WlVariable *wl_lowered_variable(const WlTrial *trial, const char *name)
{
    const WlModule *module = wl_translation_host(trial->translation);
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables)) {
        if (g_str_equal(wl_module_string(module, variable->name), name))
            return variable;
    }
    ck_abort_msg("no variable %s", name);
    return NULL;
}

const WlNode *wl_lowered_node(const WlTrial *trial, WlNodeKind kind)
{
    const WlModule *module = wl_translation_host(trial->translation);
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        if (node->kind == kind)
            return node;
    }
    ck_abort_msg("no node of kind %d", kind);
    return NULL;
}

void wl_lowered_expect(const char *name, const WlLoweredCase *test)
{
    g_autoptr(WlTrial) trial = wl_lowered(name, test->source);
    const WlModule *module = wl_translation_host(trial->translation);
    GString *bodies = g_string_new(NULL);
    /* The bodies of f's instantiations, lambdas and constructors follow one another. */
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        const char *base = wl_module_string(module, function->base_name);
        if (function->body && (g_str_equal(base, "f") || g_str_has_prefix(base, "f::"))) {
            g_autofree char *body = wl_node_dump(module, function->body);
            g_string_append_printf(bodies, "%s%s%s", bodies->len ? " " : "",
                                   function->flags & WL_FUNCTION_DAMAGED ? "damaged " : "", body);
        }
    }
    g_string_replace(bodies, "construct dim3::dim3", "dim3", 0);
    g_autofree char *actual = g_string_free(bodies, FALSE);
    ck_assert_msg(g_str_equal(actual, test->body), "%s\nis     %s\nwanted %s", test->source, actual,
                  test->body);
}
