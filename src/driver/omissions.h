/* What a run did not read, by place, so that it can say so. */
#pragma once

#include "rules/core/finding.h"

typedef struct {
    WlLocation where;
    char *text;
} WlOmission;

/* An empty array that owns its WlOmissions. */
GPtrArray *wl_omissions_new(void);

/* Takes `text`. */
void wl_omissions_add(GPtrArray *omissions, const char *file, guint line, guint column, char *text);

/* Sorts them by place, and drops those that several units share. */
void wl_omissions_sort(GPtrArray *omissions);

/* One line for each list, which must not be empty. The caller frees it. */
char *wl_describe_cut_short(const GPtrArray *searches);
char *wl_describe_missing_headers(const GPtrArray *headers);
