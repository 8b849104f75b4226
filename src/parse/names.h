/* Repair of a name that is not declared: its kind is told from the tokens around it. */
#pragma once

#include "parse/pass.h"

/* Returns whether `edits` or `inventions` changed. */
gboolean wl_names_repair(const WlProblem *problem, WlEdits *edits, GTree *inventions);
