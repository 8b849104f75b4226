#include "hardware/target.h"

#include "base/error.h"
#include "hardware/catalogue.h"

/* The oldest capability that CUDA 13 compiles for. */
enum {
    OLDEST_DEFAULT = 750
};

gboolean wl_targets_add(GArray *targets, const WlTarget *target, GError **error)
{
    for (guint i = 0; i < targets->len; i++) {
        if (memcmp(&g_array_index(targets, WlTarget, i), target, sizeof *target) == 0)
            return TRUE;
    }
    if (targets->len >= WL_MAX_TARGETS) {
        g_set_error(error, WL_ERROR, WL_ERROR_LIMIT, "more than %d targets", WL_MAX_TARGETS);
        return FALSE;
    }
    g_array_append_vals(targets, target, 1);
    return TRUE;
}

static gint most_capable_first(gconstpointer first, gconstpointer second)
{
    const WlTarget *a = first, *b = second;
    if (a->smem_per_block_optin != b->smem_per_block_optin)
        return a->smem_per_block_optin > b->smem_per_block_optin ? -1 : 1;
    return (gint)(b->warps_per_sm - a->warps_per_sm);
}

void wl_targets_add_defaults(GArray *targets)
{
    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    for (guint i = 0; i < count; i++) {
        if (capabilities[i].target.arch >= OLDEST_DEFAULT)
            wl_targets_add(targets, &capabilities[i].target, NULL);
    }
    g_array_sort(targets, most_capable_first);
}

gint64 wl_target_static_shared_limit(const WlTarget *target)
{
    return target->code_variant == 'a' && target->smem_per_block_static_a_target
               ? target->smem_per_block_static_a_target
               : target->smem_per_block_static;
}
