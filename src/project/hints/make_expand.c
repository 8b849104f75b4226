#include "project/hints/make_expand.h"

#include "project/flags.h"
#include "project/hints/recipe.h"

#define SPACE " \t"

const char *wl_make_find(const char *text, const char *characters)
{
    for (int depth = 0; *text && (depth > 0 || !strchr(characters, *text)); text++)
        depth += (*text == '(' || *text == '{') - (*text == ')' || *text == '}');
    return text;
}

static const char *switched_on(const char *value)
{
    static const char *const pairs[][2] = {{"", "1"},         {"0", "1"},       {"no", "yes"},
                                           {"NO", "YES"},     {"off", "on"},    {"OFF", "ON"},
                                           {"false", "true"}, {"FALSE", "TRUE"}};
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_str_equal(value, pairs[i][0]))
            return pairs[i][1];
    return value;
}

char *wl_make_value(WlMakeScope *scope, const char *name)
{
    const char *text = g_hash_table_lookup(scope->values, name);
    g_autofree char *value = g_strstrip(wl_make_expand(scope, text ? text : ""));
    return wl_hint_is_cuda_switch(name) ? g_strdup(switched_on(value)) : g_steal_pointer(&value);
}

/* The text that `%` stands for if `word` matches `pattern`, else NULL. */
static char *match_stem(const char *pattern, const char *word)
{
    const gsize prefix = strcspn(pattern, "%");
    if (!pattern[prefix])
        return g_str_equal(pattern, word) ? g_strdup("") : NULL;
    const char *suffix = pattern + prefix + 1;
    if (strncmp(pattern, word, prefix) != 0 || !g_str_has_suffix(word + prefix, suffix))
        return NULL;
    return g_strndup(word + prefix, strlen(word + prefix) - strlen(suffix));
}

static char *substitute(WlMakeScope *scope, const char *pattern, const char *replacement,
                        const char *list)
{
    g_auto(GStrv) words = g_strsplit_set(list, SPACE, -1);
    GString *out = g_string_new(NULL);
    const int prefix = (int)strcspn(replacement, "%");
    for (char **word = words; *word && (gssize)out->len < scope->budget; word++) {
        if (!**word)
            continue;
        g_autofree char *stem = match_stem(pattern, *word);
        if (stem && replacement[prefix])
            g_string_append_printf(out, "%.*s%s%s ", prefix, replacement, stem,
                                   replacement + prefix + 1);
        else
            g_string_append_printf(out, "%s ", stem ? replacement : *word);
    }
    return g_strchomp(g_string_free(out, FALSE));
}

static char *for_each(WlMakeScope *scope, const char *name, const char *list, const char *body)
{
    g_auto(GStrv) words = g_strsplit_set(list, SPACE, -1);
    GString *out = g_string_new(NULL);
    for (char **word = words; *word && scope->budget > 0; word++) {
        if (!**word)
            continue;
        g_hash_table_insert(scope->values, g_strdup(name), g_strdup(*word));
        g_autofree char *turn = wl_make_expand(scope, body);
        g_string_append_printf(out, "%s ", turn);
    }
    return g_string_free(out, FALSE);
}

static char *replace(const char *from, const char *to, const char *text)
{
    if (strlen(to) * strlen(text) > WL_HINT_BUDGET)
        return NULL;
    GString *out = g_string_new(text);
    g_string_replace(out, from, to, 0);
    return g_string_free(out, FALSE);
}

static char *apply_to_words(WlMakeScope *scope, const char *function, char **arguments)
{
    if (g_str_equal(function, "strip") || g_str_equal(function, "sort") ||
        g_str_equal(function, "abspath") || g_str_equal(function, "realpath"))
        return g_strdup(arguments[0]);
    if (g_str_equal(function, "shell") && g_str_equal(arguments[0], "pwd"))
        return g_strdup(".");
    if (g_str_equal(function, "patsubst"))
        return substitute(scope, arguments[0], arguments[1], arguments[2]);
    if (g_str_equal(function, "subst"))
        return replace(arguments[0], arguments[1], arguments[2]);
    if (!g_str_equal(function, "addprefix"))
        return NULL;
    g_autofree char *replacement = g_strconcat(arguments[0], "%", NULL);
    return substitute(scope, "%", replacement, arguments[1]);
}

/* NULL for a function whose result is not known. */
static char *call(WlMakeScope *scope, const char *function, const char *text)
{
    const gboolean loops = g_str_equal(function, "foreach");
    g_auto(GStrv) arguments = g_new0(char *, 4);
    for (guint i = 0; i < 3; i++) {
        const char *end = i < 2 ? wl_make_find(text, ",") : text + strlen(text);
        g_autofree char *raw = g_strndup(text, end - text);
        arguments[i] = loops && i == 2 ? g_strdup(raw) : wl_make_expand(scope, raw);
        text = *end ? end + 1 : end;
    }
    if (loops)
        return for_each(scope, g_strstrip(arguments[0]), arguments[1], arguments[2]);
    return apply_to_words(scope, function, arguments);
}

/* `NAME` or `NAME:.cu=.o`. */
static char *refer(WlMakeScope *scope, const char *text)
{
    g_autofree char *expanded = wl_make_expand(scope, text);
    g_auto(GStrv) parts = g_strsplit_set(expanded, ":=", 3);
    g_autofree char *value = parts[0] ? wl_make_value(scope, parts[0]) : NULL;
    if (g_strv_length(parts) < 3)
        return g_steal_pointer(&value);
    const char *stem = strchr(parts[1], '%') ? "" : "%";
    g_autofree char *pattern = g_strconcat(stem, parts[1], NULL);
    g_autofree char *replacement = g_strconcat(stem, parts[2], NULL);
    return substitute(scope, pattern, replacement, value);
}

/* `at` follows a `$`. Returns where the reference ends. */
static const char *expand_reference(WlMakeScope *scope, const char *at, GString *out)
{
    if (*at != '(' && *at != '{') {
        g_string_append(out, WL_UNKNOWN_TEXT);
        return *at ? at + 1 : at;
    }
    const char *end = wl_make_find(at + 1, ")}");
    g_autofree char *inside = g_strndup(at + 1, end - at - 1);
    char *space = inside + (wl_make_find(inside, SPACE) - inside);
    const gboolean is_call = *space != '\0';
    *space = '\0';
    g_autofree char *value =
        is_call ? call(scope, inside, g_strchug(space + 1)) : refer(scope, inside);
    g_string_append(out, value ? value : WL_UNKNOWN_TEXT);
    return *end ? end + 1 : end;
}

char *wl_make_expand(WlMakeScope *scope, const char *text)
{
    scope->budget -= (gssize)strlen(text) + 64;
    if (scope->budget <= 0 || scope->nesting >= WL_HINT_MAX_NESTING)
        return g_strdup(WL_UNKNOWN_TEXT);
    /* A loop may replace the variable whose text this is. */
    g_autofree char *copy = g_strdup(text);
    GString *out = g_string_new(NULL);
    scope->nesting++;
    for (const char *at = copy; *at;) {
        if (*at != '$')
            g_string_append_c(out, *at++);
        else
            at = expand_reference(scope, at + 1, out);
    }
    scope->nesting--;
    scope->budget -= (gssize)out->len;
    return g_string_free(out, FALSE);
}
