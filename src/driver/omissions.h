/* What a run did not read, by place, so that it can say so. */
#pragma once

#include "project/coverage_kinds.h"
#include "rules/core/finding.h"

typedef struct {
    WlLocation where;
    char *text;
    WlCoverageKind kind; /* where the coverage line counts it */
    guint ordinal;       /* among the launches that a macro writes at that place */
} WlOmission;

/* An empty array that owns its WlOmissions. */
GPtrArray *wl_omissions_new(void);

/* Takes `text`. The array owns the result. */
WlOmission *wl_omissions_add(GPtrArray *omissions, const char *file, guint line, guint column,
                             char *text);

/* Sorts them by place, and drops those that several units share. */
void wl_omissions_sort(GPtrArray *omissions);

/* One line for each list, which must not be empty. The caller frees it. */
char *wl_describe_first(const GPtrArray *omissions);
char *wl_describe_missing_headers(const GPtrArray *headers);
