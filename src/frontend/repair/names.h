/* Repair of a name that is not declared: its kind is told from the tokens around it. */
#pragma once

#include "frontend/clang/pass.h"

/* Returns whether `edits` or `placeholders` changed. */
gboolean wl_names_repair(const WlDiagnostic *diagnostic, WlEdits *edits, GTree *placeholders);

/* Changes the kind of a made-up name where the tokens misled, and an error shows it. */
gboolean wl_names_reclassify(const WlDiagnostic *diagnostic, GTree *placeholders);
