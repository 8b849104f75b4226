/* The code at a place, in a form that moving or reformatting it does not change. Baselines and
 * --since know a finding by it. */
#pragma once

#include "driver/sources.h"
#include "rules/core/finding.h"

typedef struct WlQuotes WlQuotes;

/* `sources` must outlive them. */
WlQuotes *wl_quotes_new(WlSources *sources);
void wl_quotes_free(WlQuotes *quotes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlQuotes, wl_quotes_free)

/* Printable ASCII. The caller frees it. */
char *wl_quote(WlQuotes *quotes, const char *file, guint line, guint column);

static inline char *wl_quote_finding(WlQuotes *quotes, const WlFinding *finding)
{
    return wl_quote(quotes, finding->where.file, finding->where.line, finding->where.column);
}
