/* The language server. */
#pragma once

#include "driver/run.h"

/* Serves until the client says `exit` or closes `input`. Returns whether it said `shutdown` first.
 * Sets `error` if the streams break. */
gboolean wl_lsp_serve(const WlOptions *options, WlSession *session, int input, int output,
                      GError **error);
