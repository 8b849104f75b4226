/* References to variables, and the functions that choose what to expand. */
#include "project/hints/make/interpreter.h"

/* A function that only wl_make_join() writes: each word of its text may be absent. */
#define MAYBE_FUNCTION WL_MAYBE_TEXT

const char *wl_make_find(const char *text, const char *characters)
{
    for (int depth = 0; *text && (depth > 0 || !strchr(characters, *text)); text++)
        depth += (*text == '(' || *text == '{') - (*text == ')' || *text == '}');
    return text;
}

GPtrArray *wl_make_words(WlMake *make, const char *text)
{
    return wl_eval_split(make->evaluation, text, WL_MAKE_SPACE);
}

const char *wl_make_strip(WlMake *make, const char *text)
{
    return wl_eval_take(make->evaluation, g_strstrip(g_strdup(text)));
}

WlAnswer wl_make_truth(const char *text)
{
    if (!text[strspn(text, WL_MAKE_SPACE)])
        return WL_ANSWER_NO;
    while (*(text += strspn(text, WL_MAKE_SPACE WL_UNKNOWN_TEXT)) == *WL_MAYBE_TEXT)
        text += strcspn(text, WL_MAKE_SPACE);
    return *text ? WL_ANSWER_YES : WL_ANSWER_UNKNOWN;
}

gconstpointer wl_make_join(WlEvaluation *evaluation, gconstpointer a, gconstpointer b)
{
    const char *flavour = a ? a : b;
    const char *first = a ? (const char *)a + 1 : "", *second = b ? (const char *)b + 1 : "";
    if (g_str_equal(first, second))
        return flavour;
    /* The common part must not end inside a reference. */
    const char *end = first, *limit = first + wl_common_words(first, second, WL_MAKE_SPACE);
    for (const char *next; end < limit && (next = wl_make_find(end + 1, WL_MAKE_SPACE)) <= limit;)
        end = next;
    const int common = (int)(end - first);
    return wl_eval_printf(evaluation, "%c%.*s%s$(" MAYBE_FUNCTION " %s %s)", *flavour, common,
                          first, common ? " " : "", end, second + common);
}

void wl_make_set(WlMake *make, const char *name, const char *value)
{
    WlEvaluation *evaluation = make->evaluation;
    wl_scope_set(evaluation, make->variables, name,
                 wl_eval_printf(evaluation, ":%s", wl_eval_replace(evaluation, value, "$", "$$")));
}

