#include "project/hints/cmake_syntax.h"

#include "project/flags.h"
#include "project/hints/recipe.h"

#define SPACE " \t\n"

const char *wl_cmake_get(const WlCMakeVariables *variables, const char *name)
{
    const char *value = NULL;
    for (; variables && !value; variables = variables->parent)
        value = g_hash_table_lookup(variables->values, name);
    return value;
}

void wl_cmake_set(WlCMakeVariables *variables, const char *name, char *value)
{
    variables->budget -= (gssize)strlen(value);
    g_hash_table_insert(variables->values, g_strdup(name), value);
}

/* Past `[[...]]` or `[=[...]=]`; `at` itself if none begins there. */
static const char *past_bracket(const char *at)
{
    const gsize level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return at;
    g_autofree char *closer = g_strnfill(level + 2, '=');
    closer[0] = closer[level + 1] = ']';
    const char *end = strstr(at, closer);
    return end ? end + level + 2 : at + strlen(at);
}

static const char *past_space(const char *at)
{
    while (*(at += strspn(at, SPACE)) == '#') {
        const char *end = past_bracket(at + 1);
        at = end > at + 1 ? end : at + strcspn(at, "\n");
    }
    return at;
}

/* Flags that nobody set are empty; any other variable may come from a package or the user. */
static void close_reference(WlCMakeVariables *variables, GString *text, gsize start)
{
    const char *name = text->str + start, *value = wl_cmake_get(variables, name);
    if (!value || variables->budget <= 0)
        value = g_str_has_suffix(name, "FLAGS") ? "" : WL_UNKNOWN_TEXT;
    variables->budget -= (gssize)strlen(value);
    g_string_append(g_string_truncate(text, start), value);
}

static const char *read_text(WlCMakeVariables *variables, const char *at, gboolean quoted,
                             GString *text)
{
    gsize open[WL_HINT_MAX_NESTING];
    guint depth = 0;
    for (gboolean inner = FALSE; *at && (quoted ? *at != '"' : inner || !strchr(SPACE "()", *at));
         at++) {
        if (*at == '\\' && at[1]) {
            g_string_append_c(text, *++at);
        } else if ((g_str_has_prefix(at, "${") || g_str_has_prefix(at, "$ENV{")) &&
                   depth < G_N_ELEMENTS(open)) {
            open[depth++] = text->len;
            g_string_append(text, at[1] == 'E' ? "$" : "");
            at = strchr(at, '{');
        } else if (*at == '}' && depth > 0) {
            close_reference(variables, text, open[--depth]);
        } else {
            inner ^= *at == '"';
            g_string_append_c(text, *at);
        }
    }
    return at + (quoted && *at);
}

static void add_items(GStrvBuilder *words, char *list)
{
    int depth = 0;
    for (char *at = list, *item = list; item; at++) {
        depth += g_str_has_prefix(at, "$<") - (*at == '>' && depth > 0);
        if (*at && (*at != ';' || depth > 0))
            continue;
        char *next = *at ? at + 1 : NULL;
        *at = '\0';
        if (*item)
            g_strv_builder_add(words, item);
        item = next;
    }
}

static const char *read_argument(WlCMakeVariables *variables, const char *at, GStrvBuilder *words)
{
    const char *end = past_bracket(at);
    g_autoptr(GString) text = g_string_new(end > at ? WL_UNKNOWN_TEXT : "");
    if (end == at)
        end = read_text(variables, at + (*at == '"'), *at == '"', text);
    if (*at == '"')
        g_strv_builder_add(words, text->str);
    else
        add_items(words, text->str);
    return end;
}

char **wl_cmake_next_command(WlCMakeVariables *variables, const char **text)
{
    const char *at = past_space(*text);
    const gsize length = strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    g_autofree char *name = g_ascii_strdown(at, (gssize)length);
    at = past_space(at + length);
    if (*at != '(' || variables->budget <= 0)
        return NULL;

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, name);
    guint depth = 0;
    for (at++; *(at = past_space(at)) && (*at != ')' || depth > 0);) {
        if (*at == '(' || *at == ')') {
            depth += *at == '(' ? 1 : -1;
            g_strv_builder_add(words, *at++ == '(' ? "(" : ")");
        } else {
            at = read_argument(variables, at, words);
        }
    }
    *text = *at ? at + 1 : at;
    return g_strv_builder_end(words);
}

WlAnswer wl_cmake_constant(const char *text)
{
    static const char *const truths[] = {"1", "ON", "YES", "TRUE", "Y", NULL};
    static const char *const lies[] = {"",  "0",      "OFF",      "NO", "FALSE",
                                       "N", "IGNORE", "NOTFOUND", NULL};
    g_autofree char *upper = g_ascii_strup(text, -1);
    if (g_strv_contains(lies, upper))
        return WL_ANSWER_NO;
    return g_strv_contains(truths, upper) ? WL_ANSWER_YES : WL_ANSWER_UNKNOWN;
}

