#include "frontend/splice/reach.h"

#include "ir/launch_apis.h"

typedef enum {
    TO_USERS,
    TO_USED,
} Direction;

static void spread(const WlModule *module, Direction direction, guint8 *set,
                   gboolean (*stops)(const WlFunction *))
{
    const guint count = module->functions->len;
    g_autofree GSList **edges = g_new0(GSList *, count);
    g_autoptr(GArray) work = g_array_new(FALSE, FALSE, sizeof(WlFunctionId));
    for (WlFunctionId id = 1; id < count; id++) {
        g_array_append_vals(work, &id, set[id]);
        WL_FOR_EACH(const WlNode, node, module->nodes,
                    wl_function_nodes(wl_module_function(module, id))) {
            if (wl_node_referent(node) != WL_REFERENT_FUNCTION || !node->value)
                continue;
            const guint used = node->value, from = direction == TO_USERS ? used : id;
            edges[from] =
                g_slist_prepend(edges[from], GUINT_TO_POINTER(direction == TO_USERS ? id : used));
        }
    }
    for (guint i = 0; i < work->len; i++) {
        const WlFunctionId id = g_array_index(work, WlFunctionId, i);
        if (stops && stops(wl_module_function(module, id)))
            continue;
        for (const GSList *edge = edges[id]; edge; edge = edge->next) {
            const WlFunctionId next = GPOINTER_TO_UINT(edge->data);
            g_array_append_vals(work, &next, !set[next]);
            set[next] = TRUE;
        }
    }
    for (WlFunctionId id = 0; id < count; id++)
        g_slist_free(edges[id]);
}

void wl_reach_users(const WlModule *module, guint8 *set, gboolean (*stops)(const WlFunction *))
{
    spread(module, TO_USERS, set, stops);
}

static gboolean bears_on_launches(const WlModule *module, const WlFunction *function)
{
    if (function->flags & WL_FUNCTION_SYSTEM)
        return wl_api_role(wl_module_string(module, function->base_name)) != WL_API_NONE;
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_function_nodes(function))
        if (node->kind == WL_NODE_LAUNCH)
            return TRUE;
    return function->flags & WL_FUNCTION_KERNEL || !function->body;
}

guint8 *wl_reach_launches(const WlModule *module)
{
    guint8 *set = g_new0(guint8, module->functions->len);
    for (WlFunctionId id = 1; id < module->functions->len; id++)
        set[id] = bears_on_launches(module, wl_module_function(module, id));
    spread(module, TO_USERS, set, NULL);
    return set;
}

static void add_named(const WlModule *module, const WlNode *node, guint8 *set)
{
    if (node && wl_node_referent(node) == WL_REFERENT_FUNCTION)
        set[node->value] = TRUE;
    for (guint i = 0; node && i < node->children.count; i++)
        add_named(module, wl_module_child(module, node, i), set);
}

gboolean wl_reach_has_hidden_instance(const WlModule *module)
{
    const guint count = module->functions->len;
    g_autofree guint8 *shown = g_new0(guint8, count);
    for (WlFunctionId id = 1; id < count; id++)
        shown[id] = wl_is_written_root(wl_module_function(module, id));
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables)) {
        if (wl_is_project_instance(variable))
            return TRUE;
        if (!wl_variable_may_be_private(variable))
            add_named(module, wl_module_node(module, variable->initialiser), shown);
    }
    spread(module, TO_USED, shown, NULL);

    for (WlFunctionId id = 1; id < count; id++) {
        const WlFunction *function = wl_module_function(module, id);
        if (function->ties & WL_TIE_ROOT && function->ties & WL_TIE_IMPLICIT &&
            (!shown[id] || function->flags & WL_FUNCTION_VIRTUAL))
            return TRUE;
    }
    return FALSE;
}
