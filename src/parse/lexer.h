#pragma once

#include "parse/source.h"

/* Sets `source->tokens`. Takes any bytes: inactive text need not be C++. */
void wl_lex(WlSource *source);
