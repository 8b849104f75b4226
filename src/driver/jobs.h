/* The two kinds of job, as requests and replies, and what a worker does for each. Workers write the
 * cache themselves, so IR only travels between processes where it cannot be cached. */
#pragma once

#include "analysis/analysis.h"
#include "driver/base.h"

typedef struct {
    WlDigest key;
    GBytes *bytes;             /* NULL if it is in the cache */
    const char *origin, *root; /* the tree that it was made in, and the one that it is used for */
    gboolean is_host_only;     /* see WlAnalysisRequest */
} WlIr;

typedef enum {
    WL_STORE_ALWAYS,
    WL_STORE_IF_SAVED, /* unless it was made from an unsaved file */
    WL_STORE_AND_SEND, /* the cache has lost this IR before */
} WlStorePolicy;

typedef enum {
    WL_TRY_PLAINLY,
    WL_TRY_WITH_SPARE_CORE,
    WL_TRY_CAUTIOUSLY, /* see WlParseRequest */
} WlTry;

/* Where a translation is kept, and what may be spent on it. */
typedef struct {
    WlDigest manifest;
    WlDigest history; /* of the unit's latest entry, whatever its text was */
    WlStorePolicy policy;
    WlTry way;
} WlTranslateOptions;

/* Floating. The reply's `first` is a saved WlManifestEntry, its `second` the IR if that is not
 * cached. */
GVariant *wl_translate_job(const WlParseRequest *request, const char *root,
                           WlTranslateOptions options);

/* The facts from the cache, or NULL. `irs` are WlIrs, which stand for the request's `unit` and
 * `others`. */
WlFacts *wl_cached_facts(const WlCache *cache, const WlAnalysisRequest *request, const GArray *irs);

/* Floating. The reply's `first` is saved WlFacts. `history` is as in answers.h. */
GVariant *wl_analyse_job(const WlAnalysisRequest *request, const GArray *irs, const char *history,
                         gboolean store);

typedef enum {
    WL_REPLY_DONE,
    WL_REPLY_REFUSED, /* `first` is the message, with its NUL */
    WL_REPLY_LOST_IR, /* `first` is the key of an IR that the cache no longer has */
} WlReplyKind;

typedef struct {
    guint32 kind;
    GBytes *first, *second; /* NULL if empty */
} WlReply;

WlReply wl_reply_read(GVariant *reply);
void wl_reply_clear(WlReply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlReply, wl_reply_clear)

/* What a worker keeps between jobs. Only `cache` is set before the fork. */
typedef struct {
    const WlCache *cache;
    WlParser *parser;
    WlTranslation *recent; /* its last, which it is most likely asked to analyse next */
    WlDigest recent_key;
    GQueue bases; /* see wl_base_hold() */
} WlWorkerState;

/* A WlServe over a WlWorkerState. */
GVariant *wl_serve_job(gpointer state, GVariant *job);
