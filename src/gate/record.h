/* A finding as a baseline or another revision remembers it: without its line, so that it can be
 * recognised after the code around it has changed. */
#pragma once

#include "driver/results.h"

/* A call that supplies the faulty values. */
typedef struct {
    char *code;
    char *message; /* of the finding as it is worded for this call; NULL in a baseline */
} WlRecordedCall;

/* Owns all that it points to. Its text is valid UTF-8. */
typedef struct {
    char *rule, *file, *function, *code; /* `file` is absolute, and `function` may be empty */
    WlLevel level;
    gint64 bytes;     /* as in WlFinding */
    guint faults;     /* the number of notes that are marked as one */
    GPtrArray *calls; /* of WlRecordedCall, in the order of the finding's `by_caller` */
    guint count;      /* of identical findings that have not been paired yet */

    /* A baseline has neither of these. */
    char *message;
    GPtrArray *targets; /* the names of those that fail, if others pass; else NULL */

    /* The present run would show this finding if it were still in its file. */
    gboolean is_covered;
} WlRecord;

/* With a count of 1, and the level that excuses any other. */
WlRecord *wl_record_new(const char *rule, const char *file, const char *function, const char *code);
void wl_record_free(WlRecord *record);

/* `message` may be NULL. */
void wl_record_add_call(WlRecord *record, const char *code, const char *message);

/* A WlRecord for each finding, in their order. The caller frees the array, which owns them. */
GPtrArray *wl_records_of(const WlResults *results);
