/* Evaluates the condition of an `#if`, where some macros may be unknown. */
#pragma once

#include "frontend/inactive/directives.h"

typedef struct {
    gboolean is_known, holds;
    guint32 inputs; /* a hash of the definitions that it rests on */
} WlConditionValue;

/* With the macros as they are at this point of the run. */
WlConditionValue wl_condition_test(WlDirectives *directives, const WlDirective *branch);

/* Whether a token is an integer literal, and then its value. */
gboolean wl_condition_number(const WlSource *source, guint token, gint64 *value);
