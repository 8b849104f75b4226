/* Where the project's functions begin and end, for telling whom an error concerns. */
#pragma once

#include "frontend/pass.h"

typedef struct {
    const WlSource *source;
    guint first, last; /* tokens */
    gboolean is_template;
} WlExtent;

typedef struct {
    GArray *functions; /* of WlExtent; a lambda is a part of the function around it */
    /* The names of declarations that an error spoilt. clang drops their uses without a word. */
    GHashTable *invalid_names;
} WlOutline;

WlOutline *wl_outline_new(const WlPass *pass);
void wl_outline_free(WlOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlOutline, wl_outline_free)

/* The function that holds a spot, or NULL. */
const WlExtent *wl_outline_find(const WlOutline *outline, WlSpot spot);

static inline gboolean wl_extent_holds(const WlExtent *extent, WlSpot spot)
{
    return extent->source == spot.source && extent->first <= spot.token &&
           spot.token <= extent->last;
}
