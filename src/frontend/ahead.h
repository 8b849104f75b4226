/* A device pass that another thread parses and lowers during the host pass. It shares nothing with
 * the rest of the parser, so it gives what it would have given later. */
#pragma once

#include "frontend/clang/invocation.h"
#include "frontend/lower.h"

typedef struct WlAhead WlAhead;

/* Takes `invocation` and the `texts` of `options`. No other thread may use `index`. Borrows
 * `preamble_notes`, which may be NULL. NULL if no thread can be had. */
WlAhead *wl_ahead_start(WlInvocation *invocation, CXIndex index, const char *path,
                        GBytes *preamble_notes, WlLowerOptions options);

/* Waits for it, and frees it. The caller takes the unit and its module, which are NULL if libclang
 * made no AST. */
CXTranslationUnit wl_ahead_finish(WlAhead *ahead, WlModule **module);

/* The same, where nobody wants the result. */
void wl_ahead_discard(WlAhead *ahead);
