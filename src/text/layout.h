/* Edits that a compiler only notices by its line numbers. */
#pragma once

#include "base/regex.h"
#include "text/source.h"

gboolean wl_sources_spell_alike(const WlSource *a, WlByteRange in_a, const WlSource *b,
                                WlByteRange in_b);

/* Gives the lines from `first` to `last` their places in `lines`, with `first` at `moved`. */
void wl_layout_add_stretch(GArray *lines, guint first, guint last, guint moved);

/* Where each line of `before` is in `after`, as guint32s that are 0 for a line that is gone. NULL
 * unless the two differ only in blank lines and ordinary comments between statements. */
GArray *wl_layout_follow(const WlSource *before, const WlSource *after);

/* Whether `text` may use `__LINE__` for more than a message, so that moving code changes it. */
gboolean wl_layout_matters(GBytes *text);
