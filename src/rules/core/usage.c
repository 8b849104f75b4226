#include "rules/core/usage.h"

#include "rules/core/rule.h"

static gint64 parameters_in_shared(const WlKernel *kernel, const WlTarget *target)
{
    return target->arch < 200 ? MAX(kernel->parameter_bytes, 0) : 0;
}

gint64 wl_sure_fixed_shared(const WlKernel *kernel, const WlTarget *target)
{
    return kernel ? kernel->sure_static_shared + parameters_in_shared(kernel, target) : 0;
}

gint64 wl_likely_fixed_shared(const WlKernel *kernel, const WlTarget *target)
{
    if (!kernel || kernel->static_shared == WL_UNKNOWN)
        return wl_sure_fixed_shared(kernel, target);
    return kernel->static_shared + parameters_in_shared(kernel, target);
}

WlOccupancy wl_best_occupancy(const WlCase *way, const WlKernel *kernel, const WlTarget *target,
                              WlBlockUse *use)
{
    const gint64 least = CLAMP(way->threads.range.min, 1, target->max_threads_per_block + 1);
    const gint64 most = MIN(way->threads.range.max, target->max_threads_per_block);
    WlBlockUse best_use = {
        .threads = least,
        .registers = kernel ? MAX(kernel->registers, 0) : 0,
        .shared = wl_likely_fixed_shared(kernel, target) +
                  CLAMP(way->dynamic_shared.range.min, 0, G_MAXUINT32),
    };
    WlOccupancy best = wl_occupancy(target, best_use);
    for (gint64 warps = wl_warps(least) + 1; warps <= wl_warps(most); warps++) {
        WlBlockUse larger = best_use;
        larger.threads = MIN(warps * WL_WARP_SIZE, most);
        const WlOccupancy occupancy = wl_occupancy(target, larger);
        if (occupancy.warps_per_sm > best.warps_per_sm) {
            best = occupancy;
            best_use = larger;
        }
    }
    if (use)
        *use = best_use;
    return best;
}
