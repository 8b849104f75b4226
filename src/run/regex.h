/* The matches of one of our own PCRE2 patterns in any bytes. A dot also matches a line's end. */
#pragma once

#include <glib.h>

/* Bytes from `start` up to `end`. */
typedef struct {
    gsize start, end;
} WlExtent;

typedef struct WlSearch WlSearch;

/* Borrows `text`. The pattern must not match empty text. */
WlSearch *wl_search_new(const char *pattern, const char *text, gsize size);
void wl_search_free(WlSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSearch, wl_search_free)

gboolean wl_search_next(WlSearch *search);

/* Of the last match, which is group 0. */
gboolean wl_search_has(const WlSearch *search, guint group);
WlExtent wl_search_group(const WlSearch *search, guint group);
