/* Occupancy against the calculator of an installed CUDA toolkit. */
#include "hardware/catalogue.h"
#include "hardware/occupancy.h"
#include "support/suite.h"

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>

/* FALSE if the toolkit does not know the capability. */
static gboolean ask_toolkit(const WlTarget *target, WlBlockUse use, cudaOccResult *result)
{
    const cudaOccDeviceProp device = {
        .computeMajor = target->arch / 100,
        .computeMinor = target->arch / 10 % 10,
        .maxThreadsPerBlock = target->max_threads_per_block,
        .maxThreadsPerMultiprocessor = target->warps_per_sm * WL_WARP_SIZE,
        .regsPerBlock = target->regs_per_block,
        .regsPerMultiprocessor = target->regs_per_sm,
        .warpSize = WL_WARP_SIZE,
        .sharedMemPerBlock = target->smem_per_block_static,
        .sharedMemPerMultiprocessor = target->smem_per_sm,
        .numSms = 1,
        .sharedMemPerBlockOptin = target->smem_per_block_optin,
        .reservedSharedMemPerBlock = target->smem_reserved_per_block,
    };
    const cudaOccFuncAttributes kernel = {
        .maxThreadsPerBlock = device.maxThreadsPerBlock,
        .numRegs = use.registers,
        .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
        .maxDynamicSharedSizeBytes = target->smem_per_block_optin,
        .numBlockBarriers = 1,
    };
    const cudaOccDeviceState state = {.carveoutConfig = SHAREDMEM_CARVEOUT_DEFAULT};
    return cudaOccMaxActiveBlocksPerMultiprocessor(result, &device, &kernel, &state, use.threads,
                                                   use.shared) == CUDA_OCC_SUCCESS;
}

static void compare(const WlTarget *target, WlBlockUse use)
{
    cudaOccResult theirs = {0};
    const WlOccupancy ours = wl_occupancy(target, use);
    /* The toolkit's first four limiting factors have the bits of WlLimiter. */
    if (!ask_toolkit(target, use, &theirs) ||
        ours.blocks_per_sm != theirs.activeBlocksPerMultiprocessor ||
        ours.limited_by != (theirs.limitingFactors & 0xF))
        ck_abort_msg("%s, %d threads, %d registers, %d bytes: %d blocks (%#x), not %d (%#x)",
                     target->name, (int)use.threads, (int)use.registers, (int)use.shared,
                     (int)ours.blocks_per_sm, ours.limited_by, theirs.activeBlocksPerMultiprocessor,
                     theirs.limitingFactors);
}

static void sweep(const WlTarget *target)
{
    for (gint64 threads = 1; threads <= 1024; threads += threads % 32 ? 31 : 1) {
        for (gint64 registers = 0; registers <= target->regs_per_thread; registers++)
            compare(target, (WlBlockUse){threads, registers, 0});
        for (gint64 bytes = 0; bytes <= target->smem_per_block_optin; bytes += 128) {
            compare(target, (WlBlockUse){threads, 40, bytes});
            compare(target, (WlBlockUse){threads, 0, bytes + 1});
        }
    }
}

START_TEST(occupancy_equals_the_toolkits)
{
    guint count, swept = 0;
    const WlCapability *capabilities = wl_capabilities(&count);
    for (guint i = 0; i < count; i++) {
        cudaOccResult unused;
        if (ask_toolkit(&capabilities[i].target, (WlBlockUse){.threads = 32}, &unused)) {
            sweep(&capabilities[i].target);
            swept++;
        }
    }
    ck_assert_uint_ge(swept, 24);
}
END_TEST

#endif

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("toolkit_occupancy");
    TCase *tests = tcase_create("toolkit_occupancy");

#if __has_include(<cuda_occupancy.h>)
    tcase_add_test(tests, occupancy_equals_the_toolkits);
#else
    wl_test_requires(FALSE, "cuda_occupancy.h", 1);
#endif
    suite_add_tcase(suite, tests);
    return suite;
}
