/* Generator expressions, as cmake-generator-expressions(7) gives them. */
#include "project/hints/cmake/interpreter.h"

typedef struct {
    WlCMake *cmake;
    const WlCMakeTarget *target;
    const char *language;
} Context;

static const char *text_of(WlAnswer truth)
{
    return truth == WL_ANSWER_UNKNOWN ? WL_UNKNOWN_TEXT : truth == WL_ANSWER_YES ? "1" : "0";
}

static WlAnswer truth_of(const char *text)
{
    return g_str_equal(text, "1")   ? WL_ANSWER_YES
           : g_str_equal(text, "0") ? WL_ANSWER_NO
                                    : WL_ANSWER_UNKNOWN;
}

/* The value itself if there is nothing to compare it with. */
static const char *is_among(const char *value, const GPtrArray *choices, guint first)
{
    for (guint i = first; i < choices->len; i++)
        if (g_ascii_strcasecmp(value, choices->pdata[i]) == 0 && wl_text_is_known(value))
            return "1";
    if (choices->len <= first || !wl_text_is_known(value))
        return value;
    return wl_cmake_all_known(choices, first) ? "0" : WL_UNKNOWN_TEXT;
}

/* What an expression such as CONFIG asks for, or NULL. */
static const char *setting(const Context *context, const char *name)
{
    static const char *const constants[][2] = {{"CUDA_COMPILER_ID", "NVIDIA"},
                                               {"CXX_COMPILER_ID", "GNU"},
                                               {"C_COMPILER_ID", "GNU"},
                                               {"PLATFORM_ID", "Linux"},
                                               {"COMMA", ","},
                                               {"SEMICOLON", ";"},
                                               {"ANGLE-R", ">"}};
    for (guint i = 0; i < G_N_ELEMENTS(constants); i++)
        if (g_str_equal(name, constants[i][0]))
            return constants[i][1];
    if (g_str_equal(name, "CUDA_COMPILER_VERSION"))
        return wl_eval_toolkit(context->cmake->evaluation);
    if (g_str_equal(name, "CONFIG"))
        return wl_scope_get(context->target->directory->properties, "CMAKE_BUILD_TYPE");
    return g_str_equal(name, "COMPILE_LANGUAGE") ? context->language : NULL;
}

static const char *property(const Context *context, const GPtrArray *operands)
{
    const GPtrArray *named = wl_cmake_objects(context->cmake, "target", wl_cmake_word(operands, 0));
    const WlCMakeTarget *target = operands->len == 1 ? context->target
                                  : named->len == 1  ? named->pdata[0]
                                                     : NULL;
    const char *value =
        target ? wl_scope_get(target->properties, wl_cmake_word(operands, operands->len - 1))
               : NULL;
    return value ? wl_cmake_evaluate(context->cmake, context->target, context->language, value)
                 : WL_UNKNOWN_TEXT;
}

static const char *choose(WlEvaluation *evaluation, const char *condition, const char *yes,
                          const char *no)
{
    if (truth_of(condition) == WL_ANSWER_UNKNOWN)
        return wl_cmake_join(evaluation, yes, no);
    return *condition == '1' ? yes : no;
}

static WlAnswer combine(const GPtrArray *operands, gboolean all)
{
    WlAnswer truth = wl_answer(all);
    for (guint i = 0; i < operands->len; i++)
        truth = all ? MIN(truth, truth_of(operands->pdata[i]))
                    : MAX(truth, truth_of(operands->pdata[i]));
    return truth;
}

static const char *apply(const Context *context, const char *name, const GPtrArray *operands)
{
    WlEvaluation *evaluation = context->cmake->evaluation;
    const char *first = wl_cmake_word(operands, 0), *second = wl_cmake_word(operands, 1);
    const char *whole = wl_eval_concat(evaluation, operands, 0, ",");
    if (setting(context, name))
        return is_among(setting(context, name), operands, 0);
    if (truth_of(name) != WL_ANSWER_UNKNOWN || !wl_text_is_known(name))
        return choose(evaluation, name, whole, "");
    if (g_str_equal(name, "BUILD_INTERFACE") || g_str_equal(name, "BUILD_LOCAL_INTERFACE"))
        return whole;
    if (g_str_equal(name, "INSTALL_INTERFACE") || g_str_equal(name, "LINK_ONLY"))
        return "";
    if (g_str_equal(name, "IF"))
        return choose(evaluation, first, second, wl_cmake_word(operands, 2));
    if (g_str_equal(name, "BOOL"))
        return text_of(wl_cmake_truth(whole));
    if (g_str_equal(name, "NOT"))
        return text_of(wl_answer_not(truth_of(first)));
    if (g_str_equal(name, "AND") || g_str_equal(name, "OR"))
        return text_of(combine(operands, *name == 'A'));
    if (g_str_equal(name, "COMPILE_LANG_AND_ID"))
        return g_str_equal(first, context->language)
                   ? is_among(g_str_equal(first, "CUDA") ? "NVIDIA" : "GNU", operands, 1)
                   : "0";
    if (g_str_equal(name, "JOIN"))
        return wl_eval_concat(evaluation, wl_eval_split(evaluation, first, ";"), 0, second);
    if (g_str_equal(name, "TARGET_PROPERTY"))
        return property(context, operands);
    return text_of(wl_cmake_compare(name, first, second));
}

static const char *read_expression(const Context *context, const char **at);

/* Up to one of `ends` outside any inner expression. */
static const char *read_text(const Context *context, const char **at, const char *ends)
{
    WlEvaluation *evaluation = context->cmake->evaluation;
    GString *text = g_string_new(NULL);
    while (**at && !strchr(ends, **at) && (gssize)text->len < evaluation->budget) {
        if (g_str_has_prefix(*at, "$<"))
            g_string_append(text, read_expression(context, at));
        else
            g_string_append_c(text, *(*at)++);
    }
    return wl_eval_take(evaluation, g_string_free(text, FALSE));
}

static const char *read_expression(const Context *context, const char **at)
{
    WlEvaluation *evaluation = context->cmake->evaluation;
    *at += strlen("$<");
    if (!wl_eval_enter(evaluation))
        return WL_UNKNOWN_TEXT;
    const char *name = read_text(context, at, ":>");
    GPtrArray *operands = wl_eval_list(evaluation);
    while ((**at == ':' || **at == ',') && evaluation->budget > 0) {
        ++*at;
        wl_eval_append(evaluation, operands, read_text(context, at, ",>"));
    }
    *at += **at == '>';
    const char *value = apply(context, name, operands);
    wl_eval_leave(evaluation);
    return value;
}

const char *wl_cmake_evaluate(WlCMake *cmake, const WlCMakeTarget *target, const char *language,
                              const char *text)
{
    if (!text || !strstr(text, "$<"))
        return text ? text : "";
    return read_text(&(Context){cmake, target, language}, &text, "");
}
