#include "text/statements.h"

/* Keeps the search for a head's ends short where brackets do not match. */
#define MAX_HEAD_BYTES 16384
#define MAX_QUOTE_BYTES 400

gboolean wl_token_opens_head(const WlSource *source, guint index)
{
    return wl_token_is(source, index, "(") &&
           wl_token_among(source, index - 1, "if for while switch constexpr");
}

/* As opposed to the brace of an initialiser. */
static gboolean opens_block(const WlSource *source, guint index)
{
    const guint before = wl_token_previous(source, index);
    return wl_token_is(source, index, "{") &&
           (before == WL_NO_TOKEN ||
            wl_token_among(source, before,
                           ") ; { } : else do try const mutable noexcept override") ||
            (wl_token_is(source, before, "]") &&
             !wl_token_is_name(source, wl_token_partner(source, before) - 1)));
}

gboolean wl_token_is_case_colon(const WlSource *source, guint index)
{
    if (!wl_token_is(source, index, ":"))
        return FALSE;
    while (index != WL_NO_TOKEN && !wl_token_among(source, index, "case default ? ; { }"))
        index = wl_token_previous(source, index);
    return wl_token_among(source, index, "case default");
}

guint wl_token_statement_start(const WlSource *source, guint index)
{
    for (;;) {
        guint before = wl_token_previous(source, index);
        if (before == WL_NO_TOKEN || wl_token_among(source, before, "; else do") ||
            opens_block(source, before) || wl_token_is_case_colon(source, before))
            return index;
        if (wl_token_nesting(source, before) < 0) {
            const gboolean continues = wl_token_among(source, index, ", ) ( . ; }");
            const gboolean brace = wl_token_is(source, before, "}");
            before = wl_token_partner(source, before);
            if (before == WL_NO_TOKEN || wl_token_opens_head(source, before) ||
                (brace && !continues))
                return index;
        }
        index = before;
    }
}

guint wl_token_statement_end(const WlSource *source, guint start)
{
    for (guint index = start;;) {
        if (wl_token_nesting(source, index) > 0 && wl_token_partner(source, index) != WL_NO_TOKEN)
            index = wl_token_partner(source, index);
        const guint next = wl_token_next(source, index);
        if (next == WL_NO_TOKEN || wl_token_is(source, next, ";") ||
            wl_token_nesting(source, next) < 0)
            return index;
        index = next;
    }
}

guint wl_token_enclosing_head(const WlSource *source, guint index)
{
    /* The head of a `for` holds two semicolons. */
    guint semicolons = 0;
    while ((index = wl_token_previous(source, index)) != WL_NO_TOKEN && semicolons <= 2) {
        if (wl_token_opens_head(source, index))
            return index;
        if (opens_block(source, index))
            break;
        semicolons += wl_token_is(source, index, ";");
        if (wl_token_nesting(source, index) < 0)
            index = wl_token_partner(source, index);
    }
    return WL_NO_TOKEN;
}

gboolean wl_token_is_in_function(const WlSource *source, guint token)
{
    while ((token = wl_token_previous(source, token)) != WL_NO_TOKEN) {
        if (wl_token_is(source, token, "}"))
            token = wl_token_partner(source, token);
        else if (wl_token_is(source, token, "{") &&
                 wl_token_among(source, wl_token_previous(source, token), ") const"))
            return TRUE;
    }
    return FALSE;
}

/* The partner of a brace if the pair belongs to an initialiser: it holds no `;`, and an expression
 * goes on or ends after it. Otherwise WL_NO_TOKEN. */
