/* What the configuration says about the findings of one file. */
#pragma once

#include "project/project.h"
#include "rules/core/finding.h"

gboolean wl_rule_is_enabled(WlProject *project, const char *path, const char *rule);

gboolean wl_is_excluded(WlProject *project, const char *path);

/* Of WlFinding. An excluded header is still read for the units that include it. */
void wl_drop_excluded(WlProject *project, GPtrArray *findings);

/* Whether one of the WlFindings is at the level that fails a run. */
gboolean wl_findings_fail(WlProject *project, const GPtrArray *findings);

/* Whether one of the WlFindings has the rule and the place of `finding`, and at least its level. */
gboolean wl_findings_cover(const GPtrArray *findings, const WlFinding *finding);
