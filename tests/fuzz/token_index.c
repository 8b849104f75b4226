#include "fuzz.h"
#include "index/summary.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autofree WlSummary *summary = wl_summary_new((const char *)data, size);
    const char *end = (const char *)summary + summary->size;
    for (guint i = 0; i < summary->name_count; i++)
        g_assert(wl_summary_find(summary, wl_summary_names(summary)[i].key) ==
                 &wl_summary_names(summary)[i]);
    for (guint i = 0; i < summary->call_count; i++) {
        const char *caller = wl_summary_text(summary, wl_summary_calls(summary)[i].caller);
        g_assert(caller + strlen(caller) < end);
    }
    for (guint i = 0; i < summary->include_count; i++)
        g_assert(*wl_summary_text(summary, wl_summary_includes(summary)[i].spelling));
    return 0;
}
