/* Repair of a name that is not declared: its kind is told from the tokens around it. */
#pragma once

#include "frontend/pass.h"

/* Returns whether `edits` or `inventions` changed. */
gboolean wl_names_repair(const WlProblem *problem, WlEdits *edits, GTree *inventions);

/* Changes the kind of a made-up name where the tokens misled, and an error shows it. */
gboolean wl_names_reclassify(const WlProblem *problem, GTree *inventions);
