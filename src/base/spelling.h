#pragma once

#include <glib.h>

/* The one of `names`, which end with NULL, that `word` most likely misspells; NULL if none is
 * close. Letter case and the kind of separator do not count. */
const char *wl_spelling_nearest(const char *word, const char *const *names);

/* The end of an error message: "; did you mean NAME?", or "" if no name is close. The caller frees
 * it. */
char *wl_spelling_hint(const char *word, const char *const *names);
