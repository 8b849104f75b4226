/* Where the project's functions begin and end, for telling whom an error concerns. */
#pragma once

#include "frontend/clang/pass.h"

typedef struct {
    WlTokenRange tokens;
    gboolean is_template;
} WlFunctionExtent;

typedef struct {
    GArray *functions; /* of WlFunctionExtent; a lambda is a part of the function around it */
    /* The names of invalid declarations. clang drops their uses without a diagnostic. */
    GHashTable *invalid_names;
} WlOutline;

WlOutline *wl_outline_new(const WlPass *pass);
void wl_outline_free(WlOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlOutline, wl_outline_free)

/* The function that holds a token, or NULL. */
const WlFunctionExtent *wl_outline_find(const WlOutline *outline, WlTokenRef ref);
