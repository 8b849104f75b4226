#include "rules/core/passage.h"

WlTokenRef wl_passage_at(const WlSubject *subject, WlPlace place)
{
    WlSources *sources = subject->request->sources;
    const WlSource *source =
        sources && place.line ? wl_sources_lexed(sources, wl_text(subject, place.file)) : NULL;
    const gssize at =
        source ? wl_lines_offset(source->lines, (WlPosition){place.line, place.column}) : -1;
    return at < 0 || at >= source->size ? (WlTokenRef){0}
                                        : (WlTokenRef){source, wl_token_at(source, at)};
}

WlTokenRange wl_passage_of(const WlSubject *subject, WlExcerpt excerpt)
{
    const char *text = wl_text(subject, excerpt.text);
    const WlTokenRef first = wl_passage_at(subject, excerpt.place);
    const WlSource *source = first.source;
    if (!*text || !source || wl_token(source, first.token)->in_directive)
        return (WlTokenRange){0};
    const guint at = wl_source_offset(source, excerpt.place.line, excerpt.place.column);
    if (strlen(text) > source->size - at || memcmp(source->text + at, text, strlen(text)) != 0)
        return (WlTokenRange){0};
    return (WlTokenRange){source, first.token, wl_token_at(source, at + strlen(text) - 1)};
}

WlPlace wl_passage_place(WlString file, const WlSource *source, guint token)
{
    const WlPosition position = wl_token_position(source, token);
    return (WlPlace){file, position.line, position.column};
}

WlSlot wl_passage_slot(const WlSource *source, guint token)
{
    const guint before = token - 1;
    if (wl_token(source, before)->in_directive)
        return WL_SLOT_OTHER;
    if (wl_token_among(source, before, "; { }") || wl_token_is_case_colon(source, before))
        return WL_SLOT_STATEMENT;
    const gboolean follows_head = wl_token_is(source, before, ")") &&
                                  wl_token_opens_head(source, wl_token_partner(source, before));
    return follows_head || wl_token_among(source, before, "else do") ? WL_SLOT_BODY : WL_SLOT_OTHER;
}

guint wl_passage_semicolon(const WlSource *source, guint token)
{
    const guint end = wl_token_statement_end(source, token) + 1;
    while (token < end && !wl_token(source, token)->in_directive)
        token++;
    return token == end && wl_token_is(source, end, ";") ? end : WL_NO_TOKEN;
}

char *wl_passage_rest_of_function(WlTokenRef from)
{
    const WlSource *source = from.source;
    GString *code = g_string_new(NULL);
    const guint first = wl_token_at_position(source, wl_token_position(source, from.token).line, 1);
    for (guint i = first; i < source->tokens->len; i++) {
        const WlToken *token = wl_token(source, i);
        if (i > first && wl_token_is(source, i, "}") && wl_token_position(source, i).column == 1)
            break;
        if (token->offset > wl_token_end(source, i - 1))
            g_string_append_c(code, ' ');
        if (token->kind != WL_TOKEN_STRING)
            g_string_append_len(code, source->text + token->offset, token->length);
    }
    return g_string_free(code, FALSE);
}

gssize wl_code_find_outside(const char *code, char wanted, guint *count)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(code, strlen(code));
    g_autoptr(WlSource) source = wl_source_new("", bytes);
    gssize last = -1;
    guint found = 0;
    for (guint i = 0; i < source->tokens->len; i++) {
        if (wl_token_nesting(source, i) > 0) {
            i = wl_token_partner(source, i);
        } else if (wl_token_is(source, i, (const char[]){wanted, '\0'})) {
            last = wl_token(source, i)->offset;
            found++;
        }
    }
    if (count)
        *count = found;
    return last;
}
