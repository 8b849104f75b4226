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

/* Whether the directive whose `#` is at `index` is `#if 0`, or the like. */
gboolean wl_token_comments_out(const WlSource *source, guint index);

/* `index`, or the directive that ends the branch if an `#if 0` stands there. */
guint wl_token_skip_commented_out(const WlSource *source, guint index);
