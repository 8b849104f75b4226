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

typedef enum {
    WL_PCH_NEW,
    WL_PCH_SEEN, /* some process has asked about it before */
    WL_PCH_BUILT,
    WL_PCH_REFUSED,
} WlPchState;

WlPchState wl_pch_ask(WlPchStore *store, const WlPchRequest *request);

/* Builds the header if need be. NULL if it is refused or the disk is full. The result is the
 * store's, and lasts until the next call. */
const WlPch *wl_pch_obtain(WlPchStore *store, const WlPchRequest *request);
