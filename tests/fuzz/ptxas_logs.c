#include "fuzz.h"
#include "resources/ptxas.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(WlPtxasLog) log = wl_ptxas_log_parse((const char *)data, size);
    g_autoptr(GArray) targets = g_array_new(FALSE, TRUE, sizeof(WlTarget));
    wl_targets_add_archs(targets, "80,90", NULL);
    g_autoptr(WlFacts) facts = wl_facts_new();
    const WlKernel kernel = {.targets = 3, .symbol = wl_tables_intern(&facts->tables, "_Z1kPf")};
    g_array_append_val(facts->kernels, kernel);
    wl_ptxas_log_apply(log, facts, targets);

    WlTargetSet covered = 0;
    WL_FOR_EACH(const WlKernel, row, facts->kernels, wl_span_all(facts->kernels)) {
        g_assert(!(covered & row->targets) && row->static_shared >= 0 && row->registers >= 0);
        covered |= row->targets;
    }
    g_assert(covered == kernel.targets);
    return 0;
}
