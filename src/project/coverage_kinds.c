#include "project/coverage_kinds.h"

const char *const wl_coverage_names[WL_COVERAGE_KINDS + 1] = {
    [WL_COVERAGE_FULL] = "full",
    [WL_COVERAGE_RUN_TIME] = "run-time",
    [WL_COVERAGE_SIZES_ONLY] = "sizes-only",
    [WL_COVERAGE_TEMPLATE] = "template",
    [WL_COVERAGE_CUT_SHORT] = "cut-short",
    [WL_COVERAGE_UNPROVEN] = "unproven",
    [WL_COVERAGE_NOT_ANALYSED] = "not-analysed",
    [WL_COVERAGE_OPTION] = "option",
    [WL_COVERAGE_NOT_INCLUDED] = "not-included",
    [WL_COVERAGE_INACTIVE] = "inactive",
    [WL_COVERAGE_HIP] = "hip",
    [WL_COVERAGE_MISSING_HEADER] = "missing-header",
    [WL_COVERAGE_SEARCH] = "search",
    [WL_COVERAGE_FAILED_FILE] = "failed-file",
};
