/* A load is dead if its value only flows into local scalars that nothing else reads. */
#include "resources/resources.h"

typedef struct {
    const WlModule *module;
    GHashTable *live; /* set of WlVariable */
    GHashTable *dead; /* set of WlNode */
} Flow;

static const WlVariable *local_scalar(const Flow *flow, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(flow->module, id);
    return variable->storage == WL_STORAGE_LOCAL &&
                   !wl_is_aggregate(wl_module_type(flow->module, variable->type))
               ? variable
               : NULL;
}

/* The local scalar that `node` gives a value to, or NULL. */
static const WlVariable *assigned_by(const Flow *flow, const WlNode *node)
{
    if (node->kind == WL_NODE_DECLARE)
        return local_scalar(flow, node->value);
    const WlNode *target = wl_module_child(flow->module, node, 0);
    return (node->kind == WL_NODE_STORE || node->kind == WL_NODE_UPDATE) && target &&
                   target->kind == WL_NODE_VARIABLE
               ? local_scalar(flow, target->value)
               : NULL;
}

/* Whether the children of `node` matter, if its own value does or does not. */
static gboolean needs_operands(const WlNode *node, gboolean needed)
{
    switch (node->kind) {
    case WL_NODE_BLOCK:
        return FALSE;
    case WL_NODE_LOAD:
    case WL_NODE_FIELD:
    case WL_NODE_INDEX:
    case WL_NODE_UNARY:
    case WL_NODE_BINARY:
    case WL_NODE_CONVERT:
        return needed;
    default:
        return TRUE;
    }
}

static void mark(Flow *flow, const WlNode *node, gboolean needed)
{
    if (!node)
        return;
    if (node->kind == WL_NODE_VARIABLE && needed)
        g_hash_table_add(flow->live, (gpointer)wl_module_variable(flow->module, node->value));
    if (node->kind == WL_NODE_LOAD && !needed)
        g_hash_table_add(flow->dead, (gpointer)wl_module_child(flow->module, node, 0));

    const WlVariable *assigned = assigned_by(flow, node);
    needed = assigned ? needed || g_hash_table_contains(flow->live, assigned)
                      : needs_operands(node, needed);
    const gboolean has_statements = node->kind == WL_NODE_IF || node->kind == WL_NODE_LOOP;
    /* Backwards, as liveness flows. */
    for (guint i = node->children.count; i-- > 0;)
        mark(flow, wl_module_child(flow->module, node, i), needed && (i == 0 || !has_statements));
}

GHashTable *wl_dead_reads(const WlRoutine *routine)
{
    g_autoptr(GHashTable) live = g_hash_table_new(NULL, NULL);
    Flow flow = {routine->code->module, live, g_hash_table_new(NULL, NULL)};
    for (guint known = G_MAXUINT; known != g_hash_table_size(live);) {
        known = g_hash_table_size(live);
        g_hash_table_remove_all(flow.dead);
        mark(&flow, wl_module_node(flow.module, routine->function->body), FALSE);
    }
    return flow.dead;
}
