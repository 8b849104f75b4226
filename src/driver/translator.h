/* The translations of one run. Each is found in the cache or made once, however many units need it.
 */
#pragma once

#include "driver/manifest.h"
#include "driver/session.h"

typedef struct WlTranslator WlTranslator;

/* Once it is no longer pending, a translation has a `failure`, or else an `entry`. Every entry
 * lasts as long as the translator. */
typedef struct {
    const WlUnit *unit;
    gboolean is_pending;
    const WlManifestEntry *entry;
    WlIr ir;
    char *failure;
    /* Moved to the head of the translator's `ready` queue when it is no longer pending. */
    GQueue waiters;

    WlTranslator *translator;
    GArray *archs;
    WlDigest manifest, history, archs_key;
    WlTry way; /* of the job that is under way */
} WlTranslated;

/* Borrows all its arguments. */
WlTranslator *wl_translator_new(WlSession *session, const WlRunRequest *request, WlSources *sources,
                                GQueue *ready);
void wl_translator_free(WlTranslator *translator);

/* The translator owns it. Without targets, only its host pass may be relied on. */
WlTranslated *wl_translator_need(WlTranslator *translator, const WlUnit *unit,
                                 const WlTarget *targets, guint target_count);

/* The translations of `guess` become those of `unit`, which has the same flags. */
void wl_translator_hand_over(WlTranslator *translator, const WlUnit *guess, const WlUnit *unit);

/* Ends the translations of `guess`, for which nothing waits. */
void wl_translator_abandon(WlTranslator *translator, const WlUnit *guess);

/* Makes it again, as the cache has lost its IR. */
void wl_translated_renew(WlTranslated *translated);
