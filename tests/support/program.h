/* Running programs in scratch folders. Each function fails the test if it cannot do its job. */
#pragma once

#include "report/escape.h"

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    char *out, *err;
} WlOutcome;

void wl_outcome_free(WlOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlOutcome, wl_outcome_free)

/* Runs a command line, split as a shell would, in `folder`. A first word `warplint` stands for the
 * program under test, $WL_PROGRAM. */
WlOutcome *wl_test_run(const char *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The `findings` of a `check --format json` that ended with status 0 or 1. */
json_t *wl_test_findings(const WlOutcome *outcome);

/* The real path of a new, empty folder, which is removed with all that it holds. */
typedef char WlScratch;
WlScratch *wl_scratch_new(void);
void wl_scratch_free(WlScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlScratch, wl_scratch_free)

/* Makes the folders on the way. */
void wl_test_write(const char *folder, const char *name, const char *text);
void wl_test_write_bytes(const char *folder, const char *name, const void *data, gsize size);
char *wl_test_read(const char *folder, const char *name);