typedef struct {
    const WlCMakeVariables *variables;
    char **at;
    guint nesting;
} Condition;

static WlAnswer read_either(Condition *condition);

static gboolean accept(Condition *condition, const char *word)
{
    const gboolean found = g_strcmp0(*condition->at, word) == 0;
    condition->at += found;
    return found;
}

/* `if(NOT CMAKE_CUDA_ARCHITECTURES)` guards a default, so that one counts as empty. */
static const char *value_of(const Condition *condition, const char *name)
{
    const char *value = wl_cmake_get(condition->variables, name);
    return value || !strstr(name, "ARCH") ? value : "";
}

static WlAnswer test_name(const Condition *condition, const char *name)
{
    const char *value = value_of(condition, name);
    if (wl_hint_is_cuda_switch(name))
        return WL_ANSWER_YES;
    if (!value)
        return wl_cmake_constant(name);
    if (strstr(value, WL_UNKNOWN_TEXT))
        return WL_ANSWER_UNKNOWN;
    return wl_answer(wl_cmake_constant(value) != WL_ANSWER_NO);
}

static WlAnswer test_words(const Condition *condition, char **words, gsize count)
{
    if (count == 1)
        return test_name(condition, words[0]);
    if (count == 2 && g_str_equal(words[0], "DEFINED"))
        return wl_answer(wl_cmake_get(condition->variables, words[1]) != NULL);
    const char *left = count == 3 ? value_of(condition, words[0]) : NULL;
    if (!left || g_strcmp0(words[1], "STREQUAL") != 0)
        return WL_ANSWER_UNKNOWN;
    const char *right = wl_cmake_get(condition->variables, words[2]);
    right = right ? right : words[2];
    if (strstr(left, WL_UNKNOWN_TEXT) || strstr(right, WL_UNKNOWN_TEXT))
        return WL_ANSWER_UNKNOWN;
    return wl_answer(g_str_equal(left, right));
}

static WlAnswer read_test(Condition *condition)
{
    gboolean negated = FALSE;
    while (accept(condition, "NOT"))
        negated = !negated;
    WlAnswer truth = WL_ANSWER_UNKNOWN;
    if (condition->nesting++ < WL_HINT_MAX_NESTING && accept(condition, "(")) {
        truth = read_either(condition);
        accept(condition, ")");
    } else {
        char **start = condition->at;
        while (*condition->at &&
               !g_strv_contains((const char *[]){"AND", "OR", ")", NULL}, *condition->at))
            condition->at++;
        truth = test_words(condition, start, condition->at - start);
    }
    condition->nesting--;
    return negated ? wl_answer_not(truth) : truth;
}

/* CMake gives AND and OR one precedence, from the left. */
static WlAnswer read_either(Condition *condition)
{
    WlAnswer truth = read_test(condition);
    for (gboolean both = FALSE; (both = accept(condition, "AND")) || accept(condition, "OR");) {
        const WlAnswer next = read_test(condition);
        truth = both ? MIN(truth, next) : MAX(truth, next);
    }
    return truth;
}

WlAnswer wl_cmake_condition(const WlCMakeVariables *variables, char **arguments)
{
    return read_either(&(Condition){variables, arguments, 0});
}

static char *generate_one(const char *expression)
{
    g_auto(GStrv) parts = g_strsplit(expression, ":", 2);
    if (g_strv_length(parts) < 2)
        return g_strdup(WL_UNKNOWN_TEXT);
    if (g_str_equal(parts[0], "1") || g_str_equal(parts[0], "BUILD_INTERFACE"))
        return g_strdup(parts[1]);
    if (g_str_has_prefix(parts[0], "COMPILE_LANG"))
        return g_strdup(strstr(parts[1], "CUDA") && !strstr(parts[1], "Clang") ? "1" : "0");
    return g_strdup(g_str_equal(parts[0], "0") ? "" : WL_UNKNOWN_TEXT);
}

char *wl_cmake_generate(const char *text)
{
    GString *out = g_string_new(NULL);
    gsize open[WL_HINT_MAX_NESTING];
    guint depth = 0;
    for (const char *at = text; *at; at++) {
        if (g_str_has_prefix(at, "$<") && depth < G_N_ELEMENTS(open)) {
            open[depth++] = out->len;
            at++;
        } else if (*at == '>' && depth > 0) {
            g_autofree char *value = generate_one(out->str + open[--depth]);
            g_string_append(g_string_truncate(out, open[depth]), value);
        } else {
            g_string_append_c(out, *at);
        }
    }
    return g_string_free(out, FALSE);
}
