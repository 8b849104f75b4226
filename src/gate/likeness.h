/* The ways in which an earlier finding can be recognised in a present one. */
#pragma once

#include "gate/record.h"

/* Two records of one rule are alike if they have the same key, and `allows` them. */
typedef struct {
    char *(*key)(const WlRecord *record); /* NULL if the record lacks what it needs */
    /* May be NULL. `results` are those of `now`. */
    gboolean (*allows)(const WlRecord *old, const WlRecord *now, const WlResults *results);
} WlLikeness;

/* The surest comes first, and one without a key ends them. */
extern const WlLikeness wl_likenesses[];

/* `code` with each name replaced by `_`. The caller frees it. */
char *wl_code_shape(const char *code);

/* The numbers of a message, which renaming does not change. The caller frees them. */
char *wl_message_figures(const char *message);
