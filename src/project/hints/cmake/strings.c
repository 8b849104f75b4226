/* string(MODE ...), and CMake's regular expressions. */
#include "base/regex.h"
#include "project/hints/cmake/interpreter.h"

#define MATCH_GROUPS 10

/* CMake has no counts, classes or other escapes, and a backslash in brackets is itself. The limit
 * bounds the time that a pattern from the tree can take. */
static const char *as_pcre(WlCMake *cmake, const char *pattern)
{
    GString *out = g_string_new("(*LIMIT_MATCH=10000)(?s)");
    const char *set = NULL; /* the first member of the brackets that are open */
    for (const char *at = pattern; *at; at++) {
        if (set) {
            g_string_append(out, *at == '\\' || *at == '[' ? "\\" : "");
            set = *at == ']' && at > set ? NULL : set;
        } else if (*at == '[') {
            set = at + 1 + (at[1] == '^');
        } else if (*at == '{' || (*at == '\\' && at[1])) {
            at += *at == '\\';
            g_string_append(out, g_ascii_isalnum(*at) ? "" : "\\");
        } else if (*at == '$') {
            g_string_append(out, "\\z");
            continue;
        }
        g_string_append_c(out, *at);
    }
    return wl_eval_take(cmake->evaluation, g_string_free(out, FALSE));
}

/* NULL if the outcome cannot be known. */
static WlRegexSearch *begin_search(WlCMake *cmake, const char *pattern, const char *text)
{
    if (!wl_text_is_known(pattern) || !wl_text_is_known(text) ||
        !wl_eval_spend(cmake->evaluation, strlen(text) + 512))
        return NULL;
    pattern = as_pcre(cmake, pattern);
    return wl_regex_is_valid(pattern) ? wl_regex_search(pattern, text, strlen(text)) : NULL;
}

/* Sets all groups to `fixed` if there is no `match`. */
static void set_groups(WlCMake *cmake, const WlRegexSearch *match, const char *fixed)
{
    static const char *const names[MATCH_GROUPS] = {
        "CMAKE_MATCH_0", "CMAKE_MATCH_1", "CMAKE_MATCH_2", "CMAKE_MATCH_3", "CMAKE_MATCH_4",
        "CMAKE_MATCH_5", "CMAKE_MATCH_6", "CMAKE_MATCH_7", "CMAKE_MATCH_8", "CMAKE_MATCH_9"};
    for (guint i = 0; i < MATCH_GROUPS; i++) {
        const char *value = match && wl_regex_has(match, i)
                                ? wl_eval_take(cmake->evaluation, wl_regex_text(match, i))
                                : fixed;
        if (value != wl_scope_get(cmake->variables, names[i]))
            wl_cmake_set(cmake, names[i], value);
    }
}

WlAnswer wl_cmake_match(WlCMake *cmake, const char *pattern, const char *text)
{
    g_autoptr(WlRegexSearch) search = begin_search(cmake, pattern, text);
    const gboolean found = search && wl_regex_next(search);
    set_groups(cmake, found ? search : NULL, search ? NULL : WL_UNKNOWN_TEXT);
    return search ? wl_answer(found) : WL_ANSWER_UNKNOWN;
}

static void add_replacement(GString *out, const WlRegexSearch *match, const char *replacement)
{
    for (const char *at = replacement; *at; at++) {
        const gboolean escaped = *at == '\\' && at[1];
        at += escaped;
        g_autofree char *group =
            escaped && g_ascii_isdigit(*at) ? wl_regex_text(match, *at - '0') : NULL;
        if (group)
            g_string_append(out, group);
        else
            g_string_append_c(out, escaped && *at == 'n' ? '\n' : *at);
    }
}

const char *wl_cmake_regex_replace(WlCMake *cmake, const char *pattern, const char *replacement,
                                   const char *text)
{
    g_autoptr(WlRegexSearch) search = begin_search(cmake, pattern, text);
    if (!search)
        return WL_UNKNOWN_TEXT;
    GString *out = g_string_new(NULL);
    gsize copied = 0;
    while ((gssize)out->len < cmake->evaluation->budget && (copied == 0 || text[copied]) &&
           wl_regex_next(search)) {
        const WlByteRange found = wl_regex_range(search, 0);
        g_string_append_len(out, text + copied, (gssize)(found.start - copied));
        add_replacement(out, search, replacement);
        set_groups(cmake, search, NULL);
        copied = found.end;
    }
    return wl_eval_take(cmake->evaluation,
                        g_string_free(g_string_append(out, text + copied), FALSE));
}

static const char *all_matches(WlCMake *cmake, const char *pattern, const char *text)
{
    g_autoptr(WlRegexSearch) search = begin_search(cmake, pattern, text);
    GPtrArray *found = wl_eval_list(cmake->evaluation);
    while (search && wl_regex_next(search))
        wl_eval_append(cmake->evaluation, found,
                       wl_eval_take(cmake->evaluation, wl_regex_text(search, 0)));
    return search ? wl_eval_concat(cmake->evaluation, found, 0, ";") : WL_UNKNOWN_TEXT;
}

static gboolean store(WlCMake *cmake, const GPtrArray *arguments, guint name, const char *value)
{
    wl_cmake_set(cmake, wl_cmake_word(arguments, name), value);
    return TRUE;
}

/* For a result that any unknown part of the input may change. */
static gboolean store_if_known(WlCMake *cmake, const GPtrArray *arguments, guint name,
                               const char *value)
{
    return store(cmake, arguments, name,
                 wl_cmake_all_known(arguments, 0) ? value : WL_UNKNOWN_TEXT);
}

