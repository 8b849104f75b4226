/* All that a translation says, without its ids, so that two can be compared. */
#pragma once

#include "ir/translation.h"

/* A line for each function and for each variable that is not local, sorted; and the order of the
 * kernels, of the functions that lead to a launch, and of shared and constant variables. The caller
 * frees it. */
char *wl_translation_contents(const WlTranslation *translation);
