/* One run over one document, with the editor's unsaved texts. */
#pragma once

#include "driver/run.h"

typedef struct WlLspAnalysis WlLspAnalysis;

/* With `affected`, it covers all that `path` affects. The arguments must outlive it, and `unsaved`
 * must not change meanwhile. `kept` may be NULL. Otherwise the project is left there for the caller
 * to free, and one that is there already is used again. */
WlLspAnalysis *wl_lsp_analysis_start(WlSession *session, const WlOptions *options,
                                     GHashTable *unsaved, const char *path, gboolean affected,
                                     WlProject **kept);

/* Borrowed. NULL if the descriptor `wake` can be read first. What goes wrong is among the results'
 * failures. */
WlResults *wl_lsp_analysis_wait(WlLspAnalysis *analysis, int wake);

/* Drops the work that is left. */
void wl_lsp_analysis_free(WlLspAnalysis *analysis);
