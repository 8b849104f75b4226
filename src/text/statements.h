/* Where statements begin and end, judged from the tokens alone. */
#pragma once

#include "text/tokens.h"

/* The first token of the simple statement or declaration that holds `index`, and its last one
 * before the `;`. */
guint wl_token_statement_start(const WlSource *source, guint index);
guint wl_token_statement_end(const WlSource *source, guint start);

/* Whether it is the `(` of an `if`, `for`, `while` or `switch`. */
gboolean wl_token_opens_head(const WlSource *source, guint index);

/* The `(` of such a head that holds `index`, or WL_NO_TOKEN. */
guint wl_token_enclosing_head(const WlSource *source, guint index);

gboolean wl_token_is_case_colon(const WlSource *source, guint index);
gboolean wl_token_is_in_function(const WlSource *source, guint token);

/* What a comment applies to: the statements on its line if it follows code, else the next one. Of a
 * statement with a body in braces, only the head counts. The closing `;` or brace is included. */
WlTokenRange wl_statements_beside(const WlSource *source, const WlToken *comment);

/* The code from a place to the end of its statement or head, in printable ASCII and with a space
 * only between two words, so that reformatting does not change it. Baselines store this text, so it
 * must stay the same across releases. The caller frees it. */
char *wl_statement_quote(const WlSource *source, guint line, guint column);
