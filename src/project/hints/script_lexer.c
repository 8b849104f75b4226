#include "project/hints/script_lexer.h"

#include "project/flags.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

static const char *read_string(const char *at, GString *value)
{
    const char triple[] = {*at, *at, *at, '\0'};
    const char *quote = g_str_has_prefix(at, triple) ? triple : triple + 2;
    for (at += strlen(quote); *at && !g_str_has_prefix(at, quote); at++) {
        at += *at == '\\' && at[1];
        if (strchr("{%@\n", *at))
            g_string_append(value, WL_UNKNOWN_TEXT);
        else
            g_string_append_c(value, *at);
    }
    return *at ? at + strlen(quote) : at;
}

static const char *read_token(const char *at, GArray *tokens, GStringChunk *strings)
{
    const gsize length = strspn(at, NAME_CHARACTERS);
    g_autoptr(GString) text = g_string_new(NULL);
    WlScriptToken token = {length ? WL_SCRIPT_NAME : WL_SCRIPT_SYMBOL, NULL};
    if (length <= 1 && (at[length] == '"' || at[length] == '\'')) {
        token.kind = WL_SCRIPT_STRING;
        at = read_string(at + length, text);
    } else {
        const gboolean pair = length == 0 && strchr("+=!<>", *at) && at[1] == '=';
        g_string_append_len(text, at, length ? (gssize)length : 1 + pair);
        at += text->len;
    }
    token.text = g_string_chunk_insert_const(strings, text->str);
    g_array_append_val(tokens, token);
    return at;
}

int wl_script_next_statement(const char **text, GArray *tokens, GStringChunk *strings)
{
    const char *at = *text;
    int indentation = 0, depth = 0;
    g_array_set_size(tokens, 0);
    while (*at && (*at != '\n' || depth > 0 || tokens->len == 0)) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at == '\\' && at[1] == '\n') {
            at += 2;
        } else if (g_ascii_isspace(*at)) {
            if (tokens->len == 0)
                indentation = *at == '\n' ? 0 : indentation + 1;
            at++;
        } else {
            depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
            at = read_token(at, tokens, strings);
        }
    }
    *text = at;
    if (tokens->len == 0)
        return -1;
    const WlScriptToken ends[] = {{WL_SCRIPT_END, ""}, {WL_SCRIPT_END, ""}};
    g_array_append_vals(tokens, ends, 2);
    return indentation;
}
