/* Repair of a name that is not declared: its kind is told from the tokens around it. */
#pragma once

#include "frontend/clang/pass.h"

/* Returns whether `edits` or `placeholders` changed. */
gboolean wl_names_repair(const WlDiagnostic *diagnostic, WlEdits *edits, GTree *placeholders);

/* Changes a placeholder's kind when an error shows that the first guess was wrong. */
gboolean wl_names_reclassify(const WlDiagnostic *diagnostic, GTree *placeholders);