static guint initialiser_partner(const WlSource *source, guint brace)
{
    const int direction = wl_token_nesting(source, brace);
    guint other = brace;
    for (int depth = direction; depth != 0;) {
        other = wl_token_step(source, other, direction);
        if (other == WL_NO_TOKEN || wl_token_is(source, other, ";"))
            return WL_NO_TOKEN;
        depth += wl_token_is(source, other, "{") - wl_token_is(source, other, "}");
    }
    const guint next = wl_token_next(source, MAX(brace, other));
    if (!wl_token_is(source, next, "}"))
        return wl_token_among(source, next, ", ; > >= ) .") ? other : WL_NO_TOKEN;
    /* The pair is the last element of an outer list, unless a statement comes before it. */
    guint outer = MIN(brace, other);
    for (int depth = 0; depth <= 0;
         depth += wl_token_is(source, outer, "{") - wl_token_is(source, outer, "}")) {
        outer = wl_token_previous(source, outer);
        if (outer == WL_NO_TOKEN || wl_token_is(source, outer, ";"))
            return WL_NO_TOKEN;
    }
    return other;
}

/* Walks from `index` to the `;` or the brace of a block that bounds a head, and returns that. If
 * there is none in reach, it returns the last token that is. */
static guint find_boundary(const WlSource *source, guint index, int direction)
{
    const gint64 from = wl_token(source, index)->offset;
    for (int depth = 0;;) {
        const gboolean is_brace = wl_token_among(source, index, "{ }");
        if (wl_token_among(source, index, "( )") ||
            (is_brace && initialiser_partner(source, index) != WL_NO_TOKEN))
            depth = MAX(0, depth + direction * wl_token_nesting(source, index));
        else if (depth == 0 && (is_brace || wl_token_is(source, index, ";")))
            return index;
        const guint next = wl_token_step(source, index, direction);
        if (next == WL_NO_TOKEN || ABS(wl_token(source, next)->offset - from) >= MAX_HEAD_BYTES)
            return index;
        index = next;
    }
}

static guint first_code_from(const WlSource *source, guint offset)
{
    guint index = wl_token_at(source, offset);
    while (wl_token(source, index)->in_directive)
        index++;
    return index;
}

static guint last_code_before(const WlSource *source, guint index)
{
    do
        index--;
    while (wl_token(source, index)->in_directive);
    return index;
}

static guint head_start(const WlSource *source, guint index)
{
    const guint before = wl_token_previous(source, index);
    if (before == WL_NO_TOKEN)
        return index;
    const guint boundary = find_boundary(source, before, -1);
    return wl_token_among(source, boundary, "; { }") ? wl_token_next(source, boundary) : boundary;
}

WlTokenRange wl_statements_beside(const WlSource *source, const WlToken *comment)
{
    const guint column = wl_lines_position(source->lines, comment->offset).column;
    const guint first = first_code_from(source, comment->offset - (column - 1));
    if (first >= source->tokens->len)
        return (WlTokenRange){0};
    if (wl_token(source, first)->offset > comment->offset)
        return (WlTokenRange){source, first, find_boundary(source, first, 1)};
    const guint last = last_code_before(source, wl_token_at(source, comment->offset));
    return (WlTokenRange){source, MIN(head_start(source, first), head_start(source, last)),
                          find_boundary(source, last, 1)};
}

char *wl_statement_quote(const WlSource *source, guint line, guint column)
{
    GString *quote = g_string_new(NULL);
    const gssize start = wl_lines_offset(source->lines, (WlPosition){line, column});
    const guint first = start < 0 ? WL_NO_TOKEN : first_code_from(source, start);
    const guint last = find_boundary(source, first, 1);
    for (guint i = first; i <= last && i < source->tokens->len; i = wl_token_next(source, i)) {
        if (i == last && wl_token_among(source, i, "; { }"))
            break;
        const WlToken *token = wl_token(source, i);
        for (gsize at = MAX(token->offset, start);
             at < wl_token_end(source, i) && quote->len < MAX_QUOTE_BYTES; at++) {
            const char c = source->text[at];
            if (!g_ascii_isgraph(c))
                continue;
            if (at == token->offset && at > wl_token_end(source, i - 1) && quote->len > 0 &&
                wl_is_name_part(quote->str[quote->len - 1]) && wl_is_name_part(c))
                g_string_append_c(quote, ' ');
            g_string_append_c(quote, c);
        }
    }
    return g_string_free(quote, FALSE);
}
