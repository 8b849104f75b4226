/* The conditions of if() and while(). */
#include "project/hints/cmake/interpreter.h"

typedef struct {
    WlCMake *cmake;
    const WlCMakeArgument *at, *end; /* expanded */
} Condition;

static gboolean is_among(const char *text, const char *const *words)
{
    while (*words && g_ascii_strcasecmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

static gboolean is_false_constant(const char *text)
{
    return is_among(text, (const char *[]){"", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND",
                                           NULL}) ||
           g_str_has_suffix(text, "-NOTFOUND");
}

static gboolean read_number(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end > text && !g_ascii_isalpha(*text);
}

/* A value that begins with more than any false constant holds is true, whatever follows. */
WlAnswer wl_cmake_truth(const char *value)
{
    if (!value)
        return WL_ANSWER_NO;
    if (wl_text_is_known(value))
        return wl_answer(!is_false_constant(value));
    return strcspn(value, WL_UNKNOWN_TEXT WL_MAYBE_TEXT) > strlen("NOTFOUND") ? WL_ANSWER_YES
                                                                              : WL_ANSWER_UNKNOWN;
}

static WlAnswer has_order(const char *test, int order)
{
    static const struct {
        const char *name;
        gboolean less, equal, greater;
    } tests[] = {{"LESS", TRUE, FALSE, FALSE},
                 {"LESS_EQUAL", TRUE, TRUE, FALSE},
                 {"EQUAL", FALSE, TRUE, FALSE},
                 {"GREATER_EQUAL", FALSE, TRUE, TRUE},
                 {"GREATER", FALSE, FALSE, TRUE}};
    for (guint i = 0; i < G_N_ELEMENTS(tests); i++)
        if (g_str_equal(test, tests[i].name))
            return wl_answer(order < 0 ? tests[i].less : order ? tests[i].greater : tests[i].equal);
    return WL_ANSWER_UNKNOWN;
}

WlAnswer wl_cmake_compare(const char *test, const char *left, const char *right)
{
    if (!wl_text_is_known(left) || !wl_text_is_known(right))
        return WL_ANSWER_UNKNOWN;
    if (g_str_has_prefix(test, "STR"))
        return has_order(test + strlen("STR"), strcmp(left, right));
    if (g_str_has_prefix(test, "VERSION_"))
        return has_order(test + strlen("VERSION_"), wl_version_compare(left, right));
    double a = 0, b = 0;
    const gboolean numbers = read_number(left, &a) && read_number(right, &b);
    const WlAnswer answer = has_order(test, (a > b) - (a < b));
    return numbers || answer == WL_ANSWER_UNKNOWN ? answer : WL_ANSWER_NO;
}

static gboolean is_keyword(const Condition *condition, const WlCMakeArgument *word,
                           const char *text)
{
    return word < condition->end && !word->quote && g_str_equal(word->text, text);
}

static gboolean accept(Condition *condition, const char *text)
{
    const gboolean found = is_keyword(condition, condition->at, text);
    condition->at += found;
    return found;
}

static const char *operand(const Condition *condition, const WlCMakeArgument *word)
{
    const char *value = word->quote ? NULL : wl_cmake_get(condition->cmake, word->text);
    return value ? value : word->text;
}

static WlAnswer test_word(const Condition *condition, const WlCMakeArgument *word)
{
    double number = 0;
    if (!wl_text_is_known(word->text))
        return WL_ANSWER_UNKNOWN;
    if (is_among(word->text, (const char *[]){"ON", "YES", "TRUE", "Y", NULL}))
        return WL_ANSWER_YES;
    if (read_number(word->text, &number) && !word->text[strspn(word->text, G_CSET_DIGITS "+-.")])
        return wl_answer(number != 0);
    if (word->quote || is_false_constant(word->text))
        return WL_ANSWER_NO;
    return wl_is_cuda_switch(word->text)
               ? WL_ANSWER_YES
               : wl_cmake_truth(wl_cmake_get(condition->cmake, word->text));
}

static WlAnswer is_set(const char *value)
{
    return value && !wl_text_is_known((char[]){*value, '\0'}) ? WL_ANSWER_UNKNOWN
                                                              : wl_answer(value != NULL);
}

static WlAnswer is_defined(WlCMake *cmake, const char *name)
{
    if (g_str_has_prefix(name, "ENV{") || g_str_has_prefix(name, "CACHE{")) {
        const WlCMakeArgument reference = {wl_eval_printf(cmake->evaluation, "$%s", name), '"'};
        const char *value = wl_cmake_expand(cmake, &reference);
        return is_set(*value ? value : NULL);
    }
    return is_set(wl_cmake_get(cmake, name));
}

/* Packages bring targets such as `CUDA::cublas`, and modules bring commands. */
static WlAnswer test_unary(WlCMake *cmake, const char *test, const char *text)
{
    if (!wl_text_is_known(text))
        return WL_ANSWER_UNKNOWN;
    if (g_str_equal(test, "DEFINED"))
        return is_defined(cmake, text);
    if (g_str_equal(test, "EXISTS"))
        return wl_eval_exists(cmake->evaluation, cmake->directory->folder, text);
    if (g_str_equal(test, "IS_DIRECTORY"))
        return MIN(
            wl_eval_exists(cmake->evaluation, cmake->directory->folder, text),
            wl_answer(!wl_eval_tree_file(cmake->evaluation, cmake->directory->folder, text)));
    if (g_str_equal(test, "IS_ABSOLUTE"))
        return wl_answer(*text == '/');
    if (g_str_equal(test, "TARGET"))
        return MAX(is_set(wl_cmake_global(cmake, "target", text)),
                   strstr(text, "::") ? WL_ANSWER_UNKNOWN : WL_ANSWER_NO);
    if (g_str_equal(test, "COMMAND"))
        return MAX(is_set(wl_cmake_global(cmake, "command", text)), WL_ANSWER_UNKNOWN);
    return g_str_equal(test, "POLICY") ? WL_ANSWER_YES : WL_ANSWER_UNKNOWN;
}

static WlAnswer test_binary(const Condition *condition, const WlCMakeArgument *words)
{
    WlCMake *cmake = condition->cmake;
    const char *left = operand(condition, &words[0]), *test = words[1].text;
    if (g_str_equal(test, "MATCHES"))
        return wl_cmake_match(cmake, words[2].text, left);
    if (!g_str_equal(test, "IN_LIST"))
        return wl_cmake_compare(test, left, operand(condition, &words[2]));
    const GPtrArray *items = wl_cmake_items(cmake, wl_cmake_value(cmake, words[2].text));
    if (wl_text_is_known(left) && wl_cmake_find(items, 0, left) < items->len)
        return WL_ANSWER_YES;
    return wl_text_is_known(left) && wl_cmake_all_known(items, 0) ? WL_ANSWER_NO
                                                                  : WL_ANSWER_UNKNOWN;
}

static WlAnswer read_either(Condition *condition);

static WlAnswer read_test(Condition *condition)
{
    if (accept(condition, "(")) {
        const WlAnswer truth = read_either(condition);
        return accept(condition, ")") ? truth : WL_ANSWER_UNKNOWN;
    }
    const WlCMakeArgument *words = condition->at;
    while (condition->at < condition->end && !is_keyword(condition, condition->at, "AND") &&
           !is_keyword(condition, condition->at, "OR") &&
           !is_keyword(condition, condition->at, ")"))
        condition->at++;
    switch (condition->at - words) {
    case 0:
        return WL_ANSWER_NO;
    case 1:
        return test_word(condition, words);
    case 2:
        return test_unary(condition->cmake, words[0].text, words[1].text);
    case 3:
        return test_binary(condition, words);
    default:
        return WL_ANSWER_UNKNOWN;
    }
}

static WlAnswer read_negation(Condition *condition)
{
    gboolean negated = FALSE;
    while (accept(condition, "NOT"))
        negated = !negated;
    const WlAnswer truth = read_test(condition);
    return negated ? wl_answer_not(truth) : truth;
}

/* CMake gives AND and OR one precedence, from the left. */
static WlAnswer read_either(Condition *condition)
{
    if (!wl_eval_enter(condition->cmake->evaluation))
        return WL_ANSWER_UNKNOWN;
    WlAnswer truth = read_negation(condition);
    for (gboolean both; (both = accept(condition, "AND")) || accept(condition, "OR");) {
        const WlAnswer next = read_negation(condition);
        truth = both ? MIN(truth, next) : MAX(truth, next);
    }
    wl_eval_leave(condition->cmake->evaluation);
    return truth;
}

WlAnswer wl_cmake_condition(WlCMake *cmake, const WlCMakeCommand *command)
{
    g_autoptr(GArray) words = g_array_sized_new(FALSE, FALSE, sizeof(WlCMakeArgument), 4);
    for (guint i = 0; i < command->arguments->len; i++) {
        const WlCMakeArgument *argument = command->arguments->pdata[i];
        const char *text = wl_cmake_expand(cmake, argument);
        if (argument->quote || !wl_text_is_known(text)) {
            g_array_append_vals(words, &(WlCMakeArgument){text, argument->quote}, 1);
            continue;
        }
        const GPtrArray *items = wl_eval_split(cmake->evaluation, text, ";");
        for (guint k = 0; k < items->len; k++)
            g_array_append_vals(words, &(WlCMakeArgument){items->pdata[k], 0}, 1);
    }
    const WlCMakeArgument *first = (const WlCMakeArgument *)words->data;
    Condition condition = {cmake, first, first + words->len};
    const WlAnswer truth = read_either(&condition);
    return condition.at == condition.end ? truth : WL_ANSWER_UNKNOWN;
}
