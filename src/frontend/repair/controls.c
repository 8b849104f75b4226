#include "frontend/repair/controls.h"

#include "frontend/repair/placeholders.h"
#include "text/tokens.h"

gboolean wl_controls_repair_macro(WlEdits *edits, WlTokenRef name)
{
    const WlSource *source = name.source;
    const guint close = wl_token_partner(source, name.token + 1);
    if (!wl_token_is(source, close, ")") ||
        wl_token_statement_start(source, name.token) != name.token ||
        !wl_token_is_in_function(source, name.token))
        return FALSE;
    if (wl_token_is(source, wl_token_next(source, close), "{"))
        return wl_edits_replace(edits, source, name.token, close, "for (;" WL_ANY_VALUE ";)");
    const guint block = wl_token_partner(source, close - 1);
    if (!wl_token_is(source, close - 1, "}") || !wl_token_is(source, block - 1, ",") ||
        !wl_token_among(source, close - 2, "; }"))
        return FALSE;
    return wl_edits_replace(edits, source, name.token, block - 1, "if (" WL_ANY_VALUE ")") &&
           wl_edits_blank(edits, source, close, close);
}

gboolean wl_controls_forget_head(WlEdits *edits, const WlSource *source, guint open)
{
    const guint close = wl_token_partner(source, open);
    if (close == WL_NO_TOKEN)
        return FALSE;
    const guint first = open - wl_token_is(source, open - 1, "constexpr");
    const char *head =
        wl_token_is(source, open - 1, "for") ? "(;" WL_ANY_VALUE ";)" : "((int)" WL_ANY_VALUE ")";
    return wl_edits_replace(edits, source, first, close, head);
}

/* The `(` of the innermost `switch` around `token`, or WL_NO_TOKEN. */
static guint find_switch(const WlSource *source, guint token)
{
    while ((token = wl_token_previous(source, token)) != WL_NO_TOKEN) {
        const guint head = wl_token_is(source, token, "{")
                               ? wl_token_partner(source, wl_token_previous(source, token))
                               : WL_NO_TOKEN;
        if (wl_token_is(source, head - 1, "switch"))
            return head;
        if (wl_token_is(source, token, "}"))
            token = wl_token_partner(source, token);
    }
    return WL_NO_TOKEN;
}

/* Once nothing is known of the value, labels need only differ from each other. */
static gboolean relabel(WlEdits *edits, WlTokenRef ref)
{
    const WlSource *source = ref.source;
    guint label = ref.token;
    while (label != WL_NO_TOKEN && !wl_token_among(source, label, "case ; { }"))
        label = wl_token_previous(source, label);
    guint colon = ref.token;
    while (colon != WL_NO_TOKEN && !wl_token_is(source, colon, ":"))
        colon = wl_token_next(source, colon);
    const guint head = find_switch(source, label);
    if (!wl_token_is(source, label, "case") || colon == WL_NO_TOKEN || head == WL_NO_TOKEN)
        return FALSE;
    wl_controls_forget_head(edits, source, head);
    g_autofree char *text = g_strdup_printf("case -__INT_MAX__ + %u", label);
    return wl_edits_replace(edits, source, label, colon - 1, text);
}

gboolean wl_controls_repair_switch(WlEdits *edits, const WlDiagnostic *diagnostic)
{
    const WlTokenRef ref = diagnostic->error.spelled;

    if (!ref.source)
        return FALSE;
    if (wl_diagnostic_says(diagnostic, WL_SAYS_CASE_NOT_CONSTANT))
        return relabel(edits, ref);
    return wl_diagnostic_says(diagnostic, WL_SAYS_SWITCH_NOT_INTEGER) &&
           wl_token_is(ref.source, ref.token, "switch") &&
           wl_controls_forget_head(edits, ref.source, ref.token + 1);
}
