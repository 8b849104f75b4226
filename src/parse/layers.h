/* Which library headers are precompiled for a unit. The choice rests on the unit's text alone, so
 * that findings never depend on which other files were named. */
#pragma once

#include "parse/invocation.h"
#include "parse/survey.h"

typedef struct {
    char *text; /* of a header that includes the layer's headers */
    gboolean with_bodies;
} WlLayer;

/* Of WlLayer; each is precompiled on top of the one before. */
GArray *wl_layers_choose(const WlSurvey *survey, const WlDialect *dialect);

/* Has the layers read as text: slower than precompiled, and no less right. */
void wl_layers_include(GArray *layers, WlInvocation *invocation);

/* Whether the unit may have templates that only the body of a library function instantiates. */
gboolean wl_layers_need_bodies(const WlSurvey *survey, gboolean with_toolkit);

/* Whether the unit shows signs of C++20. */
gboolean wl_layers_need_newer_standard(const WlSurvey *survey);
