/* The printers behind wl_print_findings(), and what they share. */
#pragma once

#include "report/escape.h"
#include "report/output.h"
#include "rules/core/finding.h"
#include "text/sources.h"

typedef void WlPrinter(GString *out, const WlResults *results, const WlOutput *output);
WlPrinter wl_print_text, wl_print_concise, wl_print_json, wl_print_sarif, wl_print_github,
    wl_print_gitlab, wl_print_markdown;

/* "error", "warning" or "note", as compilers and SARIF say. */
const char *wl_level_word(WlLevel level);

static inline WlPosition wl_position_of(const WlLocation *where)
{
    return (WlPosition){where->line, where->column};
}

/* Errors, then warnings, then advice, each in their order: a reader that cuts the list short keeps
 * the worst. The caller frees the array, which borrows the findings. */
GPtrArray *wl_findings_worst_first(const WlResults *results);

/* The message, then each note on a line of its own. Printable. The caller frees it. */
char *wl_finding_story(const WlFinding *finding, const WlOutput *output);

/* From each WlFinding to a text that is unique to it, and stays when its line moves or is indented
 * anew. The caller frees the table. */
GHashTable *wl_fingerprints(const WlResults *results, WlSources *sources, const char *root);

/* The counts of the coverage line, and the places behind them. */
json_t *wl_coverage_json(const WlResults *results);
