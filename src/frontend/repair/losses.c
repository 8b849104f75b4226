#include "frontend/repair/losses.h"

/* A gap outweighs any number of lesser losses. */
#define GAP_WEIGHT 1000

typedef struct {
    gboolean launches;
    guint unknown_sizes;
} Tally;

static gboolean lacks_size(const WlModule *module, const WlVariable *variable)
{
    const WlType *type = wl_module_type(module, variable->type);
    return variable->storage != WL_STORAGE_EXTERN_SHARED && type->size == WL_SIZE_UNKNOWN &&
           (type->kind != WL_TYPE_RECORD || variable->storage != WL_STORAGE_LOCAL);
}

static void tally_body(const WlModule *module, const WlNode *node, Tally *tally)
{
    if (!node)
        return;
    tally->launches |= node->kind == WL_NODE_LAUNCH;
    if (node->kind == WL_NODE_DECLARE)
        tally->unknown_sizes += lacks_size(module, wl_module_variable(module, node->value));
    for (guint i = 0; i < node->children.count; i++)
        tally_body(module, wl_module_child(module, node, i), tally);
}

static guint count_in(const WlModule *module, guint *unknown_sizes)
{
    guint losses = module->gaps->len * GAP_WEIGHT;
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        if (!function->body || (function->flags & (WL_FUNCTION_SYSTEM | WL_FUNCTION_PATTERN)))
            continue;
        const gboolean on_device = function->flags & (WL_FUNCTION_KERNEL | WL_FUNCTION_DEVICE);
        const gboolean damaged = (function->flags & WL_FUNCTION_DAMAGED) != 0;
        Tally tally = {0};
        if (on_device || damaged)
            tally_body(module, wl_module_node(module, function->body), &tally);
        *unknown_sizes += on_device ? tally.unknown_sizes : 0;
        losses += on_device ? damaged + tally.unknown_sizes : (guint)tally.launches;
    }
    return losses;
}

guint wl_losses_count(const WlTranslation *translation)
{
    guint losses = 0;
    for (guint i = 0; i < translation->modules->len; i++)
        losses += count_in(translation->modules->pdata[i], &(guint){0});
    return losses;
}

gboolean wl_losses_include_sizes(const WlTranslation *translation)
{
    guint unknown_sizes = 0;
    for (guint i = 0; i < translation->modules->len; i++)
        count_in(translation->modules->pdata[i], &unknown_sizes);
    return unknown_sizes > 0;
}
