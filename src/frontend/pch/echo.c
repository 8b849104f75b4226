#include "frontend/pch/echo.h"

#include "text/tokens.h"

WlEcho wl_echo_new(void)
{
    return (WlEcho){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), 0, 0};
}

void wl_echo_clear(WlEcho *echo)
{
    g_string_free(echo->again, TRUE);
    g_string_free(echo->undoing, TRUE);
    g_string_free(echo->checks, TRUE);
}

/* A header that changes the macro would no longer have the last word, and one that uses its value
 * would find it in the wrong file. */
static gboolean concerns_a_header(const WlIncludeGraph *graph, const char *macro,
                                  gboolean has_value)
{
    for (guint i = 1; i < graph->sources->len; i++) {
        const WlSource *header = graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(header, macro, &offset)) != WL_NO_TOKEN;)
            if (wl_token_is(header, at, macro) &&
                (has_value || wl_token_among(header, at - 1, "define undef")))
                return TRUE;
    }
    return FALSE;
}

/* Each copy leaves a mark, which shows whether the text after it was active. */
static void copy(WlEcho *echo, const WlSource *unit, guint at, GString *text)
{
    const guint start = wl_token(unit, at)->offset;
    const int size = (int)(wl_token_end(unit, wl_token_directive_end(unit, at) - 1) - start);
    const guint mark = ++echo->count;
    g_string_append_printf(text, "%.*s\n#define __wl_first_%u\n", size, unit->text + start, mark);
    g_string_append_printf(echo->again, "%.*s\n#define __wl_again_%u\n", size, unit->text + start,
                           mark);
    g_string_append_printf(echo->checks,
                           "#if defined(__wl_first_%u) != defined(__wl_again_%u)\n#error\n#endif\n",
                           mark, mark);
}

static gboolean add_definition(WlEcho *echo, const WlIncludeGraph *graph, guint at, GString *text)
{
    g_autofree char *macro = wl_token_text(graph->main, at + 2);
    if (!wl_token_is_name(graph->main, at + 2) ||
        concerns_a_header(graph, macro, wl_token_directive_end(graph->main, at) > at + 3))
        return FALSE;
    copy(echo, graph->main, at, text);
    g_string_append_printf(echo->undoing, "#ifdef __wl_first_%u\n#undef %s\n#endif\n", echo->count,
                           macro);
    return TRUE;
}

static gboolean add_directive(WlEcho *echo, const WlIncludeGraph *graph, guint at, GString *text)
{
    const WlSource *unit = graph->main;
    if (wl_token_is(unit, at + 1, "define"))
        return add_definition(echo, graph, at, text);
    if (wl_token_among(unit, at + 1, "pragma error warning"))
        return !wl_token_is(unit, at + 1, "pragma") ||
               wl_token_among(unit, at + 2, "once warning comment nv_diag_suppress");
    const gboolean opens = wl_token_among(unit, at + 1, "if ifdef ifndef");
    if (!opens &&
        (echo->depth == 0 || !wl_token_among(unit, at + 1, "elif elifdef elifndef else endif")))
        return FALSE;
    echo->depth += opens - wl_token_is(unit, at + 1, "endif");
    copy(echo, unit, at, text);
    return TRUE;
}

gboolean wl_echo_add(WlEcho *echo, const WlIncludeGraph *graph, guint at, GString *text)
{
    if (add_directive(echo, graph, at, text))
        return TRUE;
    /* Any other directive does no harm if it is inactive, as those for another system are. */
    if (echo->depth > 0)
        g_string_append(text, "#error\n");
    return echo->depth > 0;
}

/* Only a namespace alias, or a variable of a fundamental type whose value is written out. */
guint wl_echo_skip_declaration(const WlEcho *echo, const WlIncludeGraph *graph, guint at)
{
    const WlSource *unit = graph->main;
    const gboolean is_alias = wl_token_is(unit, at, "namespace");
    guint name = at + is_alias;
    while (wl_token_among(unit, name, "static const char int unsigned long float double bool *"))
        name++;
    if (echo->depth > 0 || name == at || !wl_token_is_name(unit, name) ||
        !wl_token_among(unit, name + 1, "= ["))
        return at;
    guint end = name + 1;
    for (; !wl_token_is(unit, end, ";"); end++)
        if (end + 1 >= unit->tokens->len || wl_token(unit, end)->begins_directive ||
            (!is_alias && wl_token_is_name(unit, end) && !wl_token_is(unit, end, "NULL")))
            return at;
    g_autofree char *text = wl_token_text(unit, name);
    return concerns_a_header(graph, text, TRUE) ? at : end + 1;
}

char *wl_echo_ending(const WlEcho *echo)
{
    g_autoptr(GString) closing = g_string_new(NULL);
    for (guint i = 0; i < echo->depth; i++)
        g_string_append(closing, "#endif\n");
    return g_strconcat(closing->str, echo->undoing->str, echo->again->str, closing->str,
                       echo->checks->str, echo->undoing->str, NULL);
}
