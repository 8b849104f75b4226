/* Include guards, and the conditionals that are more than a guard. */
#pragma once

#include "text/tokens.h"

/* Whether `text` begins with `#ifndef X` or `#if !defined(X)`, and goes on with `#define X`. */
gboolean wl_text_opens_guard(const char *text, gsize size);

/* The token after a header's `#pragma once`, or after the opening of a guard that encloses all of
 * it; WL_NO_TOKEN if it has neither. */
guint wl_source_skip_guard(const WlSource *source);

/* Of WlByteRange, in order: each outermost `#if` that is no guard, up to the end of the line of its
 * `#endif`. The caller frees them. */
GArray *wl_source_conditionals(const WlSource *source);

/* Whether a token lies in a conditional that may be false. One that only asks for a macro which
 * `flags` defines, as `-DX` does for `#ifdef X` and `#if defined(X)`, is not. They may be NULL. */
gboolean wl_token_is_conditional(const WlSource *source, guint index, const GPtrArray *flags);

/* Whether the directive whose `#` is at `index` is `#if 0`, or the like. */
gboolean wl_token_comments_out(const WlSource *source, guint index);

/* `index`, or the directive that ends the branch if an `#if 0` stands there. */
guint wl_token_skip_commented_out(const WlSource *source, guint index);
