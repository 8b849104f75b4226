/* Variables, and the arguments that refer to them. */
#include "base/regex.h"
#include "project/hints/cmake/interpreter.h"

#define SEPARATORS "; "
#define MAX_REFERENCE_DEPTH 32

/* `text` with a mark on each word that `other` lacks. */
static const char *doubt_missing(WlEvaluation *evaluation, const char *text, const char *other)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *words = wl_eval_split(evaluation, other, SEPARATORS);
    for (guint i = 0; i < words->len; i++)
        g_hash_table_add(kept, words->pdata[i]);
    GString *out = g_string_new(NULL);
    while (*text) {
        g_autofree char *word = g_strndup(text, MAX(strcspn(text, SEPARATORS), 1));
        if (!strchr(SEPARATORS WL_MAYBE_TEXT, *word) && !g_hash_table_contains(kept, word))
            g_string_append(out, WL_MAYBE_TEXT);
        g_string_append(out, word);
        text += strlen(word);
    }
    return wl_eval_take(evaluation, g_string_free(out, FALSE));
}

gconstpointer wl_cmake_join(WlEvaluation *evaluation, gconstpointer a, gconstpointer b)
{
    const char *first = a ? a : "", *second = b ? b : "";
    if (g_str_equal(first, second))
        return first;
    const gsize common = wl_common_words(first, second, SEPARATORS);
    const char *left = first + common, *right = second + common;
    const gboolean parted = !*left || !*right || strchr(SEPARATORS, *right);
    return wl_eval_printf(evaluation, "%.*s%s%s%s", (int)common, first,
                          doubt_missing(evaluation, left, right), parted ? "" : ";",
                          wl_eval_doubt(evaluation, right, SEPARATORS));
}

static const char *toolkit_variable(WlCMake *cmake, const char *name)
{
    if (!wl_regex_matches("^(CMAKE_CUDA_COMPILER(_TOOLKIT)?|CUDAToolkit|CUDA)_VERSION"
                          "(_MAJOR|_MINOR|_STRING)?\\z",
                          name))
        return NULL;
    const char *version = wl_eval_toolkit(cmake->evaluation);
    if (g_str_has_suffix(name, "_MAJOR"))
        return wl_eval_copy(cmake->evaluation, version, strcspn(version, "."));
    if (g_str_has_suffix(name, "_MINOR"))
        return strchr(version, '.') + 1;
    return g_str_has_prefix(name, "CUDA_") ? version
                                           : wl_eval_printf(cmake->evaluation, "%s.0", version);
}

/* A package's variables begin with its name. Projects name their own options CUDA_ too. */
static gboolean may_be_of_package(WlCMake *cmake, const char *name)
{
    if (g_str_has_prefix(name, "CUDA_"))
        return wl_regex_matches("_(DIRS?|LIBRARY|LIBRARIES|EXECUTABLE|INCLUDE)\\z", name);
    g_autofree char *prefix = g_ascii_strup(name, -1);
    for (char *end; (end = strrchr(prefix, '_')) && wl_eval_spend(cmake->evaluation, 16);) {
        *end = '\0';
        if (wl_cmake_global(cmake, "package", prefix))
            return TRUE;
    }
    return FALSE;
}

/* CMake sets most of its own variables from the machine. These it leaves to the project. */
static gboolean is_left_to_project(const char *name)
{
    return wl_regex_matches("^CMAKE_(\\w+_FLAGS\\w*|\\w+_STANDARD|BUILD_TYPE|CUDA_ARCHITECTURES|"
                            "CONFIGURATION_TYPES|(MODULE|PREFIX)_PATH|CUDA_SEPARABLE_COMPILATION|"
                            "CROSSCOMPILING|TOOLCHAIN_FILE|INCLUDE_CURRENT_DIR|MATCH_\\w+)\\z",
                            name);
}

const char *wl_cmake_get(WlCMake *cmake, const char *name)
{
    const char *value = wl_scope_get(cmake->variables, name);
    if (value || (value = wl_scope_get(cmake->cache, name)))
        return value;
    if (!wl_text_is_known(name))
        return WL_UNKNOWN_TEXT;
    if (!strchr(name, '_') || (value = toolkit_variable(cmake, name)))
        return value;
    const gboolean unknown = g_str_has_prefix(name, "CMAKE_") ? !is_left_to_project(name)
                                                              : may_be_of_package(cmake, name);
    return unknown ? WL_UNKNOWN_TEXT : NULL;
}

const char *wl_cmake_value(WlCMake *cmake, const char *name)
{
    const char *value = wl_cmake_get(cmake, name);
    return value ? value : "";
}

void wl_cmake_set(WlCMake *cmake, const char *name, const char *value)
{
    wl_scope_set(cmake->evaluation, cmake->variables, name, value);
}

/* The old words stay as ones that may be there, so that a note can name them. A new variable goes
 * in the cache, where commands such as find_library() put theirs. */
