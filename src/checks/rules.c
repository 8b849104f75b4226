#include "checks/checks.h"

static const WlRuleInfo rules[] = {
    {"shared-static-limit", WL_LEVEL_ERROR,
     "A kernel declares more static shared memory than the target allows", ""},
    {"shared-dynamic-limit", WL_LEVEL_ERROR,
     "A launch or an opt-in asks for more shared memory than the target has", ""},
    {"shared-opt-in", WL_LEVEL_ERROR,
     "A launch needs an opt-in for its dynamic shared memory, and lacks one", ""},
    {"shared-dynamic-missing", WL_LEVEL_ERROR,
     "A kernel uses dynamic shared memory, and the launch gives none", ""},
    {"shared-dynamic-short", WL_LEVEL_ERROR,
     "A kernel indexes past the dynamic shared memory that the launch gives", ""},
    {"shared-index-overflow", WL_LEVEL_ERROR,
     "With this block shape, a kernel indexes past a static shared array", ""},
    {"block-limit", WL_LEVEL_ERROR, "A block has too many threads, in all or along one axis", ""},
    {"grid-limit", WL_LEVEL_ERROR, "A grid has too many blocks along one axis", ""},
    {"launch-empty", WL_LEVEL_ERROR, "A grid or block dimension is zero or negative", ""},
    {"launch-bounds", WL_LEVEL_ERROR, "A block is larger than the kernel's launch bounds", ""},
    {"register-limit", WL_LEVEL_ERROR, "A block needs more registers than the target has", ""},
    {"local-limit", WL_LEVEL_ERROR, "A thread's stack frame exceeds the local memory limit", ""},
    {"constant-limit", WL_LEVEL_ERROR, "A file declares more constant memory than the target has",
     ""},
    {"param-limit", WL_LEVEL_ERROR, "A kernel's parameters exceed the size limit", ""},
    {"cluster-shape", WL_LEVEL_ERROR,
     "A cluster does not divide the grid, is too large, or is not supported", ""},
    {"cooperative-limit", WL_LEVEL_ERROR,
     "A cooperative launch has more blocks than can be resident", ""},
    {"cooperative-missing", WL_LEVEL_ERROR,
     "A kernel that synchronises the grid is not launched cooperatively", ""},
    {"local-spill", WL_LEVEL_WARNING,
     "A local array or struct lives in local memory, not in registers", ""},
    {"param-local-copy", WL_LEVEL_WARNING,
     "Every thread copies a large kernel parameter to local memory", ""},
    {"shared-extern-alias", WL_LEVEL_WARNING,
     "Two extern shared arrays are used as distinct, but have one address", ""},
    {"shared-misaligned", WL_LEVEL_WARNING,
     "A pointer carved from shared memory is misaligned for its type", ""},
    {"launch-swapped", WL_LEVEL_WARNING, "Grid and block are given in the wrong order", ""},
    {"dim3-comma", WL_LEVEL_WARNING, "A comma expression stands where a dim3 was meant", ""},
    {"grid-truncated", WL_LEVEL_WARNING,
     "The grid size rounds down, so the last elements are skipped", ""},
    {"grid-clamped", WL_LEVEL_WARNING,
     "The grid is capped, and nothing covers the elements past the cap", ""},
    {"collective-shape", WL_LEVEL_WARNING,
     "A CUB block collective is declared for another block shape", ""},
    {"single-block", WL_LEVEL_WARNING, "One block does work that a grid could spread over the GPU",
     ""},
    {"omp-single-block", WL_LEVEL_WARNING, "OpenMP threads each launch a single block", ""},
    {"omp-default-stream", WL_LEVEL_WARNING,
     "OpenMP threads launch into one default stream, and so take turns", ""},
    {"partial-warp", WL_LEVEL_WARNING, "At least a quarter of a block's lanes are idle padding",
     ""},
    {"low-occupancy", WL_LEVEL_WARNING,
     "Shared memory or registers leave most of an SM's warp slots empty", ""},
    {"launch-bounds-ignored", WL_LEVEL_WARNING,
     "Launch bounds ask for more than an SM holds, so the compiler drops them", ""},
    {"host-cuda-arch", WL_LEVEL_WARNING,
     "A launch value depends on `__CUDA_ARCH__`, which host code does not see", ""},
    {"occupancy-regression", WL_LEVEL_WARNING,
     "A launch has fewer blocks per SM than in an earlier revision", ""},
    {"not-analysed", WL_LEVEL_WARNING,
     "A launch or kernel could not be understood, so it was not checked", ""},
    {"unused-suppression", WL_LEVEL_WARNING, "A suppression comment silences nothing", ""},
    {"block-unbounded", WL_LEVEL_ADVICE,
     "The block size grows with an input, and nothing bounds it", ""},
    {"shared-unbounded", WL_LEVEL_ADVICE,
     "The dynamic shared size grows with an input, and nothing bounds it", ""},
    {"grid-unbounded", WL_LEVEL_ADVICE,
     "A grid axis with a low limit grows with an input, and nothing bounds it", ""},
    {"grid-maybe-empty", WL_LEVEL_ADVICE,
     "An empty input gives an empty grid, and nothing guards that", ""},
    {"grid-underfill", WL_LEVEL_ADVICE, "A constant grid leaves much of the GPU idle", ""},
    {"shared-dynamic-unused", WL_LEVEL_ADVICE,
     "A launch gives dynamic shared memory to a kernel that declares none", ""},
    {"stream-dropped", WL_LEVEL_ADVICE, "A function has a stream, but launches on the default one",
     ""},
    {"index-overflow", WL_LEVEL_ADVICE,
     "A launch can have more threads than the kernel's 32-bit index can count", ""},
    {"axis-unused", WL_LEVEL_ADVICE, "A launch fills an axis that the kernel never reads", ""},
    {"unchecked-launch", WL_LEVEL_ADVICE, "Nothing reads the error of a launch", ""},
};

guint wl_rule_count(void)
{
    return G_N_ELEMENTS(rules);
}

const WlRuleInfo *wl_rule_at(guint index)
{
    return &rules[index];
}

int wl_rule_find(const char *id)
{
    for (guint i = 0; i < wl_rule_count(); i++)
        if (g_str_equal(rules[i].id, id))
            return (int)i;
    return -1;
}

WlCheckSettings wl_check_settings_default(void)
{
    WlCheckSettings settings = {.spill_bytes = 64, .min_occupancy = 0.25};
    for (guint i = 0; i < wl_rule_count(); i++)
        if (rules[i].level != WL_LEVEL_ADVICE)
            settings.enabled |= (WlRuleSet)1 << i;
    return settings;
}
