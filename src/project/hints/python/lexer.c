#include "project/hints/python/syntax.h"

static const char *read_string(const char *at, gboolean raw, GString *value)
{
    static const char letters[] = "nt\\'\"", meanings[] = "\n\t\\'\"";
    const char triple[] = {*at, *at, *at, '\0'};
    const char *quote = g_str_has_prefix(at, triple) ? triple : triple + 2;
    for (at += strlen(quote); *at && !g_str_has_prefix(at, quote); at++) {
        if (*at != '\\' || !at[1]) {
            g_string_append_c(value, *at);
            continue;
        }
        const char *known = strchr(letters, *++at);
        if (known && !raw)
            g_string_append_c(value, meanings[known - letters]);
        else if (*at != '\n')
            g_string_append_len(value, at - 1, 2);
    }
    return *at ? at + strlen(quote) : at;
}

static gsize symbol_length(const char *at)
{
    const gsize doubled = strchr("*/<>", *at) && at[1] == *at;
    if (g_str_has_prefix(at, "->"))
        return 2;
    return 1 + doubled + (strchr("+-*/%|&<>=!", *at) && at[1 + doubled] == '=');
}

static const char *read_token(WlEvaluation *evaluation, const char *at, WlPyToken *token)
{
    const gsize prefix = strspn(at, "rbfuRBFU");
    if (prefix <= 2 && (at[prefix] == '"' || at[prefix] == '\'')) {
        GString *value = g_string_new(NULL);
        token->kind = strcspn(at, "fF\"'") < prefix ? WL_PY_TOKEN_FORMAT : WL_PY_TOKEN_STRING;
        at = read_string(at + prefix, strcspn(at, "rR\"'") < prefix, value);
        token->text = wl_eval_take(evaluation, g_string_free(value, FALSE));
        return at;
    }
    const gboolean is_number = g_ascii_isdigit(*at);
    gsize length = strspn(at, is_number ? WL_NAME_CHARACTERS "." : WL_NAME_CHARACTERS);
    token->kind = is_number ? WL_PY_TOKEN_NUMBER : length ? WL_PY_TOKEN_NAME : WL_PY_TOKEN_SYMBOL;
    length = length ? length : symbol_length(at);
    token->text = wl_eval_copy(evaluation, at, length);
    return at + length;
}

GArray *wl_py_tokenise(WlEvaluation *evaluation, const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(WlPyToken));
    WlPyToken token = {WL_PY_TOKEN_NEWLINE, 0, ""};
    int depth = 0;
    for (const char *at = text; *at && evaluation->budget > 0;) {
        const gboolean begins_line = token.kind == WL_PY_TOKEN_NEWLINE;
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at == '\\' && at[1] == '\n') {
            at += 2;
        } else if (*at == '\n' && depth <= 0 && !begins_line) {
            token = (WlPyToken){WL_PY_TOKEN_NEWLINE, 0, ""};
            g_array_append_val(tokens, token);
            depth = 0;
        } else if (g_ascii_isspace(*at)) {
            if (begins_line)
                token.indentation = *at == '\n' ? 0 : token.indentation + (*at == '\t' ? 8 : 1);
            at++;
        } else {
            depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
            at = read_token(evaluation, at, &token);
            wl_eval_spend(evaluation, sizeof token);
            g_array_append_val(tokens, token);
        }
    }
    const WlPyToken ends[] = {{WL_PY_TOKEN_NEWLINE, 0, ""}, {WL_PY_TOKEN_END, -1, ""}};
    return g_array_append_vals(tokens, ends, G_N_ELEMENTS(ends));
}
