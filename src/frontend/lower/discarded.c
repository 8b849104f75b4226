/* Outside a template, clang instantiates what a variable's initialiser names in the discarded arm
 * of an `if constexpr`. nvcc does not, so such an instantiation must not be judged. */
#include "frontend/lower/lowering.h"

static gboolean is_constexpr_if(Lowering *lowering, CXCursor statement)
{
    const Position at = position_spelled(lowering, clang.getCursorLocation(statement));
    if (!at.file || !at.file->text)
        return FALSE;
    gsize next = at.offset + strlen("if");
    while (next < at.file->size && strchr(" \t\r\n\\", at.file->text[next]))
        next++;
    return next + strlen("constexpr") <= at.file->size &&
           memcmp(at.file->text + next, "constexpr", strlen("constexpr")) == 0;
}

void note_discarded_arm(Lowering *lowering, CXCursor statement, CXCursor condition, WlNodeId branch)
{
    const WlNodeId holds = is_constexpr_if(lowering, statement)
                               ? fold_expression(lowering, condition, lowering->bool_type)
                               : 0;
    const WlNode *arm = holds ? wl_module_child(lowering->module, node_row(lowering, branch),
                                                node_row(lowering, holds)->value ? 2 : 1)
                              : NULL;
    if (arm && arm->children.count > 0)
        g_hash_table_add(lowering->discarded_arms,
                         GSIZE_TO_POINTER(arm - wl_module_node(lowering->module, 0)));
}

gboolean claim(Lowering *lowering, Claim made)
{
    g_array_append_val(lowering->claims, made);
    return g_hash_table_add(made.set, made.location);
}

/* So that a template whose instantiations all go stands for itself. */
static void withdraw_claims(const Lowering *lowering, const guint8 *is_unused)
{
    g_hash_table_remove_all(lowering->launches);
    g_hash_table_remove_all(lowering->instantiated);
    WL_FOR_EACH(const Claim, made, lowering->claims, wl_span_all(lowering->claims))
        if (!is_unused[made->function])
            g_hash_table_add(made->set, made->location);
}

typedef struct {
    Lowering *lowering;
    guint8 *is_unused; /* by function */
    GArray *work;      /* of WlNodeId */
} Search;

static void add_work(const Search *search, WlNodeId node)
{
    g_array_append_vals(search->work, &node, node != 0);
}

/* Gives the value `is_unused` to the instantiations that the pending nodes lead to. */
static void spread(const Search *search, gboolean is_unused)
{
    const Lowering *lowering = search->lowering;
    const WlModule *module = lowering->module;
    while (search->work->len > 0) {
        const WlNodeId id = g_array_index(search->work, WlNodeId, search->work->len - 1);
        g_array_set_size(search->work, search->work->len - 1);
        if (!is_unused && g_hash_table_contains(lowering->discarded_arms, GUINT_TO_POINTER(id)))
            continue;
        const WlNode *node = wl_module_node(module, id);
        if ((node->kind == WL_NODE_FUNCTION || node->kind == WL_NODE_AGGREGATE) &&
            g_hash_table_contains(lowering->made_on_use, GSIZE_TO_POINTER(node->value)) &&
            search->is_unused[node->value] != is_unused) {
            search->is_unused[node->value] = is_unused;
            add_work(search, wl_module_function(module, node->value)->body);
        }
        for (guint i = 0; i < node->children.count; i++)
            add_work(search, wl_module_item(module, node->children, i));
    }
}

void drop_discarded_instantiations(Lowering *lowering)
{
    if (g_hash_table_size(lowering->discarded_arms) == 0)
        return;
    name_call_operators(lowering);
    WlModule *module = lowering->module;
    g_autofree guint8 *is_unused = g_new0(guint8, module->functions->len);
    g_autoptr(GArray) work = g_array_new(FALSE, FALSE, sizeof(WlNodeId));
    const Search search = {lowering, is_unused, work};
    GHashTableIter arms;
    g_hash_table_iter_init(&arms, lowering->discarded_arms);
    for (gpointer arm; g_hash_table_iter_next(&arms, &arm, NULL);)
        add_work(&search, GPOINTER_TO_UINT(arm));
    spread(&search, TRUE);

    for (WlFunctionId id = 1; id < module->functions->len; id++)
        add_work(&search, is_unused[id] ? 0 : wl_module_function(module, id)->body);
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables))
        add_work(&search, variable->initialiser);
    spread(&search, FALSE);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        if (is_unused[id]) {
            function_row(lowering, id)->body = 0;
            function_row(lowering, id)->flags |= WL_FUNCTION_DISCARDED;
        }
    }
    withdraw_claims(lowering, is_unused);
}
