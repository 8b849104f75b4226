/* The commands that set variables. */
#include "project/hints/cmake/interpreter.h"

static void set_cached(WlCMake *cmake, const char *name, const char *value, gboolean force)
{
    if (!force && wl_scope_get(cmake->cache, name))
        return;
    if (wl_is_cuda_switch(name) && *value && wl_cmake_truth(value) != WL_ANSWER_YES)
        value = "ON";
    wl_scope_set(cmake->evaluation, cmake->cache, name, value);
    if (!cmake->cache_keeps_variables)
        wl_cmake_set(cmake, name, NULL);
}

/* The current scope keeps the value that it had. */
static void set_in_caller(WlCMake *cmake, const char *name, const char *value)
{
    wl_cmake_set(cmake, name, wl_scope_get(cmake->variables, name));
    if (cmake->caller_variables)
        wl_scope_set(cmake->evaluation, cmake->caller_variables, name, value);
}

static gboolean run_set(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const char *name = wl_cmake_word(arguments, 0);
    const guint last = arguments->len - 1, cache = wl_cmake_find(arguments, 1, "CACHE");
    const gboolean for_caller = wl_cmake_word_is(arguments, last, "PARENT_SCOPE");
    const GPtrArray *values = wl_eval_slice(evaluation, arguments, 1, for_caller ? last : cache);
    const char *value = values->len > 0 ? wl_eval_concat(evaluation, values, 0, ";") : NULL;
    if (g_str_has_prefix(name, "ENV{"))
        wl_cmake_set_global(cmake, "environment",
                            wl_eval_copy(evaluation, name + 4, strcspn(name + 4, "}")), value);
    else if (for_caller)
        set_in_caller(cmake, name, value);
    else if (cache < arguments->len)
        set_cached(cmake, name, value ? value : "",
                   wl_cmake_word_is(arguments, last, "FORCE") ||
                       wl_cmake_word_is(arguments, cache + 1, "INTERNAL"));
    else
        wl_cmake_set(cmake, name, value);
    return TRUE;
}

static gboolean run_unset(WlCMake *cmake, const GPtrArray *arguments)
{
    if (!wl_cmake_word_is(arguments, 1, "CACHE"))
        return run_set(cmake, arguments);
    wl_scope_set(cmake->evaluation, cmake->cache, arguments->pdata[0], NULL);
    return TRUE;
}

static gboolean run_option(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *name = wl_cmake_word(arguments, 0), *value = wl_cmake_word(arguments, 2);
    if (wl_text_is_known(value))
        value = wl_cmake_truth(value) == WL_ANSWER_YES ? "ON" : "OFF";
    if (!wl_scope_get(cmake->variables, name))
        set_cached(cmake, name, value, FALSE);
    return TRUE;
}

/* cmake_dependent_option(NAME HELP DEFAULT CONDITIONS OTHERWISE) */
static gboolean run_dependent_option(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const GPtrArray *conditions = wl_cmake_items(cmake, wl_cmake_word(arguments, 3));
    WlAnswer all = WL_ANSWER_YES;
    for (guint i = 0; i < conditions->len; i++) {
        const GPtrArray *parsed = wl_cmake_parse(
            evaluation, wl_eval_printf(evaluation, "test(%s)", (char *)conditions->pdata[i]));
        const WlAnswer truth =
            parsed->len == 1 ? wl_cmake_condition(cmake, parsed->pdata[0]) : WL_ANSWER_UNKNOWN;
        all = MIN(all, truth);
    }
    if (all == WL_ANSWER_YES)
        return run_option(cmake, arguments);
    wl_cmake_set(cmake, wl_cmake_word(arguments, 0),
                 all == WL_ANSWER_NO ? wl_cmake_word(arguments, 4) : WL_UNKNOWN_TEXT);
    return TRUE;
}

static gboolean run_separate_arguments(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *name = wl_cmake_word(arguments, 0);
    GPtrArray *words = wl_eval_list(cmake->evaluation);
    if (arguments->len == 1)
        words = wl_eval_split(cmake->evaluation, wl_cmake_value(cmake, name), " ");
    else if (arguments->len <= 3)
        wl_eval_add_line(cmake->evaluation, words, wl_cmake_word(arguments, 2));
    wl_cmake_set(cmake, name, wl_eval_concat(cmake->evaluation, words, 0, ";"));
    return arguments->len <= 3;
}

enum {
    OPTION,
    ONE_VALUE,
    MANY_VALUES,
    KEYWORD_KINDS
};

typedef struct {
    WlCMake *cmake;
    const char *prefix;
    GPtrArray *keywords[KEYWORD_KINDS];
} Keywords;

static const char *result_name(const Keywords *keywords, const char *keyword)
{
    return wl_eval_printf(keywords->cmake->evaluation, "%s_%s", keywords->prefix, keyword);
}

