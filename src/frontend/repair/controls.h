/* Repair of the statements that steer control, where they rest on a name that was made up. */
#pragma once

#include "frontend/clang/pass.h"

/* `LOOP(i, n) { ... }` and `DISPATCH(type, T, { ... })`, where `name` is a macro that nothing
 * defines. These return whether the text changed. */
gboolean wl_controls_repair_macro(WlEdits *edits, WlTokenRef name);

/* A `switch` on a made-up value, or with a made-up label, may take any arm. */
gboolean wl_controls_repair_switch(WlEdits *edits, const WlDiagnostic *diagnostic);

/* Makes the condition of the head that opens at `open` unknown. */
gboolean wl_controls_forget_head(WlEdits *edits, const WlSource *source, guint open);
