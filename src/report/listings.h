/* What the program knows, whatever the source: its targets and its rules. */
#pragma once

#include "report/output.h"
#include "rules/core/checks.h"

/* Formats are text, JSON or Markdown. */
void wl_print_catalogue(GString *out, WlFormat format, const WlOutput *output);
void wl_print_limits(GString *out, const GArray *targets, WlFormat format, const WlOutput *output);
void wl_print_rules(GString *out, WlFormat format, const WlOutput *output);

/* Its Markdown as it is, but for a terminal, which gets it with styles for its headings and
 * examples. */
void wl_print_rule_page(GString *out, const WlRuleInfo *rule, const WlOutput *output);
