/* The requests about a document. Each returns a new result. */
#pragma once

#include "lsp/workspace.h"

typedef json_t *WlQuery(const WlWorkspace *workspace, const char *file, const json_t *parameters);
WlQuery wl_query_hover, wl_query_inlay_hints, wl_query_code_actions;
