/* The functions of text and of file names. */
#include "base/paths.h"
#include "base/regex.h"
#include "project/hints/make/interpreter.h"

typedef struct {
    WlMake *make;
    const char *name;
    const char *first, *second; /* the arguments before the text, or empty */
} Call;

const char *wl_make_stem(WlMake *make, const char *pattern, const char *word)
{
    const gsize prefix = strcspn(pattern, "%");
    if (!pattern[prefix])
        return g_str_equal(pattern, word) ? "" : NULL;
    const char *suffix = pattern + prefix + 1;
    if (strncmp(pattern, word, prefix) != 0 || !g_str_has_suffix(word + prefix, suffix))
        return NULL;
    return wl_eval_copy(make->evaluation, word + prefix, strlen(word + prefix) - strlen(suffix));
}

const char *wl_make_fill(WlMake *make, const char *pattern, const char *stem)
{
    const int prefix = (int)strcspn(pattern, "%");
    return pattern[prefix] ? wl_eval_printf(make->evaluation, "%.*s%s%s", prefix, pattern, stem,
                                            pattern + prefix + 1)
                           : pattern;
}

static const char *substitute(const Call *call, const char *word)
{
    const char *stem = wl_make_stem(call->make, wl_make_strip(call->make, call->first), word);
    return stem ? wl_make_fill(call->make, call->second, stem) : word;
}

static const char *filter(const Call *call, const char *word)
{
    WlEvaluation *evaluation = call->make->evaluation;
    const GPtrArray *patterns = wl_make_words(call->make, call->first);
    WlAnswer matches = wl_text_is_known(word) ? WL_ANSWER_NO : WL_ANSWER_UNKNOWN;
    for (guint i = 0; i < patterns->len && matches != WL_ANSWER_YES; i++) {
        const char *pattern = patterns->pdata[i];
        if (strstr(pattern, WL_UNKNOWN_TEXT) ||
            wl_make_stem(call->make, wl_text_without_doubt(pattern), word))
            matches = wl_text_is_known(pattern) ? WL_ANSWER_YES : WL_ANSWER_UNKNOWN;
    }
    if (matches == WL_ANSWER_UNKNOWN)
        return wl_eval_doubt(evaluation, word, " ");
    return (matches == WL_ANSWER_YES) == g_str_equal(call->name, "filter") ? word : "";
}

static const char *add_affix(const Call *call, const char *word)
{
    const gboolean before = g_str_equal(call->name, "addprefix");
    return wl_eval_printf(call->make->evaluation, "%s%s", before ? call->first : word,
                          before ? word : call->first);
}

static const char *name_part(const Call *call, const char *word)
{
    WlEvaluation *evaluation = call->make->evaluation;
    const char *name = wl_path_name(word), *dot = strrchr(name, '.');
    if (g_str_equal(call->name, "notdir"))
        return name;
    if (g_str_equal(call->name, "dir"))
        return name > word              ? wl_eval_copy(evaluation, word, name - word)
               : wl_text_is_known(word) ? "./"
                                        : WL_UNKNOWN_TEXT;
    if (g_str_equal(call->name, "suffix"))
        return dot ? dot : wl_text_is_known(name) ? "" : WL_UNKNOWN_TEXT;
    return dot ? wl_eval_copy(evaluation, word, dot - word) : word;
}

static const char *absolute(const Call *call, const char *word)
{
    return wl_eval_path(call->make->evaluation, call->make->folder, word);
}

static const char *wildcard(const Call *call, const char *word)
{
    WlEvaluation *evaluation = call->make->evaluation;
    GPtrArray *paths = wl_eval_list(evaluation);
    wl_eval_glob(evaluation, call->make->folder, word, paths);
    wl_eval_respell(evaluation, call->make->folder, word, paths);
    return wl_eval_concat(evaluation, paths, 0, " ");
}

static const char *unchanged(const Call *call G_GNUC_UNUSED, const char *word)
{
    return word;
}

/* The functions that treat each word by itself, and how many arguments come before the text. */
static const struct {
    const char *name;
    guint operands;
    const char *(*apply)(const Call *call, const char *word);
} word_functions[] = {
    {"patsubst", 2, substitute}, {"filter", 1, filter},       {"filter-out", 1, filter},
    {"addprefix", 1, add_affix}, {"addsuffix", 1, add_affix}, {"dir", 0, name_part},
    {"notdir", 0, name_part},    {"suffix", 0, name_part},    {"basename", 0, name_part},
    {"abspath", 0, absolute},    {"realpath", 0, absolute},   {"wildcard", 0, wildcard},
    {"strip", 0, unchanged},
};

