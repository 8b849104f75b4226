#include "frontend/repair/cures.h"

#include "base/regex.h"
#include "base/tables.h"

struct WlCures {
    GHashTable *curable, *incurable; /* sets of wl_diagnostic_describe() */
};

WlCures *wl_cures_new(void)
{
    WlCures *cures = g_new(WlCures, 1);
    *cures = (WlCures){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return cures;
}

void wl_cures_free(WlCures *cures)
{
    g_hash_table_unref(cures->curable);
    g_hash_table_unref(cures->incurable);
    g_free(cures);
}

/* Most errors that only repair brings out are about its own placeholders. */
static gboolean concerns_cuda(const WlDiagnostic *diagnostic)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes))
        if (note->is_built_in)
            return TRUE;
    if (diagnostic->error.is_built_in)
        return TRUE;
    return (wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_NAME) ||
            wl_diagnostic_says(diagnostic, WL_SAYS_INCOMPLETE)) &&
           wl_regex_matches("'(cu[A-Z]|cuda|cub\\b|curand|CU[A-Z]*_|CU[a-z]|nv[A-Zc]|NV_|"
                            "__(?!wl|WL)\\w|thrust|cooperative_groups)",
                            diagnostic->error.message);
}

void wl_cures_add(WlCures *cures, const GPtrArray *diagnostics, gboolean with_toolkit,
                  gboolean is_repaired)
{
    for (guint i = 0; i < diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = diagnostics->pdata[i];
        if (!wl_diagnostic_may_lie_in_library(diagnostic) ||
            (is_repaired && !concerns_cuda(diagnostic)))
            continue;
        g_autofree char *text = wl_diagnostic_describe(diagnostic);
        if (with_toolkit)
            g_hash_table_remove(cures->curable, text);
        if (with_toolkit || !g_hash_table_contains(cures->incurable, text))
            g_hash_table_add(with_toolkit ? cures->incurable : cures->curable,
                             g_steal_pointer(&text));
    }
}

gboolean wl_cures_may_exist(const WlCures *cures)
{
    return g_hash_table_size(cures->curable) > 0;
}
