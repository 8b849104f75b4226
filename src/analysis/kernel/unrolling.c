#include "analysis/kernel/unrolling.h"

enum {
    UNASKED_COST = 300,
    COST_PER_ARRAY_ELEMENT = 6,
    LARGEST_UNASKED_COST = 2400
};

/* The elements of the largest local array that `node` indexes. */
static gint64 largest_array(const WlMachine *m, const WlNode *node)
{
    if (!node)
        return 0;
    const WlModule *module = m->frame->module;
    gint64 largest = 0;
    const WlVariableId id = node->kind == WL_NODE_INDEX ? wl_root_variable(module, node) : 0;
    if (id && wl_module_variable(module, id)->storage == WL_STORAGE_LOCAL)
        largest = wl_module_type(module, wl_module_variable(module, id)->type)->size / 4;
    for (guint i = 0; i < node->children.count; i++) {
        const gint64 inner = largest_array(m, wl_child(m, node, i));
        largest = MAX(largest, inner);
    }
    return largest;
}

WlUnrollLimit wl_unroll_limit(WlMachine *m, const WlNode *loop)
{
    if (loop->value == WL_UNROLL_FULL)
        return (WlUnrollLimit){G_MAXINT32, G_MAXINT32};
    if (loop->value != WL_UNROLL_UNSPECIFIED)
        return (WlUnrollLimit){loop->value, G_MAXINT32};
    const gint64 cost = UNASKED_COST + COST_PER_ARRAY_ELEMENT * largest_array(m, loop);
    return (WlUnrollLimit){G_MAXINT32, MIN(cost, LARGEST_UNASKED_COST)};
}
