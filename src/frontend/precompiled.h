/* Precompiled headers, in a folder that processes share and anything may damage. */
#pragma once

#include "frontend/invocation.h"

typedef struct WlPrecompiled WlPrecompiled;

/* Where `folder` is NULL or cannot be written, a temporary one serves until the store is freed. */
WlPrecompiled *wl_precompiled_new(CXIndex index, const char *folder);
void wl_precompiled_free(WlPrecompiled *store);

/* Has every file checked again before its next use. */
void wl_precompiled_distrust(WlPrecompiled *store);

typedef struct {
    const WlInvocation *invocation; /* which may itself start from a precompiled header */
    const char *text;
    unsigned options;
    gboolean instantiates;  /* the templates that it uses, which otherwise every unit does again */
    const char *depends_on; /* changes whenever a file that `text` reaches does */
    /* If set, returns what to keep with the header, or NULL if the header must not be used. */
    GBytes *(*inspect)(CXTranslationUnit unit, gpointer data);
    gpointer data;
} WlRecipe;

typedef struct {
    char *path;
    GBytes *notes;
} WlProduct;

typedef enum {
    WL_RECIPE_NEW,
    WL_RECIPE_SEEN, /* some process has asked about it before */
    WL_RECIPE_BUILT,
    WL_RECIPE_REFUSED,
} WlRecipeState;

WlRecipeState wl_precompiled_ask(WlPrecompiled *store, const WlRecipe *recipe);

/* Builds the header if need be. NULL if it is refused or the disk is full. The result is the
 * store's, and lasts until the next call. */
const WlProduct *wl_precompiled_obtain(WlPrecompiled *store, const WlRecipe *recipe);
