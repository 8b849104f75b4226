#pragma once

#include "ir/translation.h"

/* Scores how much a translation lost, to choose between two parses. It counts gaps, and the errors
 * and unknown sizes in functions that launch or run on the device. */
guint wl_losses_count(const WlTranslation *translation);

/* Whether device code has an array of unknown size, as an inexact built-in type causes. */
gboolean wl_losses_include_sizes(const WlTranslation *translation);
