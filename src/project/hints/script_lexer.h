/* The statements of a Python or meson file, which are alike enough to share a reader. */
#pragma once

#include <glib.h>

typedef enum {
    WL_SCRIPT_END,
    WL_SCRIPT_NAME,
    WL_SCRIPT_STRING, /* `text` is its value, with WL_UNKNOWN_TEXT for what is filled in later */
    WL_SCRIPT_SYMBOL,
} WlScriptKind;

typedef struct {
    WlScriptKind kind;
    const char *text;
} WlScriptToken;

/* Fills `tokens` with the statement at `*text` and two closing WL_SCRIPT_ENDs, moves past it, and
 * returns its indentation; -1 at the end. `strings` owns the texts. */
int wl_script_next_statement(const char **text, GArray *tokens, GStringChunk *strings);

static inline gboolean wl_script_is(const WlScriptToken *token, const char *text)
{
    return token->kind != WL_SCRIPT_STRING && g_strcmp0(token->text, text) == 0;
}
