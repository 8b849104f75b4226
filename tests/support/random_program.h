/* Random host code that computes the sizes of launches. It needs tests/data/soundness/prelude.h. */
#pragma once

#include <glib.h>

/* The three parameters of a function. */
typedef enum {
    WL_INPUTS_UNUSED,
    WL_INPUTS_NARROW, /* a byte and two flags, so that all values can be tried */
    WL_INPUTS_WIDE,
} WlRandomInputs;

/* Appends a function and its helpers, with each launch on a line of its own, and `REGISTER` on the
 * last. Some inputs may give it undefined behaviour or an endless loop, but none makes it depend on
 * the order of evaluation. */
void wl_append_random_function(GString *text, GRand *random, WlRandomInputs inputs, guint number);
