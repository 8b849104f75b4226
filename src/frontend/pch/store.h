/* Precompiled headers, in a folder that processes share and anything may damage. */
#pragma once

#include "frontend/clang/invocation.h"

typedef struct WlPchStore WlPchStore;

/* Where `folder` is NULL or cannot be written, a temporary one serves until the store is freed. */
WlPchStore *wl_pch_store_new(CXIndex index, const char *folder);
void wl_pch_store_free(WlPchStore *store);

/* Has every file checked again before its next use. */
void wl_pch_distrust(WlPchStore *store);

typedef struct {
    const WlInvocation *invocation; /* which may itself start from a precompiled header */
    const char *text;
    unsigned options;
    gboolean instantiates;  /* the templates that it uses, which otherwise every unit does again */
    const char *depends_on; /* changes whenever a file that `text` reaches does */
    /* If set, returns what to keep with the header, or NULL if the header must not be used. */
    GBytes *(*inspect)(CXTranslationUnit unit, gpointer data);
    gpointer data;
} WlPchRequest;

typedef struct {
    char *path;
    GBytes *notes;
} WlPch;

/* Hashes of a unit's path and of its text. */
typedef struct {
    guint64 path, text;
} WlPchAsker;

typedef struct {
    gboolean is_built, is_refused;
    guint asks;         /* for one that is neither: by any process, with this one */
    gboolean is_edited; /* for one that is not built: the same unit asked last, with another text */
} WlPchState;

WlPchState wl_pch_ask(WlPchStore *store, const WlPchRequest *request, WlPchAsker asker);

/* Spares everyone the build of a header that is sure to be refused. */
void wl_pch_refuse(WlPchStore *store, const WlPchRequest *request, WlPchAsker asker);

/* Builds the header if need be. NULL if it is refused or the disk is full. The result is the
 * store's, and lasts until the next call. */
const WlPch *wl_pch_obtain(WlPchStore *store, const WlPchRequest *request);
