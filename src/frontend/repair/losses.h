#pragma once

#include "ir/translation.h"

/* How much that findings rest on is unknown for want of a header: gaps, and in the functions that
 * launch or run on the device, errors, made-up names and unknown sizes. */
guint wl_losses_count(const WlTranslation *translation);
