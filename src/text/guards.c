#include "text/guards.h"

#include "base/regex.h"

/* Passes over parentheses. The token is empty at the end of the text. */
static WlToken next_word(WlLexer *lexer)
{
    for (WlToken token; wl_lexer_next_code(lexer, &token);)
        if (!wl_token_spells(lexer->text, &token, "(") &&
            !wl_token_spells(lexer->text, &token, ")"))
            return token;
    return (WlToken){0};
}

static gboolean accept(WlLexer *lexer, const char *word)
{
    WlLexer ahead = *lexer;
    const WlToken token = next_word(&ahead);
    const gboolean found = wl_token_spells(ahead.text, &token, word);
    if (found)
        *lexer = ahead;
    return found;
}

gboolean wl_text_opens_guard(const char *text, gsize size)
{
    WlLexer lexer = wl_lexer_start(text, size);
    if (!accept(&lexer, "#") ||
        !(accept(&lexer, "ifndef") ||
          (accept(&lexer, "if") && accept(&lexer, "!") && accept(&lexer, "defined"))))
        return FALSE;
    const WlToken name = next_word(&lexer);
    g_autofree char *guard = g_strndup(text + name.offset, name.length);
    return accept(&lexer, "#") && accept(&lexer, "define") && accept(&lexer, guard);
}

static gboolean opens_guard(const WlSource *source, guint at)
{
    const guint offset = wl_token(source, at)->offset;
    return wl_text_opens_guard(source->text + offset, source->size - offset);
}

/* The `#` of the `#endif` that closes the conditional at `at`, or WL_NO_TOKEN. */
static guint find_endif(const WlSource *source, guint at, gboolean *has_else)
{
    for (guint depth = 0; at < source->tokens->len; at++) {
        if (!wl_token(source, at)->begins_directive)
            continue;
        depth += wl_token_among(source, at + 1, "if ifdef ifndef");
        *has_else |= depth == 1 && wl_token_has_prefix(source, at + 1, "el");
        if (wl_token_is(source, at + 1, "endif") && --depth == 0)
            return at;
    }
    return WL_NO_TOKEN;
}

guint wl_source_skip_guard(const WlSource *source)
{
    if (wl_token_is(source, 0, "#") && wl_token_is(source, 1, "pragma") &&
        wl_token_is(source, 2, "once"))
        return 3;
    gboolean has_else = FALSE;
    const guint endif = opens_guard(source, 0) ? find_endif(source, 0, &has_else) : WL_NO_TOKEN;
    if (has_else || wl_token_directive_end(source, endif) != source->tokens->len)
        return WL_NO_TOKEN;
    return wl_token_directive_end(source, wl_token_directive_end(source, 0));
}

GArray *wl_source_conditionals(const WlSource *source)
{
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(WlByteRange));
    for (guint at = 0; at < source->tokens->len; at++) {
        if (!wl_token(source, at)->begins_directive ||
            !wl_token_among(source, at + 1, "if ifdef ifndef") || opens_guard(source, at))
            continue;
        const guint start = wl_token(source, at)->offset;
        at = find_endif(source, at, &(gboolean){FALSE});
        if (at == WL_NO_TOKEN)
            break;
        const WlByteRange range = {
            start, wl_lines_start(source->lines, wl_token_position(source, at).line + 1)};
        g_array_append_val(ranges, range);
    }
    return ranges;
}

static gboolean asks_for_flag(const WlSource *source, guint at, const GPtrArray *flags)
{
    const guint brackets = wl_token_is(source, at + 3, "("),
                name = wl_token_is(source, at + 1, "ifdef") ? at + 2 : at + 3 + brackets;
    if (!flags || wl_token_directive_end(source, at) != name + 1 + brackets ||
        (name != at + 2 && !wl_token_is(source, at + 2, "defined")))
        return FALSE;
    g_autofree char *text = wl_token_text(source, name);
    const gsize length = strlen(text);
    gboolean is_defined = FALSE;
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        if (strlen(flag) > 2 && g_str_has_prefix(flag + 2, text) && strchr("=", flag[2 + length]))
            is_defined = flag[1] == 'D';
    }
    return is_defined;
}

gboolean wl_token_is_conditional(const WlSource *source, guint index, const GPtrArray *flags)
{
    guint depth = 0, sure = 0; /* how many conditionals are open, and how many outer ones hold */
    for (guint at = 0; at < MIN(index, source->tokens->len); at++) {
        if (!wl_token(source, at)->begins_directive)
            continue;
        if (wl_token_among(source, at + 1, "if ifdef ifndef")) {
            sure += sure == depth && (opens_guard(source, at) || asks_for_flag(source, at, flags));
            depth++;
        } else if (depth > 0 && wl_token_among(source, at + 1, "else elif elifdef elifndef")) {
            sure = MIN(sure, depth - 1);
        } else if (depth > 0 && wl_token_is(source, at + 1, "endif")) {
            depth--;
            sure = MIN(sure, depth);
        }
    }
    return sure < depth;
}

gboolean wl_token_comments_out(const WlSource *source, guint index)
{
    return wl_token(source, index)->begins_directive &&
           wl_token_among(source, index + 1, "if elif") &&
           wl_token_among(source, index + 2, "0 false") &&
           wl_token_directive_end(source, index) == index + 3;
}

guint wl_token_skip_commented_out(const WlSource *source, guint index)
{
    if (!wl_token_comments_out(source, index))
        return index;
    for (guint depth = 0; ++index < source->tokens->len;) {
        if (!wl_token(source, index)->begins_directive)
            continue;
        const gboolean closes = wl_token_is(source, index + 1, "endif");
        if (depth == 0 && (closes || wl_token_has_prefix(source, index + 1, "el")))
            break;
        depth += wl_token_among(source, index + 1, "if ifdef ifndef") - closes;
    }
    return index;
}
