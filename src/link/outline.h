/* The functions of a file and what they use, from its tokens. */
#pragma once

#include "link/lexer.h"
#include "link/summary.h"

typedef struct {
    WlTokens tokens;
    GArray *names, *calls; /* of WlName and WlCall, in no order */
    GString *text;
    gboolean has_chevrons;
} WlOutline;

void wl_outline_init(WlOutline *outline, const char *text, gsize length);
void wl_outline_clear(WlOutline *outline);
