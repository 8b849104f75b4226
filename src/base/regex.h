/* PCRE2 patterns over any bytes. Each is compiled once and then kept. A pattern that is not valid
 * matches nothing. A line ends with LF, CRLF or CR. */
#pragma once

#include <glib.h>

/* Bytes from `start` up to `end`. */
typedef struct {
    gsize start, end;
} WlByteRange;

gboolean wl_regex_is_valid(const char *pattern);

/* Whether it matches anywhere in `text`. */
gboolean wl_regex_matches(const char *pattern, const char *text);

/* `text` with `replacement`, as it stands, in place of each match. The caller frees it. */
char *wl_regex_replace(const char *pattern, const char *text, const char *replacement);

/* The matches in a text, one after another. */
typedef struct WlRegexSearch WlRegexSearch;

/* Borrows `text`. */
WlRegexSearch *wl_regex_search(const char *pattern, const char *text, gsize size);

/* A search that stands at the first match in a string, or NULL if there is none. */
WlRegexSearch *wl_regex_first(const char *pattern, const char *text);

void wl_regex_search_free(WlRegexSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRegexSearch, wl_regex_search_free)

/* Starts over on another text, which costs less than a new search. */
void wl_regex_restart(WlRegexSearch *search, const char *text, gsize size);

gboolean wl_regex_next(WlRegexSearch *search);

/* Of the last match, which is group 0. A group that took no part is empty. The caller frees the
 * text. */
gboolean wl_regex_has(const WlRegexSearch *search, guint group);
WlByteRange wl_regex_range(const WlRegexSearch *search, guint group);
char *wl_regex_text(const WlRegexSearch *search, guint group);
