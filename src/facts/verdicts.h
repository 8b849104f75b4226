/* How a rule that runs in a worker writes down what it finds. */
#pragma once

#include "facts/record.h"

/* The verdicts on one launch or kernel, until it is known whether they are new. */
typedef struct {
    WlFacts *facts;
    GArray *rows, *limits;
    guint32 rule; /* that is running */
    GPtrArray *phrases;
} WlVerdicts;

void wl_verdicts_init(WlVerdicts *verdicts, WlFacts *facts);
void wl_verdicts_clear(WlVerdicts *verdicts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlVerdicts, wl_verdicts_clear)

#define WL_AT_LAUNCH ((WlSite){0})

/* Begins a verdict, which is valid until the next. NULL if the rule has one at that place, and
 * the functions below then do nothing. */
WlVerdict *wl_verdict(WlVerdicts *verdicts, guint32 level, WlSite site, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void wl_verdict_note(WlVerdicts *verdicts, WlVerdict *verdict, WlPlace place, gboolean is_fault,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);
void wl_verdict_cure(WlVerdicts *verdicts, WlVerdict *verdict, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A piece of a message, which lives as long as `verdicts`. */
const char *wl_words(WlVerdicts *verdicts, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline WlPlace wl_place_of(WlVerdicts *verdicts, WlSite site)
{
    return wl_record_site(verdicts->facts, site);
}

/* What WL_NOTED_LINE stands for; 0 if the verdict has no note. */
guint32 wl_noted_line(const WlFacts *facts, const WlVerdict *verdict);

gboolean wl_verdicts_have(const WlVerdicts *verdicts, guint32 rule);
guint64 wl_verdicts_hash(const WlVerdicts *verdicts);

/* Appends the rows of `from` to `table`, and gives their span. */
WlSpan wl_append_rows(GArray *table, const GArray *from);
