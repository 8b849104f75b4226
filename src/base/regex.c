#include "base/regex.h"

#include <pcre2.h>

struct WlRegexSearch {
    const pcre2_code *code;
    pcre2_match_data *match;
    const char *text;
    gsize size, next;
};

/* NULL if it is not valid. */
static const pcre2_code *compiled(const char *pattern)
{
    static GMutex lock;
    static GHashTable *codes;
    g_mutex_lock(&lock);
    if (!codes)
        codes = g_hash_table_new(g_str_hash, g_str_equal);
    gpointer code = NULL;
    if (!g_hash_table_lookup_extended(codes, pattern, NULL, &code)) {
        pcre2_compile_context *context = pcre2_compile_context_create(NULL);
        pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
        code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &(int){0},
                             &(PCRE2_SIZE){0}, context);
        pcre2_compile_context_free(context);
        g_hash_table_insert(codes, g_strdup(pattern), code);
    }
    g_mutex_unlock(&lock);
    return code;
}

gboolean wl_regex_is_valid(const char *pattern)
{
    return compiled(pattern) != NULL;
}

WlRegexSearch *wl_regex_search(const char *pattern, const char *text, gsize size)
{
    const pcre2_code *code = compiled(pattern);
    WlRegexSearch *search = g_new(WlRegexSearch, 1);
    *search = (WlRegexSearch){code, code ? pcre2_match_data_create_from_pattern(code, NULL) : NULL,
                              text, size, 0};
    return search;
}

void wl_regex_restart(WlRegexSearch *search, const char *text, gsize size)
{
    *search = (WlRegexSearch){search->code, search->match, text, size, 0};
}

void wl_regex_search_free(WlRegexSearch *search)
{
    pcre2_match_data_free(search->match);
    g_free(search);
}

gboolean wl_regex_next(WlRegexSearch *search)
{
    if (!search->code || pcre2_match(search->code, (PCRE2_SPTR)search->text, search->size,
                                     search->next, 0, search->match, NULL) < 0)
        return FALSE;
    const WlByteRange found = wl_regex_range(search, 0);
    search->next = MAX(found.end, found.start + 1);
    return TRUE;
}

static const PCRE2_SIZE *ends_of(const WlRegexSearch *search, guint group)
{
    return pcre2_get_ovector_pointer(search->match) + 2 * (gsize)group;
}

gboolean wl_regex_has(const WlRegexSearch *search, guint group)
{
    return group < pcre2_get_ovector_count(search->match) && *ends_of(search, group) != PCRE2_UNSET;
}

WlByteRange wl_regex_range(const WlRegexSearch *search, guint group)
{
    if (!wl_regex_has(search, group))
        return (WlByteRange){0};
    return (WlByteRange){ends_of(search, group)[0], ends_of(search, group)[1]};
}

char *wl_regex_text(const WlRegexSearch *search, guint group)
{
    const WlByteRange range = wl_regex_range(search, group);
    return g_strndup(search->text + range.start, range.end - range.start);
}

WlRegexSearch *wl_regex_first(const char *pattern, const char *text)
{
    WlRegexSearch *search = wl_regex_search(pattern, text, strlen(text));
    if (!wl_regex_next(search))
        g_clear_pointer(&search, wl_regex_search_free);
    return search;
}

gboolean wl_regex_matches(const char *pattern, const char *text)
{
    WlRegexSearch *search = wl_regex_search(pattern, text, strlen(text));
    const gboolean found = wl_regex_next(search);
    wl_regex_search_free(search);
    return found;
}

char *wl_regex_replace(const char *pattern, const char *text, const char *replacement)
{
    WlRegexSearch *search = wl_regex_search(pattern, text, strlen(text));
    GString *result = g_string_new(NULL);
    gsize copied = 0;
    while (wl_regex_next(search)) {
        const WlByteRange found = wl_regex_range(search, 0);
        g_string_append_len(result, text + copied, (gssize)(found.start - copied));
        g_string_append(result, replacement);
        copied = found.end;
    }
    wl_regex_search_free(search);
    return g_string_free(g_string_append(result, text + copied), FALSE);
}