static const char *map_words(const Call *call, const char *text,
                             const char *(*apply)(const Call *, const char *))
{
    WlEvaluation *evaluation = call->make->evaluation;
    const GPtrArray *words = wl_make_words(call->make, text);
    GPtrArray *results = wl_eval_list(evaluation);
    for (guint i = 0; i < words->len && wl_eval_spend(evaluation, strlen(call->first)); i++) {
        const char *word = wl_text_without_doubt(words->pdata[i]), *result = apply(call, word);
        if (*result)
            wl_eval_append(evaluation, results,
                           word == words->pdata[i] ? result
                                                   : wl_eval_doubt(evaluation, result, " "));
    }
    return wl_eval_concat(evaluation, results, 0, " ");
}

static const char *sort(WlMake *make, const char *text)
{
    GPtrArray *words = wl_make_words(make, text), *unique = wl_eval_list(make->evaluation);
    g_ptr_array_sort(words, wl_path_compare);
    for (guint i = 0; i < words->len; i++)
        if (i == 0 || !g_str_equal(words->pdata[i], words->pdata[i - 1]))
            wl_eval_append(make->evaluation, unique, words->pdata[i]);
    return wl_eval_concat(make->evaluation, unique, 0, " ");
}

/* Those from `first` to `last`, counted from 1. */
static const char *word_range(WlMake *make, const GPtrArray *words, guint64 first, guint64 last)
{
    return wl_eval_concat(make->evaluation,
                          wl_eval_slice(make->evaluation, words, 0, MIN(last, words->len)),
                          MIN(MAX(first, 1) - 1, words->len), " ");
}

static const char *select_words(WlMake *make, const char *function, const GPtrArray *arguments)
{
    const GPtrArray *words = wl_make_words(make, arguments->pdata[arguments->len - 1]);
    const guint64 first = g_ascii_strtoull(arguments->pdata[0], NULL, 10);
    if (g_str_equal(function, "words"))
        return wl_eval_printf(make->evaluation, "%u", words->len);
    if (g_str_equal(function, "firstword"))
        return word_range(make, words, 1, 1);
    if (g_str_equal(function, "lastword"))
        return word_range(make, words, words->len, words->len);
    if (g_str_equal(function, "word"))
        return word_range(make, words, first, first);
    if (g_str_equal(function, "wordlist") && arguments->len == 3)
        return word_range(make, words, first, g_ascii_strtoull(arguments->pdata[1], NULL, 10));
    return WL_UNKNOWN_TEXT;
}

/* Only what is the same on every Linux machine that builds for CUDA. */
static const char *shell(WlMake *make, const char *command)
{
    static const char *const answers[][2] = {
        {"uname( -s)?", "Linux"}, {"uname -[mp]", "x86_64"}, {"(which|command -v) nvcc", "nvcc"}};
    for (guint i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autofree char *pattern = g_strdup_printf("^%s( 2> ?/dev/null)? *\\z", answers[i][0]);
        if (wl_regex_matches(pattern, command))
            return answers[i][1];
    }
    return g_str_equal(command, "pwd") ? make->folder : WL_UNKNOWN_TEXT;
}

static const char *describe_variable(WlMake *make, const char *function, const char *name)
{
    const char *text = wl_scope_get(make->variables, name);
    if (g_str_equal(function, "value"))
        return text ? text + 1 : "";
    if (!text)
        return wl_is_machine_variable(name) ? WL_UNKNOWN_TEXT : "undefined";
    return wl_text_is_known(text) ? "file" : WL_UNKNOWN_TEXT;
}

const char *wl_make_apply(WlMake *make, const char *function, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = make->evaluation;
    const Call call = {make, function, arguments->pdata[0],
                       arguments->len > 1 ? arguments->pdata[1] : ""};
    for (guint i = 0; i < G_N_ELEMENTS(word_functions); i++)
        if (g_str_equal(function, word_functions[i].name))
            return map_words(&call,
                             wl_eval_concat(evaluation, arguments, word_functions[i].operands, ","),
                             word_functions[i].apply);
    const char *whole = wl_eval_concat(evaluation, arguments, 0, ",");
    evaluation->aborted |= g_str_equal(function, "error");
    if (g_strv_contains((const char *[]){"error", "warning", "info", NULL}, function))
        return "";
    if (g_str_equal(function, "sort"))
        return sort(make, whole);
    if (g_str_equal(function, "subst") && wl_text_is_known(call.first))
        return wl_eval_replace(evaluation, wl_eval_concat(evaluation, arguments, 2, ","),
                               call.first, call.second);
    if (!wl_text_is_known(whole))
        return WL_UNKNOWN_TEXT;
    if (g_str_equal(function, "findstring"))
        return strstr(wl_eval_concat(evaluation, arguments, 1, ","), call.first) ? call.first : "";
    if (g_str_equal(function, "value") || g_str_equal(function, "origin"))
        return describe_variable(make, function, whole);
    return g_str_equal(function, "shell") ? shell(make, whole)
                                          : select_words(make, function, arguments);
}
