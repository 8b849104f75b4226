#include "run/regex.h"

#include <pcre2.h>

struct WlSearch {
    pcre2_code *code;
    pcre2_match_data *match;
    const char *text;
    gsize size, next;
};

WlSearch *wl_search_new(const char *pattern, const char *text, gsize size)
{
    int error;
    PCRE2_SIZE error_offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_DOTALL,
                                     &error, &error_offset, NULL);
    g_assert(code);
    WlSearch *search = g_new(WlSearch, 1);
    *search = (WlSearch){code, pcre2_match_data_create_from_pattern(code, NULL), text, size, 0};
    return search;
}

void wl_search_free(WlSearch *search)
{
    pcre2_match_data_free(search->match);
    pcre2_code_free(search->code);
    g_free(search);
}

gboolean wl_search_next(WlSearch *search)
{
    if (pcre2_match(search->code, (PCRE2_SPTR)search->text, search->size, search->next, 0,
                    search->match, NULL) < 0)
        return FALSE;
    search->next = wl_search_group(search, 0).end;
    return TRUE;
}

gboolean wl_search_has(const WlSearch *search, guint group)
{
    return wl_search_group(search, group).start != PCRE2_UNSET;
}

WlExtent wl_search_group(const WlSearch *search, guint group)
{
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(search->match) + 2 * (gsize)group;
    return (WlExtent){ends[0], ends[1]};
}