static const char *switched_on(const char *value)
{
    static const char *const pairs[][2] = {{"", "1"},         {"0", "1"},       {"no", "yes"},
                                           {"NO", "YES"},     {"off", "on"},    {"OFF", "ON"},
                                           {"false", "true"}, {"FALSE", "TRUE"}};
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_str_equal(value, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

const char *wl_make_value(WlMake *make, const char *name)
{
    const char *text = wl_scope_get(make->variables, name);
    if (!text && (!wl_text_is_known(name) || wl_is_machine_variable(name)))
        return WL_UNKNOWN_TEXT;
    const char *value = text ? wl_make_expand(make, text + 1) : "";
    const char *on = strlen(value) < 16 ? switched_on(wl_make_strip(make, value)) : NULL;
    return on && wl_is_cuda_switch(name) ? on : value;
}

static const char *argument(const GPtrArray *arguments, guint index)
{
    return index < arguments->len ? arguments->pdata[index] : "";
}

static const char *expanded(WlMake *make, const GPtrArray *arguments, guint index)
{
    return wl_make_expand(make, argument(arguments, index));
}

static const char *doubted(WlMake *make, const char *text)
{
    return wl_eval_doubt(make->evaluation, text, WL_MAKE_SPACE);
}

typedef struct {
    WlMake *make;
    const char *text, *result;
} Undecided;

static WlFlow expand_arm(gpointer data, guint index G_GNUC_UNUSED)
{
    Undecided *arm = data;
    arm->result = wl_make_expand(arm->make, arm->text);
    return WL_FLOW_NEXT;
}

/* For text that may not be expanded at all, and that may call eval or error. */
static const char *expand_undecided(WlMake *make, const char *text)
{
    Undecided arm = {make, text, ""};
    wl_eval_undecided(make->evaluation, &(WlBranches){&arm, .run = expand_arm}, 0);
    return doubted(make, arm.result);
}

static const char *run_if(WlMake *make, const GPtrArray *arguments)
{
    const WlAnswer truth = wl_make_truth(expanded(make, arguments, 0));
    if (truth != WL_ANSWER_UNKNOWN)
        return expanded(make, arguments, truth == WL_ANSWER_YES ? 1 : 2);
    const char *yes = expand_undecided(make, argument(arguments, 1));
    const char *no = expand_undecided(make, argument(arguments, 2));
    return wl_eval_printf(make->evaluation, "%s%s%s", yes, *yes && *no ? " " : "", no);
}

/* Stops at the first argument whose truth is `last`. */
static const char *run_logic(WlMake *make, const GPtrArray *arguments, WlAnswer last)
{
    const char *value = "";
    for (guint i = 0; i < arguments->len; i++) {
        value = wl_make_strip(make, expanded(make, arguments, i));
        if (wl_make_truth(value) == WL_ANSWER_UNKNOWN)
            return WL_UNKNOWN_TEXT;
        if (wl_make_truth(value) == last)
            break;
    }
    return value;
}

/* The variable is set in place, so that what an eval in the body assigns stays. */
static const char *run_foreach(WlMake *make, const GPtrArray *arguments)
{
    const char *name = wl_make_strip(make, expanded(make, arguments, 0));
    const char *before = wl_scope_get(make->variables, name), *body = argument(arguments, 2);
    GPtrArray *words = wl_make_words(make, expanded(make, arguments, 1));
    for (guint i = 0; i < words->len; i++) {
        wl_make_set(make, name, wl_text_without_doubt(words->pdata[i]));
        words->pdata[i] =
            (gpointer)(wl_text_is_known(words->pdata[i]) ? wl_make_expand(make, body)
                                                         : expand_undecided(make, body));
    }
    wl_scope_set(make->evaluation, make->variables, name, before);
    return wl_eval_concat(make->evaluation, words, 0, " ");
}

static const char *run_call(WlMake *make, const GPtrArray *arguments)
{
    static const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *values[G_N_ELEMENTS(names)], *before[G_N_ELEMENTS(names)];
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        values[i] = expanded(make, arguments, i);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        before[i] = wl_scope_get(make->variables, names[i]);
        wl_make_set(make, names[i], values[i]);
    }
    const char *result = wl_make_value(make, wl_make_strip(make, values[0]));
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        wl_scope_set(make->evaluation, make->variables, names[i], before[i]);
    return result;
}

static const char *run_function(WlMake *make, const char *name, const char *text)
{
    if (g_str_equal(name, MAYBE_FUNCTION))
        return doubted(make, wl_make_strip(make, wl_make_expand(make, text)));
    if (g_str_equal(name, "eval")) {
        wl_make_read_text(make, wl_make_expand(make, text));
        return "";
    }
    GPtrArray *arguments = wl_eval_list(make->evaluation);
    const gboolean takes_three = g_str_equal(name, "if") || g_str_equal(name, "foreach");
    for (;;) {
        const char *end = wl_make_find(text, takes_three && arguments->len == 2 ? "" : ",");
        wl_eval_append(make->evaluation, arguments,
                       wl_eval_copy(make->evaluation, text, end - text));
        if (!*end)
            break;
        text = end + 1;
    }
    if (g_str_equal(name, "if"))
        return run_if(make, arguments);
    if (g_str_equal(name, "or") || g_str_equal(name, "and"))
        return run_logic(make, arguments, wl_answer(*name == 'o'));
    if (g_str_equal(name, "foreach"))
        return run_foreach(make, arguments);
    if (g_str_equal(name, "call"))
        return run_call(make, arguments);
    for (guint i = 0; i < arguments->len; i++)
        arguments->pdata[i] = (gpointer)expanded(make, arguments, i);
    return wl_make_apply(make, name, arguments);
}

/* `NAME` or `NAME:.cu=.o`. */
static const char *refer(WlMake *make, const char *text)
{
    WlEvaluation *evaluation = make->evaluation;
    text = wl_make_expand(make, text);
    const char *colon = strchr(text, ':'), *equals = colon ? strchr(colon, '=') : NULL;
    if (!equals)
        return wl_make_value(make, text);
    const char *stem = memchr(colon, '%', equals - colon) ? "" : "%";
    GPtrArray *arguments =
        wl_eval_list_of(evaluation, wl_eval_printf(evaluation, "%s%.*s", stem,
                                                   (int)(equals - colon - 1), colon + 1));
    wl_eval_append(evaluation, arguments, wl_eval_printf(evaluation, "%s%s", stem, equals + 1));
    wl_eval_append(evaluation, arguments,
                   wl_make_value(make, wl_eval_copy(evaluation, text, colon - text)));
    return wl_make_apply(make, "patsubst", arguments);
}

/* `*at` follows a `$`, and is moved past the reference. */
static const char *expand_reference(WlMake *make, const char **at)
{
    const char *start = *at;
    if (*start != '(' && *start != '{') {
        *at += *start != '\0';
        return *start == '$' ? "$" : wl_make_value(make, (char[]){*start, '\0'});
    }
    const char *end = wl_make_find(start + 1, ")}");
    *at = *end ? end + 1 : end;
    g_autofree char *inside = g_strndup(start + 1, end - start - 1);
    char *space = inside + strspn(inside, G_CSET_a_2_z "-" MAYBE_FUNCTION);
    if (space == inside || !g_ascii_isspace(*space))
        return refer(make, inside);
    *space = '\0';
    return run_function(make, inside, g_strchug(space + 1));
}

/* In `-DSIZE=$(SIZE)`, a variable that nothing sets is one that the user has to give. */
const char *wl_make_expand(WlMake *make, const char *text)
{
    WlEvaluation *evaluation = make->evaluation;
    if (!strchr(text, '$'))
        return wl_eval_copy(evaluation, text, strlen(text));
    if (!wl_eval_spend(evaluation, strlen(text)) || !wl_eval_enter(evaluation))
        return WL_UNKNOWN_TEXT;
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at && (gssize)out->len < evaluation->budget;) {
        if (*at++ != '$') {
            g_string_append_c(out, at[-1]);
            continue;
        }
        const char *value = expand_reference(make, &at);
        const gboolean is_missing = !*value && out->len > 1 && out->str[out->len - 1] == '=' &&
                                    g_ascii_isalnum(out->str[out->len - 2]);
        g_string_append(out, is_missing ? WL_UNKNOWN_TEXT : value);
    }
    wl_eval_leave(evaluation);
    return wl_eval_take(evaluation, g_string_free(out, FALSE));
}
