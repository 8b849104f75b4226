/* Where the project's functions begin and end, for telling whom an error concerns. */
#pragma once

#include "frontend/clang/pass.h"

typedef struct {
    const WlSource *source;
    guint first, last; /* tokens */
    gboolean is_template;
} WlTokenRange;

typedef struct {
    GArray *functions; /* of WlTokenRange; a lambda is a part of the function around it */
    /* The names of declarations that an error spoilt. clang drops their uses without a word. */
    GHashTable *invalid_names;
} WlOutline;

WlOutline *wl_outline_new(const WlPass *pass);
void wl_outline_free(WlOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlOutline, wl_outline_free)

/* The function that holds a token, or NULL. */
const WlTokenRange *wl_outline_find(const WlOutline *outline, WlTokenRef ref);

static inline gboolean wl_token_range_holds(const WlTokenRange *extent, WlTokenRef ref)
{
    return extent->source == ref.source && extent->first <= ref.token && ref.token <= extent->last;
}