void wl_cmake_forget(WlCMake *cmake, const GPtrArray *words)
{
    WlEvaluation *evaluation = cmake->evaluation;
    for (guint i = 0; i < words->len; i++) {
        const char *name = wl_text_without_doubt(words->pdata[i]);
        WlScope *scope = wl_scope_get(cmake->variables, name) ? cmake->variables : cmake->cache;
        const char *old = wl_scope_get(scope, name);
        if (!old && (!(g_ascii_isalpha(*name) || *name == '_') ||
                     name[strspn(name, WL_NAME_CHARACTERS "-")]))
            continue;
        old = old ? wl_eval_doubt(evaluation, old, SEPARATORS) : NULL;
        wl_scope_set(evaluation, scope, name, wl_cmake_appended(cmake, old, WL_UNKNOWN_TEXT));
    }
}

/* `name` begins with `ENV{` or `CACHE{` if the reference does. */
static const char *look_up(WlCMake *cmake, const char *name)
{
    if (g_str_has_prefix(name, "CACHE{"))
        return wl_scope_get(cmake->cache, name + strlen("CACHE{"));
    if (g_str_has_prefix(name, "ENV{")) {
        const char *variable = name + strlen("ENV{");
        const char *value = wl_cmake_global(cmake, "environment", variable);
        return !value && wl_is_machine_variable(variable) ? WL_UNKNOWN_TEXT : value;
    }
    const char *argument =
        cmake->macro_arguments ? g_hash_table_lookup(cmake->macro_arguments, name) : NULL;
    return argument ? argument : wl_cmake_get(cmake, name);
}

/* In `-DSIZE=${SIZE}`, a variable that nothing sets is one that the user has to give. */
static void close_reference(WlCMake *cmake, GString *text, gsize start)
{
    const char *value = look_up(cmake, text->str + start);
    if (!value)
        value = start > 0 && text->str[start - 1] == '=' ? WL_UNKNOWN_TEXT : "";
    g_string_truncate(text, start);
    if (wl_eval_spend(cmake->evaluation, strlen(value) / 4))
        g_string_append(text, value);
}

static void add_escape(GString *text, char letter)
{
    static const char letters[] = "nrt", meanings[] = "\n\r\t";
    const char *known = strchr(letters, letter);
    if (letter != '\n')
        g_string_append_c(text, known ? meanings[known - letters] : letter);
}

const char *wl_cmake_expand(WlCMake *cmake, const WlCMakeArgument *argument)
{
    if (argument->quote == '[' || !strpbrk(argument->text, "$\\"))
        return argument->text;
    GString *text = g_string_new(NULL);
    gsize open[MAX_REFERENCE_DEPTH];
    guint depth = 0;
    for (const char *at = argument->text; *at; at++) {
        if (*at == '\\' && at[1]) {
            add_escape(text, *++at);
        } else if (*at == '$' && depth < G_N_ELEMENTS(open) &&
                   (at[1] == '{' || g_str_has_prefix(at, "$ENV{") ||
                    g_str_has_prefix(at, "$CACHE{"))) {
            open[depth++] = text->len;
            at += at[1] == '{';
        } else if (*at == '}' && depth > 0) {
            close_reference(cmake, text, open[--depth]);
        } else {
            g_string_append_c(text, *at);
        }
    }
    return wl_eval_take(cmake->evaluation, g_string_free(text, FALSE));
}

GPtrArray *wl_cmake_arguments(WlCMake *cmake, const WlCMakeCommand *command)
{
    WlEvaluation *evaluation = cmake->evaluation;
    GPtrArray *words = wl_eval_list(evaluation);
    for (guint i = 0; i < command->arguments->len; i++) {
        const WlCMakeArgument *argument = command->arguments->pdata[i];
        const char *text = wl_cmake_expand(cmake, argument);
        if (argument->quote || (*text && !strchr(text, ';')))
            wl_eval_append(evaluation, words, text);
        else if (*text)
            wl_eval_extend(evaluation, words, wl_eval_split(evaluation, text, ";"));
    }
    return words;
}

GPtrArray *wl_cmake_items(WlCMake *cmake, const char *list)
{
    GPtrArray *items = wl_eval_list(cmake->evaluation);
    for (gboolean more = *list != '\0'; more && cmake->evaluation->budget > 0;) {
        const gsize length = strcspn(list, ";");
        wl_eval_append(cmake->evaluation, items, wl_eval_copy(cmake->evaluation, list, length));
        more = list[length] != '\0';
        list += length + 1;
    }
    return items;
}

const char *wl_cmake_appended(WlCMake *cmake, const char *list, const char *more)
{
    if (!list || !*list)
        return more;
    return *more ? wl_eval_printf(cmake->evaluation, "%s;%s", list, more) : list;
}

guint wl_cmake_find(const GPtrArray *words, guint first, const char *word)
{
    while (first < words->len && !g_str_equal(words->pdata[first], word))
        first++;
    return MIN(first, words->len);
}

gboolean wl_cmake_all_known(const GPtrArray *words, guint first)
{
    while (first < words->len && wl_text_is_known(words->pdata[first]))
        first++;
    return first >= words->len;
}
