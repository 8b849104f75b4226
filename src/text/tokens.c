#include "text/tokens.h"

#include "base/regex.h"

gboolean wl_token_among(const WlSource *source, guint index, const char *choices)
{
    const WlToken *token = wl_token(source, index);
    for (const char *choice = choices; *choice;) {
        const gsize length = strcspn(choice, " ");
        if (length == token->length && memcmp(choice, source->text + token->offset, length) == 0)
            return TRUE;
        choice += length + (choice[length] == ' ');
    }
    return FALSE;
}

gboolean wl_token_has_prefix(const WlSource *source, guint index, const char *prefix)
{
    const WlToken *token = wl_token(source, index);
    return token->length >= strlen(prefix) &&
           memcmp(source->text + token->offset, prefix, strlen(prefix)) == 0;
}

char *wl_token_text(const WlSource *source, guint index)
{
    const WlToken *token = wl_token(source, index);
    return g_strndup(source->text + token->offset, token->length);
}

guint wl_token_at(const WlSource *source, guint offset)
{
    guint low = 0;
    for (guint high = source->tokens->len; low < high;) {
        const guint middle = (low + high) / 2;
        const WlToken *token = wl_token(source, middle);
        if (token->offset + token->length <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint wl_token_at_position(const WlSource *source, guint line, guint column)
{
    return wl_token_at(source, wl_source_offset(source, line, column));
}

guint wl_token_search(const WlSource *source, const char *prefix, guint *offset)
{
    const char *found = NULL;
    while (*offset < source->size && (found = memmem(source->text + *offset, source->size - *offset,
                                                     prefix, strlen(prefix)))) {
        const guint start = found - source->text;
        const guint index = wl_token_at(source, start);
        *offset = start + 1;
        if (index < source->tokens->len && wl_token(source, index)->offset == start)
            return index;
    }
    return WL_NO_TOKEN;
}

guint wl_token_search_definition(const WlSource *source, const char *name, guint *offset)
{
    guint at = WL_NO_TOKEN;
    if (!g_hash_table_contains(source->macros, name))
        return at;
    do
        at = wl_token_search(source, name, offset);
    while (at != WL_NO_TOKEN &&
           !(wl_token_is(source, at, name) && wl_token_is(source, at - 1, "define")));
    return at;
}

gboolean wl_token_pragma_matches(const WlSource *source, const char *pattern)
{
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, "_Pragma", &offset)) != WL_NO_TOKEN;) {
        g_autofree char *text = wl_token_text(source, at + 2);
        if (wl_regex_matches(pattern, text))
            return TRUE;
    }
    return FALSE;
}

gboolean wl_token_opens_launch(const WlSource *source, guint index)
{
    return wl_token_is(source, index, "<") && wl_token_is(source, index + 1, "<") &&
           wl_token_is(source, index + 2, "<") && !wl_token_among(source, index - 1, "operator <");
}

guint wl_token_directive_start(const WlSource *source, guint index)
{
    while (wl_token(source, index)->in_directive && !wl_token(source, index)->begins_directive)
        index--;
    return index;
}

guint wl_token_directive_end(const WlSource *source, guint index)
{
    do
        index++;
    while (wl_token(source, index)->in_directive && !wl_token(source, index)->begins_directive);
    return index;
}

guint wl_token_step(const WlSource *source, guint index, int direction)
{
    const gboolean inside = wl_token(source, index)->in_directive;
    index += direction;
    if (inside) {
        const WlToken *token = wl_token(source, index);
        return token->in_directive && !token->begins_directive ? index : WL_NO_TOKEN;
    }
    while (wl_token(source, index)->in_directive)
        index += direction;
    return index < source->tokens->len ? index : WL_NO_TOKEN;
}

int wl_token_nesting(const WlSource *source, guint index)
{
    const WlToken *token = wl_token(source, index);
    if (token->length != 1)
        return 0;
    const char c = source->text[token->offset];
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

guint wl_token_partner(const WlSource *source, guint index)
{
    const int direction = wl_token_nesting(source, index);
    for (int depth = 0; direction && index != WL_NO_TOKEN;
         index = wl_token_step(source, index, direction)) {
        depth += wl_token_nesting(source, index);
        if (depth == 0)
            return index;
    }
    return WL_NO_TOKEN;
}

guint wl_token_close_arguments(const WlSource *source, guint index)
{
    if (!wl_token_is(source, index, "<") || wl_token_is(source, index + 1, "<"))
        return WL_NO_TOKEN;
    for (int depth = 0; index != WL_NO_TOKEN; index = wl_token_next(source, index)) {
        if (wl_token_nesting(source, index) < 0 || wl_token_among(source, index, "; { && || ? ="))
            break;
        if (wl_token_nesting(source, index) > 0)
            index = wl_token_partner(source, index);
        depth += wl_token_is(source, index, "<") - wl_token_is(source, index, ">");
        if (depth == 0)
            return index;
    }
    return WL_NO_TOKEN;
}

guint wl_token_close_launch(const WlSource *source, guint open)
{
    for (guint i = open; i != WL_NO_TOKEN; i = wl_token_next(source, i)) {
        if (wl_token_is(source, i, ";") || wl_token_nesting(source, i) < 0)
            break;
        if (wl_token_is(source, i, ">") && wl_token_is(source, i + 1, ">") &&
            wl_token_is(source, i + 2, ">") && !wl_token_is(source, i + 3, ">"))
            return i;
        if (wl_token_nesting(source, i) > 0)
            i = wl_token_partner(source, i);
    }
    return WL_NO_TOKEN;
}
