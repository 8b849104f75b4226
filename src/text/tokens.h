/* Questions about a source's tokens, which are named by index. Any index may be asked about: one
 * that is out of range, such as `0 - 1` or WL_NO_TOKEN, is an empty symbol. */
#pragma once

#include "text/source.h"

#include <string.h>

#define WL_NO_TOKEN (G_MAXUINT / 2)

/* `source` is NULL if there is no such token, or range. */
typedef struct {
    const WlSource *source;
    guint token;
} WlTokenRef;

typedef struct {
    const WlSource *source;
    guint first, last;
} WlTokenRange;

static inline gboolean wl_token_range_holds(const WlTokenRange *range, WlTokenRef ref)
{
    return range->source == ref.source && range->first <= ref.token && ref.token <= range->last;
}

static inline const WlToken *wl_token(const WlSource *source, guint index)
{
    static const WlToken none = {.kind = WL_TOKEN_SYMBOL};
    return index < source->tokens->len ? &g_array_index(source->tokens, WlToken, index) : &none;
}

/* The offset just after it. */
static inline guint wl_token_end(const WlSource *source, guint index)
{
    return wl_token(source, index)->offset + wl_token(source, index)->length;
}

static inline WlPosition wl_token_position(const WlSource *source, guint index)
{
    return wl_lines_position(source->lines, wl_token(source, index)->offset);
}

static inline gboolean wl_token_is(const WlSource *source, guint index, const char *text)
{
    return wl_token_spells(source->text, wl_token(source, index), text);
}

static inline gboolean wl_token_is_name(const WlSource *source, guint index)
{
    return wl_token(source, index)->kind == WL_TOKEN_NAME;
}

/* `choices` are separated by single spaces. */
gboolean wl_token_among(const WlSource *source, guint index, const char *choices);
gboolean wl_token_has_prefix(const WlSource *source, guint index, const char *prefix);
char *wl_token_text(const WlSource *source, guint index);

/* The token that holds byte `offset`, or else the next one. */
guint wl_token_at(const WlSource *source, guint offset);

/* The same for a line and a byte column. */
guint wl_token_at_position(const WlSource *source, guint line, guint column);

/* The next name from byte `*offset` on that begins with `prefix`, or WL_NO_TOKEN. Moves `*offset`
 * past it. Much faster than a walk over the tokens. */
guint wl_token_search(const WlSource *source, const char *prefix, guint *offset);

/* Likewise, the name in the next `#define` of exactly `name`. */
guint wl_token_search_definition(const WlSource *source, const char *name, guint *offset);

/* Whether `pattern` matches the first token in the parentheses of some `_Pragma`. */
gboolean wl_token_pragma_matches(const WlSource *source, const char *pattern);

/* Whether it is the first `<` of a launch's three, however they are spaced. */
gboolean wl_token_opens_launch(const WlSource *source, guint index);

/* The first of the three `>` that close such a launch, or WL_NO_TOKEN. */
guint wl_token_close_launch(const WlSource *source, guint open);

/* The `#` of the directive that holds it, and the token after that directive. */
guint wl_token_directive_start(const WlSource *source, guint index);
guint wl_token_directive_end(const WlSource *source, guint index);

/* The neighbour in the same code: directives are stepped over, and never stepped out of. */
guint wl_token_step(const WlSource *source, guint index, int direction);

static inline guint wl_token_next(const WlSource *source, guint index)
{
    return wl_token_step(source, index, 1);
}

static inline guint wl_token_previous(const WlSource *source, guint index)
{
    return wl_token_step(source, index, -1);
}

/* 1 for an opening bracket, -1 for a closing one, else 0. */
int wl_token_nesting(const WlSource *source, guint index);

/* The partner of a round, square or curly bracket, or WL_NO_TOKEN. */
guint wl_token_partner(const WlSource *source, guint index);

/* The `>` that closes template arguments which open at `index`, or WL_NO_TOKEN if none do. */
guint wl_token_close_arguments(const WlSource *source, guint index);
