#include "driver/scope.h"

#include "rules/core/checks.h"

gboolean wl_rule_is_enabled(WlProject *project, const char *path, const char *rule)
{
    const WlSettings *settings = wl_project_settings(project, path, NULL);
    return settings && (settings->checks.enabled >> wl_rule_find(rule) & 1);
}

gboolean wl_is_excluded(WlProject *project, const char *path)
{
    const WlSettings *settings = wl_project_settings(project, path, NULL);
    return settings && settings->excluded;
}

void wl_drop_excluded(WlProject *project, GPtrArray *findings)
{
    for (guint i = findings->len; i-- > 0;) {
        const WlFinding *finding = findings->pdata[i];
        if (wl_is_excluded(project, finding->where.file))
            g_ptr_array_remove_index(findings, i);
    }
}

gboolean wl_findings_fail(WlProject *project, const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const WlFinding *finding = findings->pdata[i];
        const WlSettings *settings = wl_project_settings(project, finding->where.file, NULL);
        const WlFailOn fail_on = settings ? settings->fail_on : WL_FAIL_ON_WARNING;
        const WlLevel least = fail_on == WL_FAIL_ON_ERROR ? WL_LEVEL_ERROR : WL_LEVEL_WARNING;
        if (fail_on != WL_FAIL_ON_NEVER && finding->level >= least)
            return TRUE;
    }
    return FALSE;
}

gboolean wl_findings_cover(const GPtrArray *findings, const WlFinding *finding)
{
    for (guint i = 0; i < findings->len; i++) {
        const WlFinding *other = findings->pdata[i];
        if (other->where.line == finding->where.line && other->level >= finding->level &&
            other->ordinal == finding->ordinal && g_str_equal(other->rule, finding->rule) &&
            wl_location_compare(&other->where, &finding->where) == 0)
            return TRUE;
    }
    return FALSE;
}
