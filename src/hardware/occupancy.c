/* Blocks per SM are the least of what warps, registers, shared memory and block slots allow.
 * docs/hardware.md has the formula. */
#include "hardware/occupancy.h"

#define NO_LIMIT G_MAXINT64

static gint64 round_up(gint64 value, gint64 unit)
{
    return (value + unit - 1) / unit * unit;
}

static gint64 warps_of(gint64 threads)
{
    return (threads - 1) / WL_WARP_SIZE + 1;
}

static gint64 register_unit(const WlTarget *target, gint64 registers)
{
    /* Fermi doubles its unit at 21, 22, 29, 30, 37, 38, 45 and 46 registers. */
    const gboolean doubled = target->arch / 100 == 2 && registers >= 21 && registers <= 46 &&
                             (registers % 8 == 5 || registers % 8 == 6);
    return target->reg_alloc_unit * (doubled ? 2 : 1);
}

static gint64 blocks_by_registers(const WlTarget *target, gint64 warps, gint64 registers)
{
    if (registers <= 0)
        return NO_LIMIT;
    if (registers > MIN(target->regs_per_thread, target->regs_per_block / WL_WARP_SIZE / warps))
        return 0;
    const gint64 group = target->warp_alloc_granularity, unit = register_unit(target, registers);
    if (target->regs_allocated_per_block) {
        const gint64 per_block = round_up(round_up(warps, group) * WL_WARP_SIZE * registers, unit);
        return per_block > target->regs_per_block ? 0 : target->regs_per_sm / per_block;
    }
    /* 6.0 refuses a block that would not launch on 6.1, which has four warps to a group. */
    const gint64 launch_group = target->arch == 600 ? MAX(group, 4) : group;
    const gint64 per_warp = round_up(registers * WL_WARP_SIZE, unit);
    if (round_up(warps, launch_group) > target->regs_per_block / per_warp)
        return 0;
    return target->regs_per_sm / group / per_warp * group / warps;
}

static gint64 blocks_by_shared(const WlTarget *target, gint64 shared)
{
    if (shared > target->smem_per_block_optin)
        return 0;
    const gint64 per_block =
        round_up(MAX(shared, 0) + target->smem_reserved_per_block, target->smem_alloc_unit);
    return per_block ? target->smem_per_sm / per_block : NO_LIMIT;
}

WlOccupancy wl_occupancy(const WlTarget *target, WlBlockUse use)
{
    if (use.threads < 1 || use.threads > target->max_threads_per_block)
        return (WlOccupancy){.limited_by = WL_LIMITED_BY_WARPS};
    const gint64 warps = warps_of(use.threads);
    /* In the order of WlLimiter. */
    const gint64 allowed[] = {
        target->warps_per_sm / warps,
        blocks_by_registers(target, warps, use.registers),
        blocks_by_shared(target, use.shared),
        target->blocks_per_sm,
    };
    WlOccupancy result = {.blocks_per_sm = NO_LIMIT};
    for (guint i = 0; i < G_N_ELEMENTS(allowed); i++)
        result.blocks_per_sm = MIN(result.blocks_per_sm, allowed[i]);
    for (guint i = 0; i < G_N_ELEMENTS(allowed); i++)
        result.limited_by |= (guint)(allowed[i] == result.blocks_per_sm) << i;
    result.warps_per_sm = result.blocks_per_sm * warps;
    result.fraction = (double)result.warps_per_sm / (double)target->warps_per_sm;
    return result;
}

WlOccupancy wl_occupancy_of_grid(const WlTarget *target, WlBlockUse use, gint64 blocks)
{
    const WlOccupancy full = wl_occupancy(target, use);
    const gint64 per_sm = (MAX(blocks, 1) - 1) / MAX(target->sms, 1) + 1;
    if (per_sm >= full.blocks_per_sm)
        return full;
    const gint64 warps = per_sm * warps_of(use.threads);
    return (WlOccupancy){per_sm, warps, (double)warps / (double)target->warps_per_sm,
                         WL_LIMITED_BY_GRID};
}

int wl_whole_percent(double fraction)
{
    return MAX((int)(fraction * 100 + 1e-9), fraction > 0);
}

gint64 wl_register_budget(const WlTarget *target, gint64 threads, gint64 blocks)
{
    const gint64 warps = warps_of(MAX(threads, 1));
    gint64 fits = 0, too_many = target->regs_per_thread + 1;
    while (too_many - fits > 1) {
        const gint64 middle = (fits + too_many) / 2;
        if (blocks_by_registers(target, warps, middle) >= MAX(blocks, 1))
            fits = middle;
        else
            too_many = middle;
    }
    return fits;
}

WlBlockUse wl_use_for_one_more_block(const WlTarget *target, WlBlockUse use)
{
    const gint64 wanted = wl_occupancy(target, use).blocks_per_sm + 1;
    const gint64 share = target->smem_per_sm / wanted;
    const gint64 room = share - share % target->smem_alloc_unit - target->smem_reserved_per_block;
    const WlBlockUse cut = {
        .threads = use.threads,
        .registers = MIN(use.registers, MAX(wl_register_budget(target, use.threads, wanted), 1)),
        .shared = MIN(use.shared, CLAMP(room, 0, target->smem_per_block_optin)),
    };
    return wl_occupancy(target, cut).blocks_per_sm >= wanted ? cut : use;
}

gint64 wl_best_block_size(const WlTarget *target, WlBlockUse use)
{
    const gint64 current = use.threads;
    const gint64 largest = MIN(target->max_threads_per_block, G_MAXUINT16);
    gint64 best = current, most_warps = wl_occupancy(target, use).warps_per_sm;
    for (use.threads = WL_WARP_SIZE; use.threads <= largest; use.threads += WL_WARP_SIZE) {
        const gint64 warps = wl_occupancy(target, use).warps_per_sm;
        const gboolean nearer = ABS(use.threads - current) < ABS(best - current);
        if (warps > most_warps || (warps == most_warps && nearer)) {
            best = use.threads;
            most_warps = warps;
        }
    }
    return best;
}
