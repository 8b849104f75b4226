/* Whether a fix is certain to do no harm. These questions are put to the source text, so that they
 * also cover what the analysis did not follow. In doubt, the answer is no. */
#pragma once

#include "rules/core/passage.h"

/* The body, with its braces, of the outermost function that holds a token; else an empty range. */
WlTokenRange wl_enclosing_body(WlTokenRef ref);

/* Whether evaluating the code once more changes nothing, with its macros expanded. */
gboolean wl_code_is_pure(const WlSubject *subject, WlTokenRange code);

/* Whether an operand of the subject's launch is written out between its chevrons, in the unit's own
 * file. Then no macro and no other unit uses that text. */
gboolean wl_operand_is_private(const WlSubject *subject, WlExcerpt operand);

/* Whether the code at `place` is part of a launch's grid or block, or on the trail of its `axes`.
 */
gboolean wl_operand_comes_from(const WlFacts *facts, WlExcerpt operand, const WlOperand axes[3],
                               WlPlace place);

/* Whether every launch that gets the subject's comma expression can take the dim3 of `operands`. */
gboolean wl_launches_expect_dim3(const WlSubject *subject, WlTokenRange operands);

/* Whether nothing rests on the grid of the subject's launch being rounded down by `division`. */
gboolean wl_grid_may_round_up(const WlSubject *subject, WlTokenRange division, WlPlace guard);
