#pragma once

/* What holds between the sizes of a PyTorch tensor. */

#include "engine/terms/term.h"

gboolean wl_is_tensor_size(const WlTerm *symbol);
/* Appends conditions that tie the sizes among `symbols` to the counts of their tensors' elements.
 */
void wl_relate_tensor_sizes(WlTerms *terms, const GPtrArray *symbols, GPtrArray *conditions);
