/* Repairs loops, branches and switches that depend on a placeholder. */
#pragma once

#include "frontend/clang/pass.h"

/* `LOOP(i, n) { ... }` and `DISPATCH(type, T, { ... })`, where `name` is a macro that nothing
 * defines. These return whether the text changed. */
gboolean wl_controls_repair_macro(WlEdits *edits, WlTokenRef name);

/* A `switch` on a placeholder, or with one as a label, may take any arm. */
gboolean wl_controls_repair_switch(WlEdits *edits, const WlDiagnostic *diagnostic);

/* Makes the condition of the head that opens at `open` unknown. */
gboolean wl_controls_forget_head(WlEdits *edits, const WlSource *source, guint open);
