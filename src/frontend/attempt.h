/* The parses of one unit in one dialect, each repaired further than the last. */
#pragma once

#include "frontend/ahead.h"
#include "frontend/parse.h"
#include "frontend/pch/layers.h"
#include "frontend/repair/cures.h"
#include "frontend/repair/repair.h"
#include "frontend/splice/splice.h"

/* The value of G_MESSAGES_DEBUG that shows each parse. */
#define WL_PARSE_LOG "warplint-parse"

typedef struct {
    CXIndex index, spare_index; /* the second is for a WlAhead */
    gconstpointer spare_user;   /* the WlAttempt that has it, or NULL */
    WlPchStore *precompiled;
    const WlParseRequest *request;
    WlIncludeGraph *graph;
    GArray *inputs;
    GHashTable *listed;  /* see wl_inputs_add_pass() */
    gboolean met_errors; /* in any parse so far */
    WlCures *cures;
    gboolean has_library_bodies; /* as the last attempt's dialect */
    WlSplice *splice; /* if not NULL, a pass that cannot be spliced fails without an error */
} WlParseJob;

typedef struct {
    WlParseJob *job;
    WlDialect dialect;
    WlRepair *repair;
    WlPass *pass;       /* the latest */
    const WlArch *arch; /* of that pass; NULL for the host */
    GArray *discarded;  /* see wl_gaps_find(); NULL until a pass is finished */
    WlModule *lowered;  /* the latest pass, if it was lowered ahead */

    WlAhead *ahead; /* the pass for the request's first arch; may be NULL */
    GBytes *ahead_preamble;
    guint ahead_sources;   /* how many the graph had when that began */
    gboolean has_given_up; /* on repairing a host file */
} WlAttempt;

WlAttempt *wl_attempt_new(WlParseJob *job, WlDialect dialect);
void wl_attempt_free(WlAttempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlAttempt, wl_attempt_free)

/* Parses, rewriting only what is valid CUDA. These fail past a limit, or on a refused file. */
gboolean wl_attempt_parse(WlAttempt *attempt, const WlArch *arch, GError **error);

/* Begins the first device pass on a spare core, unless it is under way or the request has none. It
 * is used if the host pass needs no more repair. */
void wl_attempt_look_ahead(WlAttempt *attempt);

/* Repairs the latest pass as far as it goes, and lowers it. `host` is NULL for the host pass. */
WlModule *wl_attempt_finish(WlAttempt *attempt, const WlModule *host, GError **error);

/* Frees the last pass, and keeps its repairs for the next. */
void wl_attempt_drop_pass(WlAttempt *attempt);
