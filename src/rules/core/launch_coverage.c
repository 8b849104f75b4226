#include "rules/core/launch_coverage.h"

#include "base/paths.h"

static gboolean is_template(const WlFacts *facts, const WlCase *way)
{
    const WlKernel *kernel = wl_facts_kernel(facts, way->kernel);
    return way->flags & WL_CASE_IN_PATTERN || (kernel && kernel->flags & WL_KERNEL_PATTERN);
}

/* The name of an operand that has more than one value, or NULL. */
static const char *find_run_time_operand(const WlCase *way)
{
    for (guint axis = 0; axis < 3; axis++)
        if (!wl_range_is_exact(way->block[axis].range))
            return "block";
    if (!wl_range_is_exact(way->dynamic_shared.range))
        return "dynamic shared size";
    for (guint axis = 0; axis < 3; axis++)
        if (!wl_range_is_exact(way->grid[axis].range))
            return "grid";
    return NULL;
}

static WlCoverageKind kind_of(const WlFacts *facts, const WlCase *way)
{
    if (is_template(facts, way))
        return WL_COVERAGE_TEMPLATE;
    if (way->flags & WL_CASE_CUT_SHORT && find_run_time_operand(way))
        return WL_COVERAGE_CUT_SHORT;
    if (!(way->flags & WL_CASE_KERNEL_RUN))
        return WL_COVERAGE_SIZES_ONLY;
    return find_run_time_operand(way) ? WL_COVERAGE_RUN_TIME : WL_COVERAGE_FULL;
}

static char *explain(WlCoverageKind kind, const WlCase *way)
{
    switch (kind) {
    case WL_COVERAGE_RUN_TIME:
        return g_strdup_printf("its %s is only known at run time", find_run_time_operand(way));
    case WL_COVERAGE_SIZES_ONLY:
        return g_strdup(way->flags & WL_CASE_UNREACHED ? "no caller's values lead to it"
                        : way->kernel == WL_UNKNOWN    ? "its kernel's definition is not known"
                                                       : "its kernel could not be run under it");
    case WL_COVERAGE_TEMPLATE:
        return g_strdup("nothing instantiates it, so what depends on the template's parameters is "
                        "not known");
    case WL_COVERAGE_CUT_SHORT:
        return g_strdup_printf("a budget ended before its %s was known",
                               find_run_time_operand(way));
    default:
        return NULL;
    }
}

static char *explain_doubt(const WlFacts *facts, WlSuspicion suspicion)
{
    const WlCase *way = suspicion.way;
    const char *rule = wl_rules[suspicion.rule]->id;
    if (way->doubted && way->doubt.line) {
        g_autofree char *file = wl_display_path(wl_facts_string(facts, way->doubt.file));
        return g_strdup_printf("it would be %s, but the condition at %s:%u:%u was not followed and "
                               "may prevent that",
                               rule, file, way->doubt.line, way->doubt.column);
    }
    return g_strdup_printf("it would be %s, but %s", rule,
                           way->flags & WL_CASE_UNREACHED ? "no caller's values lead to it"
                           : way->doubted ? "a condition that was not followed may prevent that"
                           : way->flags & WL_CASE_FEASIBLE
                               ? "its path may be taken only on the targets where it works"
                               : "no input was found that takes its path with those values");
}

void wl_cover_launch(const WlCheckRequest *request, const WlLaunch *launch, WlSuspicion suspicion)
{
    const WlFacts *facts = request->facts;
    const WlCase *worst = NULL;
    WlCoverageKind kind = WL_COVERAGE_TEMPLATE;
    WL_FOR_EACH(const WlCase, way, facts->cases, launch->cases) {
        const WlCoverageKind own = kind_of(facts, way);
        if (!(way->flags & (WL_CASE_SAMPLE | WL_CASE_AT_CAP | WL_CASE_GENERALISED)) &&
            (!worst || wl_coverage_prevails(own, kind))) {
            worst = way;
            kind = own;
        }
    }
    if (suspicion.way && kind != WL_COVERAGE_TEMPLATE)
        request->cover(request->data, launch, WL_COVERAGE_UNPROVEN,
                       explain_doubt(facts, suspicion));
    else if (worst)
        request->cover(request->data, launch, kind, explain(kind, worst));
    else
        request->cover(request->data, launch, WL_COVERAGE_SIZES_ONLY,
                       g_strdup("it was only checked with sample values"));
}
