#pragma once

/* The limits of a run's launches, once for each entry function. */

#include "driver/results.h"

/* Its strings belong to the results. */
typedef struct {
    const char *function;
    WlLocation entry, launch, cause; /* `cause` is in the kernel, and may have no file */
    const char *rule, *quantity, *condition, *effect;
    const char *inputs; /* one to a line */
    gint64 fails_from;  /* or WL_UNKNOWN */
    gboolean is_empty_input;
} WlLimitRow;

/* Of WlLimitRow. The function with the nearest limit comes first, and has its nearest first. */
GArray *wl_limit_rows(const WlResults *results);
/* Appends those of the launch that is written at `place`. */
void wl_add_limits_of_launch(GArray *rows, const WlFacts *facts, WlPlace place);
/* `offset wraps at norm.cu:21` */
char *wl_limit_effect(const WlLimitRow *row);