static guint kind_of_keyword(const Keywords *keywords, const char *word)
{
    guint kind = OPTION;
    while (kind < KEYWORD_KINDS &&
           wl_cmake_find(keywords->keywords[kind], 0, word) == keywords->keywords[kind]->len)
        kind++;
    return kind;
}

static void sort_by_keyword(const Keywords *keywords, const GPtrArray *words, guint first)
{
    WlCMake *cmake = keywords->cmake;
    const char *rest = result_name(keywords, "UNPARSED_ARGUMENTS"), *current = rest;
    gboolean takes_one = FALSE;
    wl_cmake_set(cmake, rest, NULL);
    for (guint i = first; i < words->len && wl_eval_spend(cmake->evaluation, 64); i++) {
        const char *word = words->pdata[i], *plain = wl_text_without_doubt(word);
        const guint kind = kind_of_keyword(keywords, plain);
        if (kind == KEYWORD_KINDS) {
            wl_cmake_set(cmake, current,
                         takes_one ? word
                                   : wl_cmake_appended(
                                         cmake, wl_scope_get(cmake->variables, current), word));
            current = takes_one ? rest : current;
        } else if (kind == OPTION) {
            wl_cmake_set(cmake, result_name(keywords, plain),
                         word == plain ? "TRUE" : WL_UNKNOWN_TEXT);
            current = rest;
        } else {
            current = result_name(keywords, plain);
        }
        takes_one = kind == ONE_VALUE;
    }
}

static gboolean run_parse_arguments(WlCMake *cmake, const GPtrArray *arguments)
{
    const guint prefix = wl_cmake_word_is(arguments, 0, "PARSE_ARGV") ? 2 : 0;
    Keywords keywords = {cmake, wl_cmake_word(arguments, prefix), {NULL}};
    for (guint kind = OPTION; kind < KEYWORD_KINDS; kind++) {
        const GPtrArray *names = keywords.keywords[kind] =
            wl_cmake_items(cmake, wl_cmake_word(arguments, prefix + 1 + kind));
        for (guint i = 0; i < names->len; i++)
            wl_cmake_set(cmake, result_name(&keywords, names->pdata[i]),
                         kind == OPTION ? "FALSE" : NULL);
    }
    if (prefix)
        sort_by_keyword(&keywords, wl_cmake_items(cmake, wl_cmake_value(cmake, "ARGV")),
                        g_ascii_strtoull(wl_cmake_word(arguments, 1), NULL, 10));
    else
        sort_by_keyword(&keywords, arguments, 1 + KEYWORD_KINDS);
    return TRUE;
}

static gboolean run_message(WlCMake *cmake, const GPtrArray *arguments)
{
    cmake->evaluation->aborted |= wl_cmake_word_is(arguments, 0, "FATAL_ERROR") ||
                                  wl_cmake_word_is(arguments, 0, "SEND_ERROR");
    return TRUE;
}

/* FindCUDA's cuda_select_nvcc_arch_flags(RESULT TARGETS...). `Auto` asks the machine's GPU. */
static gboolean run_select_archs(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const GPtrArray *archs =
        wl_eval_split(evaluation, wl_eval_concat(evaluation, arguments, 1, ";"), "; ");
    const char *flags = archs->len ? "" : WL_UNKNOWN_TEXT;
    for (guint i = 0; i < archs->len; i++)
        flags = wl_cmake_appended(
            cmake, flags, wl_eval_printf(evaluation, "--offload-arch=%s", (char *)archs->pdata[i]));
    wl_cmake_set(cmake, wl_cmake_word(arguments, 0), flags);
    return TRUE;
}

/* Only the names after keywords such as OUTPUT_VARIABLE are those of variables. */
static gboolean run_execute_process(WlCMake *cmake, const GPtrArray *arguments)
{
    for (guint i = 0; i + 1 < arguments->len; i++)
        if (g_str_has_suffix(arguments->pdata[i], "_VARIABLE"))
            wl_cmake_set(cmake, arguments->pdata[i + 1], WL_UNKNOWN_TEXT);
    return TRUE;
}

/* Every host that CUDA supports is little-endian. */
static gboolean run_test_big_endian(WlCMake *cmake, const GPtrArray *arguments)
{
    wl_cmake_set(cmake, wl_cmake_word(arguments, 0), "0");
    return TRUE;
}

const WlCMakeHandler wl_cmake_variable_commands[] = {
    {"set", run_set},
    {"unset", run_unset},
    {"option", run_option},
    {"cmake_dependent_option", run_dependent_option},
    {"list", wl_cmake_run_list},
    {"string", wl_cmake_run_string},
    {"math", wl_cmake_run_math},
    {"separate_arguments", run_separate_arguments},
    {"cmake_parse_arguments", run_parse_arguments},
    {"message", run_message},
    {"cuda_select_nvcc_arch_flags", run_select_archs},
    {"execute_process", run_execute_process},
    {"test_big_endian", run_test_big_endian},
    {0},
};
