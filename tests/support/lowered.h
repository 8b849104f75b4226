/* For tests of src/frontend/lower. */
#pragma once

#include "parsing.h"

/* `source` follows `__global__ void k(int);` on line 1. `body` is that of `f`, as it is dumped,
 * with `dim3` for `construct dim3::dim3`. */
typedef struct {
    const char *source, *body;
} WlLoweredCase;

/* Translates `source` as C++20, or as C if `name` ends in `.c`, and checks the IR's invariants. */
WlTrial *wl_lowered(const char *name, const char *source);

void wl_lowered_expect(const char *name, const WlLoweredCase *test);

/* These fail the test if there is none. */
const WlFunction *wl_lowered_function(const WlTrial *trial, const char *name);
const WlVariable *wl_lowered_variable(const WlTrial *trial, const char *name);
const WlNode *wl_lowered_node(const WlTrial *trial, WlNodeKind kind);

/* The first way in which `module` breaks the contract of ir.h, or NULL. The caller frees it. */
char *wl_module_fault(const WlModule *module);
