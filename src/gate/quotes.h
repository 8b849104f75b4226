/* Baselines and --since know a finding by its code, which moving or reformatting does not change.
 */
#pragma once

#include "rules/core/finding.h"
#include "text/sources.h"
#include "text/statements.h"

/* The caller frees the text. */
static inline char *wl_quote(WlSources *sources, const char *file, guint line, guint column)
{
    return wl_statement_quote(wl_sources_lexed(sources, file), line, column);
}

static inline char *wl_quote_finding(WlSources *sources, const WlFinding *finding)
{
    return wl_quote(sources, finding->where.file, finding->where.line, finding->where.column);
}
