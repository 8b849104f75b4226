/* Each fuzzer defines this, and aborts when its input breaks a promise. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);
