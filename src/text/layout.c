#include "text/layout.h"

#include "text/tokens.h"

/* How far from `__LINE__` the rest of its message may stand, in bytes. */
#define MESSAGE_REACH 100

/* The space and comments before a token, or after the last. */
static WlByteRange gap_before(const WlSource *source, guint at)
{
    return (WlByteRange){at ? wl_token_end(source, at - 1) : 0,
                         at < source->tokens->len ? wl_token(source, at)->offset : source->size};
}

gboolean wl_sources_spell_alike(const WlSource *a, WlByteRange in_a, const WlSource *b,
                                WlByteRange in_b)
{
    const gsize size = in_a.end - in_a.start;
    return size == in_b.end - in_b.start &&
           (size == 0 || memcmp(a->text + in_a.start, b->text + in_b.start, size) == 0);
}

static gboolean is_same_token(const WlSource *before, const WlSource *after, guint at)
{
    const WlToken *old = wl_token(before, at), *new = wl_token(after, at);
    return old->in_directive == new->in_directive &&
           old->begins_directive == new->begins_directive &&wl_sources_spell_alike(
                                        before,
                                        (WlByteRange){old->offset, wl_token_end(before, at)}, after,
                                        (WlByteRange){new->offset, wl_token_end(after, at)});
}

static gboolean holds(const char *pattern, const char *text, WlByteRange range)
{
    g_autoptr(WlRegexSearch) search =
        wl_regex_search(pattern, text + range.start, range.end - range.start);
    return wl_regex_next(search);
}

/* Inside an expression, a comment would become part of the text that findings quote. */
static gboolean is_between_statements(const WlSource *source, guint at)
{
    if (at == 0 || at == source->tokens->len)
        return TRUE;
    const WlToken *last = wl_token(source, at - 1), *next = wl_token(source, at);
    if (last->in_directive || next->in_directive)
        return !next->in_directive || next->begins_directive;
    return wl_token_among(source, at - 1, "; { }");
}

/* A comment for warplint has a meaning, and a backslash may join lines. */
static gboolean may_change(const WlSource *source, guint at)
{
    const WlByteRange gap = gap_before(source, at);
    const gboolean is_outermost = at == 0 || at == source->tokens->len;
    return is_between_statements(source, at) &&
           (is_outermost || holds("[\r\n]", source->text, gap)) &&
           !holds("(?i)warplint|\\\\\\s", source->text, gap);
}

static gboolean ends_in_open_comment(const WlSource *source)
{
    const GArray *comments = source->comments;
    const WlToken *last =
        comments->len ? &g_array_index(comments, WlToken, comments->len - 1) : NULL;
    return last && !holds("(?s)^//|^/\\*.*\\*/$", source->text,
                          (WlByteRange){last->offset, last->offset + last->length});
}

void wl_layout_add_stretch(GArray *lines, guint first, guint last, guint moved)
{
    g_array_set_size(lines, MAX(lines->len, last + 1));
    for (guint line = first; line <= last; line++)
        g_array_index(lines, guint32, line) = moved + line - first;
}

GArray *wl_layout_follow(const WlSource *before, const WlSource *after)
{
    const guint count = before->tokens->len;
    if (count != after->tokens->len || ends_in_open_comment(before) || ends_in_open_comment(after))
        return NULL;
    g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(guint32));
    WlPosition first = {1, 1}, moved = {1, 1};
    for (guint at = 0; at <= count; at++) {
        const WlByteRange old = gap_before(before, at), new = gap_before(after, at);
        if (at < count && !is_same_token(before, after, at))
            return NULL;
        if (wl_sources_spell_alike(before, old, after, new))
            continue;
        if (!may_change(before, at) || !may_change(after, at))
            return NULL;
        if (at > 0)
            wl_layout_add_stretch(lines, first.line,
                                  wl_lines_position(before->lines, old.start).line, moved.line);
        if (at == count)
            return g_steal_pointer(&lines);
        first = wl_token_position(before, at);
        moved = wl_token_position(after, at);
        if (first.column != moved.column)
            return NULL;
    }
    wl_layout_add_stretch(lines, first.line, wl_lines_position(before->lines, before->size).line,
                          moved.line);
    return g_steal_pointer(&lines);
}

gboolean wl_layout_matters(GBytes *bytes)
{
    static const char word[] = "__LINE__";
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    for (const char *at = text; size && (at = memmem(at, text + size - at, word, strlen(word)));) {
        const gsize offset = at - text;
        const WlByteRange around = {offset - MIN(offset, MESSAGE_REACH),
                                    MIN(offset + MESSAGE_REACH, size)};
        at += strlen(word);
        const gboolean is_argument =
            holds("(,|<<)[\\s\\\\]*$", text, (WlByteRange){around.start, offset}) ||
            holds("^[\\s\\\\]*,", text, (WlByteRange){offset + strlen(word), around.end});
        if (!is_argument || !holds("__FILE__|\"", text, around))
            return TRUE;
    }
    return FALSE;
}