static const char *rest(WlCMake *cmake, const GPtrArray *arguments, guint first)
{
    return wl_eval_concat(cmake->evaluation, arguments, first, "");
}

static gboolean run_regex(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *pattern = wl_cmake_word(arguments, 2);
    if (wl_cmake_word_is(arguments, 1, "REPLACE"))
        return store(cmake, arguments, 4,
                     wl_cmake_regex_replace(cmake, pattern, wl_cmake_word(arguments, 3),
                                            rest(cmake, arguments, 5)));
    if (wl_cmake_word_is(arguments, 1, "MATCHALL"))
        return store(cmake, arguments, 3, all_matches(cmake, pattern, rest(cmake, arguments, 4)));
    wl_cmake_match(cmake, pattern, rest(cmake, arguments, 4));
    return wl_cmake_word_is(arguments, 1, "MATCH") &&
           store(cmake, arguments, 3, wl_cmake_value(cmake, "CMAKE_MATCH_0"));
}

static gboolean run_append(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *old = wl_cmake_value(cmake, wl_cmake_word(arguments, 1));
    const char *more = rest(cmake, arguments, 2);
    const gboolean after = wl_cmake_word_is(arguments, 0, "APPEND");
    return store(cmake, arguments, 1,
                 wl_eval_printf(cmake->evaluation, "%s%s", after ? old : more, after ? more : old));
}

static gboolean run_concat(WlCMake *cmake, const GPtrArray *arguments)
{
    return store(cmake, arguments, 1, rest(cmake, arguments, 2));
}

static gboolean run_join(WlCMake *cmake, const GPtrArray *arguments)
{
    return store(cmake, arguments, 2,
                 wl_eval_concat(cmake->evaluation, arguments, 3, wl_cmake_word(arguments, 1)));
}

/* A word that may be absent and is cut in two leaves two such words. */
static gboolean run_replace(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const char *from = wl_cmake_word(arguments, 1), *to = wl_cmake_word(arguments, 2);
    const char *text = rest(cmake, arguments, 4);
    const char *result = wl_eval_replace(evaluation, text, from, to);
    const gboolean cuts = strpbrk(to, "; ") && !strpbrk(from, "; ") && strstr(text, WL_MAYBE_TEXT);
    return store(cmake, arguments, 3,
                 cuts || !wl_text_is_known(from) ? wl_eval_doubt(evaluation, result, "; ")
                                                 : result);
}

static gboolean run_convert(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *text = wl_cmake_word(arguments, 1);
    char *result = wl_cmake_word_is(arguments, 0, "TOUPPER")   ? g_ascii_strup(text, -1)
                   : wl_cmake_word_is(arguments, 0, "TOLOWER") ? g_ascii_strdown(text, -1)
                                                               : g_strstrip(g_strdup(text));
    store(cmake, arguments, arguments->len - 1, wl_eval_take(cmake->evaluation, result));
    return arguments->len == 3;
}

static gboolean run_length(WlCMake *cmake, const GPtrArray *arguments)
{
    return store_if_known(
        cmake, arguments, arguments->len - 1,
        wl_eval_printf(cmake->evaluation, "%zu", strlen(wl_cmake_word(arguments, 1))));
}

static gboolean run_substring(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *text = wl_cmake_word(arguments, 1);
    const guint64 start =
        MIN(g_ascii_strtoull(wl_cmake_word(arguments, 2), NULL, 10), strlen(text));
    const gsize length =
        strnlen(text + start, g_ascii_strtoull(wl_cmake_word(arguments, 3), NULL, 10) & G_MAXINT32);
    return store_if_known(cmake, arguments, arguments->len - 1,
                          wl_eval_copy(cmake->evaluation, text + start, length));
}

static gboolean run_find(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *text = wl_cmake_word(arguments, 1), *part = wl_cmake_word(arguments, 2);
    const char *found =
        wl_cmake_word_is(arguments, 4, "REVERSE") ? g_strrstr(text, part) : strstr(text, part);
    return store_if_known(cmake, arguments, 3,
                          wl_eval_printf(cmake->evaluation, "%td", found ? found - text : -1));
}

static gboolean run_compare(WlCMake *cmake, const GPtrArray *arguments)
{
    const gboolean negated = wl_cmake_word_is(arguments, 1, "NOTEQUAL");
    const char *test =
        wl_eval_printf(cmake->evaluation, "STR%s", negated ? "EQUAL" : wl_cmake_word(arguments, 1));
    const WlAnswer truth =
        wl_cmake_compare(test, wl_cmake_word(arguments, 2), wl_cmake_word(arguments, 3));
    return store_if_known(cmake, arguments, 4, (truth == WL_ANSWER_YES) != negated ? "1" : "0");
}

static gboolean run_configure(WlCMake *cmake, const GPtrArray *arguments)
{
    return store(cmake, arguments, 2,
                 wl_cmake_configure(cmake, wl_cmake_word(arguments, 1),
                                    wl_cmake_find(arguments, 3, "@ONLY") < arguments->len));
}

gboolean wl_cmake_run_string(WlCMake *cmake, const GPtrArray *arguments)
{
    static const WlCMakeHandler modes[] = {
        {"APPEND", run_append},   {"PREPEND", run_append},      {"CONCAT", run_concat},
        {"JOIN", run_join},       {"REPLACE", run_replace},     {"REGEX", run_regex},
        {"TOUPPER", run_convert}, {"TOLOWER", run_convert},     {"STRIP", run_convert},
        {"LENGTH", run_length},   {"SUBSTRING", run_substring}, {"FIND", run_find},
        {"COMPARE", run_compare}, {"CONFIGURE", run_configure}, {0},
    };
    return wl_cmake_run_mode(cmake, modes, arguments);
}
