/* What is kept beside a precompiled preamble, since libclang does not tell it to a unit that starts
 * from there: the files that were read, the roots of lowering, and the errors. */
#pragma once

#include "frontend/clang/pass.h"

/* NULL if the pass read a file that is neither the project's nor installed, or if its roots cannot
 * be listed. */
GBytes *wl_notes_take(const WlPass *pass, const char *toolkit);

/* Whether the installed files are as they were. */
gboolean wl_notes_are_current(GBytes *notes);

/* See WlPreamble. The caller frees them. */
GBytes *wl_notes_roots(GBytes *notes);

/* Of WlDiagnostic. The caller frees them. */
GPtrArray *wl_notes_errors(GBytes *notes, const WlIncludeGraph *graph);

/* Adds the files and the errors to a pass that started from the preamble. */
void wl_notes_complete(GBytes *notes, WlPass *pass);
